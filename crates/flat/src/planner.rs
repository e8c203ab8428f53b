//! Turns one key press into the gestures that a player's hands would make.

use bevy::prelude::*;
use parapet_core::{
    avatar::Socket,
    grip::{Graspable, Target},
    input::Action,
    item::Reserve,
    math::Side,
};

use crate::{
    bindings::Intent,
    context::HandContext,
    virtual_hands::{
        Gesture::{self, *},
        HandTarget, VirtualHands,
    },
};

/// The gestures, or why the key is refused.
type Plan = Result<Vec<Gesture>, &'static str>;

pub struct Planner<'a, 'w, 's> {
    context: &'a HandContext<'w, 's>,
    main: Side,
    pub off: Side,
}

impl<'a, 'w, 's> Planner<'a, 'w, 's> {
    pub fn new(context: &'a HandContext<'w, 's>) -> Self {
        let main = context.settings.main_hand();
        Self { context, main, off: main.other() }
    }

    pub fn carry_out(&self, intent: Intent, looked_at: Option<Entity>, reserve: &Reserve) -> Plan {
        let carries_thing = self.context.carried_thing().is_some();
        let needs_off_hand = looked_at.is_some_and(|item| !self.context.guns.contains(item));
        match intent {
            Intent::Drop if self.is_lifting() => Ok(vec![Open(self.main), Open(self.off)]),
            Intent::ThrowGun if self.is_lifting() => Ok(vec![Open(self.main), Throw(self.off)]),
            _ if self.is_lifting() => Err("hand_full"),
            Intent::Drop if carries_thing => Ok(vec![Open(self.off)]),
            Intent::ThrowGun if carries_thing => Ok(vec![Throw(self.off)]),
            Intent::Reload | Intent::ThrowMagazine if carries_thing => Err("hand_full"),
            Intent::PickUp if carries_thing && needs_off_hand => Err("hand_full"),

            Intent::Reload => self.reload(reserve),
            Intent::PickUp => looked_at.ok_or("nothing_in_reach").map(|item| self.pick_up(item)),
            Intent::Holster(number) => self.use_holster(number),
            Intent::ThrowMagazine => self.throw_magazine(reserve),
            Intent::ThrowGun => self.let_go_of_gun(Throw(self.main)),
            _ => self.let_go_of_gun(Open(self.main)),
        }
    }

    fn is_lifting(&self) -> bool {
        let [main, off] = [self.main, self.off].map(|side| self.context.hands.item_in(side));
        self.context.carried_thing().is_some() && main == off
    }

    /// The off hand leaves a gun's foregrip to be free.
    pub fn free_hand(&self) -> Option<Side> {
        match self.context.carried_thing() {
            None => Some(self.off),
            Some(_) => self.context.hands.item_in(self.main).is_none().then_some(self.main),
        }
    }

    /// The hand for a hold, a handle or a person.
    pub fn grasping_hand(&self, target: Target, is_touched: bool) -> Result<Side, &'static str> {
        let is_main_free = self.context.hands.item_in(self.main).is_none();
        match target.what {
            Graspable::Guard(_, Socket::Weapon) if is_main_free => Ok(self.main),
            _ if is_touched && !self.is_lifting() => Ok(self.off),
            _ => self.free_hand().ok_or("hand_full"),
        }
    }

    fn empty_holster(&self) -> Option<usize> {
        self.context.belt.holsters.iter().position(|holster| holster.item.is_none())
    }

    /// Holsters the thing, or failing that the gun.
    pub fn free_a_hand(&self) -> Option<Vec<Gesture>> {
        let slot = self.empty_holster()?;
        let side = match self.context.carried_thing() {
            Some(thing) if self.context.thing_tuning.fits_holster(thing) => self.off,
            _ => self.context.held_gun().map(|_| self.main)?,
        };
        Some(vec![
            self.shift(side, HandTarget::Holster(slot)),
            Open(side),
            self.shift(side, HandTarget::Ready),
        ])
    }

    fn reach(&self, side: Side, target: HandTarget) -> Gesture {
        Move(side, target, self.context.tuning.long_move.0)
    }

    fn shift(&self, side: Side, target: HandTarget) -> Gesture {
        Move(side, target, self.context.tuning.short_move.0)
    }

    /// The second hand supports a gun, and a hand with nothing in it opens.
    pub fn idle(&self, virtual_hands: &VirtualHands) -> Vec<Gesture> {
        let (main, off, hands) = (self.main, self.off, *self.context.hands);
        let carried = self.context.carried_thing();
        let carries_thing = carried.is_some();
        let is_heavy = carried.is_some_and(|it| self.context.thing_tuning.is_heavy(it));
        let carrying = if is_heavy { HandTarget::Dragging } else { HandTarget::Ready };
        match self.context.held_gun() {
            _ if self.is_lifting() => {
                let astray = [main, off]
                    .into_iter()
                    .filter(|&side| virtual_hands.targets[side] != HandTarget::Lifting);
                astray.map(|side| self.shift(side, HandTarget::Lifting)).collect()
            }
            // A gun that was put in an open hand could not be let go.
            Some(_) if !virtual_hands.is_gripping[main] => vec![Close(main)],
            None if carries_thing && virtual_hands.is_gripping[main] => vec![Open(main)],
            _ if carries_thing && virtual_hands.targets[off] != carrying => {
                vec![self.shift(off, carrying)]
            }
            None if virtual_hands.targets[main] != HandTarget::Ready => {
                vec![self.shift(main, HandTarget::Ready)]
            }
            _ if carries_thing => Vec::new(),
            Some((gun, ..)) if hands.on(gun, Socket::Foregrip).is_none() => {
                vec![
                    Open(off),
                    self.shift(off, HandTarget::OnGun(Socket::Foregrip, 0.0)),
                    Close(off),
                ]
            }
            None if virtual_hands.is_gripping[main]
                || virtual_hands.is_gripping[off]
                || virtual_hands.targets[off] != HandTarget::Ready =>
            {
                vec![Open(off), Open(main), self.shift(off, HandTarget::Ready)]
            }
            _ => Vec::new(),
        }
    }

    /// It keeps hold of a thing.
    pub fn free_off_hand(&self) -> Option<Gesture> {
        self.context.carried_thing().is_none().then_some(Open(self.off))
    }

    pub fn touch(&self, thing: Entity, virtual_hands: &VirtualHands) -> Vec<Gesture> {
        match virtual_hands.targets[self.off] == HandTarget::Touching(thing) {
            true => Vec::new(),
            false => self
                .free_off_hand()
                .into_iter()
                .chain([self.reach(self.off, HandTarget::Touching(thing))])
                .collect(),
        }
    }

    /// Only the look of it: the key itself is the blow.
    pub fn strike(&self) -> Vec<Gesture> {
        vec![
            Move(self.main, HandTarget::Striking, self.context.tuning.blow.0),
            self.reach(self.main, HandTarget::Ready),
        ]
    }

    fn reload(&self, reserve: &Reserve) -> Plan {
        let (entity, gun, spec) = self.context.held_gun().ok_or("no_gun_held")?;
        let (off, tuning) = (self.off, &self.context.tuning);
        let (_, kind, chamber) = self.context.items.get(entity).or(Err("no_gun_held"))?;
        let loaded = gun.magazine().and_then(|magazine| self.context.items.get(magazine).ok());
        let loaded = loaded.map(|(_, _, rounds)| **rounds);
        let (seat, clear) = (spec.well.length, HandTarget::InWell(-tuning.clearance.0));
        let can_improve = loaded != Some(spec.magazine_size) && reserve.fitting(kind) > 0;
        let mut gestures = Vec::new();
        if can_improve {
            match loaded {
                // An empty magazine is dropped, and any other goes back in the pouch.
                Some(0) => gestures
                    .extend([Press(Action::eject(self.main)), self.reach(off, HandTarget::Pouch)]),
                Some(_) => gestures.extend([
                    self.shift(off, HandTarget::InWell(seat)),
                    Close(off),
                    self.shift(off, clear),
                    self.reach(off, HandTarget::Pouch),
                    Open(off),
                ]),
                None => gestures.push(self.reach(off, HandTarget::Pouch)),
            }
            let home = HandTarget::InWell(seat + tuning.overshoot.0);
            gestures.extend([
                Close(off),
                self.reach(off, clear),
                self.shift(off, HandTarget::InWell(0.0)),
                self.shift(off, home),
                Open(off),
            ]);
        }
        if **chamber == 0 && (can_improve || loaded > Some(0)) {
            let pulled =
                HandTarget::OnGun(Socket::Handle, spec.handle_travel.0 + tuning.overshoot.0);
            gestures.extend([
                self.reach(off, HandTarget::OnGun(Socket::Handle, 0.0)),
                Close(off),
                self.shift(off, pulled),
                Open(off),
            ]);
        }
        match (gestures.is_empty(), loaded == Some(spec.magazine_size)) {
            (false, _) => Ok(gestures),
            (true, true) => Err("already_loaded"),
            (true, false) => Err("pouch_empty"),
        }
    }

    fn pick_up(&self, item: Entity) -> Vec<Gesture> {
        let is_free = self.context.ownerships.get(item).ok().is_none_or(|it| it.is_free());
        let (main, off) = (self.main, self.off);
        let point = if is_free { HandTarget::Pointing(item) } else { HandTarget::Touching(item) };
        if let Some((thing, _)) = self.context.thing(item) {
            let (tuning, on_it) = (&self.context.thing_tuning, HandTarget::Touching(item));
            let mut gestures = vec![
                self.shift(off, if tuning.can_be_pulled(thing) { point } else { on_it }),
                Close(off),
            ];
            // With a gun in the other hand, a heavy one is dragged.
            if tuning.is_heavy(thing) && self.context.held_gun().is_none() {
                gestures.extend([self.shift(main, on_it), Close(main)]);
            }
            return gestures;
        }
        if !self.context.guns.contains(item) {
            let stow =
                [self.reach(off, HandTarget::Pouch), Open(off), self.shift(off, HandTarget::Ready)];
            let pull = self.shift(off, if is_free { point } else { HandTarget::Ready });
            return [self.shift(off, point), Close(off), pull].into_iter().chain(stow).collect();
        }
        let mut gestures = self.free_main_hand(None);
        gestures.extend([
            self.shift(main, point),
            Close(main),
            self.reach(main, HandTarget::Ready),
        ]);
        gestures
    }

    /// Whether that holster's key is for a thing, which is the off hand's work.
    pub fn is_for_thing(&self, number: u8) -> bool {
        let fits = |thing| self.context.thing_tuning.fits_holster(thing);
        self.context.belt.holsters.get(slot_of(number)).is_some_and(|holster| match holster.item {
            Some(item) => self.context.things.contains(item),
            None => self.context.carried_thing().is_some_and(fits),
        })
    }

    fn use_holster(&self, number: u8) -> Plan {
        let (slot, off) = (slot_of(number), self.off);
        let holster = self.context.belt.holsters.get(slot).ok_or("no_such_holster")?;
        if self.is_for_thing(number) {
            let work = match (holster.item, self.context.carried_thing()) {
                (Some(_), Some(_)) => return Err("hand_full"),
                (Some(_), None) => Close(off),
                (None, _) => Open(off),
            };
            return Ok(vec![
                self.reach(off, HandTarget::Holster(slot)),
                work,
                self.reach(off, HandTarget::Ready),
            ]);
        }
        let mut gestures = self.free_main_hand(holster.item.is_none().then_some(slot));
        if holster.item.is_some() {
            gestures.extend([self.shift(self.main, HandTarget::Holster(slot)), Close(self.main)]);
        } else if gestures.is_empty() {
            return Err("holster_empty");
        }
        gestures.push(self.reach(self.main, HandTarget::Ready));
        Ok(gestures)
    }

    fn let_go_of_gun(&self, how: Gesture) -> Plan {
        self.context.held_gun().ok_or("no_gun_held").map(|_| vec![how])
    }

    fn throw_magazine(&self, reserve: &Reserve) -> Plan {
        let (gun, off) = (self.context.held_gun().ok_or("no_gun_held")?.0, self.off);
        if self.context.items.get(gun).is_ok_and(|(_, kind, _)| reserve.fitting(kind) == 0) {
            return Err("pouch_empty");
        }
        Ok(vec![
            self.reach(off, HandTarget::Pouch),
            Close(off),
            self.reach(off, HandTarget::Ready),
            Throw(off),
        ])
    }

    /// Holsters the gun, or with every holster full, drops it.
    fn free_main_hand(&self, preferred: Option<usize>) -> Vec<Gesture> {
        match (self.context.held_gun(), preferred.or(self.empty_holster())) {
            (None, _) => Vec::new(),
            (Some(_), Some(slot)) => {
                vec![self.shift(self.main, HandTarget::Holster(slot)), Open(self.main)]
            }
            (Some(_), None) => vec![Open(self.main)],
        }
    }
}

/// Keys count holsters from 1.
fn slot_of(number: u8) -> usize {
    usize::from(number).wrapping_sub(1)
}
