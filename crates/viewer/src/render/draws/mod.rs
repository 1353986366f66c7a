//! From the chunks in sight to a handful of draw calls.
//!
//! Vertices stay on the GPU. Each frame gets its own list of indices, nearest first, so that culling and order
//! cost no draw calls. Only what has to be cut, for blending or by a portal, is sent as fresh vertices.

mod inputs;
mod surfaces;
mod things;

pub(super) use self::inputs::DrawInputs;
use std::{collections::BTreeMap, ops::Range};

use glam::{DVec2, DVec3};
use wadscope_geometry::{Billboard, Piece, Surface, back_to_front};

use crate::{
    render::{
        Cost,
        bleeds::BleedVertex,
        flares::Flare,
        mesh::Vertex,
        models::MeshRange,
        pass::{BlendEquation, Detail, Pass},
        plan::View,
        sky::LEVEL_SKY,
        sprites::Sprite,
    },
    view::camera::{Camera, NEAR},
};

/// Further than any surface.
const BACKDROP_DISTANCE: f64 = 3e7;
/// Nearer than any, but clear of the near plane whatever the rounding.
const VIEW_BLEND_DISTANCE: f64 = 1.25 * NEAR;

pub(super) struct DrawCall {
    pub(super) pass: Pass,
    pub(super) primitives: Primitives,
    pub(super) range: Range<u32>,
}

/// Which list of the [`DrawList`] a call's range is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Primitives {
    Indices,
    Vertices,
    Bleeds,
    Sprites,
    /// The range is in the sprites, each of which shows this mesh.
    Models(MeshRange),
    Flares,
}

/// The order in which the surfaces that need no sorting are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DrawOrder {
    Solid,
    /// By the number of its slot.
    Edge(u8),
    Wires,
}

/// What a see-through piece keeps through the sorting.
#[derive(Clone, Copy)]
enum SeeThrough<'a> {
    Surface { surface: &'a Surface, record: u32, equation: BlendEquation },
    Thing(&'a Billboard),
}

/// What waits for its turn to be drawn.
#[derive(Default)]
struct Batch {
    indices: Vec<u32>,
    /// Of the surfaces that a portal cuts.
    vertices: Vec<Vertex>,
}

#[derive(Default)]
pub(super) struct DrawList {
    pub(super) calls: Vec<DrawCall>,
    /// So many of them come before the views that this one opens onto.
    pub(super) solid_calls: usize,
    /// For each opening, the calls that make its mask.
    pub(super) masks: Vec<[DrawCall; 2]>,
    /// Into the scene's vertices.
    pub(super) indices: Vec<u32>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) bleeds: Vec<BleedVertex>,
    pub(super) sprites: Vec<Sprite>,
    pub(super) flares: Vec<Flare>,
    has_coloured_bleeds: bool,
    horizons: Vec<BleedVertex>,
    batches: BTreeMap<(DrawOrder, Pass), Batch>,
}

impl DrawList {
    pub(super) fn cost(&self) -> Cost {
        let of_call = |call: &DrawCall| match call.primitives {
            Primitives::Indices | Primitives::Vertices | Primitives::Bleeds => call.range.len() / 3,
            Primitives::Sprites | Primitives::Flares => 2 * call.range.len(),
            Primitives::Models(mesh) => mesh.triangles() * call.range.len(),
        };
        let triangles = self.calls.iter().map(of_call).sum();
        Cost { triangles, draw_calls: self.calls.len() + self.masks.as_flattened().len() }
    }

    pub(super) fn rebuild(&mut self, inputs: &DrawInputs) {
        self.calls.clear();
        self.masks.clear();
        self.indices.clear();
        self.vertices.clear();
        self.bleeds.clear();
        self.has_coloured_bleeds = false;
        self.sprites.clear();
        self.flares.clear();
        let frame = inputs.frame;

        let mut see_through = self.batch_surfaces(inputs);
        self.add_batches_up_to(DrawOrder::Solid);
        let bleeds = Pass::Bleeds(inputs.shared_detail().coloured_if(self.has_coloured_bleeds));
        add_call(&mut self.calls, bleeds, Primitives::Bleeds, 0..self.bleeds.len());
        let first_horizon = self.bleeds.len();
        self.bleeds.append(&mut self.horizons);
        let horizons = Pass::Bleeds(Detail::Tinted.coloured_if(self.has_coloured_bleeds));
        add_call(&mut self.calls, horizons, Primitives::Bleeds, first_horizon..self.bleeds.len());
        for pass in inputs.sky_passes(LEVEL_SKY as usize).filter(|_| inputs.needs_backdrop()) {
            self.add_polygon(pass, &across_view(&frame.camera, BACKDROP_DISTANCE), |point| {
                Vertex::of_sky(*point, LEVEL_SKY)
            });
        }
        self.add_openings(inputs.view);
        self.solid_calls = self.calls.len();
        self.add_batches_up_to(DrawOrder::Wires);
        let blended_things = self.add_solid_things(inputs);
        let ahead = frame.camera.viewpoint.forward();
        see_through
            .extend(blended_things.iter().map(|thing| Piece::at(thing.centre(), ahead, SeeThrough::Thing(thing))));
        for piece in back_to_front(see_through, frame.camera.vantage()) {
            match piece.tag {
                SeeThrough::Surface { surface, record, equation } => {
                    let pass = Pass::Blended(equation, inputs.shared_detail().coloured_if(inputs.is_coloured(surface)));
                    self.add_polygon(pass, piece.points(), Vertex::on(surface, record));
                }
                SeeThrough::Thing(billboard) => {
                    let equation = billboard.blend.map(|blend| BlendEquation::of(blend.style));
                    inputs.instances(billboard, |sprite, mesh| {
                        self.add_instance(inputs, inputs.shared_detail(), sprite, mesh, equation)
                    });
                }
            }
        }
        for bolt in
            frame.simulation.bolts().iter().filter(|bolt| inputs.view.keeps_point(bolt.position(frame.fraction)))
        {
            self.flares.extend(Flare::of_bolt(bolt, frame.fraction, frame.camera.viewpoint.eye));
        }
        add_call(&mut self.calls, Pass::Flares, Primitives::Flares, 0..self.flares.len());
        self.add_view_blend(inputs);
        for (corners, colour) in
            frame.highlights.iter().filter(|(corners, _)| inputs.view.keeps_point(corners.iter().sum::<DVec3>() / 3.0))
        {
            self.add_polygon(Pass::Highlight, corners, |point| Vertex::of_highlight(*point, *colour));
        }
    }

    fn add_openings(&mut self, view: &View) {
        if view.openings.is_empty() {
            return;
        }
        let mut add_vertices = |corners: &mut dyn Iterator<Item = &DVec3>| {
            let start = self.vertices.len() as u32;
            self.vertices.extend(corners.map(|point| Vertex::of_opening(*point)));
            start..self.vertices.len() as u32
        };
        let call = |pass, range: &Range<u32>| DrawCall { pass, primitives: Primitives::Vertices, range: range.clone() };
        let whole_picture = add_vertices(&mut fan(&across_view(&view.camera, BACKDROP_DISTANCE)));
        for opening in &view.openings {
            let outline = add_vertices(&mut opening.aperture.pieces().iter().flat_map(|piece| fan(piece.points())));
            self.calls.push(call(Pass::Opening, &outline));
            self.masks.push([call(Pass::ShutMask, &whole_picture), call(Pass::OpenMask, &outline)]);
        }
    }

    fn add_batches_up_to(&mut self, last: DrawOrder) {
        for ((_, pass), batch) in self.batches.iter_mut().take_while(|((order, _), _)| *order <= last) {
            let start = self.indices.len();
            self.indices.append(&mut batch.indices);
            add_call(&mut self.calls, *pass, Primitives::Indices, start..self.indices.len());
            let start = self.vertices.len();
            self.vertices.append(&mut batch.vertices);
            add_call(&mut self.calls, *pass, Primitives::Vertices, start..self.vertices.len());
        }
    }

    /// The polygon must be convex.
    fn add_polygon(&mut self, pass: Pass, points: &[DVec3], vertex: impl Fn(&DVec3) -> Vertex) {
        let start = self.vertices.len();
        self.vertices.extend(fan(points).map(vertex));
        add_call(&mut self.calls, pass, Primitives::Vertices, start..self.vertices.len());
    }

    fn add_view_blend(&mut self, DrawInputs { world, frame, view, .. }: &DrawInputs) {
        if view.depth == 0
            && frame.camera.is_perspective()
            && !frame.style.full_bright
            && let Some(blend) = world.model().view_blend(frame.camera.viewpoint.eye)
        {
            let premultiplied = (blend.with_w(1.0) * blend.w * 255.0).round().to_array().map(|channel| channel as u8);
            let corners = across_view(&frame.camera, VIEW_BLEND_DISTANCE);
            self.add_polygon(Pass::Highlight, &corners, |point| Vertex::of_highlight(*point, premultiplied));
        }
    }
}

/// The corners of the triangles of a convex polygon.
fn fan(points: &[DVec3]) -> impl Iterator<Item = &DVec3> {
    (2..points.len()).flat_map(|index| [&points[0], &points[index - 1], &points[index]])
}

/// Lengthens the last call, if that is of the same kind.
fn add_call(calls: &mut Vec<DrawCall>, pass: Pass, primitives: Primitives, range: Range<usize>) {
    let range = range.start as u32..range.end as u32;
    match calls.last_mut() {
        _ if range.is_empty() => {}
        Some(last) if last.pass == pass && last.primitives == primitives => last.range.end = range.end,
        _ => calls.push(DrawCall { pass, primitives, range }),
    }
}

/// A rectangle at some distance, which more than fills the picture.
fn across_view(camera: &Camera, distance: f64) -> [DVec3; 4] {
    let size = camera.size.as_dvec2();
    let ahead = camera.to_view().transpose().transform_vector3(DVec3::Z).normalize();
    [DVec2::ZERO, size * DVec2::Y, size, size * DVec2::X].map(|corner| {
        let ray = camera.ray(corner * 1.5 - size / 4.0);
        ray.at(distance / ray.direction.dot(ahead))
    })
}
