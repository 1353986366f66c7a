// Highlights and the wireframe, in plain colours.

struct OverlayVaryings {
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

const WIRE_COLOUR = vec4f(0.55, 0.75, 0.9, 1.0);

@vertex
fn highlight_vertex(@location(0) position: vec3f, @location(2) premultiplied_colour: u32) -> OverlayVaryings {
    return OverlayVaryings(to_clip(position - view.eye), unpack4x8unorm(premultiplied_colour));
}

// Lines take no depth bias, so they are moved toward the eye here.
@vertex
fn wire_vertex(vertex: Vertex) -> OverlayVaryings {
    let from_eye = vertex.position - view.eye;
    let in_parallel_view = from_eye - view.forward * 2.0 * view.units_per_pixel;
    return OverlayVaryings(to_clip(select(in_parallel_view, from_eye * 0.995, is_perspective())), WIRE_COLOUR);
}

@fragment
fn overlay(in: OverlayVaryings) -> Fragment {
    return fragment_at(biased_depth(in.position), in.colour);
}
