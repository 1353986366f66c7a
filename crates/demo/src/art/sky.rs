//! Skies: a gradient, banks of cloud, and far hills.

use glam::{DVec2, dvec2};

use super::{
    Picture, ease,
    noise::Noise,
    paint,
    palette::{Colour, Ramp, mix},
};

/// The columns in a full turn.
const WIDTH: u32 = 1024;
/// The rows above the horizon.
const HEIGHT: u32 = 256;
const NOISE: Noise = Noise::new(WIDTH, 5);

struct Weather {
    /// From the horizon up.
    air: Ramp,
    cloud: Ramp,
    hills: Ramp,
}

/// Doom stands a tall sky on the horizon.
pub(super) fn evening() -> Picture {
    let weather = Weather {
        air: Ramp([0xffd9a0, 0xd8a8a8, 0x7484bc, 0x34488c]),
        cloud: Ramp([0x7c709c, 0xc890a0, 0xfcbc9c, 0xffecc8]),
        hills: Ramp([0x40486c, 0x686490, 0x9c84a4, 0xe0b4a4]),
    };
    paint(WIDTH, HEIGHT, |at| weather.colour(at))
}

/// SRB2 puts a sky's middle row on the horizon.
pub(super) fn noon() -> Picture {
    let weather = Weather {
        air: Ramp([0xe0f0f4, 0x9ccaf0, 0x5c9ce4, 0x3870c8]),
        cloud: Ramp([0x94b0d8, 0xbcd0ec, 0xe8f0fc, 0xffffff]),
        hills: Ramp([0x487888, 0x6c9cb0, 0x9cc0d8, 0xd0e4f0]),
    };
    paint(WIDTH, 2 * HEIGHT, |at| weather.colour(at))
}

/// Few shades compress well.
fn stepped(share: f64) -> f64 {
    (share * 6.0).round() / 6.0
}

impl Weather {
    fn colour(&self, at: DVec2) -> Colour {
        let altitude = f64::from(HEIGHT) - at.y;
        // Three ranges of hills, the farthest first.
        let ranges = [(300.0, 24.0, 0.62), (150.0, 16.0, 0.42), (0.0, 8.0, 0.2)];
        ranges.into_iter().fold(self.air_and_clouds(at, altitude), |behind, (seed, height, haze)| {
            let ridge = height * (1.0 + 0.8 * NOISE.cloudy(dvec2(at.x, seed), DVec2::splat(64.0)));
            let hill = self.hills.shade(haze + 0.2 * ease(height, -8.0, altitude));
            mix(behind, hill, stepped(ease(ridge + 1.0, ridge - 1.0, altitude)))
        })
    }

    fn air_and_clouds(&self, at: DVec2, altitude: f64) -> Colour {
        let air = self.air.blend((altitude.max(0.0) / 200.0).sqrt() * 1.15 - 0.15);
        // Clouds flatten toward the horizon, and thin out toward the zenith.
        let density = |at: DVec2| {
            let altitude = (f64::from(HEIGHT) - at.y).max(0.0);
            NOISE.cloudy(dvec2(at.x, altitude.sqrt() * 48.0), DVec2::splat(64.0)) - 0.7 * ease(110.0, 220.0, altitude)
        };
        let light = ease(-0.25, 0.2, density(at) - density(at - dvec2(1.0, 3.0)));
        mix(air, self.cloud.blend(0.25 + 0.75 * stepped(light)), 0.9 * stepped(ease(0.08, 0.36, density(at))))
    }
}
