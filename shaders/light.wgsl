// Sector light and tints, and the other ways of shading.

// The values of `DETAIL`: sector light alone; tints and the other ways of shading too; and all of `colours.wgsl`.
const PLAIN = 0u;
const TINTED = 1u;
const COLOURED = 2u;

// A little of an added light shows even on a picture that has none of its colour.
const SHEEN = 0.07;
const TOWARD_SUN = vec3f(-0.5, 0.55, 0.67);

// The row of the colormap, from 0 (as stored) to 31 (nearly black). Walls and floors brighten as they come near.
fn darkness_row(pixel: Point) -> f32 {
    let falloff = pixel.falloff;
    var depth = pixel.depth;
    if IS_BANDED {
        depth = min(depth, falloff.furthest);
        let stepped = floor(depth / max(falloff.distance_step, 1e-6)) * falloff.distance_step;
        depth = select(depth, stepped, falloff.distance_step > 0.0) + falloff.added_distance;
    }
    var row = pixel.far_row - min(falloff.nearness / depth, falloff.most_rows_gained);
    if IS_BANDED {
        row = floor(max(row, pixel.least_row) + view.light.before_rounding) + view.light.after_rounding;
    }
    return clamp(row, 0.0, ROWS - 1.0);
}

// How much of a colour the fade has replaced.
fn faded_share(pixel: Point, tint: Tint) -> f32 {
    let row = darkness_row(pixel) * select(1.0, view.light.fade_scale, IS_BANDED && tint.fade_end < ROWS);
    return saturate((row - tint.fade_start) / (tint.fade_end - tint.fade_start));
}

fn desaturated(colour: vec3f, tint: Tint) -> vec3f {
    return colour + (dot(colour, GREY) - colour) * tint.desaturation;
}

fn relief(normal: vec3f) -> f32 {
    return 0.7 + 0.45 * dot(normal, TOWARD_SUN);
}

// Grey where level, then green through yellow to red at 60 degrees. Walls are dark grey.
fn steepness(normal: vec3f) -> vec3f {
    let tilt = acos(min(abs(normal.z), 1.0)) / radians(60.0);
    let slope_colour = vec3f(saturate(2.0 * tilt), saturate(2.0 - 2.0 * tilt) * 0.85, 0.15);
    let plane_colour = select(slope_colour, vec3f(0.62), tilt < 0.005);
    let colour = select(plane_colour, vec3f(0.36, 0.38, 0.42), normal.z == 0.0);
    return colour * max(relief(normal), 0.55);
}

fn lit(pixel: Point, texel: vec3f) -> vec3f {
    var point_light = vec3f(0.0);
    if IS_POINT_LIT {
        point_light = point_light_at(pixel);
    }
    if DETAIL == PLAIN {
        let shaded = texel * (1.0 - darkness_row(pixel) / ROWS);
        return select(shaded, shaded + point_light * (texel + SHEEN), IS_POINT_LIT);
    }
    let tint = unpack_tint(pixel.tint);
    let colour = desaturated(select(texel, (texel + tint.add) * pixel.multiply, DETAIL == COLOURED), tint);
    let tinted = min(colour * tint.keep + length(colour) * tint.wash, vec3f(1.0));
    let faded = faded_share(pixel, tint);
    var shaded = mix(tinted, tint.fade, faded);
    if DETAIL == COLOURED {
        // Light of its own makes up for so much of what the sector's light lacks.
        let lacking = max(1.0 - tint.keep * (1.0 - faded), vec3f(1e-3));
        shaded = mix(shaded, colour, saturate(desaturated(own_light(pixel), tint) / lacking));
        point_light += liquid_glow(pixel);
    }
    shaded += point_light * (colour + SHEEN);
    switch view.shading {
        case RELIEF: { return shaded * relief(pixel.normal); }
        case STEEPNESS: { return steepness(pixel.normal); }
        case WIREFRAME: { return vec3f(0.13, 0.15, 0.18) * relief(pixel.normal); }
        default: { return shaded; }
    }
}
