//! What a project's definitions do to the things of its game. They are only scanned, never run or applied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{dehacked, lua_things, soc};
use crate::{
    Archive, Game, Stack,
    actors::{ProjectActors, stock_numbers},
    archive::{Lump, Namespace},
    limits,
};

/// Other ports' languages for defining things, which are not read: Eternity's, EDGE's and Doomsday's.
const UNREAD_LANGUAGES: [&str; 3] = ["EDFROOT", "DDFTHING", "DD_DEFNS"];
/// Lumps that bring scripts to every map.
const SCRIPT_LUMPS: [&str; 3] = ["LOADACS", "ZSCRIPT", "FSGLOBAL"];

/// The ways in which a project departs from its game, as far as checking a map depends on them.
///
/// The default is a project with no definitions.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct ProjectDefinitions {
    editor_numbers: FxHashSet<i32>,
    /// From `DoomEdNums`, until the definitions of things take them over.
    pub(super) class_names: FxHashMap<i32, String>,
    pub(super) lacks_numbers: bool,
    pub(super) alters_stock_things: bool,
    pub(super) alters_locks: bool,
    pub(super) has_scripts: bool,
}

impl ProjectDefinitions {
    /// Whether DECORATE, MAPINFO's `DoomEdNums`, DeHackEd, a SOC or Lua gives this number to a thing.
    pub fn defines_thing(&self, editor_number: i32) -> bool {
        self.editor_numbers.contains(&editor_number)
    }

    /// False if there may be more numbers: a file is lost, damaged or in another language, or a number is computed.
    pub fn is_complete(&self) -> bool {
        !self.lacks_numbers
    }

    /// Whether one of the game's own editor numbers may stand for a thing of another size or with other flags.
    pub fn alters_stock_things(&self) -> bool {
        self.alters_stock_things
    }

    /// Whether a lock may take other keys, or a key may come from anything but the game's own key things.
    pub fn alters_locks(&self) -> bool {
        self.alters_locks
    }

    /// Whether code from outside a map's own `BEHAVIOR` lump may move its sectors and things, or end it.
    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    /// Adds all but MAPINFO's numbers, which are found while the maps' sections are read.
    pub(super) fn scan(&mut self, stack: &Stack, game: Game, actors: &ProjectActors) {
        actors.numbers().for_each(|number| self.define(number));
        self.alters_stock_things |= actors.has_replacements();
        self.alters_locks |= actors.may_name_key();
        self.lacks_numbers |= actors.has_broken_class();
        if actors.lacks_a_file() {
            self.miss_a_file();
        }
        for archive in &stack.archives {
            if game == Game::Srb2 {
                self.scan_srb2(archive);
            } else {
                self.scan_ports(archive);
            }
        }
        self.alters_stock_things |= stock_numbers(game).any(|number| self.defines_thing(number));
    }

    fn scan_srb2(&mut self, archive: &Archive) {
        for lump in archive.in_namespace(Namespace::Soc) {
            self.scan_lump(lump, |text, project| soc::for_each_block(text, |block| project.add_soc_block(block)));
        }
        for lump in archive.in_namespace(Namespace::Lua) {
            self.has_scripts = true;
            self.scan_lump(lump, lua_things::scan);
        }
    }

    fn scan_ports(&mut self, archive: &Archive) {
        let has_lump = |name: &str| archive.definitions(name).next().is_some();
        self.alters_locks |= has_lump("LOCKDEFS");
        self.has_scripts |= SCRIPT_LUMPS.into_iter().any(has_lump) || has_fragglescript(archive);
        if UNREAD_LANGUAGES.into_iter().any(has_lump) {
            self.miss_a_file();
        }
        for lump in archive.definitions("DEHACKED") {
            self.scan_lump(lump, dehacked::scan);
        }
    }

    fn scan_lump(&mut self, lump: &Lump, scan: impl FnOnce(&str, &mut Self)) {
        match lump.text() {
            Ok(text) => scan(&text, self),
            Err(_) => self.miss_a_file(),
        }
    }

    fn add_soc_block(&mut self, block: &soc::Block) {
        match block.get("MapThingNum").map(str::parse) {
            Some(Ok(number)) => self.define(number),
            Some(Err(_)) => self.lacks_numbers = true,
            None => {}
        }
    }

    /// Every language writes -1 or 0 for a thing that cannot be placed.
    pub(super) fn define(&mut self, editor_number: i32) {
        if self.editor_numbers.len() >= limits::DEFINITIONS {
            self.lacks_numbers = true;
        } else if editor_number > 0 {
            self.editor_numbers.insert(editor_number);
        }
    }

    /// Definitions that cannot be read may say anything.
    pub(super) fn miss_a_file(&mut self) {
        self.lacks_numbers = true;
        self.alters_stock_things = true;
        self.alters_locks = true;
    }
}

/// A map keeps its FraggleScript in its marker lump, under `[scripts]`.
fn has_fragglescript(archive: &Archive) -> bool {
    let starts_map = |pair: &&[Lump]| pair[0].size > 0 && matches!(pair[1].name.as_str(), "THINGS" | "TEXTMAP");
    let mut texts = archive.lumps.windows(2).filter(starts_map).flat_map(|pair| pair[0].text());
    texts.any(|text| text.to_ascii_lowercase().contains("[scripts]"))
}
