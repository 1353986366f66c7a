//! The surfaces of a map, in the units in which they are rebuilt.

use std::sync::OnceLock;

use rayon::prelude::*;
use wadscope_wad::{Face, LineId, SectorId, SideId};

use crate::{
    build,
    dialect::Affected,
    model::{Change, Changes, Model, ScrollTarget, SideTexture, Surface},
};

/// Fewer chunks than this are not worth another thread.
const CHUNKS_PER_TASK: usize = 128;

/// The unit in which surfaces are rebuilt and culled: one sector's flats, or one line's walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk(u32);

impl Chunk {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn all(model: &Model) -> impl ExactSizeIterator<Item = Self> + use<> {
        (0..(model.map.sectors.len() + model.map.lines.len()) as u32).map(Self)
    }

    pub(super) fn of_sector(sector: SectorId) -> Self {
        Self(sector.0)
    }

    pub(super) fn of_line(model: &Model, line: LineId) -> Self {
        Self(model.map.sectors.len() as u32 + line.0)
    }

    /// `scratch` is left empty. A vector that was shrunk instead would often keep its spare memory.
    fn build(self, model: &Model, scratch: &mut Vec<Surface>) -> Box<[Surface]> {
        match self.index().checked_sub(model.map.sectors.len()) {
            Some(line) => build::line(model, line.into(), scratch),
            None => build::sector(model, self.index().into(), scratch),
        }
        let mut surfaces = Vec::with_capacity(scratch.len());
        surfaces.append(scratch);
        surfaces.into()
    }
}

pub(super) struct Chunks {
    /// Each is built when it is first asked for.
    surfaces: Vec<OnceLock<Box<[Surface]>>>,
    /// Those that have changed since the last upload.
    pub(super) rebuilt: Vec<Chunk>,
    /// The lines that use each side, sorted by side. It is worked out when first needed.
    side_lines: OnceLock<Vec<(SideId, LineId)>>,
}

impl Chunks {
    pub(super) fn new(model: &Model) -> Self {
        let surfaces = Chunk::all(model).map(|_| OnceLock::new()).collect();
        Self { surfaces, rebuilt: Vec::new(), side_lines: OnceLock::new() }
    }

    #[inline]
    pub(super) fn surfaces(&self, model: &Model, chunk: Chunk) -> &[Surface] {
        self.surfaces[chunk.index()].get_or_init(|| chunk.build(model, &mut Vec::new()))
    }

    pub(super) fn build(&self, model: &Model, chunks: impl Iterator<Item = Chunk>) {
        let unbuilt: Vec<_> = chunks.filter(|chunk| self.surfaces[chunk.index()].get().is_none()).collect();
        unbuilt.par_iter().with_min_len(CHUNKS_PER_TASK).for_each_init(Vec::new, |scratch, chunk| {
            self.surfaces[chunk.index()].get_or_init(|| chunk.build(model, scratch));
        });
    }

    /// A chunk that nothing has asked for stays unbuilt.
    pub(super) fn rebuild(&mut self, model: &Model, changes: &Changes, affected: &Affected) {
        let stale =
            if affected.everything { Chunk::all(model).collect() } else { self.stale(model, changes, affected) };
        let was_built: Vec<_> =
            stale.iter().copied().filter(|chunk| self.surfaces[chunk.index()].take().is_some()).collect();
        self.build(model, was_built.into_iter());
        self.rebuilt.extend(stale);
        if self.rebuilt.len() > self.surfaces.len() {
            self.rebuilt.sort_unstable();
            self.rebuilt.dedup();
        }
    }

    /// Sorted, and without repeats.
    fn stale(&self, model: &Model, changes: &Changes, affected: &Affected) -> Vec<Chunk> {
        let mut stale = Stale { model, chunks: Vec::new() };
        affected.sectors.iter().for_each(|sector| stale.add_sector(*sector));
        affected.lines.iter().for_each(|line| stale.add_line(*line));
        for change in changes.iter() {
            match change {
                Change::SideLook(side)
                | Change::SideOffset(side)
                | Change::SideTexture(side)
                | Change::SlopeDefinition(side) => self.lines_using(model, side).for_each(|line| stale.add_line(line)),
                Change::SectorLook(sector) | Change::Flat(sector) | Change::Height(sector) => stale.add_sector(sector),
                // These show only through the effects that they have.
                Change::Tag(_) | Change::Special(_) => {}
            }
        }
        stale.add_floors_that_count_to_stale_lines();
        stale.chunks.sort_unstable();
        stale.chunks.dedup();
        stale.chunks
    }

    fn lines_using(&self, model: &Model, side: SideId) -> impl Iterator<Item = LineId> {
        let users = self.side_lines.get_or_init(|| {
            let lines = model.map.lines.entries();
            let mut users: Vec<_> =
                lines.flat_map(|(id, line)| line.facings().map(move |(_, facing)| (facing.side, id))).collect();
            users.sort_unstable();
            users
        });
        let first = users.partition_point(|(user, _)| *user < side);
        users[first..].iter().take_while(move |(user, _)| *user == side).map(|(_, line)| *line)
    }
}

/// The chunks that show something which has changed.
struct Stale<'a> {
    model: &'a Model,
    chunks: Vec<Chunk>,
}

impl Stale<'_> {
    fn add_line(&mut self, line: LineId) {
        let model = self.model;
        self.chunks.push(Chunk::of_line(model, line));
        // The sides of a 3D floor show the textures and edges of lines in its control sector.
        if let Some(front) = model.map.lines[line].sector(Face::Front) {
            self.add_lines_controlled_by(front);
        }
    }

    fn add_lines_controlled_by(&mut self, control: SectorId) {
        let model = self.model;
        let sides = model.effects.controlled_by(control).iter().flat_map(|target| model.layout.sides(*target));
        self.chunks.extend(sides.map(|(line, _)| Chunk::of_line(model, *line)));
    }

    /// [`Model::matching_line`] counts by line numbers, so it can arrive at a line outside the control sector.
    fn add_floors_that_count_to_stale_lines(&mut self) {
        let model = self.model;
        self.chunks.sort_unstable();
        let is_stale = |control: &SectorId| {
            let sides = model.layout.sides(*control);
            let Some((first_line, _)) = sides.first() else { return false };
            let first = Chunk::of_line(model, *first_line);
            let next_stale = self.chunks.get(self.chunks.partition_point(|chunk| *chunk < first));
            next_stale.is_some_and(|chunk| chunk.index() <= first.index() + sides.len())
        };
        let counting = model.effects.floors_3d.iter().filter(|floor| floor.side_texture == SideTexture::MatchingLine);
        let controls: Vec<_> = counting.map(|floor| floor.control).filter(is_stale).collect();
        controls.into_iter().for_each(|control| self.add_lines_controlled_by(control));
    }

    fn add_sector(&mut self, changed: SectorId) {
        self.add_all_that_shows(changed);
        for target in self.model.effects.driven_scrollers.targets_of(changed) {
            match *target {
                ScrollTarget::Flat(sector, _) => self.add_all_that_shows(sector),
                ScrollTarget::Wall(line, ..) => self.add_line(line),
            }
        }
    }

    fn add_all_that_shows(&mut self, changed: SectorId) {
        let model = self.model;
        for &sector in model.effects.controlled_by(changed).iter().chain([&changed]) {
            self.chunks.push(Chunk::of_sector(sector));
            let covered = model.effects.bled_over.get(&sector).into_iter().flatten();
            self.chunks.extend(covered.copied().map(Chunk::of_sector));
            // Every wall that ends at one of its vertices has a seam at its heights.
            for (line, _) in model.layout.sides(sector) {
                let vertices = model.map.lines[*line].vertices;
                let meeting = vertices.into_iter().flat_map(|vertex| build::seam_lines(model, vertex));
                self.chunks.extend(meeting.chain([line]).map(|line| Chunk::of_line(model, *line)));
            }
            let polyobjects = model.effects.polyobjects.iter();
            let standing_here = polyobjects.filter(|object| object.host == sector || object.body == Some(sector));
            self.chunks.extend(standing_here.flat_map(|object| &object.lines).map(|line| Chunk::of_line(model, *line)));
        }
    }
}
