//! An unpacked PK3.

use std::{
    collections::VecDeque,
    fs::DirEntry,
    io,
    path::{Path, PathBuf},
};

use rustc_hash::FxHashSet;

use super::{
    Blob, Namespace, Source,
    layout::{Member, folder_namespace},
};
use crate::{error::Cause, limits};

struct Folder {
    /// Where it is, with every link resolved.
    location: PathBuf,
    /// Its path in the archive, with a slash at the end unless it is the root.
    prefix: String,
}

impl Folder {
    fn namespace(&self) -> Option<Namespace> {
        self.prefix.split('/').find_map(folder_namespace)
    }
}

struct Walk {
    root: PathBuf,
    /// Real folders are listed before any that a link leads to, so that a file keeps its real path.
    waiting: VecDeque<Folder>,
    waiting_links: VecDeque<Folder>,
    members: Vec<Member>,
}

pub(super) fn members(root: &Path) -> Result<Vec<Member>, Cause> {
    let root = root.read_dir().and_then(|_| root.canonicalize()).map_err(|error| error.to_string())?;
    let waiting = [Folder { location: root.clone(), prefix: String::new() }].into();
    let mut walk = Walk { root, waiting, waiting_links: VecDeque::new(), members: Vec::new() };
    let mut listed = FxHashSet::default();
    let mut entry_count = 0;
    while let Some(folder) = walk.waiting.pop_front().or_else(|| walk.waiting_links.pop_front()) {
        // Links can lead to one folder by countless ways. It gives new lumps only in a new namespace, as when `flats`
        // is a link to `textures`.
        if !listed.insert((folder.namespace(), folder.location.clone())) {
            continue;
        }
        let entries = folder.location.read_dir().into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.filter(is_visible).take(limits::LUMPS + 1).collect();
        entry_count += entries.len();
        if entry_count > limits::LUMPS {
            return Err(format!("the folder holds more than the limit of {} files", limits::LUMPS));
        }
        // Which of two links is followed must not depend on the file system.
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            // A link that loops or dangles costs only itself.
            _ = walk.add(&folder, &entry);
        }
    }
    walk.members.sort_by_cached_key(|member| member.path.to_ascii_uppercase());
    Ok(walk.members)
}

fn is_visible(entry: &DirEntry) -> bool {
    !entry.file_name().as_encoded_bytes().starts_with(b".")
}

impl Walk {
    fn add(&mut self, parent: &Folder, entry: &DirEntry) -> io::Result<()> {
        let path = parent.prefix.clone() + &entry.file_name().to_string_lossy().replace('\\', "/");
        let location = entry.path();
        // Not the entry's own metadata, which on Windows may be out of date.
        let metadata = location.metadata()?;
        if metadata.is_file() {
            let source = Source::Whole(Blob::file(&location, &metadata)?);
            self.members.push(Member { path, size: metadata.len(), source });
        } else if metadata.is_dir() && path.split('/').count() < limits::FOLDER_DEPTH {
            let prefix = path + "/";
            if !entry.file_type()?.is_symlink() {
                self.waiting.push_back(Folder { location, prefix });
                return Ok(());
            }
            let target = location.canonicalize()?;
            let leads_back = parent.location.starts_with(&target) || self.root.starts_with(&target);
            if !leads_back {
                self.waiting_links.push_back(Folder { location: target, prefix });
            }
        }
        Ok(())
    }
}
