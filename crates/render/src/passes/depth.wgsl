// Copies one sample of each pixel's depth.

#ifdef MULTISAMPLED
@group(0) @binding(0) var source: texture_depth_multisampled_2d;
#else
@group(0) @binding(0) var source: texture_depth_2d;
#endif

@fragment
fn fragment(@builtin(position) at: vec4<f32>) -> @builtin(frag_depth) f32 {
    let depth = textureLoad(source, vec2<u32>(at.xy), 0);
    // The hidden area is at the near plane, where reprojection would drag it into view.
    return select(depth, 0.0, depth >= 1.0);
}
