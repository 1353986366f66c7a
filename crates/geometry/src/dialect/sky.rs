//! How each game wraps a picture around the horizon.

use glam::DVec2;
use wadscope_wad::{Face, Game, LevelInfo, LineId, Map, Slot, Texture, Textures, Usage};

use super::Lowering;
use crate::Sky;

/// The columns in a full turn.
const TURN: f64 = 1024.0;
/// Doom's screen is 160 pixels from the eye, and shows the sky pixel for pixel.
const ROWS_PER_TANGENT: f64 = 160.0;

pub(super) fn of_level(map: &Map, textures: &Textures, info: &LevelInfo) -> Sky {
    wrap(map.game, info.sky.as_ref().and_then(|name| textures.find(Usage::Wall, name)), None)
}

fn wrap(game: Game, texture: Option<&Texture>, horizon: Option<f64>) -> Sky {
    let size = texture.map_or(DVec2::new(256.0, 128.0), |texture| texture.size);
    let horizon = horizon.unwrap_or(match game {
        Game::Srb2 if texture.is_some() => size.y / 2.0,
        // A tall sky stands on the horizon, where a short one has its hundredth row.
        _ if size.y >= 200.0 => size.y,
        _ => 100.0,
    });
    Sky {
        texture: texture.map(|texture| texture.id),
        copies: (TURN / size.x).round().max(1.0),
        east: DVec2::new(0.0, horizon / size.y),
        rise: ROWS_PER_TANGENT / size.y,
        scroll: DVec2::ZERO,
    }
}

impl Lowering<'_> {
    /// MBF's sky transfer: the line's upper texture becomes the sky of the tagged sectors.
    pub(super) fn transfer_sky(&mut self, line: LineId, tag: i32, mirrored: bool) {
        let Some(side) = self.map.side(line, Face::Front) else { return };
        let Some(texture) = side.texture(Slot::Upper).and_then(|name| self.textures.find(Usage::Wall, name)) else {
            return;
        };
        let sky = wrap(self.map.game, Some(texture), Some((side.offset.y - 28.0).rem_euclid(texture.size.y)));
        let copies = if mirrored { -sky.copies } else { sky.copies };
        // MBF adds the x offset to the view's angle, of which 65536 make a turn.
        let per_offset = DVec2::new(copies / 65536.0, 1.0 / texture.size.y);
        let scroll = self.scenery.line(line).scroll[0] * per_offset;
        self.scenery.skies.push(Sky { copies, east: sky.east.with_x(side.offset.x * per_offset.x), scroll, ..sky });
        let index = self.scenery.skies.len() as u32 - 1;
        for target in self.tagged(tag) {
            self.room(target).sky = index;
        }
    }
}
