//! Adding up the light that falls on one surface.

use std::cell::LazyCell;

use glam::Vec4;
use rustc_hash::FxHashSet;

use super::{
    coverage::{Edge, coverage},
    exposure::Exposure,
    falloff::{self, ConeEdge},
    grid::{Axes, Grid, LANES},
};
use crate::{
    math::polygon::ring,
    model::{PointLight, Surface},
};

/// Less of a surface than this in a texel's square is rounding.
const LEAST_AREA: f32 = 2e-3;
/// Keeps a light that touches a surface from dividing by zero.
const LEAST_HEIGHT: f64 = 0.01;
const LANE_OFFSETS: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

/// The red, the green and the blue of a group of texels.
pub(super) type Colours = [Vec4; 3];

pub(super) struct Sum {
    pub(super) grid: Grid,
    pub(super) groups: Vec<Colours>,
}

impl Sum {
    pub(super) fn dark(grid: Grid) -> Self {
        Self { grid, groups: vec![Colours::default(); grid.texels() / LANES] }
    }

    /// `inner` must lie within it.
    pub(super) fn copy_from(&mut self, inner: &Self) {
        let rows = inner.groups.chunks_exact(inner.grid.groups_per_row());
        for (start, row) in self.grid.row_starts(&inner.grid).zip(rows) {
            self.groups[start..][..row.len()].copy_from_slice(row);
        }
    }

    /// Each exposure must lie within the grid.
    pub(super) fn add<'a>(
        &mut self,
        surface: &Surface,
        exposures: impl Iterator<Item = (&'a Exposure, &'a [PointLight])>,
    ) {
        let grid = self.grid;
        let axes = Axes::of(surface.normal);
        // A texel's shade is the lit share of the surface near it, so what lies behind a wall darkens nothing.
        let inverse_areas = LazyCell::new(|| {
            let mut areas = coverage(&grid, outline(surface, &axes).into_iter());
            areas.iter_mut().for_each(|area| *area = area.max(Vec4::splat(LEAST_AREA)).recip());
            areas
        });
        for (exposure, lights) in exposures {
            let window = Grid::around(exposure.bounds, grid.spacing);
            let lit_shares = exposure.outlines.as_ref().map(|outlines| {
                let mut shares = coverage(&window, outlines.iter().copied());
                for (row, start) in shares.chunks_exact_mut(window.groups_per_row()).zip(grid.row_starts(&window)) {
                    for (share, inverse_area) in row.iter_mut().zip(&inverse_areas[start..]) {
                        *share = (*share * *inverse_area).min(Vec4::ONE);
                    }
                }
                shares
            });
            for light in lights.iter().filter(|light| light.radius > 0.0 && light.lights_surfaces) {
                self.add_light(&window, exposure, lit_shares.as_deref(), &Beam::new(light, exposure, surface, &axes));
            }
        }
    }

    fn add_light(&mut self, window: &Grid, exposure: &Exposure, lit_shares: Option<&[Vec4]>, beam: &Beam) {
        let corner = (window.first.as_dvec2() * window.spacing - exposure.foot).as_vec2();
        let spacing = window.spacing as f32;
        let group_width = spacing * LANES as f32;
        let groups_per_row = window.groups_per_row();
        for (row, start) in self.grid.row_starts(window).enumerate() {
            let y = corner.y + row as f32 * spacing;
            let to_row_squared = y * y + beam.height * beam.height;
            if to_row_squared >= beam.radius_squared {
                continue;
            }
            let half_chord = (beam.radius_squared - to_row_squared).sqrt();
            let group_at = |x: f32| (((x - corner.x) / group_width) as usize).min(groups_per_row);
            let chord = group_at(-half_chord)..group_at(half_chord + group_width);
            let lit_shares = lit_shares.map(|shares| &shares[row * groups_per_row..][chord.clone()]);
            let mut x = corner.x + chord.start as f32 * group_width + LANE_OFFSETS * spacing;
            for (index, colours) in self.groups[start..][chord].iter_mut().enumerate() {
                let strength = beam.strength(x, y, to_row_squared);
                let strength = lit_shares.map_or(strength, |shares| strength * shares[index]);
                for (sum, channel) in colours.iter_mut().zip(beam.colour) {
                    *sum += strength * channel;
                }
                x += group_width;
            }
        }
    }
}

/// A light as a surface sees it, from the foot of the light.
struct Beam {
    height: f32,
    radius_squared: f32,
    colour: Colours,
    is_attenuated: bool,
    /// With its direction along the two axes, and toward the surface.
    cone: Option<(ConeEdge, [f32; 3])>,
}

impl Beam {
    fn new(light: &PointLight, exposure: &Exposure, surface: &Surface, axes: &Axes) -> Self {
        let local = |direction| axes.flatten(direction).extend(-surface.normal.dot(direction)).as_vec3().into();
        Self {
            height: exposure.height.max(LEAST_HEIGHT) as f32,
            radius_squared: light.radius.min(exposure.reach).powi(2) as f32,
            colour: light.colour.to_array().map(Vec4::splat),
            is_attenuated: light.is_attenuated,
            cone: light.cone.map(|cone| (ConeEdge::of(&cone), local(cone.direction))),
        }
    }

    fn strength(&self, x: Vec4, y: f32, to_row_squared: f32) -> Vec4 {
        let distance_squared = x * x + to_row_squared;
        let inverse_distance = distance_squared.sqrt().recip();
        let mut strength = falloff::by_distance(distance_squared, self.radius_squared.recip());
        if self.is_attenuated {
            strength *= falloff::by_incidence(inverse_distance * self.height);
        }
        let Some((edge, [across, up, toward])) = self.cone else { return strength };
        strength * edge.share((x * across + (y * up + self.height * toward)) * inverse_distance)
    }
}

/// The edges of a surface that no two of its triangles share.
fn outline(surface: &Surface, axes: &Axes) -> Vec<Edge> {
    let flattened = |(from, to): (u32, u32)| [from, to].map(|end| axes.flatten(surface.points[end as usize]));
    if surface.mesh.is_none() {
        return ring(&surface.points).map(|(from, to)| [axes.flatten(from), axes.flatten(to)]).collect();
    }
    let edges = || surface.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let all: FxHashSet<_> = edges().collect();
    edges().filter(|(from, to)| !all.contains(&(*to, *from))).map(flattened).collect()
}
