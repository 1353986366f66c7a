//! PK3 and ZIP files. Nothing is ever unpacked to disk, so no name in one can reach outside it.

use std::sync::Arc;

use zip::ZipArchive;

use super::{Blob, Source, layout::Member, source::Cursor};
use crate::{error::Cause, limits};

pub(super) fn members(blob: &Blob) -> Result<Vec<Member>, Cause> {
    let damaged = |error| format!("the archive is damaged or cut short: {error}");
    let open_zip = ZipArchive::new(Cursor::new(blob.clone())).map_err(damaged)?;
    if open_zip.len() > limits::LUMPS {
        return Err(format!("it holds {} files, and the limit is {}", open_zip.len(), limits::LUMPS));
    }
    // A clone shares the directory, but not the open file.
    let closed_zip = Arc::new(open_zip.clone());
    let mut members = Vec::new();
    for index in 0..open_zip.len() {
        let entry = open_zip.by_index_data(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        if !path.ends_with('/') {
            members.push(Member {
                path,
                size: entry.size(),
                source: Source::Packed { zip: closed_zip.clone(), index },
            });
        }
    }
    Ok(members)
}
