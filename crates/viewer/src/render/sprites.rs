//! Things, as instances for `shaders/sprite.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3};
use wadscope_geometry::{Appearance, Billboard, Blend, Look, MaterialColour, Overhang};

use crate::{
    render::{
        GpuScene,
        models::MeshRange,
        tint::{PackedColour, PackedTint},
    },
    view::{camera::Camera, pictures::PictureSource},
};

/// The style of Doom's spectre. It is numbered after those of [`wadscope_wad::RenderStyle`].
const FUZZ: u32 = 6;

/// `Sprite` in the shaders.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Sprite {
    foot: [f32; 3],
    left: f32,
    /// Each is negative if the picture is mirrored that way.
    size: [f32; 2],
    light_level: f32,
    alpha: f32,
    picture: u32,
    style: u32,
    tint: PackedTint,
    /// On its foot and on its top.
    point_light: [[f32; 3]; 2],
    /// Zero if it turns to the eye.
    axes: [[f32; 3]; 2],
    /// These three are those of an [`Overhang`], or zero for a whole picture.
    columns: [f32; 2],
    flat_rows: [f32; 2],
    eye_height: f32,
    multiply: PackedColour,
    /// The shaders do not read this.
    is_coloured: u32,
}

impl Sprite {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x2, 2 => Float32x2, 3 => Uint32x2, 4 => Uint32x4, 5 => Float32x3,
            6 => Float32x3, 7 => Float32x3, 8 => Float32x3, 9 => Float32x4, 10 => Float32, 11 => Uint32,
        ],
    };

    /// Whether it needs the shaders for material colours and brightmaps.
    pub(super) fn is_coloured(&self) -> bool {
        self.is_coloured != 0
    }

    fn new(appearance: Appearance, scene: &GpuScene, billboard: &Billboard) -> Self {
        let is_mirrored = matches!(billboard.look, Look::Sprite(view) if view.mirrored);
        let signs = DVec2::from([is_mirrored, billboard.is_upside_down].map(|flips| if flips { -1.0 } else { 1.0 }));
        let blend = billboard.blend.unwrap_or(Blend::NONE);
        let point_light = (!billboard.is_marker()).then(|| scene.lightmaps.on_billboard(appearance.world, billboard));
        let material = material_of(appearance, billboard);
        let has_brightmap = matches!(billboard.look, Look::Sprite(view)
            if appearance.world.model().brightmap(appearance.frame(view.texture)).is_some());
        Self {
            foot: billboard.foot.as_vec3().into(),
            left: billboard.left as f32,
            size: (billboard.size * signs).as_vec2().into(),
            light_level: appearance.light_level(billboard.lighting.level) as f32,
            alpha: blend.alpha,
            picture: scene.atlas.table.index(PictureSource::of_billboard(billboard)),
            style: if billboard.is_fuzzy { FUZZ } else { blend.style as u32 },
            tint: PackedTint::new(appearance.world.model(), &billboard.lighting, material.add),
            multiply: PackedColour::new(material.multiply),
            is_coloured: u32::from(material != MaterialColour::NONE || has_brightmap),
            point_light: point_light.unwrap_or_default().map(Vec3::into),
            axes: billboard.axes.unwrap_or_default().map(to_floats),
            ..Self::zeroed()
        }
    }

    fn cut_to(self, overhang: Overhang) -> Self {
        Self {
            columns: overhang.columns.map(|share| share as f32),
            flat_rows: overhang.flat_rows.map(|share| share as f32),
            eye_height: overhang.eye_height as f32,
            ..self
        }
    }
}

fn to_floats(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}

/// Hands over all that draws a thing: its sprite with its overhangs, or each mesh of its model.
pub(super) fn instances(
    appearance: Appearance,
    scene: &GpuScene,
    camera: &Camera,
    billboard: &Billboard,
    mut add: impl FnMut(Sprite, Option<MeshRange>),
) {
    let things = appearance.world.things();
    let sprite = Sprite::new(appearance, scene, billboard);
    if let Some((model, to_map)) = billboard.model.zip(things.model_transform(billboard)) {
        let axes = [-to_map.y_axis, to_map.z_axis].map(to_floats);
        for (range, skin) in scene.models.meshes(model) {
            let picture = scene.atlas.table.index(PictureSource::of_skin(*skin, billboard.recolouring));
            add(Sprite { foot: to_floats(to_map.translation), axes, picture, ..sprite }, Some(*range));
        }
        return;
    }
    add(sprite, None);
    if camera.is_perspective() {
        let overhangs = things.overhangs(billboard, camera.viewpoint.eye, camera.viewpoint.right());
        overhangs.into_iter().flatten().for_each(|overhang| add(sprite.cut_to(overhang), None));
    }
}

fn material_of(appearance: Appearance, billboard: &Billboard) -> MaterialColour {
    if billboard.is_marker() {
        MaterialColour::NONE
    } else {
        appearance.world.model().sprite_colour(billboard.lighting.room)
    }
}
