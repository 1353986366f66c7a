// A sky of six pictures. They are six entries of `skies`: north, east, south, west, top and bottom.

struct CubeVaryings {
    @builtin(position) @invariant position: vec4f,
    // In the cube's own axes.
    @location(0) direction: vec3f,
    // Each face's corner and size.
    @location(1) @interpolate(flat, either) north: vec4f,
    @location(2) @interpolate(flat, either) east: vec4f,
    @location(3) @interpolate(flat, either) south: vec4f,
    @location(4) @interpolate(flat, either) west: vec4f,
    @location(5) @interpolate(flat, either) top: vec4f,
    @location(6) @interpolate(flat, either) bottom: vec4f,
    @location(7) @interpolate(flat, either) side_pages: vec4f,
    // The share is how much of its picture a side shows. The top's way is -1 if it is upside down.
    @location(8) @interpolate(flat, either) end_pages_share_and_way: vec4f,
}

fn face_of(index: u32) -> Picture {
    return pictures[skies[index].picture];
}

fn corner_and_size_of(index: u32) -> vec4f {
    return vec4f(face_of(index).corner, face_of(index).size);
}

@vertex
fn cube_sky_vertex(@location(0) position: vec3f, @location(2) index: u32) -> CubeVaryings {
    let north = skies[index];
    let from_eye = position - view.eye;
    let drift = radians(360.0) * fract(north.scroll_per_tic.x * view.tics);
    let turned = mat2x2f(cos(drift), sin(drift), -sin(drift), cos(drift)) * from_eye.xy;
    var out: CubeVaryings;
    out.position = to_clip(from_eye);
    // The cube is not stretched as the map is.
    out.direction = vec3f(turned, from_eye.z * north.rise);
    out.north = corner_and_size_of(index);
    out.east = corner_and_size_of(index + 1u);
    out.south = corner_and_size_of(index + 2u);
    out.west = corner_and_size_of(index + 3u);
    out.top = corner_and_size_of(index + 4u);
    out.bottom = corner_and_size_of(index + 5u);
    out.side_pages =
        vec4f(face_of(index).page, face_of(index + 1u).page, face_of(index + 2u).page, face_of(index + 3u).page);
    out.end_pages_share_and_way = vec4f(
        face_of(index + 4u).page,
        face_of(index + 5u).page,
        north.copies_per_turn,
        skies[index + 4u].copies_per_turn,
    );
    return out;
}

@fragment
fn cube_sky(in: CubeVaryings) -> Fragment {
    let extent = abs(in.direction);
    let on_cube = in.direction / max(extent.x, max(extent.y, extent.z));
    var face: vec4f;
    var page: f32;
    // From -1 to 1, rightward and downward.
    var on_face: vec2f;
    var share = in.end_pages_share_and_way.z;
    var quarter = 0.0;
    if extent.z >= max(extent.x, extent.y) {
        let is_top = on_cube.z > 0.0;
        face = select(in.bottom, in.top, is_top);
        page = select(in.end_pages_share_and_way.y, in.end_pages_share_and_way.x, is_top);
        on_face = vec2f(on_cube.x, -on_cube.y * select(1.0, in.end_pages_share_and_way.w, is_top));
        share = 1.0;
    } else if extent.y >= extent.x {
        let is_north = on_cube.y > 0.0;
        face = select(in.south, in.north, is_north);
        page = select(in.side_pages.z, in.side_pages.x, is_north);
        on_face = vec2f(on_cube.x * on_cube.y, -on_cube.z);
        quarter = select(2.0, 0.0, is_north);
    } else {
        let is_east = on_cube.x > 0.0;
        face = select(in.west, in.east, is_east);
        page = select(in.side_pages.w, in.side_pages.y, is_east);
        on_face = vec2f(-on_cube.y * on_cube.x, -on_cube.z);
        quarter = select(3.0, 1.0, is_east);
    }
    let picture = Picture(face.xy, face.zw, page, 0.0, NO_INDEX);
    // A face must not show its opposite edge.
    let margin = 0.5 / picture.size;
    let within = (on_face * 0.5 + 0.5) * vec2f(share, 1.0) + vec2f(fract(quarter * share), 0.0);
    let texel = 1.0 / picture.size;
    let uv = clamp(within, margin, 1.0 - margin);
    let colour = sample_picture(picture, uv, 0.0, vec2f(texel.x, 0.0), vec2f(0.0, texel.y)).rgb;
    return fragment_at(biased_depth(in.position), vec4f(colour, 1.0));
}
