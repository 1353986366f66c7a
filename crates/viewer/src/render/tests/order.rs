//! What is drawn over what, and how it blends.

use glam::DVec3;
use wadscope_geometry::{GameRenderer, Viewpoint};
use wadscope_sketch::{Sketch, rectangle};

use super::fixture::{EAST_WALL, Fixture, ROOM, add_texture, assert_colour, colour, room};
use crate::{
    render::Gpu,
    view::{camera::Lens, style::Filter},
};

const RED_EDGE: &str = r#"edge_top_upper_texture = "RED"; edge_top_upper_wrap = true;"#;

on_each_backend!(
    as_the_game_draws_it_a_half_clear_texel_is_solid,
    each_render_style_blends_by_its_formula,
    an_edge_wins_over_its_wall_at_any_distance,
    translucent_walls_blend_in_order_from_either_side,
    a_wall_hides_what_is_one_unit_behind_it_at_any_distance,
    in_a_parallel_view_an_edge_wins_over_its_wall_and_loses_to_a_nearer_one,
);

fn each_render_style_blends_by_its_formula(gpu: &Gpu) {
    // TRIM is (200, 200, 40), over WALL's (160, 120, 80).
    for (style, alpha, expected) in [
        ("translucent", 0.5, [180, 160, 60]),
        ("add", 0.25, [210, 170, 90]),
        ("subtract", 1.0, [40, 80, 0]),
        ("reversesubtract", 0.5, [60, 20, 60]),
        ("modulate", 1.0, [125, 94, 13]),
    ] {
        let mut sketch = room("srb2", 255);
        let edge = |field: &str| format!("edge_top_upper_{field};");
        let fields = [r#"texture = "TRIM""#, &format!("alpha = {alpha:?}"), &format!(r#"renderstyle = "{style}""#)];
        sketch.side(EAST_WALL, ROOM, &fields.map(edge).concat());
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.style.full_bright = true;
        assert_colour(fixture.colour_at([256.0, 128.0, 120.0]), expected);
        assert_colour(fixture.colour_at([256.0, 128.0, 104.0]), colour("WALL"));
    }
}

fn an_edge_wins_over_its_wall_at_any_distance(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &hall_with_a_red_edge());
    fixture.style.full_bright = true;
    fixture.camera.lens = Lens::Perspective { fov: 10.0 };
    for (x, yaw) in [(250.0, 0.0), (-1000.0, 80.0), (-29_000.0, 0.0), (-20_000.0, -40.0)] {
        fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(x, 0.0, 0.0), yaw, pitch: 0.0 };
        assert!(fixture.picture().pixels().all(|pixel| pixel.0 == colour("RED")), "from {x} toward {yaw}");
    }
}

fn translucent_walls_blend_in_order_from_either_side(gpu: &Gpu) {
    let mut sketch = Sketch::new("srb2");
    let rooms = [0, 100, 200].map(|x| sketch.room(&rectangle([x, 0], [x + 100, 256]), 32, 96));
    for (index, name) in ["RED", "BLUE"].into_iter().enumerate() {
        let ends = [0, 256].map(|y| [100 + 100 * index as i32, y]);
        sketch.line(ends, "alpha = 0.5;");
        for room in &rooms[index..][..2] {
            sketch.side(ends, *room, &format!(r#"texturemiddle = "{name}";"#));
        }
    }
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style.full_bright = true;
    // A half of the nearer, and a quarter each of the farther and the wall.
    assert_colour(fixture.colour_at([300.0, 128.0, 64.0]), [140, 30, 70]);
    fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(280.0, 128.0, 64.0), yaw: 180.0, pitch: 0.0 };
    assert_colour(fixture.colour_at([0.0, 128.0, 64.0]), [90, 30, 120]);
}

/// A long hall whose east wall wears a red edge all over.
fn hall_with_a_red_edge() -> Sketch {
    let mut sketch = Sketch::new("srb2");
    sketch.room(&rectangle([-30_000, -30_000], [256, 30_000]), -8000, 8000);
    sketch.side([[256, -30_000], [256, 30_000]], ROOM, RED_EDGE);
    sketch
}

/// The same, with a blue wall one unit in front of the red one.
fn hall_with_a_hidden_edge() -> Sketch {
    let mut sketch = hall_with_a_red_edge();
    let hall = sketch.room(&rectangle([-29_999, -29_999], [255, 29_999]), -8000, 8000);
    sketch.side([[255, -29_999], [255, 29_999]], hall, r#"texturemiddle = "BLUE";"#);
    sketch
}

fn a_wall_hides_what_is_one_unit_behind_it_at_any_distance(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &hall_with_a_hidden_edge());
    fixture.style.full_bright = true;
    fixture.camera.lens = Lens::Perspective { fov: 10.0 };
    fixture.culls = false;
    for x in [0.0, -8000.0, -16_000.0, -29_000.0] {
        fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(x, 0.0, 0.0), yaw: 0.0, pitch: 0.0 };
        assert!(fixture.picture().pixels().all(|pixel| pixel.0 == colour("BLUE")), "from {x}");
    }
}

fn in_a_parallel_view_an_edge_wins_over_its_wall_and_loses_to_a_nearer_one(gpu: &Gpu) {
    for (sketch, expected) in [(hall_with_a_red_edge(), "RED"), (hall_with_a_hidden_edge(), "BLUE")] {
        let mut fixture = Fixture::of(gpu, &sketch);
        fixture.style.full_bright = true;
        fixture.style.filter = Some(Filter::Nearest);
        for pixels_per_unit in [4.0, 0.5, 0.05] {
            fixture.camera.lens = Lens::Parallel { pixels_per_unit };
            for (yaw, pitch) in [(0.0, 0.0), (45.0, -35.0), (-70.0, 10.0)] {
                fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(100.0, 0.0, 0.0), yaw, pitch };
                let wrong = fixture.picture().pixels().filter(|pixel| pixel.0 != colour(expected)).count();
                assert_eq!(wrong, 0, "{expected} at scale {pixels_per_unit}, toward {yaw}");
            }
        }
    }
}

fn as_the_game_draws_it_a_half_clear_texel_is_solid(gpu: &Gpu) {
    let mut sketch = room("srb2", 255);
    add_texture(&mut sketch, "MIST", |_, _| [0, 0, 240, 64]);
    sketch.side(EAST_WALL, ROOM, r#"edge_top_upper_texture = "MIST";"#);
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style.full_bright = true;
    assert_colour(fixture.colour_at([256.0, 128.0, 100.0]), [120, 90, 120]);
    fixture.world.draw_as(Some(GameRenderer::OpenGl));
    assert_colour(fixture.colour_at([256.0, 128.0, 100.0]), [0, 0, 240]);
}
