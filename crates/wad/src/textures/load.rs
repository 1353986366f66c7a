//! Fills the catalogue, file by file, in the order that each game loads its pictures.

use rustc_hash::FxHashSet;

use super::{
    Definition, Kind,
    catalogue::{Catalogue, Content},
    texture_lump,
};
use crate::{
    Archive, Game, Name, Problem, Stack,
    archive::{Lump, Namespace},
    limits,
    picture::Raw,
    text::{
        self, Mistake, Sources,
        textures::{FileName, Statement},
    },
};

const PICTURE_KINDS: [Kind; 6] = [Kind::Sprite, Kind::Patch, Kind::Wall, Kind::Flat, Kind::Both, Kind::Graphic];

struct Loader<'a> {
    catalogue: Catalogue,
    problems: &'a mut Vec<Problem>,
    /// A PWAD's TEXTURE1 may lean on the PNAMES of a file before it.
    patch_names: Option<&'a Lump>,
    statement_count: usize,
    layer_count: usize,
}

impl Catalogue {
    pub(super) fn new(stack: &Stack, game: Game, problems: &mut Vec<Problem>) -> Self {
        let mut loader = Loader {
            catalogue: Self { game, ..Self::default() },
            problems,
            patch_names: stack.archives.iter().find_map(|archive| archive.table("PNAMES")),
            statement_count: 0,
            layer_count: 0,
        };
        for archive in &stack.archives {
            if game == Game::Srb2 {
                loader.add_as_srb2(archive);
            } else {
                loader.add_as_zdoom(archive);
            }
            let colormaps = archive.in_namespace(Namespace::Colormaps);
            loader.catalogue.colormaps.extend(colormaps.map(|lump| (lump.name.short(), lump.clone())));
            loader.catalogue.archive_ends.push(loader.catalogue.entries.len());
        }
        loader.catalogue
    }
}

impl<'a> Loader<'a> {
    fn add_as_srb2(&mut self, archive: &Archive) {
        let is_loose =
            |lump: &&Lump| matches!(lump.namespace, Namespace::Global | Namespace::Graphics | Namespace::Other);
        self.add_lumps(archive.lumps.iter().filter(is_loose), Kind::Graphic, Raw::Refuse);
        self.add_lumps(archive.in_namespace(Namespace::Sprites), Kind::Sprite, Raw::Refuse);
        self.add_lumps(archive.in_namespace(Namespace::Patches), Kind::Patch, Raw::Refuse);
        self.add_lumps(archive.in_namespace(Namespace::Flats), Kind::Flat, Raw::Flat { has_holes: true });
        self.add_definitions(Sources::of_lumps(archive, archive.definitions_for(Game::Srb2, "TEXTURES")));
        self.add_lumps(archive.in_namespace(Namespace::Textures), Kind::Both, Raw::ExactFlat { has_holes: true });
    }

    /// The other ports read less than ZDoom does, and what they read they read alike.
    fn add_as_zdoom(&mut self, archive: &'a Archive) {
        let sorted = |namespace| archive.in_zdooms_order(|lump| lump.namespace == namespace);
        let flat = Raw::Flat { has_holes: false };
        let (in_wad, at_top_of_zip): (Vec<_>, Vec<_>) =
            sorted(Namespace::Global).into_iter().partition(|lump| lump.path.is_none());
        self.add_paths(archive.in_namespace(Namespace::Other), Raw::Refuse);
        self.add_paths(archive.in_namespace(Namespace::HiRes), Raw::Refuse);
        self.add_lumps(at_top_of_zip, Kind::Other, Raw::Refuse);
        self.add_lumps(in_wad.into_iter().chain(sorted(Namespace::Graphics)), Kind::Graphic, Raw::Refuse);
        self.add_lumps(sorted(Namespace::Sprites), Kind::Sprite, Raw::Refuse);
        self.add_lumps(sorted(Namespace::Patches), Kind::Patch, Raw::Refuse);
        self.add_texture_lumps(archive);
        self.add_lumps(sorted(Namespace::Flats), Kind::Flat, flat);
        // By its path, a large flat keeps its size.
        self.add_paths(archive.in_namespace(Namespace::Flats), flat);
        self.add_lumps(sorted(Namespace::Textures), Kind::Both, Raw::ExactFlat { has_holes: false });
        self.add_definitions(Sources::new(archive, "TEXTURES"));
        self.add_definitions(Sources::new(archive, "HIRESTEX"));
        for lump in sorted(Namespace::HiRes).into_iter().filter(|lump| lump.size > 0) {
            let replaced = [lump.name.clone(), lump.name.short()].map(|name| self.replace(&PICTURE_KINDS, &name, lump));
            if !replaced.contains(&true) {
                self.add_lumps([lump], Kind::Both, Raw::Refuse);
            }
        }
    }

    fn add_lumps<'l>(&mut self, lumps: impl IntoIterator<Item = &'l Lump>, kind: Kind, raw: Raw) {
        for lump in lumps.into_iter().filter(|lump| lump.size > 0) {
            let id = self.catalogue.add(kind, lump.name.clone(), Content::Lump(lump.clone(), raw));
            if kind != Kind::Flat {
                self.catalogue.lumps.insert(lump.name.short(), id);
            }
            // The games cut a file's name to eight characters; UDMF and TEXTURES may also give its whole path.
            let short = (lump.name.len() > Name::LUMP_LENGTH).then(|| (kind, lump.name.short()));
            let path = lump.path.as_deref().filter(|path| path.contains(['/', '.']));
            let path = path.map(|path| (Kind::Both, Name::new(path)));
            self.catalogue.names.extend(short.into_iter().chain(path).map(|key| (key, id)));
        }
    }

    /// Files that answer only to their paths.
    fn add_paths<'l>(&mut self, lumps: impl Iterator<Item = &'l Lump>, raw: Raw) {
        for lump in lumps.filter(|lump| lump.size > 0 && lump.path.is_some()) {
            let path = Name::new(lump.label());
            let id = self.catalogue.add(Kind::Other, path.clone(), Content::Lump(lump.clone(), raw));
            self.catalogue.names.insert((Kind::Both, path), id);
        }
    }

    fn add_texture_lumps(&mut self, archive: &'a Archive) {
        self.patch_names = archive.table("PNAMES").or(self.patch_names);
        // Within one file Doom finds the first of two textures with one name.
        let mut seen = FxHashSet::default();
        for name in ["TEXTURE1", "TEXTURE2"] {
            let Some(lump) = archive.table(name).filter(|_| !self.is_full()) else { continue };
            let mut textures = texture_lump::read(lump, self.patch_names, self.problems);
            // Doom numbers it 0, which on a wall means none.
            if let ("TEXTURE1", Some(first)) = (name, textures.first_mut()) {
                first.composite.is_null = true;
            }
            for texture in textures.into_iter().filter(|texture| seen.insert(texture.name.clone())) {
                self.carry_out(Statement::Composite(texture), lump);
            }
        }
    }

    /// An included file counts where it is named, so the statements after that override its own.
    fn add_definitions(&mut self, mut sources: Sources) {
        while let Some(lump) = sources.next() {
            let mut waiting = vec![(Statement::Include(lump), lump)];
            while let Some((statement, from)) = waiting.pop().filter(|_| !self.is_full()) {
                let Statement::Include(lump) = statement else {
                    self.carry_out(statement, from);
                    continue;
                };
                let statements = text::parse_lump(lump, self.problems, |text, mistakes| {
                    text::textures::parse(text, &mut sources, mistakes)
                });
                waiting.extend(statements.into_iter().rev().map(|statement| (statement, lump)));
                // What lies deepest would come last, after the limit.
                waiting.drain(..waiting.len().saturating_sub(limits::DEFINITIONS + 1));
            }
        }
    }

    fn is_full(&self) -> bool {
        self.statement_count > limits::DEFINITIONS || self.layer_count > limits::LAYERS
    }

    fn carry_out(&mut self, statement: Statement, from: &Lump) {
        if self.is_full() {
            return;
        }
        self.statement_count += 1;
        if let Statement::Composite(definition) = &statement {
            self.layer_count += definition.composite.layers.len();
        }
        if self.is_full() {
            let textures = limits::DEFINITIONS;
            let layers = limits::LAYERS;
            let cause = format!("the files pass the limit of {textures} textures and {layers} patches in them");
            return self.problems.push(from.damaged(&cause));
        }
        match statement {
            Statement::Composite(Definition { kind, name, composite }) => {
                let is_null = composite.is_null;
                let id = self.catalogue.add(kind, name.clone(), Content::Composite(composite));
                self.catalogue.null_textures.extend(is_null.then_some((name, id)));
            }
            Statement::Define { file, size } => {
                let Some(lump) = self.picture_file(&file, from) else { return };
                self.catalogue.add(Kind::Both, lump.name.short(), Content::Sized(lump, size));
            }
            Statement::Remap { kind, name, file } => {
                let Some(lump) = self.picture_file(&file, from) else { return };
                let kinds: &[Kind] = match kind {
                    Some(Kind::Sprite) => &[Kind::Sprite],
                    Some(kind) => &[kind, Kind::Both],
                    None => &PICTURE_KINDS,
                };
                // A pack of replacements may be made for more games than this one.
                self.replace(kinds, &name, &lump);
            }
            Statement::Include(_) => {}
        }
    }

    /// The picture that `define` or `remap` names.
    fn picture_file(&mut self, FileName { name, line }: &FileName, from: &Lump) -> Option<Lump> {
        let catalogue = &self.catalogue;
        let file_of = |kind| catalogue.versions(kind, name).take(2).find_map(|id| catalogue.lump_of(id));
        let lump = [Kind::Patch, Kind::Graphic, Kind::Both, Kind::Other].into_iter().find_map(file_of).cloned();
        if lump.is_none() && self.problems.len() < limits::MISTAKES {
            self.problems.push(Mistake::new(*line, format!("the picture {name} is in none of the files")).report(from));
        }
        lump
    }

    /// Gives the latest entry of each kind another picture. Returns whether there was any.
    fn replace(&mut self, kinds: &[Kind], name: &Name, picture: &Lump) -> bool {
        let ids: Vec<_> = kinds.iter().filter_map(|kind| self.catalogue.latest(&[*kind], name)).collect();
        for id in &ids {
            self.catalogue.entries[id.0 as usize].replacement = Some(picture.clone());
        }
        !ids.is_empty()
    }
}
