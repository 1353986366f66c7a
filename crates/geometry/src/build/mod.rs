//! From planes to surfaces. Each function builds one chunk and reads nothing but the world.

mod edges;
mod flats;
mod middle;
mod panel;
mod polyobjects;
mod rooms;
mod side;
mod slabs;
mod steps;

use glam::DVec2;
use wadscope_wad::{Face, LineId, Name, Texture, Usage};

use self::side::Side;
pub(crate) use self::{flats::sector, panel::Rail, side::seam_lines};
use crate::{Blend, Finish, Paint, Surface, World};

/// The size of the placeholders for holes and unknown pictures.
const PLACEHOLDER: DVec2 = DVec2::splat(64.0);
/// A placeholder must not wall off an opening whose real picture may be a fence.
const PLACEHOLDER_ALPHA: f32 = 0.35;

pub(crate) fn line(world: &World, line: LineId, surfaces: &mut Vec<Surface>) {
    let [start, end] = world.map.ends(line, Face::Front);
    if start == end {
        return;
    }
    if let Some(object) = world.scenery.line(line).polyobject {
        return polyobjects::line(world, &world.scenery.polyobjects[object], line, surfaces);
    }
    for (face, facing) in world.map.lines[line].facings() {
        let mut side = Side::new(world, line, face, facing.sector, DVec2::ZERO, surfaces);
        match world.map.lines[line].sector(face.other()) {
            Some(far) => {
                side.steps(far);
                side.slab_sides(far);
                side.middle(far);
            }
            None => side.solid_wall(),
        }
    }
}

/// A name, looked up.
#[derive(Clone, Copy)]
struct Dye<'a> {
    paint: Paint,
    name: Option<&'a Name>,
    texture: Option<&'a Texture>,
}

impl<'a> Dye<'a> {
    fn new(world: &'a World, usage: Usage, name: Option<&'a Name>) -> Self {
        let texture = name.and_then(|name| world.textures.find(usage, name));
        let paint = match (name, texture) {
            (_, Some(texture)) => Paint::Texture(texture.id),
            (Some(_), None) => Paint::Unknown,
            (None, None) => Paint::Hole,
        };
        Self { paint, name, texture }
    }

    fn plain(paint: Paint) -> Self {
        Self { paint, name: None, texture: None }
    }

    fn size(&self) -> DVec2 {
        self.texture.map_or(PLACEHOLDER, |texture| texture.size)
    }

    fn offset_unit(&self) -> DVec2 {
        self.texture.map_or(DVec2::ONE, |texture| texture.offset_unit)
    }

    /// The cheapest finish that shows what is behind through the picture's holes.
    fn see_through(&self, blend: Blend) -> Finish {
        match self.texture {
            _ if blend != Blend::NONE => Finish::Blended(blend),
            Some(texture) if texture.is_translucent => Finish::Blended(blend),
            Some(texture) if texture.has_holes => Finish::Masked,
            _ => Finish::Opaque,
        }
    }

    fn overlay(&self, blend: Blend) -> Blend {
        if self.paint == Paint::Unknown { Blend { alpha: blend.alpha * PLACEHOLDER_ALPHA, ..blend } } else { blend }
    }
}
