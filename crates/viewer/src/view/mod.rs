//! What a picture depends on besides the map: the camera, and the style in which things are shown.

pub(crate) mod camera;
pub(crate) mod style;
