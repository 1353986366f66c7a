//! The specials of Doom, Boom, MBF and Heretic that change how a map looks at rest.

use glam::DVec2;
use wadscope_wad::{
    Game,
    PlaneKind::{self, Ceiling, Floor},
    RenderStyle,
};

use super::{
    Lowering,
    lowering::ControlLine,
    sky::Handedness,
    transfers::{SCROLL_LENGTH, line_vector},
};
use crate::{
    model::{Blend, rules::Feature},
    specials::boom::{self, heretic},
};

/// Boom's default translucency table lets a third of the background through.
const TRANSLUCENT: Blend = Blend { style: RenderStyle::Translucent, alpha: 0.66 };
/// MBF21 counts the offsets that scroll tagged walls in eighths.
const OFFSETS_PER_TEXEL: f64 = 8.0;

pub(super) const UNDRAWN: &[Feature] =
    &[Feature { name: "scrollers that follow a moving sector", specials: boom::SCROLLERS_BY_HEIGHT, ..Feature::NONE }];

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
    let velocity = line_vector(lowering.map, id) / SCROLL_LENGTH;
    match line.special {
        boom::SCROLL_WALL_LEFT => lowering.scroll_wall(id, DVec2::X),
        boom::SCROLL_WALL_RIGHT if game == Game::Doom => lowering.scroll_wall(id, DVec2::NEG_X),
        heretic::SCROLL_WALL_RIGHT if game == Game::Heretic => lowering.scroll_wall(id, DVec2::NEG_X),
        boom::TRANSFER_FLOOR_LIGHT => lowering.transfer_light(front, tag, &[Floor]),
        boom::TRANSFER_CEILING_LIGHT => lowering.transfer_light(front, tag, &[Ceiling]),
        boom::TRANSFER_HEIGHTS => lowering.transfer_heights(control, tag, &PlaneKind::BOTH),
        boom::SCROLL_CEILING => lowering.scroll_flats(&lowering.tagged_sectors(tag), &[Ceiling], velocity),
        boom::SCROLL_FLOOR | boom::SCROLL_FLOOR_AND_THINGS => {
            lowering.scroll_flats(&lowering.tagged_sectors(tag), &[Floor], velocity);
        }
        boom::SCROLL_WALLS_LIKE_LINE => lowering.scroll_walls_like(id, tag),
        boom::SCROLL_WALL_BY_OFFSETS => {
            let velocity = lowering.velocity_by_offsets(id);
            lowering.scroll_wall(id, velocity);
        }
        boom::SCROLL_TAGGED_WALLS_BY_OFFSETS => {
            let velocity = lowering.velocity_by_offsets(id) / OFFSETS_PER_TEXEL;
            lowering.other_tagged_lines(id, tag).for_each(|wall| lowering.scroll_wall(wall, velocity));
        }
        boom::TRANSLUCENT_LINE => lowering.blend_lines(id, tag, TRANSLUCENT),
        _ => {}
    }
}
