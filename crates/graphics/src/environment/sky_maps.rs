//! The cube map of each weather's sky. A thread makes them all at the start, since one takes most
//! of a frame.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use bevy::prelude::*;
use parapet_core::level::Weather;
use parapet_scenery::{CubeMap, Daylight, Daylights};

use crate::texture::cube_map;

const SIDE: usize = 128;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_drawing);
}

#[derive(Resource, Clone)]
pub struct SkyMaps(Arc<[(Daylight, OnceLock<Image>)]>);

impl SkyMaps {
    /// It waits for the thread, or does its work, if it must.
    pub fn of(&self, weather: Weather) -> &Image {
        let (daylight, map) = &self.0[weather as usize];
        map.get_or_init(|| cube_map(&CubeMap::sharp(SIDE, daylight.sky())))
    }
}

fn start_drawing(mut commands: Commands, daylights: Res<Daylights>) {
    let maps = SkyMaps(Weather::ALL.map(|it| (daylights[it].clone(), default())).into());
    commands.insert_resource(maps.clone());
    thread::spawn(move || Weather::ALL.map(|weather| _ = maps.of(weather)));
}
