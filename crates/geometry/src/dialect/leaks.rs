//! Sectors that their own surfaces do not close in.

use wadscope_wad::{Face, SectorId};

use super::Source;
use crate::{math::polygon::facing, model::MapEffects};

/// How far to each side of a line the ground is sampled.
const PROBE: f64 = 0.125;

pub(super) fn mark(Source { map, layout, .. }: Source, effects: &mut MapEffects) {
    for (sector, _) in layout.shapes.entries().filter(|(_, shape)| !shape.is_sound) {
        effects.sectors[sector].leaks = true;
    }
    // The walls of a broken or self-referencing sector stand on ground that belongs to another.
    let all_are_sound = layout.shapes.iter().all(|shape| shape.is_sound);
    for (id, line) in map.lines.entries() {
        let [front, back] = Face::BOTH.map(|face| line.sector(face));
        let strays_from = |sector: SectorId| {
            (!all_are_sound && !layout.shapes[sector].is_sound)
                || (front == back && !layout.shapes[sector].contains(map.midpoint(id)))
        };
        if [front, back].into_iter().flatten().any(strays_from) {
            let across = facing(map.ends(id, Face::Front)) * PROBE;
            for host in [across, -across].into_iter().filter_map(|step| layout.sector_at(map.midpoint(id) + step)) {
                effects.sectors[host].leaks |= ![front, back].contains(&Some(host));
            }
        }
    }
}
