//! From the chunks in sight to a handful of draw calls.
//!
//! Vertices stay on the GPU. Each frame gets its own list of indices, nearest first, so that culling and order
//! cost no draw calls. Only what has to be cut for blending is sent as fresh vertices.

use std::{collections::BTreeMap, ops::Range};

use glam::{DVec2, DVec3};
use wadscope_geometry::{Finish, Origin, Paint, Part, Piece, Surface, Visibility, World, back_to_front};
use wadscope_wad::Tint;

use super::{
    Frame, GpuScene,
    lamps::Lamps,
    mesh::Vertex,
    pipelines::{Detail, Mix, Pass},
    sprites::Sprite,
};
use crate::view::style::{Layer, Shading};

/// Further than any surface.
const BACKDROP: f64 = 3e7;

pub(super) enum Items {
    /// Indices into the stage's vertices.
    Indices(Range<u32>),
    Vertices(Range<u32>),
    Sprites(Range<u32>),
}

#[derive(Default)]
pub(super) struct Draws {
    pub(super) calls: Vec<(Pass, Items)>,
    pub(super) indices: Vec<u32>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) sprites: Vec<Sprite>,
    /// Indices by the layer that they are drawn in: walls, then each of the four edges, then wires.
    batches: BTreeMap<(u8, Pass), Vec<u32>>,
}

/// What one frame is gathered from.
pub(super) struct Gathering<'a> {
    pub(super) world: &'a World,
    pub(super) stage: &'a GpuScene,
    pub(super) frame: &'a Frame<'a>,
    pub(super) visibility: &'a Visibility,
    pub(super) lamps: &'a Lamps,
}

impl Gathering<'_> {
    fn detail(&self, surface: &Surface) -> Detail {
        let style = &self.frame.style;
        let is_tinted = || {
            *self.world.tint(&surface.lighting) != Tint::NONE || (surface.glow.is_some() && !style.hides(Layer::Glow))
        };
        if !self.lamps.is_empty() && self.lamps.reach(surface) {
            Detail::Lit
        } else if style.shading != Shading::Textured || (!style.full_bright && is_tinted()) {
            Detail::Tinted
        } else {
            Detail::Plain
        }
    }
}

impl Draws {
    pub(super) fn triangles(&self) -> usize {
        (self.indices.len() + self.vertices.len()) / 3 + 2 * self.sprites.len()
    }

    pub(super) fn gather(&mut self, from: &Gathering) {
        self.calls.clear();
        self.indices.clear();
        self.vertices.clear();
        self.sprites.clear();
        let Gathering { world, frame, visibility, .. } = *from;
        // These passes cover few pixels, so one variant serves each of them.
        let detail = if from.lamps.is_empty() { Detail::Tinted } else { Detail::Lit };
        let shows_sky = visibility.is_inside() && frame.camera.frustum().is_some();

        let blended = self.surfaces(from, detail, shows_sky);
        self.flush(|layer| layer == 0);
        if from.stage.has_sky && frame.camera.frustum().is_some() && (!shows_sky || frame.style.opens_walls()) {
            let size = frame.camera.size.as_dvec2();
            let corners = [DVec2::ZERO, size * DVec2::Y, size, size * DVec2::X]
                .map(|pixel| frame.camera.ray(pixel * 1.5 - size / 4.0));
            let ahead = frame.camera.to_view().transpose().transform_vector3(DVec3::Z).normalize();
            self.polygon(Pass::Sky, &corners.map(|ray| ray.at(BACKDROP / ray.direction.dot(ahead))), |point| {
                flat_vertex(point, 0)
            });
        }
        self.flush(|_| true);
        if !frame.style.hides(Layer::Things) {
            let figures = world.figures(visibility, frame.camera.vantage(), frame.style.things);
            self.instances(
                Pass::Things(detail),
                figures.filter_map(|figure| Sprite::of_figure(world, from.stage, &figure)),
            );
        }
        for piece in back_to_front(blended, frame.camera.vantage()) {
            let (surface, record, mix) = piece.tag;
            self.polygon(Pass::Blended(mix, detail), piece.points(), Vertex::on(surface, record));
        }
        let eye = frame.camera.viewpoint.eye;
        self.instances(
            Pass::Bolts,
            frame.simulation.bolts().iter().flat_map(|bolt| Sprite::of_bolt(bolt, frame.fraction, eye)),
        );
        for (corners, colour) in frame.highlights {
            self.polygon(Pass::Highlight, corners, |point| flat_vertex(point, u32::from_le_bytes(*colour)));
        }
    }

    /// Fills the batches, and returns what has to be sorted.
    fn surfaces<'a>(
        &mut self,
        from: &Gathering<'a>,
        detail: Detail,
        shows_sky: bool,
    ) -> Vec<Piece<(&'a Surface, u32, Mix)>> {
        let (world, style, eye) = (from.world, &from.frame.style, from.frame.camera.vantage());
        let mut blended = Vec::new();
        for chunk in from.visibility.chunks() {
            let mut next = from.stage.places[chunk.index()];
            for surface in world.surfaces(*chunk) {
                let place = next;
                next = place.after(std::slice::from_ref(surface));
                if !surface.is_seen_from(eye) || !style.shows(world, surface) {
                    continue;
                }
                let key = match (surface.finish, surface.origin) {
                    _ if matches!(surface.paint, Paint::Sky(_)) && !shows_sky => continue,
                    _ if matches!(surface.paint, Paint::Sky(_)) => (0, Pass::Sky),
                    (Finish::Opaque, _) => (0, Pass::Opaque(from.detail(surface))),
                    (Finish::Masked, _) => (0, Pass::Masked(detail)),
                    (Finish::Decal(blend), Origin::Wall { part: Part::Edge(slot), .. }) => {
                        (1 + slot as u8, Pass::Blended(Mix::of(blend.style), detail))
                    }
                    (Finish::Decal(blend) | Finish::Blended(blend), _) => {
                        blended.extend(Piece::of(surface, (surface, place.record, Mix::of(blend.style))));
                        continue;
                    }
                };
                let batch = self.batches.entry(key).or_default();
                surface.triangles().for_each(|triangle| batch.extend(triangle.map(|index| place.vertex + index)));
                if style.shading == Shading::Wireframe && key.1 != Pass::Sky {
                    let wires = surface.triangles().flat_map(|[a, b, c]| [a, b, b, c, c, a]);
                    self.batches
                        .entry((u8::MAX, Pass::Wire))
                        .or_default()
                        .extend(wires.map(|index| place.vertex + index));
                }
            }
        }
        blended
    }

    fn flush(&mut self, is_due: impl Fn(u8) -> bool) {
        for ((_, pass), batch) in
            self.batches.iter_mut().filter(|((layer, _), batch)| is_due(*layer) && !batch.is_empty())
        {
            let start = self.indices.len() as u32;
            self.indices.append(batch);
            match self.calls.last_mut() {
                Some((last, Items::Indices(range))) if last == pass => range.end = self.indices.len() as u32,
                _ => self.calls.push((*pass, Items::Indices(start..self.indices.len() as u32))),
            }
        }
    }

    fn polygon(&mut self, pass: Pass, points: &[DVec3], vertex: impl Fn(&DVec3) -> Vertex) {
        let start = self.vertices.len() as u32;
        self.vertices
            .extend((2..points.len()).flat_map(|index| [0, index - 1, index]).map(|index| vertex(&points[index])));
        match self.calls.last_mut() {
            Some((last, Items::Vertices(range))) if *last == pass => range.end = self.vertices.len() as u32,
            _ => self.calls.push((pass, Items::Vertices(start..self.vertices.len() as u32))),
        }
    }

    fn instances(&mut self, pass: Pass, sprites: impl Iterator<Item = Sprite>) {
        let start = self.sprites.len() as u32;
        self.sprites.extend(sprites);
        if self.sprites.len() as u32 > start {
            self.calls.push((pass, Items::Sprites(start..self.sprites.len() as u32)));
        }
    }
}

fn flat_vertex(point: &DVec3, record: u32) -> Vertex {
    Vertex { position: point.as_vec3().into(), uv: [0.0; 2], record }
}
