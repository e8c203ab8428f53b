// Black over the whole view, or round its edge.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

struct Veil {
    fade: f32,
    vignette: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> veil: Veil;

// Radians from straight ahead at which the vignette starts, when open and when narrowest.
const OPEN: f32 = 0.95;
const NARROWEST: f32 = 0.35;
const SOFTNESS: f32 = 0.25;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // By direction from each eye, so that the edge is at infinity and the eyes agree on it.
    let ray = normalize(in.world_position.xyz - view.world_position);
    let angle = acos(saturate(dot(ray, -view.world_from_view[2].xyz)));
    let start = mix(OPEN, NARROWEST, veil.vignette);
    let edge = smoothstep(start, start + SOFTNESS, angle) * saturate(5.0 * veil.vignette);
    return vec4(0.0, 0.0, 0.0, max(veil.fade, edge));
}
