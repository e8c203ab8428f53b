//! Collects the OpenXR calls that fail, in the game and in the renderer.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use bevy::{prelude::*, render::RenderApp};
use bevy_mod_openxr::error::OxrError;
use openxr::sys;

use crate::runtime::NoHeadset;

pub fn plugin(app: &mut App) {
    let faults = Faults::default();
    app.insert_resource(faults.clone()).sub_app_mut(RenderApp).insert_resource(faults);
}

impl NoHeadset {
    /// For `map_err` on that call.
    pub(crate) fn of<E: Into<OxrError>>(call: &'static str) -> impl FnOnce(E) -> Self {
        move |error| match error.into() {
            OxrError::OpenXrError(
                sys::Result::ERROR_INSTANCE_LOST | sys::Result::ERROR_SESSION_LOST,
            ) => Self::Lost,
            OxrError::OpenXrError(code) => {
                Self::Failed { call, cause: format!("{code} ({code:?})") }
            }
            other => Self::Failed { call, cause: other.to_string() },
        }
    }
}

#[derive(Resource, Clone, Default)]
pub struct Faults(Arc<Mutex<FaultLog>>);

#[derive(Default)]
struct FaultLog {
    fatal: Option<NoHeadset>,
    /// Each call that has not worked since it first failed.
    failing: BTreeMap<&'static str, (Instant, NoHeadset)>,
}

impl Faults {
    fn log(&self) -> MutexGuard<'_, FaultLog> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn end_session(&self, why: NoHeadset) {
        self.log().fatal.get_or_insert(why);
    }

    /// For a call without which the session cannot go on.
    pub fn require<T>(
        &self,
        call: &'static str,
        result: Result<T, impl Into<OxrError>>,
    ) -> Option<T> {
        result.map_err(NoHeadset::of(call)).map_err(|why| self.end_session(why)).ok()
    }

    /// For a call that may fail for a few frames.
    pub fn tolerate<T>(
        &self,
        call: &'static str,
        result: Result<T, impl Into<OxrError>>,
    ) -> Option<T> {
        let result = result.map_err(NoHeadset::of(call));
        match result.as_ref().map_err(Clone::clone) {
            Ok(_) => _ = self.log().failing.remove(call),
            Err(NoHeadset::Lost) => self.end_session(NoHeadset::Lost),
            Err(why) => _ = self.log().failing.entry(call).or_insert((Instant::now(), why)),
        }
        result.ok()
    }

    /// Why the session must end, if it must.
    pub fn fatal_error(&self, longest_seconds: f32) -> Option<NoHeadset> {
        let log = self.log();
        let mut failing = log.failing.values();
        let lasting = failing.find(|(since, _)| since.elapsed().as_secs_f32() > longest_seconds);
        log.fatal.as_ref().or(lasting.map(|(_, why)| why)).cloned()
    }

    pub fn clear(&self) {
        *self.log() = default();
    }
}
