//! Which lump or definition each name stands for.

use std::{cmp::Reverse, sync::OnceLock};

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Composite, TextureId, Usage, sprites::Sprites};
use crate::{Game, Name, Picture, archive::Lump, picture::Raw};

/// How many overridden pictures of one name a patch is looked for among.
const OLDER_VERSIONS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Wall,
    Flat,
    /// Made for walls and floors alike, and overriding both.
    Both,
    Sprite,
    Patch,
    /// Under `graphics/`, or loose in a WAD, where it may be no picture at all.
    Graphic,
    /// A file that no map can use but by its path.
    Other,
}

pub(crate) struct Definition {
    pub(crate) kind: Kind,
    pub(crate) name: Name,
    pub(crate) composite: Composite,
}

pub(super) enum Content {
    Lump(Lump, Raw),
    /// With its size in map units.
    Sized(Lump, DVec2),
    Composite(Composite),
}

pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) kind: Kind,
    pub(super) content: Content,
    /// Other pixels, for the same size in the world.
    pub(super) replacement: Option<Lump>,
    /// The entry of the same kind and name that this one overrides.
    pub(super) replaces: Option<TextureId>,
    pub(super) is_picture: OnceLock<bool>,
}

/// Entries stand in load order, which is also the order of animation ranges.
#[derive(Default)]
pub(super) struct Catalogue {
    pub(super) entries: Vec<Entry>,
    pub(super) game: Game,
    /// The last entry of each kind and name.
    pub(super) names: FxHashMap<(Kind, Name), TextureId>,
    /// The last entry of each name that is a lump and no flat.
    pub(super) lumps: FxHashMap<Name, TextureId>,
    pub(super) sprites: Sprites,
    pub(super) colormaps: FxHashMap<Name, Lump>,
    /// The last of each name that means no texture.
    pub(super) null_textures: FxHashMap<Name, TextureId>,
    pub(super) first_texture: Option<TextureId>,
    /// For each archive, the number of entries once it was loaded.
    pub(super) archive_ends: Vec<usize>,
}

impl Catalogue {
    pub(super) fn add(&mut self, kind: Kind, name: Name, content: Content) -> TextureId {
        let id = TextureId(self.entries.len() as u32);
        if kind == Kind::Sprite {
            self.sprites.add(&name, id);
        }
        if matches!(kind, Kind::Wall | Kind::Flat | Kind::Both) {
            self.first_texture.get_or_insert(id);
        }
        let replaces = self.names.insert((kind, name.clone()), id);
        self.entries.push(Entry { name, kind, content, replacement: None, replaces, is_picture: OnceLock::new() });
        id
    }

    pub(super) fn entry(&self, id: TextureId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// Its archive's place in the stack.
    pub(super) fn archive_of(&self, id: TextureId) -> usize {
        self.archive_ends.partition_point(|end| *end <= id.0 as usize)
    }

    /// The entries of one kind and name, latest first.
    pub(super) fn versions(&self, kind: Kind, name: &Name) -> impl Iterator<Item = TextureId> + use<'_> {
        std::iter::successors(self.latest(&[kind], name), |id| self.entry(*id).replaces)
    }

    /// The latest entry among `kinds`.
    pub(super) fn latest(&self, kinds: &[Kind], name: &Name) -> Option<TextureId> {
        kinds.iter().filter_map(|kind| self.names.get(&(*kind, name.clone())).copied()).max()
    }

    pub(super) fn find(&self, usage: Usage, name: &Name) -> Option<TextureId> {
        use Kind::{Both, Flat, Graphic, Patch, Sprite, Wall};
        let preferences: &[&[Kind]] = match (self.game, usage) {
            (Game::Srb2, Usage::Wall) => &[&[Wall, Both, Flat]],
            (Game::Srb2, Usage::Flat) => &[&[Flat], &[Wall, Both]],
            (_, Usage::Wall) => &[&[Wall, Both], &[Flat, Patch, Sprite], &[Graphic]],
            (_, Usage::Flat) => &[&[Flat, Both], &[Wall, Patch, Sprite], &[Graphic]],
        };
        preferences.iter().find_map(|kinds| self.latest(kinds, name)).filter(|id| self.may_be_picture(*id))
    }

    fn may_be_picture(&self, id: TextureId) -> bool {
        let entry = self.entry(id);
        let is_recognised = |lump: &Lump| lump.read().is_ok_and(|bytes| Picture::is_recognised(&bytes));
        let loose = self.lump_of(id).filter(|lump| entry.kind == Kind::Graphic && lump.path.is_none());
        loose.is_none_or(|lump| *entry.is_picture.get_or_init(|| is_recognised(lump)))
    }

    /// What a `Patch` of this name may mean, best first.
    pub(super) fn patches(&self, name: &Name) -> impl Iterator<Item = TextureId> {
        self.patches_of(Kind::Patch, name)
    }

    /// What a composite's layer that asks for a picture of `kind` may mean, best first.
    pub(super) fn patches_of(&self, kind: Kind, name: &Name) -> impl Iterator<Item = TextureId> {
        let asked_for = self.latest(&[kind], name);
        let last_lump = self.lumps.get(name).copied().filter(|id| self.entry(*id).kind != Kind::Sprite);
        // In a WAD, Doom takes the last lump of that name, between markers or not.
        let in_wad = last_lump.filter(|id| self.lump_of(*id).is_some_and(|lump| lump.path.is_none()));
        let best = match (self.game, kind) {
            (Game::Srb2, _) => asked_for.or(last_lump),
            (_, Kind::Patch) => asked_for.max(in_wad),
            _ => asked_for,
        };
        let others = std::iter::once_with(move || {
            let versions = |kind| self.versions(kind, name).take(OLDER_VERSIONS);
            let kinds = [Kind::Patch, Kind::Both, Kind::Wall, Kind::Flat, Kind::Sprite];
            let mut ids: Vec<_> = kinds.into_iter().flat_map(versions).collect();
            ids.sort_by_key(|id| Reverse(*id));
            ids.extend(versions(Kind::Graphic).chain(self.lumps.get(&name.short()).copied()));
            ids
        });
        best.into_iter().chain(others.flatten())
    }

    pub(super) fn lacks_patch(&self, id: TextureId) -> bool {
        let Content::Composite(composite) = &self.entry(id).content else { return false };
        composite.layers.iter().any(|layer| self.patches_of(layer.kind, &layer.patch).all(|patch| patch == id))
    }

    pub(super) fn lump_of(&self, id: TextureId) -> Option<&Lump> {
        match &self.entry(id).content {
            Content::Lump(lump, _) | Content::Sized(lump, _) => Some(lump),
            Content::Composite(_) => None,
        }
    }

    pub(super) fn lump(&self, name: &Name) -> Option<&Lump> {
        self.lump_of(*self.lumps.get(name)?)
    }

    pub(super) fn colormap(&self, name: &Name) -> Option<&Lump> {
        self.colormaps.get(name).or_else(|| self.lump(name).filter(|_| matches!(name.as_str(), "COLORMAP" | "FOGMAP")))
    }
}
