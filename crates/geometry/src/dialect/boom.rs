//! The specials of Doom, Boom, MBF and Heretic that change how a map looks at rest.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec3};
use wadscope_wad::{
    Game,
    PlaneKind::{Ceiling, Floor},
    RenderStyle, Tint,
};

use super::{
    Lowering,
    lowering::ControlLine,
    scrollers::Scroll,
    sky::Handedness,
    transfers::{SCROLL_LENGTH, line_vector},
};
use crate::{
    math::PerPlane,
    model::{Blend, Drive, HeightTransfer},
    specials::boom::{self, heretic},
};

/// Boom's default translucency table lets a third of the background through.
const TRANSLUCENT: Blend = Blend { style: RenderStyle::Translucent, alpha: 0.66 };
/// Boom's WATERMAP turns warm colours green.
const WATER: Tint = Tint { keep: Vec3::new(0.3, 0.6, 0.5), wash: Vec3::new(0.06, 0.3, 0.04), ..Tint::NONE };
/// MBF21 counts the offsets that scroll tagged walls in eighths.
const OFFSETS_PER_TEXEL: f64 = 8.0;

pub(super) fn lower(lowering: &mut Lowering) {
    let controls = lowering.control_lines();
    for control in &controls {
        lower_special(lowering, *control);
    }
    // After the scrollers, since a sky scrolls with its line.
    for ControlLine { id, line, .. } in controls {
        let tag = lowering.source.rules.specials.tag(line);
        match line.special {
            boom::TRANSFER_SKY => lowering.transfer_sky(id, tag, Handedness::Plain),
            boom::TRANSFER_SKY_MIRRORED => lowering.transfer_sky(id, tag, Handedness::Mirrored),
            _ => {}
        }
    }
}

fn lower_special(lowering: &mut Lowering, control: ControlLine) {
    let ControlLine { id, line, front } = control;
    let game = lowering.map.game;
    let tag = lowering.source.rules.specials.tag(line);
    let (special, drive) = as_steady_scroller(line.special);
    let driven_by = drive.map(|drive| (front, drive));
    let along_line = Scroll { velocity: line_vector(lowering.map, id) / SCROLL_LENGTH, driven_by };
    match special {
        boom::SCROLL_WALL_LEFT => lowering.scroll_wall(id, DVec2::X),
        boom::SCROLL_WALL_RIGHT if game == Game::Doom => lowering.scroll_wall(id, DVec2::NEG_X),
        heretic::SCROLL_WALL_RIGHT if game == Game::Heretic => lowering.scroll_wall(id, DVec2::NEG_X),
        boom::TRANSFER_FLOOR_LIGHT => lowering.transfer_light(front, tag, &[Floor]),
        boom::TRANSFER_CEILING_LIGHT => lowering.transfer_light(front, tag, &[Ceiling]),
        boom::TRANSFER_HEIGHTS => {
            let [above, within, below] = lowering.colormaps_named_by(id, Some(WATER));
            let tints = PerPlane { floor: below, ceiling: above }.map(|tint| Some(tint.unwrap_or_default()));
            lowering.transfer_heights(tag, &HeightTransfer { tints, ..HeightTransfer::new(id, front) }, within);
        }
        boom::SCROLL_CEILING => lowering.scroll_tagged_flats(tag, Ceiling, along_line),
        boom::SCROLL_FLOOR | boom::SCROLL_FLOOR_AND_THINGS => lowering.scroll_tagged_flats(tag, Floor, along_line),
        boom::SCROLL_WALLS_LIKE_LINE => lowering.scroll_walls_like(id, lowering.other_tagged_lines(id, tag), driven_by),
        boom::SCROLL_WALL_BY_OFFSETS => {
            let velocity = lowering.velocity_by_offsets(id);
            lowering.scroll_wall(id, velocity);
        }
        boom::SCROLL_TAGGED_WALLS_BY_OFFSETS => {
            let velocity = lowering.velocity_by_offsets(id) / OFFSETS_PER_TEXEL;
            lowering
                .other_tagged_lines(id, tag)
                .for_each(|wall| lowering.scroll_wall(wall, Scroll { velocity, driven_by }));
        }
        boom::TRANSLUCENT_LINE => lowering.blend_lines(id, tag, TRANSLUCENT),
        _ => {}
    }
}

/// For a scroller that follows a sector, its steady twin and what drives it. Any other special is itself.
fn as_steady_scroller(special: i32) -> (i32, Option<Drive>) {
    let twin_in = |family: RangeInclusive<i32>| special - family.start() + boom::SCROLL_CEILING;
    match special {
        boom::DISPLACE_TAGGED_WALLS_BY_OFFSETS => (boom::SCROLL_TAGGED_WALLS_BY_OFFSETS, Some(Drive::Displacement)),
        boom::ACCELERATE_TAGGED_WALLS_BY_OFFSETS => (boom::SCROLL_TAGGED_WALLS_BY_OFFSETS, Some(Drive::Acceleration)),
        _ if boom::DISPLACEMENT_SCROLLERS.contains(&special) => {
            (twin_in(boom::DISPLACEMENT_SCROLLERS), Some(Drive::Displacement))
        }
        _ if boom::ACCELERATIVE_SCROLLERS.contains(&special) => {
            (twin_in(boom::ACCELERATIVE_SCROLLERS), Some(Drive::Acceleration))
        }
        _ => (special, None),
    }
}
