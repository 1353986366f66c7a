// Sector light as Doom has it, tints, glow and point lights.

// 0: sector light alone. 1: tints, glow and the other ways of shading too. 2: point lights too.
override DETAIL: u32 = 2u;

struct Lamp {
    // Relative to the eye.
    position: vec3f,
    per_radius_squared: f32,
    colour: vec3f,
}

const MOST_LAMPS = 128u;
const CLUSTER_ROWS = 18;
const CLUSTER_SLICES = 24.0;
const SLICES_PER_DOUBLING = 3.0;
const NEAREST_SLICE = 32.0;
const GLOW_HEIGHT = 64.0;

@group(0) @binding(2) var<uniform> lamps: array<Lamp, MOST_LAMPS>;
// For each box of the view, a bit for each point light that reaches it.
@group(0) @binding(3) var clusters: texture_2d<u32>;

// Doom's colormap row, from 0 (as stored) to 31 (nearly black). Walls and floors brighten as they come near.
fn darkness(pixel: Pixel) -> f32 {
    return clamp(pixel.traits.z - min(view.nearness * pixel.clip.w, 23.5), 0.0, 31.0);
}

fn shine(lamp: Lamp, pixel: Pixel) -> vec3f {
    let toward = lamp.position - pixel.point.xyz;
    let distance_squared = dot(toward, toward) + 1e-3;
    let reach = max(1.0 - distance_squared * lamp.per_radius_squared, 0.0);
    // A sprite has no normal, and is lit from any side.
    let any_side = 1.0 - dot(pixel.facing.xyz, pixel.facing.xyz);
    let cosine = max(dot(pixel.facing.xyz, toward) * inverseSqrt(distance_squared) + any_side, 0.0);
    // Softer than Lambert's law, or a bolt that skims a floor would hardly light it.
    return lamp.colour * (reach * reach * cosine * (2.0 - cosine));
}

fn point_light(pixel: Pixel) -> vec3f {
    let slice = clamp(-SLICES_PER_DOUBLING * log2(pixel.clip.w * NEAREST_SLICE), 0.0, CLUSTER_SLICES - 1.0);
    let cluster = vec2i(pixel.clip.xy * view.clusters_per_pixel) + vec2i(0, i32(slice) * CLUSTER_ROWS);
    var pending = textureLoad(clusters, cluster, 0) & pixel.lamps;
    var light = vec3f(0.0);
    // Both loops test at their end: a software rasteriser runs the body of a `while` once more than it has to.
    for (var first = 0u; ; first += 32u) {
        var bits = pending.x;
        loop {
            light += shine(lamps[(first + firstTrailingBit(bits)) % MOST_LAMPS], pixel) * f32(bits != 0u);
            bits &= bits - 1u;
            continuing { break if bits == 0u; }
        }
        pending = vec4u(pending.yzw, 0u);
        if all(pending == vec4u(0u)) {
            break;
        }
    }
    return light;
}

// How much of a colour the fade has replaced.
fn faded(pixel: Pixel) -> f32 {
    let rows = vec2f(vec2u(pixel.tint.x, pixel.tint.y) >> vec2u(24u));
    return saturate((darkness(pixel) - rows.x) / (rows.y - rows.x));
}

fn relief(normal: vec3f) -> f32 {
    return 0.7 + 0.45 * dot(normal, vec3f(-0.5, 0.55, 0.67));
}

// Grey where level, then green through yellow to red at 60 degrees.
fn steepness(normal: vec3f) -> vec3f {
    let tilt = acos(min(abs(normal.z), 1.0)) / radians(60.0);
    let heat = vec3f(saturate(2.0 * tilt), saturate(2.0 - 2.0 * tilt) * 0.85, 0.15);
    return select(select(heat, vec3f(0.62), tilt < 0.005), vec3f(0.36, 0.38, 0.42), normal.z == 0.0) * max(relief(normal), 0.55);
}

fn lit(pixel: Pixel, colour: vec3f) -> vec3f {
    if DETAIL == 0u {
        return colour * (1.0 - darkness(pixel) / 32.0);
    }
    let tinted = min(colour * unpack4x8unorm(pixel.tint.x).rgb + length(colour) * unpack4x8unorm(pixel.tint.y).rgb, vec3f(1.0));
    let height = 1.0 - pixel.point.w / GLOW_HEIGHT;
    var extra = unpack4x8unorm(pixel.tint.w).rgb * select(0.0, height * height * view.glow, height > 0.0 && height < 1.02);
    if DETAIL == 2u {
        extra += point_light(pixel);
    }
    // A little of the light shows even on a picture that has none of its colour.
    let shaded = mix(tinted, unpack4x8unorm(pixel.tint.z).rgb, faded(pixel)) + extra * (colour + 0.07);
    switch view.shading {
        case RELIEF: { return shaded * relief(pixel.facing.xyz); }
        case STEEPNESS: { return steepness(pixel.facing.xyz); }
        case WIREFRAME: { return vec3f(0.13, 0.15, 0.18) * relief(pixel.facing.xyz); }
        default: { return shaded; }
    }
}
