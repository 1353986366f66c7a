// Things: one instance for each sprite, for each of its overhangs, and for each mesh of a model.

struct Sprite {
    // Under the thing's centre, at the height of the picture's bottom edge; and how far the picture reaches to the left.
    @location(0) foot_and_left: vec4f,
    // Each is negative if the picture is mirrored that way.
    @location(1) size: vec2f,
    @location(2) light_level_and_alpha: vec2f,
    @location(3) picture_and_style: vec2u,
    @location(4) tint: PackedTint,
    @location(5) point_light_on_foot: vec3f,
    @location(6) point_light_on_top: vec3f,
    // Zero if it turns to the eye. A model's are scaled.
    @location(7) right: vec3f,
    @location(8) up: vec3f,
    // `Overhang` in the geometry crate says what these mean. They are zero for a whole picture.
    @location(9) columns_and_flat_rows: vec4f,
    @location(10) eye_height: f32,
    @location(11) multiply: u32,
}

struct ModelVertex {
    // Forward, to the left, and up.
    @location(13) position: vec3f,
    @location(14) uv: vec2f,
    @location(15) colour: vec4f,
}

// What lies in a wall or a flat counts as nearer by this share of its distance.
const SPRITE_BIAS = 0.001;

fn quad_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u));
}

// `height` is from 0 at its foot to 1 at its top.
fn point_of_thing(sprite: Sprite, from_foot: vec3f, height: f32) -> Point {
    let position = sprite.foot_and_left.xyz + from_foot;
    var point = point_at(position, sprite.picture_and_style[0], sprite.light_level_and_alpha[0], 0.0);
    point.tint = shown_tint(sprite.tint);
    point.multiply = unpack4x8unorm(sprite.multiply).rgb;
    point.alpha = sprite.light_level_and_alpha[1];
    point.style = sprite.picture_and_style[1];
    point.point_light = mix(sprite.point_light_on_foot, sprite.point_light_on_top, height);
    return point;
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Varyings {
    let turns = all(sprite.up == vec3f(0.0));
    var corner = quad_corner(index);
    // The share of its distance at which it is tested against the depth buffer.
    var nearness = select(1.0 - SPRITE_BIAS, 1.0, turns);
    if sprite.eye_height != 0.0 {
        let flat_row = mix(sprite.columns_and_flat_rows[2], sprite.columns_and_flat_rows[3], corner.x);
        corner.x = mix(sprite.columns_and_flat_rows[0], sprite.columns_and_flat_rows[1], corner.x);
        corner.y = mix(f32(sprite.eye_height < 0.0), saturate(flat_row), corner.y);
        let on_flat = 1.0 / max(1.0 + (flat_row - corner.y) / sprite.eye_height, 1.0);
        // Of two things that cover one spot of the flat, the nearer gets the larger bias.
        nearness = on_flat * (1.0 - SPRITE_BIAS * (1.0 + on_flat));
    }
    let size = abs(sprite.size);
    let sideways = select(sprite.right, view.right, turns) * (corner.x * size.x - sprite.foot_and_left.w);
    let upward = select(sprite.up, view.sprite_up, turns) * corner.y * size.y;
    var point = point_of_thing(sprite, sideways + upward, corner.y);
    let uv = vec2f(corner.x, 1.0 - corner.y);
    point.uv = select(uv, 1.0 - uv, sprite.size < vec2f(0.0));
    point.copies = 1.0;

    var out = pack(point);
    if is_perspective() {
        out.position.z = to_clip(point.from_eye * nearness).z / nearness;
    } else if !turns {
        out.position.z = to_clip(point.from_eye - view.forward).z;
    }
    return out;
}

@vertex
fn model_vertex(sprite: Sprite, vertex: ModelVertex) -> Varyings {
    let forward = cross(normalize(sprite.up), sprite.right);
    let from_foot = mat3x3f(forward, -sprite.right, sprite.up) * vertex.position;
    var point = point_of_thing(sprite, from_foot, saturate(from_foot.z / sprite.size.y));
    point.uv = vertex.uv;
    // A voxel's picture is white, and its colour goes in through the tint.
    let keep = unpack4x8unorm(point.tint[0]);
    let wash = unpack4x8unorm(point.tint[1]);
    point.tint[0] = pack4x8unorm(vec4f(keep.rgb * vertex.colour.rgb, keep.a));
    point.tint[1] = pack4x8unorm(vec4f(wash.rgb * length(vertex.colour.rgb) / sqrt(3.0), wash.a));
    point.point_light *= vertex.colour.rgb;
    return pack(point);
}
