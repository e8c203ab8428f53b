//! Interiors, for noises and drones to find their way through.

use super::prelude::*;

/// The middle of the room's one opening, which is 1.2 m wide and 2.7 m high.
pub const DOORWAY: Vec3 = Vec3::new(6.0, 1.35, 3.6);
/// A door in it, and a button within reach of the origin that works the door.
pub const DOOR: &str = r#"mechanisms: [
    (kind: "button", spot: (at: Xyz(-0.3, 1.2, -0.5)), name: "button"),
    (kind: "door", spot: (at: Xyz(6.0, 0.0, 3.0), yaw: Degrees(-90.0)), follows: [On("button")]),
],"#;
pub const PANE: &str = "(at: Xyz(6.0, 1.35, 3.6), size: Xyz(0.04, 2.7, 1.2), surface: Glass),";

/// A player in the middle of a room 12 m square, under a ceiling at 3.6 m.
pub fn in_room(gun: &str, blocks: &str, fields: &str) -> Shooter {
    let walls = "(at: Xyz(0.0, 3.8, 0.0), size: Xyz(12.3, 0.4, 12.3)),
        (at: Xyz(0.0, 1.8, -6.0), size: Xyz(12.3, 3.6, 0.3)),
        (at: Xyz(0.0, 1.8, 6.0), size: Xyz(12.3, 3.6, 0.3)),
        (at: Xyz(-6.0, 1.8, 0.0), size: Xyz(0.3, 3.6, 12.0)),
        (at: Xyz(6.0, 1.8, -1.5), size: Xyz(0.3, 3.6, 9.0)),
        (at: Xyz(6.0, 1.8, 5.1), size: Xyz(0.3, 3.6, 1.8)),
        (at: Xyz(6.0, 3.15, 3.6), size: Xyz(0.3, 0.9, 1.2)),";
    Shooter::arm(tough_player(floor_with(&format!("{walls}{blocks}"), fields)), gun, Side::Right)
}

pub fn is_in_room(pos: Vec3) -> bool {
    pos.xz().abs().max_element() < 6.0 && pos.y < 3.6
}

/// The real level, with none of its own guards and no help to come.
pub fn empty_tower() -> Start {
    let text = built_in().text("levels/tower.ron").unwrap();
    let (before, guards) = text.split_once("\n    alarm: (").unwrap();
    start_of(&format!("{before}{}", guards.split_once("\n    ],").unwrap().1))
}

pub fn in_tower(gun: &str, feet: Vec3) -> Shooter {
    let mut player = tough_player(empty_tower());
    player.move_to(feet);
    player.run(0.5);
    Shooter::arm(player, gun, Side::Right)
}

impl Shooter {
    /// Opens the room's door or shuts it.
    pub fn press_button(&mut self) {
        let button = self.now.mechanisms[0].handles[0];
        let is_open = self.now.mechanisms[1].position > 0.5;
        for gap in [0.25, 0.03, 0.25] {
            self.move_hand_to(self.off, button + Vec3::Z * gap);
            self.run(0.1);
        }
        self.run_until(2.0, |now| now.mechanisms[1].position == f32::from(!is_open));
    }
}
