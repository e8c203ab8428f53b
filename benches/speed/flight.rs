//! A fixed flight through a level: from where the player is, past its guards, guns and doors, and up over it.

use bevy::prelude::*;
use parapet_city::Door;
use parapet_core::{
    Controls, Pose,
    courier::{Body, LocalPlayer, Origin, Velocity},
    guard::GuardPlacement,
    level::GunPlacement,
    math::horizontal,
};

const MOST_SIGHTS: usize = 6;
/// Metres over each sight, and over the last at the end.
const ABOVE: (f32, f32) = (1.5, 40.0);
/// Metres more, so as not to go through one.
const OVER_DOORS: f32 = 3.0;
/// Radians below the horizon.
const GAZE: f32 = 0.2;

pub struct Flight(CubicCurve<Vec3>);

impl Flight {
    pub fn through(world: &mut World) -> Result<Self> {
        let start = world.query_filtered::<&Body, With<LocalPlayer>>().single(world)?.feet;
        let mut sights: Vec<_> =
            world.query::<&GuardPlacement>().iter(world).map(|it| it.post.pos).collect();
        sights.extend(world.query::<&GunPlacement>().iter(world).map(|it| it.pose.pos));
        sights.extend(
            world.query::<(&Door, &Pose)>().iter(world).map(|it| it.1.pos + Vec3::Y * OVER_DOORS),
        );
        sights.sort_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        let stride = sights.len().div_ceil(MOST_SIGHTS).max(1);
        let mut points = vec![start];
        points.extend(sights.iter().step_by(stride).map(|sight| sight + Vec3::Y * ABOVE.0));
        points.push(start.midpoint(points[points.len() - 1]) + Vec3::new(0.0, 1.0, -1.0) * ABOVE.1);
        Ok(Self(CubicCardinalSpline::new_catmull_rom(points).to_curve()?))
    }

    /// Puts the player at that share of the way, and gives the controls that look along it.
    pub fn carry(&self, world: &mut World, share: f32) -> Result<Controls> {
        let along = share * self.0.segments().len() as f32;
        let (feet, way) = (self.0.position(along), horizontal(self.0.velocity(along)));
        let mut player =
            world.query_filtered::<(&mut Body, &mut Origin, &mut Velocity), With<LocalPlayer>>();
        let (mut body, mut origin, mut velocity) = player.single_mut(world)?;
        (body.feet, origin.pos, **velocity) = (feet, feet, Vec3::ZERO);
        let ahead = Transform::default().looking_to(way, Vec3::Y).rotation;
        let mut controls = Controls::default();
        controls.head.rot = origin.rot.inverse() * ahead * Quat::from_rotation_x(-GAZE);
        Ok(controls)
    }
}
