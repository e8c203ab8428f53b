//! The pick-up key on a hold, a handle or a person. A hand goes there, closes, and then moves as a
//! player's own would.

use bevy::{ecs::system::SystemParam, prelude::*};
use parapet_core::{
    avatar::{Avatar, Socket},
    courier::{LocalPlayer, Origin, Velocity},
    grip::{Graspable, Grips, Hold, HoldKind, Target},
    id::Id,
    input::{Action, Tracking},
    math::{Pose, Side, horizontal},
    mission::Console,
    time::Clock,
};
use parapet_mechanisms::{Mechanisms, WorkedBy};

use crate::{
    bindings::{Intent, Intents},
    mouse_look::MouseLook,
    tuning::FlatTuning,
    virtual_hands::{HandTarget, VirtualHands},
};

/// The share of a mechanism's travel by which the hand may lead it.
const LEAD: f32 = 0.06;

#[derive(Clone, Copy)]
pub struct Grasp {
    pub side: Side,
    target: Target,
    /// In the play space.
    hand: Pose,
    phase: Phase,
    /// Seconds since the key went down, and when it came up.
    age: f32,
    released_at: Option<f32>,
}

#[derive(Clone, Copy)]
enum Phase {
    Reaching,
    /// The game has yet to see it close.
    Closing,
    Holding,
    /// Where the hand would have a mechanism, where it is going, and the seconds since it last moved.
    Working {
        wanted: f32,
        goal: f32,
        stalled: f32,
    },
}

impl Grasp {
    pub fn new(side: Side, target: Target, hand: Pose) -> Self {
        Self { side, target, hand, phase: Phase::Reaching, age: 0.0, released_at: None }
    }

    pub fn is_on_hold(&self) -> bool {
        matches!((self.phase, self.target.what), (Phase::Holding, Graspable::Hold(_)))
    }

    /// A key that is kept down squeezes a guard's neck.
    pub fn is_squeezing(&self) -> bool {
        self.released_at.is_none() && matches!(self.target.what, Graspable::Guard(_, Socket::Neck))
    }
}

#[derive(SystemParam)]
pub struct GraspContext<'w, 's> {
    clock: Res<'w, Clock>,
    tuning: Res<'w, FlatTuning>,
    look: Res<'w, MouseLook>,
    me: Single<
        'w,
        's,
        (&'static Grips, &'static Origin, &'static Velocity, &'static Tracking),
        With<LocalPlayer>,
    >,
    partners: Query<'w, 's, (&'static Id, &'static Avatar)>,
    mechanisms: Mechanisms<'w, 's>,
    consoles: Query<'w, 's, &'static Console>,
}

pub fn carry_on_grasp(
    context: GraspContext,
    intents: Intents,
    mut virtual_hands: ResMut<VirtualHands>,
) {
    let Some(mut grasp) = virtual_hands.grasp.take() else {
        return;
    };
    let (side, is_new) = (grasp.side, grasp.age == 0.0);
    grasp.age += context.clock.dt.max(f32::EPSILON);
    if !intents.held(&context.look).contains(&Intent::PickUp) {
        grasp.released_at.get_or_insert(grasp.age);
    }
    let is_climbing = matches!(grasp.target.what, Graspable::Hold(_));
    let ends_it = |intent| {
        matches!(intent, Intent::PickUp | Intent::Drop)
            || is_climbing && intent == Intent::Hold(Action::Crouch)
    };
    let is_ended = !is_new && intents.pressed(&context.look).any(ends_it);
    let has_item = context.me.0[side].has_item;
    let goes_on = !is_ended && context.advance(&mut grasp, is_new);
    // It keeps hold of a card that it is showing, and of a gun that it has torn away.
    virtual_hands.is_gripping[side] = match goes_on {
        true => {
            !matches!(grasp.phase, Phase::Reaching) || has_item && context.is_touched(grasp.target)
        }
        false => has_item,
    };
    virtual_hands.targets[side] =
        if goes_on { HandTarget::Placed(grasp.hand) } else { HandTarget::Ready };
    virtual_hands.grasp = goes_on.then_some(grasp);
}

impl GraspContext<'_, '_> {
    /// Whether it is a button or a reader, which a hand does not close on.
    pub fn is_touched(&self, target: Target) -> bool {
        let Graspable::Handle(id, _) = target.what else {
            return false;
        };
        self.mechanisms.get(id).is_some_and(|(rig, _)| rig.kind.worked_by != WorkedBy::Grip)
    }

    /// The player may have walked on since they asked for it.
    pub fn is_in_reach(&self, target: Target) -> bool {
        let eyes = **self.me.1 * self.look.head().pos;
        self.place_of(target).distance(eyes) < self.tuning.grasp.farthest.0
    }

    /// As it will be once the body has moved in this frame.
    fn in_play_space(&self, point: Vec3) -> Vec3 {
        let (_, origin, velocity, _) = *self.me;
        Pose::at(point - **velocity * self.clock.dt).within(**origin).pos
    }

    /// Returns false once it is over.
    fn advance(&self, grasp: &mut Grasp, is_new: bool) -> bool {
        let (tuning, dt, held) = (&self.tuning.grasp, self.clock.dt, self.me.0[grasp.side].held);
        match grasp.phase {
            Phase::Reaching => {
                // A hold that is going by cannot be waited for.
                let is_hurried = self.me.2.length() > tuning.speed.0
                    && matches!(grasp.target.what, Graspable::Hold(_));
                let left = if is_hurried { 0.0 } else { tuning.reach_time.0 - grasp.age };
                let share = if left > dt { dt / left } else { 1.0 };
                grasp.hand.pos =
                    grasp.hand.pos.lerp(self.in_play_space(self.place_of(grasp.target)), share);
                if self.is_touched(grasp.target) {
                    return grasp.age < tuning.reach_time.0 + tuning.patience.0;
                } else if left <= 0.0 && !is_new {
                    grasp.phase = Phase::Closing;
                }
                true
            }
            Phase::Closing | Phase::Holding => {
                let Some(held) = held else {
                    return false;
                };
                (grasp.target, grasp.phase) = (held, Phase::Holding);
                if let Graspable::Handle(id, _) = held.what {
                    let is_ready = self.me.3.hands[grasp.side].is_settled();
                    grasp.phase =
                        self.begin_working(id, held).filter(|_| is_ready).unwrap_or(Phase::Holding);
                } else {
                    grasp.hand.pos =
                        grasp.hand.pos.move_towards(self.posture(grasp), tuning.speed.0 * dt);
                }
                true
            }
            Phase::Working { .. } => held.is_some() && self.work(grasp).is_some(),
        }
    }

    /// Where it is now.
    fn place_of(&self, target: Target) -> Vec3 {
        let now = match target.what {
            Graspable::Handle(id, nth) => {
                self.mechanisms.get(id).and_then(|(rig, it)| rig.handles(it.position).nth(nth))
            }
            Graspable::Partner { id, side, .. } => {
                self.partners.iter().find(|it| *it.0 == id).map(|it| it.1.hands[side].pose)
            }
            _ => None,
        };
        now.unwrap_or(target.pose).pos
    }

    /// Where a hand that has hold comes to, in the play space.
    fn posture(&self, grasp: &Grasp) -> Vec3 {
        let (tuning, eyes) = (&self.tuning.grasp, self.look.head().pos);
        let hanging = |distance: f32| {
            let (way, limits) = (grasp.hand.pos - eyes, &tuning.hanging);
            eyes + horizontal(way)
                .clamp_length_max(distance)
                .with_y(way.y.min(limits.above.0).max(-limits.below.0))
        };
        match grasp.target.what {
            Graspable::Hold(Hold { kind: HoldKind::Line(_), .. }) => {
                hanging(tuning.hanging.from_line.0)
            }
            Graspable::Hold(_) | Graspable::Partner { bears: true, .. } => {
                hanging(tuning.hanging.from_wall.0)
            }
            Graspable::Partner { id, side, .. } => {
                let is_taken = self
                    .partners
                    .iter()
                    .any(|it| *it.0 == id && it.1.hands[side].holding.is_some());
                if is_taken {
                    self.look.posture(tuning.pulling, grasp.side)
                } else {
                    grasp.hand.pos
                }
            }
            Graspable::Guard(_, Socket::Neck) => self.look.posture(tuning.neck, grasp.side),
            Graspable::Guard(_, Socket::Weapon) => self.look.posture(tuning.pulling, grasp.side),
            Graspable::Guard(..) => self.look.posture(tuning.dragging, grasp.side),
            Graspable::Cable(_) => {
                let ports = self.consoles.iter().filter(|it| it.needs_hand() && it.ports.is_some());
                let ports = ports.map(|it| self.in_play_space(it.pad));
                ports
                    .min_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes)))
                    .unwrap_or(grasp.hand.pos)
            }
            Graspable::Handle(..) => grasp.hand.pos,
        }
    }

    /// It shuts what is mostly open, and otherwise opens it, away from the player if it can.
    fn begin_working(&self, id: Id, handle: Target) -> Option<Phase> {
        let (rig, state) = self.mechanisms.get(id)?;
        let away = handle.pose.pos - **self.me.1 * self.look.head().pos;
        let goal = match state.position {
            position if position.abs() > 0.5 => 0.0,
            0.0 if rig.kind.swings_both_ways => {
                rig.heading_of(handle.pose.pos, 0.0).dot(away).signum()
            }
            0.0 => 1.0,
            position => position.signum(),
        };
        Some(Phase::Working { wanted: state.position, goal, stalled: 0.0 })
    }

    /// None once it is over.
    fn work(&self, grasp: &mut Grasp) -> Option<()> {
        let (Phase::Working { wanted, goal, stalled }, Graspable::Handle(id, nth)) =
            (&mut grasp.phase, grasp.target.what)
        else {
            return None;
        };
        let ((rig, state), tuning, dt) =
            (self.mechanisms.get(id)?, &self.tuning.grasp, self.clock.dt);
        let seconds = match grasp.released_at {
            None => tuning.eased.0,
            Some(at) if at <= tuning.tap.0 => tuning.brisk.0,
            // It stands still for a moment first, or the door would run on.
            Some(at) => return (grasp.age < at + tuning.reach_time.0).then_some(()),
        };
        let (way, before) = ((*goal - state.position).signum(), *wanted);
        *wanted = (before + way * dt / seconds.max(dt))
            .clamp(state.position - LEAD, state.position + LEAD);
        *stalled = if *wanted == before { *stalled + dt } else { 0.0 };
        if (*goal - *wanted) * way < 0.0 && !rig.kind.swings_both_ways {
            *wanted = *goal + way * LEAD;
        } else if (*goal - *wanted) * way < 0.0 {
            *wanted = *goal;
        }
        grasp.hand.pos = self.in_play_space(rig.handles(*wanted).nth(nth)?.pos);
        let is_there = (state.position - *goal).abs() < LEAD / 4.0 && before == *wanted;
        (!is_there && *stalled < tuning.patience.0).then_some(())
    }
}
