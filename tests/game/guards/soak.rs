//! Ten minutes on the yard for each of twenty seeds, with a player who provokes every state.

use std::{collections::BTreeSet, ops::Range};

use parapet_core::{
    Id,
    authority::Verdict,
    damage::Projectile,
    evidence::Reason,
    guard::{Guard, GuardPlacement},
};
use parapet_guards::{GuardKind, NavPath};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{geometry::Walls, prelude::*};

/// Seconds of mischief and then of peace. Two rounds of both make ten minutes.
const MISCHIEF: f64 = 190.0;
const PEACE: f64 = 110.0;
/// On a neighbour's roof, beyond the marksman's sight.
const HIDEOUT: Vec3 = Vec3::new(4.0, 8.0, 50.0);
/// On another, for the peace, since the drone may have followed the player to the first.
const RETREAT: Vec3 = Vec3::new(-56.0, 48.0, -76.0);
const ROOF: Rect = Rect { min: Vec2::new(-22.15, -60.15), max: Vec2::new(22.15, 8.15) };
/// Seconds in which a guard who has somewhere to go must get a metre from where it was.
const PATIENCE: f64 = 4.0;

/// What is known of one guard.
struct Watch {
    entity: Entity,
    is_drone: bool,
    route: Vec<Vec3>,
    /// Where and when it last made headway, or had no need to.
    headway: (Vec3, f64),
    /// Whether it has been on patrol at a point of its route or a partner's, since the peace began.
    is_back: bool,
}

struct Soak {
    shooter: Shooter,
    rng: ChaCha8Rng,
    walls: Walls,
    watches: Vec<Watch>,
    states: BTreeSet<Alert>,
    shots: usize,
    /// When a guard last came upon broken glass.
    glass_found_at: f64,
    time: f64,
}

impl Soak {
    /// A fall and a retry would free a guard that had stuck, so most players cannot fall.
    fn new(seed: u64) -> Self {
        let mut start = Start::new("yard", None).unwrap();
        start.seed = seed;
        let mut player =
            if seed % 5 == 4 { Player::from_start(start, SLOW_HZ) } else { tough_player(start) };
        let world = player.game.world_mut();
        let mut guards = world.query::<(Entity, &GuardPlacement, &GuardKind)>();
        let watches = guards.iter(world).map(|(entity, placement, kind)| Watch {
            entity,
            is_drone: kind.hull().is_some(),
            route: placement.route.iter().copied().chain([placement.post.pos]).collect(),
            headway: (placement.post.pos, 0.0),
            is_back: false,
        });
        Self {
            watches: watches.collect(),
            walls: Walls::of(&mut player),
            shooter: Shooter::arm(player, "pistol", Side::Right),
            rng: ChaCha8Rng::seed_from_u64(seed),
            states: BTreeSet::new(),
            shots: 0,
            glass_found_at: 0.0,
            time: 0.0,
        }
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..self.shooter.frames_in(seconds) {
            self.shooter.step_unseen();
            self.time += SLOW_HZ.recip();
            self.check_guards();
            self.check_verdicts();
        }
        self.shooter.now = self.shooter.game.snapshot();
    }

    fn check_guards(&mut self) {
        let (world, time) = (self.shooter.game.world_mut(), self.time);
        let stops: Vec<_> = self.watches.iter().flat_map(|it| it.route.clone()).collect();
        for watch in &mut self.watches {
            let guard = world.get::<Guard>(watch.entity).unwrap();
            let (pos, course) = (guard.pos, world.get::<NavPath>(watch.entity).unwrap());
            self.states.insert(guard.alert);
            // A fallen guard's place is where its body lies, which may be anywhere.
            if watch.is_drone && !guard.alert.is_down() {
                assert!(self.walls.clearance(pos) > 0.2, "in a solid at {time}: {guard:?}");
            } else if !guard.alert.is_down() {
                assert!(ROOF.contains(pos.xz()) && pos.y > -0.01, "off at {time}: {guard:?}");
                assert!(self.walls.clearance(pos + Vec3::Y) > 0.1, "in at {time}: {guard:?}");
            }
            if course.is_empty() || pos.distance(watch.headway.0) > 1.0 {
                watch.headway = (pos, time);
            }
            assert!(time - watch.headway.1 < PATIENCE, "stuck at {time}: {guard:?}");
            let is_following =
                guard.alert == Alert::Wary && stops.iter().any(|stop| stop.distance(pos) < 2.5);
            let is_on_route = is_following || watch.route.iter().any(|it| it.distance(pos) < 0.5);
            watch.is_back = guard.alert == Alert::Dead
                || guard.alert.is_on_patrol() && (watch.is_back || is_on_route);
        }
    }

    fn check_verdicts(&mut self) {
        let world = self.shooter.game.world_mut();
        let rounds = world.resource::<Messages<Projectile>>();
        let fired_by = |guard: Id| rounds.iter_current_update_messages().find(|it| it.by == guard);
        for verdict in world.resource::<Messages<Verdict>>().iter_current_update_messages() {
            if let Verdict::GuardFired { guard, to } = *verdict {
                let from = fired_by(guard).unwrap().from;
                assert!(!self.walls.cut(from, to), "through a wall from {from} to {to}");
                self.shots += 1;
            }
            if let Verdict::Noticed { reason: Reason::BrokenGlass, .. } = verdict {
                self.glass_found_at = self.time;
            }
        }
    }

    /// On the roof or on top of whatever stands on it, and half of the time near a guard.
    fn somewhere(&mut self) -> Vec3 {
        let guards = &self.shooter.now.guards;
        let near = guards[self.rng.random_range(0..guards.len())].pos.xz();
        let area = ROOF.inflate(-1.0);
        let about = area.intersect(Rect::from_center_half_size(near, Vec2::splat(8.0)));
        let area = if self.rng.random() && !about.is_empty() { about } else { area };
        let spot = area.min + area.size() * Vec2::new(self.rng.random(), self.rng.random());
        let mut feet = Vec3::new(spot.x, 0.0, spot.y);
        while [0.5, 1.0, 1.5].iter().any(|up| self.walls.clearance(feet + Vec3::Y * up) < 0.45) {
            feet.y += 0.25;
        }
        feet
    }

    fn make_mischief(&mut self) {
        self.shooter.controls.held.clear();
        self.shooter.controls.movement = Vec2::ZERO;
        if self.rng.random_bool(0.6) {
            let feet = if self.rng.random_bool(0.2) { HIDEOUT } else { self.somewhere() };
            self.shooter.command(GameCommand::Place(feet));
            self.run(0.1);
            if feet == HIDEOUT {
                let seconds = self.rng.random_range(3.0..25.0);
                return self.run(seconds);
            }
        }
        match self.rng.random_range(0..6) {
            0 => self.shooter.hold(Action::Sprint),
            1 => self.shooter.hold(Action::Jump),
            2 => self.shooter.hold(Action::Crouch),
            3 => self.shooter.hold(Action::Mass),
            4 => self.take_a_shot(),
            _ => {}
        }
        let goal = self.somewhere();
        self.shooter.head_for(goal);
        let seconds = self.rng.random_range(0.5..5.0);
        self.run(seconds);
    }

    /// At a guard until two are dead, so that most are left to go wrong.
    fn take_a_shot(&mut self) {
        let (guards, feet) = (&self.shooter.now.guards, self.shooter.feet());
        let living = || guards.iter().filter(|guard| guard.state != Alert::Dead);
        let nearest = living().min_by(|a, b| a.pos.distance(feet).total_cmp(&b.pos.distance(feet)));
        let mark = nearest.filter(|_| living().count() + 2 > guards.len());
        let point = mark
            .map_or(Vec3::splat(100.0), |guard| guard.pos.lerp(guard.eyes.pos, self.rng.random()));
        self.shooter.controls.hands.right.pose =
            self.shooter.hand_covering(point).within(self.shooter.now.player.origin);
        for trigger in [0.0, 1.0, 0.0, 1.0, 0.0] {
            self.shooter.controls.hands.right.trigger = trigger;
            self.run(0.15);
        }
        if self.shooter.now.items.iter().any(|it| it.id == self.shooter.id && it.rounds == 0) {
            self.shooter.command(GameCommand::Give { side: Side::Right, gun: "pistol".into() });
            self.run(0.1);
            self.shooter.id = self.shooter.held_in(Side::Right).unwrap_or(self.shooter.id);
        }
    }

    fn keep_the_peace(&mut self) {
        self.shooter.controls.held.clear();
        self.shooter.controls.movement = Vec2::ZERO;
        // Long enough for a retry that is under way.
        for _ in 0..2 {
            self.shooter.command(GameCommand::Place(RETREAT));
            self.run(4.0);
        }
        self.watches.iter_mut().for_each(|watch| watch.is_back = false);
        self.run(PEACE as f32 - 8.0);
        // Glass that is found only during the peace rightly starts a search, which gets as long.
        self.run((self.glass_found_at + PEACE - 8.0 - self.time).max(0.0) as f32);
        let strays = self.watches.iter().filter(|watch| !watch.is_back);
        let strays: Vec<_> = strays
            .map(|watch| *self.shooter.game.world_mut().get::<Guard>(watch.entity).unwrap())
            .collect();
        assert_eq!(strays, [], "not back on their route at {}", self.time);
    }
}

fn soak(seeds: Range<u64>) {
    let mut states = BTreeSet::new();
    for seed in seeds {
        println!("seed {seed} begins");
        let mut soak = Soak::new(seed);
        for round in [0.0, 1.0] {
            while soak.time < round * (MISCHIEF + PEACE) + MISCHIEF {
                soak.make_mischief();
            }
            soak.keep_the_peace();
        }
        println!("seed {seed}: {} shots, {:?}", soak.shots, soak.states);
        assert!(soak.shots > 100 && soak.states.len() >= 4);
        states.append(&mut soak.states);
    }
    assert_eq!(states.len(), 6);
}

/// One with a player who cannot fall, and one with a player who can.
#[test]
fn no_guard_sticks_strays_or_shoots_through_a_wall_in_two_seeds() {
    soak(3..5);
}

#[test]
#[ignore = "a long form, which scripts/soak runs"]
fn no_guard_sticks_strays_or_shoots_through_a_wall_in_twenty_seeds() {
    std::thread::scope(|threads| {
        for seeds in [0..10, 10..20] {
            threads.spawn(|| soak(seeds));
        }
    });
}
