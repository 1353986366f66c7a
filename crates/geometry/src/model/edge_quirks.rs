//! Where SRB2's two renderers draw an edge otherwise than its documentation says.
//!
//! The builder asks [`EdgeQuirk::applies`] when it draws as the game, and the inspector asks it to say what would
//! differ. `docs/edge-textures.md` has a row for each.

use glam::DVec2;
use wadscope_wad::{Edge, EdgeSlot, PlaneKind, RenderStyle, SectorId, Texture};

use super::{
    GameRenderer::{self, OpenGl, Software},
    Model,
};

/// The kind of wall that an edge lies on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum EdgeWall {
    OneSided {
        /// Its height, if there is sky above or below it.
        height_against_sky: Option<f64>,
    },
    /// An upper or a lower wall.
    Step {
        kind: PlaneKind,
        has_texture: bool,
    },
    Floor3d {
        /// The side that it lies on has another x offset than the control side.
        offsets_differ: bool,
    },
    Polyobject {
        has_middle: bool,
    },
}

impl EdgeWall {
    pub(crate) fn one_sided(model: &Model, sector: SectorId) -> Self {
        let meets_sky = PlaneKind::BOTH.into_iter().any(|kind| model.is_sky(sector, kind));
        let [floor, ceiling] = PlaneKind::BOTH.map(|kind| model.map.sectors[sector].height(kind));
        Self::OneSided { height_against_sky: meets_sky.then_some(ceiling - floor) }
    }
}

/// All that decides which quirks an edge meets.
#[derive(Clone, Copy)]
pub(crate) struct EdgeCase<'a> {
    pub(crate) edge: &'a Edge,
    pub(crate) slot: EdgeSlot,
    pub(crate) texture: Option<&'a Texture>,
    /// The edge's offset and its side's together, as far as they have scrolled.
    pub(crate) offset: DVec2,
    pub(crate) wall: EdgeWall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EdgeQuirk {
    NeedsWallTexture,
    IgnoresNoClip,
    OverhangsSky,
    UncutWithoutMiddle,
    WrapsOnceOnLowerWall,
    WrapsByBuildSector,
    WrapsWithoutOffset,
    HangsBelowPolyobject,
    TakesOffsetFromWall,
    MirrorsOffset,
    RoundsAlpha,
    HasSolidTexels,
    NeedsLowerCaseStyle,
    FogIsTranslucent,
    FogIsUnseen,
    BlendsAtFullBrightness,
}

impl EdgeQuirk {
    pub(crate) const ALL: [Self; 16] = [
        Self::NeedsWallTexture,
        Self::IgnoresNoClip,
        Self::OverhangsSky,
        Self::UncutWithoutMiddle,
        Self::WrapsOnceOnLowerWall,
        Self::WrapsByBuildSector,
        Self::WrapsWithoutOffset,
        Self::HangsBelowPolyobject,
        Self::TakesOffsetFromWall,
        Self::MirrorsOffset,
        Self::RoundsAlpha,
        Self::HasSolidTexels,
        Self::NeedsLowerCaseStyle,
        Self::FogIsTranslucent,
        Self::FogIsUnseen,
        Self::BlendsAtFullBrightness,
    ];

    /// Those under which the edge is not drawn at all.
    pub(crate) const HIDING: [Self; 2] = [Self::NeedsWallTexture, Self::FogIsUnseen];

    pub(crate) fn applies(self, case: &EdgeCase, renderer: GameRenderer) -> bool {
        let EdgeCase { edge, slot, texture, offset, wall } = *case;
        let wraps = edge.wrap && edge.repeat_count <= 0;
        let is_lower_wall = matches!(wall, EdgeWall::Step { kind: PlaneKind::Floor, .. });
        let is_polyobject = matches!(wall, EdgeWall::Polyobject { .. });
        let style = if edge.style_is_miscased() { RenderStyle::Translucent } else { edge.style };
        match self {
            Self::NeedsWallTexture => matches!(wall, EdgeWall::Step { has_texture: false, .. }),
            Self::IgnoresNoClip => edge.no_clip && matches!(wall, EdgeWall::OneSided { .. } | EdgeWall::Step { .. }),
            Self::OverhangsSky => renderer == OpenGl && case.may_overhang_sky(),
            Self::UncutWithoutMiddle => !edge.no_clip && wall == EdgeWall::Polyobject { has_middle: false },
            Self::WrapsOnceOnLowerWall => wraps && is_lower_wall,
            Self::WrapsByBuildSector => wraps && is_polyobject,
            Self::WrapsWithoutOffset => wraps && offset.y != 0.0 && !is_lower_wall && !is_polyobject,
            Self::HangsBelowPolyobject => {
                renderer == OpenGl && is_polyobject && edge.no_skew && slot == EdgeSlot::BottomLower
            }
            Self::TakesOffsetFromWall => renderer == OpenGl && wall == EdgeWall::Floor3d { offsets_differ: true },
            Self::MirrorsOffset => renderer == Software && edge.scale.x < 0.0 && offset.x != 0.0,
            Self::RoundsAlpha => (rounded_alpha(edge.alpha, renderer) - edge.alpha).abs() > 1e-4,
            Self::HasSolidTexels => texture.is_some_and(|texture| texture.is_translucent),
            Self::NeedsLowerCaseStyle => style != edge.style,
            Self::FogIsTranslucent => renderer == OpenGl && style == RenderStyle::Fog,
            Self::FogIsUnseen => renderer == Software && style == RenderStyle::Fog,
            Self::BlendsAtFullBrightness => {
                let is_blended = style != RenderStyle::Translucent || rounded_alpha(edge.alpha, renderer) < 1.0;
                renderer == Software && is_blended && style != RenderStyle::Fog
            }
        }
    }

    pub(crate) fn explain(self) -> &'static str {
        match self {
            Self::NeedsWallTexture => "the game draws no edge on a wall that has no texture",
            Self::IgnoresNoClip => "the game ignores noclip on an ordinary wall",
            Self::OverhangsSky => "the game's OpenGL renderer does not cut it where a one-sided wall meets the sky",
            Self::UncutWithoutMiddle => "the game does not cut it on a polyobject side that has no middle texture",
            Self::WrapsOnceOnLowerWall => "the game draws one copy here despite wrap; set repeatcnt instead",
            Self::WrapsByBuildSector => {
                "the game counts wrap's copies from the sector that the polyobject was built in; set repeatcnt instead"
            }
            Self::WrapsWithoutOffset => "the game counts wrap's copies without the y offset, which can leave a gap",
            Self::HangsBelowPolyobject => "the game's OpenGL renderer hangs it below the polyobject",
            Self::TakesOffsetFromWall => {
                "the game's OpenGL renderer adds the x offset of the side that it lies on, not the control side's"
            }
            Self::MirrorsOffset => "the game's software renderer negates the x offset of a mirrored edge",
            Self::RoundsAlpha => "the game rounds alpha to tenths",
            Self::HasSolidTexels => "the game draws each half-clear texel as a solid one",
            Self::NeedsLowerCaseStyle => "the game knows a style only in lower case, and draws this as translucent",
            Self::FogIsTranslucent => "the game's OpenGL renderer draws fog as translucent",
            Self::FogIsUnseen => "the game's software renderer draws no fog edge",
            Self::BlendsAtFullBrightness => "the game's software renderer draws a blended edge at full brightness",
        }
    }
}

impl EdgeCase<'_> {
    fn may_overhang_sky(&self) -> bool {
        let EdgeWall::OneSided { height_against_sky: Some(wall_height) } = self.wall else { return false };
        let copy_height = self.texture.map_or(0.0, |texture| texture.size.y) / self.edge.scale.y.abs();
        let copies = f64::from(self.edge.repeat_count.max(1));
        self.offset.y != 0.0 || self.edge.wrap || copies * copy_height > wall_height
    }
}

/// The game has ten levels of translucency. OpenGL never goes under the last.
pub(crate) fn rounded_alpha(alpha: f64, renderer: GameRenderer) -> f64 {
    let level = (10.0 * (1.0 - alpha) - 0.5).ceil();
    let last_level = if renderer == OpenGl { 9.0 } else { 10.0 };
    1.0 - level.clamp(0.0, last_level) / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_quirk() {
        let manual = include_str!("../../../../docs/edge-textures.md").to_lowercase().replace('`', "");
        for quirk in EdgeQuirk::ALL {
            assert!(manual.contains(&quirk.explain().to_lowercase()), "{quirk:?}");
        }
    }
}
