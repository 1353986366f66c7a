//! Every command takes every general option, but its help lists only those that mean something to it.

use clap::{Command, CommandFactory};

use super::args::Cli;

/// For each command that has no use for most of them, the general options that its help lists.
const USEFUL_OPTIONS: &[(&str, &[&str])] = &[
    ("save", &["map", "iwad", "game", "json", "set", "script", "run_scripts"]),
    ("diff", &["map", "game", "json", "set"]),
];

pub(super) fn command() -> Command {
    let mut command = Cli::command();
    for (name, useful) in USEFUL_OPTIONS {
        let useless =
            command.get_arguments().filter(|arg| arg.is_global_set() && !useful.contains(&arg.get_id().as_str()));
        // A command's own copy of an option takes the place of the general one.
        let hidden: Vec<_> = useless.map(|arg| arg.clone().hide(true)).collect();
        command = command.mut_subcommand(name, |own| own.args(hidden));
    }
    command
}
