//! Keeps the headset's cameras on the player, and follows the session's life.

use bevy::{prelude::*, render::render_resource::TextureFormat, transform::TransformSystems};
use bevy_mod_openxr::{
    poll_events::{OxrEventHandlerExt, OxrEventIn},
    resources::{OxrInstance, OxrSessionConfig, OxrSystemId},
};
use bevy_mod_xr::{camera::XrProjection, session::XrTrackingRoot};
use openxr as xr;
use parapet_core::{Frame, Notice, Origin, Settings};

/// Metres. A sight comes much nearer to the eye than the plugin's own 0.1.
const NEAR_PLANE: f32 = 0.02;

pub fn plugin(app: &mut App) {
    app.init_resource::<Presence>()
        .insert_resource(OxrSessionConfig {
            formats: Some(vec![TextureFormat::Bgra8UnormSrgb, TextureFormat::Rgba8UnormSrgb]),
            ..default()
        })
        .add_oxr_event_handler(follow_session)
        .add_systems(Startup, choose_resolution)
        .add_systems(PreUpdate, report_absence)
        .add_systems(Update, bring_near_plane_in)
        .add_systems(PostUpdate, follow_origin.before(TransformSystems::Propagate));
}

#[derive(Resource, Default)]
pub struct Presence {
    has_been_worn: bool,
    is_focused: bool,
    is_off_head: bool,
    recentre_from: Option<xr::Time>,
}

impl Presence {
    /// Whether the frame shown at `time` is the one in which to recentre.
    pub fn take_recentre(&mut self, time: xr::Time) -> bool {
        self.recentre_from.take_if(|from| from.as_nanos() <= time.as_nanos()).is_some()
    }
}

fn follow_session(
    event: OxrEventIn,
    mut presence: ResMut<Presence>,
    (mut exit, mut notices): (MessageWriter<AppExit>, MessageWriter<Notice>),
) {
    let mut end_with_runtime = || {
        notices.write(Notice(
            "The OpenXR runtime has stopped. Your progress and settings are saved.".into(),
        ));
        AppExit::error()
    };
    match *event {
        xr::Event::ReferenceSpaceChangePending(change) => {
            presence.recentre_from = Some(change.change_time())
        }
        xr::Event::SessionStateChanged(change) => {
            presence.is_focused = change.state() == xr::SessionState::FOCUSED;
            match change.state() {
                xr::SessionState::FOCUSED if !presence.has_been_worn => {
                    presence.has_been_worn = true;
                    presence.recentre_from = Some(xr::Time::from_nanos(0));
                }
                xr::SessionState::EXITING => _ = exit.write(AppExit::Success),
                xr::SessionState::LOSS_PENDING => _ = exit.write(end_with_runtime()),
                _ => {}
            }
        }
        xr::Event::InstanceLossPending(_) => _ = exit.write(end_with_runtime()),
        xr::Event::UserPresenceChangedEXT(change) => {
            presence.is_off_head = !change.is_user_present()
        }
        _ => {}
    }
}

fn report_absence(presence: Res<Presence>, mut frame: ResMut<Frame>) {
    frame.controls.is_away =
        presence.has_been_worn && (presence.is_off_head || !presence.is_focused);
}

/// The runtime's own choice times the render scale, as far as it allows.
fn choose_resolution(
    (instance, system): (If<Res<OxrInstance>>, If<Res<OxrSystemId>>),
    settings: Res<Settings>,
    mut config: ResMut<OxrSessionConfig>,
) {
    let eyes = instance
        .enumerate_view_configuration_views(***system, xr::ViewConfigurationType::PRIMARY_STEREO);
    config.resolutions = eyes.unwrap_or_default().first().map(|eye| {
        let usual = UVec2::new(eye.recommended_image_rect_width, eye.recommended_image_rect_height);
        let most = UVec2::new(eye.max_image_rect_width, eye.max_image_rect_height);
        vec![(usual.as_vec2() * settings.render_scale).as_uvec2().min(most)]
    });
}

fn bring_near_plane_in(mut eyes: Query<&mut Projection, Added<Projection>>) {
    for mut projection in &mut eyes {
        if let Projection::Custom(custom) = &mut *projection
            && let Some(eye) = custom.get_mut::<XrProjection>()
        {
            eye.near = NEAR_PLANE;
        }
    }
}

fn follow_origin(origin: Single<&Origin>, mut root: Single<&mut Transform, With<XrTrackingRoot>>) {
    **root = origin.0.into();
}
