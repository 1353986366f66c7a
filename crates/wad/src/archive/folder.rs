//! An unpacked PK3.

use std::path::Path;

use walkdir::WalkDir;

use super::{Source, layout::Member};
use crate::{error::Cause, limits};

pub(super) fn members(root: &Path) -> Result<Vec<Member>, Cause> {
    root.read_dir().map_err(|error| error.to_string())?;
    let walk = WalkDir::new(root).follow_links(true).max_depth(limits::FOLDER_DEPTH).into_iter();
    let visible =
        walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut members = Vec::new();
    for (seen, entry) in visible.enumerate() {
        if seen > limits::LUMPS {
            return Err(format!("the folder holds more than the limit of {} files", limits::LUMPS));
        }
        // A link that loops or dangles costs only itself.
        let Ok(entry) = entry else { continue };
        if let (true, Ok(metadata), Ok(inside)) =
            (entry.file_type().is_file(), entry.metadata(), entry.path().strip_prefix(root))
        {
            let path = inside.to_string_lossy().replace('\\', "/");
            members.push(Member { path, size: metadata.len(), source: Source::Path(entry.path().into()) });
        }
    }
    members.sort_by_cached_key(|member| member.path.to_ascii_uppercase());
    Ok(members)
}
