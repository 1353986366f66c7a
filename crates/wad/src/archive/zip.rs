//! PK3 and ZIP files. Nothing is ever unpacked to disk, so no name in one can reach outside it.

use std::{
    io::BufReader,
    sync::{Arc, Mutex},
};

use zip::ZipArchive;

use super::{Blob, Source, layout::Member, source::Cursor};
use crate::{error::Cause, limits};

pub(super) fn members(blob: Arc<Blob>, size: u64) -> Result<Vec<Member>, Cause> {
    let damaged = |error| format!("the archive is damaged or cut short: {error}");
    let zip = ZipArchive::new(BufReader::new(Cursor { blob, size, position: 0 })).map_err(damaged)?;
    if zip.len() > limits::LUMPS {
        return Err(format!("it holds {} files, and the limit is {}", zip.len(), limits::LUMPS));
    }
    let mut listed = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(damaged)?;
        let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        if !path.ends_with('/') {
            listed.push((index, path, entry.size()));
        }
    }
    let zip = Arc::new(Mutex::new(zip));
    let member = |(index, path, size)| Member { path, size, source: Source::Packed { zip: zip.clone(), index } };
    Ok(listed.into_iter().map(member).collect())
}
