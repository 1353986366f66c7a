//! The table of skies that `shaders/sky.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use wadscope_geometry::{Sky, World};
use wadscope_wad::Picture;

use crate::{
    render::{atlas::PictureTable, tint::PackedColour},
    view::pictures::PictureSource,
};

/// The index of the sky of the whole level, as opposed to one that a line transfers to some sectors.
pub(super) const LEVEL_SKY: u32 = 0;

/// `Sky` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SkyRecord {
    east: [f32; 2],
    scroll_per_tic: [f32; 2],
    copies_per_turn: f32,
    rise: f32,
    picture: u32,
    caps: Caps,
    padding: u32,
}

/// The colours that a sky fades to above and below its picture.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Caps {
    top: PackedColour,
    bottom: PackedColour,
}

impl Caps {
    fn of(picture: &Picture) -> Self {
        let height = picture.size().y;
        let rows = height.div_ceil(16);
        Self {
            top: PackedColour::new(picture.average(0..rows).into()),
            bottom: PackedColour::new(picture.average(height - rows..height).into()),
        }
    }
}

pub(super) fn records(world: &World, pictures: &PictureTable) -> Vec<SkyRecord> {
    // Any number of lines may transfer one picture.
    let mut caps = FxHashMap::default();
    let record = |sky: &Sky| {
        let source = PictureSource::of_sky(sky);
        SkyRecord {
            east: sky.east.as_vec2().into(),
            scroll_per_tic: sky.scroll.as_vec2().into(),
            copies_per_turn: sky.copies as f32,
            rise: sky.rise as f32,
            picture: pictures.index(source),
            caps: *caps.entry(source).or_insert_with(|| Caps::of(&source.picture(world.textures()))),
            padding: 0,
        }
    };
    world.model().skies().iter().map(record).collect()
}
