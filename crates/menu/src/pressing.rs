//! Points at the panel and presses its buttons. A trigger that is pulled while the panel is
//! open is hidden from the rest of the game until it is let go, so it fires no gun or grapple.

use bevy::prelude::*;
use parapet_core::{
    Action, Clock, Controls, Cue, CueKind, Device, Origin, Pointing, Pose, Settings, Side, Sided,
};

use crate::{Aim, Panel, Pressed, layout, tuning::MenuTuning};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Trigger {
    #[default]
    Released,
    InPlay,
    Taken,
    Spent,
}

pub fn point_and_press(
    (clock, settings): (Res<Clock>, Res<Settings>),
    (tuning, pointing): (Res<MenuTuning>, Res<Pointing>),
    origin: Single<&Origin>,
    (mut controls, mut panel): (ResMut<Controls>, ResMut<Panel>),
    (mut presses, mut cues): (MessageWriter<Pressed>, MessageWriter<Cue>),
    mut triggers: Local<Sided<Trigger>>,
) {
    panel.age += clock.dt;
    // The later steps of a long frame find the controls as the first left them.
    if !controls.is_changed() {
        return;
    }
    let (takes, fires) = tuning.trigger;
    for side in Side::BOTH {
        let hand = controls.hands[side];
        let pointer = match controls.device {
            Device::Headset => hand.tracked.then(|| pointing.of(hand.pose)),
            Device::Flat => (side == settings.main_hand()).then_some(controls.head),
        };
        let aim = pointer.and_then(|pointer| panel.aim_of(pointer));
        panel.aims[side] = aim;
        triggers[side] = match triggers[side] {
            _ if hand.trigger < takes.0 => Trigger::Released,
            Trigger::Released if panel.is_open() || aim.is_some() => Trigger::Taken,
            Trigger::Released => Trigger::InPlay,
            other => other,
        };
        if triggers[side] == Trigger::Taken && hand.trigger > fires.0 {
            triggers[side] = Trigger::Spent;
            match aim.and_then(|aim| aim.slot) {
                Some(layout::CLOSE) => panel.close(),
                Some(slot) if panel.age > tuning.settles_in.0 => _ = presses.write(Pressed(slot)),
                _ => continue,
            }
            cues.write(Cue::at(CueKind::PanelPress, ***origin * hand.pose.pos).felt_by(side));
        }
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
    fn aim_of(&self, pointer: Pose) -> Option<Aim> {
        let (pose, scale) = self.place.or(self.board.filter(|_| self.is_near_board))?;
        let ray = pointer.within(pose);
        let distance = ray.pos.z / -ray.forward().z;
        let at = (ray * (Vec3::NEG_Z * distance)).xy() / scale;
        let is_on_it = ray.pos.z > 0.0
            && distance > 0.0
            && Rect::from_center_size(Vec2::ZERO, layout::SIZE).contains(at);
        let slot =
            self.buttons().map(|(slot, _)| slot).find(|&slot| layout::button(slot).contains(at));
        is_on_it.then(|| Aim { from: pointer.pos, to: pointer * (Vec3::NEG_Z * distance), slot })
    }
}
