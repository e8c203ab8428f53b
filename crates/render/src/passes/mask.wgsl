// Puts the hidden area at the near plane, which is 1 in reversed depth.

@vertex
fn vertex(@location(0) on_screen: vec2<f32>) -> @builtin(position) vec4<f32> {
    return vec4(on_screen, 1.0, 1.0);
}
