//! Which thing a teleporter leads to.

use wadscope_wad::ThingId;

use crate::world::World;

/// The destination with an id, in a sector with a tag. Either may be 0 for any, but not both.
pub(crate) fn teleport_destination(world: &World, id: i32, sector_tag: i32) -> Option<ThingId> {
    let model = &world.model;
    let rules = &model.rules.things;
    let tagged = model.effects.tags.sectors(sector_tag);
    let candidates = model.map.things.entries().filter_map(|(thing_id, thing)| {
        let is_destination = rules.table.is_teleport_destination(rules.editor_number(thing));
        // For want of a destination, ZDoom takes any thing with the id.
        let is_named = if id == 0 { is_destination } else { thing.tags().any(|tag| tag == id) };
        if !is_named || world.things().is_removed(thing_id) {
            return None;
        }
        let sectors = [model.layout.standing_sector_at(thing.position)?, world.things().sector(thing_id)?];
        let is_in_place =
            (sector_tag == 0 && id != 0) || sectors.iter().any(|sector| tagged.binary_search(sector).is_ok());
        is_in_place.then_some((!is_destination, sectors[0], thing_id))
    });
    candidates.min().map(|(.., thing)| thing)
}
