//! The part of a surface that a light can see.

use glam::{DVec2, DVec3};

use super::{
    coverage::Edge,
    grid::Axes,
    occluders::{Corners, Occluders, each_polygon_within, split_off},
};
use crate::{math::Rect, model::Surface};

/// A surface is followed a little past a light's rim, so that the texels on the rim find no shadow there.
const MARGIN: f64 = 8.0;

/// It depends only on where the light is, so it serves while the light pulses or changes colour. Points are on the
/// surface's [`Axes`].
pub(super) struct Exposure {
    /// The point of the plane that is nearest to the light.
    pub(super) foot: DVec2,
    /// How far the light is from there.
    pub(super) height: f64,
    /// How far the light gets.
    pub(super) reach: f64,
    /// Around all that is lit.
    pub(super) bounds: Rect,
    /// The outlines of all that is lit. `None` if no shadow falls on the surface.
    pub(super) outlines: Option<Vec<Edge>>,
}

impl Exposure {
    pub(super) fn of(surface: &Surface, light: DVec3, occluders: &Occluders) -> Option<Self> {
        let height = surface.normal.dot(light - surface.points[0]);
        if height <= 0.0 || height >= occluders.reach {
            return None;
        }
        let axes = Axes::of(surface.normal);
        let foot = axes.flatten(light);
        let half_side = (occluders.reach.powi(2) - height.powi(2)).sqrt() + MARGIN;
        let square = [axes.across, -axes.across, axes.up, -axes.up].map(|inward| inward.extend(half_side));
        let mut outlines = Vec::new();
        let mut is_shaded = false;
        each_polygon_within(surface, light, occluders.reach, |corners| {
            let mut polygon = Corners::from_slice(corners);
            square.iter().for_each(|side| _ = split_off(&mut polygon, *side));
            if polygon.is_empty() {
                return;
            }
            is_shaded |= occluders.cut(polygon, |lit| {
                let mut from = foot + axes.flatten(lit[lit.len() - 1]);
                for to in lit.iter().map(|corner| foot + axes.flatten(*corner)) {
                    outlines.push([from, to]);
                    from = to;
                }
            });
        });
        let bounds = Rect::around(outlines.iter().map(|[from, _]| *from));
        (!bounds.is_empty()).then(|| Self {
            foot,
            height,
            reach: occluders.reach,
            bounds,
            outlines: is_shaded.then_some(outlines),
        })
    }
}
