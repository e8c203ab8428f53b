//! Decides whether one of a courier's moves gets from the start of a probe to a landing, and how.

use bevy::prelude::*;

use super::{
    floors::Floor,
    link::{Link, Move},
    probe::{Barrier, Probe},
    trajectory::{Posture, Trajectory},
};

/// Metres that a trajectory keeps from a wall.
const SKIN: f32 = 0.03;
/// At which a wall is felt for, since a cornice may stand out from it.
const WALL_SAMPLES: u8 = 8;

/// A move that may yet be blocked.
struct Plan {
    by: Move,
    start: Floor,
    height: f32,
    trajectory: Trajectory,
}

impl Probe<'_> {
    /// `run_up` goes back from the start.
    pub fn link_to(&self, landing: Floor, barrier: Barrier, run_up: &[Floor]) -> Option<Link> {
        let (from, to, step) = (self.start.point, landing.point, self.finder.mesh.step.0);
        let (courier, farthest) = (&self.finder.tuning.courier, run_up.last()?.point);
        let clear = |plan: Option<Plan>| plan.filter(|it| self.is_clear(&it.trajectory));
        let (edge, plan) = match barrier {
            Barrier::Edge(edge) => {
                let speed = courier.speed_after(farthest.distance(from));
                let plan = clear(self.drop(edge, to))
                    .or_else(|| clear(self.jump(to, speed)))
                    .or_else(|| clear(self.jump_to_ledge(to, speed)));
                (edge, plan)
            }
            Barrier::Wall(wall) => {
                let plan = clear(self.vault(wall, to, run_up));
                let climb = || self.climb(to, None).filter(|_| self.is_square_on(from, wall));
                (wall, plan.or_else(|| clear(climb())))
            }
            Barrier::Ladder(wall, top) => (wall, clear(self.climb(to, Some(top)))),
        };
        let Plan { by, start, height, trajectory } = plan?;
        Some(Link {
            by,
            run_up: farthest,
            from: start.point,
            edge: self.at(edge, from.y),
            to,
            height,
            depth: if from.y - to.y > step { from.y - to.y } else { 0.0 },
            polygons: [start.polygon, landing.polygon],
            trajectory,
        })
    }

    fn is_clear(&self, trajectory: &Trajectory) -> bool {
        trajectory.chords().all(|[from, to]| self.nearby.is_clear(from, to))
    }

    /// Whether a wall that far ahead goes on to both sides. A courier slides off a post or a corner.
    fn is_square_on(&self, from: Vec3, wall: f32) -> bool {
        let radius = self.finder.tuning.courier.radius;
        let aside = self.way.cross(Vec3::Y) * 2.0 * radius;
        [from + aside, from - aside].into_iter().all(|from| {
            let beside = self.nearby.sweep(from, from + self.way * (wall + radius / 2.0));
            beside.is_some_and(|it| it > wall - radius / 2.0)
        })
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        (point - self.start.point).dot(self.way)
    }

    fn drop(&self, edge: f32, to: Vec3) -> Option<Plan> {
        let (tuning, from) = (self.finder.tuning, self.start.point);
        let (courier, stride) = (&tuning.courier, tuning.search.stride.0);
        let clear_of_edge = edge + courier.radius + stride / 2.0;
        // A landing is well inside its floor, so a courier may come down short of it.
        let carry = courier.walk_speed * courier.fall_time(from.y - to.y) + stride;
        let is_drop = from.y - to.y > self.finder.mesh.step.0
            && self.distance_to(to) <= clear_of_edge + carry;
        is_drop.then(|| {
            let trajectory = Trajectory::starting_at(from)
                .line(self.at(clear_of_edge, from.y), tuning.motion.pace.0, Posture::Upright)
                .fall(to, courier.gravity, tuning.motion.pace.0);
            Plan { by: Move::Drop, start: self.start, height: 0.0, trajectory }
        })
    }

    /// Through the air to a point, if a courier who takes off at that speed would get there.
    fn leap(&self, to: Vec3, speed: f32) -> Option<Trajectory> {
        let (tuning, from) = (self.finder.tuning, self.start.point);
        let (courier, rise) = (&tuning.courier, to.y - from.y);
        let longest = courier.air_time(courier.jump_speed, rise)?;
        let start = Trajectory::starting_at(from);
        let arc = |seconds| start.clone().arc(to, seconds, courier.gravity, Posture::Upright);
        // A guard leaps no higher than it must, but a courier has only the one jump.
        if self.distance_to(to) > speed * longest * tuning.search.jump_share.0
            || !self.is_clear(&arc(longest))
        {
            return None;
        }
        let least_leap = tuning.motion.least_leap.0;
        let to_top = courier.gravity * courier.fall_time(rise);
        let shortest = courier.air_time(least_leap + to_top, rise).unwrap_or(longest);
        let seconds = start.seconds_across(to, tuning.motion.jump_pace.0).max(shortest);
        let flat = arc(seconds.min(longest));
        Some(if self.is_clear(&flat) { flat } else { arc(longest) })
    }

    fn jump(&self, to: Vec3, speed: f32) -> Option<Plan> {
        // A courier at full speed would come down on whatever is over the landing.
        let is_open = self.nearby.is_clear(to, to.with_y(to.y.max(self.start.point.y)));
        let trajectory = self.leap(to, speed).filter(|_| is_open)?;
        Some(Plan { by: Move::Jump, start: self.start, height: 0.0, trajectory })
    }

    fn jump_to_ledge(&self, to: Vec3, speed: f32) -> Option<Plan> {
        // A courier's arc is high, and would pass over a ledge that is far below.
        if to.y < self.start.point.y - self.hang() {
            return None;
        }
        let hanging = to.y - self.hang();
        // From over the gap, since the take-off may be higher than the hanging feet.
        let gap = self.distance_to(to) / 2.0;
        let wall = self.nearby.sweep(self.at(gap, hanging), to.with_y(hanging))?;
        if !self.is_square_on(self.at(gap, hanging), wall) {
            return None;
        }
        let catch = self.at(gap + wall - SKIN, hanging);
        let trajectory = self.pull_up(self.leap(catch, speed)?, to)?;
        Some(Plan { by: Move::JumpToLedge, start: self.start, height: self.hang(), trajectory })
    }

    fn hang(&self) -> f32 {
        self.finder.tuning.motion.hang.0.min(self.finder.tuning.courier.ledge_reach)
    }

    /// Straight up from the end of a trajectory, and over the edge.
    fn pull_up(&self, hanging: Trajectory, to: Vec3) -> Option<Trajectory> {
        let (courier, below) = (&self.finder.tuning.courier, hanging.end);
        let crest = self.nearby.crest(below, to, to.y + self.finder.mesh.step.0)?;
        let is_near_edge = below.xz().distance(to.xz()) < self.finder.tuning.search.longest_vault.0;
        (is_near_edge && crest > below.y).then(|| {
            hanging.line(below.with_y(crest), courier.pull_speed, Posture::Hanging).line(
                to,
                courier.step_speed,
                Posture::Tucked,
            )
        })
    }

    fn vault(&self, wall: f32, to: Vec3, run_up: &[Floor]) -> Option<Plan> {
        let (tuning, rim, step) = (self.finder.tuning, self.start.point, self.finder.mesh.step.0);
        let (courier, motion) = (&tuning.courier, &tuning.motion);
        let crest = self.nearby.crest(rim, to, rim.y + courier.highest_vault)?;
        if crest - to.y <= step {
            return None;
        }
        let level = rim.y.max(to.y);
        let far_side =
            self.distance_to(to) - self.nearby.sweep(to.with_y(level), rim.with_y(level))?;
        let leads =
            run_up.iter().take_while(|it| -self.distance_to(it.point) <= motion.vault_lead.0);
        let start = *leads.last().unwrap_or(&self.start);
        let from = self.nearby.floor(start.point).unwrap_or(start.point.with_y(rim.y));
        // Its legs are drawn up, so its feet may pass below the top.
        let over = crest - step / 2.0;
        let (onto, trajectory) = (self.at(wall - SKIN, over), Trajectory::starting_at(from));
        let rising = 2.0 * (over - from.y) / courier.jump_speed.max(motion.pace.0).max(1.0);
        let seconds = trajectory.seconds_across(onto, motion.pace.0).max(rising);
        let trajectory = trajectory
            .rise(onto, seconds, Posture::Tucked)
            .line(self.at(far_side + SKIN, over), motion.pace.0, Posture::Tucked)
            .fall(to, courier.gravity, motion.pace.0);
        let start = Floor { point: from, ..start };
        Some(Plan { by: Move::Vault, start, height: crest - rim.y, trajectory })
    }

    fn climb(&self, to: Vec3, ladder_top: Option<f32>) -> Option<Plan> {
        let (tuning, from) = (self.finder.tuning, self.start.point);
        let (courier, height) = (&tuning.courier, to.y - from.y);
        let highest = ladder_top.map_or(from.y + courier.highest_climb(), |it| it + self.hang());
        if height <= self.finder.mesh.step.0 || to.y > highest {
            return None;
        }
        let walls = (0..WALL_SAMPLES).filter_map(|nth| {
            let level = from.y + height * f32::from(nth) / f32::from(WALL_SAMPLES);
            self.nearby.sweep(from.with_y(level), to.with_y(level))
        });
        let foot = self.at(walls.reduce(f32::min)? - SKIN, from.y);
        let at_wall =
            Trajectory::starting_at(from).line(foot, tuning.motion.pace.0, Posture::Upright);
        let rise = (height - self.hang()).max(0.0);
        let (by, hanging) = if ladder_top.is_some() {
            let top = foot + Vec3::Y * rise;
            (Move::Ladder, at_wall.line(top, courier.ladder_speed, Posture::Hanging))
        } else {
            let rise = rise.min(courier.jump_height());
            let top = foot + Vec3::Y * rise;
            (Move::Climb, at_wall.rise(top, courier.fall_time(rise), Posture::Hanging))
        };
        Some(Plan { by, start: self.start, height, trajectory: self.pull_up(hanging, to)? })
    }
}
