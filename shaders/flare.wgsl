// Plasma bolts, as round flares that add their light to the picture.

struct Flare {
    @location(0) centre: vec3f,
    @location(1) radius: f32,
    @location(2) strength: f32,
}

struct FlareVaryings {
    @builtin(position) position: vec4f,
    // In radii.
    @location(0) from_centre: vec2f,
    @location(1) @interpolate(flat, either) strength: f32,
}

@vertex
fn flare_vertex(@builtin(vertex_index) index: u32, flare: Flare) -> FlareVaryings {
    let corner = quad_corner(index) * 2.0 - 1.0;
    let to_eye = view.eye - flare.centre;
    // It is drawn nearer and smaller, so that the wall it bursts on does not cut it in half.
    let nearer = max(1.0 - flare.radius / length(to_eye), 0.5);
    let offset = (view.right * corner.x + view.up * corner.y) * flare.radius;
    return FlareVaryings(to_clip((offset - to_eye) * nearer), corner, flare.strength);
}

fn fourth_power(x: f32) -> f32 {
    return (x * x) * (x * x);
}

// A white core in a cyan ring in a blue halo. Each power of one bump is a narrower bell.
@fragment
fn flare(in: FlareVaryings) -> Fragment {
    let halo = fourth_power(max(1.0 - dot(in.from_centre, in.from_centre), 0.0));
    let ring = fourth_power(halo);
    let light = vec3f(0.16, 0.47, 1.3) * halo + vec3f(0.3, 0.7, 0.6) * ring + ring * ring;
    return fragment_at(biased_depth(in.position), vec4f(min(light, vec3f(1.0)) * in.strength, 0.0));
}
