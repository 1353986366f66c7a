//! What a map's port and MAPINFO change about how its pictures are put together and measured.

use super::Textures;
use crate::{Game, LevelInfo, Map, Port, Stack};

#[derive(Clone, Copy)]
pub(super) struct PictureRules {
    /// A flat of 128 or 256 pixels a side covers what the usual flat does.
    pub(super) shrinks_flats: bool,
    /// A patch of TEXTURE1 may start above its texture.
    pub(super) honours_raised_patches: bool,
    pub(super) forces_world_panning: bool,
}

impl PictureRules {
    pub(super) fn new(game: Game, port: Option<Port>) -> Self {
        Self {
            shrinks_flats: game != Game::Srb2
                && !matches!(port, Some(Port::Risen3d | Port::Eternity | Port::EdgeClassic)),
            honours_raised_patches: port == Some(Port::ZDoom),
            forces_world_panning: false,
        }
    }
}

impl Textures {
    /// As [`Self::new`], with the map's own palette and the ways of its port.
    pub fn of_map(stack: &Stack, map: &Map, info: &LevelInfo) -> Self {
        let forces_world_panning = info.forces_world_panning;
        let rules = PictureRules { forces_world_panning, ..PictureRules::new(map.game, map.port) };
        let textures = Self { rules, ..Self::new(stack, map.game) };
        match &info.palette {
            Some(palette) => textures.with_palette(palette),
            None => textures,
        }
    }
}
