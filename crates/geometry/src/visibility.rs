//! Which chunks an eye may see, nearest first.
//!
//! From inside the map, sight floods from sector to sector through their openings, narrowing as it goes. Windows
//! are ranges of bearing and of elevation around the eye rather than rectangles on the screen, so they need no
//! clipping and hold at any pitch. From the void, or once sight reaches a sector that leaks, only the frustum culls.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Table};

use crate::{
    Chunk, Rect, World,
    build::Rail,
    polygon::{nearest_on_segment, turn},
};

/// Nearer to a line than this, the eye counts as standing in it.
const DOORWAY: f64 = 2.0;
/// Widens every window a little, for the rounding of the rasteriser.
const SLACK: f64 = 1e-4;
/// A flood that takes more steps than this costs more than it saves.
const FLOOD_STEPS: usize = 400_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frustum {
    pub eye: DVec3,
    /// In radians: anticlockwise from east, and up from the horizon.
    pub yaw: f64,
    pub pitch: f64,
    /// The tangents of half the horizontal and vertical fields of view.
    pub spread: DVec2,
    /// Heights are multiplied by this before the pitch and the spread apply.
    pub stretch: f64,
}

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

/// Bearings run from -2 (behind, by the right) through 0 (ahead) to 2; elevations are tangents.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Window {
    low: DVec2,
    high: DVec2,
}

impl Window {
    const SHUT: Self = Self { low: DVec2::INFINITY, high: DVec2::NEG_INFINITY };

    fn within(self, other: Self) -> Option<Self> {
        let both = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        both.low.cmple(both.high).all().then_some(both)
    }

    fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// Rises with the angle, as `atan2` does, for one division.
fn bearing(ahead_and_left: DVec2) -> f64 {
    let side = ahead_and_left.y / ahead_and_left.abs().element_sum();
    if ahead_and_left.x >= 0.0 { side } else { 2f64.copysign(ahead_and_left.y) - side }
}

impl Frustum {
    /// The smallest window around the frustum.
    fn window(&self) -> Window {
        let tilt = DVec2::from_angle(self.pitch);
        let mut window = Window::SHUT;
        for (across, up) in [0.0, 1.0].into_iter().flat_map(|across| [(across, -1.0), (across, 1.0)]) {
            let DVec2 { x: ahead, y: rise } = tilt.rotate(DVec2::new(1.0, up * self.spread.y));
            let ground = DVec2::new(ahead, across * self.spread.x);
            // Once the view takes in the zenith or the nadir, it looks every way at once.
            let (bearing, elevation) =
                if ahead > 1e-6 { (bearing(ground), rise / ground.length()) } else { (2.0, f64::MAX.copysign(rise)) };
            window =
                window.joined(Window { low: DVec2::new(-bearing, elevation), high: DVec2::new(bearing, elevation) });
            if ahead <= 1e-6 && across > 0.0 {
                let corner = DVec2::new(0.0, rise / ground.length());
                window = window.joined(Window { low: corner, high: corner });
            }
        }
        let unstretch = DVec2::new(1.0, self.stretch.recip());
        Window { low: window.low * unstretch - SLACK, high: window.high * unstretch + SLACK }
    }

    /// A point on the map as the distances ahead of the eye and to its left.
    fn localiser(&self) -> impl Fn(DVec2) -> DVec2 + Copy + use<> {
        let (eye, unturn) = (self.eye.truncate(), DVec2::from_angle(-self.yaw));
        move |point| unturn.rotate(point - eye)
    }
}

/// The result of the last look, and the room to work out the next without allocating.
#[derive(Default)]
pub struct Visibility {
    chunks: Vec<Chunk>,
    sectors: Vec<SectorId>,
    is_listed: Vec<bool>,
    /// For each sector, the window that it is seen through, and whether its lines have been tried with that.
    windows: Table<SectorId, (Window, bool)>,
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

    pub fn look(&mut self, world: &World, eye: DVec3, sight: Sight) {
        self.clear(world);
        let home = world.room_at(eye);
        self.is_inside = home.is_some();
        match (sight, home) {
            (Sight::Everything, _) => world.chunks().for_each(|chunk| self.list(chunk)),
            (Sight::Unobstructed(frustum), Some(home)) if self.flood(world, &frustum, home) => {}
            (Sight::Frustum(frustum) | Sight::Unobstructed(frustum), _) => {
                self.clear(world);
                self.sweep(world, &frustum);
            }
        }
        world.polyobject_chunks().for_each(|chunk| self.list(chunk));
    }

    fn clear(&mut self, world: &World) {
        self.chunks.drain(..).for_each(|chunk| self.is_listed[chunk.index()] = false);
        self.sectors.drain(..).for_each(|sector| self.windows[sector] = (Window::SHUT, false));
        self.is_listed.resize(world.chunks().len(), false);
        if self.windows.len() != world.map.sectors.len() {
            self.windows = world.map.sectors.parallel(|_| (Window::SHUT, false));
        }
    }

    fn list(&mut self, chunk: Chunk) {
        if !std::mem::replace(&mut self.is_listed[chunk.index()], true) {
            self.chunks.push(chunk);
        }
    }

    fn sweep(&mut self, world: &World, frustum: &Frustum) {
        let (local, widest) = (frustum.localiser(), frustum.window().high.x);
        // The edges of the view, as the directions that point into it. A view of over 180 degrees has none.
        let inward = [1.0, -1.0].map(|side| DVec2::new(widest, side * (1.0 - widest)));
        let in_view = |rect: &Rect| {
            widest >= 1.0
                || inward.iter().all(|inward| rect.corners().iter().any(|corner| inward.dot(local(*corner)) >= 0.0))
        };
        let eye = frustum.eye.truncate();
        let distance = |rect: &Rect| (eye.distance_squared(eye.clamp(rect.min, rect.max)) as f32).to_bits();
        let mut sectors: Vec<_> = world
            .layout
            .sectors_in(in_view)
            .map(|sector| (distance(&world.layout.shapes[sector].bounds), sector))
            .collect();
        sectors.sort_unstable();
        for (_, sector) in sectors {
            for (line, face) in world.sides_of(sector) {
                if in_view(&Rect::around(world.map.ends(*line, *face))) {
                    self.list(world.line_chunk(*line));
                }
            }
            self.list(world.sector_chunk(sector));
        }
    }

    /// Returns whether the result can be trusted.
    fn flood(&mut self, world: &World, frustum: &Frustum, home: SectorId) -> bool {
        let (local, mut steps) = (frustum.localiser(), 0);
        let mut pending = BinaryHeap::from([Reverse((0, home))]);
        self.widen(home, frustum.window());
        while let Some(Reverse((_, sector))) = pending.pop() {
            let (window, is_done) = self.windows[sector];
            steps += if is_done { 0 } else { world.sides_of(sector).len() };
            if world.scenery.sectors[sector].leaks || steps > FLOOD_STEPS {
                return false;
            }
            self.windows[sector].1 = true;
            for &(line, face) in world.sides_of(sector).iter().filter(|_| !is_done) {
                let ends = world.map.ends(line, face);
                let Some(seen) = Seen::new(ends.map(local), window) else { continue };
                let limits = PlaneKind::BOTH.map(|level| Rail::along(&world.shell(sector, level), ends));
                let walls = PlaneKind::BOTH.map(|level| {
                    if world.is_open(sector, level) { world.sky_rail(level) } else { limits[level as usize] }
                });
                let Some(window) = seen.through(window, walls, frustum.eye.z) else { continue };
                self.list(world.line_chunk(line));
                let beyond = world
                    .opening(line, face, limits)
                    .and_then(|(far, opening)| Some((far, seen.through(window, opening, frustum.eye.z)?)));
                if let Some((far, _)) = beyond.filter(|(far, window)| self.widen(*far, *window)) {
                    pending.push(Reverse(((seen.nearest as f32).to_bits(), far)));
                }
            }
            self.list(world.sector_chunk(sector));
        }
        true
    }

    /// Returns whether the sector is now seen through more than before.
    fn widen(&mut self, sector: SectorId, window: Window) -> bool {
        let (old, _) = self.windows[sector];
        if old == Window::SHUT {
            self.sectors.push(sector);
        }
        let grew = old.joined(window) != old;
        if grew {
            self.windows[sector] = (old.joined(window), false);
        }
        grew
    }
}

/// A line that faces the eye.
struct Seen {
    bearings: [f64; 2],
    nearest: f64,
    furthest: f64,
}

impl Seen {
    /// `ends` are relative to the eye.
    fn new(ends: [DVec2; 2], window: Window) -> Option<Self> {
        let faces_eye = turn(ends, DVec2::ZERO) < 0.0;
        let [left, right] = ends.map(bearing);
        let wraps = right > left;
        let misses = if wraps {
            right > window.high.x && left < window.low.x
        } else {
            right - SLACK > window.high.x || left + SLACK < window.low.x
        };
        let nearest = nearest_on_segment(ends, DVec2::ZERO).length_squared();
        if nearest < DOORWAY * DOORWAY {
            return Some(Self {
                bearings: [-2.0, 2.0],
                nearest: 0.0,
                furthest: ends[0].length().max(ends[1].length()),
            });
        }
        // A line that passes behind the eye covers both ends of the range of bearings.
        let bearings = match (wraps, left < window.low.x, right > window.high.x) {
            (false, ..) => [right - SLACK, left + SLACK],
            (true, true, _) => [right - SLACK, 2.0],
            (true, _, true) => [-2.0, left + SLACK],
            (true, ..) => [-2.0, 2.0],
        };
        (faces_eye && !misses).then(|| Self {
            bearings,
            nearest: nearest.sqrt(),
            furthest: ends[0].length_squared().max(ends[1].length_squared()).sqrt(),
        })
    }

    /// What is left of `window` between two rails on the line.
    fn through(&self, window: Window, [bottom, top]: [Rail; 2], eye: f64) -> Option<Window> {
        if self.nearest == 0.0 {
            return Some(window);
        }
        let (low, high) = (bottom.0[0].min(bottom.0[1]) - eye, top.0[0].max(top.0[1]) - eye);
        let low = low / if low < 0.0 { self.nearest } else { self.furthest };
        let high = high / if high > 0.0 { self.nearest } else { self.furthest };
        window.within(Window {
            low: DVec2::new(self.bearings[0], low - SLACK),
            high: DVec2::new(self.bearings[1], high + SLACK),
        })
    }
}

impl World {
    /// The sector that a point is inside of: over its floor and under its ceiling.
    pub fn room_at(&self, point: DVec3) -> Option<SectorId> {
        let is_clear = |sector: SectorId, level: PlaneKind| {
            (point.z - self.shell(sector, level).height_at(point.truncate())) * level.inward() > 0.0
        };
        self.sector_at(point.truncate())
            .filter(|sector| PlaneKind::BOTH.into_iter().all(|level| is_clear(*sector, level)))
    }

    fn sky_rail(&self, level: PlaneKind) -> Rail {
        Rail::level(self.scenery.sky_limits[level as usize])
    }

    /// The sector behind a face, and the bottom and top of the gap that leads there, if there is one. `limits` are
    /// the floor and ceiling on this side.
    pub(crate) fn opening(&self, line: LineId, face: Face, limits: [Rail; 2]) -> Option<(SectorId, [Rail; 2])> {
        let (near, far) = (self.map.lines[line].sector(face)?, self.map.lines[line].sector(face.other())?);
        let ends = self.map.ends(line, face);
        // Where slopes cross, the gap is widest between the ends. One whole rail from each pair still bounds it.
        let [bottom, top] = PlaneKind::BOTH.map(|level| {
            let (own, other) = (limits[level as usize], Rail::along(&self.shell(far, level), ends));
            let loosest = |rail: Rail| (rail.0[0] * level.inward()).min(rail.0[1] * level.inward());
            match self.is_open(near, level) && self.is_open(far, level) {
                true => self.sky_rail(level),
                false if loosest(other) > loosest(own) => other,
                false => own,
            }
        });
        (!bottom.is_nowhere_below(top)).then_some((far, [bottom, top]))
    }
}
