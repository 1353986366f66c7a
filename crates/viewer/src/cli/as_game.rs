//! Editors test a map by starting a game with `-iwad`, `-file` and `-warp`. This turns those into our options.

use std::ffi::OsString;

/// Only a game takes these, so they tell the two kinds of command line apart.
const SIGNS: &[&str] = &["-iwad", "-file", "-merge", "-warp", "+map"];

fn is_switch(word: &OsString) -> bool {
    matches!(word.as_encoded_bytes(), [b'-' | b'+', second, ..] if !second.is_ascii_digit())
}

/// A game's other switches (`-skill 4`, `-nomonsters`, `+vid_fps 1`) mean nothing here, and are dropped.
pub(super) fn translate(words: Vec<OsString>) -> Vec<OsString> {
    if !words.iter().any(|word| SIGNS.iter().any(|sign| word.eq_ignore_ascii_case(sign))) {
        return words;
    }
    let mut translated = Vec::new();
    for group in words.chunk_by(|_, next| !is_switch(next)) {
        let text =
            |index: usize| group.get(index).map(|word| word.to_string_lossy().to_lowercase()).unwrap_or_default();
        match (text(0).as_str(), &group[1..]) {
            ("-iwad", [iwad, ..]) => translated.extend(["--iwad".into(), iwad.clone()]),
            ("-file" | "-merge", files) => translated.extend_from_slice(files),
            ("-warp" | "+map", [_, ..]) => translated.push(format!("--map={}", map_name(&text(1), &text(2))).into()),
            (ours, _) if !is_switch(&group[0]) || ours.starts_with("--") || ours == "-o" => {
                translated.extend_from_slice(group)
            }
            _ => {}
        }
    }
    translated
}

fn map_name(first: &str, second: &str) -> String {
    match (first.parse::<u32>(), second.parse::<u32>()) {
        (Ok(episode), Ok(map)) => format!("E{episode}M{map}"),
        (Ok(map), _) => format!("MAP{map:02}"),
        // SRB2 counts on from 99 with two characters.
        _ if first.len() == 2 => format!("MAP{first}"),
        _ => first.into(),
    }
}

#[cfg(test)]
mod tests {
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
        assert_eq!(translate("w shot a.wad -o x.png --wrong"), "w shot a.wad -o x.png --wrong");
    }
}
