//! The render pipelines, each made the first time that a frame needs it.

use rustc_hash::FxHashMap;
use wadscope_wad::RenderStyle;
use wgpu::{BlendFactor as Factor, BlendOperation as Operation, ShaderStages};

use super::{Gpu, mesh::Vertex, sprites::Sprite};
use crate::view::style::Filter;

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SHADER: &str = concat!(
    include_str!("../../../../shaders/common.wgsl"),
    include_str!("../../../../shaders/atlas.wgsl"),
    include_str!("../../../../shaders/light.wgsl"),
    include_str!("../../../../shaders/surface.wgsl"),
    include_str!("../../../../shaders/sky.wgsl"),
    include_str!("../../../../shaders/sprite.wgsl"),
    include_str!("../../../../shaders/overlay.wgsl"),
);

/// How much a pixel has to work out. `DETAIL` in the shaders.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Detail {
    Plain,
    Tinted,
    Lit,
}

/// The blend states. Translucency, adding and fog share the first, by how the shader premultiplies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Mix {
    Over,
    Subtract,
    ReverseSubtract,
    Modulate,
}

impl Mix {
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
    Sky,
    Masked(Detail),
    Things(Detail),
    Blended(Mix, Detail),
    Wire,
    Bolts,
    Highlight,
}

pub(super) struct Layouts {
    pub(super) view: wgpu::BindGroupLayout,
    pub(super) stage: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type, view_dimension| {
            (ShaderStages::FRAGMENT, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false })
        };
        let layout = |bindings: &[(ShaderStages, wgpu::BindingType)]| {
            let entry =
                |(&(visibility, ty), binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = bindings.iter().zip(0..).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = (ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform));
        let table = (ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Storage { read_only: true }));
        let sampler = (ShaderStages::FRAGMENT, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering));
        let clusters = texture(wgpu::TextureSampleType::Uint, wgpu::TextureViewDimension::D2);
        let atlas = texture(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2Array);
        Self {
            view: layout(&[uniform, sampler, uniform, clusters]),
            stage: layout(&[table, table, table, atlas, table]),
        }
    }
}

pub(super) struct Pipelines {
    pub(super) layouts: Layouts,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
    made: FxHashMap<(Pass, Filter, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let layouts = Layouts::new(gpu);
        let bind_group_layouts = &[Some(&layouts.view), Some(&layouts.stage)];
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts,
            immediate_size: 0,
        });
        let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("wadscope"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        Self { layouts, layout, module, made: FxHashMap::default() }
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        pass: Pass,
        filter: Filter,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        self.made
            .entry((pass, filter, format))
            .or_insert_with(|| make(gpu, &self.layout, &self.module, pass, filter, format))
    }
}

fn make(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    pass: Pass,
    filter: Filter,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    use wgpu::PrimitiveTopology::{LineList, TriangleList, TriangleStrip};
    let (vertex, fragment, topology, detail, mix) = match pass {
        Pass::Opaque(detail) => ("surface_vertex", "opaque", TriangleList, detail, None),
        Pass::Masked(detail) => ("surface_vertex", "masked", TriangleList, detail, None),
        Pass::Blended(mix, detail) => ("surface_vertex", "blended", TriangleList, detail, Some(mix)),
        Pass::Sky => ("sky_vertex", "sky", TriangleList, Detail::Plain, None),
        Pass::Things(detail) => ("sprite_vertex", "masked", TriangleStrip, detail, None),
        Pass::Bolts => ("bolt_vertex", "bolt", TriangleStrip, Detail::Plain, Some(Mix::Over)),
        Pass::Wire => ("wire_vertex", "overlay", LineList, Detail::Plain, None),
        Pass::Highlight => ("highlight_vertex", "overlay", TriangleList, Detail::Plain, Some(Mix::Over)),
    };
    let constants = [("FILTER", f64::from(filter as u8)), ("DETAIL", f64::from(detail as u8))];
    let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    // What blends writes no depth, so edges settle among themselves by order alone. The bias lifts them off their
    // wall by more than the rasteriser's rounding, at any distance and angle, without moving a pixel.
    let bias = if mix.is_some() && topology == TriangleList {
        wgpu::DepthBiasState { constant: 256, slope_scale: 0.25, clamp: 0.0 }
    } else {
        Default::default()
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: options(),
            buffers: &[Some(if topology == TriangleStrip { Sprite::LAYOUT } else { Vertex::LAYOUT })],
        },
        // Faces that look away are left out before they get here.
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(mix.is_none()),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias,
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: options(),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend: mix.map(Mix::state),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shader_makes_a_valid_pipeline() {
        let gpu = Gpu::headless().unwrap();
        let mut pipelines = Pipelines::new(&gpu);
        let by_detail = [Detail::Plain, Detail::Tinted, Detail::Lit].map(|detail| {
            [Pass::Opaque(detail), Pass::Masked(detail), Pass::Things(detail), Pass::Blended(Mix::Modulate, detail)]
        });
        for pass in by_detail.into_iter().flatten().chain([Pass::Sky, Pass::Wire, Pass::Bolts, Pass::Highlight]) {
            for filter in [Filter::Nearest, Filter::Fast, Filter::Smooth] {
                pipelines.get(&gpu, pass, filter, wgpu::TextureFormat::Rgba8Unorm);
                assert_eq!(gpu.health().map_err(|error| error.to_string()), Ok(()), "{pass:?} with {filter:?}");
            }
        }
    }
}
