//! Where in the atlas each picture lies.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, UVec3};
use rustc_hash::FxHashMap;
use wadscope_geometry::Appearance;

use super::mipmaps::last_level;
use crate::{render::colours::NO_INDEX, view::pictures::PictureSource};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Placement {
    /// Of the block that holds all its levels. `z` is the page.
    pub(super) corner: UVec3,
    /// Of its largest level.
    pub(super) size: UVec2,
}

impl Placement {
    /// The first texel of its largest level.
    pub(super) fn inside_border(self) -> UVec3 {
        self.corner + UVec3::new(1, 1, 0)
    }
}

/// `Picture` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(in crate::render) struct PictureRecord {
    corner: [f32; 2],
    size: [f32; 2],
    page: f32,
    last_mip_level: f32,
    brightmap: u32,
    padding: u32,
}

impl PictureRecord {
    fn new(placement: Placement, brightmap: u32, has_mip_levels: bool) -> Self {
        Self {
            corner: placement.inside_border().truncate().as_vec2().into(),
            size: placement.size.as_vec2().into(),
            page: placement.corner.z as f32,
            last_mip_level: if has_mip_levels { last_level(placement.size) as f32 } else { 0.0 },
            brightmap,
            padding: 0,
        }
    }
}

/// A picture keeps its index for good, since the records of surfaces hold it.
#[derive(Default)]
pub(in crate::render) struct PictureTable {
    pictures: Vec<(PictureSource, Placement)>,
    indices: FxHashMap<PictureSource, u32>,
}

impl PictureTable {
    pub(super) fn push(&mut self, source: PictureSource, placement: Placement) {
        self.indices.insert(source, self.pictures.len() as u32);
        self.pictures.push((source, placement));
    }

    pub(super) fn pictures(&self) -> &[(PictureSource, Placement)] {
        &self.pictures
    }

    pub(super) fn placement(&self, source: PictureSource) -> Option<Placement> {
        Some(self.pictures[*self.indices.get(&source)? as usize].1)
    }

    pub(in crate::render) fn size_of(&self, source: PictureSource) -> Option<UVec2> {
        Some(self.placement(source)?.size)
    }

    pub(super) fn contains(&self, source: PictureSource) -> bool {
        self.indices.contains_key(&source)
    }

    pub(in crate::render) fn len(&self) -> usize {
        self.pictures.len()
    }

    /// A picture that was never added shows as the first.
    pub(in crate::render) fn index(&self, source: PictureSource) -> u32 {
        self.indices.get(&source).copied().unwrap_or(0)
    }

    /// The shaders' table at a moment. An animation only changes which place each picture's index leads to.
    pub(in crate::render) fn records(&self, appearance: Appearance) -> Vec<PictureRecord> {
        let record = |(source, _): &(PictureSource, Placement)| {
            let frame = source.frame(appearance);
            let (_, placement) = self.pictures[self.index(frame) as usize];
            let brightmap = frame.brightmap(appearance.world).and_then(|brightmap| self.indices.get(&brightmap));
            let is_camera = matches!(frame, PictureSource::Texture(id) if appearance.world.textures().is_camera(id));
            PictureRecord::new(placement, brightmap.copied().unwrap_or(NO_INDEX), !is_camera)
        };
        self.pictures.iter().map(record).collect()
    }
}
