// Draws the level's blocks: baked light, the sun, reflections and haze. Nothing depends on where
// a pixel is on the screen, so both eyes see the same.

#import bevy_pbr::{
    clustered_forward as clusters,
    mesh_view_bindings::{clustered_lights, globals, lights, view},
    mesh_view_types::{DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT, POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE},
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types::pbr_input_new,
    shadows::fetch_directional_shadow,
    view_transformations::{position_world_to_clip, position_world_to_view},
}
#import "shaders/paint.wgsl"::{
    Coat, Spot, blotches, clarity, lamp_map, lightmap, lightmap_sampler, lots, paint, reflections, sky, sky_sampler,
}
#import "shaders/patterns.wgsl"::{leaves, panels, road_marks, slats, weathering}
#import "shaders/windows.wgsl"::glaze

const PI: f32 = 3.14159265;
const PANELS: u32 = 1u;
const SLATS: u32 = 2u;
const LEAVES: u32 = 3u;
const STREETS: u32 = 4u;
const WINDOWS: u32 = 5u;
// Bevy's cube maps have Z reversed.
const TO_CUBE: vec3<f32> = vec3(1.0, 1.0, -1.0);

struct Corner {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(10) place: vec4<f32>,
    @location(11) chart: vec4<u32>,
}

struct Pixel {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) at: vec2<f32>,
    @location(3) @interpolate(flat) size: vec2<f32>,
    @location(4) @interpolate(flat) chart: vec4<u32>,
}

@vertex
fn vertex(in: Corner) -> Pixel {
    return Pixel(position_world_to_clip(in.position), in.position, in.normal, in.place.xy, in.place.zw, in.chart);
}

fn halves(pair: u32) -> vec2<f32> {
    return vec2(f32(pair & 0xffffu), f32(pair >> 16u));
}

// The light that falls here, and the share of the sun.
fn baked_light(in: Pixel, normal: vec3<f32>) -> vec4<f32> {
    let texel = halves(in.chart.x) + 0.5 + saturate(in.at / in.size) * (halves(in.chart.y) - 1.0);
    let place = texel / vec2<f32>(textureDimensions(lightmap));
    let lamps = paint.lamps * textureSampleLevel(lamp_map, lightmap_sampler, place, 0.0).r;
    let baked = textureSampleLevel(lightmap, lightmap_sampler, place, 0.0) + vec4(lamps, 0.0);
    let even = mix(paint.from_around, select(paint.from_below, paint.from_above, normal.y > 0.0), abs(normal.y));
    return mix(vec4(even, 1.0), baked, paint.baked);
}

// Torches, and lamps for as long as there is no lightmap. `light.rs` in `core` has the same rules.
fn moving_light(in: Pixel, normal: vec3<f32>, depth: f32) -> vec3<f32> {
    let near = clusters::unpack_clusterable_object_index_ranges(
        clusters::view_fragment_cluster_index(in.on_screen.xy, depth, false));
    let first = select(near.first_point_light_index_offset, near.first_spot_light_index_offset, paint.baked >= 1.0);
    var sum = vec3(0.0);
    for (var nth = first; nth < near.first_reflection_probe_index_offset; nth++) {
        let light = &clustered_lights.data[clusters::get_clusterable_object_id(nth)];
        let off = (*light).position_radius.xyz - in.world;
        let way = normalize(off);
        let far = saturate(dot(off, off) * (*light).color_inverse_square_range.w);
        let facing = max(dot(way, normal), 0.0);
        if nth < near.first_spot_light_index_offset {
            let fading = (1.0 - far * far) * (1.0 - far * far) / (1.0 + 14.0 * far);
            sum += paint.lamps * facing * clamp(0.65 + way.y, 0.25, 1.0) * fading * (1.0 - paint.baked);
            continue;
        }
        let cone = (*light).light_custom_data;
        let is_downward = ((*light).flags & POINT_LIGHT_FLAGS_SPOT_LIGHT_Y_NEGATIVE) != 0u;
        let axis = vec3(cone.x, sqrt(saturate(1.0 - dot(cone.xy, cone.xy))) * select(1.0, -1.0, is_downward), cone.y);
        let beam = saturate(cone.w - dot(axis, way) * cone.z);
        // Its own range is cut short at a wall, and a floor is lit at a slant.
        let reach = saturate(dot(off, off) / (paint.torch.w * paint.torch.w));
        let fading = (1.0 - reach * reach) / (1.0 + 3.0 * reach) * saturate(6.0 * (1.0 - far));
        sum += paint.torch.rgb * sqrt(facing) * beam * beam * fading;
    }
    return sum;
}

fn is_out(lamp: u32) -> bool {
    return (paint.dark_lamps[lamp >> 7u][(lamp >> 5u) & 3u] & (1u << (lamp & 31u))) != 0u;
}

// Sharp shadows near by give way to baked ones.
fn share_of_sun(in: Pixel, normal: vec3<f32>, baked: f32, distance: f32, depth: f32) -> f32 {
    let sun = &lights.directional_lights[0];
    let range = (*sun).cascades[max((*sun).num_cascades, 1u) - 1u].far_bound;
    if ((*sun).flags & DIRECTIONAL_LIGHT_FLAGS_SHADOWS_ENABLED_BIT) == 0u || distance > range {
        return baked;
    }
    let sharp = fetch_directional_shadow(0u, vec4(in.world, 1.0), normal, depth, in.on_screen.xy);
    return mix(sharp, baked, smoothstep(0.75 * range, range, distance));
}

fn coat_of(spot: Spot, surface: u32, normal: vec3<f32>) -> Coat {
    let base = paint.colours[surface];
    let traits = paint.traits[surface];
    let is_wall = abs(normal.y) < 0.5;
    let colour = base.rgb * weathering(spot, is_wall);
    var coat = Coat(colour * (1.0 - traits.z), normal, base.a, mix(vec3(0.04), sqrt(colour), traits.z), base.rgb * traits.w);
    let pattern = u32(traits.x);
    if pattern == PANELS {
        coat.colour *= panels(spot);
    } else if pattern == SLATS {
        coat.colour *= slats(spot);
    } else if pattern == LEAVES {
        coat.colour *= leaves(spot);
    } else if pattern == STREETS {
        coat.colour = mix(coat.colour, vec3(0.8), road_marks(spot));
    } else if pattern == WINDOWS && is_wall && spot.size.x > 1.6 && spot.size.y > 2.4 {
        coat = glaze(spot, coat);
    }
    return coat;
}

// Darkens it, pools water on it, and rings the pools with drops.
fn soak(spot: Spot, dry: Coat, wetness: f32) -> Coat {
    let pool = smoothstep(-0.03, 0.05, blotches(spot.world.xz, spot.span, vec2(19.0))) * wetness;
    let cells = spot.world.xz / 0.45;
    let drop = lots(cells, 0u);
    let age = fract(globals.time * 1.1 + drop.z);
    let off = fract(cells) - 0.3 - 0.4 * drop.xy;
    let ring = (length(off) - 0.3 * age) * 28.0;
    let slope = off / (length(off) + 1e-3) * ring * exp(-ring * ring) * (1.0 - age) * clarity(0.04, spot.span);
    var coat = dry;
    coat.colour *= 1.0 - 0.3 * wetness - 0.25 * pool;
    coat.roughness = mix(mix(dry.roughness, 0.3, wetness), 0.06, pool);
    coat.mirror += 0.06 * pool;
    coat.normal = normalize(dry.normal + vec3(slope.x, 0.0, slope.y) * 0.22 * pool);
    return coat;
}

// A highlight, kept broad enough not to sparkle.
fn glint(coat: Coat, to_eye: vec3<f32>, to_light: vec3<f32>) -> f32 {
    let width = max(coat.roughness * coat.roughness, 0.035);
    let between = normalize(to_eye + to_light);
    let facing = max(dot(coat.normal, between), 0.0);
    let spread = width / (facing * facing * (width * width - 1.0) + 1.0);
    let square_on = max(dot(between, to_light), 0.3);
    return spread * spread / (4.0 * square_on * square_on) * max(dot(coat.normal, to_light), 0.0);
}

// Lamps are baked, but for their streaks on wet ground.
fn lamp_glints(in: Pixel, coat: Coat, to_eye: vec3<f32>, depth: f32) -> vec3<f32> {
    let near = clusters::unpack_clusterable_object_index_ranges(
        clusters::view_fragment_cluster_index(in.on_screen.xy, depth, false));
    var sum = vec3(0.0);
    for (var nth = near.first_point_light_index_offset; nth < near.first_spot_light_index_offset; nth++) {
        let lamp = &clustered_lights.data[clusters::get_clusterable_object_id(nth)];
        let off = (*lamp).position_radius.xyz - in.world;
        let fading = saturate(1.0 - dot(off, off) * (*lamp).color_inverse_square_range.w);
        sum += (*lamp).color_inverse_square_range.rgb * fading * glint(coat, to_eye, normalize(off)) / (1.0 + dot(off, off));
    }
    return sum * view.exposure / PI;
}

@fragment
fn fragment(in: Pixel) -> @location(0) vec4<f32> {
    let normal = normalize(in.normal);
    let distance = distance(view.world_position, in.world);
    let to_eye = (view.world_position - in.world) / distance;
    let depth = position_world_to_view(in.world).z;
    let surface = in.chart.z & 0xffffu;
    let spot = Spot(in.world, to_eye, in.at, in.size, fwidth(in.at), in.chart.w, paint.grids[surface], paint.traits[surface].y);

    let baked = baked_light(in, normal);
    var coat = coat_of(spot, surface, normal);
    if (in.chart.z >> 16u) > 0u && is_out((in.chart.z >> 16u) - 1u) {
        coat.glow = vec3(0.0);
    }
    var light = baked.rgb;
    if paint.has_lights > 0.0 {
        light += moving_light(in, normal, depth);
    }
    var highlights = vec3(0.0);
    let wetness = paint.wetness * baked.a * smoothstep(0.8, 0.95, normal.y) * step(paint.colours[surface].a, 0.9);
    if wetness > 0.0 {
        coat = soak(spot, coat, wetness);
        highlights = wetness * lamp_glints(in, coat, to_eye, depth);
    }

    let to_sun = lights.directional_lights[0].direction_to_light;
    var sun = vec3(0.0);
    if dot(normal, to_sun) > 0.0 {
        sun = lights.directional_lights[0].color.rgb * view.exposure / PI * share_of_sun(in, normal, baked.a, distance, depth);
    }
    highlights += sun * glint(coat, to_eye, to_sun);

    let grazing = pow(1.0 - saturate(dot(coat.normal, to_eye)), 5.0);
    let mirror = coat.mirror + max((1.0 - coat.roughness) * (1.0 - coat.roughness) - coat.mirror, vec3(0.0)) * grazing;
    let blur = coat.roughness * f32(textureNumLevels(reflections) - 1u);
    let mirrored = textureSampleLevel(reflections, sky_sampler, reflect(-to_eye, coat.normal) * TO_CUBE, blur).rgb;
    // Where little of the sky's light falls, little of it is mirrored.
    let openness = saturate(1.4 * baked.b / max(paint.from_around.b, 1e-3));
    var colour = coat.colour * (light + sun * dot(normal, to_sun)) * (1.0 - mirror)
        + mirrored * mirror * openness + min(highlights * coat.mirror, vec3(1.5));

    // Haze is thicker toward the streets, and lights shine further through it.
    let thickness = paint.haze * distance * (1.0 + saturate((view.world_position.y - in.world.y) / 90.0));
    let air = textureSampleLevel(sky, sky_sampler, -to_eye * vec3(1.0, select(0.3, 1.0, to_eye.y > 0.0), 1.0) * TO_CUBE, 0.0).rgb;
    colour = mix(air, colour, exp(-thickness)) + coat.glow * exp(-0.6 * thickness);

    var pixel = pbr_input_new();
    pixel.frag_coord = in.on_screen;
    return main_pass_post_lighting_processing(pixel, vec4(colour, 1.0));
}
