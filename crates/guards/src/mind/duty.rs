//! What a guard is about: patrolling, staring, investigating, searching or fighting.

use std::f32::consts::TAU;

use bevy::prelude::*;
use parapet_core::{guard::Alert, math::horizontal};
use rand::RngExt;

use super::{
    DT, Scene, Sentries, SentryItem,
    blackboard::{Clue, ClueKind},
    fight::Tactic,
    gaze::Attention,
    in_order,
    travel::Pace,
};

#[derive(Component, Default)]
pub struct Duty {
    pub task: Task,
    /// Seconds at this task.
    pub age: f32,
    /// Seconds since it last stopped walking.
    waited: f32,
    /// The point of its beat that it is making for. Zero is its post.
    stop: usize,
}

#[derive(Clone, Copy, Default)]
pub enum Task {
    #[default]
    Patrol,
    Stare,
    Investigate,
    /// With the seconds that it has spent at the place, once it is there.
    Search(Option<f32>),
    Fight(Tactic),
}

impl Task {
    fn alert(self) -> Alert {
        match self {
            Self::Patrol => Alert::Calm,
            Self::Stare | Self::Investigate => Alert::Suspicious,
            Self::Search(_) => Alert::Searching,
            Self::Fight(_) => Alert::Fighting,
        }
    }
}

pub fn decide(mut scene: Scene, mut guards: Sentries) {
    for mut me in in_order(&mut guards) {
        me.duty.age += DT;
        me.duty.waited = if me.has_arrived() { me.duty.waited + DT } else { 0.0 };
        if let Some(clue) = me.blackboard.clue.take() {
            me.heed(clue, &scene);
        }
        if let Some(seen) = me.blackboard.sighting
            && me.state.suspicion >= 1.0
            && me.state.alert != Alert::Fighting
        {
            me.begin(Task::Fight(Tactic::default()), Some(seen.chest));
            me.radio.raise_alarm();
        }
        let focus = me.state.focus.unwrap_or(me.state.pos);
        match me.duty.task {
            Task::Patrol => me.patrol(&scene),
            Task::Stare => me.stare(focus, &scene),
            Task::Investigate => me.investigate(focus, &scene),
            Task::Search(spent) => me.search(focus, spent, &mut scene),
            Task::Fight(_) => {}
        }
    }
}

impl SentryItem<'_, '_> {
    pub(super) fn begin(&mut self, task: Task, focus: Option<Vec3>) {
        *self.duty = Duty { task, stop: self.duty.stop, ..default() };
        (self.state.alert, self.state.focus) = (task.alert(), focus);
        self.state.is_ducking = false;
        self.state.has_found_body = false;
        self.halt();
    }

    /// Goes to where the intruder was last known to be.
    pub(super) fn begin_search(&mut self, place: Vec3, scene: &Scene) {
        self.begin(Task::Search(None), Some(place));
        self.state.suspicion = self.state.suspicion.min(scene.tuning.hearing.most.0);
        self.approach(place, Pace::Run, scene);
    }

    fn heed(&mut self, Clue { kind, pos }: Clue, scene: &Scene) {
        let is_same_place = |focus: Vec3| focus.distance(pos) < scene.tuning.duty.stops_short.0;
        let is_news = !self.state.focus.is_some_and(is_same_place);
        match self.duty.task {
            Task::Fight(_) if self.blackboard.sighting.is_none() && kind.places_intruder() => {
                self.state.focus = Some(pos);
            }
            Task::Fight(_) => {}
            // Another guard's gun says less than whatever began the search.
            Task::Search(None) if kind == ClueKind::Commotion => {}
            Task::Search(_) if !is_news && kind != ClueKind::Body => {}
            _ if kind.is_alarming() || self.state.alert == Alert::Searching => {
                if matches!(kind, ClueKind::Body | ClueKind::Wound | ClueKind::Shot) {
                    self.radio.raise_alarm();
                }
                let suspicion = self.state.suspicion;
                self.begin_search(pos, scene);
                self.state.suspicion = suspicion.max(scene.tuning.suspicion.investigates_at.0);
                self.state.has_found_body = kind == ClueKind::Body;
            }
            Task::Stare => self.state.focus = Some(pos),
            Task::Investigate if !is_news => {}
            Task::Investigate => {
                self.begin(Task::Investigate, Some(pos));
                self.approach(pos, Pace::Walk, scene);
            }
            Task::Patrol | Task::Search(_) => self.begin(Task::Stare, Some(pos)),
        }
    }

    fn patrol(&mut self, scene: &Scene) {
        let tuning = &scene.tuning;
        if self.blackboard.sighting.is_none() {
            let fading = DT / tuning.suspicion.fades_in.0.max(DT);
            self.state.suspicion = (self.state.suspicion - fading).max(0.0);
        }
        let has_rested = self.duty.waited > tuning.duty.pause.0;
        if has_rested {
            self.duty.stop = (self.duty.stop + 1) % (self.beat.route.len() + 1);
            self.duty.waited = 0.0;
        }
        let stop = self.duty.stop.checked_sub(1).map(|nth| self.beat.route[nth]);
        if has_rested || self.legs.goal.is_none() {
            self.go_to(stop.unwrap_or(self.beat.post.pos), Pace::Walk, scene);
        }
        let rest = self.kind.sight.rest_pitch.radians();
        let about = match (self.has_arrived(), stop) {
            (true, None) => crate::show::at_post(self.beat.post, self.kind).gaze,
            _ => Vec2::new(self.legs.bearing, rest),
        };
        self.legs.attention = Attention::Scan { about, by: self.kind.sight.scan.radians() };
    }

    fn stare(&mut self, focus: Vec3, scene: &Scene) {
        self.legs.attention = Attention::On(focus);
        if self.duty.age < scene.tuning.duty.stare.0 || self.blackboard.sighting.is_some() {
            return;
        }
        if self.state.suspicion < scene.tuning.suspicion.investigates_at.0 {
            return self.give_up();
        }
        self.begin(Task::Investigate, Some(focus));
        self.approach(focus, Pace::Walk, scene);
    }

    fn investigate(&mut self, focus: Vec3, scene: &Scene) {
        self.attend_to(focus, scene);
        if self.duty.waited > scene.tuning.duty.look_round.0 {
            self.give_up();
        }
    }

    fn search(&mut self, focus: Vec3, spent: Option<f32>, scene: &mut Scene) {
        let spent = spent.map(|spent| spent + DT).or(self.has_arrived().then_some(0.0));
        self.duty.task = Task::Search(spent);
        // A drone's goal is in the air, and it must keep looking down.
        let walks = self.kind.leaves_post && !self.kind.is_flyer();
        let goal = self.legs.goal.filter(|_| spent.is_some() && walks);
        self.attend_to(goal.unwrap_or(focus), scene);
        let tuning = &scene.tuning.duty;
        if spent.is_some_and(|spent| spent > tuning.search_time.0) {
            self.give_up();
        } else if self.duty.waited > tuning.search_pause.0 && self.kind.leaves_post {
            let radius = tuning.search_radius.0 * scene.rng.random::<f32>().sqrt();
            let way = Quat::from_rotation_y(TAU * scene.rng.random::<f32>()) * Vec3::X;
            self.duty.waited = 0.0;
            self.approach(focus + way * radius, Pace::Walk, scene);
        }
    }

    fn give_up(&mut self) {
        self.begin(Task::Patrol, None);
    }

    /// Watches a place on the way to it, and looks about once there.
    fn attend_to(&mut self, place: Vec3, scene: &Scene) {
        let (to_place, tuning) = (place - self.eyes().pos, &scene.tuning.duty);
        self.legs.attention = match self.blackboard.sighting {
            Some(seen) => Attention::On(seen.chest),
            None if !self.kind.leaves_post => Attention::Scan {
                about: Attention::angles(to_place),
                by: self.kind.sight.scan.radians(),
            },
            None if self.kind.is_flyer() => Attention::Scan {
                about: Attention::angles(to_place),
                by: tuning.look_round_by.radians() * f32::from(self.has_arrived()),
            },
            None if self.has_arrived() => Attention::Scan {
                about: Vec2::new(self.legs.bearing, self.kind.sight.rest_pitch.radians()),
                by: tuning.look_round_by.radians(),
            },
            None if horizontal(to_place).dot(self.legs.direction()) > 0.0 => Attention::On(place),
            None => Attention::Scan { about: Vec2::new(self.legs.bearing, 0.0), by: 0.0 },
        };
    }
}
