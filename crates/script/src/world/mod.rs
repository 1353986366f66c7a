//! The map as scripts see it.

mod binding;
mod field;
mod line;
mod lists;
mod overlay;
mod sector;
mod side;
mod texture_numbers;
pub(crate) mod units;

use std::{cell::OnceCell, mem, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{EdgeSlot, LineId, Map, SectorId, SideId, Slot, Table, Textures};

use self::texture_numbers::TextureNumbers;
pub(crate) use self::{
    binding::{Object, install},
    line::called_function,
};

/// Each in ascending order, without repeats.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Touched {
    pub sides: Vec<SideId>,
    pub sectors: Vec<SectorId>,
}

pub(crate) struct World {
    /// Empty between events, when the caller has the map.
    pub(crate) map: Map,
    textures: TextureNumbers,
    links: OnceCell<Links>,
    /// Numbers that a script wrote and must read back, though the map holds something else in their place.
    unstorable: FxHashMap<(SideId, Lossy), i32>,
    touched_sides: FxHashSet<SideId>,
    touched_sectors: FxHashSet<SectorId>,
}

/// The fields of a side for which the map model has fewer values than Lua.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lossy {
    Texture(Slot),
    EdgeTexture(EdgeSlot),
    EdgeScale(EdgeSlot, usize),
    EdgeBlendMode(EdgeSlot),
}

/// The ways back up the map's tables.
struct Links {
    /// The first line that uses each side.
    side_lines: Table<SideId, Option<LineId>>,
    sector_lines: Table<SectorId, Vec<LineId>>,
}

impl World {
    pub(crate) fn new(textures: Arc<Textures>) -> Self {
        Self {
            map: Map::default(),
            textures: TextureNumbers::new(textures),
            links: OnceCell::new(),
            unstorable: FxHashMap::default(),
            touched_sides: FxHashSet::default(),
            touched_sectors: FxHashSet::default(),
        }
    }

    pub(crate) fn take_touched(&mut self) -> Touched {
        let mut touched =
            Touched { sides: self.touched_sides.drain().collect(), sectors: self.touched_sectors.drain().collect() };
        touched.sides.sort_unstable();
        touched.sectors.sort_unstable();
        touched
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| {
            let mut links = Links {
                side_lines: self.map.sides.parallel(|_| None),
                sector_lines: self.map.sectors.parallel(|_| Vec::new()),
            };
            for (id, line) in self.map.lines.entries() {
                for (_, facing) in line.facings() {
                    links.side_lines[facing.side].get_or_insert(id);
                    if links.sector_lines[facing.sector].last() != Some(&id) {
                        links.sector_lines[facing.sector].push(id);
                    }
                }
            }
            links
        })
    }

    /// What the script last wrote to a field, if the map could not hold it; otherwise `stored`.
    fn recall(&self, side: SideId, field: Lossy, stored: i32) -> i32 {
        self.unstorable.get(&(side, field)).copied().unwrap_or(stored)
    }

    fn remember(&mut self, side: SideId, field: Lossy, written: i32, is_storable: bool) {
        if is_storable {
            self.unstorable.remove(&(side, field));
        } else {
            self.unstorable.insert((side, field), written);
        }
    }
}

/// Stores `value`, and returns whether that changed anything.
fn update<T: PartialEq>(place: &mut T, value: T) -> bool {
    let previous = mem::replace(place, value);
    previous != *place
}
