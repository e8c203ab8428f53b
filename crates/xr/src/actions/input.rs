//! Reads the head and the controllers into the next frame.

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToQuat, ToVec3},
    resources::{OxrFrameState, OxrInstance},
    session::OxrSession,
};
use openxr as xr;
use parapet_core::{
    Action, Avatar, ButtonNames, Controls, Device, Frame, LocalPlayer, Pose, Settings, Side, Sided,
    ThumbNames,
};

use super::Actions;
use crate::{Controller, Layout, Profiles, StickTuning, rig::Presence};

pub(super) fn read_input(
    (actions, session, display): (Res<Actions>, Res<OxrSession>, Res<OxrFrameState>),
    (settings, tuning): (Res<Settings>, Res<StickTuning>),
    avatar: Single<&Avatar, With<LocalPlayer>>,
    mut presence: ResMut<Presence>,
    mut frame: ResMut<Frame>,
    mut last_shown: Local<Option<xr::Time>>,
) {
    // The time between two showings is steadier than the time between two wakings.
    let time = display.predicted_display_time;
    if let Some(last) = last_shown.replace(time) {
        frame.duration = (time - last).as_nanos().max(0) as f64 / 1e9;
    }
    if let Err(error) = session.sync_actions(&[(&actions.set).into()]) {
        warn_once!("The controllers cannot be read: {error}");
    }
    let controls = &mut frame.controls;
    controls.device = Device::Headset;
    let head = actions.locate(&actions.head, time);
    controls.head = head.unwrap_or(controls.head);
    for side in Side::BOTH {
        let (hand, pose) = (&mut controls.hands[side], actions.locate(&actions.grips[side], time));
        let [trigger, grip] = actions.squeezes.each_ref().map(|action| {
            actions
                .read(&session, action, side)
                .filter(|amount| amount.is_finite())
                .map(|amount| amount.clamp(0.0, 1.0))
        });
        hand.tracked = pose.is_some();
        hand.pose = pose.unwrap_or(hand.pose);
        // A grip that cannot be read stays as it was, so that nothing is dropped.
        hand.grip = grip.unwrap_or(hand.grip);
        hand.trigger = trigger.unwrap_or(0.0);
    }
    let layout = Layout { settings: &settings, avatar: &avatar, tuning: &tuning };
    layout.apply(Sided::from_fn(|side| actions.thumb(&session, side)), controls);
    if head.is_some() && presence.take_recentre(time) {
        controls.held.insert(Action::Recentre);
    }
}

pub(super) fn name_buttons(
    (actions, instance, session): (Res<Actions>, Res<OxrInstance>, Res<OxrSession>),
    (profiles, settings): (Res<Profiles>, Res<Settings>),
    (mut verbs, mut thumbs): (ResMut<ButtonNames>, ResMut<ThumbNames>),
    mut named: Local<Option<xr::Path>>,
) {
    if let Ok(profile) = session.current_interaction_profile(actions.hands[settings.main_hand()])
        && profile != xr::Path::NULL
        && (named.replace(profile) != Some(profile) || settings.is_changed())
        && let Ok(profile) = instance.path_to_string(profile)
        && let Some(own) = profiles.button_names(&profile, &settings)
    {
        (*verbs, *thumbs) = own;
    }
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

    fn locate(&self, space: &xr::Space, time: xr::Time) -> Option<Pose> {
        let found = space.locate(&self.stage, time).ok()?;
        let valid =
            xr::SpaceLocationFlags::POSITION_VALID | xr::SpaceLocationFlags::ORIENTATION_VALID;
        let pose =
            Pose::new(found.pose.position.to_vec3(), found.pose.orientation.to_quat().normalize());
        let is_in_room = pose.pos.length() < Controls::ROOM_LIMIT;
        (found.location_flags.contains(valid) && pose.is_sound() && is_in_room).then_some(pose)
    }
}
