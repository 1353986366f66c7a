//! The rules of each game.

use wadscope_wad::{Dialect, Format, Game, Map, Port};

use super::{light_curves, srb2, zdoom};
use crate::{
    model::{
        GameRenderer, GameRules,
        rules::{
            Agility, EdgeRule, FakeContrast, FlatRules, Floor3dSideRule, MiddlePeg, PlayerRules, ThingEncoding,
            ThingRules, WallRules,
        },
    },
    specials::{
        Numbering, Specials, TagSource, Translation,
        srb2::thing::{BLUE_TEAM_START, MATCH_START, RED_TEAM_START},
        things::{DEATHMATCH_START, PLAYER_2_START, PLAYER_3_START, PLAYER_4_START, ThingTable},
    },
};

const DOOM_CONTRAST: i32 = 16;
const SRB2_CONTRAST: i32 = 8;

impl GameRules {
    pub(crate) fn of(map: &Map) -> Self {
        match map.dialect() {
            Dialect::Boom if translation(map).is_some() => Self { specials: doom(map).specials, ..zdoom(map) },
            Dialect::Boom => doom(map),
            Dialect::ZDoom => zdoom(map),
            Dialect::Srb2 => srb2(map),
        }
    }

    /// The rules by which the game itself draws a map.
    pub(crate) fn as_game(map: &Map, renderer: GameRenderer) -> Self {
        let mut rules = Self { drawn_as: Some(renderer), ..Self::of(map) };
        if map.dialect() != Dialect::Srb2 {
            rules.walls.edges = EdgeRule::Absent;
            rules.has_hardware_effects = renderer == GameRenderer::OpenGl;
            return rules;
        }
        rules.has_solid_texels = true;
        rules.walls.edges = EdgeRule::AsGame(renderer);
        match renderer {
            GameRenderer::OpenGl => rules.walls.always_clips_middles = true,
            GameRenderer::Software => {
                rules.light = light_curves::SRB2_SOFTWARE;
                rules.walls.fake_contrast = FakeContrast::OnAxes(SRB2_CONTRAST);
            }
        }
        rules
    }
}

/// ZDoom took its numbers from 400 on over from EDGE.
fn translation(map: &Map) -> Option<Translation> {
    match map.port? {
        Port::ZDoom | Port::EdgeClassic => Some(Translation::ZDoom),
        Port::Eternity => Some(Translation::Eternity),
        _ => None,
    }
}

fn doom(map: &Map) -> GameRules {
    GameRules {
        drawn_as: None,
        has_solid_texels: false,
        light: light_curves::DOOM,
        // Doom's pixels were a fifth taller than wide, and its maps are built for that.
        pixel_aspect: 1.2,
        has_skills: true,
        has_hardware_effects: true,
        specials: Specials {
            numbering: if map.game == Game::Heretic { Numbering::Heretic } else { Numbering::Boom },
            tag_source: if map.format == Format::Doom { TagSource::Id } else { TagSource::IdOrFirstArgument },
            translation: translation(map),
        },
        walls: WallRules {
            fake_contrast: FakeContrast::OnAxes(if map.game == Game::Hexen { 0 } else { DOOM_CONTRAST }),
            edges: EdgeRule::AsDocumented,
            always_clips_middles: false,
            bare_floor_3d_shows_first_texture: false,
            can_skew: false,
            unpegged_lower_follows_ceiling: true,
            has_part_fields: false,
            contrasts_absolute_light: true,
            light_yields_to_fog: true,
            light_yields_to_shadows: true,
            mirrors_offset: false,
            middle_peg: MiddlePeg::LowerUnpegged,
            wraps_whole_copies: false,
            floor_3d_sides: Floor3dSideRule::Fixed,
            is_srb2_binary: false,
            trusts_two_sided_flag: true,
        },
        flats: FlatRules {
            sky: map.game.sky_flat(),
            sky_floors_are_open: false,
            pans_before_scaling: true,
            scrolls_along_map: false,
            bleeds: true,
        },
        things: ThingRules {
            table: match map.game {
                Game::Doom => ThingTable::Doom,
                Game::Heretic => ThingTable::Heretic,
                Game::Hexen => ThingTable::Hexen,
                Game::Srb2 => ThingTable::Srb2,
            },
            encoding: match map.format {
                Format::Doom => ThingEncoding::Doom,
                Format::Hexen => ThingEncoding::Hexen,
                Format::Udmf => ThingEncoding::Udmf,
            },
            sprite_rise: 0.0,
            sprites_cover_flats: true,
            gravity: 1.0,
            can_flip: false,
            other_starts: &[PLAYER_2_START, PLAYER_3_START, PLAYER_4_START, DEATHMATCH_START],
        },
        player: PlayerRules {
            radius: 16.0,
            height: 56.0,
            eye_height: 41.0,
            step: 24.0,
            use_range: 64.0,
            least_height: 56.0,
            agility: Agility::Walks,
            has_finite_things: map.game != Game::Doom,
            is_always_scripted: false,
        },
        undrawn: &[],
    }
}

fn zdoom(map: &Map) -> GameRules {
    let doom = doom(map);
    GameRules {
        light: if matches!(map.port, Some(Port::Eternity | Port::Dsda)) { doom.light } else { light_curves::ZDOOM },
        specials: Specials {
            numbering: Numbering::ZDoom,
            tag_source: match map.format {
                Format::Hexen => TagSource::FirstByteArgument,
                _ => TagSource::FirstArgument,
            },
            translation: None,
        },
        walls: WallRules { has_part_fields: true, ..doom.walls },
        flats: FlatRules { sky_floors_are_open: true, ..doom.flats },
        player: PlayerRules { least_height: 28.0, agility: Agility::Jumps, has_finite_things: true, ..doom.player },
        undrawn: zdoom::UNDRAWN,
        ..doom
    }
}

fn srb2(map: &Map) -> GameRules {
    let doom = doom(map);
    let udmf = GameRules {
        drawn_as: None,
        has_solid_texels: false,
        light: light_curves::SRB2_OPENGL,
        pixel_aspect: 1.0,
        has_skills: false,
        has_hardware_effects: false,
        specials: Specials { numbering: Numbering::Srb2Udmf, tag_source: TagSource::FirstArgument, translation: None },
        walls: WallRules {
            fake_contrast: FakeContrast::ByAngle(SRB2_CONTRAST),
            edges: EdgeRule::AsDocumented,
            always_clips_middles: false,
            bare_floor_3d_shows_first_texture: true,
            can_skew: true,
            unpegged_lower_follows_ceiling: false,
            has_part_fields: false,
            contrasts_absolute_light: false,
            light_yields_to_fog: false,
            light_yields_to_shadows: false,
            mirrors_offset: true,
            middle_peg: MiddlePeg::MidpegFlag,
            wraps_whole_copies: true,
            floor_3d_sides: Floor3dSideRule::SkewedByFlag,
            is_srb2_binary: false,
            trusts_two_sided_flag: false,
        },
        flats: FlatRules {
            sky_floors_are_open: true,
            pans_before_scaling: false,
            scrolls_along_map: true,
            bleeds: false,
            ..doom.flats
        },
        things: ThingRules {
            sprite_rise: 4.0,
            sprites_cover_flats: false,
            gravity: 0.5,
            can_flip: true,
            other_starts: &[PLAYER_2_START, MATCH_START, RED_TEAM_START, BLUE_TEAM_START],
            ..doom.things
        },
        player: PlayerRules {
            height: 48.0,
            eye_height: 36.0,
            least_height: 24.0,
            agility: Agility::Flies,
            is_always_scripted: true,
            ..doom.player
        },
        undrawn: srb2::UNDRAWN,
    };
    if map.format == Format::Udmf {
        return udmf;
    }
    GameRules {
        specials: Specials { numbering: Numbering::Srb2Binary, tag_source: TagSource::Id, translation: None },
        walls: WallRules {
            middle_peg: MiddlePeg::EitherFlag,
            floor_3d_sides: Floor3dSideRule::SkewedByUpperUnpegged,
            is_srb2_binary: true,
            ..udmf.walls
        },
        things: ThingRules { encoding: ThingEncoding::Srb2Binary, ..udmf.things },
        ..udmf
    }
}
