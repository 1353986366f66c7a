//! Hexen's and ZDoom's specials, things and fields that change how a map looks at rest.

mod slabs;
mod slopes;

use glam::{DVec2, Vec3};
use wadscope_wad::{Face, Format, Game, Line, LineId, PlaneKind, RenderStyle, SectorId, Tint};

use super::{Lowering, boom::SCROLL_LENGTH, lowering::colour};
use crate::{Blend, Light};

pub(super) fn lower(lowering: &mut Lowering) {
    if lowering.map.format == Format::Hexen {
        identify_lines(lowering);
    }
    slopes::lower(lowering);
    colour_sectors(lowering);
    for (id, line, front) in lowering.specials() {
        special(lowering, id, line, front);
    }
    // Static_Init's sky transfer comes after the scrollers, since a sky scrolls with its line.
    for (id, line, _) in lowering.specials().filter(|(_, line, _)| line.special == 190 && line.args[1] == 255) {
        lowering.transfer_sky(id, line.args[0], line.args[2] == 0);
    }
    place_polyobjects(lowering);
    place_lights(lowering);
    // ZDoom numbers Doom's sector types from 65.
    lowering.add_flickers(|kind| (kind & 0xFF) - 64);
}

/// A Hexen-format line has no id of its own; some specials give it one from an argument.
fn identify_lines(lowering: &mut Lowering) {
    for (id, line, _) in lowering.specials() {
        let tag = match line.special {
            121 => line.args[0] + 256 * line.args[4],
            208 | 215 | 222 => line.args[0],
            181 => line.args[2],
            160 if line.args[1] & 8 != 0 => line.args[4],
            _ => 0,
        };
        lowering.scenery.tags.add_line(tag, id);
    }
}

fn special(lowering: &mut Lowering, id: LineId, line: &Line, front: SectorId) {
    let [tag, second, third, fourth, fifth] = line.args;
    let speed = |arg: i32| f64::from(arg) / 64.0;
    match line.special {
        9 => lowering.scenery.line_mut(id).is_horizon = true,
        50 | 160 => slabs::lower(lowering, id, line, front),
        special @ 100..=103 => lowering
            .scroll_wall(id, [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y][special as usize - 100] * speed(tag)),
        208 => {
            let style = if third == 1 { RenderStyle::Add } else { RenderStyle::Translucent };
            lowering.blend_lines(id, tag, Blend::new(style, f64::from(second) / 255.0));
        }
        209 if second & 16 == 0 => lowering.add_fake(id, front, tag, second & 2 != 0),
        210 => lowering.transfer_light(tag, &[PlaneKind::Floor], front),
        211 => lowering.transfer_light(tag, &[PlaneKind::Ceiling], front),
        221 if tag == 0 => {
            lowering.scroll_wall(id, DVec2::new(speed(second) - speed(third), speed(fifth) - speed(fourth)))
        }
        222 if second & 3 == 0 => lowering.scroll_walls_like(id, tag),
        special @ (223 | 224) if second & 3 == 0 && third != 1 => {
            let [start, end] = lowering.map.ends(id, Face::Front);
            let vector = if second & 4 != 0 { end - start } else { DVec2::new(fourth.into(), fifth.into()) - 128.0 };
            lowering.scroll_flats(
                &lowering.tagged(tag),
                &[PlaneKind::BOTH[special as usize - 223]],
                vector / SCROLL_LENGTH,
            );
        }
        225 if second == 0 => {
            let offset = lowering.map.side(id, Face::Front).map_or(DVec2::ZERO, |side| side.offset);
            lowering.scroll_wall(id, offset.with_x(-offset.x) / f64::from(fourth.max(1)));
        }
        _ => {}
    }
}

fn colour_sectors(lowering: &mut Lowering) {
    let base = lowering.scenery.tints[0];
    for (id, sector) in lowering.map.sectors.entries().filter(|(_, sector)| !sector.fields.is_empty()) {
        let light = sector.fields.integer("lightcolor").map_or(Vec3::ONE, colour);
        let fade = sector.fields.integer("fadecolor").filter(|rgb| *rgb != 0).map_or(base.fade, colour);
        let grey = sector.fields.number("desaturation").unwrap_or(0.0).clamp(0.0, 1.0) as f32;
        let tint = Tint { keep: light * (1.0 - grey), wash: light * grey / 3f32.sqrt(), fade, ..Tint::NONE };
        if tint != (Tint { fade: base.fade, ..Tint::NONE }) {
            lowering.room(id).tint = lowering.scenery.add_tint(tint);
        }
    }
}

fn place_polyobjects(lowering: &mut Lowering) {
    let map = lowering.map;
    let anchor_kind = if map.game == Game::Hexen { 3000 } else { 9300 };
    let mut spots = rustc_hash::FxHashMap::default();
    for (id, thing) in map.things.entries().filter(|(_, thing)| (anchor_kind..=anchor_kind + 3).contains(&thing.kind)) {
        spots.entry((thing.kind == anchor_kind, thing.angle)).or_insert(id);
    }
    // Special 1 starts a loop; special 5 names each line by itself.
    let mut members: Vec<_> = lowering
        .specials()
        .filter(|(_, line, _)| matches!(line.special, 1 | 5))
        .map(|(id, line, _)| (line.args[0], line.special, id))
        .collect();
    members.sort_unstable();
    for members in members.chunk_by(|a, b| a.0 == b.0) {
        let (number, special, first) = members[0];
        let lines = if special == 1 {
            lowering.line_loop(first)
        } else {
            Some(members.iter().map(|(.., line)| *line).collect())
        };
        let [anchor, spawn] = [true, false].map(|is_anchor| spots.get(&(is_anchor, number)).copied());
        lowering.add_polyobject(first, lines, anchor, spawn);
    }
}

/// Point lights, plain, additive and attenuated. Those that pulse or flicker shine at their mean size.
fn place_lights(lowering: &mut Lowering) {
    for thing in
        lowering.map.things.iter().filter(|thing| matches!(thing.kind, 9800..=9804 | 9810..=9814 | 9830..=9834))
    {
        let Some(sector) = lowering.layout.sector_at(thing.position) else { continue };
        let [red, green, blue, size, other_size] = thing.args.map(|arg| arg.clamp(0, 4096) as f32);
        let size = match thing.kind % 10 {
            0 => size,
            3 => lowering.map.sectors[sector].light.clamp(0, 255) as f32 * if size == 0.0 { 1.0 } else { size / 8.0 },
            _ => size.midpoint(other_size),
        };
        let position =
            thing.position.extend(lowering.plane(sector, PlaneKind::Floor).height_at(thing.position) + thing.height);
        let colour = (Vec3::new(red, green, blue) / 255.0).min(Vec3::ONE);
        // A light reaches twice its stated size.
        lowering.scenery.lights.push(Light { position, radius: 2.0 * f64::from(size), colour: colour * 0.6 });
    }
}
