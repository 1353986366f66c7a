//! The global functions that ask something of the map.

use std::rc::Rc;

use glam::{DVec2, IVec2};
use mlua::{Lua, Result, Value};
use wadscope_wad::{Face, PlaneKind, SectorId};

use super::{
    MapState,
    field::Caller,
    object::{List, Object},
};
use crate::{
    arguments::Argument,
    host::Host,
    math::fixed::{self, FRACUNIT},
};

const LINES_SEARCHED_PER_STEP: usize = 8;

/// What the game's searches give for a sector that has no neighbour.
const NO_HIGHEST_FLOOR: i32 = -500 * FRACUNIT;
const NO_LOWEST_CEILING: i32 = 32_000 * FRACUNIT;

/// Picks from the heights of a sector's neighbours. The other number is the sector's own, unless a script gave one.
type Search = fn(&mut dyn Iterator<Item = i32>, i32) -> i32;

const SEARCHES: [(&str, PlaneKind, Search); 6] = [
    ("P_FindLowestFloorSurrounding", PlaneKind::Floor, |heights, own| heights.fold(own, i32::min)),
    ("P_FindHighestFloorSurrounding", PlaneKind::Floor, |heights, _| heights.max().unwrap_or(NO_HIGHEST_FLOOR)),
    ("P_FindNextHighestFloor", PlaneKind::Floor, |heights, own| heights.filter(|z| *z > own).min().unwrap_or(own)),
    ("P_FindNextLowestFloor", PlaneKind::Floor, |heights, own| heights.filter(|z| *z < own).max().unwrap_or(own)),
    ("P_FindLowestCeilingSurrounding", PlaneKind::Ceiling, |heights, _| heights.min().unwrap_or(NO_LOWEST_CEILING)),
    ("P_FindHighestCeilingSurrounding", PlaneKind::Ceiling, |heights, _| heights.max().unwrap_or(0)),
];

pub(super) fn install(lua: &Lua, host: &Rc<Host>) -> Result<()> {
    let globals = lua.globals();
    globals.set("P_GetZAt", host.function(lua, height_on_slope)?)?;
    for (name, accepts_void) in [("R_PointInSubsector", true), ("R_PointInSubsectorOrNil", false)] {
        let find = host.function(lua, move |lua, host, (x, y): (Value, Value)| {
            Caller { lua, host }.require_level(List::Sectors)?;
            let state = host.map_state.borrow();
            host.budget.charge(lua, (state.map().lines.len() / LINES_SEARCHED_PER_STEP) as u64)?;
            let point = point_of(&x, &y, name)?.as_dvec2() / f64::from(FRACUNIT);
            // In the void the game gives whichever subsector its nodes lead to.
            let any_sector = || state.map().sectors.ids().next().filter(|_| accepts_void);
            Ok(state.sector_at(point).or_else(any_sector).map(Object::Subsector))
        })?;
        globals.set(name, find)?;
    }
    for (name, kind, search) in SEARCHES {
        let find = host.function(lua, move |lua, host, (sector, from): (Value, Value)| {
            let Some(Object::Sector(id)) = Object::of(&sector) else {
                return Err(Argument::new(&sector, name).mismatch("a sector"));
            };
            let state = host.map_state.borrow();
            host.budget.charge(lua, state.owners().sector_lines[id].len() as u64)?;
            let height = |id: SectorId| fixed::from_units(state.map().sectors[id].height(kind));
            let own = Argument::new(&from, name).integer_or(height(id))?;
            Ok(search(&mut state.neighbours(id).map(height), own))
        })?;
        globals.set(name, find)?;
    }
    Ok(())
}

fn point_of(x: &Value, y: &Value, function: &str) -> Result<IVec2> {
    Ok(IVec2::new(Argument::new(x, function).integer()?, Argument::new(y, function).integer()?))
}

fn height_on_slope(_: &Lua, host: &Rc<Host>, (slope, x, y, flat_height): (Value, Value, Value, Value)) -> Result<i32> {
    let point = point_of(&x, &y, "P_GetZAt")?;
    match Object::of(&slope) {
        Some(Object::Slope(plane)) => Ok(host.map_state.borrow().slope_height_at(plane, point)),
        _ if slope.is_nil() => Argument::new(&flat_height, "P_GetZAt without a slope").integer(),
        _ => Err(Argument::new(&slope, "P_GetZAt").mismatch("a slope")),
    }
}

impl MapState {
    fn neighbours(&self, id: SectorId) -> impl Iterator<Item = SectorId> {
        let lines = self.owners().sector_lines[id].iter().map(|line| &self.map().lines[*line]);
        lines.flat_map(|line| line.facings()).map(|(_, facing)| facing.sector).filter(move |other| *other != id)
    }

    /// That of the first line which a ray to the east meets.
    fn sector_at(&self, point: DVec2) -> Option<SectorId> {
        let crossings =
            self.map().lines.entries().filter(|(_, line)| line.facings().next().is_some()).filter_map(|(id, line)| {
                let [start, end] = self.map().ends(id, Face::Front);
                if (start.y > point.y) == (end.y > point.y) {
                    return None;
                }
                let x = start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y);
                let face = if end.y < start.y { Face::Front } else { Face::Back };
                (x >= point.x).then(|| (x, line.sector(face)))
            });
        crossings.min_by(|(a, _), (b, _)| a.total_cmp(b))?.1
    }
}
