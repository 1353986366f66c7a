//! The shaders on their own: every variant, for every backend.

use naga::{
    ShaderStage,
    back::{glsl, hlsl, msl},
    valid::{Capabilities, ValidationFlags, Validator},
};
use wadscope_geometry::SkyShape;

use crate::{
    render::{
        Gpu, RenderTarget,
        pass::{BlendEquation, Detail, Pass},
        pipelines::{DepthBias, PipelineKey, Pipelines, try_one},
        shader::{self, DepthSource},
        shader_variant::Shaders,
    },
    view::style::Filter,
};

on_each_backend!(every_shader_makes_a_valid_pipeline);

fn every_variant() -> impl Iterator<Item = PipelineKey> {
    let with_detail = |detail| {
        let blended = Pass::Blended(BlendEquation::Modulate, detail);
        [Pass::Opaque(detail), Pass::Bleeds(detail), Pass::Masked(detail), Pass::Things(detail), blended]
    };
    // The filter and the banding have no code in common, so one filter serves for both kinds of light.
    let variants = |pass| {
        let key = |filter| PipelineKey {
            pass,
            filter,
            is_banded: false,
            format: RenderTarget::FORMAT,
            bias: DepthBias::None,
        };
        [
            key(Filter::Nearest),
            PipelineKey { is_banded: true, ..key(Filter::Nearest) },
            key(Filter::Fast),
            key(Filter::Smooth),
        ]
    };
    let detailed = [
        Detail::Plain,
        Detail::Tinted,
        Detail::PlainPointLit,
        Detail::TintedPointLit,
        Detail::Coloured,
        Detail::ColouredPointLit,
    ]
    .into_iter()
    .flat_map(with_detail);
    let skies = [SkyShape::Backdrop, SkyShape::Cylinder, SkyShape::Dome, SkyShape::Cube].map(Pass::Sky);
    let things = [
        Pass::BlendedThings(BlendEquation::Over, Detail::Tinted),
        Pass::Models(None, Detail::TintedPointLit),
        Pass::Models(Some(BlendEquation::Over), Detail::Tinted),
    ];
    let others =
        [Pass::FrontSky, Pass::Opening, Pass::ShutMask, Pass::OpenMask, Pass::Wire, Pass::Flares, Pass::Highlight];
    detailed.chain(things).chain(skies).chain(others).flat_map(variants)
}

fn every_shader_makes_a_valid_pipeline(gpu: &Gpu) {
    try_one(gpu).unwrap();
    let mut pipelines = Pipelines::new(gpu);
    for key in every_variant() {
        pipelines.get(gpu, key);
        assert_eq!(gpu.health().map_err(|error| error.to_string()), Ok(()), "{key:?}");
    }
}

#[test]
fn a_variant_has_only_the_functions_that_its_overrides_reach() {
    let shaders = Shaders::of(DepthSource::Rasteriser);
    let has = |detail, filter, function: &str| {
        let key = PipelineKey { pass: Pass::Opaque(detail), filter, ..every_variant().next().unwrap() };
        let module = shaders.variant(ShaderStage::Fragment, "opaque", &key.overrides());
        module.functions.iter().any(|(_, own)| own.name.as_deref() == Some(function))
    };
    assert!(has(Detail::Plain, Filter::Smooth, "crisp_tap") && !has(Detail::Plain, Filter::Fast, "crisp_tap"));
    assert!(has(Detail::Tinted, Filter::Fast, "unpack_tint") && !has(Detail::Plain, Filter::Fast, "unpack_tint"));
    assert!(
        has(Detail::PlainPointLit, Filter::Fast, "point_light_at")
            && !has(Detail::Plain, Filter::Fast, "point_light_at")
    );
}

/// One entry point, with its overrides set.
struct Variant<'a> {
    module: &'a naga::Module,
    info: &'a naga::valid::ModuleInfo,
    stage: ShaderStage,
    entry: String,
}

fn translate_all(depth_source: DepthSource, translate: impl Fn(Variant) -> String) {
    let shaders = Shaders::of(depth_source);
    let mut untranslated: Vec<_> = shaders.module.entry_points.iter().map(|entry| entry.name.as_str()).collect();
    for key in every_variant() {
        let entries =
            [(ShaderStage::Vertex, key.pass.vertex_entry()), (ShaderStage::Fragment, key.pass.fragment_entry())];
        for (stage, entry) in entries {
            let module = shaders.variant(stage, entry, &key.overrides());
            let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
            let text = translate(Variant { module: &module, info: &info, stage, entry: entry.into() });
            assert!(text.contains("return"), "{key:?}");
            untranslated.retain(|name| *name != entry);
        }
    }
    assert!(untranslated.is_empty(), "{untranslated:?}");
}

#[test]
fn every_shader_translates_to_hlsl() {
    translate_all(DepthSource::Rasteriser, |Variant { module, info, stage, entry }| {
        let mut text = String::new();
        let pipeline = hlsl::PipelineOptions { entry_point: Some((stage, entry)) };
        let written = hlsl::Writer::new(&mut text, &Default::default(), &pipeline).write(module, info, None).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
        text
    });
}

/// DirectX 12 gives a pixel the inverse of what the other backends do.
#[test]
fn only_the_shader_for_opengl_reads_the_w_of_a_pixel() {
    let reads = |depth_source| {
        let source = shader::source(depth_source);
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        code.filter(|line| line.replace("out.position.w", "").contains("position.w")).count()
    };
    assert_eq!([DepthSource::Rasteriser, DepthSource::Shader].map(reads), [0, 1]);
}

#[test]
fn every_shader_translates_to_msl() {
    translate_all(DepthSource::Rasteriser, |Variant { module, info, stage, entry }| {
        // The first version in which a position can be invariant.
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let pipeline = msl::PipelineOptions { entry_point: Some((stage, entry)), ..Default::default() };
        let (text, written) = msl::write_string(module, info, &options, &pipeline).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
        text
    });
}

#[test]
fn every_shader_translates_to_glsl() {
    for version in [glsl::Version::new_gles(310), glsl::Version::Desktop(430)] {
        translate_all(DepthSource::Shader, |Variant { module, info, stage, entry }| {
            let mut text = String::new();
            let options = glsl::Options { version, ..Default::default() };
            let pipeline = glsl::PipelineOptions { shader_stage: stage, entry_point: entry, multiview: None };
            glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default())
                .unwrap()
                .write()
                .unwrap();
            text
        });
    }
}
