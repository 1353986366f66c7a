//! Pictures that the game works out anew at each tic: warped ones, and the flames of a sky.

use std::f64::consts::TAU;

use glam::{DVec2, UVec2};

use crate::{Picture, text::Fire, units::TICS_PER_SECOND};

/// The game counts a wave's phase in these steps.
const FINE_ANGLES: f64 = 8192.0;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Motion {
    Warp { style: WarpStyle, speed: f64 },
    Fire(Fire),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum WarpStyle {
    /// ZDoom's `warp`: one broad swell along each axis.
    Swell,
    /// Its `warp2`, which is also Eternity's swirl.
    Ripple,
}

/// A sine wave that runs along one axis of a picture, and shifts its texels along one. Lengths are in copies of it.
struct Wave {
    along: usize,
    shift: DVec2,
    crests: f64,
    cycles_per_second: f64,
    phase: f64,
}

const COLUMNS: usize = 0;
const ROWS: usize = 1;

impl WarpStyle {
    fn waves(self) -> &'static [Wave] {
        const fn wave(along: usize, shift: [f64; 2], crests: f64, cycles_per_second: f64, phase: f64) -> Wave {
            Wave { along, shift: DVec2::from_array(shift), crests, cycles_per_second, phase: phase / FINE_ANGLES }
        }
        const SWELL: &[Wave] = &[wave(COLUMNS, [0.0, 0.1], 1.0, 0.125, 0.0), wave(ROWS, [0.1, 0.0], 1.0, 0.125, 0.0)];
        const RIPPLE: &[Wave] = &[
            wave(ROWS, [0.0, 0.025], 1.0, 0.61, 900.0),
            wave(COLUMNS, [0.0, 0.025], 2.0, 0.36, 300.0),
            wave(ROWS, [0.025, 0.0], 1.0, 0.49, 700.0),
            wave(COLUMNS, [0.025, 0.0], 2.0, 0.49, 1200.0),
        ];
        if self == Self::Swell { SWELL } else { RIPPLE }
    }
}

impl Motion {
    /// `colour` looks an index up in the palette.
    pub(super) fn picture_at(&self, still: &Picture, tic: u32, colour: impl Fn(u8) -> [u8; 4]) -> Picture {
        match self {
            Self::Warp { style, speed } => warped(still, *style, f64::from(tic) / TICS_PER_SECOND * speed),
            Self::Fire(fire) => flames(still.size(), fire, tic / fire.tics_per_step, colour),
        }
    }
}

fn warped(still: &Picture, style: WarpStyle, seconds: f64) -> Picture {
    let size = still.size().as_dvec2();
    let shifts_along = |axis: usize| -> Vec<DVec2> {
        let shift_at = |place: f64| {
            let waves = style.waves().iter().filter(|wave| wave.along == axis);
            let turns = |wave: &Wave| place * wave.crests + seconds * wave.cycles_per_second + wave.phase;
            waves.map(|wave| wave.shift * (TAU * turns(wave)).sin()).sum::<DVec2>() * size
        };
        (0..still.size()[axis]).map(|texel| shift_at((f64::from(texel) + 0.5) / size[axis])).collect()
    };
    let [by_column, by_row] = [COLUMNS, ROWS].map(shifts_along);
    Picture::from_fn(still.size(), |texel| {
        let shift = (by_column[texel.x as usize] + by_row[texel.y as usize]).round().as_ivec2();
        still.pixel(texel.as_ivec2() + shift)
    })
}

/// The bottom row is as hot as can be. Each texel above takes the heat of one nearly under it, and half of them cool
/// by one colour. The choices rise by a row at each step, so no step depends on the one before.
fn flames(size: UVec2, fire: &Fire, step: u32, colour: impl Fn(u8) -> [u8; 4]) -> Picture {
    let width = size.x as usize;
    let mut heat = vec![fire.colours.len() - 1; width * size.y as usize];
    for row in (0..size.y - 1).rev() {
        let mut random = fastrand::Rng::with_seed(u64::from(row) + u64::from(step));
        let start = row as usize * width;
        for column in 0..width {
            let choice = random.usize(0..4);
            let below = start + width + (column + width + choice - 1) % width;
            heat[start + column] = heat[below].saturating_sub(choice % 2);
        }
    }
    Picture::from_fn(size, |texel| colour(fire.colours[heat[texel.y as usize * width + texel.x as usize]]))
}
