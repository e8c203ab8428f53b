//! Three ways to play the yard.

use parapet_city::{Block, Surface};
use parapet_core::{Activity, Alert, Pose, math::shortest_turn};

use crate::{keyboard, prelude::*};

const LIFT: Vec3 = at(-6.0, 0.0, -55.0);

fn yard(seed: u64) -> Player {
    Player::seeded("yard", seed, |_| {}).at_hz(30.0)
}

#[test]
fn a_patient_player_creeps_behind_the_ducts_to_the_lift_unseen() {
    let creep = async |mut pilot: Pilot| {
        pilot.hold(Action::Crouch, true);
        // Each leg begins with a wait, in seconds, for the guards to look elsewhere.
        for (wait, stop) in [
            (0.0, at(-12.0, 0.0, -3.8)),
            (6.0, at(-18.2, 0.0, -7.5)),
            (0.0, at(-18.2, 0.0, -16.0)),
            (0.0, at(-18.2, 0.0, -29.0)),
            (8.0, at(-18.2, 0.0, -43.0)),
            (46.0, at(-14.0, 0.0, -53.2)),
            (0.0, at(-10.0, 0.0, -53.2)),
            (0.0, LIFT),
        ] {
            pilot.wait(wait).await?;
            pilot.go_at(Pace::Sneak, &[stop], Arrival::KeepMoving).await?;
        }
        println!("unseen in {:.0} s", pilot.now.time);
        assert!(pilot.now.time < 200.0);
        Ok(())
    };
    yard(0).play_by(creep, |player, controls| {
        player.run_frame(controls);
        let now = player.peek();
        let alerted = now.guards.iter().find(|guard| guard.state != Alert::Calm);
        assert_eq!(alerted, None, "at {}", now.player.pos);
    });
}

#[test]
fn a_player_who_stands_in_the_open_goes_down() {
    for seed in 0..3 {
        yard(seed).play(async |mut pilot: Pilot| {
            pilot.must_survive = false;
            let is_known =
                |pilot: &Pilot| pilot.now.guards.iter().any(|it| it.state == Alert::Fighting);
            let open_ground = at(14.5, 0.0, -9.0);
            pilot.go_at(Pace::Walk, &[at(14.5, 0.0, -1.0)], Arrival::KeepMoving).await?;
            pilot.go_unless(Pace::Walk, open_ground, Arrival::Stop, is_known).await?;
            pilot.until("the alarm is raised", is_known).await?;
            let alarm = pilot.now.time;
            pilot.walk(&[open_ground]).await?;
            pilot.until("it is down", |pilot| pilot.me().mode == Mode::Down).await?;
            let seconds = pilot.now.time - alarm;
            println!("down {seconds:.1} s after the alarm");
            assert!(pilot.now.time < 60.0, "there is no price for standing there");
            assert!(seconds > 4.0, "there is no time to run");
            Ok(())
        });
    }
}

/// What a player cannot see through: each box's pose and half size.
struct Walls(Vec<(Pose, Vec3)>);

impl Walls {
    fn of(world: &mut World) -> Self {
        let mut blocks = world.query::<(&Pose, &Block)>();
        let opaque = blocks.iter(world).filter(|(_, block)| block.surface != Surface::Glass);
        Self(opaque.map(|(&pose, block)| (pose.inverse(), block.size / 2.0)).collect())
    }

    /// Whether the line runs through over a centimetre of any.
    fn cut(&self, from: Vec3, to: Vec3) -> bool {
        self.0.iter().any(|&(undo, half)| {
            let (start, travel) = (undo * from, undo.rot * (to - from));
            let (a, b) = ((-half - start) / travel, (half - start) / travel);
            let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
            (leaves.min(1.0) - enters.max(0.0)) * travel.length() > 0.01
        })
    }
}

/// A fair shot with a mouse: slow to react, slow to turn, and aiming for the chest. It ducks at
/// the marksman's warning.
struct Raider {
    pilot: Pilot,
    walls: Walls,
    /// Seconds for which an enemy has been in view, and since the last shot.
    seen_for: f32,
    since_shot: f32,
    least_health: f32,
}

impl Raider {
    const REACTION: f32 = 0.4;
    const BETWEEN_SHOTS: f32 = 0.35;
    const DEGREES_A_SECOND: f32 = 240.0;

    fn enemy(&self) -> Option<Vec3> {
        let eyes = self.pilot.eyes();
        let parts = self.pilot.living_guards().into_iter().filter_map(|guard| {
            let chest = guard.bones.get("chest").map_or(guard.pos, |it| *it + Vec3::Y * 0.1);
            [chest, guard.eyes.pos].into_iter().find(|&part| !self.walls.cut(eyes, part))
        });
        (parts.filter(|part| part.distance(eyes) < RANGE))
            .min_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes)))
    }

    /// One frame. Returns whether it has got there.
    async fn turn_to(&mut self, point: Vec3) -> Outcome<bool> {
        let pilot = &mut self.pilot;
        let angles = |way: Vec3| Vec2::new(yaw_of(way.xz()), slope(way));
        let (from, to) = (angles(pilot.me().head.forward()), angles(point - pilot.eyes()));
        let turn = Vec2::new(shortest_turn(from.x, to.x), to.y - from.y);
        let made =
            turn.clamp_length_max(Self::DEGREES_A_SECOND.to_radians() * pilot.frame_seconds());
        (pilot.yaw, pilot.pitch) = (from + made).into();
        pilot.step_frame().await?;
        Ok(made == turn)
    }

    async fn take_pistol(&mut self) -> Outcome {
        let pilot = &mut self.pilot;
        pilot.step_for(0.2).await?;
        pilot.look_at(pilot.now.items.iter().find(|it| it.kind == "pistol").unwrap().pose.pos);
        pilot.step_frame().await?;
        pilot.step_with(0.0, |controls| controls.hands.right.grip = 1.0).await?;
        pilot.step_for(1.0).await?;
        pilot.face(Vec2::NEG_Y);
        pilot.step_frame().await?;
        pilot.step_for(0.2).await
    }

    async fn click(&mut self) -> Outcome {
        self.pilot.step_with(0.0, |controls| controls.hands.right.trigger = 1.0).await?;
        self.pilot.step_frame().await
    }

    /// And holds the place until the game's time is `until`.
    async fn fight_to(&mut self, stop: Vec3, until: f64) -> Outcome {
        let attempt =
            self.pilot.attempt(format!("fighting to {stop}"), 400.0 - self.pilot.now.time as f32);
        loop {
            self.pilot.keep_trying(&attempt)?;
            let (in_view, is_there) = (self.enemy(), self.pilot.to(stop).length() < 0.4);
            let (now, dt) = (&self.pilot.now, self.pilot.frame_seconds());
            if is_there && in_view.is_none() && now.time > until {
                self.pilot.stick = Vec2::ZERO;
                return Ok(());
            }
            self.least_health = self.least_health.min(now.player.health);
            let (is_hurt, eyes) = (now.player.health < 80.0, now.player.head.pos);
            let is_warned = (now.guards.iter())
                .any(|guard| guard.kind == "marksman" && guard.activity == Activity::Aiming);
            self.seen_for = if in_view.is_some() { self.seen_for + dt } else { 0.0 };
            self.since_shot += dt;
            let enemy = in_view.filter(|_| self.seen_for > Self::REACTION);
            let rounds = self.pilot.gun()?.counter.rounds;
            let is_low = rounds == 0 || rounds < 6 && enemy.is_none();
            if is_low && self.since_shot > Self::BETWEEN_SHOTS {
                self.since_shot = -1.0;
                self.pilot.step_with(0.0, |it| _ = it.held.insert(Action::EjectRight)).await?;
            }
            self.pilot.grips.left = f32::from(enemy.is_some());
            let onward = if is_there { eyes + Vec3::NEG_Z } else { stop.with_y(eyes.y) };
            let is_on_it = self.turn_to(enemy.unwrap_or(onward)).await?;
            let walks = is_on_it && enemy.is_none() && !is_there && !is_low;
            self.pilot.stick = way_of(self.pilot.yaw) * f32::from(walks);
            self.pilot.hold(Action::Crouch, is_warned || is_hurt && enemy.is_none());
            if is_on_it && enemy.is_some() && self.since_shot > Self::BETWEEN_SHOTS {
                self.since_shot = 0.0;
                self.click().await?;
            }
        }
    }
}

async fn raid(pilot: Pilot, walls: Walls) -> Outcome {
    let mut raider =
        Raider { pilot, walls, seen_for: 0.0, since_shot: 0.0, least_health: f32::MAX };
    raider.take_pistol().await?;
    // A shot from behind the wall brings the guards round it, a few at a time.
    raider.click().await?;
    raider.fight_to(Vec3::ZERO, 60.0).await?;
    let ducts =
        [at(-18.2, 0.0, -1.0), at(-18.2, 0.0, -46.0), at(-14.0, 0.0, -46.0), at(6.0, 0.0, -45.0)];
    let to_lift = [at(-14.0, 0.0, -46.0), at(-14.0, 0.0, -53.2), at(-10.0, 0.0, -53.2), LIFT];
    for stop in ducts.into_iter().chain(to_lift) {
        raider.fight_to(stop, 0.0).await?;
    }
    let Raider { pilot, least_health, .. } = raider;
    let [shots, answers] = ["shot", "guard_shot"].map(|kind| pilot.history.count(kind));
    println!("{:.0} s, {shots} shots to {answers}, {least_health} health", pilot.now.time);
    assert!(least_health > 0.0 && pilot.living_guards().is_empty());
    assert!(answers > 0, "it was no fight");
    Ok(())
}

#[test]
fn a_player_who_takes_a_pistol_from_the_table_wins_it_by_force() {
    for seed in 0..3 {
        let mut player = Player::seeded("yard", seed, keyboard::plugin).at_hz(60.0);
        let walls = Walls::of(player.game.world_mut());
        player.play_by(move |pilot| raid(pilot, walls), keyboard::run_frame);
    }
}
