//! The render pipelines, each made the first time that a frame needs it.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_geometry::SkyShape;
use wadscope_wad::RenderStyle;
use wgpu::{BlendFactor as Factor, BlendOperation as Operation, PrimitiveTopology as Topology, ShaderStages};

use crate::{
    render::{
        Gpu, bleeds::BleedVertex, flares::Flare, lightmap_atlas::LightmapAtlas, mesh::Vertex, models::ModelVertex,
        shader::DepthSource, shader_variant::Shaders, sprites::Sprite,
    },
    view::{camera::Camera, style::Filter},
};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// How much a pixel has to work out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    Plain,
    Tinted,
    /// With material colours, glows and brightmaps too.
    Coloured,
    PlainPointLit,
    TintedPointLit,
    ColouredPointLit,
}

impl Detail {
    pub(super) fn point_lit(self) -> Self {
        [Self::PlainPointLit, Self::TintedPointLit, Self::ColouredPointLit][self.level()]
    }

    pub(super) fn coloured_if(self, is_coloured: bool) -> Self {
        match (is_coloured, self.is_point_lit()) {
            (false, _) => self,
            (true, false) => Self::Coloured,
            (true, true) => Self::ColouredPointLit,
        }
    }

    /// `DETAIL` in the shaders.
    fn level(self) -> usize {
        match self {
            Self::Plain | Self::PlainPointLit => 0,
            Self::Tinted | Self::TintedPointLit => 1,
            Self::Coloured | Self::ColouredPointLit => 2,
        }
    }

    fn is_point_lit(self) -> bool {
        matches!(self, Self::PlainPointLit | Self::TintedPointLit | Self::ColouredPointLit)
    }
}

/// Translucency, adding and fog share the first, by how the shader premultiplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum BlendEquation {
    Over,
    Subtract,
    ReverseSubtract,
    Modulate,
}

impl BlendEquation {
    pub(super) fn of(style: RenderStyle) -> Self {
        match style {
            RenderStyle::Translucent | RenderStyle::Add | RenderStyle::Fog => Self::Over,
            RenderStyle::Subtract => Self::Subtract,
            RenderStyle::ReverseSubtract => Self::ReverseSubtract,
            RenderStyle::Modulate => Self::Modulate,
        }
    }

    fn state(self) -> wgpu::BlendState {
        let component = |src_factor, dst_factor, operation| wgpu::BlendComponent { src_factor, dst_factor, operation };
        let color = match self {
            Self::Over => component(Factor::One, Factor::OneMinusSrcAlpha, Operation::Add),
            Self::Subtract => component(Factor::One, Factor::One, Operation::Subtract),
            Self::ReverseSubtract => component(Factor::One, Factor::One, Operation::ReverseSubtract),
            Self::Modulate => component(Factor::Dst, Factor::OneMinusSrcAlpha, Operation::Add),
        };
        wgpu::BlendState { color, alpha: component(Factor::Zero, Factor::One, Operation::Add) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Pass {
    Opaque(Detail),
    Bleeds(Detail),
    Sky(SkyShape),
    /// The front layer of a double sky.
    FrontSky,
    /// Where a portal is followed: it keeps what lies behind from showing.
    Opening,
    /// These two make an inner view's depth buffer into a mask of its opening.
    ShutMask,
    OpenMask,
    Masked(Detail),
    Things(Detail),
    Blended(BlendEquation, Detail),
    BlendedThings(BlendEquation, Detail),
    Models(Option<BlendEquation>, Detail),
    Wire,
    Flares,
    Highlight,
}

impl Pass {
    pub(super) fn vertex_entry(self) -> &'static str {
        match self {
            Self::Opaque(_) | Self::Masked(_) | Self::Blended(..) => "surface_vertex",
            Self::Bleeds(_) => "bleed_vertex",
            Self::Sky(SkyShape::Cube) => "cube_sky_vertex",
            Self::Sky(_) => "sky_vertex",
            Self::FrontSky => "front_sky_vertex",
            Self::Opening | Self::ShutMask | Self::OpenMask => "opening_vertex",
            Self::Things(_) | Self::BlendedThings(..) => "sprite_vertex",
            Self::Models(..) => "model_vertex",
            Self::Flares => "flare_vertex",
            Self::Wire => "wire_vertex",
            Self::Highlight => "highlight_vertex",
        }
    }

    pub(super) fn fragment_entry(self) -> &'static str {
        match self {
            Self::Opaque(_) => "opaque",
            Self::Masked(_) | Self::Things(_) | Self::Models(None, _) => "masked",
            Self::Blended(..) | Self::BlendedThings(..) | Self::Models(..) => "blended",
            Self::Bleeds(_) => "bleed",
            Self::Sky(SkyShape::Cylinder) => "cylinder_sky",
            Self::Sky(SkyShape::Dome) => "dome_sky",
            Self::Sky(SkyShape::Cube) => "cube_sky",
            Self::Sky(_) => "backdrop_sky",
            Self::FrontSky => "front_sky",
            Self::Opening => "opening",
            Self::ShutMask => "shut_mask",
            Self::OpenMask => "open_mask",
            Self::Flares => "flare",
            Self::Wire | Self::Highlight => "overlay",
        }
    }

    fn vertex_layout(self) -> wgpu::VertexBufferLayout<'static> {
        match self {
            Self::Things(_) | Self::BlendedThings(..) | Self::Models(..) => Sprite::LAYOUT,
            Self::Bleeds(_) => BleedVertex::LAYOUT,
            Self::Flares => Flare::LAYOUT,
            _ => Vertex::LAYOUT,
        }
    }

    fn topology(self) -> Topology {
        match self {
            Self::Things(_) | Self::BlendedThings(..) | Self::Flares => Topology::TriangleStrip,
            Self::Wire => Topology::LineList,
            _ => Topology::TriangleList,
        }
    }

    fn detail(self) -> Detail {
        match self {
            Self::Opaque(detail)
            | Self::Bleeds(detail)
            | Self::Masked(detail)
            | Self::Things(detail)
            | Self::BlendedThings(_, detail)
            | Self::Models(_, detail)
            | Self::Blended(_, detail) => detail,
            _ => Detail::Plain,
        }
    }

    fn is_mask(self) -> bool {
        matches!(self, Self::ShutMask | Self::OpenMask)
    }

    /// What blends writes no depth, so edges settle among themselves by order alone.
    fn blend(self) -> Option<BlendEquation> {
        match self {
            Self::Blended(equation, _) | Self::BlendedThings(equation, _) => Some(equation),
            Self::Models(equation, _) => equation,
            Self::Flares | Self::Highlight => Some(BlendEquation::Over),
            _ => None,
        }
    }
}

/// Lifts an edge or a highlight off its wall by more than the rasteriser's rounding, without moving a pixel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum DepthBias {
    None,
    Perspective,
    Parallel,
}

impl DepthBias {
    pub(super) fn of(pass: Pass, camera: &Camera) -> Self {
        match pass {
            Pass::Blended(..) | Pass::Highlight if camera.is_perspective() => Self::Perspective,
            Pass::Blended(..) | Pass::Highlight => Self::Parallel,
            _ => Self::None,
        }
    }

    /// The constant counts the smallest steps of depth, and the slope counts pixels. In a perspective, a step is a
    /// ten-millionth of the distance. In a parallel view it is up to 1/64 unit, and a pixel may span many walls.
    fn state(self) -> wgpu::DepthBiasState {
        match self {
            Self::None => wgpu::DepthBiasState::default(),
            Self::Perspective => wgpu::DepthBiasState { constant: 256, slope_scale: 0.25, clamp: 0.0 },
            Self::Parallel => wgpu::DepthBiasState { constant: 8, slope_scale: 1.0 / 64.0, clamp: 0.0 },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub(super) pass: Pass,
    pub(super) filter: Filter,
    /// The light falls off in whole rows.
    pub(super) is_banded: bool,
    pub(super) format: wgpu::TextureFormat,
    pub(super) bias: DepthBias,
}

impl PipelineKey {
    /// The values of the shaders' overrides.
    pub(super) fn overrides(&self) -> [(&'static str, f64); 7] {
        let bias = self.bias.state();
        [
            ("FILTER", f64::from(self.filter as u8)),
            ("DETAIL", self.pass.detail().level() as f64),
            ("IS_POINT_LIT", self.pass.detail().is_point_lit().into()),
            ("IS_SPRITE", matches!(self.pass.vertex_entry(), "sprite_vertex" | "model_vertex").into()),
            ("IS_BANDED", self.is_banded.into()),
            ("CONSTANT_BIAS", bias.constant.into()),
            ("SLOPE_BIAS", bias.slope_scale.into()),
        ]
    }
}

pub(super) struct Layouts {
    /// Group 0, which belongs to the renderer.
    pub(super) view: wgpu::BindGroupLayout,
    /// Group 1, which belongs to a map.
    pub(super) scene: wgpu::BindGroupLayout,
    /// Group 2, likewise.
    pub(super) lightmaps: wgpu::BindGroupLayout,
    /// Group 3, which only [`Pass::OpenMask`] has.
    pub(super) outer_depth: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let entry = |visibility, ty| wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None };
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type, view_dimension| {
            entry(
                ShaderStages::FRAGMENT,
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false },
            )
        };
        let uniform = entry(ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform));
        let table = entry(ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Storage { read_only: true }));
        let sampler = entry(ShaderStages::FRAGMENT, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering));
        let atlas = texture(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2Array);
        let depth = texture(wgpu::TextureSampleType::Float { filterable: false }, wgpu::TextureViewDimension::D2);
        let numbered_in_order = |entries: &mut [wgpu::BindGroupLayoutEntry]| {
            entries.iter_mut().zip(0..).for_each(|(entry, binding)| entry.binding = binding);
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        Self {
            view: numbered_in_order(&mut [uniform, sampler]),
            scene: numbered_in_order(&mut [table, table, atlas, table, table, table]),
            lightmaps: LightmapAtlas::layout(gpu),
            outer_depth: numbered_in_order(&mut [depth]),
        }
    }
}

pub(super) struct Pipelines {
    pub(super) layouts: Layouts,
    layout: wgpu::PipelineLayout,
    open_mask_layout: wgpu::PipelineLayout,
    shaders: Shaders,
    made: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let layouts = Layouts::new(gpu);
        let groups = [&layouts.view, &layouts.scene, &layouts.lightmaps, &layouts.outer_depth].map(Some);
        let [layout, open_mask_layout] = [&groups[..3], &groups[..]].map(|bind_group_layouts| {
            let descriptor = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
            gpu.device.create_pipeline_layout(&descriptor)
        });
        let depth_source = if gpu.is_opengl() { DepthSource::Shader } else { DepthSource::Rasteriser };
        Self { layouts, layout, open_mask_layout, shaders: Shaders::new(depth_source), made: FxHashMap::default() }
    }

    pub(super) fn get(&mut self, gpu: &Gpu, key: PipelineKey) -> &wgpu::RenderPipeline {
        self.make_all(gpu, &[key]);
        &self.made[&key]
    }

    /// Makes those that it lacks, side by side.
    pub(super) fn make_all(&mut self, gpu: &Gpu, keys: &[PipelineKey]) {
        let missing: FxHashSet<_> = keys.iter().filter(|key| !self.made.contains_key(key)).collect();
        if missing.is_empty() {
            return;
        }
        let layout = |pass| if pass == Pass::OpenMask { &self.open_mask_layout } else { &self.layout };
        let made: Vec<_> = Vec::from_iter(missing)
            .into_par_iter()
            .map(|key| (*key, make(gpu, layout(key.pass), &self.shaders, *key)))
            .collect();
        self.made.extend(made);
    }
}

/// Whether the adapter can make the smallest of the pipelines.
pub(super) fn try_one(gpu: &Gpu) -> anyhow::Result<()> {
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let key =
        PipelineKey { pass: Pass::Highlight, filter: Filter::Nearest, is_banded: false, format, bias: DepthBias::None };
    Pipelines::new(gpu).get(gpu, key);
    gpu.health()
}

fn make(gpu: &Gpu, layout: &wgpu::PipelineLayout, shaders: &Shaders, key: PipelineKey) -> wgpu::RenderPipeline {
    let pass = key.pass;
    let overrides = key.overrides();
    let module = |stage, entry| {
        let source = wgpu::ShaderSource::Naga(Cow::Owned(shaders.variant(stage, entry, &overrides)));
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(entry), source })
    };
    let buffers = [Some(pass.vertex_layout()), Some(ModelVertex::LAYOUT)];
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(pass.fragment_entry()),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module: &module(naga::ShaderStage::Vertex, pass.vertex_entry()),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: if matches!(pass, Pass::Models(..)) { &buffers } else { &buffers[..1] },
        },
        // Faces that look away are left out before they get here.
        primitive: wgpu::PrimitiveState { topology: pass.topology(), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(pass.blend().is_none()),
            depth_compare: Some(if pass.is_mask() {
                wgpu::CompareFunction::Always
            } else {
                wgpu::CompareFunction::GreaterEqual
            }),
            stencil: Default::default(),
            bias: key.bias.state(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module(naga::ShaderStage::Fragment, pass.fragment_entry()),
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: key.format,
                blend: pass.blend().map(BlendEquation::state),
                write_mask: if pass.is_mask() { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL },
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
