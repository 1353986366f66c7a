//! SRB2's edge textures: overlays that snap to the top or bottom of a wall.

use glam::DVec2;

use crate::{Name, Value};

/// Which edge of a side. They are drawn in this order, later ones on top.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EdgeSlot {
    TopUpper,
    TopLower,
    BottomUpper,
    BottomLower,
}

impl EdgeSlot {
    pub const ALL: [Self; 4] = [Self::TopUpper, Self::TopLower, Self::BottomUpper, Self::BottomLower];

    pub fn name(self) -> &'static str {
        ["top_upper", "top_lower", "bottom_upper", "bottom_lower"][self as usize]
    }

    /// Splits `edge_top_upper_alpha` into its slot and `alpha`.
    pub(crate) fn of_key(key: &str) -> Option<(Self, &str)> {
        let rest = key.strip_prefix("edge_")?;
        Self::ALL.into_iter().find_map(|slot| Some((slot, rest.strip_prefix(slot.name())?.strip_prefix('_')?)))
    }

    /// Whether the picture hangs from the top of its wall, rather than standing on its bottom.
    pub fn hangs(self) -> bool {
        matches!(self, Self::TopUpper | Self::BottomUpper)
    }

    /// One-sided walls, 3D floors and polyobjects have only the outer two edges.
    pub fn is_outer(self) -> bool {
        matches!(self, Self::TopUpper | Self::BottomLower)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RenderStyle {
    #[default]
    Translucent,
    Add,
    Subtract,
    ReverseSubtract,
    Modulate,
    Fog,
}

impl RenderStyle {
    pub const ALL: [Self; 6] =
        [Self::Translucent, Self::Add, Self::Subtract, Self::ReverseSubtract, Self::Modulate, Self::Fog];

    pub fn name(self) -> &'static str {
        ["translucent", "add", "subtract", "reversesubtract", "modulate", "fog"][self as usize]
    }

    /// Editors write the empty string for the default.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|style| name.is_empty() || style.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    pub texture: Option<Name>,
    pub offset: DVec2,
    pub scale: DVec2,
    pub alpha: f64,
    pub style: RenderStyle,
    pub no_skew: bool,
    pub no_clip: bool,
    pub wrap: bool,
    /// The total number of copies; 0 leaves it to `wrap`.
    pub repeat_count: i32,
    /// The style that was named, if its name was not all in lower case.
    miscased_style: Option<RenderStyle>,
}

impl Edge {
    pub const DEFAULT: Self = Self {
        texture: None,
        offset: DVec2::ZERO,
        scale: DVec2::ONE,
        alpha: 1.0,
        style: RenderStyle::Translucent,
        no_skew: false,
        no_clip: false,
        wrap: false,
        repeat_count: 0,
        miscased_style: None,
    };

    /// SRB2 takes such a name for an unknown one.
    pub fn style_is_miscased(&self) -> bool {
        self.miscased_style == Some(self.style)
    }

    /// Every setting under its UDMF name, less the `edge_<slot>_` in front.
    pub fn settings(&self) -> [(&'static str, Value); 11] {
        [
            ("texture", Value::text(self.texture.as_deref().unwrap_or("-"))),
            ("offsetx", Value::Number(self.offset.x)),
            ("offsety", Value::Number(self.offset.y)),
            ("scalex", Value::Number(self.scale.x)),
            ("scaley", Value::Number(self.scale.y)),
            ("alpha", Value::Number(self.alpha)),
            ("renderstyle", Value::text(self.style.name())),
            ("noskew", Value::Flag(self.no_skew)),
            ("noclip", Value::Flag(self.no_clip)),
            ("wrap", Value::Flag(self.wrap)),
            ("repeatcnt", Value::Integer(self.repeat_count)),
        ]
    }

    /// Sets one of [`Self::settings`]. A bad value changes nothing; the error says what was expected.
    pub fn set(&mut self, setting: &str, value: &Value) -> Result<(), &'static str> {
        let number = value.number().ok_or("a finite number");
        let scale = value.number().filter(|scale| *scale != 0.0).ok_or("a finite number other than zero");
        match (setting, value) {
            ("texture", Value::Text(name)) => self.texture = Name::of_texture(name),
            ("texture", _) => return Err("a name in quotes"),
            ("offsetx", _) => self.offset.x = number?,
            ("offsety", _) => self.offset.y = number?,
            ("scalex", _) => self.scale.x = scale?,
            ("scaley", _) => self.scale.y = scale?,
            ("alpha", _) => self.alpha = number?.clamp(0.0, 1.0),
            ("repeatcnt", _) => self.repeat_count = number? as i32,
            ("renderstyle", value) => {
                let style = if let Value::Text(name) = value { RenderStyle::named(name) } else { None };
                self.style = style.ok_or("translucent, add, subtract, reversesubtract, modulate or fog")?;
                let is_miscased = matches!(value, Value::Text(name) if name.chars().any(char::is_uppercase));
                self.miscased_style = style.filter(|_| is_miscased);
            }
            ("noskew", Value::Flag(on)) => self.no_skew = *on,
            ("noclip", Value::Flag(on)) => self.no_clip = *on,
            ("wrap", Value::Flag(on)) => self.wrap = *on,
            ("noskew" | "noclip" | "wrap", _) => return Err("true or false"),
            _ => return Err("the name of an edge setting"),
        }
        Ok(())
    }
}
