//! What mappers get out of the original renderer's blind spots, and the glow of liquids.

use glam::Vec3;
use rustc_hash::FxHashMap;
use wadscope_wad::{Dialect, Face, Facing, Map, Name, PlaneKind, SectorId, Usage};

use super::Lowering;

/// The flats whose names start like this glow.
const LIQUIDS: &[&str] =
    &["NUKAGE", "LAVA", "BLOOD", "SLIME0", "FWATER", "SWATER", "FLTLAVA", "FLATHUH", "FLTSLUD", "X_001"];

pub(super) fn lower(lowering: &mut Lowering) {
    find_leaks(lowering);
    light_liquids(lowering);
    if lowering.map.dialect() != Dialect::Srb2 {
        PlaneKind::BOTH.into_iter().for_each(|level| bleed_flats(lowering, level));
    }
}

fn find_leaks(lowering: &mut Lowering) {
    let (map, layout) = (lowering.map, lowering.layout);
    for (sector, _) in layout.shapes.entries().filter(|(_, shape)| !shape.is_sound) {
        lowering.room(sector).leaks = true;
    }
    for (id, line) in map.lines.entries() {
        let [front, back] = Face::BOTH.map(|face| line.sector(face));
        let strays = |sector: SectorId| {
            !layout.shapes[sector].is_sound || (front == back && !layout.shapes[sector].contains(map.midpoint(id)))
        };
        // The walls of a broken or self-referencing sector stand on ground that belongs to another.
        if [front, back].into_iter().flatten().any(strays) {
            let across = crate::polygon::facing(map.ends(id, Face::Front)) * 0.125;
            for host in [across, -across].into_iter().filter_map(|step| layout.sector_at(map.midpoint(id) + step)) {
                if ![front, back].contains(&Some(host)) {
                    lowering.room(host).leaks = true;
                }
            }
        }
    }
}

fn light_liquids(lowering: &mut Lowering) {
    // Risen3D is the engine that has this glow. In the maps of others it is only a hint.
    let strength = if lowering.scenery.risen3d.is_marked { 1.0 } else { 0.35 };
    let mut colours = FxHashMap::<&Name, Option<Vec3>>::default();
    for (id, sector) in lowering.map.sectors.entries() {
        let Some(flat) = sector.flat(PlaneKind::Floor) else { continue };
        let glow = *colours.entry(flat).or_insert_with(|| {
            LIQUIDS.iter().find(|liquid| flat.starts_with(**liquid))?;
            let picture = &lowering.textures.find(Usage::Flat, flat)?.picture;
            let colour = Vec3::from(picture.average(0..picture.size().y));
            // A dull liquid glows in its hue, but less than a bright one.
            Some(strength * colour / colour.max_element().max(1e-3).sqrt())
        });
        lowering.room(id).glow = glow;
    }
}

/// Where a lower texture is missing, Doom carries on drawing the higher floor. A pit whose every wall is missing
/// therefore looks filled in: the oldest deep water. Ceilings do the same.
fn bleed_flats(lowering: &mut Lowering, level: PlaneKind) {
    let mut visited = lowering.map.sectors.parallel(|_| false);
    for start in lacking_a_step(lowering.map, level) {
        if std::mem::replace(&mut visited[start], true) {
            continue;
        }
        if let Some((pit, rim)) = pit_around(lowering, start, level, &mut visited) {
            for sector in pit {
                lowering.room(sector).bleeds_from[level as usize] = Some(rim);
                lowering.scenery.depends(sector, rim);
            }
        }
    }
}

/// The sectors from which a step up is seen without its texture. Every such pit has one.
fn lacking_a_step(map: &Map, level: PlaneKind) -> impl Iterator<Item = SectorId> {
    let depth = move |sector: SectorId| map.sectors[sector].height(level) * level.inward();
    map.lines.iter().flat_map(move |line| {
        let lacks = move |(face, near): &(Face, Facing)| {
            line.sector(face.other()).is_some_and(|far| depth(far) > depth(near.sector))
                && map.sides[near.side].texture(level.slot()).is_none()
        };
        line.facings().filter(lacks).map(|(_, near)| near.sector)
    })
}

/// The sectors level with `start` and joined to it, and one of the rim that is missing its textures all around.
fn pit_around(
    lowering: &Lowering,
    start: SectorId,
    level: PlaneKind,
    visited: &mut wadscope_wad::Table<SectorId, bool>,
) -> Option<(Vec<SectorId>, SectorId)> {
    let map = lowering.map;
    let depth = |sector: SectorId| map.sectors[sector].height(level) * level.inward();
    let is_plain = |sector: SectorId| {
        let is_sky = map.sectors[sector].flat(level).is_some_and(|flat| flat.as_str() == map.game.sky_flat());
        !is_sky && !lowering.is_sloped(sector, level) && lowering.scenery.sectors[sector].fake.is_none()
    };
    let (mut pit, mut rim, mut is_enclosed, mut next) = (vec![start], None::<SectorId>, true, 0);
    while let Some(&sector) = pit.get(next) {
        next += 1;
        is_enclosed &= is_plain(sector);
        for &(line, face) in lowering.layout.sides(sector) {
            match map.lines[line].sector(face.other()) {
                Some(other) if depth(other) == depth(start) => {
                    if !std::mem::replace(&mut visited[other], true) {
                        pit.push(other);
                    }
                }
                Some(other) if depth(other) > depth(start) && is_plain(other) => {
                    let is_missing = map.side(line, face).is_some_and(|side| side.texture(level.slot()).is_none());
                    is_enclosed &= is_missing && depth(*rim.get_or_insert(other)) == depth(other);
                }
                _ => is_enclosed = false,
            }
        }
    }
    rim.filter(|_| is_enclosed).map(|rim| (pit, rim))
}
