//! Presses the panel's buttons, by a trigger or a fingertip. A trigger that is pulled while the
//! panel is open is hidden from the rest of the game until it is let go, so it fires no gun or
//! grapple.

use bevy::prelude::*;
use parapet_core::{
    courier::{LocalPlayer, Origin},
    cue::{Cue, CueKind},
    input::{Action, Device, HandControls, Input},
    math::{Pose, Side, Sided},
    schedule::Authority,
    settings::Settings,
    time::Clock,
};

use crate::{
    layout,
    panel::{Aim, Panel, Pressed},
    tuning::MenuTuning,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trigger {
    #[default]
    Released,
    InPlay,
    Taken,
    Spent,
}

pub fn point_and_press(
    (clock, tuning, solo): (Res<Clock>, Res<MenuTuning>, Option<Res<Authority>>),
    player: Single<(&mut Input, &Settings, &Origin), With<LocalPlayer>>,
    mut panel: ResMut<Panel>,
    (mut presses, mut cues): (MessageWriter<Pressed>, MessageWriter<Cue>),
    (mut triggers, mut is_poised): (Local<Sided<Trigger>>, Local<Sided<bool>>),
    mut ceases_fire_in: Local<f32>,
) {
    let (mut controls, settings, origin) = player.into_inner();
    panel.age += clock.real_dt;
    *ceases_fire_in -= clock.real_dt;
    let (takes, fires) = tuning.trigger;
    for side in Side::BOTH {
        let hand = controls.hands[side];
        let pointer = match controls.device {
            Device::Headset => hand.tracked.then(|| hand.pointer()),
            Device::Flat => (side == settings.main_hand()).then_some(controls.head),
        };
        let pointer = pointer.filter(|_| !controls.is_away);
        // The glove's finger does not turn with the controller's aim.
        let finger = pointer
            .filter(|_| controls.device == Device::Headset)
            .and_then(|_| panel.touch_of(HandControls::at(hand.pose).pointer(), &tuning));
        let aim = finger.map(|(aim, _)| aim).or_else(|| panel.aim_of(pointer?));
        panel.aims[side] = aim;
        triggers[side] = match triggers[side] {
            // A finger that was on the trigger all through a system menu has not just pulled it.
            _ if controls.is_away => Trigger::Spent,
            _ if hand.trigger < takes.0 => Trigger::Released,
            Trigger::Released if panel.is_open() || aim.is_some() => Trigger::Taken,
            Trigger::Released => Trigger::InPlay,
            Trigger::InPlay if panel.is_open() && solo.is_some() => Trigger::Spent,
            other => other,
        };
        let is_pulled = triggers[side] == Trigger::Taken && hand.trigger > fires.0;
        let is_poked = is_poised[side] && finger.is_some_and(|(_, height)| height <= 0.0);
        is_poised[side] = finger
            .is_some_and(|(_, height)| height > tuning.finger.2.0 * f32::from(!is_poised[side]));
        if is_pulled {
            triggers[side] = Trigger::Spent;
        }
        // A partner can win in the middle of this player's fight, whose next shots are not presses.
        let is_stray = is_pulled && panel.is_debrief && *ceases_fire_in > 0.0;
        if is_stray || triggers[side] == Trigger::InPlay {
            *ceases_fire_in = tuning.cease_fire.0;
        }
        match aim.and_then(|aim| aim.slot).filter(|_| is_pulled && !is_stray || is_poked) {
            Some(layout::CLOSE) => panel.close(),
            Some(slot) if panel.age > tuning.settles_in.0 => _ = presses.write(Pressed(slot)),
            _ => continue,
        }
        cues.write(Cue::at(CueKind::PanelPress, **origin * hand.pose.pos).felt_by(side));
    }
    let is_hidden = |side: &Side| matches!(triggers[*side], Trigger::Taken | Trigger::Spent);
    for side in Side::BOTH.into_iter().filter(is_hidden) {
        controls.hands[side].trigger = 0.0;
        // A headset's grapple is an empty hand's trigger.
        if controls.device == Device::Headset && triggers[side.other()] != Trigger::InPlay {
            controls.held.remove(&Action::Grapple);
        }
    }
}

impl Panel {
    fn in_reach(&self) -> Option<(Pose, f32)> {
        self.place.or(self.board.filter(|_| self.is_near_board))
    }

    fn aim_of(&self, pointer: Pose) -> Option<Aim> {
        let ray = pointer.within(self.in_reach()?.0);
        let distance = ray.pos.z / -ray.forward().z;
        let at = (ray * (Vec3::NEG_Z * distance)).xy();
        self.aim_at(at, pointer.pos).filter(|_| ray.pos.z > 0.0 && distance > 0.0)
    }

    /// What a fingertip that is near the panel is over, and by how many metres.
    fn touch_of(&self, pointer: Pose, tuning: &MenuTuning) -> Option<(Aim, f32)> {
        let (length, near, _) = tuning.finger;
        let tip = pointer * Pose::at(Vec3::NEG_Z * length.0);
        let at = tip.within(self.in_reach()?.0).pos;
        Some((self.aim_at(at.xy(), tip.pos).filter(|_| at.z.abs() < near.0)?, at.z))
    }

    /// `at` is in metres from the panel's middle.
    fn aim_at(&self, at: Vec2, from: Vec3) -> Option<Aim> {
        let (pose, scale) = self.in_reach()?;
        let slot =
            self.buttons().find(|button| button.place.contains(at / scale)).map(|it| it.slot);
        let is_on_it = Rect::from_center_size(Vec2::ZERO, layout::SIZE).contains(at / scale);
        is_on_it.then(|| Aim { from, to: pose * at.extend(0.0), slot })
    }
}
