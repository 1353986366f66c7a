//! The sources that one surface is exposed to, and the lightmap that they add up to.

use glam::IVec2;

use super::{
    exposure::Exposure,
    grid::Grid,
    lightmap::Lightmap,
    source::{History, Revision, SourceId, Sources},
    sum::Sum,
};
use crate::{math::Rect, model::Surface};

/// The texels of a surface that is lit over a larger area lie further apart.
const MOST_TEXELS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct LitSurface {
    exposures: Vec<(SourceId, Exposure)>,
    /// Around all of those.
    bounds: Option<Rect>,
    /// The area around each of them, added up.
    pub(super) summed_area: f64,
    /// The sum of the still sources, which is kept once other light has fallen beside theirs.
    still: Option<(Vec<SourceId>, Sum)>,
    pub(super) lightmap: Option<Lightmap>,
    /// Its light has changed since the lightmap was made.
    is_stale: bool,
}

impl LitSurface {
    pub(super) fn expose(&mut self, source: SourceId, exposure: Exposure) {
        self.exposures.push((source, exposure));
        self.is_stale = true;
    }

    /// Forgets the sources that are no more, and notices those whose lights have changed `since`.
    pub(super) fn catch_up(&mut self, sources: &Sources, since: Revision) {
        self.exposures.retain(|(source, _)| {
            let source = sources.get(source);
            self.is_stale |= source.is_none_or(|source| source.changed > since);
            source.is_some()
        });
    }

    /// This must follow a change of its exposures.
    pub(super) fn measure(&mut self) {
        if self.exposures.is_empty() {
            *self = Self::default();
        } else if self.is_stale {
            self.bounds = bounds_of(self.exposures.iter());
            self.summed_area = self.exposures.iter().map(|(_, lit)| lit.bounds.size().element_product()).sum();
        }
    }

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
