//! What a picture depends on besides the map: the camera, the style, and the pictures that surfaces wear.

pub(crate) mod art;
pub(crate) mod camera;
pub(crate) mod framing;
mod markers;
pub(crate) mod pictures;
pub(crate) mod style;
