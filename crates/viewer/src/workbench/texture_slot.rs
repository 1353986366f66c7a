//! The places in a map that name a picture, and the fields that stand behind what is selected.

use wadscope_geometry::{Definition, Part, World};
use wadscope_wad::{EdgeSlot, Face, Name, PlaneKind, SectorId, SideId, Slot, Usage, Value};

use super::{edits::Field, target::Target};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextureSlot {
    Wall(Slot),
    Edge(EdgeSlot),
    Flat(PlaneKind),
}

impl TextureSlot {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let of_sides = Slot::ALL.map(Self::Wall).into_iter().chain(EdgeSlot::ALL.map(Self::Edge));
        of_sides.chain(PlaneKind::BOTH.map(Self::Flat))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wall(slot) => slot.name(),
            Self::Edge(slot) => slot.name(),
            Self::Flat(kind) => kind.name(),
        }
    }

    /// The UDMF field that holds the picture's name.
    pub(crate) fn key(self) -> String {
        match self {
            Self::Wall(slot) => slot.key().into(),
            Self::Edge(slot) => format!("edge_{}_texture", slot.name()),
            Self::Flat(kind) => format!("texture{}", kind.name()),
        }
    }

    pub(crate) fn usage(self) -> Usage {
        if matches!(self, Self::Flat(_)) { Usage::Flat } else { Usage::Wall }
    }
}

impl Target {
    /// The slots whose pictures it shows: the one that was clicked, or for a whole side, each that closes a gap.
    pub(crate) fn shown_slots(self, world: &World) -> Vec<TextureSlot> {
        match self {
            Self::Line { part: Some(Part::Wall(slot)), .. } => vec![TextureSlot::Wall(slot)],
            Self::Line { part: Some(Part::Edge(slot)), .. } => vec![TextureSlot::Edge(slot)],
            Self::Line { part: Some(Part::FLOOR_3D), .. } => vec![TextureSlot::Wall(Slot::Middle)],
            Self::Line { .. } => self.solid_slots(world).into_iter().map(TextureSlot::Wall).collect(),
            Self::Sector { plane_kind, .. } => vec![TextureSlot::Flat(plane_kind)],
            Self::Thing(_) => Vec::new(),
        }
    }

    /// The slots of its side that would be a hole without a texture.
    pub(super) fn solid_slots(self, world: &World) -> Vec<Slot> {
        let Self::Line { line, face, control, .. } = self else { return Vec::new() };
        let is_on_3d_floor = control.is_some_and(|control| world.model().is_floor_3d_control(control));
        if is_on_3d_floor || !world.map().lines[line].is_two_sided() {
            return vec![Slot::Middle];
        }
        let is_drawn = |slot: &Slot| {
            Self::Line { line, face, part: Some(Part::Wall(*slot)), control }.surfaces(world).next().is_some()
        };
        [Slot::Upper, Slot::Lower].into_iter().filter(is_drawn).collect()
    }

    /// The side that gives it its textures and edges. For the side of a 3D floor, that is one of the control sector's.
    pub(super) fn textured_side(self, world: &World) -> Option<SideId> {
        let Self::Line { line, face, control, .. } = self else { return None };
        let source = control.and_then(|control| world.model().floor_3d_texture_line(control, line));
        let facing =
            source.map_or(world.map().lines[line].facing(face), |line| world.map().lines[line].facing(Face::Front));
        Some(facing?.side)
    }

    /// The sector that gives it its flat. `None` for a polyobject's or a fake one, which are edited where they come from.
    pub(super) fn textured_sector(self, world: &World) -> Option<SectorId> {
        match self {
            Self::Sector { sector, control: None, .. } => Some(sector),
            Self::Sector { control: Some(line), .. } if world.model().is_floor_3d_control(line) => {
                world.map().lines[line].sector(Face::Front)
            }
            _ => None,
        }
    }

    /// `None` if it has no such slot, or that holds a slope's definition, which a picture must not replace unnoticed.
    pub(super) fn texture_field(self, world: &World, slot: TextureSlot) -> Option<Field> {
        if let TextureSlot::Flat(_) = slot {
            return Some(Field::of_sector(self.textured_sector(world)?, slot.key()));
        }
        let field = Field::of_side(self.textured_side(world)?, slot.key());
        name_in(world, &field).as_ref().and_then(Definition::parse).is_none().then_some(field)
    }

    pub(crate) fn texture(self, world: &World, slot: TextureSlot) -> Option<Name> {
        name_in(world, &self.texture_field(world, slot)?)
    }
}

fn name_in(world: &World, field: &Field) -> Option<Name> {
    let Value::Text(name) = field.authored_value(world)? else { return None };
    Name::of_texture(&name)
}
