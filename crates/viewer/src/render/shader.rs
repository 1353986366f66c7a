//! The text of the one shader module, which holds every entry point.

use std::fmt::Display;

use wadscope_geometry::{Finish, LightCurve, Lightmap, Model, SkyShape};

use crate::{
    render::{VOID, colours::NO_INDEX, mesh::NO_SECTOR},
    view::camera::NEAR,
};

const SHARED_FILES: &str = concat!(
    include_str!("../../../../shaders/common.wgsl"),
    include_str!("../../../../shaders/atlas.wgsl"),
    include_str!("../../../../shaders/point_lights.wgsl"),
    include_str!("../../../../shaders/colours.wgsl"),
    include_str!("../../../../shaders/light.wgsl"),
    include_str!("../../../../shaders/surface.wgsl"),
    include_str!("../../../../shaders/sky.wgsl"),
    include_str!("../../../../shaders/cube_sky.wgsl"),
    include_str!("../../../../shaders/opening.wgsl"),
    include_str!("../../../../shaders/sprite.wgsl"),
    include_str!("../../../../shaders/flare.wgsl"),
    include_str!("../../../../shaders/overlay.wgsl"),
);

/// What works out a pixel's depth. Each has a file in `shaders`, which says why.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum DepthSource {
    Rasteriser,
    Shader,
}

pub(super) fn source(depth_source: DepthSource) -> String {
    let depth_file = match depth_source {
        DepthSource::Rasteriser => include_str!("../../../../shaders/depth_from_rasteriser.wgsl"),
        DepthSource::Shader => include_str!("../../../../shaders/depth_from_shader.wgsl"),
    };
    [&constants(), SHARED_FILES, depth_file].concat()
}

/// What the shaders must agree on with the Rust code. Each pipeline sets the overrides.
fn constants() -> String {
    const OVERRIDES: &str = "
        override FILTER: u32;
        override DETAIL: u32;
        override IS_POINT_LIT: bool;
        override IS_SPRITE: bool;
        override IS_BANDED: bool;
        override CONSTANT_BIAS: f32;
        override SLOPE_BIAS: f32;
    ";
    let constants: &[(&str, &dyn Display)] = &[
        ("NEAR_PLANE: f32", &NEAR),
        ("VOID", &format!("vec4f({}, {}, {}, 1.0)", VOID.r, VOID.g, VOID.b)),
        ("NO_SECTOR: u32", &NO_SECTOR),
        ("NO_INDEX: u32", &NO_INDEX),
        ("MASKED_ALPHA_CUT: f32", &Finish::MASKED_ALPHA_CUT),
        ("BLENDED_ALPHA_CUT: f32", &Finish::BLENDED_ALPHA_CUT),
        ("ROWS: f32", &LightCurve::ROWS),
        ("DOME_RINGS", &format!("array({})", SkyShape::DOME_RINGS.map(|ring| format!("{ring}f")).join(", "))),
        ("GREY", &format!("vec3f({}, {}, {})", Model::GREY.x, Model::GREY.y, Model::GREY.z)),
        ("BRIGHTEST_POINT_LIGHT: f32", &Lightmap::BRIGHTEST),
    ];
    let declarations = constants.iter().map(|(name, value)| format!("const {name} = {value};\n"));
    declarations.chain([OVERRIDES.to_owned()]).collect()
}
