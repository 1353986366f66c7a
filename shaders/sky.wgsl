// The sky lies around the eye, whatever surface it is painted on. Its measures are in copies of its picture.
// There is a fragment shader for each `SkyShape` of the geometry crate.

struct Sky {
    // The place on the picture that lies due east on the horizon.
    east: vec2f,
    scroll_per_tic: vec2f,
    copies_per_turn: f32,
    // Per unit of the tangent of elevation.
    rise: f32,
    picture: u32,
    // The mean colours of its first and last rows, which it fades to.
    top_colour: u32,
    bottom_colour: u32,
}

@group(1) @binding(4) var<storage> skies: array<Sky>;

struct SkyVaryings {
    @builtin(position) @invariant position: vec4f,
    @location(0) from_eye: vec3f,
    @location(1) @interpolate(flat, either) corner: vec2f,
    @location(2) @interpolate(flat, either) size: vec2f,
    @location(3) @interpolate(flat, either) page: f32,
    @location(4) @interpolate(flat, either) last_mip_level: f32,
    @location(5) @interpolate(flat, either) east: vec2f,
    @location(6) @interpolate(flat, either) copies_per_radian: f32,
    @location(7) @interpolate(flat, either) rise: f32,
    @location(8) @interpolate(flat, either) scrolled_down: f32,
    @location(9) @interpolate(flat, either) top_colour: u32,
    @location(10) @interpolate(flat, either) bottom_colour: u32,
}

// The tangent of the elevation of the top of Doom's screen.
const TOP_OF_SCREEN = 100.0 / 160.0;
// How much of the picture's height fades into the colour above or below.
const SKY_FADE = 0.08;

fn sky_varyings(position: vec3f, index: u32) -> SkyVaryings {
    let sky = skies[index];
    let picture = pictures[sky.picture];
    let scrolled = fract(sky.scroll_per_tic * view.tics);
    var out: SkyVaryings;
    out.from_eye = position - view.eye;
    out.position = to_clip(out.from_eye);
    out.corner = picture.corner;
    out.size = picture.size;
    out.page = picture.page;
    out.last_mip_level = picture.last_mip_level;
    out.east = sky.east + vec2f(scrolled.x, 0.0);
    out.copies_per_radian = sky.copies_per_turn / radians(360.0);
    out.rise = sky.rise;
    out.scrolled_down = scrolled.y;
    out.top_colour = sky.top_colour;
    out.bottom_colour = sky.bottom_colour;
    return out;
}

@vertex
fn sky_vertex(@location(0) position: vec3f, @location(2) index: u32) -> SkyVaryings {
    return sky_varyings(position, index);
}

@vertex
fn front_sky_vertex(@location(0) position: vec3f, @location(2) back_layer: u32) -> SkyVaryings {
    return sky_varyings(position, back_layer + 1u);
}

// Doom keeps the sky's rows level across the screen. That only works near the horizon, so as the view tilts, they
// curve into the rings of a true cylinder.
fn levelled_tangent(direction: vec3f) -> f32 {
    let heading = vec2f(-view.right.y, view.right.x);
    let ahead = max(dot(direction.xy, heading), 0.0);
    let levelness = smoothstep(0.8, 1.0, normalize(view.up).z);
    return direction.z / (mix(length(direction.xy), ahead, levelness) + 1e-3);
}

// `v` is the row before it is wrapped into `uv`. The angle jumps once around the eye, so both steps are taken from it.
fn sample_sky(in: SkyVaryings, uv: vec2f, v: f32, copies: f32) -> vec3f {
    let picture = Picture(in.corner, in.size, in.page, in.last_mip_level, NO_INDEX);
    let pixel_size = abs(dpdy(v)) * picture.size.y / picture.size;
    return sample_picture(picture, uv, copies, vec2f(pixel_size.x, 0.0), vec2f(0.0, pixel_size.y)).rgb;
}

// Mixes in the colour above the picture, or that below it.
fn capped_sky(in: SkyVaryings, colour: vec3f, v: f32, cap_share: f32) -> Fragment {
    let cap = unpack4x8unorm(select(in.bottom_colour, in.top_colour, v < 0.5)).rgb;
    return fragment_at(biased_depth(in.position), vec4f(mix(colour, cap, saturate(cap_share)), 1.0));
}

struct OnBackdrop {
    colour: vec3f,
    v: f32,
    cap_share: f32,
}

fn on_backdrop(in: SkyVaryings) -> OnBackdrop {
    let u = in.east.x + atan2(in.from_eye.y, in.from_eye.x) * in.copies_per_radian;
    let v = in.east.y - levelled_tangent(in.from_eye) * in.rise;
    // Doom repeats a picture that is too short to reach the top of its screen.
    let top = min(in.east.y - TOP_OF_SCREEN * in.rise, 0.0);
    // One that stands on the horizon fades only below it.
    let bottom = max(1.0, in.east.y + SKY_FADE);
    let uv = vec2f(u, fract(clamp(v, top + 0.002, max(in.east.y, 1.0) - 0.002) + in.scrolled_down));
    return OnBackdrop(sample_sky(in, uv, v, 1.0), v, 1.0 - min(v - top, bottom - v) / SKY_FADE);
}

@fragment
fn backdrop_sky(in: SkyVaryings) -> Fragment {
    let sky = on_backdrop(in);
    return capped_sky(in, sky.colour, sky.v, sky.cap_share);
}

// The games leave out colour 0, which is black. Past its ends the back layer shows alone.
@fragment
fn front_sky(in: SkyVaryings) -> Fragment {
    let depth = biased_depth(in.position);
    let sky = on_backdrop(in);
    if all(sky.colour < vec3f(3.0 / 255.0)) || sky.cap_share >= 1.0 {
        discard;
    }
    return fragment_at(depth, vec4f(sky.colour, 1.0));
}

// SRB2 starts its picture due east, so that is where one that does not fit a turn has its seam.
fn u_from_east(in: SkyVaryings) -> f32 {
    let yaw = radians(180.0) + atan2(-in.from_eye.y, -in.from_eye.x);
    return in.east.x + yaw * in.copies_per_radian;
}

fn scaled_tangent(in: SkyVaryings) -> f32 {
    return in.rise * in.from_eye.z / (length(in.from_eye.xy) + 1e-3);
}

@fragment
fn cylinder_sky(in: SkyVaryings) -> Fragment {
    let v = in.east.y - scaled_tangent(in);
    return capped_sky(in, sample_sky(in, vec2f(u_from_east(in), v), v, 0.0), v, 0.0);
}

// How many of four bands of the dome lie above a pixel. A loop would cost a software rasteriser far more.
fn bands_above(tangent: f32, tops: vec4f, bottoms: vec4f) -> f32 {
    return dot(saturate((tops - tangent) * (1.0 / (tops - bottoms))), vec4f(1.0));
}

@fragment
fn dome_sky(in: SkyVaryings) -> Fragment {
    const R = DOME_RINGS;
    let tangent = scaled_tangent(in);
    // From -4 at the top ring to 4 at the bottom one.
    let below_horizon = bands_above(tangent, vec4f(R[0], R[1], R[2], R[3]), vec4f(R[1], R[2], R[3], R[4]))
        + bands_above(tangent, vec4f(R[4], R[5], R[6], R[7]), vec4f(R[5], R[6], R[7], R[8])) - 4.0;
    let v = in.east.y + below_horizon / 4.0;
    let into_last_band = abs(below_horizon) - 3.0;
    return capped_sky(in, sample_sky(in, vec2f(u_from_east(in), v), v, 0.0), v, into_last_band);
}
