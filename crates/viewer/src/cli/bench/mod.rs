//! `wadscope bench`: what the window would do, timed to the end of the GPU's work.

mod doors;
mod frames;

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::cli::{args::Bench, invocation::Invocation};

pub(super) fn run(invocation: &Invocation, args: &Bench) -> Result<()> {
    if args.doors { doors::run(invocation) } else { frames::run(invocation, args) }
}

#[derive(Serialize)]
struct Spread {
    median: f64,
    mean: f64,
    p99: f64,
}

impl Spread {
    /// There must be at least one figure.
    fn of(mut figures: Vec<f64>) -> Self {
        figures.sort_by(f64::total_cmp);
        let count = figures.len();
        let mean = (figures.iter().sum::<f64>() * 1000.0 / count as f64).round() / 1000.0;
        Self { median: figures[count / 2], mean, p99: figures[count * 99 / 100] }
    }
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_micros() as f64 / 1000.0
}
