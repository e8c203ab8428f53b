//! One guard at a time leaves a fight to sound the alarm: at a panel, or by a long call.

use bevy::prelude::*;
use parapet_core::{
    guard::Alert,
    math::Pose,
    security::{Alarm, AlarmPanel, AlarmSystem, Power, Report, ReportKind},
};

use super::{
    agent::{AgentItem, Agents, in_order},
    components::{
        behaviour::Task,
        steering::{Attention, MoveSpeed},
    },
    context::AiContext,
    cover,
};

pub fn raise_alarm(
    (context, alarm, system): (AiContext, Res<Alarm>, Res<AlarmSystem>),
    panels: Query<(&Pose, &Power), With<AlarmPanel>>,
    mut guards: Agents,
    mut reports: MessageWriter<Report>,
) {
    let is_wanted = system.is_armed && !alarm.is_sounding();
    let mut is_in_hand = guards.iter().any(|it| matches!(it.behaviour.task, Task::Raise(_)));
    let (tuning, working) = (&context.tactics.alarm, panels.iter().filter(|it| it.1.is_on));
    let working: Vec<_> = working.map(|it| *it.0).collect();
    for mut me in in_order(&mut guards) {
        me.blackboard.must_report &= !alarm.is_sounding();
        let Task::Raise(panel) = me.behaviour.task else {
            if is_wanted && !is_in_hand && me.is_free_to_report(&context) {
                me.begin_raising(&working, &context);
                is_in_hand = true;
            }
            continue;
        };
        let seen = me.blackboard.sighting.map(|it| it.chest);
        let place = seen.or(me.state.focus).unwrap_or(me.state.pos);
        me.state.focus = Some(place);
        me.steering.attention = Attention::On(panel.unwrap_or(place));
        me.state.is_ducking = panel.is_none() && me.has_arrived() && me.steering.goal.is_some();
        if me.wound.is_stunned() {
            me.behaviour.waited = 0.0;
        }
        let is_done = me.behaviour.waited > panel.map_or(tuning.call, |_| tuning.press).0;
        let is_dead = panel.is_some_and(|pos| working.iter().all(|it| it.pos != pos));
        if is_done && !is_dead {
            me.blackboard.must_report = false;
            reports.write(Report { kind: ReportKind::Intruder, place });
        }
        if is_done || !is_wanted || me.is_cornered(&context) {
            match me.state.alert {
                Alert::Fighting => me.begin(Task::Fight(default()), Some(place)),
                _ => me.begin_search(place, &context),
            }
        }
    }
}

impl AgentItem<'_, '_> {
    fn is_cornered(&self, context: &AiContext) -> bool {
        let near = context.tactics.alarm.fights_within.0;
        self.is_armed()
            && self.blackboard.sighting.is_some_and(|it| it.chest.distance(self.state.pos) < near)
    }

    /// It gets off a burst first.
    fn is_free_to_report(&self, context: &AiContext) -> bool {
        let is_busy = match self.behaviour.task {
            Task::Fight(combat) => combat.may_shoot() || self.weapon.is_busy(),
            // It has only just been hit, and is still turning to see by whom.
            _ => self.behaviour.age < context.tuning.duty.stare.0,
        };
        self.blackboard.must_report
            && !is_busy
            && !self.kind.is_mounted()
            && !self.is_cornered(context)
    }

    fn begin_raising(&mut self, panels: &[Pose], context: &AiContext) {
        let (tuning, threat) = (&context.tactics.alarm, self.state.focus);
        let near = panels.iter().filter(|it| {
            self.kind.roams() && it.pos.distance(self.state.pos) < tuning.panel_within.0
        });
        let walks = near.filter_map(|&panel| {
            let place =
                panel * (Vec3::Z * tuning.stands_off.0) - Vec3::Y * self.kind.eye_height(true);
            Some((panel.pos, place, self.walk_to(place, context)?))
        });
        let nearest =
            walks.filter(|it| it.2 < tuning.panel_within.0).min_by(|a, b| a.2.total_cmp(&b.2));
        let hide = || Some(cover::find(self, threat?, &[], f32::MAX, context)?.hide);
        let place = nearest.map(|it| it.1).or_else(hide);
        self.begin(Task::Raise(nearest.map(|it| it.0)), threat);
        place.into_iter().for_each(|place| self.go_to(place, MoveSpeed::Run, context));
    }
}
