// What only the `COLOURED` detail has: material colours, glows and brightmaps.

// A plane is how it rises along x and y, and its height at the map's origin.
struct Colours {
    // From a point of the map to its closeness: 1 on the glowing plane, and 0 where the glow ends.
    floor_closeness: vec4f,
    ceiling_closeness: vec4f,
    top: vec3f,
    top_colour: u32,
    bottom: vec3f,
    bottom_colour: u32,
    // Its alpha is 1 for the glow of a liquid in Risen3D, and 0 for GZDoom's.
    floor_glow: u32,
    ceiling_glow: u32,
}

@group(1) @binding(5) var<storage> surface_colours: array<Colours>;

fn with_colours(plain: Point, index: u32, position: vec3f) -> Point {
    let colours = surface_colours[index];
    let top = dot(colours.top, vec3f(position.xy, 1.0));
    let bottom = dot(colours.bottom, vec3f(position.xy, 1.0));
    let share = saturate((top - position.z) / max(top - bottom, 1e-3));
    var point = plain;
    point.multiply = mix(unpack4x8unorm(colours.top_colour).rgb, unpack4x8unorm(colours.bottom_colour).rgb, share);
    point.floor_closeness = dot(colours.floor_closeness, vec4f(position, 1.0));
    point.ceiling_closeness = dot(colours.ceiling_closeness, vec4f(position, 1.0));
    point.floor_glow = colours.floor_glow;
    point.ceiling_glow = colours.ceiling_glow;
    return point;
}

// This takes derivatives, so it must come before any pixel is discarded.
fn brightmap_at(pixel: Point) -> vec3f {
    let across = dpdx(pixel.uv);
    let down = dpdy(pixel.uv);
    if pixel.brightmap.size.x == 0.0 {
        return vec3f(0.0);
    }
    return sample_picture(pixel.brightmap, pixel.uv, pixel.copies, across, down).rgb;
}

// Nothing glows through its own plane.
fn glow_strength(closeness: f32) -> f32 {
    return select(0.0, saturate(closeness) * view.shows_glow, closeness < 1.02);
}

// Risen3D adds its glow as it does a point light.
fn liquid_glow(pixel: Point) -> vec3f {
    let glow = unpack4x8unorm(pixel.floor_glow);
    let strength = glow_strength(pixel.floor_closeness);
    return glow.rgb * glow.a * strength * strength;
}

// GZDoom adds these to the sector's light, up to full light.
fn own_light(pixel: Point) -> vec3f {
    let of_floor = unpack4x8unorm(pixel.floor_glow);
    let from_floor = of_floor.rgb * (1.0 - of_floor.a) * glow_strength(pixel.floor_closeness);
    let from_ceiling = unpack4x8unorm(pixel.ceiling_glow).rgb * glow_strength(pixel.ceiling_closeness);
    return from_floor + from_ceiling + pixel.brightness;
}
