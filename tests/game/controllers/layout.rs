//! What each stick, pad and button does.

use bevy::prelude::*;
use parapet::Game;
use parapet_core::{
    Action::{self, *},
    Controls, Id, Mode, Settings, Side, Sided, Socket,
    avatar::Avatar,
    settings::Thumb,
};
use parapet_xr::{Controller, ControllerLayout, MenuHold};

use crate::measure::assert_near;

struct Thumbs {
    game: Game,
    settings: Settings,
    avatar: Avatar,
    controls: Controls,
}

impl Thumbs {
    fn new() -> Self {
        let game = super::game_with_controller_data();
        let mut avatar = Avatar::default();
        avatar.head.pos = Vec3::Y * 1.7;
        Self { game, settings: default(), avatar, controls: default() }
    }

    /// Reads one frame, in which the other controller is at rest. Returns the buttons held.
    fn work(&mut self, side: Side, work: impl FnOnce(&mut Controller)) -> Vec<Action> {
        let mut controllers = Sided::<Controller>::default();
        work(&mut controllers[side]);
        let tuning = self.game.world_mut().resource();
        let layout = ControllerLayout { settings: &self.settings, avatar: &self.avatar, tuning };
        layout.apply(controllers, &mut self.controls);
        self.controls.held.iter().copied().collect()
    }
}

#[test]
fn one_hand_moves_and_glides_and_the_other_turns_and_jumps_mirrored_for_the_left_handed() {
    for main in Side::BOTH {
        let (mut thumbs, off) = (Thumbs::new(), main.other());
        thumbs.settings.left_handed = main == Side::Left;
        assert_eq!(thumbs.work(off, |it| it.stick = Vec2::X), []);
        assert_eq!((thumbs.controls.movement, thumbs.controls.turn), (Vec2::X, 0.0));
        assert_eq!(thumbs.work(main, |it| it.stick = Vec2::X), []);
        assert_eq!((thumbs.controls.movement, thumbs.controls.turn), (Vec2::ZERO, 1.0));
        assert_eq!(thumbs.work(off, |it| it.stick_click = true), [Sprint]);
        assert_eq!(thumbs.work(off, |it| it.lower = true), [Glide]);
        assert_eq!(thumbs.work(off, |it| it.menu = true), [Menu]);
        assert_eq!(thumbs.work(main, |it| it.stick_click = true), [Mass]);
        assert_eq!(thumbs.work(main, |it| it.lower = true), [Jump, Hover]);
        assert_eq!(thumbs.work(main, |it| it.stick = Vec2::Y), [Dash]);
        assert_eq!(thumbs.work(main, |it| it.stick = Vec2::new(0.6, -0.8)), [Crouch]);
        assert_eq!(thumbs.controls.turn, 0.0);
    }
}

#[test]
fn a_stick_that_drifts_is_at_rest_and_one_in_a_corner_is_no_faster() {
    let mut thumbs = Thumbs::new();
    thumbs.work(Side::Left, |it| it.stick = Vec2::splat(0.05));
    assert_eq!(thumbs.controls.movement, Vec2::ZERO);
    thumbs.work(Side::Left, |it| it.stick = Vec2::ONE);
    assert_near(thumbs.controls.movement.length(), 1.0, 1e-5);
}

#[test]
fn a_click_starts_a_sprint_that_lasts_until_the_stick_comes_back() {
    let mut thumbs = Thumbs::new();
    thumbs.work(Side::Left, |it| (it.stick, it.stick_click) = (Vec2::Y, true));
    assert_eq!(thumbs.work(Side::Left, |it| it.stick = Vec2::Y), [Sprint]);
    assert_eq!(thumbs.work(Side::Left, |_| ()), []);
    assert_eq!(thumbs.work(Side::Left, |it| it.stick = Vec2::Y), []);
}

#[test]
fn the_upper_button_ejects_in_the_gun_hand_and_selects_in_the_other() {
    for side in Side::BOTH {
        let mut thumbs = Thumbs::new();
        thumbs.avatar.hands[side].holding = Some((Id(1), Socket::Grip));
        thumbs.avatar.hands[side.other()].holding = Some((Id(1), Socket::Foregrip));
        assert_eq!(thumbs.work(side, |it| it.upper = true), [Action::eject(side)]);
        assert_eq!(thumbs.work(side.other(), |it| it.upper = true), [FireMode]);
    }
}

#[test]
fn only_an_empty_hands_trigger_grapples() {
    let mut thumbs = Thumbs::new();
    thumbs.controls.hands.right.trigger = 1.0;
    assert_eq!(thumbs.work(Side::Right, |_| ()), [Grapple]);
    thumbs.avatar.hands.right.holding = Some((Id(1), Socket::Grip));
    assert_eq!(thumbs.work(Side::Right, |_| ()), []);
}

#[test]
fn at_the_chest_that_trigger_cloaks_and_a_pull_keeps_the_meaning_that_it_began_with() {
    for side in Side::BOTH {
        let mut thumbs = Thumbs::new();
        let chest = thumbs.avatar.cloak_unit().pos + Vec3::new(0.07, -0.05, -0.07);
        let ahead = chest + Vec3::NEG_Z * 0.4;
        for (places, action) in [([chest, ahead], Cloak), ([ahead, chest], Grapple)] {
            thumbs.controls.hands[side].trigger = 1.0;
            for place in places {
                thumbs.avatar.hands[side].pose.pos = place;
                assert_eq!(thumbs.work(side, |_| ()), [action]);
            }
            thumbs.controls.hands[side].trigger = 0.0;
            assert_eq!(thumbs.work(side, |_| ()), []);
        }
    }
}

#[test]
fn on_a_rope_the_turning_stick_reels_and_is_no_dash_when_the_rope_goes() {
    let mut thumbs = Thumbs::new();
    for mode in [Mode::Grapple, Mode::Air] {
        thumbs.avatar.moves.mode = mode;
        assert_eq!(thumbs.work(Side::Right, |it| it.stick = Vec2::Y), []);
        assert_eq!(thumbs.controls.rope, 1.0);
    }
    thumbs.work(Side::Right, |_| ());
    assert_eq!(thumbs.work(Side::Right, |it| it.stick = Vec2::Y), [Dash]);
}

#[test]
fn a_wands_pad_steers_at_a_touch_and_turns_only_at_a_click() {
    let mut thumbs = Thumbs::new();
    thumbs.work(Side::Left, |it| it.stick_pad = Vec2::Y);
    assert_eq!(thumbs.controls.movement, Vec2::Y);
    thumbs.work(Side::Right, |it| it.stick_pad = Vec2::X);
    assert_eq!(thumbs.controls.turn, 0.0);
    let click =
        |at: Vec2| move |it: &mut Controller| (it.stick_pad, it.stick_pad_click) = (at, true);
    assert_eq!(thumbs.work(Side::Right, click(Vec2::NEG_X * 0.8)), []);
    assert_eq!(thumbs.controls.turn, -1.0);
    assert_eq!(thumbs.work(Side::Right, click(Vec2::ZERO)), [Jump, Hover]);
    assert_eq!(thumbs.work(Side::Right, click(Vec2::splat(0.6))), [Mass]);
    assert_eq!(thumbs.work(Side::Left, click(Vec2::Y)), [Sprint]);
}

#[test]
fn a_mixed_reality_pads_halves_are_the_two_buttons() {
    let mut thumbs = Thumbs::new();
    let click =
        |at: Vec2| move |it: &mut Controller| (it.button_pad, it.button_pad_click) = (at, true);
    assert_eq!(thumbs.work(Side::Right, click(Vec2::NEG_Y)), [Jump, Hover]);
    assert_eq!(thumbs.work(Side::Right, click(Vec2::Y)), [FireMode]);
    assert_eq!(thumbs.work(Side::Right, |it| it.button_pad = Vec2::Y), []);
}

#[test]
fn sticks_can_be_swapped_and_a_sprint_made_to_need_its_click() {
    let mut thumbs = Thumbs::new();
    (thumbs.settings.swap_sticks, thumbs.settings.hold_sprint) = (true, true);
    assert_eq!(thumbs.work(Side::Left, |it| it.lower = true), [Jump, Hover]);
    assert_eq!(
        thumbs.work(Side::Right, |it| (it.stick, it.stick_click) = (Vec2::Y, true)),
        [Sprint]
    );
    assert_eq!(thumbs.work(Side::Right, |it| it.stick = Vec2::Y), []);
    assert_eq!(thumbs.controls.movement, Vec2::Y);
}

#[test]
fn a_button_that_is_moved_onto_another_changes_places_with_it() {
    let mut thumbs = Thumbs::new();
    let (buttons, all) = (&mut thumbs.settings.buttons, Thumb::ALL.iter().copied());
    *buttons = buttons.rebound(Thumb::TurningLower, Thumb::MovingStick, all);
    assert_eq!(thumbs.work(Side::Left, |it| it.stick_click = true), [Jump, Hover]);
    assert_eq!(thumbs.work(Side::Right, |it| it.lower = true), [Sprint]);
    assert_eq!(thumbs.work(Side::Left, |it| it.lower = true), [Glide]);
}

#[test]
fn a_long_press_of_the_moving_stick_or_pad_at_rest_is_the_menu_button() {
    let mut thumbs = Thumbs::new();
    let mut is_menu_after = |mode, presses: &[(Side, Controller, f32)]| {
        thumbs.avatar.moves.mode = mode;
        let (world, mut hold) = (&*thumbs.game.world_mut(), MenuHold::default());
        let layout = ControllerLayout {
            settings: &thumbs.settings,
            avatar: &thumbs.avatar,
            tuning: world.resource(),
        };
        presses.iter().fold(false, |_, &(side, thumb, seconds)| {
            let controllers = Sided::from_fn(|it| if it == side { thumb } else { default() });
            hold.is_down((&layout, world.resource()), controllers, seconds)
        })
    };
    let stick = Controller { stick_click: true, stick: Vec2::X * 0.2, ..default() };
    let pad = Controller { stick_pad_click: true, ..default() };
    let sprint = Controller { stick: Vec2::Y, ..stick };
    assert!(is_menu_after(Mode::Ground, &[(Side::Left, stick, 0.8)]));
    assert!(is_menu_after(Mode::Wall, &[(Side::Left, pad, 0.8)]));
    assert!(!is_menu_after(Mode::Ground, &[(Side::Left, stick, 0.5)]));
    assert!(!is_menu_after(Mode::Ground, &[(Side::Right, stick, 5.0)]));
    assert!(!is_menu_after(Mode::Ground, &[(Side::Left, sprint, 1.0), (Side::Left, stick, 5.0)]));
    assert!(!is_menu_after(Mode::Glide, &[(Side::Left, pad, 5.0)]), "a wand's pad holds the wings");
}
