//! The sector types of Heretic, Hexen and ZDoom that scroll a floor, run a wave of light along, or let in the fog.

use glam::DVec2;
use rustc_hash::FxHashSet;
use wadscope_wad::{PlaneKind, SectorId};

use crate::{
    dialect::lowering::Lowering,
    model::colour,
    specials::{LightEffect, zdoom::sector},
};

/// Three types each, in their order.
const SCROLL_DIRECTIONS: [[f64; 2]; 8] =
    [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
const SCROLL_SPEEDS: usize = 3;
/// In units a tic. Each faster type doubles it.
const SLOWEST_SCROLL: f64 = 0.5;
const LAVA_SCROLL: f64 = 4.0;

pub(in crate::dialect) fn lower(lowering: &mut Lowering) {
    let mut in_sequences = FxHashSet::default();
    for id in lowering.map.sectors.ids() {
        match type_of(lowering, id) {
            Some(sector::LIGHT_SEQUENCE_START) => light_sequence(lowering, id, &mut in_sequences),
            Some(kind) => {
                if let Some(velocity) = floor_velocity(kind) {
                    lowering.scroll_flats(&[id], &[PlaneKind::Floor], velocity);
                }
            }
            None => {}
        }
    }
    if let Some(fog) = lowering.source.info.outside_fog {
        fog_outdoors(lowering, fog);
    }
}

fn type_of(lowering: &Lowering, id: SectorId) -> Option<i32> {
    let special = lowering.map.sectors[id].special;
    lowering.source.rules.specials.zdoom_sector_type(special).filter(|_| special != 0)
}

fn floor_velocity(kind: i32) -> Option<DVec2> {
    let speed = |step: usize| SLOWEST_SCROLL * f64::from(1 << step);
    match kind {
        sector::LAVA_FLOWING_EAST => Some(DVec2::X * LAVA_SCROLL),
        _ if sector::SCROLL.contains(&kind) => {
            let index = (kind - sector::SCROLL.start()) as usize;
            Some(DVec2::from(SCROLL_DIRECTIONS[index / SCROLL_SPEEDS]) * speed(index % SCROLL_SPEEDS))
        }
        // Heretic's currents in the other three directions carry things, and leave the picture still.
        _ if sector::CARRY_EAST.contains(&kind) => Some(DVec2::X * speed((kind - sector::CARRY_EAST.start()) as usize)),
        _ => None,
    }
}

/// One cycle of the wave is spread over the sectors that follow `start` with the two step types in turn.
fn light_sequence(lowering: &mut Lowering, start: SectorId, taken: &mut FxHashSet<SectorId>) {
    let mut sequence = vec![start];
    let mut own = FxHashSet::default();
    let mut previous = None;
    let mut current = start;
    for wanted in sector::LIGHT_SEQUENCE_STEPS.into_iter().cycle() {
        let follows = |next: &SectorId| {
            Some(*next) != previous && !taken.contains(next) && type_of(lowering, *next) == Some(wanted)
        };
        let next = lowering.source.layout.neighbours(lowering.map, current).find(follows);
        // A sequence that runs into itself ends there.
        let Some(next) = next.filter(|next| own.insert(*next)) else { break };
        sequence.push(next);
        previous = Some(current);
        current = next;
    }
    taken.extend(own);
    let mut base = 0;
    for (index, id) in sequence.iter().enumerate() {
        let light = lowering.control_light(*id);
        if light != 0 {
            base = light;
        }
        lowering.effects.light_effects.insert(*id, LightEffect::in_sequence(base, index, sequence.len()));
    }
}

fn fog_outdoors(lowering: &mut Lowering, fog: i32) {
    lowering.inputs.reads_flats = true;
    for (id, sector) in lowering.map.sectors.entries() {
        let is_under_sky = lowering.source.rules.flats.is_sky(lowering.source.info, sector.flat(PlaneKind::Ceiling));
        if is_under_sky || type_of(lowering, id) == Some(sector::OUTSIDE_FOG) {
            lowering.effects.recolour(id, |colormap| colormap.with_fog(colour(fog)));
        }
    }
}
