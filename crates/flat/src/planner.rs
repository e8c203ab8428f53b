//! Turns one key press into the gestures that a player's hands would make.

use bevy::prelude::*;
use parapet_core::{avatar::Socket, input::Action, item::Reserve, math::Side};

use crate::{
    bindings::Intent,
    puppet::{
        Gesture::{self, *},
        Place, Puppet,
    },
    scene::Scene,
};

/// The gestures, or why the key is refused.
type Plan = Result<Vec<Gesture>, &'static str>;

pub struct Planner<'a, 'w, 's> {
    scene: &'a Scene<'w, 's>,
    main: Side,
    pub off: Side,
}

impl<'a, 'w, 's> Planner<'a, 'w, 's> {
    pub fn new(scene: &'a Scene<'w, 's>) -> Self {
        let main = scene.settings.main_hand();
        Self { scene, main, off: main.other() }
    }

    pub fn carry_out(&self, intent: Intent, looked_at: Option<Entity>, reserve: &Reserve) -> Plan {
        let carries_core = self.scene.carries_core();
        let needs_off_hand = looked_at.is_some_and(|item| !self.scene.guns.contains(item));
        match intent {
            Intent::Drop if carries_core => Ok(vec![Open(self.off)]),
            Intent::ThrowGun if carries_core => Ok(vec![Throw(self.off)]),
            Intent::Reload | Intent::ThrowMagazine if carries_core => Err("hand_full"),
            Intent::PickUp if carries_core && needs_off_hand => Err("hand_full"),

            Intent::Reload => self.reload(reserve),
            Intent::PickUp => looked_at.ok_or("nothing_in_reach").map(|item| self.pick_up(item)),
            Intent::Holster(number) => self.use_holster(usize::from(number).wrapping_sub(1)),
            Intent::ThrowMagazine => self.throw_magazine(reserve),
            Intent::ThrowGun => self.let_go_of_gun(Throw(self.main)),
            _ => self.let_go_of_gun(Open(self.main)),
        }
    }

    fn reach(&self, side: Side, place: Place) -> Gesture {
        Move(side, place, self.scene.tuning.long_move.0)
    }

    fn shift(&self, side: Side, place: Place) -> Gesture {
        Move(side, place, self.scene.tuning.short_move.0)
    }

    /// The second hand supports a gun, and a hand with nothing in it opens.
    pub fn idle(&self, puppet: &Puppet) -> Vec<Gesture> {
        let (main, off, hands) = (self.main, self.off, *self.scene.hands);
        let carries_core = self.scene.carries_core();
        match self.scene.held_gun() {
            // A gun that was put in an open hand could not be let go.
            Some(_) if !puppet.is_gripping[main] => vec![Close(main)],
            None if carries_core && puppet.is_gripping[main] => vec![Open(main)],
            _ if carries_core && puppet.places[off] != Place::Ready => {
                vec![self.shift(off, Place::Ready)]
            }
            _ if carries_core => Vec::new(),
            Some((gun, ..)) if hands.on(gun, Socket::Foregrip).is_none() => {
                vec![Open(off), self.shift(off, Place::OnGun(Socket::Foregrip, 0.0)), Close(off)]
            }
            None if puppet.is_gripping[main]
                || puppet.is_gripping[off]
                || puppet.places[off] != Place::Ready =>
            {
                vec![Open(off), Open(main), self.shift(off, Place::Ready)]
            }
            _ => Vec::new(),
        }
    }

    /// It keeps hold of the core.
    pub fn free_off_hand(&self) -> Option<Gesture> {
        (!self.scene.carries_core()).then_some(Open(self.off))
    }

    pub fn touch(&self, thing: Entity, puppet: &Puppet) -> Vec<Gesture> {
        match puppet.places[self.off] == Place::Touching(thing) {
            true => Vec::new(),
            false => self
                .free_off_hand()
                .into_iter()
                .chain([self.reach(self.off, Place::Touching(thing))])
                .collect(),
        }
    }

    /// Only the look of it: the key itself is the blow.
    pub fn strike(&self) -> Vec<Gesture> {
        vec![
            Move(self.main, Place::Striking, self.scene.tuning.blow.0),
            self.reach(self.main, Place::Ready),
        ]
    }

    fn reload(&self, reserve: &Reserve) -> Plan {
        let (entity, gun, spec) = self.scene.held_gun().ok_or("no_gun_held")?;
        let (off, tuning) = (self.off, &self.scene.tuning);
        let (_, kind, chamber) = self.scene.items.get(entity).or(Err("no_gun_held"))?;
        let loaded = gun.magazine().and_then(|magazine| self.scene.items.get(magazine).ok());
        let loaded = loaded.map(|(_, _, rounds)| **rounds);
        let (seat, clear) = (spec.well.length, Place::InWell(-tuning.clearance.0));
        let can_improve = loaded != Some(spec.magazine_size) && reserve.fitting(kind) > 0;
        let mut gestures = Vec::new();
        if can_improve {
            match loaded {
                // An empty magazine is dropped, and any other goes back in the pouch.
                Some(0) => gestures
                    .extend([Press(Action::eject(self.main)), self.reach(off, Place::Pouch)]),
                Some(_) => gestures.extend([
                    self.shift(off, Place::InWell(seat)),
                    Close(off),
                    self.shift(off, clear),
                    self.reach(off, Place::Pouch),
                    Open(off),
                ]),
                None => gestures.push(self.reach(off, Place::Pouch)),
            }
            let home = Place::InWell(seat + tuning.overshoot.0);
            gestures.extend([
                Close(off),
                self.reach(off, clear),
                self.shift(off, Place::InWell(0.0)),
                self.shift(off, home),
                Open(off),
            ]);
        }
        if **chamber == 0 && (can_improve || loaded > Some(0)) {
            let pulled = Place::OnGun(Socket::Handle, spec.handle_travel.0 + tuning.overshoot.0);
            gestures.extend([
                self.reach(off, Place::OnGun(Socket::Handle, 0.0)),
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
        let is_free = self.scene.custodies.get(item).is_ok_and(|custody| custody.is_free());
        let (main, off) = (self.main, self.off);
        let point = if is_free { Place::Pointing(item) } else { Place::Touching(item) };
        if self.scene.is_core(item) {
            return vec![self.shift(off, point), Close(off), self.reach(off, Place::Ready)];
        }
        if !self.scene.guns.contains(item) {
            let stow = [self.reach(off, Place::Pouch), Open(off), self.shift(off, Place::Ready)];
            let pull = self.shift(off, if is_free { point } else { Place::Ready });
            return [self.shift(off, point), Close(off), pull].into_iter().chain(stow).collect();
        }
        let mut gestures = self.free_main_hand(None);
        gestures.extend([self.shift(main, point), Close(main), self.reach(main, Place::Ready)]);
        gestures
    }

    fn use_holster(&self, slot: usize) -> Plan {
        let holster = self.scene.belt.holsters.get(slot).ok_or("no_such_holster")?;
        let mut gestures = self.free_main_hand(holster.gun.is_none().then_some(slot));
        if holster.gun.is_some() {
            gestures.extend([self.shift(self.main, Place::Holster(slot)), Close(self.main)]);
        } else if gestures.is_empty() {
            return Err("holster_empty");
        }
        gestures.push(self.reach(self.main, Place::Ready));
        Ok(gestures)
    }

    fn let_go_of_gun(&self, how: Gesture) -> Plan {
        self.scene.held_gun().ok_or("no_gun_held").map(|_| vec![how])
    }

    fn throw_magazine(&self, reserve: &Reserve) -> Plan {
        let (gun, off) = (self.scene.held_gun().ok_or("no_gun_held")?.0, self.off);
        if self.scene.items.get(gun).is_ok_and(|(_, kind, _)| reserve.fitting(kind) == 0) {
            return Err("pouch_empty");
        }
        Ok(vec![
            self.reach(off, Place::Pouch),
            Close(off),
            self.reach(off, Place::Ready),
            Throw(off),
        ])
    }

    /// Holsters the gun, or with every holster full, drops it.
    fn free_main_hand(&self, preferred: Option<usize>) -> Vec<Gesture> {
        let empty = self.scene.belt.holsters.iter().position(|holster| holster.gun.is_none());
        match (self.scene.held_gun(), preferred.or(empty)) {
            (None, _) => Vec::new(),
            (Some(_), Some(slot)) => {
                vec![self.shift(self.main, Place::Holster(slot)), Open(self.main)]
            }
            (Some(_), None) => vec![Open(self.main)],
        }
    }
}
