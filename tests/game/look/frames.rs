//! What the view does with the times of its frames, which these tests make up, having no renderer.

use bevy::{camera::RenderTarget, render::render_resource::TextureFormat};
use parapet_core::{
    Side,
    avatar::Skeleton,
    courier::LocalPlayer,
    timing::{FrameTiming, Hardware},
};
use parapet_graphics::Text3d;
use parapet_render::{AdaptiveQuality, Eye, Spectator};
use parapet_replay::{ReplayBuffer, save_clip};
use parapet_ui::FrameMeter;

use super::{loading::triangles_in_view, *};
use crate::{
    guns::Shooter,
    process::{run, text},
    staging::floor_with,
};

const PERIOD: f32 = 1.0 / 90.0;

/// Plays for that long, on a GPU that takes so many milliseconds whatever it is given.
fn play_on_gpu(player: &mut Player, milliseconds: f32, seconds: f32) {
    let (gpu, is_late) = (milliseconds / 1e3, milliseconds / 1e3 > PERIOD);
    let interval = if is_late { 2.0 * PERIOD } else { PERIOD };
    for _ in 0..(seconds / interval) as usize {
        let world = player.game.world_mut();
        let &AdaptiveQuality { resolution, detail } = world.resource();
        let (period, cpu, gpu) = (PERIOD, 0.003, Some(gpu));
        world.write_message(FrameTiming {
            period,
            interval,
            is_late,
            cpu,
            gpu,
            resolution,
            detail,
        });
        player.step_unseen();
    }
}

pub fn put_on_headset(player: &mut Player) {
    let world = player.game.world_mut();
    world.resource_mut::<ViewOptions>().in_headset = true;
    for side in Side::BOTH {
        let picture = Image::new_target_texture(100, 120, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(world.add_asset::<Image>(picture));
        world.spawn((Eye(side), target));
    }
    player.step_unseen();
    finish_loading(player);
}

fn eye_sizes(player: &mut Player) -> Vec<UVec2> {
    let world = player.game.world_mut();
    let mut eyes = world.query_filtered::<&Camera, With<Eye>>();
    eyes.iter(world).filter_map(Camera::physical_viewport_size).collect()
}

#[test]
fn the_eyes_shrink_on_a_slow_gpu_with_no_loading_and_grow_back_or_are_set_not_to() {
    let mut player = viewer(floor_with("", ""));
    put_on_headset(&mut player);
    play_on_gpu(&mut player, 14.0, 1.6);
    assert_eq!(eye_sizes(&mut player).iter().map(|it| it.y / 2).collect::<Vec<_>>(), [36, 36]);
    assert!(!is_loading(&mut player));
    play_on_gpu(&mut player, 4.0, 12.0);
    assert_eq!(eye_sizes(&mut player), [uvec2(100, 120); 2]);

    player.set(|settings| settings.adaptive_quality = false);
    play_on_gpu(&mut player, 14.0, 1.0);
    assert_eq!(eye_sizes(&mut player), [uvec2(100, 120); 2]);
}

#[test]
fn at_the_least_detail_there_is_much_less_to_draw() {
    let mut player = viewer(Start::new("rooftop", None).unwrap());
    let full = triangles_in_view(&mut player);
    play_on_gpu(&mut player, 20.0, 3.0);
    let least = triangles_in_view(&mut player);
    assert!(least * 10 < full * 8 && least * 4 > full, "{full} to {least}");
}

#[test]
fn the_window_draws_the_scene_only_while_no_eye_does() {
    let mut player = viewer(floor_with("", ""));
    let active = |player: &mut Player| {
        player.step_unseen();
        let world = player.game.world_mut();
        let own =
            world.query_filtered::<&Camera, With<WindowCamera>>().single(world).unwrap().is_active;
        (own, world.query_filtered::<&Camera, With<Spectator>>().single(world).unwrap().is_active)
    };
    assert_eq!(active(&mut player), (true, false));
    put_on_headset(&mut player);
    assert_eq!(active(&mut player), (false, true));
    let world = player.game.world_mut();
    world
        .query_filtered::<&mut Camera, With<Eye>>()
        .iter_mut(world)
        .for_each(|mut it| it.is_active = false);
    assert_eq!(active(&mut player), (true, false));
    player.set(|settings| settings.spectator = false);
    assert_eq!(active(&mut player), (false, false));
}

/// On the window, and in the world, with how far that is from the left wrist.
fn meters(player: &mut Player) -> (Option<String>, Option<(String, f32)>) {
    let world = player.game.world_mut();
    let body = *world.query_filtered::<&Skeleton, With<LocalPlayer>>().single(world).unwrap();
    let mut flat = world.query_filtered::<(&Text, &InheritedVisibility), With<FrameMeter>>();
    let mut worn =
        world.query_filtered::<(&Text3d, &InheritedVisibility, &Transform), With<FrameMeter>>();
    let from_wrist = |place: &Transform| place.translation.distance(body.arms.left.end.pos);
    (
        flat.iter(world).find(|it| it.1.get()).map(|it| it.0.0.clone()),
        worn.iter(world).find(|it| it.1.get()).map(|it| (it.0.text.clone(), from_wrist(it.2))),
    )
}

#[test]
fn the_meter_shows_the_last_second_on_the_window_or_the_wrist() {
    let mut player = viewer(floor_with("", ""));
    play_on_gpu(&mut player, 14.0, 1.0);
    assert_eq!(meters(&mut player), (None, None));
    player.set(|settings| settings.frame_meter = true);
    play_on_gpu(&mut player, 14.0, 0.3);
    let (Some(reading), None) = meters(&mut player) else {
        panic!("it is not on the window alone")
    };
    for part in ["CPU  3.0 ms", "GPU 14.0 ms", "48 late of 48", "90 Hz"] {
        assert!(reading.contains(part), "{reading}");
    }
    put_on_headset(&mut player);
    play_on_gpu(&mut player, 5.5, 1.5);
    let (None, Some((reading, metres))) = meters(&mut player) else {
        panic!("it is not on the wrist alone")
    };
    assert!(
        reading.contains("GPU  5.5 ms, max  5.5") && reading.contains("\n0 late") && metres < 0.12,
        "{reading}"
    );
}

#[test]
fn the_meter_is_put_away_while_its_hand_is_on_a_gun() {
    let mut player = viewer(floor_with("", ""));
    put_on_headset(&mut player);
    player.set(|settings| settings.frame_meter = true);
    play_on_gpu(&mut player, 5.0, 0.3);
    assert!(meters(&mut player).1.is_some());
    let mut shooter = Shooter::arm(player, "rifle", Side::Left);
    assert_eq!(meters(&mut shooter), (None, None));
}

#[test]
fn a_clip_carries_the_frames_times_with_the_meter_off() {
    let (folder, start) = (tempfile::tempdir().unwrap(), floor_with("", ""));
    let (recorded, mut player) = (start.to_record(), viewer(start));
    play_on_gpu(&mut player, 4.0, 1.005);
    play_on_gpu(&mut player, 16.0, 0.23);
    player.run(0.2);
    let keyframes = player.game.world_mut().resource::<ReplayBuffer>().clip();
    let hardware = Hardware("Old\u{1b}[2J GPU".into());
    let clip = save_clip(folder.path(), &recorded, &keyframes, hardware).unwrap();
    let said = String::from_utf8(run(&["replay", "--headless", text(&clip)]).stderr).unwrap();
    for part in ["[2J GPU", "CPU 3.0 ms, max 3.0", "GPU 5.2 ms, max 16.0", "10 late of 100"] {
        assert!(said.contains(part) && !said.contains('\u{1b}'), "{said}");
    }
}
