//! OpenXR's frame loop. The game waits for a frame, and the renderer then begins and ends it.
//! `OxrFrameState` exists only while one is under way.

use std::{thread, time::Duration};

use bevy::{
    prelude::*,
    render::{
        MainWorld, Render, RenderApp, render_resource::PollType, renderer::RenderDevice,
        texture::ManualTextureViews,
    },
    transform::TransformSystems,
};
use bevy_mod_openxr::{
    layer_builder::{LayerProvider, ProjectionLayer},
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

use crate::{fault::Faults, link::HeadsetLink, presence::Presence, session::STEREO};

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
    if world.get_resource::<Presence>().is_some_and(|presence| presence.is_running) {
        let waited = world.resource_mut::<OxrFrameWaiter>().wait();
        if let Some(state) = world.resource::<Faults>().require("xrWaitFrame", waited) {
            world.insert_resource(OxrFrameState(state));
        }
    } else if world.resource::<HeadsetLink>().is_in_use() {
        thread::sleep(IDLE_FRAME);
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
            renderer.remove_resource::<OxrFrameStream>();
            renderer.remove_resource::<HasShownFrame>();
        }
        if let Some((swapchain, stream)) = new {
            renderer.insert_resource(swapchain);
            renderer.insert_resource(stream);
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
    (frame, faults): (Res<OxrFrameState>, Res<Faults>),
    (mut stream, mut swapchain): (ResMut<OxrFrameStream>, ResMut<OxrSwapchain>),
    (images, config): (Res<OxrSwapchainImages>, Res<OxrCurrentSessionConfig>),
    mut targets: ResMut<ManualTextureViews>,
) {
    let begun = faults.require("xrBeginFrame", stream.begin()).and_then(|()| {
        if frame.should_render {
            let index = faults.require("xrAcquireSwapchainImage", swapchain.acquire_image())?;
            faults.require("xrWaitSwapchainImage", swapchain.wait_image(xr::Duration::INFINITE))?;
            for eye in 0..2 {
                add_texture_view(&mut targets, images.get(index as usize)?, &config, eye);
            }
        }
        Some(())
    });
    if begun.is_none() {
        commands.remove_resource::<OxrFrameState>();
    }
}

fn end_frame(world: &mut World) {
    let (frame, faults) = (world.resource::<OxrFrameState>().0, world.resource::<Faults>().clone());
    if frame.should_render {
        let released = world.resource_mut::<OxrSwapchain>().release_image();
        faults.require("xrReleaseSwapchainImage", released);
    }
    let is_shown = world.resource_scope(|world, mut stream: Mut<OxrFrameStream>| {
        let layer = ProjectionLayer.get(world).filter(|_| frame.should_render);
        let layers: Vec<_> = layer.iter().map(Box::as_ref).collect();
        let blend = xr::EnvironmentBlendMode::OPAQUE;
        let ended = stream.end(frame.predicted_display_time, blend, &layers);
        faults.tolerate("xrEndFrame", ended).is_some() && !layers.is_empty()
    });
    if is_shown {
        world.insert_resource(HasShownFrame);
    }
}
