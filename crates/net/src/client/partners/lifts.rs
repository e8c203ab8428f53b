//! A lift is drawn in the present and its rider in the past, which would sink them into its floor.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::{Avatar, Mode},
    physics::{MovingSolid, SolidBox, Solids},
};

/// Metres that a lift may have gone since its rider's report. It is less than a crouch is high.
const MOST_LEAD: f32 = 0.8;
/// Metres that it may have gone since the last physics tick, which is where a ray meets it.
const RAY_LAG: f32 = 0.08;

#[derive(SystemParam)]
pub struct Lifts<'w, 's> {
    solids: Solids<'w, 's>,
    moving: Query<'w, 's, &'static SolidBox, With<MovingSolid>>,
}

impl Lifts<'_, '_> {
    /// Puts a rider on the lift's floor, and returns how far that moved them.
    pub fn carry(&self, avatar: &mut Avatar) -> Vec3 {
        let shift = Vec3::Y * self.floor_under(avatar).map_or(0.0, |floor| floor - avatar.feet.y);
        let hands = &mut avatar.hands;
        for point in [
            &mut avatar.feet,
            &mut avatar.head.pos,
            &mut hands.left.pose.pos,
            &mut hands.right.pose.pos,
        ] {
            *point += shift;
        }
        shift
    }

    fn floor_under(&self, avatar: &Avatar) -> Option<f32> {
        let above = avatar.feet + Vec3::Y * MOST_LEAD;
        let first = self.solids.opaque_ray(above, Vec3::NEG_Y * 2.0 * MOST_LEAD)?;
        let met = above - Vec3::Y * first.distance;
        // A ray that starts inside a door has met no floor.
        let is_standing = avatar.moves.mode == Mode::Ground && first.distance > 0.0;
        let mut floors = self.moving.iter().map(|it| it.nearest_point(above));
        floors.find(|floor| is_standing && floor.abs_diff_eq(met, RAY_LAG)).map(|it| it.y)
    }
}
