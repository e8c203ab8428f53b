//! Stored files that every release must open. The other formats' are tested beside their features.

use std::path::Path;

use crate::{
    measure::vector,
    process::{SAMPLES, replayed},
};

#[cfg(feature = "view")]
#[test]
fn a_name_and_recent_games_of_the_first_version() {
    use std::{fs, net::SocketAddr};

    use parapet_core::avatar::DisplayName;
    use parapet_net::Invite;

    use crate::{coop::stepped::Server, process::Running, staging::level_text};

    let sample = include_str!("../samples/co-op_v1.ron");
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join(".config/parapet");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("co-op.ron"), sample).unwrap();
    let mut server = Server::of(&level_text(""));
    // `drive` keeps no such file. This joins before it finds that it has no display.
    let _player = Running::at_home(home.path(), &["join", "--flat", &server.invite.to_string()]);
    server.until("they have joined", |server| !server.all::<DisplayName>().is_empty());
    assert_eq!(server.all::<DisplayName>()[0].0, "Sample 7");

    let invite: Invite = sample.parse().unwrap();
    assert_eq!(invite.addresses, [SocketAddr::from(([127, 0, 0, 1], 47800))]);
}

#[test]
fn a_recording_of_the_third_version_goes_on_into_a_mods_second_level() {
    let last = replayed(&Path::new(SAMPLES).join("recording_v3.jsonl"));
    assert_eq!(last["level"], "second");
    assert!(vector(&last["player"]["pos"]).x > 2.0, "they walked right");
}

#[test]
fn a_clip_of_the_second_version() {
    let last = replayed(&Path::new(SAMPLES).join("clip_v2.jsonl"));
    assert!(vector(&last["player"]["pos"]).z < -1.0, "they walked forward");
    assert_eq!(last["player"]["right"]["socket"], "grip");
}
