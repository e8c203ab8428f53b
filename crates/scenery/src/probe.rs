//! Pictures the lit city from one place in the open, for shiny things to reflect.

use bevy::prelude::*;

use crate::{bake::BakeContext, cube::CubeMap, samples::FARTHEST, sequence::golden};

const SIDE: usize = 256;
/// Metres above whatever is highest at the start.
const HEIGHT: f32 = 9.0;
/// Metres across and up a room, and the light from one that is lit.
const ROOM: Vec2 = Vec2::new(5.0, 4.0);
const ROOM_LIGHT: Vec3 = Vec3::new(1.0, 0.72, 0.42);
const NOBODY: usize = usize::MAX;

impl BakeContext<'_> {
    pub fn probe(&self, leaving: &[Vec3]) -> CubeMap {
        let (daylight, start) = (&self.input.daylight, self.input.start);
        let overhead = start + Vec3::Y * FARTHEST;
        let roof = self.walls.cast(overhead, Vec3::NEG_Y, FARTHEST, NOBODY);
        let eye = overhead + Vec3::Y * (HEIGHT - roof.map_or(FARTHEST, |(_, drop)| drop));
        let sky = daylight.sky();
        let seen = |way: Vec3| {
            let Some((block, distance)) = self.walls.cast(eye, way, FARTHEST, NOBODY) else {
                return sky(way);
            };
            let point = eye + way * distance;
            let patch = self.layout.patch_at(block, point);
            let (share, surface) = (patch.share_at(point), self.layout.blocks[block].0.surface);
            let corners = patch.samples.around(share);
            let lit: Vec3 =
                corners.iter().map(|(at, weight)| leaving[patch.first_sample + at] * weight).sum();
            let (finish, room) = (&self.input.finishes[surface], share * patch.size() / ROOM);
            let is_window = finish.is_glazed() && room.y.fract() < 0.5 && patch.pose.up().y > 0.5;
            let lot = golden((room.x as usize * 31 + room.y as usize * 17 + block).pow(2));
            let colour = match (is_window, lot < daylight.lit_windows.0) {
                (true, true) => ROOM_LIGHT,
                (true, false) => lit * 0.6,
                (false, _) => {
                    lit + self.albedos[surface as usize] * finish.emission(daylight.is_dark)
                }
            };
            sky(way).lerp(colour, (-distance / daylight.visibility.0).exp())
        };
        CubeMap::sharp(SIDE, seen).with_blurred_levels()
    }
}
