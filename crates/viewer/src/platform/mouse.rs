//! Motion to look around by, from mice and from pointers that are not mice.
//!
//! A mouse reports how far it has moved. A tablet, a virtual machine or a remote desktop reports where it is, and under
//! Windows and X11 winit passes both on alike. For such a pointer the cursor's own motion is used instead.

use glam::DVec2;

/// A mouse gathers speed. A report is taken for a position if it leaps, on both axes, to more than
/// `LEAP + LEAP_FACTOR * the last one`.
const LEAP: f64 = 32.0;
const LEAP_FACTOR: f64 = 8.0;

#[derive(Default)]
pub(crate) struct MouseMotion {
    is_absolute: bool,
    /// The lesser axis of the last raw report.
    last_step: f64,
    last_cursor: Option<DVec2>,
}

impl MouseMotion {
    /// If so, the cursor must stay free to move.
    pub(crate) fn is_absolute(&self) -> bool {
        self.is_absolute
    }

    /// Takes a raw report. Returns it if it is motion.
    pub(crate) fn on_raw_report(&mut self, report: DVec2) -> Option<DVec2> {
        // No position is negative, and a mouse soon moves left or up.
        if report.min_element() < 0.0 {
            self.is_absolute = false;
        } else if report.min_element() > LEAP + LEAP_FACTOR * self.last_step {
            self.is_absolute = true;
        }
        self.last_step = report.abs().min_element();
        (!self.is_absolute).then_some(report)
    }

    /// Takes the cursor's place in pixels. Returns its motion, if that is what counts.
    pub(crate) fn on_cursor_moved(&mut self, cursor: DVec2) -> Option<DVec2> {
        let last = self.last_cursor.replace(cursor)?;
        self.is_absolute.then_some(cursor - last)
    }

    /// It may come back anywhere, which is no motion.
    pub(crate) fn on_cursor_left(&mut self) {
        self.last_cursor = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The motion that comes of some raw reports, with the cursor at a pixel after each.
    fn total(motion: &mut MouseMotion, events: &[([f64; 2], [f64; 2])]) -> [f64; 2] {
        let mut sum = DVec2::ZERO;
        for (report, cursor) in events {
            sum += motion.on_raw_report((*report).into()).unwrap_or_default();
            sum += motion.on_cursor_moved((*cursor).into()).unwrap_or_default();
        }
        sum.into()
    }

    #[test]
    fn a_tablet_turns_by_its_cursor_in_any_units() {
        for scale in [1.0, 51.2] {
            let events = [640.0, 641.0, 642.0, 643.0].map(|x| ([x * scale, 300.0 * scale], [x, 300.0]));
            assert_eq!(total(&mut MouseMotion::default(), &events), [3.0, 0.0]);
        }
    }

    #[test]
    fn a_flick_of_a_mouse_counts_whole() {
        let events = [[6.0, 4.0], [70.0, 50.0], [400.0, 300.0], [410.0, 290.0], [-3.0, 1.0], [200.0, 0.0]];
        let events = events.map(|report| (report, [640.0, 300.0]));
        assert_eq!(total(&mut MouseMotion::default(), &events), [1083.0, 645.0]);
    }

    #[test]
    fn a_mouse_takes_over_from_a_tablet_and_back() {
        let mut motion = MouseMotion::default();
        assert_eq!(total(&mut motion, &[([640.0, 300.0], [640.0, 300.0])]), [0.0, 0.0]);
        assert_eq!(total(&mut motion, &[([-2.0, 1.0], [639.0, 300.0])]), [-2.0, 1.0]);
        assert_eq!(total(&mut motion, &[([641.0, 300.0], [641.0, 300.0])]), [2.0, 0.0]);
    }
}
