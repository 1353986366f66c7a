// The sky: a cylinder around the eye, whatever surface it is painted on. Its measures are in copies of its picture.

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

@group(1) @binding(5) var<storage> skies: array<Sky>;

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

@vertex
fn sky_vertex(@location(0) position: vec3f, @location(2) index: u32) -> SkyVaryings {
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

// Doom keeps the sky's rows level across the screen. That only works near the horizon, so as the view tilts, they
// curve into the rings of a true cylinder.
fn elevation_tangent(direction: vec3f) -> f32 {
    let heading = vec2f(-view.right.y, view.right.x);
    let ahead = max(dot(direction.xy, heading), 0.0);
    let levelness = smoothstep(0.8, 1.0, normalize(view.up).z);
    return direction.z / (mix(length(direction.xy), ahead, levelness) + 1e-3);
}

@fragment
fn sky(in: SkyVaryings) -> Fragment {
    let picture = Picture(in.corner, in.size, in.page, in.last_mip_level);
    let u = in.east.x + atan2(in.from_eye.y, in.from_eye.x) * in.copies_per_radian;
    let v = in.east.y - elevation_tangent(in.from_eye) * in.rise;
    // The angle jumps behind the eye, so both steps are taken from the rows.
    let pixel_size = abs(dpdy(v)) * picture.size.y / picture.size;
    // Doom repeats a picture that is too short to reach the top of its screen.
    let top = min(in.east.y - TOP_OF_SCREEN * in.rise, 0.0);
    let uv = vec2f(u, fract(clamp(v, top + 0.002, 0.998) + in.scrolled_down));
    let texel = sample_picture(picture, uv, 1.0, vec2f(pixel_size.x, 0.0), vec2f(0.0, pixel_size.y));
    // Past its first and last rows, the picture melts into their colours.
    let cap = unpack4x8unorm(select(in.bottom_colour, in.top_colour, v < 0.5)).rgb;
    let cap_share = saturate(1.0 - min(v - top, 1.0 - v) / SKY_FADE);
    return fragment_at(biased_depth(in.position), vec4f(mix(texel.rgb, cap, cap_share), 1.0));
}
