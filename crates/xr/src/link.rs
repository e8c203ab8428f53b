//! Whether the game has a headset. It takes one up when it comes, and lets it go when it fails.

use std::{
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use bevy_mod_xr::session::{XrFirst, XrHandleEvents};
use parapet_core::courier::LocalSettings;

use crate::{
    fault::Faults,
    manifest::active_runtime,
    presence::Presence,
    runtime::{Headset, NoHeadset},
    search::{ProbeCommand, Search},
    session,
    tuning::HeadsetTuning,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        XrFirst,
        (close_on_fault, look_for_headset, open_session, hand_over)
            .chain()
            .in_set(XrHandleEvents::SessionStateUpdateEvents),
    );
}

#[derive(Resource)]
pub struct Link {
    state: State,
    is_in_use: bool,
    has_been_worn: bool,
    /// Why not, and the name of the runtime.
    absence: Option<(NoHeadset, Option<String>)>,
    /// Sessions in a row that have soon failed.
    failures: u32,
    probe: ProbeCommand,
}

enum State {
    Idle,
    Searching(Search),
    Found(Headset),
    Open { runtime: String, since: Instant },
}

impl Link {
    /// `found` is None if nothing has been looked for. `probe` makes a command that succeeds if
    /// [`Runtime::connect`](crate::Runtime::connect) finds a runtime.
    pub fn new(
        found: Option<Result<Headset, NoHeadset>>,
        probe: impl Fn() -> Command + Send + Sync + 'static,
    ) -> Self {
        let (state, absence) = match found {
            Some(Ok(headset)) => (State::Found(headset), None),
            Some(Err(why)) => (State::Idle, Some((why, active_runtime()))),
            None => (State::Idle, None),
        };
        let is_in_use = matches!(state, State::Found(_));
        Self {
            state,
            is_in_use,
            has_been_worn: false,
            absence,
            failures: 0,
            probe: Arc::new(probe),
        }
    }

    /// Whether the controls come from the headset.
    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// Whether a headset that comes later will be taken up.
    pub fn is_looking(&self) -> bool {
        !matches!(self.absence, Some((NoHeadset::Loader | NoHeadset::Closed, _)))
    }

    pub fn has_been_worn(&self) -> bool {
        self.has_been_worn
    }

    /// Why it is not being played in, as a clause and a sentence. None if no headset is wanted.
    pub fn absence(&self) -> Option<String> {
        let (why, runtime) = self.absence.as_ref()?;
        Some(match (why, runtime) {
            (NoHeadset::Loader, _) => format!("{why}."),
            (_, Some(runtime)) => format!("{why}. The active runtime is {runtime}."),
            (_, None) => format!("{why}. No runtime is set as the active one."),
        })
    }

    fn fail(&mut self, why: NoHeadset, runtime: String) {
        (self.state, self.is_in_use) = (State::Idle, false);
        self.absence = Some((why, Some(runtime)));
        self.failures += 1;
    }
}

fn close_on_fault(world: &mut World) {
    let tuning = world.resource::<HeadsetTuning>();
    let Some(why) = world.resource::<Faults>().verdict(tuning.longest_fault.0) else {
        return;
    };
    let good_session = tuning.good_session.0;
    session::close(world);
    let mut link = world.resource_mut::<Link>();
    if let State::Open { runtime, since } = std::mem::replace(&mut link.state, State::Idle) {
        // A runtime that has died is not tried until it answers again, so there is no need to wait.
        if why == NoHeadset::Lost || since.elapsed().as_secs_f32() > good_session {
            link.failures = 0;
        }
        link.fail(why, runtime);
    }
}

fn look_for_headset(
    (settings, tuning, faults): (LocalSettings, Res<HeadsetTuning>, Res<Faults>),
    mut link: ResMut<Link>,
) {
    match &link.state {
        State::Idle | State::Searching(_) if !settings.use_headset => {
            (link.state, link.absence) = (State::Idle, None);
        }
        State::Open { .. } if !settings.use_headset && !link.is_in_use => {
            faults.end_session(NoHeadset::Closed)
        }
        State::Idle if link.is_looking() => {
            let (shortest, longest) = (tuning.retry.0.0, tuning.retry.1.0);
            let wait = (shortest * 2.0_f32.powi(link.failures as i32)).min(longest);
            let [after, every] = [wait, shortest].map(Duration::from_secs_f32);
            link.state = State::Searching(Search::start(after, every, link.probe.clone()));
        }
        State::Searching(search) => match search.latest() {
            Some(Ok(headset)) => link.state = State::Found(headset),
            // That it has stopped says more than that it is not running.
            Some(Err((NoHeadset::Runtime, _)))
                if matches!(link.absence, Some((NoHeadset::Lost, _))) => {}
            Some(Err(absence)) => link.absence = Some(absence),
            None => {}
        },
        _ => {}
    }
}

fn open_session(world: &mut World) {
    world.resource_scope(|world, mut link: Mut<Link>| {
        let State::Found(headset) = &link.state else {
            return;
        };
        let runtime = headset.runtime.name.clone();
        match session::open(world, headset) {
            Ok(()) => link.state = State::Open { runtime, since: Instant::now() },
            Err(why) => {
                session::close(world);
                link.fail(why, runtime);
            }
        }
    });
}

/// Flat play goes on until the headset is worn and shows the game.
fn hand_over(presence: If<Res<Presence>>, tuning: Res<HeadsetTuning>, mut link: ResMut<Link>) {
    if presence.is_here() && presence.has_shown_frame {
        (link.is_in_use, link.has_been_worn, link.absence) = (true, true, None);
    } else if let State::Open { runtime, since } = &link.state
        && !presence.has_been_worn
        && !presence.is_here()
        && since.elapsed().as_secs_f32() > tuning.longest_fault.0
    {
        link.absence = Some((NoHeadset::NotWorn, Some(runtime.clone())));
    }
}
