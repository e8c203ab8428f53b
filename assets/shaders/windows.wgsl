// A tower's windows, and the rooms behind them. A room has true depth, so both eyes agree on it.

#import "shaders/paint.wgsl"::{Coat, Spot, clarity, lines, lots, paint}

const BAYS_IN_ROOM: f32 = 2.0;
const ROOM_DEPTH: f32 = 6.0;
const WARM: vec3<f32> = vec3(1.0, 0.66, 0.33);
const COOL: vec3<f32> = vec3(0.55, 0.85, 1.0);
const TINTS = array(vec3(0.1, 0.24, 0.42), vec3(0.1, 0.3, 0.38), vec3(0.16, 0.26, 0.4));

// How bright the room is where a look from `at`, along `way`, ends. Both are in rooms.
fn room(at: vec3<f32>, way: vec3<f32>, is_lit: f32) -> f32 {
    let reach = (step(vec3(0.0), way) - at) / way;
    let end = at + way * min(reach.x, min(reach.y, reach.z));
    let dimming = mix(1.0 - 0.6 * end.z, 1.0, is_lit);
    if reach.y < min(reach.x, reach.z) {
        let off = abs(fract(end.xz * vec2(1.0, 2.0)) - 0.5);
        let fitting = (1.0 - smoothstep(0.28, 0.32, off.x)) * (1.0 - smoothstep(0.04, 0.09, off.y));
        return select(0.3, 0.6 + 1.2 * fitting * is_lit, way.y > 0.0) * dimming;
    }
    let desks = mix(0.45, 1.0, smoothstep(0.24, 0.27, end.y));
    return select(0.5, 0.72 * desks, reach.z < reach.x) * (0.6 + 0.5 * end.y) * dimming;
}

fn glaze(spot: Spot, wall: Coat) -> Coat {
    // A band of plain wall runs round the face.
    let margin = vec2(0.25, 0.2);
    let size = spot.size - 2.0 * margin;
    let count = max(round(size / max(spot.grid.xy, vec2(0.1))), vec2(1.0));
    let cell = size / count;
    let at = (spot.at - margin) / cell;
    let pixel = spot.span / cell;
    let inside = saturate(min(at, count - at) / max(pixel, vec2(1e-4)) + 0.5);
    let opening = (1.0 - lines(at, spot.grid.zw / cell, pixel)) * inside;
    let pane = (1.0 - lines(at, (spot.grid.zw + 0.1) / cell, pixel)) * inside;
    let glass = pane.x * pane.y;

    let rooms = at / vec2(BAYS_IN_ROOM, 1.0);
    let own = lots(rooms, spot.seed);
    let storey = lots(vec2(0.0, at.y), spot.seed + 1u);
    let is_plain = clarity(0.8, pixel);
    let is_lit = mix(paint.lit_windows, f32(own.x < paint.lit_windows * 3.0 * storey.x * storey.x), is_plain);
    let across = normalize(cross(vec3(0.0, 1.0, 0.0), wall.normal));
    let way = -vec3(dot(spot.to_eye, across), spot.to_eye.y, -dot(spot.to_eye, wall.normal));
    let seen = room(vec3(fract(rooms), 0.0), way / vec3(cell.x * BAYS_IN_ROOM, cell.y, ROOM_DEPTH) + 1e-6, is_lit);
    let sheet = lots(at, spot.seed + 2u);
    let blind = smoothstep(-0.01 - pixel.y, 0.01 + pixel.y, fract(at.y) - 0.35 - 2.2 * sheet.z) * is_plain;
    let within = mix(mix(0.5, seen, clarity(0.12, pixel)), mix(1.3, 0.6, is_lit), blind);
    let lamp = mix(WARM, COOL, mix(0.3, step(0.7, storey.y), is_plain)) * mix(0.9, 0.55 + 0.7 * own.y, is_plain);

    var tints = TINTS;
    let tint = tints[u32(spot.size.y * 7.0) % 3u];
    var coat = wall;
    let frame = mix(wall.colour, vec3(0.2, 0.25, 0.32), opening.x * opening.y);
    coat.colour = mix(frame, tint * 0.55 * within, glass);
    coat.glow += lamp * within * is_lit * glass;
    coat.roughness = mix(wall.roughness, 0.03, smoothstep(0.0, 0.4, glass));
    coat.mirror = mix(wall.mirror, tint + 0.08, glass);
    // No two panes hang quite true, which breaks up what they mirror.
    let warp = (across * (sheet.x - 0.5) + vec3(0.0, sheet.y - 0.5, 0.0)) * 0.025 * is_plain * glass;
    coat.normal = normalize(wall.normal + warp);
    return coat;
}
