// Highlights and the wireframe, in plain colours.

struct Overlay {
    @builtin(position) @invariant clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

// A highlight's vertices hold a premultiplied colour in place of a surface.
@vertex
fn highlight_vertex(vertex: Vertex) -> Overlay {
    return Overlay(view.project * vec4f(vertex.position - view.eye, 1.0), unpack4x8unorm(vertex.surface));
}

// Lines take no depth bias, so they are moved toward the eye here.
@vertex
fn wire_vertex(vertex: Vertex) -> Overlay {
    return Overlay(view.project * vec4f((vertex.position - view.eye) * 0.995, 1.0), vec4f(0.55, 0.75, 0.9, 1.0));
}

@fragment
fn overlay(overlay: Overlay) -> @location(0) vec4f {
    return overlay.colour;
}
