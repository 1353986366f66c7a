//! The pictures that a map could be given, for choosing among them.

use super::{Budget, Cache, Kind, Textures, Usage};
use crate::{Name, Picture};

impl Textures {
    /// Those that were made for this usage, sorted, each once.
    pub fn names(&self, usage: Usage) -> Vec<Name> {
        let own_kind = if usage == Usage::Wall { Kind::Wall } else { Kind::Flat };
        let entries = self.index.catalogue.entries.iter().filter(|entry| [own_kind, Kind::Both].contains(&entry.kind));
        let mut names: Vec<_> = entries.map(|entry| entry.name.clone()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A picture that is only looked at. It is not kept, and neither its size nor its damage counts against the map.
    pub fn preview(&self, usage: Usage, name: &Name) -> Option<Picture> {
        let apart = Self {
            index: self.index.clone(),
            palette: self.palette.clone(),
            rules: self.rules,
            decoded: Cache::new(self.index.catalogue.entries.len()),
            tints: Default::default(),
            budget: Budget::default(),
            problems: Default::default(),
        };
        apart.find(usage, name).map(|texture| texture.picture.clone())
    }
}
