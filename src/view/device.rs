//! Moves play between the headset and the flat screen, as the headset comes and goes. The game
//! itself runs on, and so does a connection to friends.

use bevy::prelude::*;
use parapet_core::{
    avatar::Avatar,
    courier::LocalPlayer,
    frame::Frame,
    input::{Action, Device},
    settings::Settings,
};
use parapet_flat::{FlatInput, MouseLook, VirtualHands};
use parapet_graphics::ViewOptions;
use parapet_storage::log;
use parapet_ui::HeadsetStatus;
use parapet_xr::{HeadsetInput, HeadsetLink};

use super::display::has_display;

pub fn plugin(app: &mut App) {
    app.configure_sets(PreUpdate, FlatInput.run_if(|view: Res<ViewOptions>| view.on_keyboard))
        .add_systems(First, (switch_device, explain_absence))
        .add_systems(PreUpdate, smooth_over_switch.after(FlatInput).after(HeadsetInput));
}

fn switch_device(
    link: Res<HeadsetLink>,
    player: Single<(&Avatar, &mut Settings), With<LocalPlayer>>,
    (mut view, mut frame): (ResMut<ViewOptions>, ResMut<Frame>),
    (mut look, mut virtual_hands): (ResMut<MouseLook>, ResMut<VirtualHands>),
) {
    let (avatar, mut settings) = player.into_inner();
    if link.is_in_use() == view.in_headset {
        return;
    }
    (view.in_headset, view.on_keyboard) = (link.is_in_use(), !link.is_in_use());
    if view.in_headset {
        (frame.controls.device, *virtual_hands) = (Device::Headset, default());
    } else {
        *virtual_hands = VirtualHands::holding_as(avatar);
        if link.has_been_worn() {
            look.wait_for_click();
        }
    }
    // Each device names its buttons when the settings change.
    settings.set_changed();
}

/// The head is suddenly elsewhere in the room, and the hands are not yet closed on what they hold.
fn smooth_over_switch(
    (view, look): (Res<ViewOptions>, Res<MouseLook>),
    mut frame: ResMut<Frame>,
    mut was_in_headset: Local<Option<bool>>,
) {
    if was_in_headset.replace(view.in_headset).is_some_and(|was| was != view.in_headset) {
        frame.controls.held.insert(Action::Recentre);
        frame.controls.is_away |= look.has_had_mouse();
    }
}

fn explain_absence(link: Res<HeadsetLink>, mut status: ResMut<HeadsetStatus>) {
    let words = match link.absence() {
        None => String::new(),
        Some(why) if link.is_in_use() || !has_display() => {
            format!("Waiting for the headset, because {why}")
        }
        Some(why) if link.is_looking() => format!(
            "Playing with mouse and keyboard, because {why} Play moves to the headset when it is ready."
        ),
        Some(why) => format!("Playing with mouse and keyboard, because {why}"),
    };
    if status.0 != words {
        status.0 = words;
        if !status.0.is_empty() {
            log::say(&status.0);
        }
    }
}
