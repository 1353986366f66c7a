//! How a light level and a distance become a row of the game's colormap. `shaders/light.wgsl` does the same sums.

use wadscope_wad::Tint;

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LightCurve {
    /// Light levels are rounded down to a multiple of this.
    pub step: f32,
    /// For walls and sprites.
    pub walls: Falloff,
    pub flats: Falloff,
    /// `None` fades smoothly.
    pub banding: Option<Banding>,
    /// Rows are multiplied by this before they are measured against a colormap's own range of fading.
    pub fade_scale: f32,
}

/// A surface has the row of its light level when it is far away, and gains brightness as it comes near.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Falloff {
    /// The row of level 0, far away.
    pub darkest_row: f32,
    pub rows_per_level: f32,
    /// Divided by a distance, this is how many rows are gained.
    pub nearness: f32,
    pub most_rows_gained: f32,
    /// With [`Banding`], anything further away is lit as if it were this far.
    pub furthest: f32,
    /// With [`Banding`], a distance is then rounded down to a multiple of this, unless it is 0.
    pub distance_step: f32,
    /// With [`Banding`], this is then added to it.
    pub added_distance: f32,
}

/// Light that falls off in whole rows: `floor(row + before_rounding) + after_rounding`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Banding {
    pub before_rounding: f32,
    pub after_rounding: f32,
    /// Under this level, a surface stays dim however near it is: by `rows_per_dim_level` for each level that it lacks.
    pub dim_level: f32,
    pub rows_per_dim_level: f32,
}

impl LightCurve {
    /// Row 0 shows colours as they are stored, and each further row takes an equal share of them away.
    pub const ROWS: f32 = 32.0;

    /// `distance` is measured along the direction of view.
    pub fn row(&self, falloff: &Falloff, level: i32, distance: f32) -> f32 {
        let level = (level.clamp(0, 255) as f32 / self.step).floor() * self.step;
        let far_row = falloff.darkest_row - level * falloff.rows_per_level;
        let row_at = |distance: f32| far_row - (falloff.nearness / distance).min(falloff.most_rows_gained);
        let row = match self.banding {
            None => row_at(distance),
            Some(banding) => {
                let least_row = (banding.dim_level - level) * banding.rows_per_dim_level;
                let mut distance = distance.min(falloff.furthest);
                if falloff.distance_step > 0.0 {
                    distance = (distance / falloff.distance_step).floor() * falloff.distance_step;
                }
                let row = row_at(distance + falloff.added_distance).max(least_row);
                (row + banding.before_rounding).floor() + banding.after_rounding
            }
        };
        row.clamp(0.0, Self::ROWS - 1.0)
    }

    /// How much of a colour the tint's fade has replaced at a row.
    pub(crate) fn faded_share(&self, tint: &Tint, row: f32) -> f32 {
        let [start, end] = tint.fade_rows.map(f32::from);
        let scale = if end < Self::ROWS { self.fade_scale } else { 1.0 };
        ((row * scale - start) / (end - start)).clamp(0.0, 1.0)
    }
}
