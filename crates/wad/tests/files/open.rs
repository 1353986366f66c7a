//! Opens what the builders make, and puts the results into forms that are easy to compare.

use wadscope_wad::{Archive, Game, Map, Name, Problem, Stack, Texture, Textures, Usage};

use crate::build::{Lumps, colour, lumps, palette, udmf, wad};

pub(crate) fn stack(files: impl IntoIterator<Item = Vec<u8>>) -> Stack {
    Stack::new(files.into_iter().flat_map(|bytes| Archive::from_bytes("test.wad", bytes).unwrap()).collect())
}

/// The message for a file that cannot be used.
#[track_caller]
pub(crate) fn refusal(bytes: Vec<u8>) -> String {
    let read = Archive::from_bytes("test.wad", bytes).map(Stack::new);
    read.and_then(|stack| stack.read_map(&stack.choose_map(None)?, None)).map(|map| map.name).unwrap_err().to_string()
}

pub(crate) fn first_map(stack: &Stack) -> Map {
    stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap()
}

pub(crate) fn map(lumps: Lumps) -> Map {
    first_map(&stack([wad(lumps)]))
}

pub(crate) fn textmap(text: &str) -> Map {
    map(udmf("MAP01", text))
}

pub(crate) fn map_names(stack: &Stack) -> Vec<String> {
    stack.maps().iter().map(|entry| entry.name().to_string()).collect()
}

/// The pictures of `files`, over a file with the palette.
pub(crate) fn textures_for(game: Game, files: impl IntoIterator<Item = Vec<u8>>) -> Textures {
    Textures::new(&stack([wad(lumps!["PLAYPAL" => palette()])].into_iter().chain(files)), game)
}

pub(crate) fn textures(files: impl IntoIterator<Item = Vec<u8>>) -> Textures {
    textures_for(Game::Doom, files)
}

#[track_caller]
pub(crate) fn wall<'a>(textures: &'a Textures, name: &str) -> &'a Texture {
    textures.find(Usage::Wall, &Name::new(name)).unwrap_or_else(|| panic!("{name}: {:?}", textures.problems()))
}

pub(crate) fn has_wall(textures: &Textures, name: &str) -> bool {
    textures.find(Usage::Wall, &Name::new(name)).is_some()
}

/// The palette index of a picture's first pixel.
pub(crate) fn ink(textures: &Textures, usage: Usage, name: &str) -> Option<u8> {
    textures.find(usage, &Name::new(name)).map(|texture| texture.picture.pixels()[0][0])
}

/// A wall texture in the form that [`crate::build::patch`] takes.
#[track_caller]
pub(crate) fn drawing(textures: &Textures, name: &str) -> String {
    let picture = &wall(textures, name).picture;
    let letter = |pixel: &[u8; 4]| match *pixel {
        [.., 0] => '.',
        [index, ..] if *pixel == colour(index) => index.into(),
        _ => '?',
    };
    let rows = picture.pixels().chunks(picture.size().x as usize);
    rows.map(|row| row.iter().map(letter).collect::<String>()).collect::<Vec<_>>().join("/")
}

/// Each problem as `code: message`.
pub(crate) fn said<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| format!("{}: {}", problem.check.code, problem.message)).collect()
}

/// Checks that there is one problem for each of `parts`, whose `code: message` has that part in it.
#[track_caller]
pub(crate) fn assert_problems<'a>(problems: impl IntoIterator<Item = &'a Problem>, parts: &[&str]) {
    let said = said(problems);
    let all_found = parts.iter().all(|part| said.iter().any(|problem| problem.contains(part)));
    assert!(all_found && said.len() == parts.len(), "expected {parts:#?}, found {said:#?}");
}
