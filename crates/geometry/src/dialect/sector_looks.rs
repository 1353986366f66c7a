//! What a sector gets from its own flat, type and light: the glow of a liquid, and a light that changes.

use glam::Vec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Name, PlaneKind, SectorId, Usage};

use super::Source;
use crate::{model::MapEffects, specials::LightEffect};

/// The flats whose names start like this glow.
const LIQUIDS: &[&str] =
    &["NUKAGE", "LAVA", "BLOOD", "SLIME0", "FWATER", "SWATER", "FLTLAVA", "FLATHUH", "FLTSLUD", "X_001"];
/// Risen3D is the engine that has the glow. In the maps of others it is only a hint.
const HINT_OF_GLOW: f32 = 0.35;

pub(super) fn lower(source: Source, effects: &mut MapEffects, sectors: impl Iterator<Item = SectorId>) {
    let strength = if effects.risen3d.has_marker { 1.0 } else { HINT_OF_GLOW };
    let mut glows = FxHashMap::default();
    for id in sectors {
        let sector = &source.map.sectors[id];
        let flat = sector.flat(PlaneKind::Floor);
        effects.sectors[id].glow =
            flat.and_then(|flat| *glows.entry(flat).or_insert_with(|| glow_of(source, flat, strength)));
        if sector.special != 0 {
            effects.light_effects.extend(light_effect(source, id).map(|effect| (id, effect)));
        }
    }
}

fn glow_of(source: Source, flat: &Name, strength: f32) -> Option<Vec3> {
    LIQUIDS.iter().find(|liquid| flat.starts_with(**liquid))?;
    let picture = &source.textures.find(Usage::Flat, flat)?.picture;
    let colour = Vec3::from(picture.average(0..picture.size().y));
    // A dull liquid glows in its hue, but less than a bright one.
    Some(strength * colour / colour.max_element().max(1e-3).sqrt())
}

fn light_effect(Source { map, layout, rules, .. }: Source, id: SectorId) -> Option<LightEffect> {
    let sector = &map.sectors[id];
    let doom_type = rules.specials.doom_sector_type(sector.special)?;
    let darkest = layout.neighbours(map, id).map(|other| map.sectors[other].light).fold(sector.light, i32::min);
    LightEffect::of_type(doom_type, sector.light, darkest)
}
