//! Names that no file has a picture for.

use std::collections::BTreeMap;

use wadscope_wad::{Check, LineId, Name, PlaneKind, Problem, SectorId, Slot, Usage};

use super::count;
use crate::{model::Paint, specials::risen3d::NameMeaning, world::World};

const UNKNOWN_TEXTURE: Check = Check::warning("unknown-texture");
const UNKNOWN_FLAT: Check = Check::warning("unknown-flat");
const UNKNOWN_SKY: Check = Check::note("unknown-sky");

pub(super) fn unknown(world: &World) -> Vec<Problem> {
    let map = world.map();
    let mut walls = BTreeMap::<&Name, Vec<LineId>>::new();
    let mut flats = BTreeMap::<&Name, Vec<SectorId>>::new();
    let is_unknown = |usage, name: &Name| {
        !world.rules().flats.is_sky(world.info(), Some(name))
            && world
                .textures()
                .id(usage, name)
                .is_none_or(|id| world.textures().is_live(name) && !world.textures().is_camera(id))
    };
    for (id, line) in map.lines.entries() {
        for (face, facing) in line.facings() {
            let side = &map.sides[facing.side];
            let is_picture = |slot, name: &Name| {
                world.model.effects.risen3d.meaning_of(name) == NameMeaning::Texture
                    && !world.rules().specials.holds_data(line, face, slot, name)
            };
            let names =
                Slot::ALL.into_iter().filter_map(|slot| side.texture(slot).filter(|name| is_picture(slot, name)));
            for name in names.chain(side.edges().map(|(_, _, name)| name)).filter(|name| is_unknown(Usage::Wall, name))
            {
                add(walls.entry(name).or_default(), id);
            }
        }
    }
    for (id, sector) in map.sectors.entries() {
        for name in PlaneKind::BOTH
            .into_iter()
            .filter_map(|kind| sector.flat(kind))
            .filter(|name| is_unknown(Usage::Flat, name))
        {
            add(flats.entry(name).or_default(), id);
        }
    }
    let absent = |check: Check, name: &Name, subject: String| {
        if world.textures().is_live(name) {
            Check::NOT_DRAWN.found(format!("{subject}, is made by the game as it runs"))
        } else {
            check
                .found(format!("{subject}, is in none of the files"))
                .remedy("correct the name, or open the file that holds it too")
        }
    };
    let walls = walls.into_iter().map(|(name, lines)| {
        absent(UNKNOWN_TEXTURE, name, format!("texture {name}, on {}", count(lines.len(), "line"))).lines(lines)
    });
    let flats = flats.into_iter().map(|(name, sectors)| {
        let plane_of = |sector: &SectorId| {
            let is_floor = map.sectors[*sector].flat(PlaneKind::Floor) == Some(name);
            (*sector, if is_floor { PlaneKind::Floor } else { PlaneKind::Ceiling })
        };
        absent(UNKNOWN_FLAT, name, format!("flat {name}, in {}", count(sectors.len(), "sector")))
            .planes(sectors.iter().map(plane_of))
    });
    let shows_sky = || world.all_surfaces().any(|surface| surface.paint == Paint::Sky(0));
    let mut sky_pictures = world.info().sky.iter().flat_map(|sky| world.info().pictures_of_sky(sky));
    let sky = sky_pictures.find(|sky| is_unknown(Usage::Wall, sky) && shows_sky());
    walls.chain(flats).chain(sky.map(|sky| absent(UNKNOWN_SKY, sky, format!("the sky, {sky}")))).collect()
}

fn add<Id: PartialEq>(ids: &mut Vec<Id>, id: Id) {
    if ids.last() != Some(&id) {
        ids.push(id);
    }
}
