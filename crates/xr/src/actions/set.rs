//! The game's OpenXR actions, which last as long as a session, and their bindings.

use bevy::prelude::*;
use bevy_mod_openxr::session::OxrSession;
use openxr as xr;
use parapet_core::{
    math::{Side, Sided},
    notice::Notice,
};

use crate::{
    bindings::{Control, InteractionProfiles, hand_path},
    extensions::is_known,
    menu_hold::MenuHold,
    runtime::NoHeadset,
};

#[derive(Resource)]
pub struct Actions {
    pub(super) set: xr::ActionSet,
    pub(super) hands: Sided<xr::Path>,
    pub(super) pose: xr::Action<xr::Posef>,
    pub(super) aim: xr::Action<xr::Posef>,
    pub(super) haptic: xr::Action<xr::Haptic>,
    /// Trigger and grip.
    pub(super) squeezes: [xr::Action<f32>; 2],
    /// Stick, stick pad and button pad.
    pub(super) surfaces: [xr::Action<xr::Vector2f>; 3],
    /// Their three clicks, then lower, upper and menu.
    pub(super) buttons: [xr::Action<bool>; 6],
    pub(super) stage: xr::Space,
    pub(super) head: xr::Space,
    pub(super) grips: Sided<xr::Space>,
    pub(super) aims: Sided<xr::Space>,
    pub(super) history: InputHistory,
}

impl Actions {
    pub fn attach(world: &mut World, session: &OxrSession) -> Result<Self, NoHeadset> {
        let instance = session.instance();
        let actions = Self::new(instance, session).map_err(NoHeadset::of("making its actions"))?;
        let profiles = world.resource::<InteractionProfiles>().iter();
        let refusals: Vec<_> = (profiles.filter(|(name, _)| is_known(name, instance)))
            .filter_map(|(profile, inputs)| {
                let error = actions.suggest(instance, profile, &inputs).err()?;
                Some(Notice(format!("The runtime refused the bindings for {profile}: {error}")))
            })
            .collect();
        world.write_message_batch(refusals);
        let attached = session.attach_action_sets(&[&actions.set]);
        attached.map(|()| actions).map_err(NoHeadset::of("xrAttachSessionActionSets"))
    }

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
        let aim: xr::Action<xr::Posef> = action(&set, hands, "Aim")?;
        let spaces = |action: &xr::Action<xr::Posef>| -> xr::Result<_> {
            let space = |hand| action.create_space(session, hand, xr::Posef::IDENTITY);
            Ok(Sided { left: space(hands.left)?, right: space(hands.right)? })
        };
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
            grips: spaces(&pose)?,
            aims: spaces(&aim)?,
            history: default(),
            pose,
            aim,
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
                Control::Aim => xr::Binding::new(&self.aim, path),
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
}

/// What lasts from one frame to the next, within a session.
#[derive(Default)]
pub struct InputHistory {
    pub(super) last_shown: Option<xr::Time>,
    pub(super) menu_hold: MenuHold,
    /// Seconds since each controller's buttons could be read. None if they never could.
    pub(super) silent_for: Sided<Option<f32>>,
    pub(super) named: Option<xr::Path>,
}
