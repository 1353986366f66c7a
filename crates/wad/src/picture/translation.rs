//! ZDoom's ways of recolouring a picture: those of a patch in TEXTURES, and an actor's `Translation`.

use glam::Vec3;

use super::{ALPHA, Palette, Picture};

/// Hexen's ice, from dark to light.
const ICE: [[u8; 3]; 16] = [
    [10, 8, 18],
    [15, 15, 26],
    [20, 16, 36],
    [30, 26, 46],
    [40, 36, 57],
    [50, 46, 67],
    [59, 57, 78],
    [69, 67, 88],
    [79, 77, 99],
    [89, 87, 109],
    [99, 97, 120],
    [109, 107, 130],
    [118, 118, 141],
    [128, 128, 151],
    [138, 138, 162],
    [148, 148, 172],
];
/// How much red, green and blue add to ZDoom's grey.
const GREY_WEIGHTS: Vec3 = Vec3::new(77.0 / 256.0, 143.0 / 256.0, 37.0 / 256.0);
/// The ends of a gradient may be this many times as bright as white.
const BRIGHTEST_END: f32 = 2.0;
/// The amount at which `Desaturate` leaves only grey.
const FULL_DESATURATION: f32 = 31.0;
const WHITE: f32 = 255.0;

/// A change of a picture's colours.
#[derive(Debug, Clone, PartialEq)]
pub struct Translation(Kind);

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    /// Parts of the palette are replaced. A later range overrides an earlier one.
    Ranges(Vec<Range>),
    Whole(Recolouring),
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Range {
    /// Palette indices, in either order.
    ends: [u8; 2],
    target: Target,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Target {
    Indices([u8; 2]),
    Colours([Vec3; 2]),
    Recoloured(Recolouring),
}

/// Colours are from 0 to 255.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Recolouring {
    /// Black becomes the first colour, and white the second.
    Gradient([Vec3; 2]),
    Ice,
    Desaturated(f32),
    Multiplied(Vec3),
    Mixed(Vec3, f32),
}

impl Translation {
    /// From one name such as `ice` or `gold`, or from ranges such as `112:127=176:191`. `None` if one is malformed.
    pub fn parse(ranges: &[&str]) -> Option<Self> {
        match ranges {
            [name] if !name.contains(':') => Self::named(name),
            _ => Some(Self(Kind::Ranges(ranges.iter().map(|range| Range::parse(range)).collect::<Option<_>>()?))),
        }
    }

    fn named(name: &str) -> Option<Self> {
        let from_black = |red, green, blue| Self::gradient([Vec3::ZERO, Vec3::new(red, green, blue)]);
        Some(match name.to_ascii_lowercase().as_str() {
            "ice" => Self(Kind::Whole(Recolouring::Ice)),
            "inverse" => Self::gradient([Vec3::ONE, Vec3::ZERO]),
            "gold" => from_black(1.5, 0.75, 0.0),
            "red" => from_black(1.5, 0.0, 0.0),
            "green" => from_black(1.25, 1.5, 1.0),
            "blue" => from_black(0.0, 0.0, 1.5),
            _ => return None,
        })
    }

    /// The ends are in units of white.
    pub(crate) fn gradient(ends: [Vec3; 2]) -> Self {
        Self(Kind::Whole(Recolouring::gradient(ends)))
    }

    pub(crate) fn desaturated(amount: f32) -> Self {
        Self(Kind::Whole(Recolouring::Desaturated(amount.clamp(1.0, FULL_DESATURATION) / FULL_DESATURATION)))
    }

    /// Without an amount, the colour multiplies the picture's.
    pub(crate) fn blend(colour: [u8; 3], amount: Option<f32>) -> Self {
        let colour = vector(colour);
        let mixed = |amount: f32| Recolouring::Mixed(colour, amount.clamp(0.0, 1.0));
        Self(Kind::Whole(amount.map_or(Recolouring::Multiplied(colour), mixed)))
    }

    /// The colours that are worked out before the first pixel.
    pub(crate) fn setup_cost(&self) -> u64 {
        match &self.0 {
            Kind::Ranges(ranges) => Palette::SIZE as u64 * (ranges.len() as u64 + 1),
            Kind::Whole(_) => 0,
        }
    }

    /// Ranges need a palette, and change nothing without one. They take each pixel for its nearest colour in it.
    pub(crate) fn apply(&self, picture: &mut Picture, palette: Option<&Palette>) {
        let pixels = picture.pixels.iter_mut().filter(|pixel| pixel[ALPHA] != 0);
        let colours = pixels.filter_map(|pixel| pixel.first_chunk_mut::<3>());
        match (&self.0, palette) {
            (Kind::Whole(recolouring), _) => {
                colours.for_each(|colour| *colour = bytes(recolouring.of(vector(*colour))))
            }
            (Kind::Ranges(ranges), Some(palette)) => {
                let mut table = *palette.colours();
                ranges.iter().for_each(|range| range.fill(&mut table, palette));
                colours.for_each(|colour| *colour = table[usize::from(palette.nearest(*colour))]);
            }
            (Kind::Ranges(_), None) => {}
        }
    }
}

impl Range {
    fn parse(text: &str) -> Option<Self> {
        let (source, target) = text.split_once('=')?;
        let target = target.trim_start();
        let index = |number: f32| u8::try_from(number as i32).ok();
        let indices = |text| numbers(text).and_then(|[from, to]| Some([index(from)?, index(to)?]));
        let pair = |text| numbers(text).map(|parts: [f32; 6]| [&parts[..3], &parts[3..]].map(Vec3::from_slice));
        let target = match target.split_at_checked(1)? {
            ("[", rest) => Target::Colours(pair(rest)?),
            ("%", rest) => Target::Recoloured(Recolouring::gradient(pair(rest)?)),
            ("#", rest) => Target::Recoloured(Recolouring::Gradient([Vec3::ZERO, numbers(rest)?.into()])),
            ("@", rest) => {
                let [percent, red, green, blue] = numbers(rest)?;
                Target::Recoloured(Recolouring::Mixed(Vec3::new(red, green, blue), percent / 100.0))
            }
            _ => Target::Indices(indices(target)?),
        };
        Some(Self { ends: indices(source)?, target })
    }

    fn fill(self, table: &mut [[u8; 3]; Palette::SIZE], palette: &Palette) {
        let [start, end] = self.ends;
        let stock = |index: u8| vector(palette.colours()[usize::from(index)]);
        for index in start.min(end)..=start.max(end) {
            let share = f32::from(index.abs_diff(start)) / f32::from(end.abs_diff(start).max(1));
            table[usize::from(index)] = bytes(match self.target {
                Target::Indices([from, to]) => {
                    stock((f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8)
                }
                Target::Colours([from, to]) => from.lerp(to, share),
                Target::Recoloured(Recolouring::Gradient([dark, light])) if start > end => {
                    Recolouring::Gradient([light, dark]).of(stock(index))
                }
                Target::Recoloured(recolouring) => recolouring.of(stock(index)),
            });
        }
    }
}

impl Recolouring {
    fn gradient(ends: [Vec3; 2]) -> Self {
        Self::Gradient(ends.map(|end| end.clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST_END)) * WHITE))
    }

    fn of(self, colour: Vec3) -> Vec3 {
        let grey = colour.dot(GREY_WEIGHTS).min(WHITE);
        match self {
            Self::Gradient([dark, light]) => dark.lerp(light, grey / WHITE),
            Self::Ice => vector(ICE[grey as usize * ICE.len() / 256]),
            Self::Desaturated(amount) => colour.lerp(Vec3::splat(grey), amount),
            Self::Multiplied(factor) => colour * factor / WHITE,
            Self::Mixed(other, amount) => colour.lerp(other, amount),
        }
    }
}

/// Exactly `N` numbers, whatever brackets, commas and colons part them.
fn numbers<const N: usize>(text: &str) -> Option<[f32; N]> {
    let words = text.split(|c: char| c.is_whitespace() || "[],:".contains(c)).filter(|word| !word.is_empty());
    let parsed = words.map(|word| word.parse().ok().filter(|number: &f32| number.is_finite()));
    parsed.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn vector(colour: [u8; 3]) -> Vec3 {
    colour.map(f32::from).into()
}

fn bytes(colour: Vec3) -> [u8; 3] {
    colour.round().to_array().map(|channel| channel as u8)
}
