// Things and plasma bolts: one instance each, turned to the eye.

struct Sprite {
    @location(0) foot: vec3f,
    @location(1) left: f32,
    // The width is negative if the picture is mirrored.
    @location(2) size: vec2f,
    @location(3) light: f32,
    // The picture, the room and the style.
    @location(4) indices: vec3u,
    @location(5) tint: vec4u,
}

fn quad_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u));
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Pixel {
    let corner = quad_corner(index);
    let position = sprite.foot + view.right * (corner.x * abs(sprite.size.x) - sprite.left) + view.sprite_up * corner.y * sprite.size.y;
    var pixel = pixel_at(position, sprite.indices.x, sprite.light);
    pixel.uv = vec2f(select(corner.x, 1.0 - corner.x, sprite.size.x < 0.0), 1.0 - corner.y);
    pixel.traits.w = 1.0;
    pixel.tint = shown_tint(sprite.tint);
    pixel.style = sprite.indices.z;
    pixel.lamps = sector_lamps[sprite.indices.y];
    return pixel;
}

struct Flare {
    @builtin(position) clip: vec4f,
    // From its middle, in radii.
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) strength: f32,
}

// A bolt's `foot` is its centre, `size.x` its radius, and `light` its strength.
@vertex
fn bolt_vertex(@builtin(vertex_index) index: u32, bolt: Sprite) -> Flare {
    let corner = quad_corner(index) * 2.0 - 1.0;
    let to_eye = view.eye - bolt.foot;
    // It is drawn nearer and smaller, so that the wall it bursts on does not cut it in half.
    let nearer = max(1.0 - bolt.size.x / length(to_eye), 0.5);
    let offset = (view.right * corner.x + view.up * corner.y) * bolt.size.x;
    return Flare(view.project * vec4f((offset - to_eye) * nearer, 1.0), corner, bolt.light);
}

fn fourth_power(x: f32) -> f32 {
    return (x * x) * (x * x);
}

// A white core in a cyan ring in a blue halo. Each power of one bump is a narrower bell.
@fragment
fn bolt(flare: Flare) -> @location(0) vec4f {
    let halo = fourth_power(max(1.0 - dot(flare.offset, flare.offset), 0.0));
    let ring = fourth_power(halo);
    let light = vec3f(0.16, 0.47, 1.3) * halo + vec3f(0.3, 0.7, 0.6) * ring + ring * ring;
    return vec4f(min(light, vec3f(1.0)) * flare.strength, 0.0);
}
