//! Opens and closes the panel, by the menu button or a touch on the wrist. It opens itself for
//! a debrief, and closes when the player is taken elsewhere.

use bevy::prelude::*;
use parapet_core::{
    Action, Avatar, Board, Clock, Cue, CueKind, Departure, Device, Input, LocalPlayer, Origin,
    Pose, Relocate, Side, Skeleton, Solids, Won,
};

use crate::{Panel, layout, tuning::MenuTuning};

/// The share of the way to a wall at which the panel stops.
const CLEAR_OF_WALL: f32 = 0.9;

pub fn hang_on_board(
    tuning: Res<MenuTuning>,
    solids: Solids,
    player: Single<(&Avatar, &Origin), With<LocalPlayer>>,
    boards: Query<&Pose, With<Board>>,
    (departure, mut relocations): (Option<Res<Departure>>, MessageReader<Relocate>),
    mut panel: ResMut<Panel>,
) {
    let ((avatar, origin), (width, reach)) = (*player, tuning.board);
    let (board, eyes) = (boards.single().ok(), avatar.head.pos);
    panel.board = board.map(|board| (board.within(**origin), width.0 / layout::SIZE.x));
    panel.is_near_board = board.is_some_and(|board| {
        board.pos.distance(eyes) < reach.0
            && solids.is_in_sight(eyes, board.pos, tuning.distance.1.0)
    });
    if relocations.read().count() > 0 || departure.is_some() {
        panel.close();
    }
}

pub fn open_or_close(
    input: Input,
    (clock, tuning): (Res<Clock>, Res<MenuTuning>),
    solids: Solids,
    player: Single<(&Avatar, &Skeleton, &Origin), With<LocalPlayer>>,
    mut panel: ResMut<Panel>,
    (mut cues, mut wins): (MessageWriter<Cue>, MessageReader<Won>),
    mut touched_for: Local<f32>,
) {
    let (avatar, skeleton, origin) = *player;
    let (reach, time, cone) = tuning.wrist_touch;
    let is_free = |side: Side| input.hands[side].tracked && avatar.hands[side].holding.is_none();
    let is_touched = |side: Side| {
        let wrist = skeleton.arms[side].end.pos;
        wrist.distance(avatar.hands[side.other()].pose.pos) < reach.0
            && avatar.head.forward().angle_between(wrist - avatar.head.pos) < cone.radians()
    };
    let is_touching = input.device == Device::Headset
        && Side::BOTH.into_iter().all(is_free)
        && Side::BOTH.into_iter().any(is_touched);
    let before = *touched_for;
    *touched_for = if is_touching { before + clock.dt } else { 0.0 };
    let is_summoned = (wins.read().count() > 0) | std::mem::take(&mut panel.is_summoned);
    if !(is_summoned || input.pressed(Action::Menu) || before <= time.0 && *touched_for > time.0) {
        return;
    }
    cues.write(Cue::at(CueKind::PanelPress, avatar.head.pos).felt_by_both());
    if panel.is_open() && !is_summoned {
        return panel.close();
    }
    let (farthest, nearest) = tuning.distance;
    let facing = Quat::from_euler(EulerRot::YXZ, input.head.yaw(), -tuning.dip.radians(), 0.0);
    let eyes = Pose::new(input.head.pos, facing);
    // The share of the way to each corner, edge and the middle that is clear.
    let room = [-0.5, 0.0, 0.5]
        .into_iter()
        .flat_map(|x| [-0.5, 0.0, 0.5].map(|y| Vec2::new(x, y)))
        .filter_map(|at| {
            let travel = origin.rot * facing * (at * layout::SIZE).extend(-farthest.0);
            Some(solids.ray(**origin * eyes.pos, travel)?.distance / travel.length())
        });
    let scale = room
        .fold(1.0, |least: f32, share| least.min(share * CLEAR_OF_WALL))
        .max(nearest.0 / farthest.0.max(f32::EPSILON));
    panel.place = Some((eyes * Pose::at(Vec3::NEG_Z * farthest.0 * scale), scale));
}
