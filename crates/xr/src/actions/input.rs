//! Reads the head and the controllers into the next frame.

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToQuat, ToVec3},
    resources::OxrFrameState,
    session::OxrSession,
};
use openxr as xr;
use parapet_core::{
    avatar::Avatar,
    courier::{LocalPlayer, LocalSettings},
    frame::Frame,
    input::{Action, ButtonNames, Controls},
    math::{Pose, Side, Sided},
    settings::ThumbNames,
};

use super::set::Actions;
use crate::{
    bindings::InteractionProfiles,
    fault::Faults,
    layout::{Controller, ControllerLayout, StickTuning},
    presence::Presence,
    tuning::HeadsetTuning,
};

pub(super) fn read_input(
    (session, display, faults): (Res<OxrSession>, Res<OxrFrameState>, Res<Faults>),
    (settings, sticks, tuning): (LocalSettings, Res<StickTuning>, Res<HeadsetTuning>),
    avatar: Single<&Avatar, With<LocalPlayer>>,
    (mut actions, mut presence): (ResMut<Actions>, ResMut<Presence>),
    mut frame: ResMut<Frame>,
) {
    // The time between two showings is steadier than the time between two wakings.
    let time = display.predicted_display_time;
    if let Some(last) = actions.history.last_shown.replace(time) {
        frame.duration = (time - last).as_nanos().max(0) as f64 / 1e9;
    }
    faults.tolerate("xrSyncActions", session.sync_actions(&[(&actions.set).into()]));
    let (dt, controls) = (frame.duration as f32, &mut frame.controls);
    let head = faults.tolerate("xrLocateSpace", actions.head.locate(&actions.stage, time));
    let tracked_head = head.and_then(whole_pose);
    // A headset that has lost sight of the room still knows how it is turned.
    let turned = head.and_then(rotation).map(|rot| Pose::new(controls.head.pos, rot));
    controls.head = tracked_head.or(turned).unwrap_or(controls.head);
    for side in Side::BOTH {
        let [pose, aim] = [&actions.grips[side], &actions.aims[side]]
            .map(|space| space.locate(&actions.stage, time).ok().and_then(whole_pose));
        let [trigger, grip] = actions.squeezes.each_ref().map(|action| {
            actions
                .read(&session, action, side)
                .filter(|amount| amount.is_finite())
                .map(|amount| amount.clamp(0.0, 1.0))
        });
        let hand = &mut controls.hands[side];
        hand.tracked = pose.is_some();
        hand.pose = pose.unwrap_or(hand.pose);
        hand.aim = aim.zip(pose).map_or(hand.aim, |(aim, grip)| aim.within(grip).rot);
        // A grip that cannot be read stays as it was, so that nothing is dropped.
        hand.grip = grip.unwrap_or(hand.grip);
        hand.trigger = trigger.unwrap_or(0.0);
        let silent_for = &mut actions.history.silent_for[side];
        *silent_for = trigger.map(|_| 0.0).or(silent_for.map(|seconds| seconds + dt));
    }

    let is_brief = |seconds: f32| seconds > 0.0 && seconds < tuning.longest_silence.0;
    let has_dropout =
        Side::BOTH.iter().any(|&it| actions.history.silent_for[it].is_some_and(is_brief));
    let kept = [Action::Grapple, Action::Glide, Action::Hover]
        .map(|action| (has_dropout && controls.held.contains(&action)).then_some(action));
    let layout = ControllerLayout { settings: &settings, avatar: &avatar, tuning: &sticks };
    let thumbs = Sided::from_fn(|side| actions.thumb(&session, side));
    layout.apply(thumbs, controls);
    controls.held.extend(kept.into_iter().flatten());
    if actions.history.menu_hold.is_down((&layout, &tuning), thumbs, dt) {
        controls.held.insert(Action::Menu);
    }
    if tracked_head.is_some() && presence.take_recentre(time) {
        controls.held.insert(Action::Recentre);
    }
}

pub(super) fn report_absence(presence: Res<Presence>, mut frame: ResMut<Frame>) {
    frame.controls.is_away = presence.has_been_worn && !presence.is_here();
}

pub(super) fn name_buttons(
    (mut actions, session): (ResMut<Actions>, Res<OxrSession>),
    (profiles, settings): (Res<InteractionProfiles>, LocalSettings),
    (mut verbs, mut thumbs): (ResMut<ButtonNames>, ResMut<ThumbNames>),
) {
    if let Ok(profile) = session.current_interaction_profile(actions.hands[settings.main_hand()])
        && profile != xr::Path::NULL
        && (actions.history.named.replace(profile) != Some(profile) || settings.is_changed())
        && let Ok(profile) = session.instance().path_to_string(profile)
        && let Some(own) = profiles.button_names(&profile, &settings)
    {
        (*verbs, *thumbs) = own;
    }
}

fn rotation(found: xr::SpaceLocation) -> Option<Quat> {
    let is_valid = found.location_flags.contains(xr::SpaceLocationFlags::ORIENTATION_VALID);
    let unit = Vec4::from(found.pose.orientation.to_quat()).try_normalize();
    unit.filter(|_| is_valid).map(Quat::from_vec4)
}

fn whole_pose(found: xr::SpaceLocation) -> Option<Pose> {
    let is_valid = found.location_flags.contains(xr::SpaceLocationFlags::POSITION_VALID);
    let pose = Pose::new(found.pose.position.to_vec3(), rotation(found)?);
    (is_valid && pose.pos.length() < Controls::ROOM_LIMIT).then_some(pose)
}

impl Actions {
    /// Nothing while the input is inactive, as it is behind the system's dashboard.
    fn read<T: xr::ActionInput>(
        &self,
        session: &OxrSession,
        action: &xr::Action<T>,
        side: Side,
    ) -> Option<T> {
        let state = action.state(session, self.hands[side]).ok()?;
        state.is_active.then_some(state.current_state)
    }

    fn thumb(&self, session: &OxrSession, side: Side) -> Controller {
        let surface = |action| {
            self.read::<xr::Vector2f>(session, action, side).map(|at| Vec2::new(at.x, at.y))
        };
        let [stick, stick_pad, button_pad] = self
            .surfaces
            .each_ref()
            .map(|action| surface(action).filter(|at| at.is_finite()).unwrap_or_default());
        let [stick_click, stick_pad_click, button_pad_click, lower, upper, menu] = self
            .buttons
            .each_ref()
            .map(|action| self.read(session, action, side).unwrap_or_default());
        Controller {
            stick,
            stick_click,
            lower,
            upper,
            menu,
            stick_pad,
            stick_pad_click,
            button_pad,
            button_pad_click,
        }
    }
}
