//! What the hands know of the game, and where each of their targets is in the frame of the view.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::{Avatar, Skeleton, Socket},
    courier::{LocalPlayer, LocalSettings},
    input::HandControls,
    item::{ItemKind, Ownership},
    math::{Pose, Side},
    mission::Console,
};
use parapet_guns::{Belt, DormantThings, Gun, Hands, Optic, Rounds, Spec, Thing, ThingTuning};

use crate::{
    mouse_look::MouseLook,
    tuning::FlatTuning,
    virtual_hands::{HandTarget, VirtualHands},
};

/// The game as the last frame left it.
#[derive(SystemParam)]
pub struct HandContext<'w, 's> {
    pub tuning: Res<'w, FlatTuning>,
    pub settings: LocalSettings<'w, 's>,
    pub avatar: Single<'w, 's, &'static Avatar, With<LocalPlayer>>,
    pub hands: Single<'w, 's, &'static Hands, With<LocalPlayer>>,
    pub belt: Single<'w, 's, &'static Belt, With<LocalPlayer>>,
    pub guns: Query<'w, 's, (&'static Gun, &'static Spec)>,
    pub items: Query<'w, 's, (&'static Pose, &'static ItemKind, &'static Rounds)>,
    pub things: Query<'w, 's, &'static Thing>,
    pub dormant: DormantThings<'w, 's>,
    pub thing_tuning: Res<'w, ThingTuning>,
    pub ownerships: Query<'w, 's, &'static Ownership>,
    pub bodies: Query<'w, 's, &'static Skeleton>,
    pub consoles: Query<'w, 's, &'static Console>,
}

impl HandContext<'_, '_> {
    pub fn held_gun(&self) -> Option<(Entity, &Gun, &Spec)> {
        let entity = self.hands.gun_in(self.settings.main_hand())?;
        let (gun, spec) = self.guns.get(entity).ok()?;
        Some((entity, gun, spec))
    }

    /// The off hand carries it.
    pub fn carried_thing(&self) -> Option<&Thing> {
        self.things.get(self.hands.item_in(self.settings.main_hand().other())?).ok()
    }

    /// Whether it is an item yet or not, with its middle.
    pub fn thing(&self, entity: Entity) -> Option<(&Thing, Vec3)> {
        let awake = self.things.get(entity).ok().zip(self.items.get(entity).ok().map(|it| *it.0));
        let (thing, pose) =
            awake.or_else(|| self.dormant.get(entity).map(|it| (it.thing, it.pose)))?;
        Some((thing, pose * thing.centre))
    }

    fn middle_of(&self, item: Entity) -> Option<Vec3> {
        self.thing(item).map(|it| it.1).or(self.items.get(item).ok().map(|it| it.0.pos))
    }

    /// Whether the held gun has an empty chamber and rounds to put in it.
    pub fn needs_charging(&self) -> bool {
        let rounds = |item| self.items.get(item).map_or(0, |(.., rounds)| **rounds);
        self.held_gun().is_some_and(|(entity, gun, _)| {
            rounds(entity) == 0 && gun.seated_magazine().is_some_and(|it| rounds(it) > 0)
        })
    }

    pub fn locate(
        &self,
        side: Side,
        target: HandTarget,
        virtual_hands: &VirtualHands,
        look: &MouseLook,
    ) -> Pose {
        let (avatar, hands, belt) = (*self.avatar, *self.hands, *self.belt);
        let empty = Pose::from(self.tuning.empty_hand).for_side(side);
        // The belt turns with the view and does not pitch with it, so it needs this frame's pitch.
        let eye = Quat::from_rotation_y(avatar.heading) * Quat::from_rotation_x(look.pitch);
        let eye = Pose::new(avatar.head.pos, eye);
        let on_body = |pose: Pose| Pose::new(pose.within(eye).pos, virtual_hands.poses[side].rot);
        let level = |place| {
            Pose::new(Pose::at(look.posture(place, side)).within(look.head()).pos, empty.rot)
        };
        match (target, self.held_gun()) {
            (HandTarget::Placed(pose), _) => pose.within(look.head()),
            (HandTarget::Dragging, _) => level(self.tuning.grasp.dragging),
            (HandTarget::Lifting, _) => level(self.tuning.grasp.lifting),
            (HandTarget::Pouch, _) => on_body(belt.pouch),
            (HandTarget::Holster(slot), _) => on_body(belt.holsters[slot].pose),
            (HandTarget::Touching(it), _) => {
                let touched = self
                    .bodies
                    .get(it)
                    .map(|body| body.chest)
                    .or(self.consoles.get(it).map(|console| Pose::at(console.pad)))
                    .ok()
                    .or(self.middle_of(it).map(Pose::at));
                Pose::new(touched.map_or(empty.pos, |pose| pose.within(avatar.head).pos), empty.rot)
            }
            (HandTarget::Striking, _) => {
                Pose::at(self.tuning.striking.0).for_side(side)
                    * self.locate(side, HandTarget::Ready, virtual_hands, look)
            }
            (HandTarget::Pointing(item), _) => {
                let from = Pose::from(self.tuning.pointing_hand).for_side(side).pos;
                let to =
                    self.middle_of(item).map_or(from, |it| Pose::at(it).within(avatar.head).pos);
                let along =
                    Quat::from_rotation_arc(Vec3::NEG_Z, (to - from).normalize_or(Vec3::NEG_Z));
                Pose::new(from, along * HandControls::usual_aim().inverse())
            }
            (HandTarget::Ready, Some((_, _, spec))) if side == self.settings.main_hand() => {
                // The setting is for controllers, and is taken back out.
                let untip = Quat::from_rotation_x(-self.settings.gun_angle_offset.to_radians());
                self.gun_posture(spec, virtual_hands, look).for_side(side)
                    * Pose::turned(untip)
                    * spec.socket(Socket::Grip, side)
            }
            (HandTarget::OnGun(socket, behind), Some((gun, _, spec))) => {
                // A hand that followed the foregrip that it holds would steer the gun in a circle.
                let is_steering = hands.on(gun, Socket::Foregrip).is_some();
                let offset = if is_steering { Pose::IDENTITY } else { virtual_hands.gun_offset };
                self.commanded_gun(spec, virtual_hands)
                    * offset
                    * Pose::at(Vec3::Z * behind)
                    * spec.socket(socket, side)
            }
            (HandTarget::InWell(depth), Some((_, _, spec))) => {
                let beyond = Pose::at(Vec3::Y * (depth - spec.well.length).max(0.0));
                self.commanded_gun(spec, virtual_hands)
                    * virtual_hands.gun_offset
                    * spec.well.at(depth)
                    * beyond
                    * spec.socket(Socket::Hold, side)
            }
            (HandTarget::Ready, _) if side != self.settings.main_hand() => {
                let (thinnest, place) = self.tuning.bulky;
                let is_bulky = |it: &&Thing| 2.0 * it.half_size.min_element() > thinnest.0;
                self.carried_thing().filter(is_bulky).map_or(empty, |it| {
                    let up = empty.rot * it.hold(side).rot.inverse() * Vec3::Y;
                    let pos = Pose::at(place.0).for_side(side).pos;
                    Pose::new(pos, Quat::from_rotation_arc(up, Vec3::Y) * empty.rot)
                })
            }
            _ => empty,
        }
    }

    pub fn commanded_gun(&self, spec: &Spec, virtual_hands: &VirtualHands) -> Pose {
        let main = self.settings.main_hand();
        let tip = Quat::from_rotation_x(self.settings.gun_angle_offset.to_radians());
        virtual_hands.poses[main] * spec.socket(Socket::Grip, main).inverse() * Pose::turned(tip)
    }

    fn gun_posture(&self, spec: &Spec, virtual_hands: &VirtualHands, look: &MouseLook) -> Pose {
        let tuning = &self.tuning;
        if virtual_hands.is_reloading {
            let steepest = tuning.steepest_reload.radians().abs();
            let level = Quat::from_rotation_x(look.pitch.clamp(-steepest, steepest) - look.pitch);
            return Pose::turned(level) * Pose::from(tuning.reloading);
        }
        let (carried, eye_relief) = match (spec.sight.optic, spec.stock) {
            (Optic::Scope { .. }, _) => (tuning.long_gun, tuning.scope),
            (_, Some(_)) => (tuning.long_gun, tuning.long_gun_sight),
            (_, None) => (tuning.pistol, tuning.pistol_sight),
        };
        if !virtual_hands.is_aiming {
            return Pose::from(carried);
        }
        let to_zero = (spec.zero().pos - spec.sight_line.pos).normalize_or(Vec3::NEG_Z);
        let line = Pose::new(spec.sight_line.pos, Quat::from_rotation_arc(Vec3::NEG_Z, to_zero));
        Pose::at(Vec3::NEG_Z * eye_relief.0) * line.inverse()
    }
}
