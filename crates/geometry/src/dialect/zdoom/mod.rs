//! Hexen's and ZDoom's specials, things and fields that change how a map looks at rest.

mod floors_3d;
mod lights;
mod polyobjects;
mod slopes;
mod undrawn;

use glam::DVec2;
use wadscope_wad::{
    Format, Line,
    PlaneKind::{self, Ceiling, Floor},
    RenderStyle,
};

pub(super) use self::undrawn::{UNDRAWN, UNREAD_LUMPS};
use super::{
    Lowering,
    lowering::ControlLine,
    sky::Handedness,
    transfers::{SCROLL_LENGTH, line_vector},
};
use crate::{
    model::Blend,
    specials::zdoom::{self, scroll, transfer_heights},
};

/// A wall scroller's argument of this much moves one texel a tic.
const ONE_TEXEL: f64 = 64.0;
/// A flat scroller's argument of this much stands still.
const STILL: f64 = 128.0;

pub(super) fn lower(lowering: &mut Lowering) {
    let controls = lowering.control_lines();
    if lowering.map.format == Format::Hexen {
        for control in &controls {
            lowering.effects.tags.add_line(id_from_arguments(control.line), control.id);
        }
    }
    slopes::lower(lowering, &controls);
    lights::colour_sectors(lowering);
    for control in &controls {
        lower_special(lowering, *control);
    }
    // After the scrollers, since a sky scrolls with its line.
    for ControlLine { id, line, .. } in &controls {
        if let (zdoom::STATIC_INIT, [tag, zdoom::INIT_TRANSFER_SKY, flip, ..]) = (line.special, line.args) {
            lowering.transfer_sky(*id, tag, if flip == 0 { Handedness::Mirrored } else { Handedness::Plain });
        }
    }
    polyobjects::lower(lowering, &controls);
}

/// A Hexen-format line has no id of its own; some specials give it one from an argument.
fn id_from_arguments(line: &Line) -> i32 {
    match line.special {
        zdoom::LINE_SET_IDENTIFICATION => line.args[0] + 256 * line.args[4],
        zdoom::TRANSLUCENT_LINE | zdoom::TELEPORT_LINE | zdoom::SCROLL_TEXTURE_MODEL => line.args[0],
        zdoom::PLANE_ALIGN => line.args[2],
        zdoom::SECTOR_SET_3D_FLOOR if !zdoom::has_tag_high_byte(line) => line.args[4],
        _ => 0,
    }
}

fn lower_special(lowering: &mut Lowering, control: ControlLine) {
    let ControlLine { id, line, front } = control;
    let texels = |argument: i32| f64::from(argument) / ONE_TEXEL;
    match (line.special, line.args) {
        (zdoom::LINE_HORIZON, _) => lowering.effects.line_mut(id).is_horizon = true,
        (zdoom::EXTRA_FLOOR_LIGHT_ONLY | zdoom::SECTOR_SET_3D_FLOOR, _) => floors_3d::lower(lowering, control),
        (zdoom::TRANSLUCENT_LINE, [tag, alpha, additive, ..]) => {
            let style = if additive == 1 { RenderStyle::Add } else { RenderStyle::Translucent };
            lowering.blend_lines(id, tag, Blend::new(style, f64::from(alpha) / 255.0));
        }
        (zdoom::TRANSFER_HEIGHTS, [tag, flags, ..]) if flags & transfer_heights::NOT_DRAWN == 0 => {
            let planes = if flags & transfer_heights::FLOOR_ONLY != 0 { &[Floor][..] } else { &PlaneKind::BOTH };
            lowering.transfer_heights(control, tag, planes);
        }
        (zdoom::TRANSFER_FLOOR_LIGHT, [tag, ..]) => lowering.transfer_light(front, tag, &[Floor]),
        (zdoom::TRANSFER_CEILING_LIGHT, [tag, ..]) => lowering.transfer_light(front, tag, &[Ceiling]),
        (zdoom::SCROLL_TEXTURE_LEFT, [speed, ..]) => lowering.scroll_wall(id, DVec2::X * texels(speed)),
        (zdoom::SCROLL_TEXTURE_RIGHT, [speed, ..]) => lowering.scroll_wall(id, DVec2::NEG_X * texels(speed)),
        (zdoom::SCROLL_TEXTURE_UP, [speed, ..]) => lowering.scroll_wall(id, DVec2::Y * texels(speed)),
        (zdoom::SCROLL_TEXTURE_DOWN, [speed, ..]) => lowering.scroll_wall(id, DVec2::NEG_Y * texels(speed)),
        (zdoom::SCROLL_TEXTURE_BOTH, [0, left, right, down, up]) => {
            lowering.scroll_wall(id, DVec2::new(texels(left) - texels(right), texels(up) - texels(down)));
        }
        (zdoom::SCROLL_TEXTURE_MODEL, [tag, flags, ..]) if flags & scroll::BY_HEIGHTS == 0 => {
            lowering.scroll_walls_like(id, tag);
        }
        (zdoom::SCROLL_TEXTURE_OFFSETS, [_, 0, _, divisor, _]) => {
            let velocity = lowering.velocity_by_offsets(id) / f64::from(divisor.max(1));
            lowering.scroll_wall(id, velocity);
        }
        (zdoom::SCROLL_FLOOR, _) => scroll_flats(lowering, control, Floor),
        (zdoom::SCROLL_CEILING, _) => scroll_flats(lowering, control, Ceiling),
        _ => {}
    }
}

fn scroll_flats(lowering: &mut Lowering, control: ControlLine, kind: PlaneKind) {
    let [tag, flags, what, x, y] = control.line.args;
    if flags & scroll::BY_HEIGHTS != 0 || what == scroll::THINGS_ONLY {
        return;
    }
    let vector = match flags & scroll::BY_LINE_VECTOR {
        0 => DVec2::new(x.into(), y.into()) - STILL,
        _ => line_vector(lowering.map, control.id),
    };
    lowering.scroll_flats(&lowering.tagged_sectors(tag), &[kind], vector / SCROLL_LENGTH);
}
