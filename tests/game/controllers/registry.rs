//! Every binding against OpenXR's registry. A runtime drops a whole profile for one wrong path.

use std::{fs, path::Path, process::Command};

use parapet_xr::{Control, InteractionProfiles};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::Value;

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

fn cargo(arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn registry() -> String {
    // Other platforms' crates may never have been downloaded.
    let version = cargo(&["-vV"]);
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let arguments = ["metadata", "--offline", "--format-version=1", "--filter-platform", host];
    let metadata: Value = cargo(&arguments).parse().unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "openxr-sys").unwrap();
    let manifest = Path::new(package["manifest_path"].as_str().unwrap());
    fs::read_to_string(manifest.with_file_name("OpenXR-SDK/specification/registry/xr.xml")).unwrap()
}

fn profiles() -> Vec<(String, Vec<(Control, String)>)> {
    let mut game = super::game_with_controller_data();
    let profiles = game.world_mut().resource::<InteractionProfiles>().iter();
    profiles.map(|(name, inputs)| (name.into(), inputs)).collect()
}

/// The registry's types that the control can be read from.
fn types_for(control: Control) -> &'static [&'static str] {
    match control {
        Control::Pose | Control::Aim => &["POSE_INPUT"],
        Control::Haptic => &["VIBRATION_OUTPUT"],
        // A runtime turns a switch into 0 or 1.
        Control::Trigger | Control::Grip => &["FLOAT_INPUT", "BOOLEAN_INPUT"],
        Control::Stick | Control::StickPad | Control::ButtonPad => &["VECTOR2F_INPUT"],
        _ => &["BOOLEAN_INPUT"],
    }
}

fn component<'a>(profile: Node<'a, 'a>, path: &str) -> Option<Node<'a, 'a>> {
    let (hand, subpath) = HANDS.iter().find_map(|hand| Some((*hand, path.strip_prefix(hand)?)))?;
    profile.children().find(|node| {
        node.attribute("subpath") == Some(subpath)
            && node.attribute("user_path").is_none_or(|only| only == hand)
    })
}

#[test]
fn every_binding_is_in_the_registry_with_a_type_that_suits_its_control() {
    let registry = registry();
    let with_entities = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let registry = Document::parse_with_options(&registry, with_entities).unwrap();
    let is_named = |node: &Node, tag: &str, name: &str| {
        node.has_tag_name(tag) && node.attribute("name") == Some(name)
    };
    let sources = [
        "XR_VERSION_1_0",
        "XR_BD_controller_interaction",
        "XR_EXT_hp_mixed_reality_controller",
        "XR_META_touch_controller_plus",
    ];
    let is_asked_for = |node: &Node| {
        sources
            .iter()
            .any(|name| is_named(node, "feature", name) || is_named(node, "extension", name))
    };
    let on_offer: Vec<_> =
        registry.descendants().filter(is_asked_for).flat_map(|it| it.descendants()).collect();
    for (name, inputs) in profiles() {
        let is_this = |node: &Node| is_named(node, "interaction_profile", &name);
        assert!(on_offer.iter().any(is_this), "{name}");
        let profile = registry.descendants().find(|node| is_this(node) && node.has_children());
        for (control, path) in inputs {
            let input = component(profile.unwrap(), &path);
            let input = input.unwrap_or_else(|| panic!("{name} has no {path}"));
            let kind = input.attribute("type").unwrap().trim_start_matches("XR_ACTION_TYPE_");
            assert!(types_for(control).contains(&kind), "{name}: {path} is no {control:?}");
            assert_eq!(input.attribute("system"), None, "{name}: {path} is the runtime's own");
        }
    }
}

#[test]
fn each_kind_of_controller_has_what_play_needs_in_both_hands() {
    use Control::*;
    let profiles = profiles();
    let to_play: &[&[Control]] = &[
        &[Pose],
        &[Aim],
        &[Trigger],
        &[Haptic],
        &[Grip],
        &[Stick, StickPad],
        &[Lower, StickPadClick, ButtonPadClick],
        &[Upper, ButtonPadClick],
    ];
    for (kind, needs) in [
        ("oculus/touch_controller", to_play),
        ("valve/index_controller", to_play),
        ("htc/vive_controller", to_play),
        ("meta/touch_controller_plus", to_play),
        ("hp/mixed_reality_controller", to_play),
        ("bytedance/pico4_controller", to_play),
        ("bytedance/pico_neo3_controller", to_play),
        ("microsoft/motion_controller", to_play),
        ("khr/simple_controller", &to_play[..4]),
    ] {
        let (_, inputs) = profiles.iter().find(|(name, _)| name.ends_with(kind)).unwrap();
        for (hand, any_of) in HANDS.iter().flat_map(|hand| needs.iter().map(move |it| (hand, it))) {
            let serves = |(control, path): &(Control, String)| {
                any_of.contains(control) && path.starts_with(hand)
            };
            assert!(inputs.iter().any(serves), "{kind} has none of {any_of:?} for {hand}");
        }
    }
}
