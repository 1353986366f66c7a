//! The rules for a file that the user names as an output. The commands and the window write through nothing else.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use rustc_hash::FxHashSet;
use wadscope_geometry::Appearance;

use super::{
    atomic::{replace, replace_durably},
    gltf::write_glb,
    picture::{Caption, write_jpeg, write_png},
};
use crate::view::style::Style;

/// With the image formats, these promise something that an output of another format would not be.
const KNOWN_EXTENSIONS: &[&str] = &["wad", "pk3", "pk7", "zip", "lua", "glb", "gltf", "obj", "html", "htm"];
/// Tells a report from a page of the user's own.
const REPORT_START: &str = "<!DOCTYPE html><!-- A report by wadscope -->";
const LONGEST_SIGNATURE: u64 = REPORT_START.len() as u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Jpeg,
    Glb,
    Wad,
    Zip,
    Html,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Glb => "binary glTF",
            Self::Wad => "WAD",
            Self::Zip => "PK3",
            Self::Html => "wadscope report",
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png"],
            Self::Jpeg => &["jpg", "jpeg"],
            Self::Glb => &["glb"],
            Self::Wad => &["wad"],
            Self::Zip => &["pk3", "zip"],
            Self::Html => &["html", "htm"],
        }
    }

    /// Whether a file that starts with these bytes is of this format.
    fn starts(self, bytes: &[u8]) -> bool {
        match self {
            Self::Png => bytes.starts_with(b"\x89PNG\r\n\x1a\n"),
            Self::Jpeg => bytes.starts_with(b"\xff\xd8\xff"),
            Self::Glb => bytes.starts_with(b"glTF"),
            Self::Wad => bytes.starts_with(b"PWAD") || bytes.starts_with(b"IWAD"),
            Self::Zip => bytes.starts_with(b"PK"),
            Self::Html => bytes.starts_with(REPORT_START.as_bytes()),
        }
    }
}

/// A path that may be written, and the format for it.
pub(crate) struct Output<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Output<'a> {
    pub(crate) fn for_picture(path: &'a Path, inputs: &Inputs) -> Result<Self> {
        Self::new(path, &[Format::Png, Format::Jpeg], inputs)
    }

    pub(crate) fn for_model(path: &'a Path, inputs: &Inputs) -> Result<Self> {
        Self::new(path, &[Format::Glb], inputs)
    }

    pub(crate) fn for_page(path: &'a Path, inputs: &Inputs) -> Result<Self> {
        Self::new(path, &[Format::Html], inputs)
    }

    /// `html` is the page's root element.
    pub(crate) fn write_page(&self, html: &str) -> Result<()> {
        replace(self.path, |out| Ok(write!(out, "{REPORT_START}{html}")?))
    }

    pub(crate) fn write_picture(&self, picture: &RgbImage, caption: &Caption) -> Result<()> {
        replace(self.path, |out| match self.format {
            Format::Jpeg => write_jpeg(out, picture),
            _ => write_png(out, picture, caption),
        })
    }

    pub(crate) fn write_model(&self, appearance: Appearance, style: &Style) -> Result<()> {
        replace(self.path, |out| write_glb(out, appearance, style))
    }

    /// `bytes` are a whole WAD or ZIP. Unlike a picture, it may hold work that is nowhere else.
    pub(crate) fn write_archive(path: &'a Path, inputs: &Inputs, bytes: &[u8]) -> Result<()> {
        let format = if Format::Zip.starts(bytes) { Format::Zip } else { Format::Wad };
        replace_durably(Self::new(path, &[format], inputs)?.path, |out| Ok(out.write_all(bytes)?))
    }

    /// The first of `formats` is for a name that asks for none.
    fn new(path: &'a Path, formats: &[Format], inputs: &Inputs) -> Result<Self> {
        let check = || {
            ensure!(!inputs.contain(path), "this is one of the files being read, and wadscope never writes to those");
            let format = format_for(path, formats)?;
            ensure!(
                is_replaceable(path, format)?,
                "this is not a {} file, so wadscope will not replace it with one",
                format.name()
            );
            Ok(Self { path, format })
        };
        check().with_context(|| path.display().to_string())
    }
}

fn format_for(path: &Path, formats: &[Format]) -> Result<Format> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if let Some(format) = formats.iter().find(|format| format.extensions().contains(&extension.as_str())) {
        return Ok(*format);
    }
    let is_known =
        KNOWN_EXTENSIONS.contains(&extension.as_str()) || image::ImageFormat::from_extension(&extension).is_some();
    let offered: Vec<_> = formats.iter().map(|format| format!(".{}", format.extensions()[0])).collect();
    ensure!(!is_known, "this would not be a .{extension} file; name it {}", offered.join(" or "));
    Ok(formats[0])
}

/// Whether nothing would be lost but an older file of the same format.
fn is_replaceable(path: &Path, format: Format) -> Result<bool> {
    if !path.is_file() {
        return Ok(true);
    }
    let mut start = Vec::new();
    File::open(path)?.take(LONGEST_SIGNATURE).read_to_end(&mut start)?;
    Ok(start.is_empty() || format.starts(&start))
}

/// The files and folders that are being read.
pub(crate) struct Inputs(Vec<PathBuf>);

impl<'a> FromIterator<&'a PathBuf> for Inputs {
    fn from_iter<Paths: IntoIterator<Item = &'a PathBuf>>(paths: Paths) -> Self {
        Self(paths.into_iter().cloned().collect())
    }
}

impl Inputs {
    /// Whether there is a file at `path` that is an input, lies in one, or is linked to from inside one.
    fn contain(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        let mut seen = FxHashSet::default();
        let mut waiting = self.0.clone();
        while let Some(input) = waiting.pop() {
            let Ok(input) = input.canonicalize() else { continue };
            if real.starts_with(&input) {
                return true;
            }
            if seen.insert(input.clone()) {
                waiting.extend(folders_and_links_in(&input));
            }
        }
        false
    }
}

/// Nothing, for a file. Hidden entries such as `.git` are never read as part of a folder.
fn folders_and_links_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(|entry| entry.path())
}
