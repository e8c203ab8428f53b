// Seams and windows on the level's blocks, from the world position.

#import bevy_pbr::{
    forward_io::{FragmentOutput, VertexOutput},
    pbr_fragment::pbr_input_from_standard_material,
    pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing},
}

// A panel's width and height, the seam's width, and how far the panel is glazed.
@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> grid: vec4<f32>;
// Metres of wall between one storey's windows and the next, and the share of them that are lit.
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var<uniform> windows: vec4<f32>;

const GLASS: vec3<f32> = vec3(0.06, 0.2, 0.42);
const LAMPLIGHT: vec3<f32> = vec3(0.9, 0.62, 0.3);

// How much stripe lies between 0 and `at`, when each cell starts with `share` of it.
fn stripe_up_to(at: vec2<f32>, share: vec2<f32>) -> vec2<f32> {
    return floor(at) * share + min(fract(at), share);
}

// The share of this pixel that stripes cover. Averaging keeps far ones from shimmering.
fn stripes(at: vec2<f32>, share: vec2<f32>) -> vec2<f32> {
    let span = max(fwidth(at), vec2(1e-3));
    let start = fract(at + (share - span) / 2.0);
    return (stripe_up_to(start + span, share) - stripe_up_to(start, share)) / span;
}

// How lit the window at this cell is. One smaller than a pixel takes the average.
fn lit(at: vec2<f32>) -> f32 {
    let cell = bitcast<vec2<u32>>(vec2<i32>(floor(at / vec2(2.0, 1.0))));
    var hash = cell.x * 747796405u + cell.y * 2891336453u;
    hash = (hash ^ (hash >> 15u)) * 277803737u;
    let own = f32(f32((hash >> 12u) & 1023u) / 1024.0 < windows.y);
    let span = fwidth(at);
    return mix(own, windows.y, smoothstep(0.3, 1.0, max(span.x, span.y)));
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> FragmentOutput {
    var surface = pbr_input_from_standard_material(in, is_front);
    let facing = abs(in.world_normal);
    let is_floor = facing.y > 0.7;
    let on_wall = select(in.world_position.xy, in.world_position.zy, facing.x > facing.z);
    let place = select(on_wall, in.world_position.xz, is_floor);

    let glazing = select(grid.w, 0.0, is_floor);
    let covered = stripes(place / grid.xy + 0.37, vec2(grid.z, mix(grid.z, windows.x, glazing)) / grid.xy);
    let panel = (1.0 - covered.x) * (1.0 - covered.y);
    let wall = surface.material.base_color.rgb;
    let colour = mix(wall * mix(0.6, 1.0, panel), mix(wall, GLASS, panel), glazing);
    surface.material.base_color = vec4(colour, 1.0);
    surface.material.perceptual_roughness *= 1.0 - 0.6 * panel * glazing;

    let glow = LAMPLIGHT * lit(place / grid.xy + 0.37) * panel * glazing;
    surface.material.emissive += vec4(glow, 0.0);

    var out: FragmentOutput;
    out.color = main_pass_post_lighting_processing(surface, apply_pbr_lighting(surface));
    return out;
}
