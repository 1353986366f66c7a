//! Finding a map's BEHAVIOR, the libraries that it imports, and those that LOADACS adds to every map.

use rustc_hash::FxHashMap;

use super::{Program, link::link, object::Object};
use crate::{
    Name, Problem, Stack,
    archive::{DAMAGED, Lump, Namespace},
    error::Cause,
    limits,
    text::{Tokens, text_of},
};

/// The engine takes a shorter lump to hold nothing. Editors write one for a map without scripts.
const SHORTEST_LUMP: usize = 32;

pub(super) struct Loaded {
    pub(super) object: Object,
    /// Indices of those among its libraries that were found.
    pub(super) imports: Vec<usize>,
}

struct Loader<'a> {
    libraries: &'a FxHashMap<Name, Lump>,
    modules: Vec<Loaded>,
    /// `None` for one that cannot be had.
    asked_for: FxHashMap<Name, Option<usize>>,
    bytes_left: u64,
    missing: Vec<Name>,
    problems: &'a mut Vec<Problem>,
}

/// What a stack of archives has for the scripts of all its maps.
pub(crate) struct Libraries {
    lumps: FxHashMap<Name, Lump>,
    /// Those that LOADACS lists.
    automatic: Vec<Name>,
    problems: Vec<Problem>,
}

impl Libraries {
    fn of(stack: &Stack) -> Self {
        let mut problems = Vec::new();
        let lumps = stack.in_namespace(Namespace::Acs).filter(|lump| is_object_file(lump));
        let lumps = lumps.map(|lump| (lump.name.short(), lump.clone())).collect();
        Self { lumps, automatic: automatic_libraries(stack, &mut problems), problems }
    }
}

impl Program {
    /// `None` if there are no scripts. A lump that cannot be read is left out, and adds to `problems`.
    pub(crate) fn read(stack: &Stack, map_lumps: &[Lump], problems: &mut Vec<Problem>) -> Option<Self> {
        let libraries = stack.acs_libraries.get_or_init(|| Libraries::of(stack));
        problems.extend(libraries.problems.iter().cloned());
        let mut loader = Loader {
            libraries: &libraries.lumps,
            modules: Vec::new(),
            asked_for: FxHashMap::default(),
            bytes_left: limits::ACS_BYTES,
            missing: Vec::new(),
            problems,
        };
        if let Some(behavior) = map_lumps.iter().find(|lump| lump.name.as_str() == "BEHAVIOR") {
            loader.load(behavior, None);
        }
        for name in &libraries.automatic {
            loader.library(name);
        }
        let Loader { modules, missing, .. } = loader;
        let unreadable = |cause| problems.push(DAMAGED.found(format!("the ACS scripts cannot be read: {cause}")));
        let program = link(&modules).map_err(unreadable).ok()?;
        (!program.scripts.is_empty()).then_some(Self { missing_libraries: missing, ..program })
    }
}

/// Projects keep a library's source beside it, under the same name.
fn is_object_file(lump: &Lump) -> bool {
    let extension = lump.label().rsplit_once('.').map(|(_, extension)| Name::new(extension));
    !matches!(extension.as_deref(), Some("ACS" | "TXT" | "H" | "C" | "BCS" | "ERR"))
}

fn automatic_libraries(stack: &Stack, problems: &mut Vec<Problem>) -> Vec<Name> {
    let mut names = Vec::new();
    let lists = stack.lumps().filter(|lump| lump.name.as_str() == "LOADACS");
    for bytes in lists.take(limits::ACS_MODULES).filter_map(|lump| lump.read_or_report(problems)) {
        let text = text_of(&bytes);
        names.extend(Tokens::new(&text).take(limits::ACS_MODULES).map(|token| Name::new(token.text)));
    }
    names
}

impl Loader<'_> {
    fn library(&mut self, name: &Name) -> Option<usize> {
        let key = name.short();
        if let Some(known) = self.asked_for.get(&key) {
            return *known;
        }
        if self.asked_for.len() >= limits::ACS_MODULES {
            return None;
        }
        self.asked_for.insert(key.clone(), None);
        let Some(lump) = self.libraries.get(&key) else {
            self.missing.push(name.clone());
            return None;
        };
        self.load(lump, Some(key))
    }

    /// A module gets its number before its libraries do, so two may import each other.
    fn load(&mut self, lump: &Lump, key: Option<Name>) -> Option<usize> {
        let object = self.object(lump).map_err(|cause| self.problems.push(lump.damaged(&cause))).ok()??;
        let names: Vec<_> = object.libraries().take(limits::ACS_MODULES).collect();
        let index = self.modules.len();
        self.modules.push(Loaded { object, imports: Vec::new() });
        self.asked_for.extend(key.map(|key| (key, Some(index))));
        self.modules[index].imports = names.iter().filter_map(|name| self.library(name)).collect();
        Some(index)
    }

    fn object(&mut self, lump: &Lump) -> Result<Option<Object>, Cause> {
        let too_large = || format!("the map's scripts hold more than {} MiB", limits::ACS_BYTES / limits::MEGA);
        self.bytes_left = self.bytes_left.checked_sub(lump.size).ok_or_else(too_large)?;
        let bytes = lump.read()?;
        if bytes.len() < SHORTEST_LUMP {
            return Ok(None);
        }
        let object = Object::read(bytes)?;
        // Strings that overlap in the lump take more room than it does.
        let text: u64 = object.strings.iter().map(|string| string.len() as u64).sum();
        self.bytes_left = self.bytes_left.checked_sub(text.saturating_sub(lump.size)).ok_or_else(too_large)?;
        Ok(Some(object))
    }
}
