// Fills the target from the part of the source that was drawn in.

#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

struct Mapping {
    source_from_target: mat3x3<f32>,
    // Texels, from the top left.
    drawn: vec2<f32>,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> mapping: Mapping;

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let uv = mapping.source_from_target * vec3(in.uv, 1.0);
    let texel = clamp(uv.xy / uv.z * mapping.drawn, vec2(0.5), mapping.drawn - 0.5);
    return vec4(textureSampleLevel(source, bilinear, texel / vec2<f32>(textureDimensions(source)), 0.0).rgb, 1.0);
}
