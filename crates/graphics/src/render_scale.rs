//! The render scale on a flat screen: the world is drawn to a picture that then fills the window,
//! under text that stays sharp.

use bevy::{camera::RenderTarget, prelude::*, render::render_resource::TextureFormat};
use parapet_core::courier::LocalSettings;

use crate::{camera::WindowCamera, options::ViewOptions};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, apply_render_scale);
}

#[derive(Component)]
struct Upscaler;

fn apply_render_scale(
    mut commands: Commands,
    (settings, view, window): (LocalSettings, Res<ViewOptions>, Single<&Window>),
    camera: Single<(Entity, &mut Projection), With<WindowCamera>>,
    earlier: Query<Entity, With<Upscaler>>,
    mut images: ResMut<Assets<Image>>,
    mut size: Local<Option<UVec2>>,
) {
    /// Pixels. Every GPU can draw a picture this wide.
    const WIDEST: u32 = 8192;
    let scaled = (window.physical_size().as_vec2() * settings.render_scale).as_uvec2();
    let wanted = (settings.render_scale != 1.0 && !view.in_headset)
        .then(|| scaled.clamp(UVec2::ONE, UVec2::splat(WIDEST)));
    if std::mem::replace(&mut *size, wanted) == wanted {
        return;
    }
    let (camera, mut lens) = camera.into_inner();
    // A new target alone does not make Bevy measure it.
    lens.set_changed();
    earlier.iter().for_each(|part| commands.entity(part).despawn());
    let Some(size) = wanted else {
        commands.entity(camera).insert((RenderTarget::default(), IsDefaultUiCamera));
        return;
    };
    let picture =
        images.add(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None));
    commands
        .entity(camera)
        .insert(RenderTarget::from(picture.clone()))
        .remove::<IsDefaultUiCamera>();
    commands.spawn((
        Upscaler,
        Camera2d,
        Camera { order: 1, ..default() },
        Msaa::Off,
        IsDefaultUiCamera,
    ));
    commands.spawn((
        Upscaler,
        ImageNode::new(picture).with_mode(NodeImageMode::Stretch),
        Node { width: percent(100), height: percent(100), ..default() },
        GlobalZIndex(i32::MIN),
    ));
}
