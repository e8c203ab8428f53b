//! The OpenXR extensions that the game uses where a runtime offers them.

use openxr::{ExtensionSet, Instance};

pub fn wanted_of(offered: &ExtensionSet) -> ExtensionSet {
    let mut wanted = ExtensionSet::default();
    wanted.bd_controller_interaction = true;
    wanted.ext_hp_mixed_reality_controller = true;
    wanted.ext_user_presence = true;
    wanted.fb_display_refresh_rate = true;
    wanted.khr_composition_layer_depth = true;
    wanted.khr_visibility_mask = true;
    wanted.meta_touch_controller_plus = true;
    wanted.intersection(offered)
}

/// Whether the runtime has the extension that an interaction profile needs, if it needs one.
pub fn is_known(profile: &str, instance: &Instance) -> bool {
    let enabled = instance.exts();
    match profile.split('/').nth(2) {
        Some("bytedance") => enabled.bd_controller_interaction.is_some(),
        Some("hp") => enabled.ext_hp_mixed_reality_controller.is_some(),
        Some("meta") => enabled.meta_touch_controller_plus.is_some(),
        _ => true,
    }
}
