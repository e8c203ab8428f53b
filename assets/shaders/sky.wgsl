// The sky, with the sun and a layer of cloud.

#import bevy_pbr::{
    forward_io::VertexOutput,
    mesh_view_bindings::view,
    pbr_functions::main_pass_post_lighting_processing,
    pbr_types::pbr_input_new,
}

struct Dome {
    to_sun: vec3<f32>,
    cover: f32,
    sun: vec3<f32>,
    lit_cloud: vec3<f32>,
    shaded_cloud: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> dome: Dome;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var sky: texture_cube<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var sky_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var noise: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var noise_sampler: sampler;

fn thickness(at: vec2<f32>) -> f32 {
    let broad = textureSample(noise, noise_sampler, at * vec2(0.11, 0.17)).r;
    let ragged = textureSample(noise, noise_sampler, at * 0.53).r;
    return mix(broad, ragged, 0.25) - mix(0.64, 0.36, dome.cover);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let way = normalize(in.world_position.xyz - view.world_position);
    var colour = textureSample(sky, sky_sampler, way * vec3(1.0, 1.0, -1.0)).rgb;

    let off_sun = distance(way, dome.to_sun);
    colour += dome.sun * (2.0 * (1.0 - smoothstep(0.016, 0.022, off_sun)) + 0.5 * exp(-14.0 * off_sun));

    let overhead = way.xz / (abs(way.y) + 0.16);
    let own = thickness(overhead);
    let sunward = thickness(overhead + dome.to_sun.xz * 0.12);
    let cloud = mix(dome.shaded_cloud, dome.lit_cloud, saturate(0.62 + 7.0 * (own - sunward) - 2.0 * own));
    colour = mix(colour, cloud, 0.9 * smoothstep(0.0, 0.11, own) * smoothstep(0.02, 0.22, way.y));

    var pixel = pbr_input_new();
    pixel.frag_coord = in.position;
    return main_pass_post_lighting_processing(pixel, vec4(colour, 1.0));
}
