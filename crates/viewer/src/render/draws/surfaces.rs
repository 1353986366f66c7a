//! Sorts the surfaces in sight into batches that share a pipeline.

use wadscope_geometry::{Finish, Kept, Origin, Paint, Part, Piece, Surface};

use crate::{
    render::{
        bleeds::BleedVertex,
        mesh::{Offsets, Vertex},
        pass::{BlendEquation, Pass},
        plan::{HorizonHalf, View},
    },
    view::style::Shading,
};

use super::{Batch, DrawInputs, DrawList, DrawOrder, SeeThrough, fan};

/// A surface, where it lies in the scene's buffers, and how much of it the view keeps.
#[derive(Clone, Copy)]
struct Placed<'a> {
    surface: &'a Surface,
    start: Offsets,
    cut_by: Option<&'a View>,
}

impl DrawList {
    /// Fills the batches, and returns what has to be sorted instead.
    pub(super) fn batch_surfaces<'a>(&mut self, inputs: &DrawInputs<'a>) -> Vec<Piece<SeeThrough<'a>>> {
        let world = inputs.world;
        let style = &inputs.frame.style;
        let eye = inputs.frame.camera.vantage();
        let shared_detail = inputs.shared_detail();
        let mut see_through = Vec::new();
        for chunk in inputs.view.visibility.chunks() {
            let mut next = inputs.scene.surfaces.start_of(*chunk);
            for surface in world.surfaces(*chunk) {
                let start = next;
                next = start.after(surface);
                let placed = match inputs.view.keeps(surface, eye) {
                    Kept::Nothing => continue,
                    Kept::Part => Placed { surface, start, cut_by: Some(inputs.view) },
                    Kept::All => Placed { surface, start, cut_by: None },
                };
                if surface.paint == Paint::Hole
                    && let Some((flat, record)) = inputs.flat_bleeding_over(surface)
                {
                    self.bleeds.extend(BleedVertex::over(surface, flat, record, eye));
                    self.has_coloured_bleeds |= inputs.is_coloured(flat);
                    continue;
                }
                if !style.shows(world, surface) || inputs.is_open(surface) {
                    continue;
                }
                if inputs.is_horizon(surface) {
                    inputs.view.horizon_halves(world, surface).for_each(|half| self.batch_horizon(inputs, half));
                    continue;
                }
                if let Paint::Sky(sky) = surface.paint {
                    let passes = inputs.sky_passes(sky).filter(|_| inputs.view.shows_sky_surfaces());
                    passes.for_each(|pass| self.batch(DrawOrder::Solid, pass, placed));
                    continue;
                }
                let detail = shared_detail.coloured_if(inputs.is_coloured(surface));
                match (surface.finish, surface.origin) {
                    (Finish::Opaque, _) => {
                        let detail = inputs.cheapest_detail(surface, start.record);
                        self.batch(DrawOrder::Solid, Pass::Opaque(detail), placed);
                    }
                    (Finish::Masked, _) => {
                        let detail = inputs.cheapest_detail(surface, start.record);
                        self.batch(DrawOrder::Solid, Pass::Masked(detail), placed);
                    }
                    (Finish::Decal(blend), Origin::Wall { part: Part::Edge(slot), .. }) => {
                        let pass = Pass::Blended(BlendEquation::of(blend.style), detail);
                        self.batch(DrawOrder::Edge(slot as u8), pass, placed);
                    }
                    (Finish::Decal(blend) | Finish::Blended(blend), _) => {
                        let equation = BlendEquation::of(blend.style);
                        see_through.extend(
                            inputs
                                .view
                                .pieces(surface, SeeThrough::Surface { surface, record: start.record, equation }),
                        );
                        continue;
                    }
                }
                if style.shading == Shading::Wireframe {
                    self.batch_wires(surface, start);
                }
            }
        }
        see_through
    }

    fn batch(&mut self, order: DrawOrder, pass: Pass, Placed { surface, start, cut_by }: Placed) {
        let Batch { indices, vertices } = self.batches.entry((order, pass)).or_default();
        let Some(view) = cut_by else {
            return surface.triangles().for_each(|triangle| indices.extend(triangle.map(|index| start.vertex + index)));
        };
        let vertex = Vertex::on(surface, start.record);
        view.pieces(surface, ()).for_each(|piece| vertices.extend(fan(piece.points()).map(&vertex)));
    }

    fn batch_horizon(&mut self, inputs: &DrawInputs, HorizonHalf { endless, pieces }: HorizonHalf) {
        let corners = || pieces.iter().flat_map(|piece| fan(piece.points()));
        if inputs.is_open(endless.flat) {
            return;
        }
        if let Paint::Sky(sky) = endless.flat.paint {
            for pass in inputs.sky_passes(sky) {
                let batch = self.batches.entry((DrawOrder::Solid, pass)).or_default();
                batch.vertices.extend(corners().map(|point| Vertex::of_sky(*point, sky as u32)));
            }
        } else if let Some(record) = inputs.record_of(endless.flat) {
            self.has_coloured_bleeds |= inputs.is_coloured(endless.flat);
            self.horizons.extend(corners().map(BleedVertex::toward(endless, record, inputs.view.camera.viewpoint.eye)));
        }
    }

    fn batch_wires(&mut self, surface: &Surface, start: Offsets) {
        let line_ends = surface.triangles().flat_map(|[a, b, c]| [a, b, b, c, c, a]);
        let batch = self.batches.entry((DrawOrder::Wires, Pass::Wire)).or_default();
        batch.indices.extend(line_ends.map(|index| start.vertex + index));
    }
}
