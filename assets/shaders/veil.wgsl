// One flat colour over the whole view.

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> colour: vec4<f32>;

@fragment
fn fragment() -> @location(0) vec4<f32> {
    return colour;
}
