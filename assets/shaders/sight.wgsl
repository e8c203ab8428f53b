// A sight's glass. Everything on it is placed by direction from the eye, so it appears at the
// zero point and not on the glass.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

struct Aim {
    zero: vec3<f32>,
    ring: f32,
    up: vec3<f32>,
    field: f32,
    is_live: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> aim: Aim;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture_sampler: sampler;

const RETICLE: vec3<f32> = vec3(1.0, 0.02, 0.01);
const TINT: vec4<f32> = vec4(0.1, 0.3, 0.4, 0.16);

// 1 within `reach` of a line or a point, with a soft edge. Never thinner than a pixel.
fn within(distance: f32, reach: f32, pixel: f32) -> f32 {
    return saturate((max(reach, 0.6 * pixel) - distance) / pixel + 0.5);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let ahead = normalize(aim.zero - view.world_position);
    let right = normalize(cross(ahead, aim.up));
    let ray = in.world_position.xyz - view.world_position;
    let off = vec2(dot(ray, right), dot(ray, cross(right, ahead))) / max(dot(ray, ahead), 1e-5);
    let pixel = max(length(dpdx(off)), 1e-6);
    let radius = length(off);
    let seen = textureSampleLevel(picture, picture_sampler, 0.5 + vec2(0.5, -0.5) * off / max(aim.field, 1e-5), 0.0);

    let dot = within(radius, max(0.0016, 1.2 * pixel), pixel);
    let ring = within(abs(radius - aim.ring), 0.0004, pixel);
    if aim.field == 0.0 {
        return mix(TINT, vec4(RETICLE, 1.0), max(dot, 0.8 * ring));
    }
    let hairs = within(min(abs(off.x), abs(off.y)), 0.0005, pixel) * step(aim.ring, radius);
    let open = aim.is_live * (1.0 - smoothstep(0.85 * aim.field, aim.field, radius));
    let marked = mix(seen.rgb * (1.0 - max(hairs, ring)), RETICLE, dot);
    return vec4(mix(vec3(0.004, 0.007, 0.012), marked, open), 1.0);
}
