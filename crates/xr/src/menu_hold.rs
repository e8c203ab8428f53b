//! A menu button for every controller: SteamVR keeps Touch's for itself, and Index and Vive wands
//! have none to spare. It is a long press of the moving stick, which does nothing else at rest.

use parapet_core::{avatar::Mode, math::Sided};

use crate::{
    layout::{Controller, ControllerLayout},
    tuning::HeadsetTuning,
};

#[derive(Default)]
pub struct MenuHold {
    /// Minus infinity once this press has been used for something else.
    seconds: f32,
}

impl MenuHold {
    /// Whether the menu button is down, after `dt` more seconds.
    pub fn is_down(
        &mut self,
        (layout, tuning): (&ControllerLayout, &HeadsetTuning),
        controllers: Sided<Controller>,
        dt: f32,
    ) -> bool {
        let thumb = controllers[layout.settings.turning_hand().other()];
        let is_in_use = !thumb.is_centred(layout.tuning)
            || matches!(layout.avatar.moves.mode, Mode::Glide | Mode::Hover);
        self.seconds = match thumb.stick_click || thumb.stick_pad_click {
            false => 0.0,
            true if is_in_use => f32::NEG_INFINITY,
            true => self.seconds + dt,
        };
        self.seconds >= tuning.menu_hold.0
    }
}
