// What every pipeline shares: the view, the tables, and what a vertex hands to its pixels.
//
// `render/shader.rs` joins these files into one module, and declares the constants that Rust code shares with them.
// An `if` whose whole condition is made of overrides costs nothing: `render/shader_variant.rs` takes it out.

// `LightCurve` in the geometry crate says what these two mean, and does the same sums.
struct Falloff {
    darkest_row: f32,
    rows_per_level: f32,
    nearness: f32,
    most_rows_gained: f32,
    furthest: f32,
    distance_step: f32,
    added_distance: f32,
}

struct LightCurve {
    @size(32) walls: Falloff,
    @size(32) flats: Falloff,
    level_step: f32,
    fade_scale: f32,
    // These four count only if `IS_BANDED`.
    before_rounding: f32,
    after_rounding: f32,
    dim_level: f32,
    rows_per_dim_level: f32,
}

struct View {
    // From a point relative to the eye to clip space.
    project: mat4x4f,
    light: LightCurve,
    eye: vec3f,
    tics: f32,
    right: vec3f,
    // The width of a pixel in a parallel view; 0 in a perspective.
    units_per_pixel: f32,
    // The way that a sprite stands.
    sprite_up: vec3f,
    shading: u32,
    up: vec3f,
    // 1 or 0, to switch them on and off.
    shows_glow: f32,
    forward: vec3f,
    shows_tints: f32,
}

// The values of `View.shading`.
const TEXTURED = 0u;
const RELIEF = 1u;
const STEEPNESS = 2u;
const WIREFRAME = 3u;

// Where a picture lies in the atlas, in texels.
struct Picture {
    corner: vec2f,
    size: vec2f,
    page: f32,
    last_mip_level: f32,
    // Another of the `pictures`, or `NO_INDEX`.
    brightmap: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage> pictures: array<Picture>;
@group(1) @binding(1) var<storage> sector_light_levels: array<f32>;

fn is_perspective() -> bool {
    return view.units_per_pixel == 0.0;
}

// A parallel view is lit as if from this far.
const PARALLEL_DEPTH = 64.0;

fn to_clip(from_eye: vec3f) -> vec4f {
    return view.project * vec4f(from_eye, 1.0);
}

// How a place colours what is in it: `keep * c + wash * |c|`, which darkness then turns into `fade`.
struct Tint {
    keep: vec3f,
    wash: vec3f,
    fade: vec3f,
    // The rows of darkness at which fading starts and is complete.
    fade_start: f32,
    fade_end: f32,
    // Before all that, a texel gains `add`, and is turned this far to grey.
    add: vec3f,
    desaturation: f32,
}

// A `Tint` in bytes, as `PackedTint` lays it out in Rust.
alias PackedTint = vec4u;

const NEUTRAL_TINT = PackedTint(0x00FFFFFFu, 0x20000000u, 0u, 0u);

fn unpack_tint(bytes: PackedTint) -> Tint {
    var tint: Tint;
    tint.keep = unpack4x8unorm(bytes[0]).rgb;
    tint.fade_start = f32(bytes[0] >> 24u);
    tint.wash = unpack4x8unorm(bytes[1]).rgb;
    tint.fade_end = f32(bytes[1] >> 24u);
    tint.fade = unpack4x8unorm(bytes[2]).rgb;
    tint.desaturation = unpack4x8unorm(bytes[2]).a;
    tint.add = unpack4x8unorm(bytes[3]).rgb;
    return tint;
}

fn shown_tint(tint: PackedTint) -> PackedTint {
    return select(NEUTRAL_TINT, tint, view.shows_tints > 0.0);
}

// The values of `Point.style` that the shaders tell apart: two of SRB2's render styles, and Doom's fuzz.
const ADD = 1u;
const FOG = 5u;
const FUZZ = 6u;

// A point of a surface or sprite: a vertex, and then each pixel.
struct Point {
    from_eye: vec3f,
    // 1 is one copy of the picture.
    uv: vec2f,
    picture: Picture,
    // How many copies stand on each other; 0 if the picture tiles without end.
    copies: f32,
    // The row of darkness that it has when it is far away.
    far_row: f32,
    falloff: Falloff,
    // If `IS_BANDED`, the row that it has however near it is.
    least_row: f32,
    tint: PackedTint,
    // Zero for a sprite.
    normal: vec3f,
    alpha: f32,
    style: u32,
    // A sprite's point light, or where a surface's lies among the lightmaps.
    point_light: vec3f,
    lightmap_bounds: vec4f,
    // These count only if `DETAIL` is `COLOURED`, and `Colours` says what they mean. No brightmap has a size of 0.
    multiply: vec3f,
    floor_closeness: f32,
    ceiling_closeness: f32,
    floor_glow: u32,
    ceiling_glow: u32,
    brightmap: Picture,
    // Only a pixel has these three.
    brightness: vec3f,
    on_screen: vec2f,
    depth: f32,
}

// `normal_z` is 0 for a wall or a sprite.
fn point_at(position: vec3f, picture: u32, light_level: f32, normal_z: f32) -> Point {
    let level = floor(clamp(light_level, 0.0, 255.0) / view.light.level_step) * view.light.level_step;
    var point: Point;
    point.from_eye = position - view.eye;
    point.picture = pictures[picture];
    if DETAIL == COLOURED {
        point.multiply = vec3f(1.0);
        if point.picture.brightmap != NO_INDEX {
            point.brightmap = pictures[point.picture.brightmap];
        }
    }
    point.falloff = view.light.walls;
    if IS_BANDED {
        if normal_z != 0.0 {
            point.falloff = view.light.flats;
        }
        point.least_row = (view.light.dim_level - level) * view.light.rows_per_dim_level;
    }
    point.far_row = point.falloff.darkest_row - level * point.falloff.rows_per_level;
    return point;
}

// A picture's last mip level travels as the fraction of its page, over this.
const MOST_MIP_LEVELS = 16.0;

// A `Point` on its way through the rasteriser, which charges for each location however few numbers it holds. A plain
// opaque surface reads only the first three.
struct Varyings {
    // Invariant, so that a surface drawn by two pipelines has one depth.
    @builtin(position) @invariant position: vec4f,
    // A pixel's `position.w` will not do for its depth: that is the depth on DirectX 12, and its inverse elsewhere.
    @location(0) uv_and_depth: vec3f,
    @location(1) @interpolate(flat, either) corner_and_size: vec4f,
    @location(2) @interpolate(flat, either) page_row_nearness_and_most_gained: vec4f,
    @location(3) from_eye_and_floor_closeness: vec4f,
    @location(4) @interpolate(flat, either) tint: PackedTint,
    @location(5) @interpolate(flat, either) normal_and_alpha: vec4f,
    @location(6) @interpolate(flat, either) lightmap_bounds: vec4f,
    @location(7) @interpolate(flat, either) style_and_copies: vec2f,
    @location(8) @interpolate(flat, either) least_row_and_distances: vec4f,
    @location(9) point_light: vec3f,
    @location(10) multiply_and_ceiling_closeness: vec4f,
    @location(11) @interpolate(flat, either) brightmap_corner_and_size: vec4f,
    @location(12) @interpolate(flat, either) brightmap_page_level_and_glows: vec4u,
}

fn pack(point: Point) -> Varyings {
    let picture = point.picture;
    let falloff = point.falloff;
    var out: Varyings;
    out.position = to_clip(point.from_eye);
    out.uv_and_depth = vec3f(point.uv, select(PARALLEL_DEPTH, out.position.w, is_perspective()));
    out.corner_and_size = vec4f(picture.corner, picture.size);
    let page_and_level = picture.page + picture.last_mip_level / MOST_MIP_LEVELS;
    out.page_row_nearness_and_most_gained =
        vec4f(page_and_level, point.far_row, falloff.nearness, falloff.most_rows_gained);
    out.from_eye_and_floor_closeness = vec4f(point.from_eye, point.floor_closeness);
    out.tint = point.tint;
    out.normal_and_alpha = vec4f(point.normal, point.alpha);
    out.point_light = point.point_light;
    out.lightmap_bounds = point.lightmap_bounds;
    out.style_and_copies = vec2f(f32(point.style), point.copies);
    if IS_BANDED {
        out.least_row_and_distances =
            vec4f(point.least_row, falloff.furthest, falloff.distance_step, falloff.added_distance);
    }
    if DETAIL == COLOURED {
        let brightmap = point.brightmap;
        out.multiply_and_ceiling_closeness = vec4f(point.multiply, point.ceiling_closeness);
        out.brightmap_corner_and_size = vec4f(brightmap.corner, brightmap.size);
        out.brightmap_page_level_and_glows =
            vec4u(u32(brightmap.page), u32(brightmap.last_mip_level), point.floor_glow, point.ceiling_glow);
    }
    return out;
}

fn unpack(in: Varyings) -> Point {
    var pixel: Point;
    pixel.on_screen = in.position.xy;
    pixel.uv = in.uv_and_depth.xy;
    pixel.depth = in.uv_and_depth.z;
    pixel.picture.corner = in.corner_and_size.xy;
    pixel.picture.size = in.corner_and_size.zw;
    pixel.picture.page = floor(in.page_row_nearness_and_most_gained.x);
    pixel.picture.last_mip_level = fract(in.page_row_nearness_and_most_gained.x) * MOST_MIP_LEVELS;
    pixel.far_row = in.page_row_nearness_and_most_gained.y;
    pixel.falloff.nearness = in.page_row_nearness_and_most_gained.z;
    pixel.falloff.most_rows_gained = in.page_row_nearness_and_most_gained.w;
    pixel.from_eye = in.from_eye_and_floor_closeness.xyz;
    pixel.tint = in.tint;
    pixel.normal = in.normal_and_alpha.xyz;
    pixel.alpha = in.normal_and_alpha.w;
    pixel.point_light = in.point_light;
    pixel.lightmap_bounds = in.lightmap_bounds;
    pixel.style = u32(in.style_and_copies.x);
    pixel.copies = in.style_and_copies.y;
    pixel.least_row = in.least_row_and_distances.x;
    pixel.falloff.furthest = in.least_row_and_distances.y;
    pixel.falloff.distance_step = in.least_row_and_distances.z;
    pixel.falloff.added_distance = in.least_row_and_distances.w;
    if DETAIL == COLOURED {
        pixel.multiply = in.multiply_and_ceiling_closeness.rgb;
        pixel.floor_closeness = in.from_eye_and_floor_closeness.w;
        pixel.ceiling_closeness = in.multiply_and_ceiling_closeness.w;
        pixel.brightmap.corner = in.brightmap_corner_and_size.xy;
        pixel.brightmap.size = in.brightmap_corner_and_size.zw;
        pixel.brightmap.page = f32(in.brightmap_page_level_and_glows.x);
        pixel.brightmap.last_mip_level = f32(in.brightmap_page_level_and_glows.y);
        pixel.floor_glow = in.brightmap_page_level_and_glows.z;
        pixel.ceiling_glow = in.brightmap_page_level_and_glows.w;
        pixel.brightness = brightmap_at(pixel);
    }
    return pixel;
}
