//! A guard tells the others what it knows, after a delay in which it can still be stopped.

use bevy::prelude::*;
use parapet_core::guard::Alert;

use super::{DT, Scene, Sentries, blackboard::ClueKind, in_order};

#[derive(Component, Default)]
pub struct Radio {
    /// Seconds for which it has been calling.
    calling_for: Option<f32>,
    /// Seconds until it may call again.
    quiet_for: f32,
    display: Display,
}

/// Only a guard's first call shows, since that is the one worth stopping.
#[derive(Clone, Copy, Default, PartialEq)]
enum Display {
    #[default]
    Due,
    Showing,
    Over,
}

impl Radio {
    pub fn raise_alarm(&mut self) {
        if self.quiet_for <= 0.0 {
            self.calling_for.get_or_insert(0.0);
        }
    }

    /// Whether it is seen to be calling. Once its hands are needed it does not start again.
    pub fn show_call(&mut self, has_free_hand: bool) -> bool {
        self.display = match (self.display, has_free_hand && self.calling_for.is_some()) {
            (Display::Due | Display::Showing, true) => Display::Showing,
            (Display::Due, false) => Display::Due,
            _ => Display::Over,
        };
        self.display == Display::Showing
    }
}

pub fn radio(scene: Scene, mut guards: Sentries) {
    let tuning = &scene.tuning.radio;
    let mut calls = Vec::new();
    for mut me in in_order(&mut guards) {
        me.radio.quiet_for -= DT;
        if me.state.alert == Alert::Calm {
            me.radio.display = Display::Due;
        }
        if me.blackboard.sighting.is_some() && me.state.suspicion >= 1.0 {
            me.radio.raise_alarm();
        }
        me.radio.calling_for = me.radio.calling_for.map(|seconds| seconds + DT);
        if me.radio.calling_for.take_if(|seconds| *seconds >= tuning.delay.0).is_some() {
            me.radio.quiet_for = tuning.interval.0;
            me.radio.display = Display::Over;
            calls.extend(
                me.state
                    .focus
                    .map(|place| (*me.id, me.state.pos, place, me.blackboard.bodies.clone())),
            );
        }
    }
    for (caller, from, place, bodies) in calls {
        for mut me in guards
            .iter_mut()
            .filter(|me| *me.id != caller && me.state.pos.distance(from) < tuning.range.0)
        {
            me.blackboard.note(ClueKind::Radio, place);
            me.blackboard.bodies.extend(&bodies);
        }
    }
}
