//! SRB2's colormaps: coloured light, and the colour that darkness fades to.

use glam::Vec3;
use wadscope_wad::{Face, Fields, Side, Slot, Tint};

use super::{Action, Lowering, is_binary};
use crate::{
    model::{GameRenderer, colour},
    specials::srb2::{
        COLORMAP,
        actions::numbers::{FADE_COLORMAP, SET_COLORMAP},
    },
};

const FULL_ALPHA: i32 = 25;
const LAST_ROW: i32 = 31;
const FIELDS: [&str; 8] = [
    "lightcolor",
    "lightalpha",
    "fadecolor",
    "fadealpha",
    "fadestart",
    "fadeend",
    "colormapfog",
    "colormapfadesprites",
];

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    let renderer = lowering.source.rules.drawn_as.unwrap_or(GameRenderer::OpenGl);
    for (id, sector) in
        map.sectors.entries().filter(|(_, sector)| sector.fields.iter().any(|(key, _)| FIELDS.contains(&key)))
    {
        lowering.sector(id).tint = lowering.effects.add_tint(Colormap::from_fields(&sector.fields).tint(renderer));
    }
    for action in
        actions.iter().filter(|action| is_binary(map) && [SET_COLORMAP, FADE_COLORMAP].contains(&action.special))
    {
        let Some(side) = lowering.control_side(action.line, Face::Front) else { continue };
        let tint = lowering.effects.add_tint(Colormap::from_names(side).tint(renderer));
        lowering.effects.executor_tints.insert(action.line, tint);
    }
    for action in actions.iter().filter(|action| action.special == COLORMAP) {
        let [target_tag, source_tag, ..] = action.args;
        let tint = if is_binary(map) {
            let Some(side) = lowering.control_side(action.line, Face::Front) else { continue };
            lowering.effects.add_tint(Colormap::from_names(side).tint(renderer))
        } else {
            let source = lowering.effects.tags.sectors(source_tag).first().copied().unwrap_or(action.front);
            lowering.sector(source).tint
        };
        for target in lowering.tagged_sectors(target_tag) {
            if !map.sectors[target].fields.flag("colormapprotected") {
                lowering.sector(target).tint = tint;
            }
        }
    }
}

/// Colours are 0xRRGGBB.
struct Colormap {
    light: i32,
    light_alpha: i32,
    fade: i32,
    fade_start: i32,
    fade_end: i32,
}

impl Colormap {
    fn from_fields(fields: &Fields) -> Self {
        let number = |key, default| fields.integer(key).unwrap_or(default);
        Self {
            light: number("lightcolor", 0),
            light_alpha: number("lightalpha", FULL_ALPHA),
            fade: number("fadecolor", 0),
            fade_start: number("fadestart", 0),
            fade_end: number("fadeend", LAST_ROW),
        }
    }

    /// The upper texture spells the light as `#RRGGBBa`, the lower the fade, and the middle its rows as `#Fssee`.
    fn from_names(side: &Side) -> Self {
        let spelt = |slot| side.texture(slot).and_then(|name| name.strip_prefix('#'));
        let colour_and_alpha = |slot| {
            let text = spelt(slot)?;
            let alpha = match text.as_bytes().get(6) {
                Some(letter @ b'A'..=b'Z') => i32::from(letter - b'A'),
                _ => FULL_ALPHA,
            };
            Some((i32::from_str_radix(text.get(..6)?, 16).ok()?, alpha))
        };
        let row = |digits: std::ops::Range<usize>| spelt(Slot::Middle)?.get(digits)?.parse().ok();
        let (light, light_alpha) = colour_and_alpha(Slot::Upper).unwrap_or_default();
        Self {
            light,
            light_alpha,
            fade: colour_and_alpha(Slot::Lower).map_or(0, |(fade, _)| fade),
            fade_start: row(1..3).unwrap_or(0),
            fade_end: row(3..5).unwrap_or(LAST_ROW),
        }
    }

    fn tint(&self, renderer: GameRenderer) -> Tint {
        let alpha = self.light_alpha.clamp(0, FULL_ALPHA) as f32 / FULL_ALPHA as f32;
        let strength = if renderer == GameRenderer::OpenGl { alpha.sqrt() } else { alpha };
        let start = self.fade_start.clamp(0, LAST_ROW - 1);
        Tint {
            keep: Vec3::splat(1.0 - strength),
            wash: colour(self.light) * strength,
            fade: colour(self.fade),
            fade_rows: [start as u8, self.fade_end.clamp(start + 1, LAST_ROW) as u8],
        }
    }
}
