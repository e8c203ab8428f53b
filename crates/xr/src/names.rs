//! What to call each button of the controller in hand. It follows `layout.rs`.

use parapet_core::{
    input::{ButtonNames, Verb},
    math::Side,
    settings::{Settings, Thumb, ThumbNames},
};

use crate::bindings::{Control, InteractionProfiles, hand_path};

impl InteractionProfiles {
    /// None for a profile that has no bindings.
    pub fn button_names(
        &self,
        profile: &str,
        settings: &Settings,
    ) -> Option<(ButtonNames, ThumbNames)> {
        let (_, inputs) = self.iter().find(|(name, _)| *name == profile)?;
        let main = settings.turning_hand();
        let [turning, moving] =
            [main, main.other()].map(|side| HandInputs { side, inputs: &inputs });
        let printed = |thumb| match thumb {
            Thumb::TurningLower => turning.button(Control::Lower, "bottom"),
            Thumb::TurningUpper => turning.button(Control::Upper, "top"),
            Thumb::TurningStick if turning.input(Control::StickPad).is_some() => {
                turning.stick(" top corner")
            }
            Thumb::TurningStick => turning.stick(" click"),
            Thumb::MovingLower => moving.button(Control::Lower, "bottom"),
            Thumb::MovingUpper => moving.button(Control::Upper, "top"),
            Thumb::MovingStick => moving.stick(" click"),
        };
        let moved = |usual| printed(settings.buttons.place_of(usual));
        let verbs = ButtonNames::new(|verb| match verb {
            Verb::Move => moving.stick(""),
            Verb::Sprint => moved(Thumb::MovingStick),
            Verb::Turn => turning.stick(" sideways"),
            Verb::Crouch => turning.stick(" down"),
            Verb::Dash | Verb::RopeIn => turning.stick(" up"),
            Verb::Mass => moved(Thumb::TurningStick),
            Verb::Jump => moved(Thumb::TurningLower),
            Verb::Glide => moved(Thumb::MovingLower),
            Verb::Reload if settings.swap_sticks => moved(Thumb::MovingUpper),
            Verb::Reload => moved(Thumb::TurningUpper),
            Verb::Grapple => "empty hand's trigger".into(),
            Verb::Cloak => "trigger, with an empty hand on your chest".into(),
            Verb::Fire => "trigger".into(),
            Verb::Grab | Verb::Holster => "grip".into(),
            Verb::Menu => moving.stick(", held in"),
        });
        Some((verbs, ThumbNames(Thumb::ALL.iter().map(|&thumb| (thumb, printed(thumb))).collect())))
    }
}

struct HandInputs<'a> {
    side: Side,
    inputs: &'a [(Control, String)],
}

impl HandInputs<'_> {
    /// OpenXR's name for it, such as `a` or `trackpad`.
    fn input(&self, wanted: Control) -> Option<&str> {
        let mut bound = self.inputs.iter().filter(|(control, _)| *control == wanted);
        let path = bound.find_map(|(_, path)| path.strip_prefix(hand_path(self.side)))?;
        path.strip_prefix("/input/")?.split('/').next()
    }

    fn own(&self, part: &str) -> String {
        format!("{} {part}", if self.side == Side::Left { "left" } else { "right" })
    }

    fn stick(&self, how: &str) -> String {
        self.own(if self.input(Control::StickPad).is_some() { "pad" } else { "stick" }) + how
    }

    fn button(&self, control: Control, half_of_pad: &str) -> String {
        self.own(&match self.input(control) {
            Some(letter) if letter.len() == 1 => letter.to_uppercase(),
            Some(name) => format!("{name} button"),
            None if self.input(Control::ButtonPad).is_some() => format!("pad {half_of_pad}"),
            None => "pad middle".into(),
        })
    }
}
