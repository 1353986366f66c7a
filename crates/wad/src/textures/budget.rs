//! Bounds the memory and the time that the pictures of one map take. Each is paid for before it is made.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{error::Cause, limits};

#[derive(Default)]
pub(super) struct Budget {
    /// Pixels in memory.
    held: AtomicU64,
    /// Pixels decoded or painted so far.
    spent: AtomicU64,
}

/// Room for pixels, which is given back when this is dropped.
pub(super) struct Reservation<'a> {
    budget: &'a Budget,
    pixels: u64,
}

impl Budget {
    pub(super) fn spend(&self, pixels: u64) -> Result<(), Cause> {
        charge(&self.spent, pixels, limits::MAP_PIXEL_WORK, "painting the map's pictures passes")
    }

    pub(super) fn reserve(&self, pixels: u64) -> Result<Reservation<'_>, Cause> {
        charge(&self.held, pixels, limits::MAP_PIXELS, "the map's pictures pass")?;
        let reservation = Reservation { budget: self, pixels };
        self.spend(pixels)?;
        Ok(reservation)
    }
}

impl Reservation<'_> {
    /// The pixels stay for as long as the map does.
    pub(super) fn keep(mut self) {
        self.pixels = 0;
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.pixels, Relaxed);
    }
}

/// What is refused costs nothing, so one huge picture leaves room for the small ones.
fn charge(account: &AtomicU64, pixels: u64, limit: u64, what: &str) -> Result<(), Cause> {
    match account.fetch_update(Relaxed, Relaxed, |sum| Some(sum + pixels).filter(|sum| *sum <= limit)) {
        Ok(_) => Ok(()),
        Err(_) => Err(format!("{what} the limit of {} megapixels", limit / limits::MEGA)),
    }
}
