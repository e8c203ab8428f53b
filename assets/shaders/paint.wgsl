// What the shaders of the level's blocks share.

struct Paint {
    // For each surface: its colour and roughness.
    colours: array<vec4<f32>, 32>,
    // A cell's width and height, and the widths of the lines between cells.
    grids: array<vec4<f32>, 32>,
    // Its pattern, mottle, sheen and glow.
    traits: array<vec4<f32>, 32>,
    from_above: vec3<f32>,
    // How far the lightmap has taken over from even light.
    baked: f32,
    from_around: vec3<f32>,
    lit_windows: f32,
    from_below: vec3<f32>,
    wetness: f32,
    // For each metre.
    haze: f32,
    // The light close under a lamp, and whether any lamp or torch is in the clusters.
    lamps: vec3<f32>,
    has_lights: f32,
    // The light close before a torch, and its range.
    torch: vec4<f32>,
    // A bit for each lamp that is out.
    dark_lamps: array<vec4<u32>, 2>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var lightmap: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var lightmap_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var noise_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var sky: texture_cube<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var sky_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var reflections: texture_cube<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var lamp_map: texture_2d<f32>;

// The point that a pixel shows.
struct Spot {
    world: vec3<f32>,
    to_eye: vec3<f32>,
    // Metres across and up its face, the face's size, and how much of it the pixel covers.
    at: vec2<f32>,
    size: vec2<f32>,
    span: vec2<f32>,
    // The same for every pixel of a face.
    seed: u32,
    grid: vec4<f32>,
    mottle: f32,
}

struct Coat {
    colour: vec3<f32>,
    normal: vec3<f32>,
    roughness: f32,
    // What it mirrors when seen square on.
    mirror: vec3<f32>,
    glow: vec3<f32>,
}

// How much line lies between 0 and `at`, when each cell starts with `share` of it.
fn line_up_to(at: vec2<f32>, share: vec2<f32>) -> vec2<f32> {
    return floor(at) * share + min(fract(at), share);
}

// The share of a pixel that lines on the whole numbers cover. Averaging keeps far ones from shimmering.
fn lines(at: vec2<f32>, share: vec2<f32>, pixel: vec2<f32>) -> vec2<f32> {
    let span = max(pixel, vec2(1e-3));
    let start = fract(at + (share - span) / 2.0);
    return saturate((line_up_to(start + span, share) - line_up_to(start, share)) / span);
}

// Four numbers from 0 to 1 for a cell.
fn lots(at: vec2<f32>, seed: u32) -> vec4<f32> {
    let cell = bitcast<vec2<u32>>(vec2<i32>(floor(at)));
    var hash = cell.x * 747796405u + cell.y * 2891336453u + seed * 1597334677u;
    hash = (hash ^ (hash >> 15u)) * 277803737u;
    hash = (hash ^ (hash >> 13u)) * 2246822519u;
    return unpack4x8unorm(hash ^ (hash >> 16u));
}

// 1 while something of this size is plain to see, and 0 once it is as small as a pixel.
fn clarity(size: f32, span: vec2<f32>) -> f32 {
    return 1.0 - smoothstep(0.3, 1.0, max(span.x, span.y) / size);
}

// From -0.5 to 0.5, and repeating every `tile` metres.
fn blotches(at: vec2<f32>, span: vec2<f32>, tile: vec2<f32>) -> f32 {
    let pixel = span / tile;
    return textureSampleLevel(noise, noise_sampler, at / tile, log2(256.0 * max(pixel.x, pixel.y))).r - 0.5;
}
