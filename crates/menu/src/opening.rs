//! Opens and closes the panel, by the menu button or a touch on the wrist. It opens itself for
//! a debrief and for a solo player who has been away, and closes when they are taken elsewhere.

use bevy::prelude::*;
use parapet_core::{
    avatar::{Avatar, Skeleton},
    courier::{LocalPlayer, LocalSettings, Origin, Relocate},
    cue::{Cue, CueKind},
    id::PlayerId,
    input::{Action, Device, GameCommand, Input},
    level::{LevelExit, MenuBoard},
    math::{Pose, Side, shortest_turn},
    mission::Won,
    physics::Solids,
    schedule::Authority,
    time::Clock,
};

use crate::{layout, panel::Panel, tuning::MenuTuning};

/// The share of the way to a wall at which the panel stops.
const CLEAR_OF_WALL: f32 = 0.9;

pub fn hang_on_board(
    tuning: Res<MenuTuning>,
    solids: Solids,
    player: Single<(&PlayerId, &Avatar, &Origin), With<LocalPlayer>>,
    boards: Query<&Pose, With<MenuBoard>>,
    (departure, mut relocations): (Option<Res<LevelExit>>, MessageReader<Relocate>),
    mut panel: ResMut<Panel>,
) {
    let ((&me, avatar, origin), (width, reach)) = (*player, tuning.board);
    let (board, eyes) = (boards.single().ok(), avatar.head.pos);
    panel.board = board.map(|board| (board.within(**origin), width.0 / layout::SIZE.x));
    panel.is_near_board = board.is_some_and(|board| {
        board.pos.distance(eyes) < reach.0
            && solids.is_in_sight(eyes, board.pos, tuning.distance.1.0)
    });
    if relocations.read().filter(|it| it.player == me).count() > 0 || departure.is_some() {
        panel.close();
    }
}

pub fn open_or_close(
    (clock, tuning): (Res<Clock>, Res<MenuTuning>),
    solo: Option<Res<Authority>>,
    player: Single<(&Input, &Avatar, &Skeleton), With<LocalPlayer>>,
    mut panel: ResMut<Panel>,
    (mut cues, mut wins): (MessageWriter<Cue>, MessageReader<Won>),
    mut touched_for: Local<f32>,
) {
    let (input, avatar, skeleton) = *player;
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
    *touched_for = if is_touching { before + clock.real_dt } else { 0.0 };
    let is_toggled = !input.is_away
        && (input.pressed(Action::Menu) || before <= time.0 && *touched_for > time.0);
    let has_won = wins.read().count() > 0;
    let is_summoned = has_won
        || input.commands.contains(&GameCommand::OpenMenu)
        || (solo.is_some() && input.is_away != input.earlier().is_away);
    if is_toggled || is_summoned {
        panel.is_debrief = has_won;
    }
    if is_toggled {
        cues.write(Cue::at(CueKind::PanelPress, avatar.head.pos).felt_by_both());
    }
    let (distance, turn) = tuning.left_behind;
    let is_lost = |eyes: Pose| {
        input.pressed(Action::Recentre)
            || eyes.pos.distance(input.head.pos) > distance.0
            || shortest_turn(eyes.yaw(), input.head.yaw()).abs() > turn.radians()
    };
    if input.commands.contains(&GameCommand::CloseMenu) || (is_toggled && panel.is_open()) {
        panel.close();
    } else if is_toggled || is_summoned || panel.eyes.is_some_and(is_lost) {
        let facing = Quat::from_euler(EulerRot::YXZ, input.head.yaw(), -tuning.dip.radians(), 0.0);
        (panel.eyes, panel.place) = (Some(Pose::new(input.head.pos, facing)), None);
    }
}

pub fn place(
    (tuning, settings): (Res<MenuTuning>, LocalSettings),
    solids: Solids,
    origin: Single<&Origin, With<LocalPlayer>>,
    mut panel: ResMut<Panel>,
) {
    let Some(eyes) = panel.eyes.filter(|_| panel.place.is_none() || settings.is_changed()) else {
        return;
    };
    let (farthest, nearest) = (tuning.distance.0.0.max(f32::EPSILON), tuning.distance.1.0);
    // The share of the way to each corner, edge and the middle that is clear.
    let room = [-0.5, 0.0, 0.5]
        .into_iter()
        .flat_map(|x| [-0.5, 0.0, 0.5].map(|y| Vec2::new(x, y)))
        .filter_map(|at| {
            let travel =
                origin.rot * eyes.rot * (at * layout::SIZE * settings.text_size).extend(-farthest);
            Some(solids.ray(***origin * eyes.pos, travel)?.distance / travel.length())
        });
    let most = if settings.near_menu { tuning.within_reach.0 / farthest } else { 1.0 };
    let scale =
        room.fold(most, |least, share| least.min(share * CLEAR_OF_WALL)).max(nearest / farthest);
    panel.place =
        Some((eyes * Pose::at(Vec3::NEG_Z * farthest * scale), scale * settings.text_size));
}
