//! The badges that stand for things which the game does not show. Each has a sign for what its thing is for.

use glam::{Vec2, Vec3, Vec4};
use wadscope_wad::ThingCategory;

pub(super) const SIZE: u32 = 33;
const SIGN_CELLS: usize = 7;
const TEXELS_PER_CELL: f32 = 3.0;
const RIM: f32 = 1.5;

const GROUND: Vec3 = Vec3::new(0.11, 0.12, 0.14);
const GREEN: Vec3 = Vec3::new(0.5, 0.76, 0.52);
const RED: Vec3 = Vec3::new(0.86, 0.48, 0.45);
const BLUE: Vec3 = Vec3::new(0.48, 0.68, 0.86);
const YELLOW: Vec3 = Vec3::new(0.86, 0.8, 0.52);
const VIOLET: Vec3 = Vec3::new(0.7, 0.58, 0.85);
const GREY: Vec3 = Vec3::new(0.64, 0.67, 0.7);
/// The one loud colour, for what needs the mapper's attention.
const ORANGE: Vec3 = Vec3::new(1.0, 0.62, 0.15);

/// Its colour, and its rows from the top.
fn sign(category: Option<ThingCategory>) -> (Vec3, &'static str) {
    use ThingCategory::*;
    match category {
        None => (ORANGE, "..###.. .#...#. .....#. ...##.. ...#... ....... ...#..."),
        Some(Start) => (GREEN, ".#####. .####.. .#####. .#..... .#..... .#..... .#....."),
        Some(Monster) => (RED, ".#####. ####### #..#..# #..#..# ####### .#####. .#.#.#."),
        Some(Weapon) => (BLUE, "....... ####### ####### ###.#.. ####... ##..... ##....."),
        Some(Key) => (YELLOW, "....... ###.... #.##### #.#.#.# ###.#.# ....... ......."),
        Some(Item) => (BLUE, "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."),
        Some(Decoration) => (GREEN, "...#... ..###.. .#####. ..###.. ####### ...#... ...#..."),
        Some(Light) => (YELLOW, "...#... .#...#. ..###.. #.###.# ..###.. .#...#. ...#..."),
        Some(Sound) => (BLUE, "...##.. ...#.#. ...#.#. ...#... .###... ####... .##...."),
        Some(Camera) => (VIOLET, "....... #####.# ####### ####### #####.# ....... ......."),
        Some(Teleport) => (GREEN, "...#... ...#... .#.#.#. ..###.. ...#... ....... #######"),
        Some(Spot) => (GREY, "...#... ...#... ....... ##.#.## ....... ...#... ...#..."),
        Some(Path) => (GREY, ".....## .....## ....#.. ...#... ..#.... ##..... ##....."),
        Some(Trigger) => (RED, "....##. ...##.. ..##... .#####. ...##.. ..##... .##...."),
        Some(Structure) => (VIOLET, "....... .....## .....## ...#### ...#### .###### .######"),
        Some(Effect) => (YELLOW, "....#.. .#..... .....#. ..#.... ....#.. #.....# ...#..."),
        Some(_) => (GREY, "....... ....... ..###.. ..###.. ..###.. ....... ......."),
    }
}

/// `at` is in texels from the top left.
pub(super) fn colour_at(category: Option<ThingCategory>, at: Vec2) -> Vec4 {
    let (ink, rows) = sign(category);
    let radius = SIZE as f32 / 2.0;
    let from_centre = at - radius;
    let cell = from_centre / TEXELS_PER_CELL + SIGN_CELLS as f32 / 2.0;
    let is_on_sign = cell.min_element() >= 0.0 && cell.max_element() < SIGN_CELLS as f32;
    match from_centre.length() {
        distance if distance > radius => Vec4::ZERO,
        distance if distance > radius - RIM => GROUND.lerp(ink, 0.5).extend(1.0),
        _ if is_on_sign && rows.as_bytes()[cell.y as usize * (SIGN_CELLS + 1) + cell.x as usize] == b'#' => {
            ink.extend(1.0)
        }
        _ => GROUND.extend(1.0),
    }
}
