//! What a lesson calls each controller's buttons.

use bevy::prelude::*;
use parapet_core::Side;
use parapet_xr::InteractionProfiles;

use crate::staging::built_in;

#[test]
fn each_controller_has_its_own_names_for_either_hand() {
    let profiles: InteractionProfiles = built_in().ron("bindings/controllers.ron").unwrap();
    for (profile, main, names) in [
        ("oculus/touch_controller", Side::Right, "[right A] [left X] [right B] [left stick]"),
        ("oculus/touch_controller", Side::Left, "[left X] [right A] [left Y] [right stick]"),
        ("valve/index_controller", Side::Right, "[right A] [left A] [right B] [left stick]"),
        (
            "htc/vive_controller",
            Side::Right,
            "[right pad middle] [left pad middle] [right menu button] [left pad]",
        ),
        (
            "microsoft/motion_controller",
            Side::Right,
            "[right pad bottom] [left pad bottom] [right pad top] [left stick]",
        ),
    ] {
        let settings = parapet_core::Settings { left_handed: main == Side::Left, ..default() };
        let (buttons, _) =
            profiles.button_names(&format!("/interaction_profiles/{profile}"), &settings).unwrap();
        assert_eq!(buttons.fill_in("{jump} {glide} {reload} {move}"), names);
    }
}
