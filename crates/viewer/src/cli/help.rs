//! Every command takes every general option, but its help lists only those that mean something to it.

use clap::{Command, CommandFactory};

use super::args::Cli;

type Options = &'static [&'static str];

const FILES: Options = &["map", "iwad", "game", "port", "json", "set"];
const LUA: Options = &["script", "run_scripts"];
const PLAY: Options = &["no_acs", "activate", "tics"];
const LOOK: Options = &["as_game", "fullbright", "no_things", "skill", "mode", "hide"];
const CAMERA: Options = &["camera", "size", "fov", "stretch", "view", "filter", "fire", "light"];

/// For each command, the general options that its help lists.
const USEFUL_OPTIONS: &[(&str, &[Options])] = &[
    ("maps", &[&["map", "iwad", "game", "port", "json"]]),
    ("check", &[FILES, LUA, &["as_game"]]),
    ("inspect", &[FILES, LUA, PLAY, &["as_game"]]),
    ("shot", &[FILES, LUA, PLAY, LOOK, CAMERA]),
    ("export", &[FILES, LUA, PLAY, LOOK]),
    ("save", &[FILES, LUA]),
    ("diff", &[&["map", "game", "json", "set"]]),
    ("stats", &[FILES]),
    ("report", &[FILES, LUA, LOOK]),
    ("convert", &[FILES, LUA]),
    ("bench", &[FILES, LUA, PLAY, LOOK, CAMERA]),
];

pub(super) fn command() -> Command {
    let mut command = Cli::command();
    for (name, groups) in USEFUL_OPTIONS {
        let useful = groups.concat();
        let useless =
            command.get_arguments().filter(|arg| arg.is_global_set() && !useful.contains(&arg.get_id().as_str()));
        // A command's own copy of an option takes the place of the general one.
        let hidden: Vec<_> = useless.map(|arg| arg.clone().hide(true)).collect();
        command = command.mut_subcommand(name, |own| own.args(hidden));
    }
    command
}
