//! Faults in the files that set the look.

use crate::{
    process::{assert_fails_plainly, assets_with, text},
    staging::built_in,
};

#[test]
fn a_faulty_look_is_refused_by_file_and_cause() {
    for (file, good, bad, naming) in [
        ("look/weather.ron", "zenith: Rgb(0.", "zenith: Rgb(7.", "noon.zenith"),
        ("look/graphics.ron", "side: 2048", "side: 2000", "power of two"),
        ("look/bake.ron", "rays: 16", "rays: 0", "rays"),
        ("look/effects.ron", "petals:", "petal:", "petal"),
    ] {
        let original = built_in().text(file).unwrap();
        assert!(original.contains(good), "{file}");
        let folder = assets_with(file, original.replacen(good, bad, 1));
        assert_fails_plainly(
            &["check", "--level", "flat", "--assets", text(folder.path())],
            &[file, naming],
        );
    }
}

#[test]
fn an_unknown_preset_is_answered_with_the_known_ones() {
    assert_fails_plainly(&["--graphics", "ultra"], &["low, medium and high"]);
}
