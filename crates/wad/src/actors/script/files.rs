//! The files of DECORATE and ZScript, in the order in which their includes bring them in.

use std::{cell::OnceCell, ptr};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Language,
    outline::{self, Item, Outline},
};
use crate::{Name, Stack, actors::Place, archive::Lump, limits};

#[derive(PartialEq)]
pub(in crate::actors) struct File {
    pub(super) label: String,
    pub(super) text: String,
    pub(super) language: Language,
}

/// Each lump is read once, so includes cannot loop or multiply.
pub(super) struct Loader<'a> {
    stack: &'a Stack,
    /// For each archive, its lumps by their paths and by their names.
    indexes: Vec<OnceCell<FxHashMap<Name, &'a Lump>>>,
    /// Each file's lump and archive, as they are found.
    found: Vec<(&'a Lump, usize)>,
    numbers: FxHashMap<*const Lump, usize>,
    bytes: u64,
    pub(super) files: Vec<File>,
    /// What each file holds that has not been taken yet, last first.
    waiting: Vec<Vec<Item>>,
    pub(super) may_name_key: bool,
    /// What could not be read, and why.
    pub(super) losses: Vec<String>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(stack: &'a Stack) -> Self {
        Self {
            stack,
            indexes: vec![OnceCell::new(); stack.archives.len()],
            found: Vec::new(),
            numbers: FxHashMap::default(),
            bytes: 0,
            files: Vec::new(),
            waiting: Vec::new(),
            may_name_key: false,
            losses: Vec::new(),
        }
    }

    /// All that is written in a language, each item with the index of its file. An include stands for its file.
    pub(super) fn items(&mut self, language: Language) -> Vec<(usize, Item)> {
        let archives = self.stack.archives.iter().enumerate();
        let roots = archives.flat_map(|(index, archive)| archive.definitions(language.lump()).map(move |l| (l, index)));
        let roots: Vec<_> = roots.map(|(lump, archive)| self.number_of(lump, archive)).collect();
        self.read_all(language);

        let mut items = Vec::new();
        let mut open: Vec<_> = roots.into_iter().rev().collect();
        while let Some(&file) = open.last() {
            match self.waiting[file].pop() {
                None => _ = open.pop(),
                Some(Item::Include { path, line }) => match self.include(file, &path) {
                    Some(included) => open.push(included),
                    None => {
                        let place = Place::new(&self.files[file].label, line);
                        self.losses.push(format!("{place}: the included file {path} is in none of the files"));
                    }
                },
                Some(item) => items.push((file, item)),
            }
        }
        items
    }

    fn number_of(&mut self, lump: &'a Lump, archive: usize) -> usize {
        *self.numbers.entry(ptr::from_ref(lump)).or_insert_with(|| {
            self.found.push((lump, archive));
            self.found.len() - 1
        })
    }

    /// The files that have been found are read side by side, and lead to more.
    fn read_all(&mut self, language: Language) {
        while self.files.len() < self.found.len() {
            let first = self.files.len();
            let within_limit = |&(lump, _): &(&'a Lump, usize)| {
                self.bytes = self.bytes.saturating_add(lump.size.min(limits::TEXT_BYTES));
                (lump, self.bytes <= limits::ACTOR_BYTES)
            };
            let lumps: Vec<_> = self.found[first..].iter().map(within_limit).collect();
            let read: Vec<_> = lumps.par_iter().map(|(lump, fits)| read(lump, *fits, language)).collect();
            for ((lump, _), result) in lumps.into_iter().zip(read) {
                let report = |cause: &String| self.losses.push(format!("{} cannot be read: {cause}", lump.label()));
                let (text, mut outline) = result.inspect_err(report).unwrap_or_default();
                self.may_name_key |= outline.may_name_key;
                self.files.push(File { label: lump.label().into(), text, language });
                for item in &outline.items {
                    if let Item::Include { path, .. } = item {
                        self.include(self.files.len() - 1, path);
                    }
                }
                outline.items.reverse();
                self.waiting.push(outline.items);
            }
        }
    }

    /// The file's own archive is searched first, and then all of them from the last.
    fn include(&mut self, from: usize, path: &str) -> Option<usize> {
        let (includer, own) = self.found[from];
        let path = Name::new(&resolve(includer.label(), path));
        let stack = self.stack;
        let in_archive = |index: usize| {
            let lumps = self.indexes[index].get_or_init(|| stack.archives[index].includable_lumps());
            Some((*lumps.get(&path)?, index))
        };
        let (lump, archive) = [own].into_iter().chain((0..stack.archives.len()).rev()).find_map(in_archive)?;
        Some(self.number_of(lump, archive))
    }
}

fn read(lump: &Lump, is_within_limit: bool, language: Language) -> Result<(String, Outline), String> {
    if !is_within_limit {
        return Err(format!("the definitions of things pass the limit of {} MiB", limits::ACTOR_BYTES / limits::MEGA));
    }
    let text = lump.text()?;
    let outline = outline::read(&text, language);
    Ok((text, outline))
}

/// A path that starts with `./` or `../` is taken from the folder of the file that names it.
fn resolve(includer: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    let mut parts: Vec<_> = if path.starts_with('.') { includer.split('/').collect() } else { Vec::new() };
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
