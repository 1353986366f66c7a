//! Tells when an open file or folder changes, is deleted or comes back. It holds no file open.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind};

/// Watches for as long as it lives. A folder that was deleted and made again is another folder to the system, so each
/// change calls for a new watch.
pub(super) struct Watch {
    _watcher: Option<RecommendedWatcher>,
    /// Why some changes will be missed.
    pub(super) failure: Option<anyhow::Error>,
}

impl Watch {
    /// The paths need not exist.
    pub(super) fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>, on_change: impl Fn() + Send + 'static) -> Self {
        let mut roots: Vec<_> = paths.flat_map(|path| names_of(path)).map(Root::new).collect();
        roots.dedup();
        let watched = roots.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| watched.iter().any(|root| root.is_changed_by(&event))) {
                on_change();
            }
        });
        match watcher.context("files cannot be watched; reload with F5") {
            Ok(mut watcher) => {
                let outcomes: Vec<_> = roots.iter().map(|root| root.watch(&mut watcher, &roots)).collect();
                Self { _watcher: Some(watcher), failure: outcomes.into_iter().find_map(Result::err) }
            }
            Err(error) => Self { _watcher: None, failure: Some(error) },
        }
    }
}

/// A path, and the target of its link if it is one: a link may be repointed, or its target rewritten.
fn names_of(path: &Path) -> Vec<PathBuf> {
    let own = in_real_folder(path);
    let dangling_target = || in_real_folder(&path.with_file_name(path.read_link().ok()?));
    let target = path.canonicalize().ok().or_else(dangling_target);
    own.into_iter().chain(target).collect()
}

/// The path as the system will report it: with the links resolved in those of its folders that exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok().filter(|path| path.file_name().is_some())?;
    path.ancestors().skip(1).find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}

#[derive(Clone, PartialEq)]
struct Root {
    path: PathBuf,
    is_folder: bool,
}

impl Root {
    fn new(path: PathBuf) -> Self {
        Self { is_folder: path.is_dir(), path }
    }

    fn watch(&self, watcher: &mut RecommendedWatcher, all: &[Self]) -> Result<()> {
        let mut outcome = Ok(());
        // Editors save by renaming a new file over the old, and builds start by deleting their folder. Only the folder
        // above sees either.
        if let Some(above) = self.path.ancestors().skip(1).find(|folder| folder.is_dir())
            && !all.iter().any(|other| other.is_folder && above.starts_with(&other.path))
        {
            outcome = watcher.watch(above, RecursiveMode::NonRecursive);
        }
        if self.is_folder {
            outcome = watcher.watch(&self.path, RecursiveMode::Recursive);
        }
        outcome.with_context(|| format!("{} cannot be watched; reload it with F5", self.path.display()))
    }

    fn is_changed_by(&self, event: &Event) -> bool {
        let comes_or_goes =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let matters = |path: &PathBuf| match path.strip_prefix(&self.path) {
            // Windows reports a folder as modified when anything in it is, hidden or not.
            Ok(inner) if self.is_folder && inner.as_os_str().is_empty() => comes_or_goes,
            Ok(inner) => !event.kind.is_access() && !is_hidden(inner),
            Err(_) => comes_or_goes && self.path.starts_with(path),
        };
        event.need_rescan() || event.paths.iter().any(matters)
    }
}

/// Such as `.git`, or an editor's swap file.
fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}
