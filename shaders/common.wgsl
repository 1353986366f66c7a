// What every pipeline shares: the view, the tables, and what a vertex hands to its pixels.

struct View {
    // From a point relative to the eye to clip space.
    project: mat4x4f,
    eye: vec3f,
    tics: f32,
    right: vec3f,
    // Divided by a pixel's depth, this is how many rows of darkness it loses by being near.
    nearness: f32,
    // The way that a sprite stands.
    sprite_up: vec3f,
    // Light levels are rounded down to this, and `darkest` is the row of level 0.
    light_step: f32,
    up: vec3f,
    darkest: f32,
    clusters_per_pixel: vec2f,
    shading: u32,
    // 1 or 0, to switch these on and off.
    glow: f32,
    tints: f32,
}

const TEXTURED = 0u;
const RELIEF = 1u;
const STEEPNESS = 2u;
const WIREFRAME = 3u;

// A picture's place in the atlas.
struct Picture {
    corner: vec2f,
    size: vec2f,
    page: f32,
    last_level: f32,
    // The mean colours of its first and last rows, which a sky fades to.
    top: u32,
    bottom: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage> pictures: array<Picture>;
@group(1) @binding(1) var<storage> sector_lights: array<f32>;
// For each sector, a bit for each point light that can get into it.
@group(1) @binding(2) var<storage> sector_lamps: array<vec4u>;

struct Pixel {
    // Invariant, so that a surface drawn by two pipelines has one depth.
    @builtin(position) @invariant clip: vec4f,
    // 1 is one copy of the picture.
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) place: vec4f,
    // The picture's page and last level, the row of darkness far away, and the number of copies.
    @location(2) @interpolate(flat, either) traits: vec4f,
    // The point relative to the eye, and its height over a glowing liquid.
    @location(3) point: vec4f,
    // `keep`, `wash`, `fade` and the glow, each packed.
    @location(4) @interpolate(flat, either) tint: vec4u,
    // The normal, and the alpha.
    @location(5) @interpolate(flat, either) facing: vec4f,
    @location(6) @interpolate(flat, either) lamps: vec4u,
    @location(7) @interpolate(flat, either) style: u32,
}

// `style` is one of SRB2's render styles, or Doom's fuzz.
const ADD = 1u;
const FOG = 5u;
const FUZZ = 6u;

// At full brightness, every tint is the one that changes nothing.
fn shown_tint(tint: vec4u) -> vec4u {
    return select(vec4u(0x00FFFFFFu, 0x20000000u, 0u, 0u), tint, view.tints > 0.0);
}

fn pixel_at(position: vec3f, picture_index: u32, light: f32) -> Pixel {
    let picture = pictures[picture_index];
    let level = floor(clamp(light, 0.0, 255.0) / view.light_step) * view.light_step;
    var pixel: Pixel;
    pixel.point = vec4f(position - view.eye, 0.0);
    pixel.clip = view.project * vec4f(pixel.point.xyz, 1.0);
    pixel.place = vec4f(picture.corner, picture.size);
    pixel.traits = vec4f(picture.page, picture.last_level, view.darkest - level / 4.0, 0.0);
    return pixel;
}
