//! Risen3D picks and pegs the textures around a slope by rules of its own. ZDoom needs each in its slot, with an offset.

use wadscope_wad::{Face, LineId, Name, SideId, Slot, Value};

use super::{Conversion, with_map};
use crate::{
    build::PartKeys,
    model::{Origin, Paint, Part, Rule, Surface},
    specials::risen3d::{NameMeaning, Place},
    world::World,
};

/// Offsets are written to a thousandth of a texel.
const STEPS_PER_TEXEL: f64 = 1000.0;

/// One texture slot of one face of a line.
#[derive(Clone, Copy)]
struct Wall {
    line: LineId,
    face: Face,
    slot: Slot,
    /// In the converted map.
    side: SideId,
}

impl Wall {
    fn pieces(self, world: &World) -> impl Iterator<Item = &Surface> {
        let origin = Origin::Wall { line: self.line, face: self.face, part: Part::Wall(self.slot) };
        let surfaces = world.surfaces(world.line_chunk(self.line)).iter();
        surfaces.filter(move |surface| surface.origin == origin && surface.control.is_none())
    }

    fn largest_textured_piece(self, world: &World) -> Option<&Surface> {
        self.pieces(world).filter(|piece| piece.name.is_some()).max_by(|a, b| a.area().total_cmp(&b.area()))
    }

    fn describe(self) -> String {
        format!("the {} {} wall of line {}", self.face.name(), self.slot.name(), self.line)
    }
}

impl Conversion {
    pub(super) fn retexture_walls(&mut self, original: &World) {
        let mut walls = Vec::new();
        for (line, data) in self.map.lines.entries() {
            for (face, facing) in data.facings() {
                walls.extend(Slot::ALL.map(|slot| Wall { line, face, slot, side: facing.side }));
            }
        }
        walls.iter().for_each(|wall| self.remove_instruction(original, *wall));
        let trimmed = self.map.sides.iter().filter(|side| side.edges().next().is_some()).count();
        if trimmed > 0 {
            self.losses
                .push(format!("ZDoom draws no edge textures; the sides that have them ({trimmed}) keep their fields"));
        }
        let sectors = &original.model().effects.sectors;
        let lines = &original.map().lines;
        walls.retain(|wall| lines[wall.line].facings().any(|(_, facing)| sectors[facing.sector].risen3d.is_defined));
        walls.iter().for_each(|wall| self.choose_texture(original, *wall));

        let unaligned = with_map(original, self.map.clone());
        walls.iter().for_each(|wall| _ = self.align(original, &unaligned, *wall));
    }

    fn remove_instruction(&mut self, original: &World, wall: Wall) {
        let side = &mut self.map.sides[wall.side];
        let Some(name) = side.texture(wall.slot).cloned() else { return };
        match original.model().effects.risen3d.meaning_of(&name) {
            NameMeaning::Texture => return,
            NameMeaning::Definition(_) if makes_a_slope(original, wall) => {}
            NameMeaning::Line3d => self.losses.push(format!("{name}, on {}, is a 3D line", wall.describe())),
            _ => self.losses.push(format!("{name}, on {}, makes no slope", wall.describe())),
        }
        // A mover may uncover the wall later.
        side.set_texture(wall.slot, stand_in(original, wall).filter(|_| wall.slot != Slot::Middle));
    }

    fn choose_texture(&mut self, original: &World, wall: Wall) {
        let side = &mut self.map.sides[wall.side];
        if wall.slot == Slot::Middle {
            // Beside a slope it only switches a wall on, where ZDoom would draw it across the opening.
            if original.map().lines[wall.line].is_two_sided() {
                side.set_texture(Slot::Middle, None);
            }
            return;
        }
        let chosen = wall.largest_textured_piece(original).and_then(|piece| piece.name.clone());
        if wall.pieces(original).next().is_some() {
            side.set_texture(wall.slot, chosen.clone());
        }
        let differs = |piece: &&Surface| piece.name != chosen;
        match (&chosen, wall.pieces(original).find(differs)) {
            (Some(chosen), Some(other)) => self.losses.push(format!(
                "{} can have only one texture, so {chosen} also covers {}",
                wall.describe(),
                other.name.as_ref().map_or("its open part", Name::as_str)
            )),
            (None, _)
                if wall.pieces(original).any(|piece| piece.paint == Paint::Hole && piece.rule != Rule::Missing) =>
            {
                self.losses.push(format!("{} is open, which ZDoom draws as a missing texture", wall.describe()));
            }
            _ => {}
        }
    }

    fn align(&mut self, original: &World, unaligned: &World, wall: Wall) -> Option<()> {
        let wanted = wall.largest_textured_piece(original)?;
        let present = wall.largest_textured_piece(unaligned)?;
        let Paint::Texture(texture) = present.paint else { return None };
        let texture = unaligned.textures().get(texture)?;
        let point = *wanted.points().first()?;
        let copies = wanted.uv(point).y - present.uv(point).y;
        let texels = (copies - copies.round()) * texture.size.y / texture.offset_unit.y;
        let offset = (texels * STEPS_PER_TEXEL).round() / STEPS_PER_TEXEL;
        if offset != 0.0 {
            let [_, key] = PartKeys::of(wall.slot).offset;
            let fields = &mut self.map.sides[wall.side].fields;
            fields.set(key, Value::Number(fields.number(key).unwrap_or(0.0) + offset));
        }
        Some(())
    }
}

fn makes_a_slope(world: &World, wall: Wall) -> bool {
    let kind = Place { line: wall.line, face: wall.face, slot: wall.slot }.plane_kind();
    let sector = world.map().lines[wall.line].sector(wall.face);
    kind.zip(sector).is_some_and(|(kind, sector)| world.model().slope(sector, kind).is_some())
}

/// The texture that Risen3D shows in a slot that holds a definition.
fn stand_in(world: &World, wall: Wall) -> Option<Name> {
    let other = wall.face.other();
    let places = [(other, wall.slot), (wall.face, Slot::Middle), (other, Slot::Middle)];
    let mut names = places.into_iter().filter_map(|(face, slot)| world.map().side(wall.line, face)?.texture(slot));
    names.find(|name| !NameMeaning::may_be_instruction(name)).cloned()
}
