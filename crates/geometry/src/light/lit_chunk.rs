//! What is known of the light on one chunk's surfaces.

use glam::IVec2;

use super::{
    exposure::Exposure,
    grid::Grid,
    lightmap::Lightmap,
    source::{History, SourceId, Sources},
    sum::Sum,
};
use crate::{
    math::Rect,
    model::{Paint, Surface},
    world::{Chunk, World},
};

/// The texels of a surface that is lit over a larger area lie further apart.
const MOST_TEXELS: usize = 1 << 18;

/// A source that may reach a chunk.
struct Visitor {
    source: SourceId,
    /// Its exposures have been looked for.
    is_traced: bool,
}

#[derive(Default)]
pub(super) struct LitChunk {
    visitors: Vec<Visitor>,
    /// One for each of the chunk's surfaces, once it has been in sight.
    pub(super) surfaces: Vec<LitSurface>,
    /// A source has come or gone since it was last in sight.
    pub(super) needs_tracing: bool,
}

impl LitChunk {
    pub(super) fn sources(&self) -> impl Iterator<Item = SourceId> {
        self.visitors.iter().map(|visitor| visitor.source)
    }

    pub(super) fn add_source(&mut self, source: SourceId) {
        self.visitors.push(Visitor { source, is_traced: false });
        self.needs_tracing = true;
    }

    /// Forgets the sources that are no more. Returns whether any is left.
    pub(super) fn keep_only(&mut self, sources: &Sources) -> bool {
        self.visitors.retain(|visitor| sources.contains_key(&visitor.source));
        for surface in &mut self.surfaces {
            let before = surface.exposures.len();
            surface.exposures.retain(|(source, _)| sources.contains_key(source));
            surface.is_stale |= surface.exposures.len() != before;
        }
        self.needs_tracing = true;
        !self.visitors.is_empty()
    }

    /// A source's lights have changed their size or colour.
    pub(super) fn relight(&mut self, changed: SourceId) {
        for surface in &mut self.surfaces {
            surface.is_stale = surface.is_stale || surface.exposures.iter().any(|(source, _)| *source == changed);
        }
    }

    pub(super) fn forget_surfaces(&mut self) {
        self.surfaces.clear();
        self.visitors.iter_mut().for_each(|visitor| visitor.is_traced = false);
        self.needs_tracing = true;
    }

    /// Finds what each new source can see of the surfaces.
    pub(super) fn trace(&mut self, world: &World, chunk: Chunk, sources: &Sources) {
        let surfaces = world.surfaces(chunk);
        self.surfaces.resize_with(surfaces.len(), LitSurface::default);
        for visitor in self.visitors.iter_mut().filter(|visitor| !visitor.is_traced) {
            visitor.is_traced = true;
            let source = &sources[&visitor.source];
            for (surface, lit) in surfaces.iter().zip(&mut self.surfaces) {
                if !matches!(surface.paint, Paint::Sky(_) | Paint::Fog)
                    && let Some(exposure) = source.exposure(world, surface)
                {
                    lit.exposures.push((visitor.source, exposure));
                    lit.is_stale = true;
                }
            }
        }
        for lit in self.surfaces.iter_mut().filter(|lit| lit.is_stale) {
            lit.bounds = bounds_of(lit.exposures.iter());
            if lit.bounds.is_none() {
                *lit = LitSurface::default();
            }
        }
        self.needs_tracing = false;
    }
}

#[derive(Default)]
pub(super) struct LitSurface {
    exposures: Vec<(SourceId, Exposure)>,
    /// Around all of those.
    bounds: Option<Rect>,
    /// The sum of the still sources, which is kept once other light has fallen beside theirs.
    still: Option<(Vec<SourceId>, Sum)>,
    pub(super) lightmap: Option<Lightmap>,
    /// Its light has changed since the lightmap was made.
    is_stale: bool,
}

impl LitSurface {
    /// The texels that its lightmap needs, if it is lit at all.
    pub(super) fn grid(&self, least_spacing: f64) -> Option<Grid> {
        let bounds = self.bounds?;
        let longest = IVec2::splat(Lightmap::LONGEST_SIDE as i32);
        let spacings = std::iter::successors(Some(least_spacing), |spacing| Some(2.0 * spacing));
        let mut grids = spacings.map(|spacing| Grid::around(bounds, spacing));
        grids.find(|grid| grid.size.cmple(longest).all() && grid.texels() <= MOST_TEXELS)
    }

    pub(super) fn is_up_to_date(&self, grid: Grid) -> bool {
        !self.is_stale && self.lightmap.as_ref().is_some_and(|lightmap| lightmap.grid() == grid)
    }

    pub(super) fn shade(&mut self, surface: &Surface, grid: Grid, sources: &Sources, version: u64) {
        let (still, mut others): (Vec<_>, Vec<_>) =
            self.exposures.iter().partition(|(source, _)| sources[source].history == History::Still);
        let add = |sum: &mut Sum, exposures: &[&(SourceId, Exposure)]| {
            sum.add(surface, exposures.iter().map(|(source, exposure)| (exposure, &sources[source].lights[..])));
        };
        let still_sources = || still.iter().map(|(source, _)| *source);
        self.still
            .take_if(|(summed, sum)| sum.grid.spacing != grid.spacing || still_sources().ne(summed.iter().copied()));
        if self.still.is_none() {
            match bounds_of(still.iter().copied()).filter(|_| !others.is_empty()) {
                Some(bounds) => {
                    let mut sum = Sum::dark(Grid::around(bounds, grid.spacing));
                    add(&mut sum, &still);
                    self.still = Some((still_sources().collect(), sum));
                }
                None => others.extend(&still),
            }
        }
        let mut sum = Sum::dark(grid);
        if let Some((_, still)) = &self.still {
            sum.copy_from(still);
        }
        add(&mut sum, &others);
        self.lightmap = Some(Lightmap::new(surface, &sum, version));
        self.is_stale = false;
    }
}

fn bounds_of<'a>(exposures: impl Iterator<Item = &'a (SourceId, Exposure)>) -> Option<Rect> {
    exposures.map(|(_, exposure)| exposure.bounds).reduce(Rect::union)
}
