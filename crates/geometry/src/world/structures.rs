//! A map's 3D floors, polyobjects and control sectors as SRB2's scripts know them: by that game's UDMF specials.

use glam::DVec2;
use wadscope_wad::{Face, LineId, PlaneKind, SectorId};

use super::World;
use crate::{
    dialect::{self, LineSpecial, Source},
    model::{Floor3d, Polyobject},
    specials::srb2::{fof, polyobject},
};

const OPAQUE: f64 = 255.0;
const TRANSLUCENCY_STEPS: f64 = 10.0;

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Structures {
    /// In the order of their control lines.
    pub floors_3d: Vec<Floor3dSpecial>,
    pub polyobjects: Vec<PolyobjectSpecial>,
}

/// A 3D floor in one sector.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Floor3dSpecial {
    pub target: SectorId,
    pub control: SectorId,
    pub line: LineId,
    pub special: i32,
    pub args: [i32; 5],
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PolyobjectSpecial {
    /// The first is its control line.
    pub lines: Vec<LineId>,
    pub args: [i32; 5],
    /// From its anchor to its spawn spot.
    pub shift: DVec2,
}

impl World {
    /// Those of another game's map get the nearest of SRB2's specials. It takes as long as lowering the specials.
    pub fn structures(&self) -> Structures {
        let model = &self.model;
        let specials = dialect::line_specials(Source::of(model, &self.authored));

        let mut floors_3d = Vec::new();
        for target in model.map.sectors.ids() {
            floors_3d
                .extend(model.floors_3d(target).map(|floor| describe_floor(floor, target, specials.get(&floor.line))));
        }
        for (&line, LineSpecial { special, args, unlowered_targets }) in &specials {
            let Some(control) = model.map.lines[line].sector(Face::Front) else { continue };
            let in_sector = |&target| Floor3dSpecial { target, control, line, special: *special, args: *args };
            floors_3d.extend(unlowered_targets.iter().map(in_sector));
        }
        floors_3d.sort_by_key(|floor| floor.line);

        let describe = |object: &Polyobject| {
            let first = object.lines[0];
            let number = model.map.lines[first].args[0];
            describe_polyobject(object, specials.get(&first).map_or([number, 0, 0, 0, 0], |special| special.args))
        };
        Structures { floors_3d, polyobjects: model.effects.polyobjects.iter().map(describe).collect() }
    }

    /// The sector whose heights this one is drawn at.
    pub fn height_control(&self, sector: SectorId) -> Option<SectorId> {
        self.model.effects.sectors[sector].height_transfer.as_ref().map(|transfer| transfer.control)
    }

    /// The other sector whose light a plane has.
    pub fn light_control(&self, sector: SectorId, kind: PlaneKind) -> Option<SectorId> {
        self.model.effects.sectors[sector].lit_by[kind]
    }
}

fn describe_floor(floor: &Floor3d, target: SectorId, special: Option<&LineSpecial>) -> Floor3dSpecial {
    let nearest_special = if floor.is_solid { fof::SOLID } else { fof::INTANGIBLE };
    let alpha = (f64::from(floor.blend.alpha) * OPAQUE).round() as i32;
    Floor3dSpecial {
        target,
        control: floor.control,
        line: floor.line,
        special: special.map_or(nearest_special, |special| special.special),
        args: special.map_or([0, alpha, 0, 0, 0], |special| special.args),
    }
}

/// The looks are taken from what was lowered, since a binary map keeps them on another line.
fn describe_polyobject(object: &Polyobject, args: [i32; 5]) -> PolyobjectSpecial {
    let [number, parent, _, mut flags, trigger_tag] = args;
    let translucency = ((1.0 - f64::from(object.blend.alpha)) * TRANSLUCENCY_STEPS).round() as i32;
    for (is_set, flag) in [
        (!object.has_inner_sides, polyobject::NO_INNER_SIDES),
        (!object.has_planes, polyobject::NO_PLANES),
        (object.has_holes, polyobject::SPLAT),
    ] {
        flags |= if is_set { flag } else { 0 };
    }
    let args = [number, parent, translucency, flags, trigger_tag];
    PolyobjectSpecial { lines: object.lines.clone(), args, shift: object.shift }
}
