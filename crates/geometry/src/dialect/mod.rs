//! Dialects end here. Each module lowers one engine's names, specials and fields into [`Scenery`].

mod boom;
mod flats;
mod links;
mod lowering;
mod polyobjects;
pub(crate) mod risen3d;
mod sky;
mod slopes;
mod srb2;
mod tags;
mod tricks;
mod walls;
mod zdoom;

use rustc_hash::FxHashSet;
use wadscope_wad::{Dialect, Face, LevelInfo, Line, Map, Name, PlaneKind, Slot, Textures, Usage};

pub use self::links::Links;
use self::lowering::Lowering;
pub(crate) use self::{
    flats::{flat_alignment, flat_light},
    links::sector_tag,
    srb2::{thing_hangs as srb2_thing_hangs, thing_height as srb2_thing_height, thing_kind as srb2_thing_kind},
    tags::Tags,
    walls::{Choice, Copies, Peg, Placement, Walls, walls},
};
use crate::{layout::Layout, scenery::Scenery};

pub(crate) fn lower(map: &Map, layout: &Layout, textures: &Textures, info: &LevelInfo) -> Scenery {
    let mut lowering = Lowering::new(map, layout, textures, info);
    match map.dialect() {
        Dialect::Boom => boom::lower(&mut lowering),
        Dialect::ZDoom => zdoom::lower(&mut lowering),
        Dialect::Srb2 => srb2::lower(&mut lowering),
    }
    risen3d::lower(&mut lowering);
    tricks::lower(&mut lowering);
    lowering.finish()
}

/// Doom only leaves out the wall between two sky ceilings; later engines treat sky floors alike.
pub(crate) fn sky_opens(map: &Map, level: PlaneKind) -> bool {
    level == PlaneKind::Ceiling || map.dialect() != Dialect::Boom
}

/// Whether a line's special uses a texture slot for a number, a colour or the name of something else.
pub(crate) fn holds_data(map: &Map, line: &Line, face: Face, slot: Slot, name: &Name) -> bool {
    match map.dialect() {
        Dialect::Boom => face == Face::Front && matches!((line.special, slot), (242, _) | (260, Slot::Middle)),
        Dialect::ZDoom => {
            face == Face::Front
                && matches!((line.special, slot), (190 | 209, _) | (160, Slot::Upper) | (208, Slot::Middle))
        }
        Dialect::Srb2 => srb2::holds_data(map, line, name),
    }
}

/// Every name that a map may want a picture for, each once.
pub fn pictures_used(map: &Map, info: &LevelInfo) -> Vec<(Usage, Name)> {
    let mut used = FxHashSet::default();
    for line in map.lines.iter() {
        for (face, facing) in line.facings() {
            let side = &map.sides[facing.side];
            let is_picture = |slot: Slot, name: &Name| {
                !name.starts_with('$') && (line.special == 0 || !holds_data(map, line, face, slot, name))
            };
            let walls =
                Slot::ALL.into_iter().filter_map(|slot| side.texture(slot).filter(|name| is_picture(slot, name)));
            used.extend(walls.chain(side.edges().map(|(_, _, name)| name)).map(|name| (Usage::Wall, name)));
        }
    }
    for flat in map.sectors.iter().flat_map(|sector| PlaneKind::BOTH.map(|level| sector.flat(level))).flatten() {
        if flat.as_str() == map.game.sky_flat() {
            used.extend(info.sky.iter().map(|sky| (Usage::Wall, sky)));
        } else {
            used.insert((Usage::Flat, flat));
        }
    }
    let mut used: Vec<_> = used.into_iter().map(|(usage, name)| (usage, name.clone())).collect();
    used.sort_unstable();
    used
}
