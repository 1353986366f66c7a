//! How each game wraps a picture around the horizon.

use glam::DVec2;
use rustc_hash::FxHashMap;
use wadscope_wad::{
    CubeSky, Dialect, Face, Game, LineId, Name, PlaneKind, Port, SectorId, SkyLayer, Slot, Texture, Usage,
};

use super::{Lowering, Source};
use crate::{
    math::PerPlane,
    model::{GameRenderer, MapEffects, Sky, SkyShape},
    specials::zdoom,
};

/// The columns in a full turn.
const TURN: f64 = 1024.0;
/// Doom's screen is 160 pixels from the eye, and shows the sky pixel for pixel.
const ROWS_PER_TANGENT: f64 = 160.0;
/// SRB2's dome is round for a picture of this height, and is stretched for any other.
const ROUND_DOME_ROWS: f64 = 200.0;
/// The size of Doom's own skies, and of the placeholder.
const USUAL_SIZE: DVec2 = DVec2::new(256.0, 128.0);
/// So many of their rows lie below the horizon.
const ROWS_BELOW_HORIZON: f64 = 28.0;
/// A sky at least this tall has this row on the horizon.
const TALL_SKY: f64 = 200.0;
/// MBF adds a transferred sky's x offset to the view's angle, of which this much makes a turn.
const OFFSET_PER_TURN: f64 = 65536.0;
/// How far beyond the furthest floor or ceiling the sky is closed off.
const MARGIN: f64 = 8192.0;
/// The UDMF fields that name a plane's first and second sky.
const SKY_KEYS: PerPlane<[&str; 2]> =
    PerPlane { floor: ["skyfloor", "skyfloor2"], ceiling: ["skyceiling", "skyceiling2"] };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handedness {
    Plain,
    Mirrored,
}

/// What decides the sky of a plane. A name that is left out is the map's own.
#[derive(Default, Clone, PartialEq, Eq, Hash)]
struct SkyChoice {
    names: [Option<Name>; 2],
    shows_second: bool,
}

pub(super) fn of_level(source: Source) -> Vec<Sky> {
    source.chosen_sky(&SkyChoice::default())
}

impl Source<'_> {
    fn is_for_zdoom(&self) -> bool {
        self.map.dialect() == Dialect::ZDoom || self.map.port == Some(Port::ZDoom)
    }

    /// One entry of the table of skies, or the several that a double sky or a cube takes.
    fn chosen_sky(&self, choice: &SkyChoice) -> Vec<Sky> {
        let skies = &self.info.skies;
        let first = choice.names[0].as_ref().or(self.info.sky.as_ref());
        let second = choice.names[1].as_ref().or(skies.second.as_ref()).filter(|second| Some(*second) != first);
        if second.is_none() || !(skies.is_double || choice.shows_second) {
            return self.named_sky(first, skies.drift);
        }
        match (self.named_sky(second, skies.second_drift).as_slice(), self.named_sky(first, skies.drift).as_slice()) {
            ([back], [front]) if skies.is_double && front.texture.is_some() => layered(*back, *front),
            (second, _) => second.into(),
        }
    }

    /// `drift` is in columns per tic.
    fn named_sky(&self, name: Option<&Name>, drift: f64) -> Vec<Sky> {
        if let Some(cube) = name.and_then(|name| self.info.gldefs.skybox(name)) {
            return self.cube_sky(cube, drift);
        }
        if let Some(defined) = name.and_then(|name| self.info.skies.definitions.skies.get(name)) {
            let back = self.defined_layer(&defined.layer);
            let front = defined.front.as_ref().map(|front| self.defined_layer(front));
            return front.filter(|front| front.texture.is_some()).map_or(vec![back], |front| layered(back, front));
        }
        let sky = match name.and_then(|name| self.textures.find(Usage::Wall, name)) {
            Some(texture) if self.map.game == Game::Srb2 => srb2_sky(texture, self.rules.drawn_as),
            texture => self.doom_sky(texture),
        };
        vec![Sky { scroll: DVec2::X * drift * sky.copies / TURN, ..sky }]
    }

    fn doom_sky(&self, texture: Option<&Texture>) -> Sky {
        let size = texture.map_or(USUAL_SIZE, |texture| texture.size);
        let horizon = match size.y {
            // ZDoom tiles a sky of such a height in stripes, which start one row late.
            TALL_SKY.. if self.is_for_zdoom() && !(size.y as u32).is_power_of_two() => TALL_SKY - 1.0,
            TALL_SKY.. => TALL_SKY,
            _ if !self.is_for_zdoom() => USUAL_SIZE.y - ROWS_BELOW_HORIZON,
            rows if rows < USUAL_SIZE.y => rows,
            rows => rows - ROWS_BELOW_HORIZON,
        };
        let fitting = TURN / size.x;
        Sky {
            texture: texture.map(|texture| texture.id),
            shape: SkyShape::Backdrop,
            copies: if self.is_for_zdoom() { fitting.floor() } else { fitting.round() }.max(1.0),
            east: DVec2::new(0.0, horizon / size.y),
            rise: ROWS_PER_TANGENT / size.y,
            scroll: DVec2::ZERO,
            has_front_layer: false,
        }
    }

    /// A sky as SKYDEFS places it.
    fn defined_layer(&self, layer: &SkyLayer) -> Sky {
        let texture = self.textures.find(Usage::Wall, &layer.picture);
        let size = texture.map_or(USUAL_SIZE, |texture| texture.size);
        let usual = self.doom_sky(texture);
        Sky {
            copies: usual.copies / layer.scale.x,
            east: DVec2::new(0.0, layer.horizon / size.y),
            rise: usual.rise / layer.scale.y,
            scroll: layer.scroll / size,
            ..usual
        }
    }

    fn cube_sky(&self, cube: &CubeSky, drift: f64) -> Vec<Sky> {
        let face = |name: &Name, copies: f64| Sky {
            texture: self.textures.find(Usage::Wall, name).map(|texture| texture.id),
            shape: SkyShape::Cube,
            copies,
            east: DVec2::ZERO,
            // The view stretches the map's heights, and not the cube's.
            rise: self.rules.pixel_aspect,
            scroll: DVec2::X * drift / TURN,
            has_front_layer: false,
        };
        let (sides, top, bottom) = match cube.faces.as_slice() {
            [north, east, south, west, top, bottom] => {
                ([north, east, south, west].map(|side| face(side, 1.0)), top, bottom)
            }
            [all_round, top, bottom] => ([face(all_round, 0.25); 4], top, bottom),
            _ => return vec![self.doom_sky(None)],
        };
        sides.into_iter().chain([face(top, if cube.flips_top { -1.0 } else { 1.0 }), face(bottom, 1.0)]).collect()
    }

    fn sky_choice(&self, id: SectorId, kind: PlaneKind) -> SkyChoice {
        let sector = &self.map.sectors[id];
        let [first, second] = SKY_KEYS[kind].map(|key| sector.fields.text(key).map(Name::new));
        let by_flat = sector.flat(kind).and_then(|flat| self.info.skies.definitions.flats.get(flat));
        SkyChoice {
            names: [first.or_else(|| by_flat.cloned()), second],
            shows_second: self.rules.specials.zdoom_sector_type(sector.special) == Some(zdoom::sector::SECOND_SKY),
        }
    }
}

fn layered(back: Sky, front: Sky) -> Vec<Sky> {
    vec![Sky { has_front_layer: true, ..back }, front]
}

/// Unlike Doom's, it reads from left to right, and its middle row is on the horizon.
fn srb2_sky(texture: &Texture, renderer: Option<GameRenderer>) -> Sky {
    let is_software = renderer == Some(GameRenderer::Software);
    Sky {
        texture: Some(texture.id),
        shape: if is_software { SkyShape::Cylinder } else { SkyShape::Dome },
        copies: -TURN / texture.size.x,
        // The software renderer rounds the angle down before it negates it, which shifts the sky by a column.
        east: DVec2::new(f64::from(is_software) / texture.size.x, 0.5),
        rise: if is_software { ROWS_PER_TANGENT } else { ROUND_DOME_ROWS } / texture.size.y,
        scroll: DVec2::ZERO,
        has_front_layer: false,
    }
}

impl Lowering<'_> {
    /// Returns the index of the first entry.
    fn add_sky(&mut self, entries: Vec<Sky>) -> u32 {
        let index = self.effects.skies.len() as u32;
        self.effects.skies.extend(entries);
        index
    }

    /// MBF's sky transfer: the line's upper texture becomes the sky of the tagged sectors.
    pub(super) fn transfer_sky(&mut self, line: LineId, tag: i32, handedness: Handedness) {
        let source = self.source;
        let Some(side) = self.control_side(line, Face::Front) else { return };
        let Some(name) = side.texture(Slot::Upper) else { return };
        let entries =
            if source.info.gldefs.skybox(name).is_some() || source.info.skies.definitions.skies.contains_key(name) {
                source.named_sky(Some(name), 0.0)
            } else {
                let Some(texture) = source.textures.find(Usage::Wall, name) else { return };
                let sky = source.doom_sky(Some(texture));
                let copies = if handedness == Handedness::Mirrored { -sky.copies } else { sky.copies };
                let per_offset = DVec2::new(copies / OFFSET_PER_TURN, 1.0 / texture.size.y);
                let horizon = (side.offset.y - ROWS_BELOW_HORIZON).rem_euclid(texture.size.y);
                let scroll = self.effects.line(line).scroll[Face::Front as usize] * per_offset;
                vec![Sky { copies, east: side.offset.with_y(horizon) * per_offset, scroll, ..sky }]
            };
        let index = self.add_sky(entries);
        for target in self.tagged_sectors(tag) {
            self.sector(target).sky = PerPlane { floor: index, ceiling: index };
        }
    }

    /// The skies that a sector's type, fields or flats ask for. A transfer comes before them all.
    pub(super) fn give_sectors_their_skies(&mut self) {
        let source = self.source;
        self.inputs.reads_flats |= !source.info.skies.definitions.flats.is_empty();
        let mut indices = FxHashMap::from_iter([(SkyChoice::default(), 0)]);
        for sector in source.map.sectors.ids() {
            for kind in PlaneKind::BOTH {
                let choice = source.sky_choice(sector, kind);
                if choice != SkyChoice::default() && self.sector(sector).sky[kind] == 0 {
                    let index =
                        *indices.entry(choice).or_insert_with_key(|choice| self.add_sky(source.chosen_sky(choice)));
                    self.sector(sector).sky[kind] = index;
                }
            }
        }
    }
}

/// Rounded, so that editing a height seldom moves the sky.
fn limit_for(source: Source, sector: SectorId) -> f64 {
    let furthest = source.height(sector, PlaneKind::Floor).abs().max(source.height(sector, PlaneKind::Ceiling).abs());
    ((furthest / MARGIN).ceil().max(1.0) + 1.0) * MARGIN
}

pub(super) fn limits(source: Source) -> PerPlane<f64> {
    let limit = source.map.sectors.ids().map(|sector| limit_for(source, sector)).fold(MARGIN, f64::max);
    PerPlane { floor: -limit, ceiling: limit }
}

/// After a sector's height has changed. Returns whether the limits have moved.
pub(super) fn update_limits(source: Source, effects: &mut MapEffects, sector: SectorId) -> bool {
    let old = effects.sky_limits;
    if limit_for(source, sector) != old.ceiling {
        effects.sky_limits = limits(source);
    }
    effects.sky_limits != old
}
