//! The UDMF fields that colour a sector's planes, walls and sprites one by one, and the glows of GLDEFS.

use glam::Vec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Fields, Name, PlaneKind, Sector, Usage};

use crate::{
    dialect::Source,
    math::PerPlane,
    model::{MaterialColour, PlaneGlow, SectorColours, colour},
};

/// A glow that takes its colour from its picture has this much in its strongest channel.
const OWN_HUE_STRENGTH: f32 = 0.6;
/// As a glow's colour, this switches off the glow of the flat.
const NO_GLOW: i32 = -1;

pub(in crate::dialect) struct ColourReader<'a> {
    source: Source<'a>,
    /// A picture's mean hue takes a pass over its pixels.
    glows_of_flats: FxHashMap<&'a Name, Option<PlaneGlow>>,
}

impl<'a> ColourReader<'a> {
    pub(in crate::dialect) fn new(source: Source<'a>) -> Self {
        Self { source, glows_of_flats: FxHashMap::default() }
    }

    pub(in crate::dialect) fn read(&mut self, sector: &'a Sector) -> Option<Box<SectorColours>> {
        let rules = self.source.rules;
        let fields = Some(&sector.fields).filter(|fields| rules.walls.has_part_fields && !fields.is_empty());
        let mut colours = fields.map_or(SectorColours::NONE, by_fields);
        if rules.has_hardware_effects {
            colours.glows = PerPlane::from_fn(|kind| self.glow(sector, fields, kind).filter(|glow| glow.reach > 0.0));
        }
        (colours != SectorColours::NONE).then(|| Box::new(colours))
    }

    fn glow(&mut self, sector: &'a Sector, fields: Option<&Fields>, kind: PlaneKind) -> Option<PlaneGlow> {
        let [colour_key, height_key] = PlaneGlow::KEYS[kind];
        let source = self.source;
        match fields.and_then(|fields| fields.integer(colour_key)).unwrap_or(0) {
            NO_GLOW => None,
            0 => {
                let flat = sector.flat(kind).filter(|_| source.textures.has_glows())?;
                *self.glows_of_flats.entry(flat).or_insert_with(|| glow_of_flat(source, flat))
            }
            rgb => Some(PlaneGlow { colour: colour(rgb), reach: fields?.number(height_key)? }),
        }
    }
}

fn glow_of_flat(Source { textures, .. }: Source, flat: &Name) -> Option<PlaneGlow> {
    let id = textures.id(Usage::Flat, flat)?;
    let glow = textures.glow(id)?;
    let own_hue = || {
        let picture = &textures.get(id)?.picture;
        let mean = Vec3::from(picture.average(0..picture.size().y));
        (mean != Vec3::ZERO).then(|| mean * OWN_HUE_STRENGTH / mean.max_element())
    };
    Some(PlaneGlow { colour: glow.colour.or_else(own_hue)?, reach: glow.height })
}

fn by_fields(fields: &Fields) -> SectorColours {
    let multiply = |key| fields.integer(key).map_or(Vec3::ONE, colour);
    let add = |key| fields.integer(key).map_or(Vec3::ZERO, colour);
    let material = |multiply_key, add_key| MaterialColour { multiply: multiply(multiply_key), add: add(add_key) };
    SectorColours {
        flats: PerPlane {
            floor: material("color_floor", "coloradd_floor"),
            ceiling: material("color_ceiling", "coloradd_ceiling"),
        },
        walls: PerPlane { floor: multiply("color_wallbottom"), ceiling: multiply("color_walltop") },
        added_to_walls: add("coloradd_walls"),
        sprites: material("color_sprites", "coloradd_sprites"),
        ..SectorColours::NONE
    }
}
