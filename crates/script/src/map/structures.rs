//! What a map's specials build. Working that out is not this crate's job, so its caller hands it over.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use wadscope_wad::{LineId, Map, PlaneKind, SectorId, VertexId};

use super::{
    floor_3d::Floor3d,
    object::{PolyobjectId, SectorPlane},
    polyobject::Polyobject,
    slope::Slope,
};

/// The slopes, 3D floors, polyobjects and control sectors of one map. Every id must be in that map's range.
#[derive(Debug, Clone, Default)]
pub struct Structures {
    pub(super) slopes: FxHashMap<SectorPlane, Slope>,
    /// By the sector that they are in.
    pub(super) floors_3d: FxHashMap<SectorId, Vec<Floor3d>>,
    pub(super) polyobjects: Vec<Polyobject>,
    pub(super) line_polyobjects: FxHashMap<LineId, PolyobjectId>,
    pub(super) vertex_shifts: FxHashMap<VertexId, DVec2>,
    pub(super) height_controls: FxHashMap<SectorId, SectorId>,
    pub(super) light_controls: FxHashMap<SectorPlane, SectorId>,
}

impl Structures {
    /// The plane passes through `point`, and `gradient` is its rise per unit. `line` is the one that made it.
    ///
    /// Scripts read `point` as the slope's origin. For a plane that tilts to meet a line, give the farthest corner.
    pub fn add_slope(
        &mut self,
        map: &Map,
        sector: SectorId,
        kind: PlaneKind,
        point: DVec3,
        gradient: DVec2,
        line: Option<LineId>,
    ) {
        let plane = SectorPlane { sector, kind };
        self.slopes.insert(plane, Slope::new(map, plane, point, gradient, line));
    }

    /// Call it in the order of the control lines. `special` and `args` are the line's as UDMF would have them.
    pub fn add_floor_3d(&mut self, target: SectorId, control: SectorId, line: LineId, special: i32, args: [i32; 5]) {
        self.floors_3d.entry(target).or_default().push(Floor3d::new(control, line, special, args));
    }

    /// `lines` start with the control line, and must not be empty. `args` are that line's as UDMF would have them, and
    /// `shift` is the way from the anchor to the spawn spot.
    pub fn add_polyobject(&mut self, map: &Map, lines: &[LineId], args: [i32; 5], shift: DVec2) {
        let id = PolyobjectId(self.polyobjects.len());
        for &line in lines {
            self.line_polyobjects.insert(line, id);
            self.vertex_shifts.extend(map.lines[line].vertices.map(|vertex| (vertex, shift)));
        }
        self.polyobjects.push(Polyobject::new(lines, args));
    }

    /// The sector is drawn at the heights of `control`.
    pub fn set_height_control(&mut self, sector: SectorId, control: SectorId) {
        self.height_controls.insert(sector, control);
    }

    /// The plane has the light of `control`.
    pub fn set_light_control(&mut self, sector: SectorId, kind: PlaneKind, control: SectorId) {
        self.light_controls.insert(SectorPlane { sector, kind }, control);
    }
}
