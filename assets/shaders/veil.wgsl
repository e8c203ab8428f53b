// Black over the whole view, or round its edge, and red there for a wound.

#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::view}

struct ScreenFade {
    fade: f32,
    vignette: f32,
    wound: f32,
    sting: vec3<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> screen: ScreenFade;

// Radians from straight ahead at which the vignette starts, when open and when narrowest.
const OPEN: f32 = 0.95;
const NARROWEST: f32 = 0.35;
const SOFTNESS: f32 = 0.25;
const TALLER: f32 = 1.4;
const BLOOD: vec3<f32> = vec3(0.4, 0.0, 0.0);

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // By direction from each eye, so that the edge is at infinity and the eyes agree on it.
    let ray = normalize(in.world_position.xyz - view.world_position);
    let angle = acos(saturate(dot(ray, -view.world_from_view[2].xyz)));
    let start = mix(OPEN, NARROWEST, screen.vignette);
    let edge = smoothstep(start, start + SOFTNESS, angle) * saturate(5.0 * screen.vignette);
    let dark = max(screen.fade, edge);

    // A sting shows on the side that it came from. Behind counts as below, and ahead as above.
    let ahead = -view.world_from_view[2].xyz;
    let side = vec2(dot(screen.sting, view.world_from_view[0].xyz), dot(screen.sting, ahead));
    let across = vec2(dot(ray, view.world_from_view[0].xyz), dot(ray, view.world_from_view[1].xyz));
    let way = across / max(length(across), 1e-4);
    let toward = saturate(dot(side, way) / max(length(side), 1e-4));
    // Red reaches farther in from above and below, where a monitor ends sooner.
    let outward = angle * length(way * vec2(1.0, TALLER));
    let sting = length(side) * pow(toward, 8.0) * smoothstep(0.35, 0.85, outward);
    let wound = screen.wound * smoothstep(0.85 - 0.45 * screen.wound, 1.1, outward);
    // Blending is in linear light, where a thin red over a white roof is only pink.
    let red = 1.0 - pow(1.0 - min(0.75 * wound + 0.7 * sting, 0.8), 2.2);
    let alpha = 1.0 - (1.0 - dark) * (1.0 - red);
    return vec4(BLOOD * red * (1.0 - dark) / max(alpha, 1e-4), alpha);
}
