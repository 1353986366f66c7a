//! Screenshots that say what they show.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use image::RgbImage;
use wadscope_geometry::World;

use crate::{
    scene::Setup,
    scene::resources::Sources,
    view::camera::{Camera, DEFAULT_FOV, Lens, Pose, default_stretch},
    view::style::{Layer, Shading, Style},
};

/// What a picture shows, and the command that draws it again.
pub(crate) struct Caption {
    map: String,
    camera: String,
    pub(crate) command: String,
}

impl Caption {
    pub(crate) fn new(sources: &Sources, setup: &Setup, world: &World, camera: &Camera, style: &Style) -> Self {
        let (map, pose) = (world.map().name.to_string(), Pose(camera.viewpoint).to_string());
        let mut words: Vec<String> = vec!["wadscope".into(), "shot".into()];
        words.extend(sources.files.iter().map(|file| file.display().to_string()));
        let mut option = |name: &str, value: &dyn std::fmt::Display| words.push(format!("--{name}={value}"));
        sources.iwad.iter().for_each(|iwad| option("iwad", &iwad.display()));
        sources.game.iter().for_each(|game| option("game", &game.name()));
        option("map", &map);
        option("camera", &pose);
        option("size", &format!("{}x{}", camera.size.x, camera.size.y));
        match camera.lens {
            Lens::Perspective { fov: DEFAULT_FOV } => {}
            Lens::Perspective { fov } => option("fov", &fov),
            Lens::Parallel { pixels_per_unit } => option("scale", &pixels_per_unit),
        }
        if camera.stretch != default_stretch(world) {
            option("stretch", &camera.stretch);
        }
        if style.shading != Shading::Textured {
            option("view", &name_of(&style.shading));
        }
        style.filter.iter().for_each(|filter| option("filter", &name_of(filter)));
        Layer::value_variants()
            .iter()
            .filter(|layer| style.hides(**layer))
            .for_each(|layer| option("hide", &name_of(layer)));
        style.things.skill.iter().for_each(|skill| option("skill", skill));
        style.things.mode.iter().for_each(|mode| option("mode", &mode.name()));
        setup.scripts.iter().for_each(|script| option("script", &script.display()));
        setup.activate.iter().for_each(|line| option("activate", line));
        for lamp in &setup.lights {
            option(
                "light",
                &format!("{:.1},{:.1},{:.1},{}", lamp.position.x, lamp.position.y, lamp.position.z, lamp.radius),
            );
        }
        if setup.tics > 0 {
            option("tics", &setup.tics);
        }
        let flags =
            [(style.full_bright, "--fullbright"), (setup.run_archive_scripts, "--run-scripts"), (setup.fire, "--fire")];
        words.extend(flags.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.into()));
        words.extend(["-o".into(), "view.png".into()]);
        Self { map, camera: pose, command: words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ") }
    }
}

fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or(String::new(), |value| value.get_name().into())
}

/// As one word for a shell. Map names come from files, and must stay text.
fn quoted(word: &str) -> String {
    match word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.,/:".contains(c)) {
        true => word.into(),
        false if cfg!(windows) => format!("\"{}\"", word.replace(['"', '%', '$', '`'], "_")),
        false => format!("'{}'", word.replace('\'', r"'\''")),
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
