//! Opens and closes a session, and follows its events.

use bevy::{
    ecs::system::RunSystemOnce,
    prelude::*,
    render::{
        render_resource::TextureFormat,
        renderer::{RenderAdapter, RenderDevice},
    },
};
use bevy_mod_openxr::{render::clean_views, resources::*, session::OxrSession};
use bevy_mod_xr::{
    session::{XrFirst, XrHandleEvents},
    spaces::XrPrimaryReferenceSpace,
};
use openxr as xr;
use parapet_core::{courier::LocalPlayer, settings::Settings};
use parapet_render::HeadsetPace;

use crate::{
    actions::Actions,
    depth::DepthSwapchain,
    eyes,
    fault::Faults,
    gpu::lend_device,
    link::HeadsetLink,
    presence::Presence,
    runtime::{Headset, NoHeadset},
    swapchain,
};

pub const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;
const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8UnormSrgb, TextureFormat::Bgra8UnormSrgb];

pub fn plugin(app: &mut App) {
    app.add_systems(
        XrFirst,
        follow_events.run_if(resource_exists::<Presence>).in_set(XrHandleEvents::Poll),
    );
}

/// After an error, [`close`] clears away what was made.
#[expect(unsafe_code, reason = "OpenXR cannot check Vulkan's handles")]
pub fn open(world: &mut World, headset: &Headset) -> Result<(), NoHeadset> {
    let device = world.resource::<RenderDevice>().wgpu_device().clone();
    let graphics = lend_device(headset, &device, world.resource::<RenderAdapter>())?;
    let instance = &headset.runtime.instance;
    // SAFETY: the handles are of the renderer's device, which the runtime has accepted.
    let (session, waiter, stream) =
        unsafe { instance.create_session(headset.system, graphics, &mut default()) }
            .map_err(NoHeadset::of("xrCreateSession"))?;
    let stage = session
        .create_reference_space(xr::ReferenceSpaceType::STAGE, Isometry3d::IDENTITY)
        .map_err(NoHeadset::of("xrCreateReferenceSpace"))?;
    let mut settings = world.query_filtered::<&Settings, With<LocalPlayer>>();
    let scale = settings.single(world).map_or(1.0, |settings| settings.render_scale);
    let config = eye_config(headset, &session, scale)?;
    let OxrCurrentSessionConfig { resolution, format } = config;
    let (swapchain, images) = swapchain::create(&session, &device, format, resolution)?;
    let actions = Actions::attach(world, &session)?;

    if let Some(depth) = DepthSwapchain::create(&session, &device, resolution) {
        world.insert_resource(depth);
    }
    world.insert_resource(XrPrimaryReferenceSpace(stage));
    world.insert_resource(OxrViews::default());
    world.insert_resource(Presence::default());
    world.insert_resource(actions);
    world.insert_resource(config);
    world.insert_resource(images);
    world.insert_resource(session);
    world.insert_resource(stream);
    world.insert_resource(swapchain);
    world.insert_resource(waiter);
    eyes::spawn(world);
    Ok(())
}

/// The renderer lets go of its share when it next finds no session here.
pub fn close(world: &mut World) {
    world.run_system_once(clean_views).ok();
    world.remove_resource::<Actions>();
    world.remove_resource::<DepthSwapchain>();
    world.remove_resource::<HeadsetPace>();
    world.remove_resource::<OxrFrameState>();
    world.remove_resource::<OxrFrameStream>();
    world.remove_resource::<OxrFrameWaiter>();
    world.remove_resource::<OxrSession>();
    world.remove_resource::<OxrSwapchain>();
    world.remove_resource::<Presence>();
    world.resource::<Faults>().clear();
}

/// The runtime's own resolution times the render scale, as far as it allows.
fn eye_config(
    headset: &Headset,
    session: &OxrSession,
    scale: f32,
) -> Result<OxrCurrentSessionConfig, NoHeadset> {
    let lacks =
        |call, what: &str| NoHeadset::Failed { call, cause: format!("it offers no {what}") };
    let call = "xrEnumerateViewConfigurationViews";
    let eyes = headset.runtime.instance.enumerate_view_configuration_views(headset.system, STEREO);
    let eye = *eyes.map_err(NoHeadset::of(call))?.first().ok_or(lacks(call, "stereo view"))?;
    let usual = UVec2::new(eye.recommended_image_rect_width, eye.recommended_image_rect_height);
    let most = UVec2::new(eye.max_image_rect_width, eye.max_image_rect_height);
    let call = "xrEnumerateSwapchainFormats";
    let offered = session.enumerate_swapchain_formats().map_err(NoHeadset::of(call))?;
    let format = FORMATS.into_iter().find(|format| offered.contains(format));
    Ok(OxrCurrentSessionConfig {
        resolution: (usual.as_vec2() * scale).as_uvec2().min(most).max(UVec2::ONE),
        format: format.ok_or(lacks(call, "8-bit sRGB format"))?,
    })
}

fn follow_events(
    (session, faults, link): (Res<OxrSession>, Res<Faults>, Res<HeadsetLink>),
    mut presence: ResMut<Presence>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut buffer = xr::EventDataBuffer::new();
    while let Some(Some(event)) =
        faults.require("xrPollEvent", session.instance().poll_event(&mut buffer))
    {
        match event {
            xr::Event::SessionStateChanged(change) => {
                presence.is_focused = change.state() == xr::SessionState::FOCUSED;
                match change.state() {
                    xr::SessionState::READY => {
                        let begun = faults.require("xrBeginSession", session.begin(STEREO));
                        presence.is_running = begun.is_some();
                    }
                    xr::SessionState::STOPPING => {
                        presence.is_running = false;
                        faults.require("xrEndSession", session.end());
                    }
                    xr::SessionState::EXITING if link.is_in_use() => {
                        _ = exit.write(AppExit::Success)
                    }
                    // Someone at the keyboard has closed the runtime, and not the game.
                    xr::SessionState::EXITING => faults.end_session(NoHeadset::Closed),
                    xr::SessionState::LOSS_PENDING => faults.end_session(NoHeadset::Lost),
                    _ => {}
                }
            }
            xr::Event::InstanceLossPending(_) => faults.end_session(NoHeadset::Lost),
            xr::Event::ReferenceSpaceChangePending(change) => {
                presence.recentre_from = Some(change.change_time());
            }
            xr::Event::VisibilityMaskChangedKHR(_) => presence.is_mask_known = false,
            xr::Event::DisplayRefreshRateChangedFB(change) => {
                presence.refresh.changed_to(change.to_display_refresh_rate());
            }
            xr::Event::UserPresenceChangedEXT(change) => {
                presence.is_off_head = !change.is_user_present();
            }
            _ => {}
        }
    }
}
