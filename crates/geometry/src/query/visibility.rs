//! Which chunks an eye may see, nearest first.
//!
//! From inside the map, sight floods from sector to sector through their openings, narrowing as it goes. From the
//! void, or once sight reaches a sector that leaks, only the frustum culls.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, DVec3};
use wadscope_wad::{SectorId, Table, ThingId};

use super::{
    PortalView,
    frustum::{Frustum, LineInView, Window},
    pick::polyobject_chunks,
};
use crate::{
    math::{PerPlane, Rect},
    world::{Billboard, Chunk, ThingFilter, World},
};

/// A flood that takes more steps than this costs more than it saves.
const FLOOD_STEPS: usize = 400_000;

/// How much may be left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sight {
    /// Nothing.
    Everything,
    /// What lies outside the frustum. For when some surfaces are not drawn, and so hide nothing.
    Frustum(Frustum),
    /// Also what other surfaces hide.
    Unobstructed(Frustum),
}

#[derive(Clone, Copy)]
struct SectorView {
    /// What the sector is seen through.
    window: Window,
    /// Its lines have been tried with that window.
    is_explored: bool,
}

impl SectorView {
    const UNSEEN: Self = Self { window: Window::SHUT, is_explored: false };
}

/// The result of the last look, and the room to work out the next without allocating.
#[derive(Default)]
pub struct Visibility {
    chunks: Vec<Chunk>,
    sectors: Vec<SectorId>,
    is_listed: Vec<bool>,
    views: Table<SectorId, SectorView>,
    is_inside: bool,
}

impl Visibility {
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub fn sees(&self, chunk: Chunk) -> bool {
        self.is_listed[chunk.index()]
    }

    /// Whether the eye was in the map. From outside, the sky's walls would hide it, so they are not to be drawn.
    pub fn is_inside(&self) -> bool {
        self.is_inside
    }

    /// The things that may be in sight, as seen from `eye`.
    pub fn billboards<'a>(
        &'a self,
        world: &'a World,
        eye: DVec3,
        filter: ThingFilter,
    ) -> impl Iterator<Item = Billboard> + 'a {
        let things = world.things();
        let is_in_sight = move |thing: ThingId| {
            let is_seen = |sector: &SectorId| self.sees(world.sector_chunk(*sector));
            things.sector(thing).as_ref().map_or(!self.is_inside, is_seen)
                || things.neighbours(thing).is_none_or(|sectors| sectors.iter().any(is_seen))
        };
        let shown = world.map().things.ids().filter(move |id| is_in_sight(*id) && things.is_admitted(*id, filter));
        shown.flat_map(move |id| things.billboards(id, eye)).filter(move |billboard| !billboard.holds_eye(eye))
    }

    pub fn look(&mut self, world: &World, eye: DVec3, sight: Sight) {
        let home = world.model.sector_around(eye);
        self.look_from(world, home.as_slice(), sight, Frustum::window);
    }

    /// `sight` is that of the view's own eye.
    pub fn look_through(&mut self, world: &World, view: &PortalView, sight: Sight) {
        let home = world.model.sector_around(view.frustum.eye);
        let starts = view.entrance.as_deref().unwrap_or(home.as_slice());
        self.look_from(world, starts, sight, |frustum| frustum.window_on(view.bounds));
        // Beyond a portal the sky is drawn wherever the eye is.
        self.is_inside = true;
    }

    fn look_from(&mut self, world: &World, starts: &[SectorId], sight: Sight, window: impl Fn(&Frustum) -> Window) {
        self.clear(world);
        self.is_inside = !starts.is_empty();
        match sight {
            Sight::Everything => world.chunks().for_each(|chunk| self.list(chunk)),
            Sight::Unobstructed(frustum) if self.is_inside && self.flood(world, &frustum, starts, window(&frustum)) => {
            }
            Sight::Frustum(frustum) | Sight::Unobstructed(frustum) => {
                self.clear(world);
                self.sweep(world, &frustum);
            }
        }
        polyobject_chunks(world).for_each(|chunk| self.list(chunk));
    }

    fn clear(&mut self, world: &World) {
        self.chunks.drain(..).for_each(|chunk| self.is_listed[chunk.index()] = false);
        self.sectors.drain(..).for_each(|sector| self.views[sector] = SectorView::UNSEEN);
        self.is_listed.resize(world.chunks().len(), false);
        if self.views.len() != world.map().sectors.len() {
            self.views = world.map().sectors.parallel(|_| SectorView::UNSEEN);
        }
    }

    fn list(&mut self, chunk: Chunk) {
        if !std::mem::replace(&mut self.is_listed[chunk.index()], true) {
            self.chunks.push(chunk);
        }
    }

    /// Lists all that lies in the frustum, hidden or not.
    fn sweep(&mut self, world: &World, frustum: &Frustum) {
        let layout = world.layout();
        let to_local = frustum.to_local();
        let widest = frustum.window().high.x;
        // The edges of the view, as the directions that point into it. A view of over 180 degrees has none.
        let inward = [1.0, -1.0].map(|side| DVec2::new(widest, side * (1.0 - widest)));
        let in_view = |rect: &Rect| {
            widest >= 1.0
                || inward.iter().all(|inward| rect.corners().iter().any(|corner| inward.dot(to_local(*corner)) >= 0.0))
        };
        let eye = frustum.eye.truncate();
        let distance = |rect: &Rect| sort_key(eye.distance_squared(eye.clamp(rect.min, rect.max)));
        let mut sectors: Vec<_> =
            layout.sectors_where(in_view).map(|sector| (distance(&layout.shapes[sector].bounds), sector)).collect();
        sectors.sort_unstable();
        for (_, sector) in sectors {
            for (line, face) in layout.sides(sector) {
                if in_view(&Rect::around(world.map().ends(*line, *face))) {
                    self.list(world.line_chunk(*line));
                }
            }
            self.list(world.sector_chunk(sector));
        }
    }

    /// Returns whether the result can be trusted.
    fn flood(&mut self, world: &World, frustum: &Frustum, starts: &[SectorId], window: Window) -> bool {
        let model = &world.model;
        let to_local = frustum.to_local();
        let mut steps = 0;
        let starts = starts.iter().filter(|start| self.widen(**start, window));
        let mut pending: BinaryHeap<_> = starts.map(|start| Reverse((0, *start))).collect();
        while let Some(Reverse((_, sector))) = pending.pop() {
            let SectorView { window, is_explored } = self.views[sector];
            if is_explored {
                continue;
            }
            self.views[sector].is_explored = true;
            steps += model.layout.sides(sector).len();
            if model.effects.sectors[sector].leaks || steps > FLOOD_STEPS {
                return false;
            }
            for &(line, face) in model.layout.sides(sector) {
                let ends = model.map.ends(line, face);
                let Some(seen) = LineInView::new(ends.map(to_local), window) else { continue };
                let bounds = model.bounds_along(sector, ends);
                let walls = PerPlane::from_fn(|kind| {
                    if model.is_open_sky(sector, kind) { model.sky_limit(kind) } else { bounds[kind] }
                });
                let Some(window) = seen.through(window, walls, frustum.eye.z) else { continue };
                self.list(world.line_chunk(line));
                if let Some(opening) = model.opening(line, face, bounds)
                    && let Some(window) = seen.through(window, opening.limits, frustum.eye.z)
                    && self.widen(opening.far, window)
                {
                    pending.push(Reverse((sort_key(seen.nearest), opening.far)));
                }
            }
            self.list(world.sector_chunk(sector));
        }
        true
    }

    /// Returns whether the sector is now seen through more than before.
    fn widen(&mut self, sector: SectorId, window: Window) -> bool {
        let old = self.views[sector].window;
        if old == Window::SHUT {
            self.sectors.push(sector);
        }
        let has_grown = old.joined(window) != old;
        if has_grown {
            self.views[sector] = SectorView { window: old.joined(window), is_explored: false };
        }
        has_grown
    }
}

/// The bits of a float that is not negative sort as it does.
fn sort_key(distance: f64) -> u32 {
    (distance as f32).to_bits()
}
