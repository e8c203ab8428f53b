//! Couriers who are stepped together. Only the first is the local player.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use parapet::{Game, Snapshot, Start};
use parapet_core::{
    Controls, Frame, GameCommand, Id, PlayerId, Pose, Side, Socket, authority::Verdict,
    courier::CourierIndex,
};
use parapet_guns::Arsenal;
use serde_json::Value;

pub const HZ: f64 = 90.0;
/// A level gun in the right hand.
pub const READY: Pose = Pose::at(Vec3::new(0.15, 1.3, -0.35));

pub struct Member {
    pub player: PlayerId,
    pub controls: Controls,
    pub now: Snapshot,
    pub events: Vec<Value>,
}

pub struct Crew {
    pub game: Game,
    pub members: Vec<Member>,
    commands: Vec<GameCommand>,
}

impl Crew {
    pub fn of(count: u16, start: Start) -> Self {
        Self::in_game(count, Game::new(start, |_| Ok(())).unwrap())
    }

    pub fn on_flat(count: u16) -> Self {
        Self::of(count, Start::new("flat", None).unwrap())
    }

    pub fn in_game(count: u16, mut game: Game) -> Self {
        let commands = (2..=count).map(|nth| GameCommand::AddCourier(PlayerId(nth))).collect();
        game.run(Frame { commands, ..default() });
        let member = |player| {
            let now = game.snapshot_of(player).unwrap();
            Member { player, controls: default(), now, events: Vec::new() }
        };
        Self {
            members: (1..=count).map(PlayerId).map(member).collect(),
            game,
            commands: Vec::new(),
        }
    }

    /// With the next frame.
    pub fn command(&mut self, nth: usize, command: GameCommand) {
        self.commands.push(command.for_courier(self[nth].player));
    }

    /// It writes the others' `Controls` as a bot would, and fails the test if a claim is refused.
    pub fn step(&mut self) {
        let world = self.game.world_mut();
        for member in &self.members[1..] {
            let courier = world.resource::<CourierIndex>().entity(member.player).unwrap();
            *world.get_mut::<Controls>(courier).unwrap() = member.controls.clone();
        }
        let (controls, commands) = (self[0].controls.clone(), std::mem::take(&mut self.commands));
        self.game.run(Frame { duration: HZ.recip(), controls, commands });
        let verdicts = self.game.world_mut().resource::<Messages<Verdict>>();
        for verdict in verdicts.iter_current_update_messages() {
            assert!(!matches!(verdict, Verdict::Resync { refusal: Some(_), .. }), "{verdict:?}");
        }
        for member in &mut self.members {
            member.now = self.game.snapshot_of(member.player).unwrap();
            member.events.extend_from_slice(&member.now.events);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds * HZ).round() as u32).for_each(|_| self.step());
    }

    /// Puts a loaded gun in their right hand, pointing along −Z.
    pub fn arm(&mut self, nth: usize, gun: &str) -> Id {
        let grip =
            self.game.world_mut().resource::<Arsenal>()[gun].socket(Socket::Grip, Side::Right);
        let hand = &mut self[nth].controls.hands.right;
        (hand.pose, hand.grip) = (READY * grip, 1.0);
        self.command(nth, GameCommand::Give { side: Side::Right, gun: gun.into() });
        self.run(0.3);
        self[nth].now.player.right.holding.unwrap()
    }

    /// One pull of each of those couriers' triggers, in the same frames.
    pub fn fire(&mut self, shooters: &[usize]) {
        for trigger in [1.0, 0.0] {
            shooters.iter().for_each(|&nth| self[nth].controls.hands.right.trigger = trigger);
            self.run(0.25);
        }
    }

    /// The taker's right hand goes to the gun in the giver's, closes, and brings it to the ready.
    pub fn hand_over(&mut self, giver: usize, taker: usize) {
        let (at, ready) =
            (self[giver].now.player.right.pose, self[giver].controls.hands.right.pose);
        self[taker].reach(at, 0.0);
        self.run(0.2);
        self[taker].reach(at, 1.0);
        self.run(0.1);
        self[taker].controls.hands.right.pose = ready;
        self.run(0.4);
    }
}

impl Member {
    /// With the right hand, to a place in the world.
    pub fn reach(&mut self, to: Pose, grip: f32) {
        let hand = &mut self.controls.hands.right;
        (hand.pose, hand.grip) = (to.within(self.now.player.origin), grip);
    }
}

impl Index<usize> for Crew {
    type Output = Member;

    fn index(&self, nth: usize) -> &Member {
        &self.members[nth]
    }
}

impl IndexMut<usize> for Crew {
    fn index_mut(&mut self, nth: usize) -> &mut Member {
        &mut self.members[nth]
    }
}
