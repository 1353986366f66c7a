//! Whether a Risen3D definition would meet the planes around it, if the map had it.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, VertexId};

use crate::{
    model::SlopeSource,
    specials::risen3d::{Definition, Place},
    world::World,
};

/// Heights nearer than this are the same.
const SAME_HEIGHT: f64 = 1.0 / 1024.0;

/// A definition, and a place for it.
#[derive(Clone, Copy)]
pub(super) struct Proposal {
    pub(super) place: Place,
    pub(super) definition: Definition,
}

pub(super) fn triangle(world: &World, sector: SectorId) -> Option<[(LineId, Face); 3]> {
    world.layout().sides(sector).try_into().ok()
}

/// How far the nominal floor steps up behind a lower slot, or the ceiling down behind an upper one.
pub(super) fn step_behind(world: &World, place: Place) -> Option<f64> {
    let kind = place.plane_kind()?;
    let height = |face| Some(world.map().sectors[world.map().lines[place.line].sector(face)?].height(kind));
    Some((height(place.face.other())? - height(place.face)?) * kind.inward())
}

/// How far a `$B` would stay below the ledge behind its line. `None` if it would make no sound ramp there.
pub(super) fn shortfall(world: &World, place: Place, definition: Definition) -> Option<f64> {
    let sector = world.map().lines[place.line].sector(place.face)?;
    let step = step_behind(world, place).filter(|step| *step > 0.0)?;
    let shortfall = if definition.amount == 0 { 0.0 } else { step - f64::from(definition.amount) };
    (shortfall >= 0.0 && matches!(world.layout().sides(sector).len(), 3 | 4)).then_some(shortfall)
}

/// What lies across one line of a triangle.
struct Border {
    place: Place,
    vertices: [VertexId; 2],
    /// How far the plane behind is past the triangle's nominal height, at each vertex. `None` for the void.
    rises: Option<[f64; 2]>,
    /// A Risen3D slope is behind, and no middle texture sets it apart.
    joins_slope: bool,
    /// That slope is a `$B` triangle, from which an `$A000000` can take its height.
    joins_b_triangle: bool,
    has_middle_texture: bool,
}

/// The definition with which a triangle would continue the slopes beside it, and leave no hole of its own.
pub(super) fn to_match_neighbours(world: &World, sector: SectorId, kind: PlaneKind) -> Option<Proposal> {
    let borders = triangle(world, sector)?.map(|(line, face)| Border::new(world, sector, kind, line, face));
    let joined = || borders.iter().filter(|border| border.joins_slope);
    let amount = joined().flat_map(|border| border.rises).flatten().fold(0.0, f64::max).round();
    if !(1.0..=Definition::LARGEST_AMOUNT.into()).contains(&amount) {
        return None;
    }
    let proposal = |own: &Border, lifts_line: bool| {
        let rise_at = |vertex| if own.vertices.contains(&vertex) == lifts_line { amount } else { 0.0 };
        let is_closed = |border: &Border| {
            let rises = border.vertices.map(rise_at);
            if lifts_line && border.place == own.place { border.closes_end(rises) } else { border.closes_side(rises) }
        };
        let can_be_automatic = if lifts_line {
            step_behind(world, own.place) == Some(amount)
        } else {
            joined().any(|border| border.joins_b_triangle && border.place != own.place)
        };
        let definition = Definition { lifts_line, amount: if can_be_automatic { 0 } else { amount as u32 } };
        borders.iter().all(is_closed).then_some(Proposal { place: own.place, definition })
    };
    let proposals = |lifts_line| borders.iter().filter_map(move |border| proposal(border, lifts_line));
    // A ledge of just the right height is the strongest sign. Otherwise the fewer vertices rise, the better.
    let up_to_a_ledge = proposals(true).filter(|proposal| proposal.definition.amount == 0);
    up_to_a_ledge.chain(proposals(false)).chain(proposals(true)).next()
}

impl Border {
    fn new(world: &World, sector: SectorId, kind: PlaneKind, line: LineId, face: Face) -> Self {
        let map = world.map();
        let behind = map.lines[line].sector(face.other());
        let nominal = map.sectors[sector].height(kind);
        let rises = behind.map(|behind| {
            let plane = world.model.plane(behind, kind);
            map.ends(line, face).map(|end| (plane.height_at(end) - nominal) * kind.inward())
        });
        let has_middle_texture = Face::BOTH
            .iter()
            .any(|face| map.side(line, *face).is_some_and(|side| side.texture(Slot::Middle).is_some()));
        let joined = match behind.and_then(|behind| world.model.slope(behind, kind)).map(|slope| &slope.source) {
            Some(SlopeSource::Risen3d { definition, .. }) if !has_middle_texture => Some(definition),
            _ => None,
        };
        let is_triangle = behind.is_some_and(|behind| triangle(world, behind).is_some());
        Self {
            place: Place { line, face, slot: kind.slot() },
            vertices: map.lines[line].vertices_from(face),
            rises,
            joins_slope: joined.is_some(),
            joins_b_triangle: is_triangle && joined.is_some_and(|definition| definition.lifts_line),
            has_middle_texture,
        }
    }

    /// Whether the plane behind hides all the wall that a slope with these rises would make.
    fn closes_end(&self, own: [f64; 2]) -> bool {
        let Some(behind) = self.rises else { return false };
        own.into_iter().zip(behind).all(|(own, behind)| {
            if self.joins_slope { (own - behind).abs() < SAME_HEIGHT } else { own == 0.0 || own < behind + SAME_HEIGHT }
        })
    }

    /// A side may also have a wall of its own.
    fn closes_side(&self, own: [f64; 2]) -> bool {
        self.rises.is_none() || self.has_middle_texture || self.closes_end(own)
    }
}
