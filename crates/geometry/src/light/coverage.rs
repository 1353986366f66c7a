//! How much of the square around each texel some polygons cover.
//!
//! The areas are exact, so the edge of a shadow moves smoothly however slowly it moves. Each square is two texels
//! wide. That softens the edge, and gives some area to every texel that a point of the polygons is blended from.

use glam::{DVec2, Vec2, Vec4};

use super::grid::{Grid, LANES};

pub(super) type Edge = [DVec2; 2];

/// For each group of texels, the area that the outlines of `edges` enclose. A whole square is 4.
pub(super) fn coverage(grid: &Grid, edges: impl Iterator<Item = Edge>) -> Vec<Vec4> {
    let mut steps = Steps::new(grid);
    // The square of texel `n` then reaches from `n` to `n + 2`.
    let corner = (grid.first - 1).as_dvec2();
    let scale = grid.spacing.recip();
    edges.for_each(|ends| steps.add_edge(ends.map(|end| (end * scale - corner).as_vec2())));

    let mut running = vec![Vec4::ZERO; grid.groups_per_row()];
    let mut areas = Vec::with_capacity(grid.texels() / LANES);
    for (number, row) in steps.values.chunks_exact(steps.columns).take(grid.size.y as usize + 1).enumerate() {
        let pairs = row.as_chunks::<LANES>().0.iter().zip(row[1..].as_chunks::<LANES>().0);
        for (sum, (left, right)) in running.iter_mut().zip(pairs) {
            *sum += Vec4::from(*left) + Vec4::from(*right);
        }
        if number > 0 {
            areas.extend(running.iter().map(|sum| sum.abs()));
        }
    }
    areas
}

/// How the area in each column changes from one row's square to the next. An edge adds all that lies above it, with
/// the sign of its direction, so the edges of a closed outline cancel outside it.
struct Steps {
    values: Vec<f32>,
    columns: usize,
    /// An edge above this is in no texel's square.
    top: f32,
}

impl Steps {
    fn new(grid: &Grid) -> Self {
        let columns = grid.size.x as usize + 1;
        Self { values: vec![0.0; columns * (grid.size.y as usize + 4)], columns, top: (grid.size.y + 1) as f32 }
    }

    fn add_edge(&mut self, [from, to]: [Vec2; 2]) {
        let sign = (to.x - from.x).signum();
        let [left, right] = if sign > 0.0 { [from, to] } else { [to, from] };
        let slope = (right.y - left.y) / (right.x - left.x);
        let end = right.x.min(self.columns as f32);
        let mut x = left.x.max(0.0);
        let mut y = left.y + (x - left.x) * slope;
        let mut column = x as i32;
        while x < end {
            let next_x = ((column + 1) as f32).min(end);
            let next_y = left.y + (next_x - left.x) * slope;
            let heights = if slope > 0.0 { [y, next_y] } else { [next_y, y] };
            self.add_within_column(column as usize, heights, (next_x - x) * sign);
            x = next_x;
            y = next_y;
            column += 1;
        }
    }

    fn add_within_column(&mut self, column: usize, [low, high]: [f32; 2], width: f32) {
        if low >= self.top {
            return;
        }
        if high <= 0.0 {
            return self.add_within_row(column, 0.0, width);
        }
        if low >= 0.0 && low as i32 == high as i32 {
            return self.add_within_row(column, (low + high) / 2.0, width);
        }
        let width_per_row = width / (high - low);
        let mut y = low;
        while y < high && y < self.top {
            let row_end = if y < 0.0 { 0.0 } else { (y as i32 + 1) as f32 };
            let next_y = row_end.min(high);
            self.add_within_row(column, ((y + next_y) / 2.0).max(0.0), (next_y - y) * width_per_row);
            y = next_y;
        }
    }

    fn add_within_row(&mut self, column: usize, mean_height: f32, width: f32) {
        let row = mean_height as i32;
        let below = width * (mean_height - row as f32);
        let first = row as usize * self.columns + column;
        self.values[first] += width - below;
        self.values[first + self.columns] += width;
        self.values[first + 2 * self.columns] += below;
    }
}
