//! The draw calls of sprites and models.

use wadscope_geometry::Billboard;

use crate::{
    render::{
        models::MeshRange,
        pass::{BlendEquation, Detail, Pass},
        sprites::Sprite,
    },
    view::style::Layer,
};

use super::{DrawInputs, DrawList, Primitives, add_call};

impl DrawList {
    /// Returns the things that have to be sorted instead, roughly in order already.
    pub(super) fn add_solid_things(&mut self, inputs: &DrawInputs) -> Vec<Billboard> {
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

    pub(super) fn add_instance(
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
