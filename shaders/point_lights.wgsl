// Point lights. A pixel works through those that are both in its sector and in its cluster, a box of the view.

struct PointLight {
    from_eye: vec3f,
    inverse_radius_squared: f32,
    colour: vec3f,
}

@group(0) @binding(2) var<uniform> point_lights: array<PointLight, MOST_POINT_LIGHTS>;
// A `LightMask` for each cluster. The slices lie one under another.
@group(0) @binding(3) var clusters: texture_2d<u32>;

fn light_from(light: PointLight, pixel: Point) -> vec3f {
    let to_light = light.from_eye - pixel.from_eye;
    let distance_squared = dot(to_light, to_light) + 1e-3;
    let falloff = max(1.0 - distance_squared * light.inverse_radius_squared, 0.0);
    // A sprite has no normal, and is lit from any side.
    let any_side = 1.0 - dot(pixel.normal, pixel.normal);
    let cosine = max(dot(pixel.normal, to_light) * inverseSqrt(distance_squared) + any_side, 0.0);
    // Softer than Lambert's law, or a bolt that skims a floor would hardly light it.
    return light.colour * (falloff * falloff * cosine * (2.0 - cosine));
}

fn point_light_at(pixel: Point) -> vec3f {
    let last_slice = select(0.0, CLUSTER_SLICES - 1.0, is_perspective());
    let slice = clamp(SLICES_PER_DOUBLING * log2(pixel.depth * (1.0 / NEAREST_SLICE)), 0.0, last_slice);
    let cluster = vec2i(pixel.on_screen * view.clusters_per_pixel) + vec2i(0, i32(slice) * CLUSTER_ROWS);
    var pending = textureLoad(clusters, cluster, 0) & pixel.point_lights;
    var sum = vec3f(0.0);
    // Both loops test at their end: a software rasteriser runs the body of a `while` once more than it has to.
    for (var first = 0u; ; first += 32u) {
        var bits = pending[0];
        loop {
            let light = point_lights[(first + firstTrailingBit(bits)) % MOST_POINT_LIGHTS];
            sum += light_from(light, pixel) * f32(bits != 0u);
            bits &= bits - 1u;
            continuing { break if bits == 0u; }
        }
        pending = LightMask(pending.yzw, 0u);
        if all(pending == LightMask()) {
            break;
        }
    }
    return sum;
}
