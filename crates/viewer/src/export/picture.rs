//! Screenshots that say what they show.

use std::{fmt::Display, io::Write, path::Path};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use glam::UVec2;
use image::RgbImage;
use wadscope_geometry::World;

use super::text::printable;
use crate::{
    scene::{Setup, resources::Sources},
    view::{
        camera::{Camera, DEFAULT_FOV, Lens, Pose, default_stretch},
        style::{Layer, Shading, Style},
    },
};

pub(crate) const DEFAULT_PICTURE_SIZE: UVec2 = UVec2::new(1280, 720);
/// From 90 on, the encoder keeps colour at full resolution, which hard texel edges need.
const JPEG_QUALITY: u8 = 92;

/// What a picture shows, and the command that draws it again.
pub(crate) struct Caption {
    map: String,
    camera: String,
    pub(crate) command: String,
}

impl Caption {
    pub(crate) fn new(sources: &Sources, setup: &Setup, world: &World, camera: &Camera, style: &Style) -> Self {
        let map = &world.map().name;
        let mut command = CommandLine(vec!["wadscope".into(), "shot".into()]);
        command.add_sources(sources);
        command.option("map", map);
        command.add_camera(camera, world);
        command.add_style(style);
        command.add_setup(setup);
        command.0.extend(["-o".into(), "view.png".into()]);
        Self { map: printable(map), camera: Pose(camera.viewpoint).to_string(), command: command.for_a_shell() }
    }
}

/// The words of a command.
struct CommandLine(Vec<String>);

impl CommandLine {
    fn option(&mut self, name: &str, value: impl Display) {
        self.0.push(format!("--{name}={value}"));
    }

    /// The option once for each value.
    fn options(&mut self, name: &str, values: impl IntoIterator<Item: Display>) {
        values.into_iter().for_each(|value| self.option(name, value));
    }

    fn add_sources(&mut self, sources: &Sources) {
        for file in &sources.files {
            let looks_like_an_option = matches!(file.as_os_str().as_encoded_bytes(), [b'-' | b'+', ..]);
            let file = if looks_like_an_option { &Path::new(".").join(file) } else { file };
            self.0.push(file.display().to_string());
        }
        self.options("iwad", sources.iwad.as_deref().map(Path::display));
        self.options("game", sources.game.map(|game| game.name()));
        self.options("port", sources.port.map(|port| port.name()));
    }

    fn add_camera(&mut self, camera: &Camera, world: &World) {
        self.option("camera", Pose(camera.viewpoint));
        self.option("size", format!("{}x{}", camera.size.x, camera.size.y));
        match camera.lens {
            Lens::Perspective { fov: DEFAULT_FOV } => {}
            Lens::Perspective { fov } => self.option("fov", fov),
            Lens::Parallel { pixels_per_unit } => self.option("scale", pixels_per_unit),
        }
        if camera.stretch != default_stretch(world) {
            self.option("stretch", camera.stretch);
        }
    }

    fn add_style(&mut self, style: &Style) {
        if style.shading != Shading::Textured {
            self.option("view", name_of(&style.shading));
        }
        self.options("as-game", style.as_game.as_ref().map(name_of));
        self.options("filter", style.filter.as_ref().map(name_of));
        self.options("hide", Layer::value_variants().iter().filter(|layer| style.hides(**layer)).map(name_of));
        self.options("skill", style.things.skill);
        self.options("mode", style.things.mode.map(|mode| mode.name()));
        if style.full_bright {
            self.0.push("--fullbright".into());
        }
    }

    fn add_setup(&mut self, setup: &Setup) {
        self.options("set", &setup.assignments);
        self.options("script", setup.scripts.iter().map(|script| script.display()));
        self.options("activate", &setup.activate);
        for light in &setup.lights {
            let [x, y, z] = light.position.to_array();
            self.option("light", format!("{x:.1},{y:.1},{z:.1},{}", light.radius));
        }
        if setup.tics > 0 {
            self.option("tics", setup.tics);
        }
        if setup.run_archive_scripts {
            self.0.push("--run-scripts".into());
        }
        if setup.skips_acs {
            self.0.push("--no-acs".into());
        }
        if setup.fire {
            self.0.push("--fire".into());
        }
    }

    fn for_a_shell(&self) -> String {
        let words: Vec<_> = self.0.iter().map(|word| quoted(&printable(word))).collect();
        words.join(" ")
    }
}

fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

/// As one word for a shell. Map names come from files, and must stay text.
fn quoted(word: &str) -> String {
    if word.chars().all(|character| character.is_ascii_alphanumeric() || "-_=.,/:".contains(character)) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace(['"', '%', '$', '`'], "_"))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

pub(crate) fn write_png(out: &mut dyn Write, picture: &RgbImage, caption: &Caption) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    for (key, text) in
        [("Software", "wadscope"), ("Map", &caption.map), ("Camera", &caption.camera), ("Comment", &caption.command)]
    {
        encoder.add_itxt_chunk(key.into(), text.into())?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture)?;
    Ok(writer.finish()?)
}

pub(crate) fn jpeg_data_url(picture: &RgbImage) -> Result<String> {
    let mut jpeg = Vec::new();
    write_jpeg(&mut jpeg, picture)?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}

pub(super) fn write_jpeg(out: &mut dyn Write, picture: &RgbImage) -> Result<()> {
    let side = |pixels: u32| u16::try_from(pixels).ok().context("a JPEG is at most 65535 pixels a side");
    let encoder = jpeg_encoder::Encoder::new(out, JPEG_QUALITY);
    Ok(encoder.encode(picture, side(picture.width())?, side(picture.height())?, jpeg_encoder::ColorType::Rgb)?)
}
