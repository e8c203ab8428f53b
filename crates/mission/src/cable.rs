//! The cable that one hand draws from the other's wrist, and plugs into a terminal's ports.

use bevy::prelude::*;
use parapet_core::{
    avatar::{FingerPose, Mode},
    cue::{Cue, CueKind},
    grip::{Graspable, Grips, Target},
    id::{Id, PlayerId},
    input::{Device, Input, Tracking},
    math::{Pose, Side},
    mission::Console,
    physics::Solids,
};

use crate::tuning::MissionTuning;

/// It comes out only beside a terminal, and winds back in away from one.
pub fn draw_cable(
    (tuning, solids): (Res<MissionTuning>, Solids),
    consoles: Query<&Console>,
    mut couriers: Query<(&Id, &PlayerId, &mut Grips, (&Input, &Tracking), &Mode)>,
    mut cues: MessageWriter<Cue>,
) {
    let cable = &tuning.cable;
    for (&id, &player, mut grips, (input, tracking), &mode) in &mut couriers {
        let ports = || {
            consoles
                .iter()
                .filter(|it| it.needs_hand() && mode != Mode::Down)
                .filter_map(Console::port)
        };
        let near = |hand: Vec3, reach: f32| ports().find(|port| port.pos.distance(hand) < reach);
        for side in Side::BOTH {
            let grip = &mut grips[side];
            let Some(Target { what: Graspable::Cable(_), pose: drawn, .. }) = grip.held else {
                continue;
            };
            // It is drawn into a port as a magazine is into its well.
            let tip = Pose::from(cable.tip).for_side(side);
            let seated = near(grip.hand * tip.pos, tuning.console.port_reach.0)
                .map(|port| port * tip.inverse());
            if let Some(seated) = seated.filter(|it| *it != drawn) {
                cues.write(Cue::at(CueKind::CablePlug, seated.pos).by(player).felt_by(side));
            }
            grip.draw_at(seated.unwrap_or(grip.hand));
            grip.held.take_if(|_| near(grip.hand.pos, cable.length.0).is_none());
        }
        if Side::BOTH.iter().any(|&side| matches!(grips[side].what(), Some(Graspable::Cable(_)))) {
            continue;
        }
        let wrists =
            Side::BOTH.map(|side| grips[side].hand * Pose::at(cable.wrist.0).for_side(side).pos);
        for seeker in &mut grips.seekers {
            let Some(port) = near(seeker.pos(), cable.length.0) else {
                continue;
            };
            // On a flat screen, or with no other hand to draw it from, it is taken at the port.
            let other = seeker.side.other();
            let has_other = input.device == Device::Headset && tracking.hands[other].is_present();
            let pos = if has_other { wrists[other as usize] } else { port.pos };
            if let Some(rank) = seeker.rank(pos, cable.reach.0, &solids) {
                let pose = Pose::new(pos, seeker.hand.rot);
                seeker.offer(
                    Target { what: Graspable::Cable(id), pose, fingers: FingerPose::Pinch },
                    rank,
                );
            }
        }
    }
}
