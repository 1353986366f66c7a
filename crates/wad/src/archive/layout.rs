//! From the paths in a PK3 or folder to lump names and namespaces.

use super::{Lump, Namespace, Source, filters, wad::named_namespace};
use crate::Name;

pub(super) struct Member {
    pub(super) path: String,
    pub(super) size: u64,
    pub(super) source: Source,
}

pub(super) fn lumps(mut members: Vec<Member>) -> Vec<Lump> {
    members.retain(|member| !member.path.split('/').any(is_system_litter));
    let wrapper = wrapper_length(&members);
    let unwrapped = |Member { path, size, source }| lump(path.get(wrapper..).unwrap_or(&path), size, source);
    members.into_iter().map(unwrapped).collect()
}

pub(super) fn lump(path: &str, size: u64, source: Source) -> Lump {
    let file = path.rsplit('/').next().unwrap_or(path);
    let mut name = Name::new(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let namespace = match path.split_once('/') {
        Some((folder, _)) => folder_namespace(folder).unwrap_or(Namespace::Other),
        None if file.eq_ignore_ascii_case("init.lua") => Namespace::Lua,
        None => named_namespace(&name).unwrap_or(Namespace::Global),
    };
    // A sprite's frame may be a backslash, which no file's name can hold.
    if matches!(namespace, Namespace::Sprites | Namespace::Voxels | Namespace::HiRes) && name.contains('^') {
        name = Name::new(&name.replace('^', "\\"));
    }
    Lump { name, path: Some(path.into()), namespace, size, filter_rank: 0, source }
}

fn is_system_litter(part: &str) -> bool {
    (part.starts_with('.') && part != ".") || part == "__MACOSX" || part.eq_ignore_ascii_case("Thumbs.db")
}

/// People zip the project's folder rather than its contents. This is the length of the folders that wrap
/// everything.
fn wrapper_length(members: &[Member]) -> usize {
    let Some(first) = members.first().map(|member| member.path.as_str()) else { return 0 };
    let mut length = 0;
    while let Some((folder, _)) = first[length..].split_once('/') {
        let end = length + folder.len() + 1;
        let is_inside = |member: &Member| member.path.get(length..end) == first.get(length..end);
        let has_meaning = folder_namespace(folder).is_some() || folder.eq_ignore_ascii_case(filters::FOLDER);
        if has_meaning || !members.iter().all(is_inside) {
            break;
        }
        length = end;
    }
    length
}

pub(super) fn folder_namespace(folder: &str) -> Option<Namespace> {
    Some(match Name::new(folder).as_str() {
        "FLATS" => Namespace::Flats,
        "TEXTURES" => Namespace::Textures,
        "PATCHES" => Namespace::Patches,
        "SPRITES" => Namespace::Sprites,
        "HIRES" => Namespace::HiRes,
        "COLORMAPS" => Namespace::Colormaps,
        "MAPS" => Namespace::Maps,
        "SOC" => Namespace::Soc,
        "ACS" => Namespace::Acs,
        "GRAPHICS" => Namespace::Graphics,
        "VOXELS" => Namespace::Voxels,
        "LUA" => Namespace::Lua,
        "SOUNDS" | "MUSIC" => Namespace::Sounds,
        _ => return None,
    })
}
