//! Four ticks on the edge of the cone in which the next round will leave.

use bevy::prelude::*;
use parapet_core::courier::{LocalPlayer, LocalSettings};
use parapet_flat::VirtualHands;
use parapet_graphics::shown_if;
use parapet_guns::{Gun, Hands, Optic, Spec};

use super::keyboard_only::{DrawForKeyboard, KeyboardOnly};

/// In pixels.
const LENGTH: f32 = 9.0;
const WIDTH: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_ticks).add_systems(
        PostUpdate,
        open_ticks.in_set(DrawForKeyboard).before(bevy::ui::UiSystems::Layout),
    );
}

/// Its way out from the centre. The dot in the middle has none.
#[derive(Component)]
#[require(KeyboardOnly)]
struct CrosshairTick(Vec2);

fn spawn_ticks(mut commands: Commands) {
    for way in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let size = WIDTH + way.abs() * (LENGTH - WIDTH);
        commands.spawn((
            CrosshairTick(way),
            Node {
                position_type: PositionType::Absolute,
                width: px(size.x),
                height: px(size.y),
                left: percent(50),
                top: percent(50),
                margin: UiRect { left: px(-size.x / 2.0), top: px(-size.y / 2.0), ..default() },
                ..default()
            },
            BackgroundColor(Color::WHITE),
            Outline::new(px(1), px(0), Color::srgba(0.0, 0.0, 0.0, 0.7)),
        ));
    }
}

fn open_ticks(
    (settings, virtual_hands): (LocalSettings, Res<VirtualHands>),
    window: Single<&Window>,
    hands: Single<&Hands, With<LocalPlayer>>,
    guns: Query<(&Gun, &Spec)>,
    mut ticks: Query<(&CrosshairTick, &mut UiTransform, &mut Visibility)>,
) {
    let held = hands.gun_in(settings.main_hand()).and_then(|gun| guns.get(gun).ok());
    let half_angle = |degrees: f32| (degrees / 2.0).to_radians().tan();
    let radius = held.map(|(gun, spec)| {
        let zoom = match spec.sight.optic {
            Optic::Scope { magnification } if virtual_hands.is_aiming => magnification.0,
            _ => 1.0,
        };
        zoom * half_angle(gun.spread()) / half_angle(settings.field_of_view) * window.height() / 2.0
    });
    for (&CrosshairTick(way), mut transform, mut visibility) in &mut ticks {
        // Bevy scales these pixels with the text, and the spread must stay true.
        let offset = way * (radius.unwrap_or(0.0) / settings.text_size + LENGTH / 2.0);
        transform.translation = Val2::px(offset.x, offset.y);
        let is_shown =
            if way == Vec2::ZERO { !virtual_hands.is_aiming } else { radius > Some(0.0) };
        visibility.set_if_neq(shown_if(is_shown));
    }
}
