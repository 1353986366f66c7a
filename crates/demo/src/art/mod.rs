//! The demo's pictures. Each is a function from a texel's place to its colour.

mod ground;
mod icon;
mod masonry;
mod noise;
mod ornament;
mod palette;
mod signs;
mod sky;
mod sprites;
mod trims;

use glam::{DVec2, dvec2};
use image::RgbaImage as Picture;

use self::palette::{Colour, SAND, SLATE, TERRACOTTA};
pub(super) use self::{
    icon::icon,
    ornament::WEDGE_WIDTH,
    signs::{SIGN_SCALE, sign},
};

pub(super) fn textures() -> impl Iterator<Item = (String, Picture)> {
    let textures = [
        ("ASHLAR", masonry::courses(SAND, dvec2(64.0, 32.0))),
        ("SLATE", masonry::courses(SLATE, dvec2(32.0, 16.0))),
        ("BRICK", masonry::courses(TERRACOTTA, dvec2(128.0 / 6.0, 8.0))),
        ("PAVING", masonry::paving()),
        ("PLASTER", masonry::plaster()),
        ("PLANKS", masonry::planks()),
        ("METAL", masonry::metal()),
        ("GRASS", ground::grass()),
        ("EARTH", ground::earth()),
        ("ROCK", ground::rock(palette::STONE, 32.0)),
        ("BASALT", ground::rock(palette::BASALT, 128.0 / 6.0)),
        ("COBBLES", ground::cobbles()),
        ("WATER", ground::ripples(palette::WATER)),
        // Flats glow if they are named like Doom's liquids.
        ("NUKAGE", ground::ripples(palette::AQUA)),
        ("LAVA", ground::lava()),
        ("DOME", ornament::dome()),
        ("MOSAIC", ornament::mosaic()),
        ("WINDOW", ornament::window()),
        ("BANNER", ornament::banner()),
        ("LATTICE", ornament::lattice()),
        ("GRASSLIP", trims::grass_lip()),
        ("IVY", trims::ivy()),
        ("MOSS", trims::moss()),
        ("GRIME", trims::grime()),
        ("FRIEZE", trims::frieze()),
        ("BAND", trims::band()),
        ("COPING", trims::coping()),
        ("SKIRTING", trims::skirting()),
        ("CHEVRON", trims::chevron()),
        ("BUNTING", trims::bunting()),
        ("GLOW", trims::glow()),
        ("PRISM", trims::prism()),
        ("SKY1", sky::evening()),
        ("SKY2", sky::noon()),
    ];
    textures.into_iter().map(|(name, picture)| (name.into(), picture))
}

/// They replace the sprites of Doom's things, and then SRB2's.
pub(super) fn sprites() -> impl Iterator<Item = (String, Picture)> {
    let sprites = [
        ("PLAY", sprites::pennant()),
        ("TRE1", sprites::bush()),
        ("TRE2", sprites::cypress()),
        ("TBLU", sprites::crystal()),
        ("BUS2", sprites::bush()),
        ("TRE5", sprites::cypress()),
        ("FWR1", sprites::flowers()),
    ];
    let flames = ('A'..='D').zip(0..).map(|(letter, frame)| (format!("TRED{letter}0"), sprites::brazier(frame)));
    sprites.into_iter().map(|(name, picture)| (format!("{name}A0"), picture)).chain(flames)
}

/// `colour` is given the middle of each texel, with y downward.
fn paint(width: u32, height: u32, colour: impl Fn(DVec2) -> Colour) -> Picture {
    Picture::from_fn(width, height, |x, y| colour(dvec2(x.into(), y.into()) + 0.5))
}

/// From 0 at `start` to 1 at `end`, easing in and out.
fn ease(start: f64, end: f64, value: f64) -> f64 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The signed distance to the nearest multiple of `period`.
fn repeat(value: f64, period: f64) -> f64 {
    value - period * (value / period).round()
}
