//! What a sector gets from its own flat, type and light: glows, colours, and a light that changes.

use glam::Vec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Name, PlaneKind, Port, SectorId, Usage};

use super::{Source, zdoom::ColourReader};
use crate::{model::MapEffects, specials::LightEffect};

/// In Risen3D, the flats whose names start like this glow.
const LIQUIDS: &[&str] =
    &["NUKAGE", "LAVA", "BLOOD", "SLIME0", "FWATER", "SWATER", "FLTLAVA", "FLATHUH", "FLTSLUD", "X_001"];

pub(super) fn lower(source: Source, effects: &mut MapEffects, sectors: impl Iterator<Item = SectorId>) {
    let liquids_glow = effects.risen3d.has_marker || source.map.port == Some(Port::Risen3d);
    let mut colours = ColourReader::new(source);
    let mut glows = FxHashMap::default();
    for id in sectors {
        let sector = &source.map.sectors[id];
        let flat = sector.flat(PlaneKind::Floor).filter(|_| liquids_glow);
        let own_colours = colours.read(sector);
        let glow = flat.and_then(|flat| *glows.entry(flat).or_insert_with(|| glow_of(source, flat)));
        if effects.sectors[id].colours != own_colours || effects.sectors[id].glow != glow {
            effects.sectors[id].colours = own_colours;
            effects.sectors[id].glow = glow;
        }
        if sector.special != 0 {
            effects.light_effects.extend(light_effect(source, id).map(|effect| (id, effect)));
        }
    }
}

fn glow_of(source: Source, flat: &Name) -> Option<Vec3> {
    LIQUIDS.iter().find(|liquid| flat.starts_with(**liquid))?;
    let picture = &source.textures.find(Usage::Flat, flat)?.picture;
    let colour = Vec3::from(picture.average(0..picture.size().y));
    // A dull liquid glows in its hue, but less than a bright one.
    Some(colour / colour.max_element().max(1e-3).sqrt())
}

fn light_effect(Source { map, layout, rules, .. }: Source, id: SectorId) -> Option<LightEffect> {
    let sector = &map.sectors[id];
    let doom_type = rules.specials.doom_sector_type(sector.special)?;
    let darkest = layout.neighbours(map, id).map(|other| map.sectors[other].light).fold(sector.light, i32::min);
    let of_zdoom_type =
        || LightEffect::of_zdoom_type(rules.specials.zdoom_sector_type(sector.special)?, sector.light, darkest);
    LightEffect::of_type(doom_type, sector.light, darkest).or_else(of_zdoom_type)
}
