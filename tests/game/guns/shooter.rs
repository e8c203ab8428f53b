//! A player with a gun in one hand, and a record of every frame.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use parapet::{GunState, ItemState, Snapshot, Start};
use parapet_core::{
    Action, GameCommand, HandControls, Id, Pose, Side, Socket,
    authority::Verdict,
    item::{ItemKind, Ownership},
};
use parapet_guns::{Arsenal, GunDefinition, Motion};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::{harness::Player, measure::Readings};

pub const GUNS: [&str; 4] = ["pistol", "smg", "rifle", "marksman"];
pub const LONG_GUNS: [&str; 3] = ["smg", "rifle", "marksman"];
/// A level gun in the right hand, well below the eye.
pub const READY: Pose = Pose::at(Vec3::new(0.15, 1.3, -0.35));

pub fn each_gun_in_each_hand() -> impl Iterator<Item = (&'static str, Side)> {
    GUNS.into_iter().flat_map(|gun| Side::BOTH.map(|side| (gun, side)))
}

#[derive(Deref)]
pub struct Moment {
    #[deref]
    pub now: Snapshot,
    /// The seated ones too.
    pub magazines: BTreeMap<Id, Pose>,
    /// Of whatever is in free flight.
    pub flights: BTreeMap<Id, Motion>,
}

#[derive(Deref, DerefMut)]
pub struct Shooter {
    #[deref]
    pub player: Player,
    pub main: Side,
    pub off: Side,
    pub id: Id,
    pub design: Arc<GunDefinition>,
    pub history: Vec<Moment>,
    tremor: Option<(f32, ChaCha8Rng)>,
}

impl Shooter {
    pub fn new(gun: &str) -> Self {
        Self::in_hand(gun, Side::Right)
    }

    pub fn in_hand(gun: &str, side: Side) -> Self {
        Self::arm(Player::new(), gun, side)
    }

    pub fn from_start(start: Start, gun: &str) -> Self {
        Self::arm(Player::from_start(start, Player::HZ), gun, Side::Right)
    }

    pub fn arm(mut player: Player, gun: &str, main: Side) -> Self {
        // Shown if the test fails, to say which of its cases did.
        println!("{gun} in the {main:?} hand");
        let design = player.game.world_mut().resource::<Arsenal>()[gun].clone();
        let hand = &mut player.controls.hands[main];
        hand.pose = READY.for_side(main) * design.socket(Socket::Grip, main);
        hand.grip = 1.0;
        player.command(GameCommand::Give { side: main, gun: gun.into() });
        player.step();
        let id = player.now.hand(main).holding.unwrap();
        let mut shooter =
            Self { player, main, off: main.other(), id, design, history: Vec::new(), tremor: None };
        // The hand has jumped to its place, and takes a moment to settle.
        shooter.run(0.15);
        shooter.take_events();
        shooter
    }

    /// From now on each hand is somewhere else within that many metres in every frame.
    pub fn tremble(&mut self, metres: f32, seed: u64) {
        self.tremor = Some((metres, ChaCha8Rng::seed_from_u64(seed)));
    }

    /// It fails the test if the authority refuses a claim, as no honest one should be.
    pub fn step(&mut self) {
        let steady = self.controls.hands;
        if let Some((metres, rng)) = &mut self.tremor {
            for side in Side::BOTH {
                let way = Vec3::from_array([(); 3].map(|()| rng.random_range(-1.0..=1.0)));
                self.player.controls.hands[side].pose.pos += way.normalize_or_zero() * *metres;
            }
        }
        self.player.step();
        self.controls.hands = steady;

        let world = self.player.game.world_mut();
        for verdict in world.resource::<Messages<Verdict>>().iter_current_update_messages() {
            assert!(!matches!(verdict, Verdict::Resync { refusal: Some(_), .. }), "{verdict:?}");
        }
        let magazines = world.run_system_cached(magazine_poses).unwrap();
        let flights = world.run_system_cached(flights).unwrap();
        self.history.push(Moment { now: self.player.now.clone(), magazines, flights });
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..self.frames_in(seconds) {
            self.step();
        }
    }

    pub fn tap(&mut self, action: Action) {
        self.hold(action);
        self.step();
        self.release(action);
        self.step();
    }

    /// The frames that `act` runs.
    pub fn watch(&mut self, act: impl FnOnce(&mut Self)) -> Vec<Moment> {
        self.history.clear();
        act(self);
        std::mem::take(&mut self.history)
    }

    pub fn controller(&mut self, side: Side) -> &mut HandControls {
        &mut self.controls.hands[side]
    }

    /// Where a controller is in the world.
    pub fn tracked(&self, side: Side) -> Pose {
        self.now.player.origin * self.controls.hands[side].pose
    }

    pub fn gun(&self) -> &ItemState {
        self.now.item(self.id)
    }

    pub fn state(&self) -> &GunState {
        self.gun().gun.as_ref().unwrap()
    }

    pub fn socket(&self, name: &str) -> Pose {
        self.gun().sockets[name]
    }

    pub fn held_in(&self, side: Side) -> Option<Id> {
        self.now.hand(side).holding
    }

    pub fn reserve(&self) -> u32 {
        self.now.player.reserve.of(&self.gun().kind)
    }
}

fn flights(items: Query<(&Id, &Ownership, &Motion)>) -> BTreeMap<Id, Motion> {
    let loose = items.iter().filter(|(_, ownership, _)| matches!(ownership, Ownership::Loose(_)));
    loose.map(|(&id, _, &motion)| (id, motion)).collect()
}

fn magazine_poses(items: Query<(&Id, &ItemKind, &Pose)>) -> BTreeMap<Id, Pose> {
    let magazines = items.iter().filter(|(_, kind, _)| matches!(kind, ItemKind::Magazine(_)));
    magazines.map(|(&id, _, &pose)| (id, pose)).collect()
}
