//! A map with everything that follows from it, kept up to date as it changes.

use std::sync::Arc;

use glam::DVec2;
use rayon::prelude::*;
use wadscope_wad::{
    CustomThing, Face, LevelInfo, LineId, Map, PlaneKind, Problem, SectorId, SideId, Textures, Tint, VertexId,
};

use crate::{
    Lighting, Plane, Rect, Sky, Slope, Surface, build, checks, dialect, layout::Layout, scenery::Scenery,
    things::Population,
};

/// What the files say about a map outside its own lumps.
#[derive(Debug, Clone, Default)]
pub struct Context {
    pub info: LevelInfo,
    pub custom_things: Vec<CustomThing>,
}

/// The unit in which surfaces are rebuilt and culled: one sector's flats, or one line's walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chunk(u32);

impl Chunk {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct World {
    pub(crate) map: Map,
    pub(crate) textures: Arc<Textures>,
    pub(crate) context: Context,
    pub(crate) layout: Layout,
    pub(crate) scenery: Scenery,
    pub(crate) population: Population,
    surfaces: Vec<Vec<Surface>>,
    stale: Vec<Chunk>,
    rebuilt: Vec<Chunk>,
    /// The lines that use each side, worked out when first needed.
    side_lines: std::sync::OnceLock<Vec<(SideId, LineId)>>,
}

impl World {
    pub fn new(map: Map, textures: Arc<Textures>, context: Context) -> Self {
        let decode = || {
            dialect::pictures_used(&map, &context.info)
                .par_iter()
                .for_each(|(usage, name)| _ = textures.find(*usage, name))
        };
        let (layout, ()) = rayon::join(|| Layout::new(&map), decode);
        let (scenery, population) = rayon::join(
            || dialect::lower(&map, &layout, &textures, &context.info),
            || Population::new(&map, &layout, &textures, &context.custom_things),
        );
        let mut world = Self {
            map,
            textures,
            context,
            layout,
            scenery,
            population,
            surfaces: Vec::new(),
            stale: Vec::new(),
            rebuilt: Vec::new(),
            side_lines: std::sync::OnceLock::new(),
        };
        world.surfaces = world.build_all();
        world
    }

    fn build_all(&self) -> Vec<Vec<Surface>> {
        (0..(self.map.sectors.len() + self.map.lines.len()) as u32)
            .into_par_iter()
            .map(|chunk| self.build(Chunk(chunk), Vec::new()))
            .collect()
    }

    /// A rebuilt chunk nearly always fits where its old `surfaces` lay, so their memory is used again.
    fn build(&self, chunk: Chunk, mut surfaces: Vec<Surface>) -> Vec<Surface> {
        surfaces.clear();
        match chunk.index().checked_sub(self.map.sectors.len()) {
            Some(line) => build::line(self, line.into(), &mut surfaces),
            None => build::sector(self, chunk.index().into(), &mut surfaces),
        }
        surfaces.shrink_to_fit();
        surfaces
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn textures(&self) -> &Arc<Textures> {
        &self.textures
    }

    pub fn info(&self) -> &LevelInfo {
        &self.context.info
    }

    /// Around every line; empty if there are none.
    pub fn bounds(&self) -> Rect {
        self.layout.bounds()
    }

    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> + use<> {
        (0..self.surfaces.len() as u32).map(Chunk)
    }

    pub fn sector_chunk(&self, sector: SectorId) -> Chunk {
        Chunk(sector.0)
    }

    pub fn line_chunk(&self, line: LineId) -> Chunk {
        Chunk(self.map.sectors.len() as u32 + line.0)
    }

    pub fn surfaces(&self, chunk: Chunk) -> &[Surface] {
        &self.surfaces[chunk.index()]
    }

    pub fn all_surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces.iter().flatten()
    }

    /// The sector whose floor covers a point.
    pub fn sector_at(&self, point: DVec2) -> Option<SectorId> {
        self.layout.sector_at(point)
    }

    /// The sector that a body stands in at a point: a self-referencing one, or else the one that is seen there.
    pub fn footing_at(&self, point: DVec2) -> Option<SectorId> {
        self.layout.footing_at(point)
    }

    /// The faces of lines that look into a sector.
    pub fn sides_of(&self, sector: SectorId) -> &[(LineId, Face)] {
        self.layout.sides(sector)
    }

    /// A sector's vertices, each once.
    pub fn vertices_of(&self, sector: SectorId) -> Vec<VertexId> {
        let mut vertices: Vec<_> =
            self.sides_of(sector).iter().flat_map(|(line, _)| self.map.lines[*line].vertices).collect();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    /// The lines whose bounding boxes touch `area`.
    pub fn lines_in(&self, area: Rect) -> impl Iterator<Item = LineId> {
        self.layout.lines_in(move |rect| rect.touches(&area))
    }

    /// Of its floor's triangles, seen from above.
    pub fn area(&self, sector: SectorId) -> f64 {
        self.layout.shapes[sector].area
    }

    /// A point inside a sector.
    pub fn heart(&self, sector: SectorId) -> DVec2 {
        self.layout.shapes[sector].heart()
    }

    /// The real floor or ceiling, slope included.
    pub fn plane(&self, sector: SectorId, level: PlaneKind) -> Plane {
        self.scenery.plane(&self.map, sector, level)
    }

    pub fn slope(&self, sector: SectorId, level: PlaneKind) -> Option<&Slope> {
        self.scenery.sectors[sector].slope(level)
    }

    pub fn skies(&self) -> &[Sky] {
        &self.scenery.skies
    }

    pub fn tint(&self, lighting: &Lighting) -> &Tint {
        &self.scenery.tints[lighting.tint.0 as usize]
    }

    /// Everything that is wrong or worth knowing, worst first.
    pub fn problems(&self) -> Vec<Problem> {
        checks::run(self)
    }

    /// Changes how sides and sectors look or how high sectors are. `change` returns those that it touched, and
    /// must leave every vertex, reference, special and tag alone. Slopes keep their amounts and ride along.
    pub fn alter(&mut self, change: impl FnOnce(&mut Map) -> (Vec<SideId>, Vec<SectorId>)) {
        let (sides, sectors) = change(&mut self.map);
        for side in sides {
            let users = self.side_lines.get_or_init(|| {
                let mut users: Vec<_> = self
                    .map
                    .lines
                    .entries()
                    .flat_map(|(id, line)| line.facings().map(move |(_, facing)| (facing.side, id)))
                    .collect();
                users.sort_unstable();
                users
            });
            let users =
                users[users.partition_point(|(user, _)| *user < side)..].iter().take_while(|(user, _)| *user == side);
            for line in users.map(|(_, line)| *line).collect::<smallvec::SmallVec<[_; 2]>>() {
                self.touch_line(line);
            }
        }
        for sector in sectors {
            self.touch_sector(sector);
        }
        self.rebuild();
    }

    /// As [`Self::alter`], and then works out the slopes and every other special afresh, as when the map is loaded.
    pub fn revise(&mut self, change: impl FnOnce(&mut Map) -> (Vec<SideId>, Vec<SectorId>)) {
        let touched = change(&mut self.map);
        let scenery = dialect::lower(&self.map, &self.layout, &self.textures, &self.context.info);
        let before = std::mem::replace(&mut self.scenery, scenery);
        if before.sky_limits != self.scenery.sky_limits
            || before.tints != self.scenery.tints
            || before.slabs != self.scenery.slabs
        {
            self.stale.extend(self.chunks());
        }
        for sector in self.map.sectors.ids() {
            if before.sectors[sector] != self.scenery.sectors[sector]
                || before.risen3d.role(sector) != self.scenery.risen3d.role(sector)
            {
                self.touch_sector(sector);
            }
        }
        self.alter(|_| touched);
    }

    /// The chunks whose surfaces have changed since this was last asked.
    pub fn take_rebuilt(&mut self) -> Vec<Chunk> {
        std::mem::take(&mut self.rebuilt)
    }

    /// The surfaces of every chunk, built from nothing. Partial rebuilds are tested against this.
    #[doc(hidden)]
    pub fn rebuilt_whole(&self) -> Vec<Surface> {
        self.build_all().into_iter().flatten().collect()
    }

    fn touch_line(&mut self, line: LineId) {
        self.stale.push(self.line_chunk(line));
        // The sides of a 3D floor wear the textures and edges of lines in its control sector.
        let control = self.map.lines[line].sector(Face::Front).and_then(|sector| self.scenery.dependants.get(&sector));
        let dressed = control.into_iter().flatten().flat_map(|target| self.layout.sides(*target));
        let chunks: smallvec::SmallVec<[_; 4]> = dressed.map(|(line, _)| self.line_chunk(*line)).collect();
        self.stale.extend(chunks);
    }

    fn touch_sector(&mut self, sector: SectorId) {
        let dependants = self.scenery.dependants.get(&sector).into_iter().flatten().copied();
        let mut chunks = Vec::new();
        for sector in dependants.chain([sector]) {
            chunks.push(self.sector_chunk(sector));
            // Every wall that ends at one of its vertices has a seam at its heights.
            for (line, _) in self.layout.sides(sector) {
                let meeting =
                    self.map.lines[*line].vertices.into_iter().flat_map(|vertex| build::seam_lines(self, vertex));
                chunks.extend(meeting.chain([line]).map(|line| self.line_chunk(*line)));
            }
            let polyobjects =
                self.scenery.polyobjects.iter().filter(|object| object.host == sector || object.body == Some(sector));
            chunks.extend(polyobjects.flat_map(|object| &object.lines).map(|line| self.line_chunk(*line)));
        }
        self.stale.append(&mut chunks);
    }

    fn rebuild(&mut self) {
        let mut stale = std::mem::take(&mut self.stale);
        stale.sort_unstable();
        stale.dedup();
        let old: Vec<_> =
            stale.iter().map(|chunk| (*chunk, std::mem::take(&mut self.surfaces[chunk.index()]))).collect();
        let fresh: Vec<_> = old.into_par_iter().with_min_len(128).map(|(chunk, old)| self.build(chunk, old)).collect();
        for (chunk, surfaces) in stale.iter().zip(fresh) {
            self.surfaces[chunk.index()] = surfaces;
        }
        self.rebuilt.append(&mut stale);
        if self.rebuilt.len() > self.surfaces.len() {
            self.rebuilt.sort_unstable();
            self.rebuilt.dedup();
        }
    }
}

impl Scenery {
    pub(crate) fn plane(&self, map: &Map, sector: SectorId, level: PlaneKind) -> Plane {
        let nominal = map.sectors[sector].height(level);
        self.sectors[sector].slope(level).map_or(Plane::level(nominal), |slope| slope.shape.raised(nominal))
    }
}
