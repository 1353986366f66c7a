// Reads tiling pictures from the atlas.
//
// A sampler can neither wrap nor pick a mip level within part of a texture, so both are done here. Each level has a
// border of one wrapped texel. Level 0 lies at the picture's corner, and the others in a column to its right.

// 0: the nearest texel, as in 1993. 1: the nearest texel of the nearest level. 2: four smooth taps.
override FILTER: u32 = 2u;

@group(0) @binding(1) var smooth_sampler: sampler;
@group(1) @binding(3) var atlas: texture_2d_array<f32>;

struct Level {
    corner: vec2f,
    size: vec2f,
    shrink: f32,
}

fn level_of(place: vec4f, number: f32) -> Level {
    let shrink = bitcast<f32>((127 - i32(number)) << 23u);
    let beside = vec2f(place.z + 2.0, place.w - floor(place.w * 2.0 * shrink) + 3.0 * number - 3.0);
    return Level(place.xy + beside * min(number, 1.0), max(floor(place.zw * shrink), vec2f(1.0)), shrink);
}

// A stack of copies must not show its first row again along its lower edge.
fn wrapped(uv: vec2f, copies: f32, level: Level) -> vec2f {
    let margin = 0.5 / level.size.y;
    return fract(vec2f(uv.x, select(uv.y, clamp(uv.y, margin, copies - margin), copies > 0.0))) * level.size;
}

// Bilinear, but with the blend between two texels squeezed into one pixel: crisp near, smooth far.
fn crisp_tap(pixel: Pixel, uv: vec2f, copies: f32, number: f32, footprint: vec2f) -> vec4f {
    let level = level_of(pixel.place, clamp(floor(number), 0.0, pixel.traits.y));
    let texel = wrapped(uv, copies, level);
    let seam = round(texel);
    let blend = clamp((texel - seam) / clamp(footprint * level.shrink, vec2f(1e-4), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    let at = (level.corner + seam + blend) / vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, smooth_sampler, at, i32(pixel.traits.x), 0.0);
}

// Premultiplied. `across` and `down` are how far `uv` moves to the next pixel.
fn sample_picture(pixel: Pixel, uv: vec2f, copies: f32, across: vec2f, down: vec2f) -> vec4f {
    let x = across * pixel.place.zw;
    let y = down * pixel.place.zw;
    let longest = max(dot(x, x), dot(y, y));
    if FILTER < 2u {
        // Half the exponent of a squared length is its level.
        let number = f32((bitcast<i32>(longest) - bitcast<i32>(1.0f)) >> 24u);
        let level = level_of(pixel.place, clamp(number, 0.0, pixel.traits.y) * f32(FILTER));
        return textureLoad(atlas, vec2i(level.corner + wrapped(uv, copies, level)), i32(pixel.traits.x), 0);
    }
    // The taps spread along the footprint's long axis, and between two levels.
    let width = max(min(dot(x, x), dot(y, y)), longest / 16.0);
    let along = select(down, across, dot(x, x) > dot(y, y)) * (1.0 - sqrt(width / max(longest, 1e-12))) * min(longest, 1.0);
    let number = 0.5 * log2(max(width, 1e-12)) - 0.25;
    var sum = vec4f(0.0);
    for (var tap = 0.125; tap < 1.0; tap += 0.25) {
        sum += crisp_tap(pixel, uv + along * (tap - 0.5), copies, number + fract(tap * 3.0), max(abs(x), abs(y)));
    }
    return sum / 4.0;
}
