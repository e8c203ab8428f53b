//! Keeps the picture in step with which lamps are lit. Another thread sums their baked light anew
//! whenever that changes.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::render_resource::TextureFormat,
    tasks::{AsyncComputeTaskPool, Task, block_on},
};
use parapet_core::{light::Lamp, security::Power};
use parapet_render::GradualUploads;
use parapet_scenery::Lamplight;

use super::{material::SceneryMaterial, scenery::LevelScenery};
use crate::{options::ViewOptions, texture::texture};

/// A bit for each lamp that is out.
type DarkLamps = [UVec4; Lamp::MOST / 128];

#[derive(Resource, Default)]
pub struct LampMap {
    baked: Option<Arc<Lamplight>>,
    /// What the latest sum is of.
    summed: Option<DarkLamps>,
    job: Option<Task<Vec<u8>>>,
}

impl LampMap {
    pub fn new(baked: Lamplight) -> Self {
        Self { baked: Some(baked.into()), ..default() }
    }
}

/// Its vector, its word, and its bit in that.
fn bit_of(lamp: u16) -> (usize, usize, u32) {
    (usize::from(lamp / 128), usize::from(lamp / 32 % 4), 1 << (lamp % 32))
}

pub fn follow_lamps(
    (view, scenery, uploads): (Res<ViewOptions>, Res<LevelScenery>, Res<GradualUploads>),
    (lamps, mut map): (Query<(&Lamp, &Power)>, ResMut<LampMap>),
    (mut images, mut materials): (ResMut<Assets<Image>>, ResMut<Assets<SceneryMaterial>>),
) {
    let mut dark = DarkLamps::default();
    for (vector, word, bit) in lamps.iter().filter(|it| !it.1.is_on).map(|it| bit_of(it.0.index)) {
        dark[vector][word] |= bit;
    }
    if materials.get(&scenery.material).is_some_and(|it| it.dark_lamps != dark)
        && let Some(mut material) = materials.get_mut(&scenery.material)
    {
        material.dark_lamps = dark;
    }
    let is_idle = map.job.is_none() && uploads.are_done();
    if let Some(baked) = map.baked.clone().filter(|_| is_idle && map.summed != Some(dark)) {
        let is_lit = move |lamp| {
            let (vector, word, bit) = bit_of(lamp);
            dark[vector][word] & bit == 0
        };
        map.summed = Some(dark);
        map.job = Some(AsyncComputeTaskPool::get().spawn(async move { baked.bytes(is_lit) }));
    }
    if let Some(bytes) =
        map.job.take_if(|job| view.is_deterministic || job.is_finished()).map(block_on)
        && let Some(mut material) = materials.get_mut(&scenery.material)
    {
        let image =
            |bytes| texture(scenery.layout.size.extend(1), TextureFormat::R16Float, 1, bytes);
        match material.lamp_map.clone() {
            _ if view.is_deterministic => material.lamp_map = Some(images.add(image(bytes))),
            Some(shown) => uploads.overwrite(shown, bytes),
            None => material.lamp_map = Some(uploads.add(image(bytes), &mut images)),
        }
    }
}
