//! The strokes by which a hand throws the body: a pull on a hold, and a shove at a wall or a table.

use std::f32::consts::FRAC_PI_2;

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    courier::{Body, LocalPlayer, Origin},
    damage::HitBoxes,
    id::Id,
    math::{Pose, Side},
    physics::Solids,
};

use crate::{
    mouse_look::MouseLook,
    tuning::FlatTuning,
    virtual_hands::{Gesture, HandTarget},
};

#[derive(SystemParam)]
pub struct Strokes<'w, 's> {
    tuning: Res<'w, FlatTuning>,
    look: Res<'w, MouseLook>,
    solids: Solids<'w, 's>,
    me: Single<'w, 's, (&'static Origin, &'static Body, &'static Id), With<LocalPlayer>>,
    hit_boxes: Res<'w, HitBoxes>,
}

impl Strokes<'_, '_> {
    /// Toward a little above where the player looks, and along a wall that is in the way, but never down it.
    pub fn fling(&self, side: Side) -> Vec<Gesture> {
        let ((origin, body, _), tuning) = (*self.me, &self.tuning.stroke);
        let pitch = (self.look.pitch + tuning.lift.radians()).min(FRAC_PI_2);
        let way =
            origin.rot * Quat::from_euler(EulerRot::YXZ, self.look.yaw, pitch, 0.0) * Vec3::NEG_Z;
        let (capsule, centre) = body.capsule();
        let wall = self.solids.sweep(&capsule, centre, way * tuning.speed.0 * tuning.lasts.0);
        let along = wall.map(|it| way.reject_from(it.normal).normalize_or(Vec3::Y));
        let way = along.map_or(way, |it| it.with_y(it.y.abs()));
        vec![self.stroke(side, -way), Gesture::Open(side)]
    }

    /// None unless the player looks at a surface within reach, with nothing to strike on the way.
    pub fn shove(&self, side: Side, hand: Quat) -> Option<Vec<Gesture>> {
        let (origin, tuning) = (**self.me.0, &self.tuning.stroke);
        let eyes = origin * self.look.head();
        let surface = self.solids.opaque_ray(eyes.pos, eyes.forward() * tuning.reach.0)?;
        let point = eyes * (Vec3::NEG_Z * surface.distance);
        let drawn_back = Pose::at(point + surface.normal * tuning.drawn_back.0).within(origin).pos;
        let drawn_back = HandTarget::Placed(Pose::new(drawn_back, self.look.head().rot * hand));
        let mut others = self.hit_boxes.iter().filter(|it| it.owner != *self.me.2);
        let is_clear = others
            .all(|it| it.distance_along(eyes.pos, point - eyes.pos, tuning.clearance.0).is_none());
        is_clear.then(|| {
            vec![
                Gesture::Open(side),
                Gesture::Move(side, drawn_back, self.tuning.short_move.0),
                self.stroke(side, -surface.normal),
            ]
        })
    }

    /// `way` is in the world's axes.
    fn stroke(&self, side: Side, way: Vec3) -> Gesture {
        let tuning = &self.tuning.stroke;
        Gesture::Stroke(side, self.me.0.rot.inverse() * way * tuning.speed.0, tuning.lasts.0)
    }
}
