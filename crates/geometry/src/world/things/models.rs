//! Things that have a 3D model or a voxel in place of their sprite.

use glam::{DAffine3, DVec2, DVec3};
use wadscope_wad::ThingModel;

use super::{Billboard, Things, billboard::orientation};

/// One of the models that a world's things have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelId(
    /// An index into the kinds of thing.
    pub(super) u32,
);

pub(super) struct KindModel {
    pub(super) model: ThingModel,
    /// The furthest that it reaches from its thing, seen from above.
    pub(super) radius: f64,
    /// Its lowest and highest points.
    pub(super) heights: [f64; 2],
}

impl KindModel {
    pub(super) fn new(model: ThingModel) -> Self {
        let points = || model.meshes.iter().flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.position.as_dvec3());
        let radius = points().map(|point| point.truncate().length()).fold(1.0, f64::max);
        let heights = points().fold([0.0_f64, 1.0], |[low, high], point| [low.min(point.z), high.max(point.z)]);
        Self { model, radius, heights }
    }
}

impl<'a> Things<'a> {
    pub fn models(&self) -> impl Iterator<Item = (ModelId, &'a ThingModel)> + use<'a> {
        let kinds = self.index.kinds.iter().zip(0..);
        kinds.filter_map(|(kind, index)| Some((ModelId(index), &kind.model.as_ref()?.model)))
    }

    /// From the [model](Billboard::model) that a billboard stands for to the map.
    pub fn model_transform(&self, billboard: &Billboard) -> Option<DAffine3> {
        let kind = &self.index.kinds[billboard.model?.0 as usize];
        let KindModel { model, heights: [low, _], .. } = kind.model.as_ref()?;
        let DVec2 { x: across, y: up } = self.index.placed[billboard.thing].scale.as_dvec2();
        let turn = orientation(&self.model.map.things[billboard.thing], [model.takes_pitch, model.takes_roll]);
        let feet = billboard.foot - DVec3::Z * low * up.abs();
        Some(DAffine3::from_scale_rotation_translation(DVec3::new(across, across, up), turn, feet))
    }
}
