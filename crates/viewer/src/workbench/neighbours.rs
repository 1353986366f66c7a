//! Growing a selection: to the walls of a room, or to the surfaces that join it and look alike.

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_geometry::{Origin, Part, Surface, World};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, VertexId};

use super::target::Target;

/// Every wall that is seen from within the target's sector, without the edges on them.
pub(super) fn walls_of_room(world: &World, target: Target) -> Vec<Target> {
    let sector = match target {
        Target::Line { line, face, .. } => world.map().lines[line].sector(face),
        Target::Sector { sector, .. } => Some(sector),
        Target::Thing(thing) => world.things().sector(thing),
    };
    let sides = sector.into_iter().flat_map(|sector| world.layout().sides(sector));
    let walls_of = |&(line, face): &(LineId, Face)| {
        let is_wall = move |surface: &&Surface| matches!(surface.origin, Origin::Wall { face: own, part: Part::Wall(_), .. } if own == face);
        world.surfaces(world.line_chunk(line)).iter().filter(is_wall).map(Target::of)
    };
    sides.flat_map(walls_of).collect()
}

/// The surfaces with the target's picture that can be reached from it over others of the same: walls by their ends,
/// and flats across their lines.
pub(super) fn joined_and_alike(world: &World, target: Target) -> Vec<Target> {
    let Some(name) = target.surfaces(world).next().map(|surface| &surface.name) else { return Vec::new() };
    let is_edge = |target: Target| matches!(target, Target::Line { part: Some(Part::Edge(_)), .. });
    let is_alike = |surface: &&Surface| surface.name == *name && is_edge(Target::of(surface)) == is_edge(target);
    let mut alike_at = FxHashMap::<Joint, Vec<Target>>::default();
    let alike: FxHashSet<_> = world.all_surfaces().filter(is_alike).map(Target::of).collect();
    for other in alike {
        Joint::all_of(world, other).into_iter().for_each(|joint| alike_at.entry(joint).or_default().push(other));
    }

    let mut found = vec![target];
    let mut seen = FxHashSet::from_iter([target]);
    let mut visited = 0;
    while let Some(&next) = found.get(visited) {
        let joined = Joint::all_of(world, next).into_iter().filter_map(|joint| alike_at.remove(&joint)).flatten();
        found.extend(joined.filter(|other| seen.insert(*other)));
        visited += 1;
    }
    found
}

/// Where two surfaces meet.
#[derive(PartialEq, Eq, Hash)]
enum Joint {
    OfWalls(VertexId),
    /// Floors meet only floors.
    OfFlats {
        line: LineId,
        plane_kind: PlaneKind,
    },
}

impl Joint {
    fn all_of(world: &World, target: Target) -> Vec<Self> {
        let around = |sector: SectorId| world.layout().sides(sector).iter().map(|(line, _)| *line);
        match target {
            Target::Line { line, .. } => world.map().lines[line].vertices.map(Self::OfWalls).into(),
            Target::Sector { sector, plane_kind, .. } => {
                around(sector).map(|line| Self::OfFlats { line, plane_kind }).collect()
            }
            Target::Thing(_) => Vec::new(),
        }
    }
}
