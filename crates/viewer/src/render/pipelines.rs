//! The render pipelines, each made the first time that a frame needs it.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::ShaderStages;

use crate::{
    render::{
        Gpu,
        lightmap_atlas::LightmapAtlas,
        models::ModelVertex,
        pass::{BlendEquation, Pass},
        shader::DepthSource,
        shader_variant::Shaders,
    },
    view::{camera::Camera, style::Filter},
};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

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
    shaders: &'static Shaders,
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
        Self { layouts, layout, open_mask_layout, shaders: Shaders::of(depth_source), made: FxHashMap::default() }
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
            .map(|key| (*key, make(gpu, layout(key.pass), self.shaders, *key)))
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
