//! OpenXR's frame loop. The game waits for a frame, and the renderer then begins and ends it.
//! `OxrFrameState` exists only while one is under way.

use std::{thread, time::Duration};

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, render_resource::PollType, renderer::RenderDevice,
        texture::ManualTextureViews, view::ExtractedView,
    },
    transform::TransformSystems,
};
use bevy_mod_openxr::{
    render::{add_texture_view, update_views, update_views_render_world},
    resources::*,
    session::OxrSession,
};
use bevy_mod_xr::{
    camera::XrCamera,
    session::{XrFirst, XrHandleEvents, XrRenderSystems},
    spaces::XrPrimaryReferenceSpace,
};
use openxr as xr;
use parapet_render::{CpuClock, DepthTarget, HeadsetPace};

use crate::{
    depth::{self, DepthSwapchain},
    fault::Faults,
    layer::Projection,
    link::HeadsetLink,
    presence::Presence,
    session::STEREO,
    swapchain::acquire,
};

/// With no frame to wait for, and no monitor, nothing else would pace the game.
const IDLE_FRAME: Duration = Duration::from_millis(11);

pub fn plugin(app: &mut App) {
    let is_under_way = || resource_exists::<OxrFrameState>;
    app.add_systems(XrFirst, (wait_frame, open_eyes).chain().in_set(XrHandleEvents::FrameLoop))
        .add_systems(
            PostUpdate,
            (locate_eyes, update_views)
                .chain()
                .run_if(is_under_way())
                .before(TransformSystems::Propagate),
        );
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, share_session).add_systems(
        Render,
        (
            // The eyes are located again, as late as they can be.
            (begin_frame, locate_eyes, update_views_render_world)
                .chain()
                .distributive_run_if(is_under_way())
                .in_set(XrRenderSystems::PreRender),
            end_frame.run_if(is_under_way()).in_set(XrRenderSystems::PostRender),
        ),
    );
}

/// In the renderer, once a frame with a picture in it has been accepted.
#[derive(Resource)]
struct HasShownFrame;

fn wait_frame(world: &mut World) {
    world.remove_resource::<OxrFrameState>();
    let mut pace = None;
    if world.get_resource::<Presence>().is_some_and(|presence| presence.is_running) {
        let waited = world.resource_mut::<OxrFrameWaiter>().wait();
        if let Some(state) = world.resource::<Faults>().require("xrWaitFrame", waited) {
            pace = world.resource_mut::<Presence>().refresh.pace(&state);
            world.insert_resource(OxrFrameState(state));
        }
    } else if world.resource::<HeadsetLink>().is_in_use() {
        thread::sleep(IDLE_FRAME);
    }
    match pace {
        Some(pace) => world.insert_resource(pace),
        None => _ = world.remove_resource::<HeadsetPace>(),
    }
}

fn open_eyes(frame: Option<Res<OxrFrameState>>, mut eyes: Query<&mut Camera, With<XrCamera>>) {
    for mut eye in &mut eyes {
        eye.is_active = frame.as_ref().is_some_and(|frame| frame.should_render);
    }
}

/// Whatever part of a pose is not known stays as it was.
fn locate_eyes(
    (session, stage): (Res<OxrSession>, Res<XrPrimaryReferenceSpace>),
    (frame, faults): (Res<OxrFrameState>, Res<Faults>),
    mut eyes: ResMut<OxrViews>,
) {
    let located = session.locate_views(STEREO, frame.predicted_display_time, &stage);
    let Some((flags, mut located)) = faults.tolerate("xrLocateViews", located) else {
        return;
    };
    if !flags.contains(xr::ViewStateFlags::POSITION_VALID) {
        for (eye, earlier) in located.iter_mut().zip(eyes.iter()) {
            eye.pose.position = earlier.pose.position;
        }
    }
    if flags.contains(xr::ViewStateFlags::ORIENTATION_VALID) {
        eyes.0 = located;
    }
}

fn share_session(renderer: &mut World) {
    fn copy<T: Resource + Clone>(from: &World, to: &mut World) {
        match from.get_resource::<T>() {
            Some(resource) => to.insert_resource(resource.clone()),
            None => _ = to.remove_resource::<T>(),
        }
    }
    renderer.resource_scope(|renderer, mut game: Mut<MainWorld>| {
        let new =
            game.remove_resource::<OxrSwapchain>().zip(game.remove_resource::<OxrFrameStream>());
        let is_over = new.is_some() || !game.contains_resource::<OxrSession>();
        if is_over && let Some(swapchain) = renderer.remove_resource::<OxrSwapchain>() {
            // The GPU may still be drawing into it.
            renderer.resource::<RenderDevice>().poll(PollType::wait_indefinitely()).ok();
            drop(swapchain);
            renderer.remove_resource::<DepthSwapchain>();
            renderer.remove_resource::<OxrFrameStream>();
            renderer.remove_resource::<HasShownFrame>();
        }
        if let Some((swapchain, stream)) = new {
            renderer.insert_resource(swapchain);
            renderer.insert_resource(stream);
        }
        if let Some(depth) = game.remove_resource::<DepthSwapchain>() {
            renderer.insert_resource(depth);
        }
        copy::<OxrCurrentSessionConfig>(&game, renderer);
        copy::<OxrFrameState>(&game, renderer);
        copy::<OxrSession>(&game, renderer);
        copy::<OxrSwapchainImages>(&game, renderer);
        copy::<OxrViews>(&game, renderer);
        copy::<XrPrimaryReferenceSpace>(&game, renderer);
        if let Some(mut presence) = game.get_resource_mut::<Presence>() {
            presence.has_shown_frame = renderer.contains_resource::<HasShownFrame>();
        }
    });
}

/// A frame that cannot be begun is not ended.
fn begin_frame(
    mut commands: Commands,
    (frame, faults, mut clock): (Res<OxrFrameState>, Res<Faults>, ResMut<CpuClock>),
    (mut stream, mut colour): (ResMut<OxrFrameStream>, ResMut<OxrSwapchain>),
    (images, config): (Res<OxrSwapchainImages>, Res<OxrCurrentSessionConfig>),
    (mut targets, mut depth): (ResMut<ManualTextureViews>, Option<ResMut<DepthSwapchain>>),
    eyes: Query<(Entity, &XrCamera)>,
) {
    // The runtime may make these calls wait.
    clock.pause();
    let begun = faults.require("xrBeginFrame", stream.begin()).and_then(|()| {
        if !frame.should_render {
            return Some(());
        }
        let image = acquire(&mut colour, &images, &faults)?;
        let depth = match depth.as_deref_mut().filter(|it| !it.is_refused) {
            Some(it) => Some(acquire(&mut it.swapchain, &it.images, &faults)?),
            None => None,
        };
        for (entity, eye) in &eyes {
            add_texture_view(&mut targets, image, &config, eye.0);
            match depth {
                Some(image) => commands.entity(entity).insert(depth::target(image, eye)),
                None => commands.entity(entity).remove::<DepthTarget>(),
            };
        }
        Some(())
    });
    clock.resume();
    if begun.is_none() {
        commands.remove_resource::<OxrFrameState>();
    }
}

fn end_frame(
    mut commands: Commands,
    (frame, faults): (Res<OxrFrameState>, Res<Faults>),
    (mut stream, mut colour): (ResMut<OxrFrameStream>, ResMut<OxrSwapchain>),
    (views, stage): (Res<OxrViews>, Res<XrPrimaryReferenceSpace>),
    mut depth: Option<ResMut<DepthSwapchain>>,
    cameras: Query<(&XrCamera, &ExtractedView)>,
) {
    let (time, mut depth) =
        (frame.predicted_display_time, depth.as_deref_mut().filter(|it| !it.is_refused));
    if frame.should_render {
        for swapchain in depth.iter_mut().map(|it| &mut it.swapchain).chain([&mut *colour]) {
            faults.require("xrReleaseSwapchainImage", swapchain.release_image());
        }
    }
    let drawn = |nth: u32| {
        let (_, camera) = cameras.iter().find(|(eye, _)| eye.0 == nth)?;
        Some((*views.get(nth as usize)?, camera.viewport.zw()))
    };
    let Some(eyes) = drawn(0).zip(drawn(1)).filter(|_| frame.should_render) else {
        faults.tolerate("xrEndFrame", stream.end(time, xr::EnvironmentBlendMode::OPAQUE, &[]));
        return;
    };
    let layer = Projection {
        space: ***stage,
        eyes: eyes.into(),
        colour: &colour,
        depth: depth.as_ref().map(|it| &it.swapchain),
    };
    let ended = layer.submit(&mut stream, time);
    if let (
        Some(depth),
        Err(
            why
            @ (xr::sys::Result::ERROR_VALIDATION_FAILURE | xr::sys::Result::ERROR_LAYER_INVALID),
        ),
    ) = (depth, ended)
    {
        warn!("No more depth is submitted, since the runtime turned down a frame: {why}");
        depth.is_refused = true;
    }
    if faults.tolerate("xrEndFrame", ended).is_some() {
        commands.insert_resource(HasShownFrame);
    }
}
