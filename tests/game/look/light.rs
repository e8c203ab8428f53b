//! The baked light of small scenes.

use parapet_city::{Block, Shape, Surface};
use parapet_core::level::Weather;
use parapet_core::{Pose, data::Tuning, light::Lamp};
use parapet_scenery::{
    BakeInput, BakeTuning, Baked, Daylights, Finishes, LightmapLayout, Triangles,
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::staging::{built_in, floor_with};

type Placed = (Block, Pose);

fn between(from: Vec3, to: Vec3, surface: Surface) -> Placed {
    (Block::new((to - from).abs(), surface), Pose::at(from.midpoint(to)))
}

/// Across x = 0.
fn wall(surface: Surface) -> Placed {
    between(vec3(-0.1, 0.0, -8.0), vec3(0.1, 4.0, 8.0), surface)
}

/// Closed, from -3 to 3 each way.
fn room() -> Vec<Placed> {
    let corners = [
        (-3.2, -3.2, -3.0, 3.2),
        (3.0, -3.2, 3.2, 3.2),
        (-3.2, -3.2, 3.2, -3.0),
        (-3.2, 3.0, 3.2, 3.2),
    ];
    let walls = corners
        .map(|(x, z, to_x, to_z)| between(vec3(x, 0.0, z), vec3(to_x, 3.0, to_z), Surface::White));
    walls
        .into_iter()
        .chain([between(vec3(-3.2, 3.0, -3.2), vec3(3.2, 3.2, 3.2), Surface::White)])
        .collect()
}

struct Lit(LightmapLayout, Baked);

impl Lit {
    fn new(blocks: Vec<Placed>, weather: Weather, lamps: &[Vec3]) -> Self {
        let (files, floor) =
            (built_in(), between(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0), Surface::Floor));
        let layout =
            LightmapLayout::new([vec![floor], blocks].concat(), &BakeTuning::load(&files).unwrap());
        let scene = BakeInput {
            shares_cores: false,
            lamps: lamps
                .iter()
                .zip(0..)
                .map(|(&at, index)| Lamp { index, at, range: 10.0 })
                .collect(),
            finishes: Finishes::load(&files).unwrap(),
            daylight: Daylights::load(&files).unwrap()[weather].clone(),
            start: Vec3::X * 15.0,
        };
        assert!(layout.bake(&scene, || false).is_none());
        let baked = layout.bake(&scene, || true).unwrap();
        Self(layout, baked)
    }

    fn at_noon(blocks: Vec<Placed>) -> Self {
        Self::new(blocks, Weather::Noon, &[])
    }

    /// With the share of the sun.
    fn floor(&self, x: f32) -> Vec4 {
        self.1.light_on(self.0.texel_at(0, Vec3::X * x))
    }

    /// The share of a lamp's light, with only those lit.
    fn lamplight(&self, x: f32, lit: &[u16]) -> f32 {
        self.1.lamplight.shares(|lamp| lit.contains(&lamp))[self.0.texel_at(0, Vec3::X * x)]
    }

    fn brightness(&self, x: f32) -> f32 {
        self.floor(x).xyz().element_sum()
    }
}

#[test]
fn the_floor_darkens_toward_the_foot_of_a_wall() {
    let lit = Lit::at_noon(vec![wall(Surface::White)]);
    let [foot, near, far] = [-0.2, -0.8, -15.0].map(|x| lit.brightness(x));
    assert!(foot < 0.9 * near && near < 1.05 * far && foot < 0.85 * far, "{foot}, {near}, {far}");
}

#[test]
fn shade_is_blue_and_a_sunlit_red_wall_reddens_the_floor() {
    let redness = |light: Vec4| light.x / light.z;
    let lit = Lit::at_noon(vec![wall(Surface::Accent)]);
    let [sunny_side, shady_side, open] = [1.5, -1.5, -18.0].map(|x| redness(lit.floor(x)));
    assert!(open < 0.5, "{open}");
    assert!(
        sunny_side > 2.0 * open && sunny_side > shady_side,
        "{sunny_side}, {shady_side}, {open}"
    );
}

#[test]
fn a_walls_shadow_is_as_long_as_the_sun_makes_it() {
    let to_sun = Daylights::load(&built_in()).unwrap()[Weather::Noon].to_sun();
    let (lit, tip) = (Lit::at_noon(vec![wall(Surface::White)]), -0.1 - 4.0 * to_sun.x / to_sun.y);
    assert_eq!([tip - 0.5, tip + 0.5, -0.6, 0.6].map(|x| lit.floor(x).w), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn no_daylight_leaks_under_the_wall_of_a_closed_room_and_it_is_not_black() {
    let lit = Lit::at_noon(room());
    let [middle, by_wall, outside] = [0.0, 2.6, 3.8].map(|x| lit.brightness(x));
    assert!(
        by_wall <= middle && middle < 0.35 * outside && middle > 0.1,
        "{middle}, {by_wall}, {outside}"
    );
}

#[test]
fn a_lamp_lights_its_room_by_day_and_nothing_beyond_the_wall() {
    let lit = Lit::new(room(), Weather::Noon, &[Vec3::Y * 2.5]);
    assert!(lit.lamplight(0.0, &[0]) > lit.brightness(0.0));
    assert!(lit.lamplight(3.8, &[0]) < 0.001);
}

#[test]
fn a_lamp_out_of_doors_is_lit_only_after_dark() {
    let share = |weather| Lit::new(Vec::new(), weather, &[Vec3::Y * 3.0]).lamplight(0.0, &[0]);
    assert_eq!(share(Weather::Dawn), 0.0);
    assert!(share(Weather::RainyNight) > 0.3);
}

#[test]
fn each_lamp_takes_its_own_light_with_it_and_a_low_wall_casts_a_shadow() {
    let screen = between(vec3(2.0, 0.0, -4.0), vec3(2.4, 1.5, 4.0), Surface::Dark);
    let lit =
        Lit::new(vec![screen], Weather::RainyNight, &[vec3(0.0, 3.0, 0.0), vec3(-12.0, 3.0, 0.0)]);
    let [both, own, other] = [&[0, 1][..], &[0], &[1]].map(|lamps| lit.lamplight(0.0, lamps));
    assert!(own > 0.3 && both == own && other == 0.0, "{both}, {own}, {other}");
    let [behind, as_far] = [3.4, -3.4].map(|x| lit.lamplight(x, &[0]));
    assert!(behind < 0.1 * as_far, "{behind}, {as_far}");
}

#[test]
fn the_wrist_agrees_with_the_light_that_is_drawn_on_the_floor() {
    let colour = Daylights::load(&built_in()).unwrap()[Weather::RainyNight].lamps.linear();
    let (mut dark, mut lit) = (Vec::new(), Vec::new());
    for seed in 0..3 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut spot = || vec3(rng.random_range(-14.0..14.0), 0.0, rng.random_range(-14.0..14.0));
        let roof = between(vec3(-20.0, 4.0, -20.0), vec3(20.0, 4.3, 20.0), Surface::White);
        let walls = [vec3(6.0, 4.0, 0.3), vec3(0.3, 4.0, 6.0)].repeat(2);
        let walls = walls.into_iter().map(|size| (spot(), size));
        let mut blocks: Vec<_> =
            walls.map(|(at, size)| between(at, at + size, Surface::White)).collect();
        blocks.push(roof);
        let lamps = [(); 3].map(|()| spot() + Vec3::Y * 3.6);

        let xyz = |it: Vec3| format!("Xyz({:?}, {:?}, {:?})", it.x, it.y, it.z);
        let block = |it: &Placed| format!("(at: {}, size: {}),", xyz(it.1.pos), xyz(it.0.size));
        let entries = lamps.map(|at| format!("(Metres(10.0), {}),", xyz(at))).concat();
        let fields = format!("weather: RainyNight, lamps: [{entries}],");
        let start = floor_with(&blocks.iter().map(block).collect::<String>(), &fields);
        let mut player = Player::from_start(start, 30.0);
        let Lit(layout, baked) = Lit::new(blocks.clone(), Weather::RainyNight, &lamps);
        let shares = baked.lamplight.shares(|_| true);
        let is_clear = |at: &Vec3| {
            blocks[..4]
                .iter()
                .all(|it| ((*at - it.1.pos).abs() - it.0.size / 2.0).max_element() > 0.6)
        };
        for place in (0..80).map(|_| spot()).filter(is_clear) {
            player.move_to(place);
            player.run(0.15);
            let texel = layout.texel_at(0, place);
            let drawn = (baked.light_on(texel).xyz() + colour * shares[texel]).element_sum() / 3.0;
            match player.now.player.light {
                ..0.15 => dark.push(drawn),
                0.85.. => lit.push(drawn),
                _ => {}
            }
        }
    }
    let [brightest, dimmest] = [(&dark, 1.0), (&lit, -1.0)]
        .map(|(all, sign)| sign * all.iter().map(|it| sign * it).fold(f32::MIN, f32::max));
    println!("{} dark places are drawn at {brightest:.2} or less", dark.len());
    println!("{} lit places are drawn at {dimmest:.2} or more", lit.len());
    assert!(dark.len() > 30 && lit.len() > 30 && brightest < dimmest);
}

#[test]
fn neon_colours_what_is_near_it() {
    let tube = between(vec3(-0.1, 0.5, -2.0), vec3(0.1, 0.7, 2.0), Surface::Rose);
    let lit = Lit::new(vec![tube], Weather::RainyNight, &[]);
    assert!(lit.floor(0.0).x > 3.0 * lit.floor(10.0).x);
}

#[test]
fn reflections_show_a_tower_where_it_stands() {
    let tower = between(vec3(5.0, 0.0, -20.0), vec3(25.0, 40.0, -10.0), Surface::Accent);
    let reflections = Lit::at_noon(vec![tower]).1.reflections;
    let [toward, away] = [-1.0, 1.0].map(|z| reflections.at(vec3(0.0, 0.5, z)));
    assert!(toward.x > 3.0 * toward.z && away.z > 3.0 * away.x, "{toward}, {away}");
}

#[test]
fn any_heap_of_blocks_has_finite_light_and_faces_that_point_out() {
    for seed in 0..4 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let heap = (0..40).map(|nth| {
            let [size, pos, turn] = [(); 3].map(|()| Vec3::from_array(rng.random()));
            let shape = [Shape::Box, Shape::Drum, Shape::Pipe, Shape::Clump][nth % 4];
            let size = size.map(|it| 10_f32.powf(3.0 * it - 2.0));
            (
                Block { shape, ..Block::new(size, Surface::Neon) },
                Pose::new(pos * 8.0, Quat::from_scaled_axis(turn * 3.0)),
            )
        });
        let Lit(layout, baked) = Lit::new(heap.collect(), Weather::Dusk, &[Vec3::splat(4.0)]);
        let is_finite = |half: &[u8]| half[1] & 0x7c != 0x7c;
        assert!(
            baked
                .lightmap_bytes()
                .chunks(2)
                .chain(baked.reflections.bytes().chunks(2))
                .all(is_finite),
            "seed {seed}"
        );
        for (nth, (block, pose)) in layout.blocks().iter().enumerate() {
            let mut drawn = Triangles::default();
            drawn.add(&layout, nth);
            let volume = drawn.indices.chunks(3).map(|corners| {
                let [a, b, c] =
                    [0, 1, 2].map(|it| drawn.positions[corners[it] as usize] - pose.pos);
                a.dot(b.cross(c)) / 6.0
            });
            let share = volume.sum::<f32>() / block.size.element_product();
            assert!((0.3..1.7).contains(&share), "seed {seed}: {block:?} fills {share} of its box");
        }
    }
}
