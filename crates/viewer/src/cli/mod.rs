//! The commands. Results go to stdout and messages to stderr; `docs/command-line.md` is their contract.

mod args;
mod bench;
mod check;
mod convert;
mod diff;
mod editor_args;
mod help;
mod inspect;
mod invocation;
mod maps;
mod progress;
mod report;
mod save_copy;
mod saved;
mod shot;
mod stats;
mod terminal;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, bail};
use clap::FromArgMatches;

use self::{
    args::{Cli, Command, Files, Options},
    invocation::Invocation,
    progress::Progress,
};
use crate::{
    export::printable,
    platform::{console, dialogs, folders},
    window,
    workbench::{LoadRequest, Startup},
};

const FOUND_ERRORS: u8 = 1;
const UNUSABLE: u8 = 2;

pub(crate) fn run() -> ExitCode {
    let words = editor_args::translate(std::env::args_os().collect());
    match help::command().try_get_matches_from(words).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => dispatch(cli).unwrap_or_else(|error| fail(&[format!("wadscope: {error:#}")])),
        Err(usage) => show_usage(&usage),
    }
}

/// A program that was started by a double click, or by an editor, may have no stderr to say why it ends.
fn fail(lines: &[String]) -> ExitCode {
    if console::has_stderr() {
        lines.iter().for_each(terminal::say);
    } else {
        dialogs::show_error(&lines.iter().map(printable).collect::<Vec<_>>().join("\n"));
    }
    UNUSABLE.into()
}

/// Shows the help, the version, or what is wrong with the arguments.
fn show_usage(usage: &clap::Error) -> ExitCode {
    // clap's own printing has colour, but knows only the standard streams.
    if console::has_stderr() && !console::is_redirected() {
        usage.exit();
    }
    let text = usage.to_string();
    if usage.use_stderr() {
        return fail(&text.lines().map(String::from).collect::<Vec<_>>());
    }
    terminal::print(|out| out.write_all(text.as_bytes())).map_or(UNUSABLE.into(), |()| ExitCode::SUCCESS)
}

fn dispatch(Cli { command, files, options }: Cli) -> Result<ExitCode> {
    // Files may be named before the command as well as after it.
    let run = |own: &Files, command: &dyn Fn(&Invocation) -> Result<()>| {
        let _progress = Progress::start();
        let invocation = Invocation::open(&options, &[files.paths.as_slice(), &own.paths].concat())?;
        command(&invocation)?;
        Ok(if invocation.has_errors.get() { FOUND_ERRORS.into() } else { ExitCode::SUCCESS })
    };
    match &command {
        None => open_window(&files.paths, &options).map(|()| ExitCode::SUCCESS),
        Some(Command::Manual { shell }) => manual(*shell).map(|()| ExitCode::SUCCESS),
        Some(Command::Maps(files)) => run(files, &maps::run),
        Some(Command::Check(args)) => run(&args.files, &|invocation| check::run(invocation, args)),
        Some(Command::Inspect(args)) => run(&args.files, &|invocation| inspect::run(invocation, &args.subject)),
        Some(Command::Shot(args)) => run(&args.files, &|invocation| shot::shot(invocation, args)),
        Some(Command::Export(args)) => run(&args.files, &|invocation| shot::export(invocation, args)),
        Some(Command::Save(args)) => run(&args.files, &|invocation| save_copy::run(invocation, args)),
        Some(Command::Stats(files)) => run(files, &stats::run),
        Some(Command::Report(args)) => run(&args.files, &|invocation| report::run(invocation, args)),
        Some(Command::Convert(args)) => run(&args.files, &|invocation| convert::run(invocation, args)),
        Some(Command::Diff(_)) if !files.paths.is_empty() => bail!("diff takes two files, both after its name"),
        Some(Command::Diff(args)) => {
            run(&Files { paths: vec![args.new.clone()] }, &|invocation| diff::run(invocation, args))
        }
        Some(Command::Bench(args)) => run(&args.files, &|invocation| bench::run(invocation, args)),
    }
}

fn open_window(files: &[PathBuf], options: &Options) -> Result<()> {
    let startup = Startup {
        request: LoadRequest { sources: options.sources(files), map: options.map.clone(), setup: options.setup() },
        style: options.style(),
        fov: options.fov,
        stretch: options.stretch,
        shot_folder: options.shot_dir.clone().unwrap_or_else(folders::shot_folder),
        settings_path: folders::settings_path(),
    };
    window::run(startup, options.size)
}

fn manual(shell: Option<clap_complete::Shell>) -> Result<()> {
    let mut text = Vec::new();
    match shell {
        Some(shell) => clap_complete::generate(shell, &mut help::command(), "wadscope", &mut text),
        None => clap_mangen::Man::new(help::command()).render(&mut text)?,
    }
    terminal::print(|out| out.write_all(&text))
}
