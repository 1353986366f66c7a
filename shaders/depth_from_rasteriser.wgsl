// What a fragment shader returns where the rasteriser's own depth is good: everywhere but on OpenGL.

struct Fragment {
    @location(0) colour: vec4f,
}

fn biased_depth(position: vec4f) -> f32 {
    return position.z;
}

fn fragment_at(depth: f32, colour: vec4f) -> Fragment {
    return Fragment(colour);
}
