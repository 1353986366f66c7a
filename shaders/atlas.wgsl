// Reads tiling pictures from the atlas.
//
// A sampler can neither wrap nor pick a mip level within part of a texture, so both are done here. Each level has a
// border of one wrapped texel. Level 0 lies at the picture's corner, and the others in a column to its right.

// The values of `FILTER`.
const NEAREST = 0u;
const FAST = 1u;
const SMOOTH = 2u;

@group(0) @binding(1) var smooth_sampler: sampler;
@group(1) @binding(2) var atlas: texture_2d_array<f32>;

struct MipLevel {
    corner: vec2f,
    size: vec2f,
    // Its size over that of level 0.
    scale: f32,
}

fn mip_level(picture: Picture, number: f32) -> MipLevel {
    // Two to the power of minus `number`, exactly.
    let scale = bitcast<f32>((127 - i32(number)) << 23u);
    let levels_above = picture.size.y - floor(picture.size.y * 2.0 * scale);
    let in_column = vec2f(picture.size.x + 2.0, levels_above + 3.0 * number - 3.0);
    let corner = picture.corner + in_column * min(number, 1.0);
    return MipLevel(corner, max(floor(picture.size * scale), vec2f(1.0)), scale);
}

// A stack of copies must not show its first row again along its lower edge.
fn wrapped_texel(uv: vec2f, copies: f32, level: MipLevel) -> vec2f {
    let margin = 0.5 / level.size.y;
    let v = select(uv.y, clamp(uv.y, margin, copies - margin), copies > 0.0);
    return fract(vec2f(uv.x, v)) * level.size;
}

// Bilinear, but with the blend between two texels squeezed into one pixel: crisp near, smooth far.
fn crisp_tap(picture: Picture, uv: vec2f, copies: f32, level_number: f32, footprint: vec2f) -> vec4f {
    let level = mip_level(picture, clamp(floor(level_number), 0.0, picture.last_mip_level));
    let texel = wrapped_texel(uv, copies, level);
    let seam = round(texel);
    let blend_width = clamp(footprint * level.scale, vec2f(1e-4), vec2f(1.0));
    let blend = clamp((texel - seam) / blend_width, vec2f(-0.5), vec2f(0.5));
    let in_page = (level.corner + seam + blend) / vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, smooth_sampler, in_page, i32(picture.page), 0.0);
}

// Premultiplied. `across` and `down` are how far `uv` moves to the next pixel.
fn sample_picture(picture: Picture, uv: vec2f, copies: f32, across: vec2f, down: vec2f) -> vec4f {
    let texels_across = across * picture.size;
    let texels_down = down * picture.size;
    let across_squared = dot(texels_across, texels_across);
    let down_squared = dot(texels_down, texels_down);
    let length_squared = max(across_squared, down_squared);
    if FILTER != SMOOTH {
        // Half the exponent of a squared length is its level.
        let number = f32((bitcast<i32>(length_squared) - bitcast<i32>(1.0f)) >> 24u);
        let level = mip_level(picture, clamp(number, 0.0, picture.last_mip_level) * f32(FILTER == FAST));
        // Added as floats, these would round differently at each place in the atlas.
        let texel = vec2i(level.corner) + vec2i(wrapped_texel(uv, copies, level));
        return textureLoad(atlas, texel, i32(picture.page), 0);
    }
    // Four taps spread along the footprint's long axis, and between two levels.
    let width_squared = max(min(across_squared, down_squared), length_squared / 16.0);
    let long_axis = select(down, across, across_squared > down_squared);
    let elongation = 1.0 - sqrt(width_squared / max(length_squared, 1e-12));
    let spread = long_axis * elongation * min(length_squared, 1.0);
    let number = 0.5 * log2(max(width_squared, 1e-12)) - 0.25;
    let footprint = max(abs(texels_across), abs(texels_down));
    var sum = vec4f(0.0);
    for (var tap = 0.125; tap < 1.0; tap += 0.25) {
        sum += crisp_tap(picture, uv + spread * (tap - 0.5), copies, number + fract(tap * 3.0), footprint);
    }
    return sum / 4.0;
}

fn texel_of(pixel: Point) -> vec4f {
    return sample_picture(pixel.picture, pixel.uv, pixel.copies, dpdx(pixel.uv), dpdy(pixel.uv));
}
