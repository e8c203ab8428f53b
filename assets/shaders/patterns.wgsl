// What is drawn on a face of a block. Every detail fades to its average with distance.

#import "shaders/paint.wgsl"::{Spot, blotches, clarity, lines, lots}

// Stains and grain.
fn weathering(spot: Spot, is_wall: bool) -> f32 {
    let at = spot.at + f32(spot.seed % 97u);
    let stains = blotches(at, spot.span, select(vec2(14.0), vec2(5.0, 28.0), is_wall));
    let grain = blotches(at, spot.span, vec2(0.35));
    return 1.0 + spot.mottle * (2.0 * stains + 1.3 * grain);
}

fn panels(spot: Spot) -> f32 {
    let count = max(round(spot.size / max(spot.grid.xy, vec2(0.01))), vec2(1.0));
    let cell = spot.size / count;
    let at = spot.at / cell;
    let pixel = spot.span / cell;
    let is_inner = step(vec2(0.25), min(abs(at), abs(count - at)));
    let seam = lines(at, spot.grid.zw / cell, pixel) * is_inner;
    // The lip beside a seam catches the light.
    let lip = lines(at + spot.grid.zw / cell, spot.grid.zw / cell, pixel) * is_inner;
    let own = (lots(min(at, count - 0.01) * step(vec2(0.0), at), spot.seed).x - 0.5) * clarity(0.3, pixel);
    let from_corner = (0.5 - abs(fract(at) - 0.5)) * cell;
    let blur = max(spot.span.x, spot.span.y);
    let bolt = (1.0 - smoothstep(0.011 - blur, 0.012 + blur, distance(from_corner, vec2(0.09))))
        * clarity(0.03, spot.span) * step(0.5, min(cell.x, cell.y));
    return (1.0 - 0.55 * max(seam.x, seam.y) + 0.08 * max(lip.x, lip.y)) * (1.0 - 0.4 * bolt)
        * (1.0 + 0.7 * spot.mottle * own);
}

fn slats(spot: Spot) -> f32 {
    let cell = max(spot.grid.xy, vec2(0.01));
    let share = spot.grid.zw / cell;
    let gap = lines(spot.at / cell, share, spot.span / cell);
    let depth = lines(spot.at / cell, share / 2.0, spot.span / cell);
    let from_edge = min(spot.at, spot.size - spot.at);
    let inside = saturate((from_edge - 0.04) / max(spot.span, vec2(1e-4)) + 0.5);
    return 1.0 - inside.x * inside.y * dot(vec2(0.2, 0.45), gap + depth);
}

fn leaves(spot: Spot) -> vec3<f32> {
    let tufts = blotches(spot.at, spot.span, vec2(1.6));
    let shade = spot.mottle * 2.4 * (smoothstep(-0.07, 0.07, tufts) - 0.5);
    return 1.0 + shade * vec3(0.75, 0.55, 0.3);
}

// The share of paint on a road. Streets run half way between the city's lots.
fn road_marks(spot: Spot) -> f32 {
    let pitch = max(spot.grid.x, 1.0);
    let pixel = vec2(max(spot.span.x, spot.span.y));
    let at = spot.world.xz / pitch + 0.5;
    let junction = lines(at, vec2(spot.grid.y / pitch), pixel / pitch);
    let approach = lines(at, vec2(spot.grid.y / pitch + 0.13), pixel / pitch);
    let middle = lines(at, spot.grid.zw / pitch, pixel / pitch);
    let dashes = lines(spot.world.xz / 7.0, vec2(0.45), pixel / 7.0);
    let zebra = lines(spot.world.xz, vec2(0.5), pixel);
    let marks = middle * (dashes * (1.0 - approach)).yx + junction * zebra * (approach - junction).yx;
    return (marks.x + marks.y) * step(200.0, spot.size.x);
}
