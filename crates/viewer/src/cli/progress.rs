//! A progress bar on stderr, once a command has taken a second. A pipe or a file gets none.

use std::{sync::LazyLock, time::Duration};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::export::printable;

const DELAY: Duration = Duration::from_secs(1);
const REDRAW_TIME: Duration = Duration::from_millis(100);
/// A map is read, its pictures are found, its surfaces are built, and the command works on it.
const STAGES_PER_MAP: u64 = 4;

/// One for the program, like the stream that it is drawn on.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// The bar goes when this is dropped, or when the result is printed.
pub(super) struct Progress(());

impl Progress {
    pub(super) fn start() -> Self {
        expect_maps(1);
        BAR.set_message("Opening the files");
        std::thread::spawn(|| {
            std::thread::sleep(DELAY);
            let style = ProgressStyle::with_template("{spinner} [{bar:30}] {elapsed:>3} {wide_msg}");
            BAR.set_style(style.expect("the template is a constant").progress_chars("=> ").tick_chars(r"-\|/ "));
            BAR.set_draw_target(ProgressDrawTarget::stderr());
            while !BAR.is_finished() && !BAR.is_hidden() {
                BAR.tick();
                std::thread::sleep(REDRAW_TIME);
            }
        });
        Self(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        finish();
    }
}

pub(super) fn expect_maps(count: usize) {
    // The bar counts the stages that have begun, so it takes one more to fill it.
    BAR.set_length(count as u64 * STAGES_PER_MAP + 1);
    BAR.set_position(0);
}

/// One of the stages of a map has begun.
pub(super) fn begin_stage(map: &str, stage: &str) {
    BAR.inc(1);
    describe(map, stage);
}

/// For a command that takes each map in one stage.
pub(super) fn finish_map(map: &str) {
    BAR.inc(STAGES_PER_MAP);
    BAR.set_message(printable(map));
}

pub(super) fn describe(map: &str, work: &str) {
    BAR.set_message(printable(format!("{map}: {work}")));
}

/// Prints with the bar out of the way.
pub(super) fn above_bar(print: impl FnOnce()) {
    BAR.suspend(print);
}

pub(super) fn finish() {
    BAR.finish_and_clear();
}
