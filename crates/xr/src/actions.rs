//! Reads the head and the controllers into the next frame, and plays haptic pulses.

use bevy::prelude::*;
use bevy_mod_openxr::{
    helper_traits::{ToQuat, ToVec3},
    openxr_session_running,
    resources::{OxrFrameState, OxrInstance},
    session::OxrSession,
};
use bevy_mod_xr::session::{XrPreDestroySession, XrSessionCreated};
use openxr as xr;
use parapet_core::{
    Action, Avatar, ButtonNames, Device, Frame, LocalPlayer, Notice, Pose, Pulse, Settings, Side,
    Sided, ThumbNames,
};

use crate::{
    Control, Controller, Layout, Profiles, StickTuning, bindings::hand_path, extensions::is_known,
    rig::Presence,
};

pub fn plugin(app: &mut App) {
    let is_live = || resource_exists::<Actions>.and_then(openxr_session_running);
    app.add_systems(XrSessionCreated, create_actions.run_if(resource_exists::<OxrSession>))
        .add_systems(XrPreDestroySession, |mut commands: Commands| {
            commands.remove_resource::<Actions>()
        })
        .add_systems(PreUpdate, (read_input, name_buttons).run_if(is_live()))
        .add_systems(PostUpdate, play_pulses.run_if(is_live()));
}

#[derive(Resource)]
struct Actions {
    set: xr::ActionSet,
    hands: Sided<xr::Path>,
    pose: xr::Action<xr::Posef>,
    haptic: xr::Action<xr::Haptic>,
    /// Trigger and grip.
    squeezes: [xr::Action<f32>; 2],
    /// Stick, stick pad and button pad.
    surfaces: [xr::Action<xr::Vector2f>; 3],
    /// Their three clicks, then lower, upper and menu.
    buttons: [xr::Action<bool>; 6],
    stage: xr::Space,
    head: xr::Space,
    grips: Sided<xr::Space>,
}

fn create_actions(
    mut commands: Commands,
    instance: Res<OxrInstance>,
    session: Res<OxrSession>,
    profiles: Res<Profiles>,
    mut notices: MessageWriter<Notice>,
) {
    let created = Actions::new(&instance, &session).and_then(|actions| {
        for (profile, inputs) in profiles.iter().filter(|(name, _)| is_known(name, &instance)) {
            if let Err(error) = actions.suggest(&instance, profile, &inputs) {
                notices.write(Notice(format!(
                    "The runtime refused the bindings for {profile}: {error}"
                )));
            }
        }
        session.attach_action_sets(&[&actions.set]).map(|()| actions)
    });
    match created {
        Ok(actions) => commands.insert_resource(actions),
        Err(error) => {
            notices.write(Notice(format!("The controllers cannot be read: {error}")));
        }
    }
}

impl Actions {
    fn new(instance: &xr::Instance, session: &xr::Session<xr::AnyGraphics>) -> xr::Result<Self> {
        let set = instance.create_action_set("play", "Play", 0)?;
        let [left, right] = Side::BOTH.map(|side| instance.string_to_path(hand_path(side)));
        let hands = Sided { left: left?, right: right? };
        fn action<T: xr::ActionTy>(
            set: &xr::ActionSet,
            hands: Sided<xr::Path>,
            label: &str,
        ) -> xr::Result<xr::Action<T>> {
            set.create_action(
                &label.to_lowercase().replace(' ', "_"),
                label,
                &[hands.left, hands.right],
            )
        }
        let pose: xr::Action<xr::Posef> = action(&set, hands, "Hand")?;
        let grip = |hand| pose.create_space(session, hand, xr::Posef::IDENTITY);
        let space = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        Ok(Self {
            haptic: action(&set, hands, "Vibration")?,
            squeezes: [action(&set, hands, "Trigger")?, action(&set, hands, "Grip")?],
            surfaces: [
                action(&set, hands, "Stick")?,
                action(&set, hands, "Pad as stick")?,
                action(&set, hands, "Pad as buttons")?,
            ],
            buttons: [
                action(&set, hands, "Stick click")?,
                action(&set, hands, "Pad as stick click")?,
                action(&set, hands, "Pad as buttons click")?,
                action(&set, hands, "Lower button")?,
                action(&set, hands, "Upper button")?,
                action(&set, hands, "Menu")?,
            ],
            stage: space(xr::ReferenceSpaceType::STAGE)?,
            head: space(xr::ReferenceSpaceType::VIEW)?,
            grips: Sided { left: grip(hands.left)?, right: grip(hands.right)? },
            pose,
            hands,
            set,
        })
    }

    fn suggest(
        &self,
        instance: &xr::Instance,
        profile: &str,
        inputs: &[(Control, String)],
    ) -> xr::Result<()> {
        let [trigger, grip] = &self.squeezes;
        let [stick, stick_pad, button_pad] = &self.surfaces;
        let [stick_click, stick_pad_click, button_pad_click, lower, upper, menu] = &self.buttons;
        let bind = |(control, input): &(Control, String)| {
            let path = instance.string_to_path(input)?;
            Ok(match control {
                Control::Pose => xr::Binding::new(&self.pose, path),
                Control::Haptic => xr::Binding::new(&self.haptic, path),
                Control::Trigger => xr::Binding::new(trigger, path),
                Control::Grip => xr::Binding::new(grip, path),
                Control::Stick => xr::Binding::new(stick, path),
                Control::StickPad => xr::Binding::new(stick_pad, path),
                Control::ButtonPad => xr::Binding::new(button_pad, path),
                Control::StickClick => xr::Binding::new(stick_click, path),
                Control::StickPadClick => xr::Binding::new(stick_pad_click, path),
                Control::ButtonPadClick => xr::Binding::new(button_pad_click, path),
                Control::Lower => xr::Binding::new(lower, path),
                Control::Menu => xr::Binding::new(menu, path),
                Control::Upper => xr::Binding::new(upper, path),
            })
        };
        let bindings: xr::Result<Vec<_>> = inputs.iter().map(bind).collect();
        instance.suggest_interaction_profile_bindings(instance.string_to_path(profile)?, &bindings?)
    }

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
        let is_in_room = pose.pos.length() < parapet_core::Controls::ROOM_LIMIT;
        (found.location_flags.contains(valid) && pose.is_sound() && is_in_room).then_some(pose)
    }
}

fn read_input(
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

fn name_buttons(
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

fn play_pulses(mut pulses: MessageReader<Pulse>, actions: Res<Actions>, session: Res<OxrSession>) {
    // A pulse cuts off the one before it, so of those in one frame each hand gets the largest.
    let mut largest: Sided<Option<Pulse>> = Sided::default();
    let size = |pulse: &Pulse| pulse.strength * pulse.seconds;
    for pulse in pulses.read() {
        if size(pulse) > largest[pulse.hand].as_ref().map_or(0.0, size) {
            largest[pulse.hand] = Some(*pulse);
        }
    }
    for pulse in [largest.left, largest.right].into_iter().flatten() {
        let vibration = xr::HapticVibration::new()
            .amplitude(pulse.strength)
            .frequency(xr::FREQUENCY_UNSPECIFIED)
            .duration(xr::Duration::from_nanos((pulse.seconds * 1e9) as i64));
        if let Err(error) =
            actions.haptic.apply_feedback(&session, actions.hands[pulse.hand], &vibration)
        {
            warn_once!("The controllers cannot vibrate: {error}");
        }
    }
}
