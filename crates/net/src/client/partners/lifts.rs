//! A lift is drawn in the present and its rider in the past, which would sink them into its floor.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::Avatar,
    physics::{MovingSolid, SolidBox},
};

#[derive(SystemParam)]
pub struct Lifts<'w, 's>(Query<'w, 's, &'static SolidBox, With<MovingSolid>>);

impl Lifts<'_, '_> {
    /// Puts a rider on the lift's floor, and returns how far that moved them.
    pub fn carry(&self, avatar: &mut Avatar) -> Vec3 {
        let shift = Vec3::Y * self.floor_of(avatar).map_or(0.0, |floor| floor - avatar.feet.y);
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

    /// The top of the moving solid that they are straight over or under, however far it has gone.
    fn floor_of(&self, rider: &Avatar) -> Option<f32> {
        let feet = rider.moves.is_riding.then_some(rider.feet)?;
        let tops = self.0.iter().filter(|it| it.contains(feet.with_y(it.pose.pos.y)));
        let gap = |top: f32| (top - feet.y).abs();
        tops.map(|it| it.bounds().max.y).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }
}
