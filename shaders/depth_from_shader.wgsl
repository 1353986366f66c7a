// What a fragment shader returns on OpenGL.
//
// OpenGL takes depth through the range -1 to 1, which rounds away all that a reversed depth gains: walls 4 units apart
// would fight from 8,000 units. So each pixel works its depth out again, and adds the bias as the rasteriser would.

struct Fragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// The step from 1 to the next `f32`.
const EPSILON = 1.0 / 8388608.0;

fn biased_depth(position: vec4f) -> f32 {
    // On OpenGL, `position.w` is one over the distance. A sprite's depth is not always that of its distance.
    let depth = select(position.z, NEAR_PLANE * position.w, is_perspective() && !IS_SPRITE);
    let slope = max(abs(dpdx(depth)), abs(dpdy(depth)));
    return depth + CONSTANT_BIAS * EPSILON * depth + SLOPE_BIAS * slope;
}

fn fragment_at(depth: f32, colour: vec4f) -> Fragment {
    return Fragment(colour, depth);
}
