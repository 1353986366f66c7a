//! Hexen's and ZDoom's specials, things and fields that change how a map looks at rest.

mod colormaps;
mod floors_3d;
mod material_colours;
mod middles;
mod polyobjects;
mod portals;
mod scrollers;
pub(super) mod sector_types;
mod slopes;
mod transfers;
mod undrawn;

use wadscope_wad::{
    Format, Line,
    PlaneKind::{Ceiling, Floor},
    RenderStyle,
};

pub(super) use self::undrawn::UNDRAWN;
pub(super) use self::{material_colours::ColourReader, scrollers::has_scroll_fields};
use super::{Lowering, lowering::ControlLine, sky::Handedness};
use crate::{model::Blend, specials::zdoom};

pub(super) fn lower(lowering: &mut Lowering) {
    let controls = lowering.control_lines();
    if lowering.map.format == Format::Hexen {
        for control in &controls {
            lowering.effects.tags.add_line(id_from_arguments(control.line), control.id);
        }
    }
    slopes::lower(lowering, &controls);
    colormaps::lower(lowering, &controls);
    middles::lower(lowering, &controls);
    scrollers::lower(lowering, &controls);
    for control in &controls {
        lower_special(lowering, *control);
    }
    lowering.map.sectors.ids().for_each(|sector| lowering.effects.mix_shadow_tints(sector));
    // After the scrollers, since a sky scrolls with its line.
    for ControlLine { id, line, .. } in &controls {
        if let (zdoom::STATIC_INIT, [tag, zdoom::INIT_TRANSFER_SKY, flip, ..]) = (line.special, line.args) {
            lowering.transfer_sky(*id, tag, if flip == 0 { Handedness::Mirrored } else { Handedness::Plain });
        }
    }
    polyobjects::lower(lowering, &controls);
    portals::lower(lowering, &controls);
}

/// A Hexen-format line has no id of its own; some specials give it one from an argument.
fn id_from_arguments(line: &Line) -> i32 {
    match line.special {
        zdoom::LINE_SET_IDENTIFICATION => line.args[0] + 256 * line.args[4],
        zdoom::TRANSLUCENT_LINE | zdoom::TELEPORT_LINE | zdoom::SCROLL_TEXTURE_MODEL => line.args[0],
        zdoom::LINE_SET_PORTAL => line.args[1],
        zdoom::PLANE_ALIGN => line.args[2],
        zdoom::POLYOBJ_START_LINE => line.args[3],
        zdoom::POLYOBJ_EXPLICIT_LINE => line.args[4],
        zdoom::SECTOR_SET_3D_FLOOR if !zdoom::has_tag_high_byte(line) => line.args[4],
        _ => 0,
    }
}

fn lower_special(lowering: &mut Lowering, control: ControlLine) {
    let ControlLine { id, line, front } = control;
    match (line.special, line.args) {
        (zdoom::EXTRA_FLOOR_LIGHT_ONLY | zdoom::SECTOR_SET_3D_FLOOR, _) => floors_3d::lower(lowering, control),
        (zdoom::TRANSLUCENT_LINE, [tag, alpha, additive, ..]) => {
            let style = if additive != 0 { RenderStyle::Add } else { RenderStyle::Translucent };
            lowering.blend_lines(id, tag, Blend::new(style, f64::from(alpha) / 255.0));
        }
        (zdoom::TRANSFER_HEIGHTS, _) => transfers::heights(lowering, control),
        (zdoom::TRANSFER_WALL_LIGHT, _) => transfers::wall_light(lowering, control),
        (zdoom::TRANSFER_FLOOR_LIGHT, [tag, ..]) => lowering.transfer_light(front, tag, &[Floor]),
        (zdoom::TRANSFER_CEILING_LIGHT, [tag, ..]) => lowering.transfer_light(front, tag, &[Ceiling]),
        _ => {}
    }
}
