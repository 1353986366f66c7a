//! Editors test a map by starting a game with `-iwad`, `-file` and `-warp`. This turns those into our options.

use std::ffi::{OsStr, OsString};

/// Only a game takes these, so they tell the two kinds of command line apart.
const GAME_SWITCHES: &[&str] = &["-iwad", "-file", "-folder", "-merge", "-warp", "+map"];

/// A game's other switches (`-skill 4`, `-nomonsters`, `+vid_fps 1`) mean nothing here, and are dropped. What follows
/// `--` is the names of files, whatever they look like.
pub(super) fn translate(words: Vec<OsString>) -> Vec<OsString> {
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let (options, names) = words.split_at(end_of_options);
    let is_game_switch = |word: &OsString| GAME_SWITCHES.iter().any(|switch| word.eq_ignore_ascii_case(switch));
    if !options.iter().any(is_game_switch) {
        return words;
    }
    let groups = options.chunk_by(|_, next| !is_switch(next));
    groups.flat_map(translate_group).chain(names.iter().cloned()).collect()
}

/// A group is a switch and its values, or the words before the first switch.
fn translate_group(group: &[OsString]) -> Vec<OsString> {
    let switch = group[0].to_string_lossy().to_lowercase();
    let values: Vec<_> = group[1..].iter().filter(|value| !is_unfilled(value)).cloned().collect();
    let is_ours = !is_switch(&group[0]) || switch.starts_with("--") || switch == "-o";
    match (switch.as_str(), values.as_slice()) {
        _ if is_ours => group.into(),
        ("-iwad", [iwad, ..]) => vec!["--iwad".into(), iwad.clone()],
        ("-file" | "-folder" | "-merge", files) => files.into(),
        ("-warp" | "+map", [first, rest @ ..]) => vec![format!("--map={}", map_name(first, rest.first())).into()],
        _ => Vec::new(),
    }
}

/// A dash before a digit is a negative number.
fn is_switch(word: &OsStr) -> bool {
    matches!(word.as_encoded_bytes(), [b'-' | b'+', second, ..] if !second.is_ascii_digit())
}

/// An editor that has no value for a placeholder passes an empty word, or the placeholder itself, such as `%mw`.
fn is_unfilled(word: &OsStr) -> bool {
    match word.as_encoded_bytes() {
        [] => true,
        [b'%', name @ ..] => name.iter().all(u8::is_ascii_alphanumeric),
        _ => false,
    }
}

fn map_name(first: &OsStr, second: Option<&OsString>) -> String {
    let first = first.to_string_lossy().to_lowercase();
    let second = second.and_then(|word| word.to_str()?.parse::<u32>().ok());
    match (first.parse::<u32>(), second) {
        (Ok(episode), Some(map)) => format!("E{episode}M{map}"),
        (Ok(map), None) => format!("MAP{map:02}"),
        // SRB2 counts on from 99 with two characters.
        _ if first.len() == 2 => format!("MAP{first}"),
        _ => first,
    }
}

#[cfg(test)]
mod tests {
    /// Two spaces make an empty word.
    fn translate(line: &str) -> String {
        let words = super::translate(line.split(' ').map(Into::into).collect());
        words.iter().map(|word| word.to_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_editors_command_line_becomes_ours() {
        assert_eq!(
            translate("w -iwad d2.wad -skill 4 -file a.wad B.pk3 -warp 7 -nomonsters"),
            "w --iwad d2.wad a.wad B.pk3 --map=MAP07"
        );
        assert_eq!(translate("w -IWAD d.wad -warp 2 3"), "w --iwad d.wad --map=E2M3");
        assert_eq!(
            translate("w -file a.wad +map town +vid_fps 1 --camera -1,2,3,4,5"),
            "w a.wad --map=town --camera -1,2,3,4,5"
        );
        assert_eq!(translate("w -folder mod -file a.wad -warp A0"), "w mod a.wad --map=MAPa0");
        assert_eq!(translate("w shot a.wad -o x.png --wrong"), "w shot a.wad -o x.png --wrong");
    }

    #[test]
    fn what_an_editor_left_unfilled_is_dropped() {
        assert_eq!(translate("w -iwad  -folder  -file  a.wad -warp %mw"), "w a.wad");
        assert_eq!(translate("w -iwad %WP -file %a.wad -warp 7 %L2"), "w %a.wad --map=MAP07");
    }

    #[test]
    fn two_dashes_protect_the_names_after_them() {
        assert_eq!(translate("w maps -- -file -x.wad"), "w maps -- -file -x.wad");
        assert_eq!(translate("w -warp 1 -- -x.wad +y.wad"), "w --map=MAP01 -- -x.wad +y.wad");
    }
}
