// The openings of skyboxes, mirrors and portals, and the masks that keep each inner view within its own.

@group(3) @binding(0) var outer_depth: texture_2d<f32>;

// The nearest depth. Nothing is drawn where a mask has it.
const SHUT = 1.0;
// The eye can pass through an opening, so that is clipped this many times nearer than other surfaces are.
const OPENING_NEARNESS = 1024.0;

struct OpeningVaryings {
    @builtin(position) @invariant position: vec4f,
    @location(0) distance: f32,
}

struct OpeningFragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn opening_vertex(@location(0) position: vec3f) -> OpeningVaryings {
    let clip = to_clip(position - view.eye);
    return OpeningVaryings(vec4f(clip.xy, clip.z / OPENING_NEARNESS, clip.w), clip.w);
}

// A little behind its plane, so that a middle texture in that plane is drawn over it.
fn depth_of_opening(in: OpeningVaryings) -> f32 {
    let depth = NEAR_PLANE / in.distance;
    let behind = 0.9999 * depth - 0.25 * max(abs(dpdx(depth)), abs(dpdy(depth)));
    return clamp(behind, 0.0, 0.999 * SHUT);
}

@fragment
fn opening(in: OpeningVaryings) -> OpeningFragment {
    return OpeningFragment(VOID, depth_of_opening(in));
}

@fragment
fn shut_mask() -> OpeningFragment {
    return OpeningFragment(VOID, SHUT);
}

// Opens the pixels in which the outer view has nothing in front of this opening.
@fragment
fn open_mask(in: OpeningVaryings) -> OpeningFragment {
    let depth = depth_of_opening(in);
    if textureLoad(outer_depth, vec2i(in.position.xy), 0).x > depth * 1.00001 {
        discard;
    }
    return OpeningFragment(VOID, 0.0);
}
