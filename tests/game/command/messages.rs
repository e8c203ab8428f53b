//! What goes wrong gets a plain message, and never a panic.

use std::{fs, net::UdpSocket};

use crate::{process::*, staging::*};

#[test]
fn the_built_in_assets_have_no_faults() {
    let output = run(&["check"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_port_in_use_is_named() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap();
    let naming = [&address.port().to_string(), "in use", "--bind"];
    assert_fails_plainly(&["serve", "--bind", &address.to_string()], &naming);
}

#[test]
fn malformed_tuning_is_named_by_file_line_and_field() {
    let faulty = edited("guns/smg.ron", &[("damage", "Metres(3.0)")]);
    let line = format!("line {}", line_of(&faulty, "damage"));
    let assets = assets_with("guns/smg.ron", faulty);
    for command in [&["check"][..], &["drive"], &["serve", "--bind", "127.0.0.1:0"]] {
        let arguments = [command, &["--assets", text(assets.path())]].concat();
        assert_fails_plainly(&arguments, &["guns/smg.ron", &line, "damage"]);
    }
}

#[test]
fn any_asset_that_is_garbage_is_named() {
    let deep = "(".repeat(100_000);
    let model = built_in().bytes("models/pistol.glb").unwrap().to_vec();
    for (name, contents) in [
        ("tuning/hands.ron", &b""[..]),
        ("tuning/flat.ron", b"\xff\xfe\x00\xd8"),
        ("tuning/combat.ron", deep.as_bytes()),
        ("bindings/keyboard.ron", b"(keys: [(KeyW, dance)], mouse: [])"),
        #[cfg(feature = "view")]
        ("bindings/controllers.ron", b"{"),
        ("levels/extra.ron", b"(version: 1)"),
        ("models/pistol.glb", &model[..model.len() / 2]),
    ] {
        let assets = assets_with(name, contents);
        assert_fails_plainly(&["check", "--assets", text(assets.path())], &[name]);
    }
}

#[test]
fn an_unknown_level_is_answered_with_the_known_ones() {
    assert_fails_plainly(&["drive", "--level", "moon"], &["moon", "range", "rooftop"]);
}

#[test]
fn a_faulty_level_file_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    for (contents, cause) in [
        (level_text(r#"guns: [("spoon", (at: Xyz(0.0, 0.0, 0.0)))],"#), "spoon"),
        (level_text("").replace("version: 1", "version: 99"), "version"),
        ("(version: 2, portals: [])".into(), "reads version 1"),
        (
            level_text(
                "trim: [(at: Xyz(0.0, 0.0, 2.0), size: Xyz(1.0, 1.0, 1.0), every: Metres(1.0))],",
            ),
            "blocks of a part",
        ),
        (level_text("").replace("400.0", "-1.0"), "size"),
    ] {
        fs::write(&path, contents).unwrap();
        assert_fails_plainly(&["drive", "--level", text(&path)], &["mine.ron", "line", cause]);
    }
}

#[test]
fn a_path_that_leads_nowhere_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent").join("file");
    for option in ["--assets", "--record", "--trace"] {
        assert_fails_plainly(&["drive", option, text(&path)], &["absent"]);
    }
    assert_fails_plainly(&["replay", text(&path), "--headless"], &["absent"]);
}

#[test]
fn a_bad_invite_is_told_apart_from_a_mistyped_one() {
    assert_fails_plainly(&["drive", "--join", "hello"], &["an invite starts with"]);
    let mut server = Running::start(&["serve", "--bind", "127.0.0.1:0"]);
    let line = server.read_line().unwrap();
    let invite = line.strip_prefix("invite: ").unwrap();
    // The slip is in the secret, so that even a game that missed it would reach only this server.
    let (start, end) = invite.split_at(invite.len() - 10);
    let slip = if end.starts_with('a') { 'b' } else { 'a' };
    for damaged in [start.to_owned(), format!("{start}{slip}{}", &end[1..])] {
        assert_fails_plainly(&["drive", "--join", &damaged], &["cut short or mistyped"]);
    }
}
