//! How each game wraps a picture around the horizon.

use glam::DVec2;
use wadscope_wad::{Face, Game, LineId, PlaneKind, SectorId, Slot, Texture, Usage};

use super::{Lowering, Source};
use crate::{
    math::PerPlane,
    model::{GameRenderer, MapEffects, Sky, SkyShape},
};

/// The columns in a full turn.
const TURN: f64 = 1024.0;
/// Doom's screen is 160 pixels from the eye, and shows the sky pixel for pixel.
const ROWS_PER_TANGENT: f64 = 160.0;
/// SRB2's dome is round for a picture of this height, and is stretched for any other.
const ROUND_DOME_ROWS: f64 = 200.0;
/// A short sky has this row on the horizon.
const SHORT_SKY_HORIZON: f64 = 100.0;
/// A sky at least this tall stands on the horizon.
const TALL_SKY: f64 = 200.0;
const PLACEHOLDER_SIZE: DVec2 = DVec2::new(256.0, 128.0);
/// A transferred sky with this y offset has its first row on the horizon.
const TRANSFER_HORIZON_OFFSET: f64 = 28.0;
/// MBF adds a transferred sky's x offset to the view's angle, of which this much makes a turn.
const OFFSET_PER_TURN: f64 = 65536.0;
/// How far beyond the furthest floor or ceiling the sky is closed off.
const MARGIN: f64 = 8192.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handedness {
    Plain,
    Mirrored,
}

pub(super) fn of_level(Source { map, textures, info, rules, .. }: Source) -> Sky {
    match info.sky.as_ref().and_then(|name| textures.find(Usage::Wall, name)) {
        Some(texture) if map.game == Game::Srb2 => srb2_sky(texture, rules.drawn_as),
        texture => doom_sky(texture, None),
    }
}

fn doom_sky(texture: Option<&Texture>, horizon: Option<f64>) -> Sky {
    let size = texture.map_or(PLACEHOLDER_SIZE, |texture| texture.size);
    let horizon = horizon.unwrap_or(if size.y >= TALL_SKY { size.y } else { SHORT_SKY_HORIZON });
    Sky {
        texture: texture.map(|texture| texture.id),
        shape: SkyShape::Backdrop,
        copies: (TURN / size.x).round().max(1.0),
        east: DVec2::new(0.0, horizon / size.y),
        rise: ROWS_PER_TANGENT / size.y,
        scroll: DVec2::ZERO,
    }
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
    }
}

impl Lowering<'_> {
    /// MBF's sky transfer: the line's upper texture becomes the sky of the tagged sectors.
    pub(super) fn transfer_sky(&mut self, line: LineId, tag: i32, handedness: Handedness) {
        let Some(side) = self.control_side(line, Face::Front) else { return };
        let Some(texture) = side.texture(Slot::Upper).and_then(|name| self.source.textures.find(Usage::Wall, name))
        else {
            return;
        };
        let sky = doom_sky(Some(texture), Some((side.offset.y - TRANSFER_HORIZON_OFFSET).rem_euclid(texture.size.y)));
        let copies = if handedness == Handedness::Mirrored { -sky.copies } else { sky.copies };
        let per_offset = DVec2::new(copies / OFFSET_PER_TURN, 1.0 / texture.size.y);
        let scroll = self.effects.line(line).scroll[Face::Front as usize] * per_offset;
        self.effects.skies.push(Sky { copies, east: sky.east.with_x(side.offset.x * per_offset.x), scroll, ..sky });
        let index = self.effects.skies.len() as u32 - 1;
        for target in self.tagged_sectors(tag) {
            self.sector(target).sky = index;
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
