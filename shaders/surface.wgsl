// Walls, floors, ceilings and edges.

// The vertices of a surface share one of these.
struct Surface {
    picture: u32,
    light_source: u32,
    light_offset: f32,
    room: u32,
    tint: vec4u,
    // The liquid that glows on it, as `z = x * plane.x + y * plane.y + plane.z`.
    plane: vec3f,
    // Three signed bytes, and the style.
    normal: u32,
    scroll: vec2f,
    alpha: f32,
    copies: f32,
}

const NO_SECTOR = 0xFFFFFFFFu;

@group(1) @binding(4) var<storage> surfaces: array<Surface>;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) uv: vec2f,
    @location(2) surface: u32,
}

@vertex
fn surface_vertex(vertex: Vertex) -> Pixel {
    let surface = surfaces[vertex.surface];
    let source = select(sector_lights[min(surface.light_source, arrayLength(&sector_lights) - 1u)], 0.0, surface.light_source == NO_SECTOR);
    var pixel = pixel_at(vertex.position, surface.picture, source + surface.light_offset);
    pixel.uv = vertex.uv + fract(surface.scroll * view.tics);
    pixel.traits.w = surface.copies;
    if DETAIL > 0u {
        pixel.point.w = vertex.position.z - dot(surface.plane, vec3f(vertex.position.xy, 1.0));
        pixel.tint = shown_tint(surface.tint);
        pixel.facing = vec4f(normalize(unpack4x8snorm(surface.normal).xyz), surface.alpha);
        pixel.style = surface.normal >> 24u;
    }
    if DETAIL > 1u {
        pixel.lamps = sector_lamps[surface.room];
    }
    return pixel;
}

@fragment
fn opaque(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(lit(pixel, sample_picture(pixel, pixel.uv, 0.0, dpdx(pixel.uv), dpdy(pixel.uv)).rgb), 1.0);
}

@fragment
fn masked(pixel: Pixel) -> @location(0) vec4f {
    let texel = sample_picture(pixel, pixel.uv, pixel.traits.w, dpdx(pixel.uv), dpdy(pixel.uv));
    let is_fuzz = pixel.style == FUZZ && ((u32(pixel.clip.x) ^ u32(pixel.clip.y)) & 1u) == 0u;
    // Under a half, so that the bars of a far fence thicken rather than vanish.
    if texel.a < 0.4 || is_fuzz {
        discard;
    }
    return vec4f(lit(pixel, texel.rgb / texel.a), 1.0);
}

// Premultiplied. With that, one blend state serves for translucency, adding and fog.
@fragment
fn blended(pixel: Pixel) -> @location(0) vec4f {
    let texel = sample_picture(pixel, pixel.uv, pixel.traits.w, dpdx(pixel.uv), dpdy(pixel.uv));
    // Subtracting would turn a hole black.
    if texel.a < 0.02 {
        discard;
    }
    if pixel.style == FOG {
        let fade = faded(pixel);
        let colour = mix(unpack4x8unorm(pixel.tint.y).rgb * 0.7, unpack4x8unorm(pixel.tint.z).rgb, fade);
        return vec4f(colour, 1.0 - (1.0 - fade) * dot(unpack4x8unorm(pixel.tint.x).rgb, vec3f(1.0 / 3.0))) * texel.a;
    }
    let alpha = texel.a * pixel.facing.w;
    return vec4f(lit(pixel, texel.rgb / max(texel.a, 1e-4)), f32(pixel.style != ADD)) * alpha;
}
