//! Spent casings. Each machine throws its own, since nothing depends on where they land.

use bevy::prelude::*;
use parapet_core::{
    authority::Verdict,
    courier::CourierIndex,
    feedback::FeedbackWriter,
    id::Id,
    level::LevelRules,
    math::{Pose, Sided},
    random::GameRng,
    time::Clock,
};
use rand::RngExt;

use crate::{
    data::HandsTuning,
    state::item::{Motion, Spec},
};

#[derive(Component)]
pub struct Casing {
    thrown_at: f64,
    pub(super) is_resting: bool,
}

/// How something leaves a port: out and up, tumbling.
pub fn ejection(
    port: Pose,
    gun: Motion,
    speed: f32,
    tuning: &HandsTuning,
    rng: &mut GameRng,
) -> Motion {
    let mut scatter = || Vec3::from_array(std::array::from_fn(|_| rng.random_range(-1.0..=1.0)));
    let way = (Vec3::X + Vec3::Y / 2.0).normalize() + scatter() * tuning.action.ejection_scatter.0;
    Motion {
        linear: gun.linear + port.rot * way * speed,
        angular: scatter() * tuning.action.ejection_spin.0.to_radians(),
    }
}

/// Sounds other players' shots, and throws a casing for those that were fired on another machine.
pub fn show_shots(
    mut commands: Commands,
    (clock, couriers, tuning): (Res<Clock>, Res<CourierIndex>, Res<HandsTuning>),
    mut rng: ResMut<GameRng>,
    mut verdicts: MessageReader<Verdict>,
    guns: Query<(&Id, &Pose, &Spec, &Motion)>,
    mut output: FeedbackWriter,
) {
    for verdict in verdicts.read() {
        if let Verdict::Fired { by, gun, from, .. } = *verdict
            && Some(by) != couriers.local()
            && let Some((_, &pose, spec, &motion)) = guns.iter().find(|(id, ..)| **id == gun)
        {
            output.play(&spec.shot, from, Sided::default());
            if !couriers.contains(by) {
                commands.spawn(casing(pose * spec.ejector, motion, &clock, &tuning, &mut rng));
            }
        }
    }
}

pub fn casing(
    port: Pose,
    gun: Motion,
    clock: &Clock,
    tuning: &HandsTuning,
    rng: &mut GameRng,
) -> impl Bundle + use<> {
    let motion = ejection(port, gun, tuning.action.ejection_speed.0, tuning, rng);
    (Casing { thrown_at: clock.time, is_resting: false }, port, motion)
}

pub fn clear_casings(
    mut commands: Commands,
    tuning: Res<HandsTuning>,
    rules: Res<LevelRules>,
    casings: Query<(Entity, &Casing, &Pose)>,
) {
    let mut newest_first: Vec<_> = casings.iter().collect();
    newest_first.sort_by(|a, b| b.1.thrown_at.total_cmp(&a.1.thrown_at));
    for (newer, (casing, _, pose)) in newest_first.into_iter().enumerate() {
        if newer >= tuning.loose.most_casings || pose.pos.y < rules.lost_below {
            commands.entity(casing).despawn();
        }
    }
}
