//! Which lump or definition each name stands for.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Composite, TextureId, Usage, sprites::Sprites, texture_lump};
use crate::{
    Archive, Game, Name, Problem, Stack,
    archive::{Lump, Namespace},
    limits,
    picture::Raw,
    text,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Wall,
    Flat,
    /// Made for walls and floors alike, and overriding both.
    Both,
    Sprite,
    Patch,
    /// Any other lump, which may be no picture at all.
    Graphic,
}

pub(crate) struct Definition {
    pub(crate) kind: Kind,
    pub(crate) name: Name,
    pub(crate) composite: Composite,
}

pub(super) enum Content {
    Lump(Lump, Raw),
    Composite(Composite),
}

impl Content {
    /// Pixels per map unit.
    pub(super) fn scale(&self) -> DVec2 {
        match self {
            Self::Lump(..) => DVec2::ONE,
            Self::Composite(composite) => composite.scale.abs().clamp(DVec2::splat(1e-3), DVec2::splat(1e3)),
        }
    }

    /// Whether offsets count map units rather than pixels.
    pub(super) fn has_world_panning(&self) -> bool {
        matches!(self, Self::Composite(composite) if composite.world_panning)
    }
}

/// A picture under `hires/`.
struct Replacement {
    lump: Lump,
    /// It replaces only the entries that were loaded with or before it.
    entries_before: usize,
}

pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) kind: Kind,
    pub(super) content: Content,
    /// The entry of the same kind and name that this one overrides.
    replaces: Option<TextureId>,
}

/// Entries stand in load order, which is also the order of animation ranges.
#[derive(Default)]
pub(super) struct Catalogue {
    pub(super) entries: Vec<Entry>,
    pub(super) game: Game,
    /// The last entry of each kind and name.
    names: FxHashMap<(Kind, Name), TextureId>,
    /// The last entry of each name that is a lump and no flat.
    lumps: FxHashMap<Name, TextureId>,
    pub(super) sprites: Sprites,
    high_resolution: FxHashMap<Name, Replacement>,
    colormaps: FxHashMap<Name, Lump>,
    /// The first texture of each TEXTURE1.
    pub(super) null_textures: Vec<TextureId>,
    pub(super) first_texture: Option<TextureId>,
    /// For each archive, the number of entries once it was loaded.
    pub(super) archive_ends: Vec<usize>,
    composite_count: usize,
    layer_count: usize,
}

impl Catalogue {
    pub(super) fn new(stack: &Stack, game: Game, problems: &mut Vec<Problem>) -> Self {
        let mut catalogue = Self { game, ..Self::default() };
        let mut patch_names = stack.archives.iter().find_map(|archive| archive.table("PNAMES"));
        let has_holes = game == Game::Srb2;
        for archive in &stack.archives {
            catalogue.add_lumps(archive, Namespace::Global, Kind::Graphic, Raw::Refuse);
            catalogue.add_lumps(archive, Namespace::Sprites, Kind::Sprite, Raw::Refuse);
            catalogue.add_lumps(archive, Namespace::Patches, Kind::Patch, Raw::Refuse);
            catalogue.add_lumps(archive, Namespace::Flats, Kind::Flat, Raw::Flat { has_holes });
            if game == Game::Srb2 {
                catalogue.add_definitions(archive, problems);
                catalogue.add_lumps(archive, Namespace::Textures, Kind::Both, Raw::ExactFlat { has_holes });
            } else {
                // A PWAD's TEXTURE1 may lean on the PNAMES of the file before it.
                patch_names = archive.table("PNAMES").or(patch_names);
                // Within one file Doom finds the first of two textures with one name.
                let mut seen = FxHashSet::default();
                for name in ["TEXTURE1", "TEXTURE2"] {
                    let Some(lump) = archive.table(name) else { continue };
                    let first = catalogue.entries.len();
                    catalogue.add_composites(lump, problems, |problems| {
                        let mut textures = texture_lump::read(lump, patch_names, problems);
                        textures.retain(|texture| seen.insert(texture.name.clone()));
                        textures
                    });
                    if name == "TEXTURE1" && catalogue.entries.len() > first {
                        catalogue.null_textures.push(TextureId(first as u32));
                    }
                }
                catalogue.add_lumps(archive, Namespace::Textures, Kind::Both, Raw::ExactFlat { has_holes });
                catalogue.add_definitions(archive, problems);
            }
            for lump in archive.in_namespace(Namespace::HiRes) {
                let replacement =
                    |name| (name, Replacement { lump: lump.clone(), entries_before: catalogue.entries.len() });
                catalogue.high_resolution.extend([lump.name.short(), lump.name.clone()].map(replacement));
            }
            let colormaps = archive.in_namespace(Namespace::Colormaps);
            catalogue.colormaps.extend(colormaps.map(|lump| (lump.name.short(), lump.clone())));
            catalogue.archive_ends.push(catalogue.entries.len());
        }
        catalogue
    }

    fn add_lumps(&mut self, archive: &Archive, namespace: Namespace, kind: Kind, raw: Raw) {
        for lump in archive.in_namespace(namespace).filter(|lump| lump.size > 0) {
            let id = self.add(kind, lump.name.clone(), Content::Lump(lump.clone(), raw));
            if kind != Kind::Flat {
                self.lumps.insert(lump.name.short(), id);
            }
            // The games cut a file's name to eight characters; UDMF and TEXTURES may also give its whole path.
            let short = (lump.name.len() > Name::LUMP_LENGTH).then(|| (kind, lump.name.short()));
            let path = lump.path.as_deref().filter(|path| path.contains(['/', '.']));
            let path = path.map(|path| (Kind::Both, Name::new(path)));
            self.names.extend(short.into_iter().chain(path).map(|key| (key, id)));
        }
    }

    fn add_definitions(&mut self, archive: &Archive, problems: &mut Vec<Problem>) {
        let mut sources = text::Sources::new(archive, "TEXTURES");
        while let Some(lump) = sources.next() {
            self.add_composites(lump, problems, |problems| {
                text::parse_lump(lump, problems, |text, mistakes| text::textures::parse(text, &mut sources, mistakes))
            });
        }
    }

    fn add_composites(
        &mut self,
        lump: &Lump,
        problems: &mut Vec<Problem>,
        read: impl FnOnce(&mut Vec<Problem>) -> Vec<Definition>,
    ) {
        let is_full = |this: &Self| this.composite_count > limits::DEFINITIONS || this.layer_count > limits::LAYERS;
        if is_full(self) {
            return;
        }
        for Definition { kind, name, composite } in read(problems) {
            self.composite_count += 1;
            self.layer_count += composite.layers.len();
            if is_full(self) {
                let textures = limits::DEFINITIONS;
                let layers = limits::LAYERS;
                let cause = format!("the files pass the limit of {textures} textures and {layers} patches in them");
                return problems.push(lump.damaged(&cause));
            }
            self.add(kind, name, Content::Composite(composite));
        }
    }

    fn add(&mut self, kind: Kind, name: Name, content: Content) -> TextureId {
        let id = TextureId(self.entries.len() as u32);
        if kind == Kind::Sprite {
            self.sprites.add(&name, id);
        }
        if matches!(kind, Kind::Wall | Kind::Flat | Kind::Both) {
            self.first_texture.get_or_insert(id);
        }
        let replaces = self.names.insert((kind, name.clone()), id);
        self.entries.push(Entry { name, kind, content, replaces });
        id
    }

    pub(super) fn entry(&self, id: TextureId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// The entries of one kind and name, latest first.
    pub(super) fn versions(&self, kind: Kind, name: &Name) -> impl Iterator<Item = TextureId> + use<'_> {
        std::iter::successors(self.latest(&[kind], name), |id| self.entry(*id).replaces)
    }

    /// The latest entry among `kinds`.
    fn latest(&self, kinds: &[Kind], name: &Name) -> Option<TextureId> {
        kinds.iter().filter_map(|kind| self.names.get(&(*kind, name.clone())).copied()).max()
    }

    pub(super) fn find(&self, usage: Usage, name: &Name) -> Option<TextureId> {
        use Kind::{Both, Flat, Patch, Wall};
        let preferences: &[&[Kind]] = match (self.game, usage) {
            (Game::Srb2, Usage::Wall) => &[&[Wall, Both, Flat]],
            (Game::Srb2, Usage::Flat) => &[&[Flat], &[Wall, Both]],
            (_, Usage::Wall) => &[&[Wall, Both], &[Flat], &[Patch]],
            (_, Usage::Flat) => &[&[Flat, Both], &[Wall], &[Patch]],
        };
        preferences.iter().find_map(|kinds| self.latest(kinds, name))
    }

    /// What a composite's layer may mean, best first. Doom takes the last lump of that name wherever it lies.
    pub(super) fn patches(&self, name: &Name) -> impl Iterator<Item = TextureId> {
        let first = if self.game == Game::Srb2 { self.latest(&[Kind::Patch], name) } else { None };
        let any = [Kind::Patch, Kind::Both, Kind::Wall, Kind::Flat, Kind::Graphic, Kind::Sprite];
        let named = any.into_iter().filter_map(|kind| self.latest(&[kind], name));
        let last_lump = self.lumps.get(name).copied().filter(|id| self.entry(*id).kind != Kind::Sprite);
        first.into_iter().chain(last_lump).chain(named).chain(self.lumps.get(&name.short()).copied())
    }

    pub(super) fn lacks_patch(&self, id: TextureId) -> bool {
        let Content::Composite(composite) = &self.entry(id).content else { return false };
        composite.layers.iter().any(|layer| self.patches(&layer.patch).all(|patch| patch == id))
    }

    pub(super) fn lump(&self, name: &Name) -> Option<&Lump> {
        match &self.entry(*self.lumps.get(name)?).content {
            Content::Lump(lump, _) => Some(lump),
            Content::Composite(_) => None,
        }
    }

    pub(super) fn colormap(&self, name: &Name) -> Option<&Lump> {
        self.colormaps.get(name).or_else(|| self.lump(name).filter(|_| matches!(name.as_str(), "COLORMAP" | "FOGMAP")))
    }

    pub(super) fn high_resolution(&self, id: TextureId) -> Option<Content> {
        let Replacement { lump, entries_before } = self.high_resolution.get(&self.entry(id).name)?;
        ((id.0 as usize) < *entries_before).then(|| Content::Lump(lump.clone(), Raw::Refuse))
    }
}
