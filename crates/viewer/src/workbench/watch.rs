//! Tells when an open file or folder changes. It holds no file open.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Watches for as long as it lives.
pub(super) struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    pub(super) fn new<'a>(
        paths: impl Iterator<Item = &'a PathBuf>,
        changed: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        // A link may be repointed, or its target rewritten.
        let in_real_folder =
            |path: &Path| Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let mut roots: Vec<_> =
            paths.flat_map(|path| [in_real_folder(path), path.canonicalize().ok()]).flatten().collect();
        roots.dedup();

        let watched = roots.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let matters = |path: &PathBuf| {
                watched.iter().any(|root| path.strip_prefix(root).is_ok_and(|inner| !is_hidden(inner)))
            };
            if event
                .is_ok_and(|event| event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters)))
            {
                changed();
            }
        })?;
        for root in &roots {
            // Editors save by renaming a new file over the old, which only its folder sees.
            let (folder, mode) = match root.parent() {
                Some(parent) if !root.is_dir() => (parent, RecursiveMode::NonRecursive),
                _ => (root.as_path(), RecursiveMode::Recursive),
            };
            if mode == RecursiveMode::Recursive || !roots.iter().any(|other| folder.starts_with(other)) {
                watcher
                    .watch(folder, mode)
                    .with_context(|| format!("{} cannot be watched; reload it with F5", root.display()))?;
            }
        }
        Ok(Self { _watcher: watcher })
    }
}

/// Such as `.git`, or an editor's swap file.
fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}
