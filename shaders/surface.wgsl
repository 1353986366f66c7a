// Walls, floors, ceilings and edges.

// The vertices of a surface share one of these.
struct Surface {
    picture: u32,
    // Its light level is this sector's plus the offset.
    light_sector: u32,
    light_offset: f32,
    // Three signed bytes, and one for the style.
    normal_and_style: u32,
    tint: PackedTint,
    scroll_per_tic: vec2f,
    alpha: f32,
    copies: f32,
    // One of the `surface_colours`, or `NO_INDEX`.
    colours: u32,
}

@group(1) @binding(3) var<storage> surfaces: array<Surface>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) surface: u32,
}

fn light_level_of(surface: Surface) -> f32 {
    let sector = min(surface.light_sector, arrayLength(&sector_light_levels) - 1u);
    return select(sector_light_levels[sector], 0.0, surface.light_sector == NO_SECTOR) + surface.light_offset;
}

fn varyings_of(vertex: Vertex) -> Varyings {
    let surface = surfaces[vertex.surface];
    let normal = unpack4x8snorm(surface.normal_and_style).xyz;
    var point = point_at(vertex.position, surface.picture, light_level_of(surface), normal.z);
    point.uv = vertex.uv + fract(surface.scroll_per_tic * view.tics);
    point.copies = surface.copies;
    if DETAIL >= TINTED {
        point.tint = shown_tint(surface.tint);
        point.normal = normalize(normal);
        point.style = surface.normal_and_style >> 24u;
        point.alpha = surface.alpha;
    }
    if DETAIL == COLOURED {
        if surface.colours != NO_INDEX {
            point = with_colours(point, surface.colours, vertex.position);
        }
    }
    if IS_POINT_LIT {
        point = with_lightmap(point, vertex.surface, vertex.position);
    }
    return pack(point);
}

@vertex
fn surface_vertex(vertex: Vertex) -> Varyings {
    return varyings_of(vertex);
}

// Scaling a clip position leaves its pixel and its depth as they are: those of the hole. But `w` becomes that of the
// point on the flat, so the varyings are interpolated across the flat.
@vertex
fn bleed_vertex(on_flat: Vertex, @location(3) on_hole: vec3f, @location(4) distance_ratio: f32) -> Varyings {
    var out = varyings_of(on_flat);
    out.position = to_clip(on_hole - view.eye) * distance_ratio;
    return out;
}

fn opaque_colour(in: Varyings) -> vec4f {
    var pixel = unpack(in);
    // Only what can be seen through comes in stacks. Saying so here saves the test for it.
    pixel.copies = 0.0;
    return vec4f(lit(pixel, texel_of(pixel).rgb), 1.0);
}

@fragment
fn opaque(in: Varyings) -> Fragment {
    return fragment_at(biased_depth(in.position), opaque_colour(in));
}

// Its `w` is not that of the hole, so its depth cannot be worked out again.
@fragment
fn bleed(in: Varyings) -> Fragment {
    return fragment_at(in.position.z, opaque_colour(in));
}

@fragment
fn masked(in: Varyings) -> Fragment {
    let depth = biased_depth(in.position);
    let pixel = unpack(in);
    let texel = texel_of(pixel);
    let is_even_pixel = ((u32(pixel.on_screen.x) ^ u32(pixel.on_screen.y)) & 1u) == 0u;
    if texel.a < MASKED_ALPHA_CUT || (pixel.style == FUZZ && is_even_pixel) {
        discard;
    }
    return fragment_at(depth, vec4f(lit(pixel, texel.rgb / texel.a), 1.0));
}

// A fog block has no picture. It tints and fades what is behind it.
fn fog(pixel: Point) -> vec4f {
    let tint = unpack_tint(pixel.tint);
    let faded = faded_share(pixel, tint);
    let kept = (1.0 - faded) * dot(tint.keep, vec3f(1.0 / 3.0));
    return vec4f(mix(tint.wash * 0.7, tint.fade, faded), 1.0 - kept);
}

// Premultiplied. With that, one blend state serves for translucency, adding and fog.
@fragment
fn blended(in: Varyings) -> Fragment {
    let depth = biased_depth(in.position);
    let pixel = unpack(in);
    let texel = texel_of(pixel);
    // Subtracting would turn a hole black.
    if texel.a < BLENDED_ALPHA_CUT {
        discard;
    }
    if pixel.style == FOG {
        return fragment_at(depth, fog(pixel) * texel.a);
    }
    let colour = lit(pixel, texel.rgb / max(texel.a, 1e-4));
    return fragment_at(depth, vec4f(colour, f32(pixel.style != ADD)) * (texel.a * pixel.alpha));
}
