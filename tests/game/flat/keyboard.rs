//! A player at a flat screen.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use parapet::{Game, GunState, ItemState, Start};
use parapet_core::{Side, Socket};
use parapet_flat::MouseLook;

use crate::{harness::Player, measure::Readings, staging::start_with};

#[derive(Deref, DerefMut)]
pub struct Keyboard(Player);

/// The guns lie on the floor ahead, a metre apart from left to right.
pub fn level_with(guns: &[&str]) -> Start {
    let lay = |(index, gun)| {
        format!(r#"("{gun}", (at: Xyz({index}.0, 0.03, -2.0), roll: Degrees(90.0))),"#)
    };
    start_with(&format!("guns: [{}],", guns.iter().enumerate().map(lay).collect::<String>()))
}

impl Keyboard {
    pub fn new(start: Start, hz: f64) -> Self {
        let game = Game::new(start, |app| {
            app.add_plugins(parapet_flat::plugin)
                .init_resource::<ButtonInput<KeyCode>>()
                .init_resource::<ButtonInput<MouseButton>>()
                .init_resource::<AccumulatedMouseMotion>()
                .add_systems(Last, end_frame);
            app.world_mut().resource_mut::<MouseLook>().has_mouse = true;
            Ok(())
        });
        let mut player = Player::from_game(game.unwrap(), hz);
        player.run(0.2);
        Self(player)
    }

    pub fn with_gun(gun: &str) -> Self {
        let mut keyboard = Self::new(level_with(&[gun]), Player::HZ);
        keyboard.pick_up(gun);
        keyboard
    }

    pub fn keys(&mut self) -> Mut<'_, ButtonInput<KeyCode>> {
        self.game.world_mut().resource_mut()
    }

    pub fn mouse(&mut self) -> Mut<'_, ButtonInput<MouseButton>> {
        self.game.world_mut().resource_mut()
    }

    /// Down and up within one frame.
    pub fn strike(&mut self, key: KeyCode) {
        self.keys().press(key);
        self.keys().release(key);
        self.step();
    }

    pub fn click(&mut self) {
        self.mouse().press(MouseButton::Left);
        self.mouse().release(MouseButton::Left);
        self.step();
        self.step();
    }

    /// Moves the mouse by what turns the view that many degrees right and up.
    pub fn turn(&mut self, degrees: Vec2) {
        let sensitivity = self.settings().mouse_sensitivity;
        let world = self.game.world_mut();
        let counts = degrees * Vec2::new(1.0, -1.0) / sensitivity;
        world.resource_mut::<AccumulatedMouseMotion>().delta = counts;
        self.step();
    }

    pub fn look_along(&mut self, way: Vec3) {
        let angles = |way: Vec3| Vec2::new(way.x.atan2(-way.z), way.y.atan2(way.xz().length()));
        self.turn((angles(way) - angles(self.now.player.head.forward())).map(f32::to_degrees));
    }

    /// Looks at the first item of that kind, takes it, and looks ahead again.
    pub fn pick_up(&mut self, kind: &str) {
        let item = self.now.items.iter().find(|item| item.kind == kind).unwrap();
        self.look_along(item.pose.pos - self.now.player.head.pos);
        self.strike(KeyCode::KeyE);
        self.run(1.0);
        self.look_along(Vec3::NEG_Z);
        self.run(0.2);
    }

    pub fn held(&self) -> Option<&ItemState> {
        let mut hands = Side::BOTH.into_iter().map(|side| self.now.hand(side));
        Some(self.now.item(hands.find(|hand| hand.socket == Some(Socket::Grip))?.holding?))
    }

    pub fn held_kind(&self) -> Option<&str> {
        self.held().map(|gun| gun.kind.as_str())
    }

    #[track_caller]
    pub fn state(&self) -> &GunState {
        self.held().expect("no gun is held").gun.as_ref().unwrap()
    }
}

/// What the window's input plugin would do.
fn end_frame(
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
    mut motion: ResMut<AccumulatedMouseMotion>,
) {
    keys.clear();
    mouse.clear();
    motion.delta = Vec2::ZERO;
}
