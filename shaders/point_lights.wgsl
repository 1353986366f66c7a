// Point lights. Their sum on each surface, with its shadows, comes ready in a lightmap. A sprite's comes with its corners.

struct Lightmap {
    // From a point of the map to the texture.
    to_u: vec4f,
    to_v: vec4f,
    // The centres of its first and last texels. Beyond them the surface is as dark as they are.
    bounds: vec4f,
    surface: u32,
    // In the first one, how many there are.
    count: u32,
}

// In the order of their surfaces. The last is dark, and belongs to none.
@group(2) @binding(0) var<storage> lightmaps: array<Lightmap>;
@group(2) @binding(1) var lightmap_atlas: texture_2d<f32>;

fn lightmap_of(surface: u32) -> Lightmap {
    let last = lightmaps[0].count - 1u;
    var low = 0u;
    var high = last;
    while low < high {
        let middle = (low + high) / 2u;
        let is_later = lightmaps[middle].surface < surface;
        low = select(low, middle + 1u, is_later);
        high = select(middle, high, is_later);
    }
    return lightmaps[select(last, low, lightmaps[low].surface == surface)];
}

fn with_lightmap(unlit: Point, surface: u32, position: vec3f) -> Point {
    let lightmap = lightmap_of(surface);
    var point = unlit;
    point.point_light = vec3f(dot(lightmap.to_u, vec4f(position, 1.0)), dot(lightmap.to_v, vec4f(position, 1.0)), 0.0);
    point.lightmap_bounds = lightmap.bounds;
    return point;
}

fn point_light_at(pixel: Point) -> vec3f {
    if IS_SPRITE {
        return pixel.point_light;
    }
    let uv = clamp(pixel.point_light.xy, pixel.lightmap_bounds.xy, pixel.lightmap_bounds.zw);
    // `Lightmap::texels` in the geometry crate says what a texel holds.
    let roots = textureSampleLevel(lightmap_atlas, smooth_sampler, uv, 0.0);
    return (roots.rgb * roots.rgb - roots.a * roots.a) * BRIGHTEST_POINT_LIGHT;
}
