//! What must be the same for a host and a guest, and what need not.

use serde_json::json;

use super::party::*;
use crate::{
    keeping::folder_with,
    process::{assert_fails_plainly, assets_with, run, text},
    staging::{built_in, edited, join_glb, level_text, split_glb},
};

#[test]
fn a_mismatch_names_the_files() {
    let party = Party::of(0, &[]);
    let folder = folder_with([
        ("guns/pistol.ron", &edited("guns/pistol.ron", &[("damage", "HitPoints(99.0)")])),
        ("tuning/travel.ron", &edited("tuning/travel.ron", &[("fade", "Seconds(9.0)")])),
    ]);
    let join = ["drive", "--join", &party.invite, "--assets", text(folder.path())];
    assert_fails_plainly(&join, &["different guns", "in guns/pistol.ron, tuning/travel.ron"]);
}

#[test]
fn comments_spelling_strays_sounds_and_personal_tuning_need_not_match() {
    let pistol = built_in().text("guns/pistol.ron").unwrap();
    let respelt = pistol.replace("25.0", "25").replace('\n', " // Mine.\r\n");
    let hosts = folder_with([
        ("guns/pistol.ron", &respelt),
        ("guns/pistol - Copy.ron", &pistol),
        ("tuning/notes.txt", "Try more recoil."),
        ("tuning/old.ron", "(gone: 1)"),
        ("models/unused.glb", "Not yet."),
        ("guns/smg.ron", "(shot: (sound: \"sounds/clatter.wav\"), burst_length: 9, reserve: 7)"),
    ]);
    let guests = folder_with([
        ("guns/smg.ron", "(reserve: 7, burst_length: 9)"),
        ("guns/laser.ron", &pistol),
        ("kit/lamp_post.ron", "(signs: [])"),
        ("tuning/comfort.ron", "(turn_vignette: Fraction(0.1))"),
        ("tuning/controllers.ron", "(dead_zone: Fraction(0.3))"),
    ]);
    let party = Party::of(0, &["--assets", text(hosts.path())]);
    let output = run(&["drive", "--join", &party.invite, "--assets", text(guests.path())]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_gun_that_one_of_the_hosts_levels_has_must_match() {
    let hosts = folder_with([
        ("guns/laser.ron", &built_in().text("guns/pistol.ron").unwrap()),
        ("levels/later.ron", &level_text(r#"guns: [("laser", (at: Xyz(0.0, 1.0, 0.0)))],"#)),
    ]);
    let party = Party::of(0, &["--assets", text(hosts.path())]);
    assert_fails_plainly(&["drive", "--join", &party.invite], &["in guns/laser.ron"]);
}

#[test]
fn a_models_sockets_must_match_and_its_colours_need_not() {
    const MODEL: &str = "models/pistol.glb";
    let (party, files) = (Party::of(0, &[]), built_in());
    let (mut document, rest) = split_glb(files.bytes(MODEL).unwrap());
    document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0, 1, 1]);
    let pink = assets_with(MODEL, join_glb(&document, rest));
    let mut nodes = document["nodes"].as_array_mut().unwrap().iter_mut();
    nodes.find(|node| node["name"] == "muzzle").unwrap()["translation"] = json!([0, 0, -0.5]);
    let longer = assets_with(MODEL, join_glb(&document, rest));
    let join = |assets| ["drive", "--join", &party.invite, "--assets", assets];
    assert!(run(&join(text(pink.path()))).status.success());
    assert_fails_plainly(&join(text(longer.path())), &[MODEL]);
}
