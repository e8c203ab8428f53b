//! Things that a player might try, whether or not they make sense at the time.

use proptest::prelude::{Just, Strategy, prop_oneof};

use crate::guns::prelude::*;

#[derive(Clone, Copy, Debug)]
pub enum Fumble {
    /// For that many seconds.
    Fire(f32),
    /// Puts the trigger down or lets it up, and leaves it so.
    Trigger,
    Select,
    Eject,
    Draw,
    /// Offers a magazine from the pouch, to that share of the well's depth.
    Load(f32, Vec3),
    /// Pulls the seated magazine out by that many metres.
    Strip(f32),
    /// Pulls the handle that share of its travel, and may keep hold of it.
    Rack(f32, bool),
    Support,
    Pass,
    Stow,
    LetGo,
    Drop,
    Holster,
    /// Reaches for one of the things that are about.
    Fetch(usize),
    /// Moves and turns the gun hand, or the other.
    Wave(bool, Vec3, Vec3),
}

fn within(limit: f32) -> impl Strategy<Value = Vec3> {
    proptest::array::uniform3(-limit..limit).prop_map(Vec3::from_array)
}

pub fn any() -> impl Strategy<Value = Fumble> {
    use Fumble::*;
    let either = || proptest::bool::ANY;
    prop_oneof![
        6 => (0.0..0.4_f32).prop_map(Fire),
        1 => Just(Trigger),
        1 => Just(Select),
        4 => Just(Eject),
        1 => Just(Draw),
        5 => (0.3..1.6_f32, within(0.5)).prop_map(|(share, askew)| Load(share, askew)),
        2 => (0.0..0.25_f32).prop_map(Strip),
        4 => (0.3..1.5_f32, either()).prop_map(|(share, keeps)| Rack(share, keeps)),
        1 => Just(Support),
        2 => Just(Pass),
        1 => Just(Stow),
        2 => Just(LetGo),
        2 => Just(Drop),
        1 => Just(Holster),
        2 => (0..8_usize).prop_map(Fetch),
        4 => (either(), within(0.3), within(2.0)).prop_map(|(main, by, turn)| Wave(main, by, turn)),
    ]
}

impl Fumble {
    pub fn perform(self, shooter: &mut Shooter) {
        let (main, off, well) = (shooter.main, shooter.off, shooter.design.well.length);
        // Little would happen with the gun left on the floor.
        if !matches!(self, Self::Fetch(_)) && shooter.held_in(main) != Some(shooter.id) {
            fetch(shooter, main, shooter.gun().pose.pos);
            shooter.move_gun(READY.for_side(main));
        }
        let has_magazine = shooter.now.hand(off).socket == Some(Socket::Hold);
        match self {
            Self::Fire(seconds) => shooter.hold_trigger(seconds),
            Self::Trigger => {
                shooter.controller(main).trigger = 1.0 - shooter.controller(main).trigger
            }
            Self::Select => shooter.tap(Action::FireMode),
            Self::Eject => shooter.press_eject(),
            Self::Draw => fetch(shooter, off, shooter.now.player.pouch),
            Self::Load(share, askew) => {
                if !has_magazine {
                    fetch(shooter, off, shooter.now.player.pouch);
                }
                let askew = Pose::new(askew * 0.05, Quat::from_scaled_axis(askew));
                shooter.offer(-CLEAR, askew);
                shooter.offer(share * well, askew);
            }
            Self::Strip(metres) => {
                fetch(shooter, off, shooter.offering(well, Pose::IDENTITY).pos);
                shooter.offer(well - metres, Pose::IDENTITY);
            }
            Self::Rack(share, keeps_hold) => {
                shooter.open(off);
                shooter.pull_handle(share);
                shooter.controller(off).grip = f32::from(keeps_hold);
            }
            Self::Support => fetch(shooter, off, shooter.socket("foregrip").pos),
            Self::Pass => {
                shooter.open(off);
                shooter.take_hold("grip");
                shooter.open(main);
            }
            Self::Stow => shooter.stow(),
            Self::LetGo => shooter.open(off),
            Self::Drop => shooter.open(main),
            Self::Holster => {
                shooter.move_hand_to(main, shooter.now.player.holsters[0]);
                shooter.open(main);
            }
            Self::Fetch(index) => {
                let items = &shooter.now.items;
                let pos = items[index % items.len()].pose.pos;
                fetch(shooter, off, pos);
            }
            Self::Wave(is_main, by, turn) => {
                let side = if is_main { main } else { off };
                let to = READY.for_side(side) * Pose::new(by, Quat::from_scaled_axis(turn));
                shooter.move_hand_over(side, to, 0.5);
            }
        }
        shooter.step();
        if shooter.held_in(off) == Some(shooter.id) && shooter.held_in(main) != Some(shooter.id) {
            (shooter.main, shooter.off) = (off, main);
        }
    }
}

fn fetch(shooter: &mut Shooter, side: Side, pos: Vec3) {
    shooter.open(side);
    shooter.move_hand_to(side, pos);
    shooter.close(side);
}
