// The sky: a cylinder around the eye, whatever surface it is painted on.
//
// A sky's `Surface` holds its copies per turn and the place that lies due east in `plane`, and its rise in `alpha`.

// The tangent of its angle over the horizon.
const TOP_OF_SCREEN = 100.0 / 160.0;

@vertex
fn sky_vertex(vertex: Vertex) -> Pixel {
    let sky = surfaces[vertex.surface];
    var pixel = pixel_at(vertex.position, sky.picture, 255.0);
    pixel.facing = vec4f(sky.plane.yz + vec2f(fract(sky.scroll.x * view.tics), 0.0), sky.plane.x / radians(360.0), sky.alpha);
    pixel.traits.w = fract(sky.scroll.y * view.tics);
    pixel.tint = vec4u(pictures[sky.picture].top, pictures[sky.picture].bottom, 0u, 0u);
    return pixel;
}

@fragment
fn sky(pixel: Pixel) -> @location(0) vec4f {
    let way = pixel.point.xyz;
    // Doom keeps the sky's rows level across the screen. That only works near the horizon, so as the view tilts,
    // they curve into the rings of a true cylinder.
    let ahead = dot(way.xy, vec2f(-view.right.y, view.right.x));
    let reach = mix(length(way.xy), max(ahead, 0.0), smoothstep(0.8, 1.0, normalize(view.up).z));
    let uv = pixel.facing.xy + vec2f(atan2(way.y, way.x), -way.z / (reach + 1e-3)) * pixel.facing.zw;
    // The angle jumps behind the eye, so both steps are taken from the rows.
    let rows = abs(dpdy(uv.y)) * pixel.place.w;
    // Doom repeats a picture that is too short to reach the top of its screen.
    let top = min(pixel.facing.y - TOP_OF_SCREEN * pixel.facing.w, 0.0);
    let at = vec2f(uv.x, fract(clamp(uv.y, top + 0.002, 0.998) + pixel.traits.w));
    let texel = sample_picture(pixel, at, 1.0, vec2f(rows / pixel.place.z, 0.0), vec2f(0.0, rows / pixel.place.w));
    // Past its first and last rows, the picture melts into their colours.
    let cap = unpack4x8unorm(select(pixel.tint.y, pixel.tint.x, uv.y < 0.5)).rgb;
    return vec4f(mix(texel.rgb, cap, saturate(1.0 - min(uv.y - top, 1.0 - uv.y) / 0.08)), 1.0);
}
