//! Writing files. A write either completes or changes nothing, and never costs the user another file.

mod atomic;
mod gltf;
mod output;
mod picture;
mod text;

pub(crate) use self::{
    atomic::{create_numbered, replace_durably},
    output::{Inputs, Output},
    picture::{Caption, DEFAULT_PICTURE_SIZE, jpeg_data_url, write_png},
    text::{counted, file_stem, printable},
};
