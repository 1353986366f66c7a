// Things: one instance each, turned to the eye.

struct Sprite {
    // Under the thing's centre, at the height of the picture's bottom edge.
    @location(0) foot: vec3f,
    // How far the picture reaches to the left of the foot.
    @location(1) left: f32,
    // The width is negative if the picture is mirrored.
    @location(2) size: vec2f,
    @location(3) light_level: f32,
    @location(4) picture: u32,
    @location(5) style: u32,
    @location(6) tint: PackedTint,
    @location(7) point_light_on_foot: vec3f,
    @location(8) point_light_on_top: vec3f,
}

fn quad_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u));
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Varyings {
    let corner = quad_corner(index);
    let sideways = view.right * (corner.x * abs(sprite.size.x) - sprite.left);
    let upward = view.sprite_up * corner.y * sprite.size.y;
    let is_mirrored = sprite.size.x < 0.0;
    var point = point_at(sprite.foot + sideways + upward, sprite.picture, sprite.light_level, 0.0);
    point.uv = vec2f(select(corner.x, 1.0 - corner.x, is_mirrored), 1.0 - corner.y);
    point.copies = 1.0;
    point.tint = shown_tint(sprite.tint);
    point.style = sprite.style;
    point.point_light = mix(sprite.point_light_on_foot, sprite.point_light_on_top, corner.y);
    return pack(point);
}
