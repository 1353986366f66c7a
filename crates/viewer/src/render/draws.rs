//! From the chunks in sight to a handful of draw calls.
//!
//! Vertices stay on the GPU. Each frame gets its own list of indices, nearest first, so that culling and order
//! cost no draw calls. Only what has to be cut, for blending or by a portal, is sent as fresh vertices.

use std::{collections::BTreeMap, ops::Range};

use glam::{DVec2, DVec3};
use wadscope_geometry::{
    Billboard, Finish, Kept, Lighting, Origin, Paint, Part, Piece, PortalKind, Surface, World, back_to_front,
};
use wadscope_wad::Tint;

use crate::{
    render::{
        Cost, Frame, GpuScene,
        bleeds::BleedVertex,
        colours::ColourRecord,
        flares::Flare,
        mesh::{Offsets, Vertex},
        models::MeshRange,
        pipelines::{BlendEquation, Detail, Pass},
        plan::{HorizonHalf, View},
        sky::LEVEL_SKY,
        sprites::{self, Sprite},
    },
    view::{
        camera::{Camera, NEAR},
        style::{Layer, Shading},
    },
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

/// All that one view's draw calls depend on.
pub(super) struct DrawInputs<'a> {
    pub(super) world: &'a World,
    pub(super) scene: &'a GpuScene,
    /// With the view's camera.
    pub(super) frame: &'a Frame<'a>,
    pub(super) view: &'a View,
}

impl DrawInputs<'_> {
    /// Opaque surfaces cover most pixels, so each gets the cheapest shader that will do.
    fn detail_of_opaque(&self, surface: &Surface, record: u32) -> Detail {
        let detail = self.detail_in(&surface.lighting).coloured_if(self.is_coloured(surface));
        if self.scene.lightmap_atlas.lights(record) { detail.point_lit() } else { detail }
    }

    fn detail_in(&self, lighting: &Lighting) -> Detail {
        let style = &self.frame.style;
        let model = self.world.model();
        let is_tinted =
            || !style.full_bright && (*model.tint(lighting) != Tint::NONE || model.desaturation(lighting) > 0.0);
        if style.shading == Shading::Textured && !is_tinted() { Detail::Plain } else { Detail::Tinted }
    }

    fn is_coloured(&self, surface: &Surface) -> bool {
        ColourRecord::is_needed_by(surface) && !self.frame.style.full_bright
    }

    /// The other passes cover few pixels, so one shader serves each of them.
    fn shared_detail(&self) -> Detail {
        if self.scene.lightmaps.is_dark() { Detail::Tinted } else { Detail::TintedPointLit }
    }

    /// One for each layer of a sky.
    fn sky_passes(&self, index: usize) -> impl Iterator<Item = Pass> + use<> {
        let sky = &self.world.model().skies()[index];
        [Pass::Sky(sky.shape)].into_iter().chain(sky.has_front_layer.then_some(Pass::FrontSky))
    }

    fn record_of(&self, flat: &Surface) -> Option<u32> {
        let Origin::Flat { sector, .. } = flat.origin else { return None };
        let chunk = self.world.sector_chunk(sector);
        let index = self.world.surfaces(chunk).element_offset(flat)?;
        Some(self.scene.surfaces.start_of(chunk).record + index as u32)
    }

    /// Whether another view shows in a surface's place.
    fn is_open(&self, surface: &Surface) -> bool {
        !self.view.openings.is_empty()
            && self.world.model().portal_of(surface).is_some_and(|portal| self.view.is_open(portal))
    }

    fn is_horizon(&self, surface: &Surface) -> bool {
        let model = self.world.model();
        model.portal_of(surface).is_some_and(|portal| model.portal_kind(portal) == PortalKind::Horizon)
            && self.frame.style.opens(PortalKind::Horizon)
            && self.view.shows_sky_surfaces()
    }

    /// The flat that is seen in place of a hole, and the index of its record.
    fn flat_bleeding_over(&self, hole: &Surface) -> Option<(&Surface, u32)> {
        let is_shown = |flat: &&Surface| {
            flat.is_seen_from(self.frame.camera.vantage()) && self.frame.style.shows(self.world, flat)
        };
        let flat = self.world.flat_bleeding_over(hole).filter(is_shown)?;
        Some((flat, self.record_of(flat)?))
    }

    fn instances(&self, billboard: &Billboard, add: impl FnMut(Sprite, Option<MeshRange>)) {
        sprites::instances(self.frame.appearance(self.world), self.scene, &self.frame.camera, billboard, add);
    }

    fn needs_backdrop(&self) -> bool {
        let may_see_out = !self.view.shows_sky_surfaces() || self.frame.style.opens_walls();
        self.scene.has_sky && self.frame.camera.is_perspective() && may_see_out
    }
}

/// What waits for its turn to be drawn.
#[derive(Default)]
struct Batch {
    indices: Vec<u32>,
    /// Of the surfaces that a portal cuts.
    vertices: Vec<Vertex>,
}

/// A surface, where it lies in the scene's buffers, and how much of it the view keeps.
#[derive(Clone, Copy)]
struct Placed<'a> {
    surface: &'a Surface,
    start: Offsets,
    cut_by: Option<&'a View>,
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

    /// Fills the batches, and returns what has to be sorted instead.
    fn batch_surfaces<'a>(&mut self, inputs: &DrawInputs<'a>) -> Vec<Piece<SeeThrough<'a>>> {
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
                        let detail = inputs.detail_of_opaque(surface, start.record);
                        self.batch(DrawOrder::Solid, Pass::Opaque(detail), placed);
                    }
                    (Finish::Masked, _) => self.batch(DrawOrder::Solid, Pass::Masked(detail), placed),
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

    fn batch_wires(&mut self, surface: &Surface, start: Offsets) {
        let line_ends = surface.triangles().flat_map(|[a, b, c]| [a, b, b, c, c, a]);
        let batch = self.batches.entry((DrawOrder::Wires, Pass::Wire)).or_default();
        batch.indices.extend(line_ends.map(|index| start.vertex + index));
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

    /// Returns the things that have to be sorted instead, roughly in order already.
    fn add_solid_things(&mut self, inputs: &DrawInputs) -> Vec<Billboard> {
        let DrawInputs { world, frame, view, .. } = *inputs;
        let mut blended = Vec::new();
        if frame.style.hides(Layer::Things) {
            return blended;
        }
        let mut meshes = Vec::new();
        let mut sprites = Vec::new();
        // One shader for all keeps them in one draw call.
        let mut are_plain = inputs.scene.lightmaps.is_dark();
        let in_sight = view.visibility.billboards(world, frame.camera.vantage(), frame.style.things);
        for billboard in
            in_sight.filter(|billboard| frame.style.shows_thing(billboard) && view.keeps_point(billboard.foot))
        {
            if billboard.blend.is_some() {
                blended.push(billboard);
                continue;
            }
            are_plain &= inputs.detail_in(&billboard.lighting) == Detail::Plain;
            inputs.instances(&billboard, |sprite, mesh| match mesh {
                Some(mesh) => meshes.push((mesh, sprite)),
                None => sprites.push(sprite),
            });
        }
        let detail = if are_plain { Detail::Plain } else { inputs.shared_detail() };
        sprites.into_iter().for_each(|sprite| self.add_instance(inputs, detail, sprite, None, None));
        meshes.sort_by_key(|(mesh, _)| *mesh);
        meshes
            .into_iter()
            .for_each(|(mesh, sprite)| self.add_instance(inputs, inputs.shared_detail(), sprite, Some(mesh), None));
        let ahead = frame.camera.viewpoint.forward();
        blended.sort_by(|a, b| ahead.dot(b.centre()).total_cmp(&ahead.dot(a.centre())));
        blended
    }

    fn add_instance(
        &mut self,
        inputs: &DrawInputs,
        least_detail: Detail,
        sprite: Sprite,
        mesh: Option<MeshRange>,
        equation: Option<BlendEquation>,
    ) {
        let detail = least_detail.coloured_if(sprite.is_coloured() && !inputs.frame.style.full_bright);
        let (pass, primitives) = match (mesh, equation) {
            (Some(mesh), _) => (Pass::Models(equation, detail), Primitives::Models(mesh)),
            (None, Some(equation)) => (Pass::BlendedThings(equation, detail), Primitives::Sprites),
            (None, None) => (Pass::Things(detail), Primitives::Sprites),
        };
        self.sprites.push(sprite);
        add_call(&mut self.calls, pass, primitives, self.sprites.len() - 1..self.sprites.len());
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
