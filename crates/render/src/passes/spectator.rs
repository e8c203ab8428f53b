//! Draws the monitor's view from an eye's picture.

use bevy::{
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        RenderApp,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        renderer::ViewQuery,
        view::{ExtractedView, ViewTarget},
    },
};
use parapet_core::math::Side;

use super::resample::{Mapping, Resampler};
use crate::eye::Eye;

pub fn plugin(app: &mut App) {
    app.add_plugins(ExtractComponentPlugin::<EyeCrop>::default());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(SpectatorGraph, show_eye);
    }
}

/// All that is run for a spectator's camera.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpectatorGraph;

#[derive(Component, ExtractComponent, Clone)]
pub struct EyeCrop {
    pub side: Side,
    pub source_from_target: Mat3,
}

impl Default for EyeCrop {
    fn default() -> Self {
        Self { side: Side::Right, source_from_target: Mat3::IDENTITY }
    }
}

/// It reads the picture that the eye's swapchain is filled from, since that cannot be read itself.
fn show_eye(
    view: ViewQuery<(&EyeCrop, &ViewTarget)>,
    eyes: Query<(&Eye, &ExtractedView, &ViewTarget)>,
    mut resampler: Resampler,
) {
    let (&EyeCrop { side, source_from_target }, window) = view.into_inner();
    if let Some((_, view, eye)) = eyes.iter().find(|it| *it.0 == Eye(side))
        && let Some(target) = window.out_texture_color_attachment(Some(LinearRgba::BLACK))
        && let Some(format) = window.out_texture_view_format()
    {
        let mapping = Mapping { source_from_target, drawn: view.viewport.zw().as_vec2() };
        resampler.draw((eye.main_texture_view(), mapping), (target, format));
    }
}
