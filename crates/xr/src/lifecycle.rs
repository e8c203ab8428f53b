//! Opens a session when a headset comes, hands play over to it, and closes it when it fails.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_mod_xr::session::{XrFirst, XrHandleEvents};
use parapet_core::courier::LocalSettings;

use crate::{
    fault::Faults,
    link::{HeadsetLink, LinkState},
    presence::Presence,
    runtime::NoHeadset,
    search::HeadsetSearch,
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

fn close_on_fault(world: &mut World) {
    let tuning = world.resource::<HeadsetTuning>();
    let Some(why) = world.resource::<Faults>().fatal_error(tuning.longest_fault.0) else {
        return;
    };
    let good_session = tuning.good_session.0;
    session::close(world);
    let mut link = world.resource_mut::<HeadsetLink>();
    if let LinkState::Open { runtime, since } = std::mem::replace(&mut link.state, LinkState::Idle)
    {
        // A runtime that has died is not tried until it answers again, so there is no need to wait.
        if why == NoHeadset::Lost || since.elapsed().as_secs_f32() > good_session {
            link.failures = 0;
        }
        link.fail(why, runtime);
    }
}

fn look_for_headset(
    (settings, tuning, faults): (LocalSettings, Res<HeadsetTuning>, Res<Faults>),
    mut link: ResMut<HeadsetLink>,
) {
    match &link.state {
        LinkState::Idle | LinkState::Searching(_) if !settings.use_headset => {
            (link.state, link.absence) = (LinkState::Idle, None);
        }
        LinkState::Open { .. } if !settings.use_headset && !link.is_in_use => {
            faults.end_session(NoHeadset::Closed)
        }
        LinkState::Idle if link.is_looking() => {
            let (shortest, longest) = (tuning.retry.0.0, tuning.retry.1.0);
            let wait = (shortest * 2.0_f32.powi(link.failures as i32)).min(longest);
            let [after, every] = [wait, shortest].map(Duration::from_secs_f32);
            link.state =
                LinkState::Searching(HeadsetSearch::start(after, every, link.probe.clone()));
        }
        LinkState::Searching(search) => match search.latest() {
            Some(Ok(headset)) => link.state = LinkState::Found(headset),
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
    world.resource_scope(|world, mut link: Mut<HeadsetLink>| {
        let LinkState::Found(headset) = &link.state else {
            return;
        };
        let runtime = headset.runtime.name.clone();
        match session::open(world, headset) {
            Ok(()) => link.state = LinkState::Open { runtime, since: Instant::now() },
            Err(why) => {
                session::close(world);
                link.fail(why, runtime);
            }
        }
    });
}

/// Flat play goes on until the headset is worn and shows the game.
fn hand_over(
    presence: If<Res<Presence>>,
    tuning: Res<HeadsetTuning>,
    mut link: ResMut<HeadsetLink>,
) {
    if presence.is_here() && presence.has_shown_frame {
        (link.is_in_use, link.has_been_worn, link.absence) = (true, true, None);
    } else if let LinkState::Open { runtime, since } = &link.state
        && !presence.has_been_worn
        && !presence.is_here()
        && since.elapsed().as_secs_f32() > tuning.longest_fault.0
    {
        link.absence = Some((NoHeadset::NotWorn, Some(runtime.clone())));
    }
}
