//! What a kind of thing is and how it looks at rest, whichever language defined it.

use std::fmt;

use glam::DVec2;

use super::Animation;
use crate::{LightKind, Name, RenderStyle};

/// One kind of thing.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorDef {
    /// As its author spelt it. Empty for a thing that the engine uses up as the map loads, such as a slope thing.
    pub class: String,
    /// What editors call it, if it is one of the game's own.
    pub title: Option<&'static str>,
    /// `None` if it is built in.
    pub defined_at: Option<Place>,
    /// The class that the map asks for, if this one replaces it.
    pub replaces: Option<String>,
    /// The class whose look it has, if all that it does is to put one of those in its place.
    pub spawns: Option<String>,
    /// Why it could not be read.
    pub flaw: Option<String>,
    /// The class that is seen, and then each ancestor. Lights and models are attached by these names.
    pub lineage: Vec<Name>,
    pub category: ThingCategory,
    pub flags: ActorFlags,
    pub health: i32,
    pub radius: f64,
    pub height: f64,
    /// The share of the map's gravity that pulls on it.
    pub gravity: f64,
    /// A negative one mirrors its sprite.
    pub scale: DVec2,
    pub style: ActorStyle,
    pub alpha: f64,
    /// The colour of a stencil.
    pub fill: [u8; 3],
    /// Ranges of the palette to recolour, in ZDoom's notation.
    pub translation: Vec<String>,
    /// It is itself a light, with its colour and sizes in its arguments.
    pub light: Option<LightKind>,
    /// These take the place of a placed thing's own.
    pub args: Option<[i32; 5]>,
    pub animation: Animation,
    /// What it shows instead if it is placed dormant.
    pub dormant_animation: Option<Animation>,
}

impl Default for ActorDef {
    /// ZDoom's `Actor`.
    fn default() -> Self {
        Self {
            class: String::new(),
            title: None,
            defined_at: None,
            replaces: None,
            spawns: None,
            flaw: None,
            lineage: Vec::new(),
            category: ThingCategory::Other,
            flags: ActorFlags::empty(),
            health: 1000,
            radius: 20.0,
            height: 16.0,
            gravity: 1.0,
            scale: DVec2::ONE,
            style: ActorStyle::Normal,
            alpha: 1.0,
            fill: [0; 3],
            translation: Vec::new(),
            light: None,
            args: None,
            animation: Animation::default(),
            dormant_animation: None,
        }
    }
}

impl ActorDef {
    /// Whether it is of a class, or descends from it.
    pub(super) fn is_a(&self, class: &str) -> bool {
        self.lineage.iter().any(|name| name.eq_ignore_ascii_case(class))
    }

    /// Whether its flags let any of its frames be seen.
    pub fn is_drawn(&self) -> bool {
        !self.flags.intersects(ActorFlags::INVISIBLE | ActorFlags::NOSECTOR)
    }

    /// Whether the game shows a sprite for it.
    pub fn has_sprite(&self) -> bool {
        self.is_drawn() && self.style.shows_at(self.alpha) && self.animation.shows_anything()
    }
}

/// A line of a file of definitions.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Place {
    pub(crate) fn new(file: &str, line: usize) -> Self {
        Self { file: file.into(), line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}", self.file, self.line)
    }
}

bitflags::bitflags! {
    /// The flags that bear on how a thing looks or is counted, by ZDoom's names.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ActorFlags: u32 {
        const SOLID = 1;
        const ISMONSTER = 1 << 1;
        const COUNTKILL = 1 << 2;
        const COUNTITEM = 1 << 3;
        const SPAWNCEILING = 1 << 4;
        const NOGRAVITY = 1 << 5;
        const NOINTERACTION = 1 << 6;
        const FLOATBOB = 1 << 7;
        /// Other things can come to rest on it.
        const ACTLIKEBRIDGE = 1 << 8;
        const INVISIBLE = 1 << 9;
        const NOSECTOR = 1 << 10;
        const BRIGHT = 1 << 11;
        /// Its first frame is never cut short.
        const SYNCHRONIZED = 1 << 12;
        const WALLSPRITE = 1 << 13;
        const FLATSPRITE = 1 << 14;
        /// SRB2's: upright, and along the way that the thing faces.
        const PAPERSPRITE = 1 << 15;
        const ROLLSPRITE = 1 << 16;
        const XFLIP = 1 << 17;
        const YFLIP = 1 << 18;
        // Those of a thing that is a light.
        const SPOT = 1 << 19;
        const SUBTRACTIVE = 1 << 20;
        const ADDITIVE = 1 << 21;
        const NOSHADOWMAP = 1 << 22;
        const DONTLIGHTACTORS = 1 << 23;
        const DONTLIGHTMAP = 1 << 24;
        const ATTENUATE = 1 << 25;
    }
}

impl ActorFlags {
    /// In any letter case, with or without a class before it. Empty for one that has no bearing here.
    pub(super) fn named(name: &str) -> Self {
        Self::from_name(&Name::new(name.rsplit('.').next().unwrap_or(name))).unwrap_or_default()
    }
}

/// What a thing is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ThingCategory {
    Start,
    Monster,
    Weapon,
    Key,
    Item,
    Decoration,
    Light,
    Sound,
    Camera,
    Teleport,
    /// A place for scripts and monsters to refer to.
    Spot,
    Path,
    Trigger,
    /// It shapes the map: a slope, a polyobject, a portal or a bridge.
    Structure,
    /// It gives off particles or other things.
    Effect,
    Other,
}

impl ThingCategory {
    pub const ALL: &[Self] = &[
        Self::Start,
        Self::Monster,
        Self::Weapon,
        Self::Key,
        Self::Item,
        Self::Decoration,
        Self::Light,
        Self::Sound,
        Self::Camera,
        Self::Teleport,
        Self::Spot,
        Self::Path,
        Self::Trigger,
        Self::Structure,
        Self::Effect,
        Self::Other,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Monster => "monster",
            Self::Weapon => "weapon",
            Self::Key => "key",
            Self::Item => "item",
            Self::Decoration => "decoration",
            Self::Light => "light",
            Self::Sound => "sound",
            Self::Camera => "camera",
            Self::Teleport => "teleport",
            Self::Spot => "spot",
            Self::Path => "path",
            Self::Trigger => "trigger",
            Self::Structure => "structure",
            Self::Effect => "effect",
            Self::Other => "other",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|category| category.name() == name)
    }
}

/// How a sprite combines with what is behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActorStyle {
    Hidden,
    /// Its alpha does not count.
    Normal,
    Fuzzy,
    Blended(RenderStyle),
    /// Its outline, filled with one colour. Without a style, its alpha does not count.
    Stencil(Option<RenderStyle>),
    /// One colour, as dense as the sprite is bright.
    Shaded(RenderStyle),
    /// A faint black stencil.
    Shadow,
}

impl ActorStyle {
    /// By its name in DECORATE, ZScript or UDMF.
    pub fn named(name: &str) -> Option<Self> {
        let name = Name::new(name);
        Some(match name.trim_start_matches("STYLE_") {
            "NONE" => Self::Hidden,
            // Lost souls are as clear as a setting says, and in Doom they are solid.
            "NORMAL" | "SOULTRANS" => Self::Normal,
            "FUZZY" | "OPTFUZZY" => Self::Fuzzy,
            "TRANSLUCENT" => Self::Blended(RenderStyle::Translucent),
            "ADD" | "ADDITIVE" | "COLORADD" => Self::Blended(RenderStyle::Add),
            // ZDoom takes the sprite from what is behind it, which SRB2 calls the reverse.
            "SUBTRACT" | "SUBTRACTIVE" => Self::Blended(RenderStyle::ReverseSubtract),
            "MULTIPLY" => Self::Blended(RenderStyle::Modulate),
            "STENCIL" => Self::Stencil(None),
            "TRANSLUCENTSTENCIL" => Self::Stencil(Some(RenderStyle::Translucent)),
            "ADDSTENCIL" => Self::Stencil(Some(RenderStyle::Add)),
            "SHADED" => Self::Shaded(RenderStyle::Translucent),
            "ADDSHADED" => Self::Shaded(RenderStyle::Add),
            "SHADOW" => Self::Shadow,
            _ => return None,
        })
    }

    /// The blend that a thing's alpha goes into; `None` if its alpha does not count.
    pub fn blend(self) -> Option<RenderStyle> {
        match self {
            Self::Blended(style) | Self::Shaded(style) => Some(style),
            Self::Stencil(style) => style,
            Self::Hidden | Self::Normal | Self::Fuzzy | Self::Shadow => None,
        }
    }

    pub fn shows_at(self, alpha: f64) -> bool {
        self != Self::Hidden && (alpha > 0.0 || self.blend().is_none())
    }
}
