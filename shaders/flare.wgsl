// Plasma bolts, as flares that add their light to the picture.
//
// In a stream they lie many deep, so each is one polygon that fits it closely: an octagon, whose rear half is drawn
// out into the trail.

struct Flare {
    @location(0) centre: vec3f,
    @location(1) radius: f32,
    // From its centre to where its trail starts to fade out.
    @location(2) trail: vec3f,
    @location(3) strength: f32,
}

struct FlareVaryings {
    @builtin(position) position: vec4f,
    // In radii.
    @location(0) from_centre: vec2f,
    @location(1) @interpolate(flat, either) strength: f32,
}

// Of a strip that runs along the x axis, around a circle of radius 1.
fn octagon_corner(index: u32) -> vec2f {
    let angle = radians(45.0) * f32((index + 1u) / 2u) * select(-1.0, 1.0, index % 2u == 0u);
    return vec2f(cos(angle), sin(angle)) / cos(radians(22.5));
}

@vertex
fn flare_vertex(@builtin(vertex_index) index: u32, flare: Flare) -> FlareVaryings {
    let corner = octagon_corner(index);
    let to_eye = view.eye - flare.centre;
    let across_sight = flare.trail - to_eye * (dot(flare.trail, to_eye) / dot(to_eye, to_eye));
    // It needs some direction even when it is seen from straight behind.
    let trail = vec2f(dot(across_sight, view.right) + 1e-3, dot(across_sight, view.up));
    let back = normalize(trail);
    let in_view = (back * corner.x + vec2f(-back.y, back.x) * corner.y) * flare.radius + trail * max(corner.x, 0.0);
    let offset = view.right * in_view.x + view.up * in_view.y;
    // It is drawn nearer and smaller, so that the wall it bursts on does not cut it in half.
    let nearer = max(1.0 - 1.25 * flare.radius / length(to_eye), 0.5);
    return FlareVaryings(to_clip((offset - to_eye) * nearer), corner, flare.strength);
}

fn squared(x: f32) -> f32 {
    return x * x;
}

// A white core in a cyan ring in a blue halo. Each power of one bump is a narrower bell.
@fragment
fn flare(in: FlareVaryings) -> Fragment {
    let halo = squared(max(1.0 - dot(in.from_centre, in.from_centre), 0.0));
    let ring = squared(squared(halo));
    let light = vec3f(0.16, 0.47, 1.3) * halo + vec3f(0.3, 0.7, 0.6) * ring + ring * ring;
    return fragment_at(biased_depth(in.position), vec4f(min(light, vec3f(1.0)) * in.strength, 0.0));
}
