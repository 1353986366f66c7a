//! The light level of a wall: its sector's, its side's own, and the fake contrast that sets corners off.

use super::{side::SideBuilder, wall_settings::WallLight};
use crate::model::{LightLevel, Lighting, TintId, rules::FakeContrast};

/// Through a slip in rounding, SRB2's OpenGL renderer takes a wall that spans less than this on both axes for a
/// diagonal one, unless 3D floors divide its light.
const SHORTEST_WITH_ANGLE: f64 = 512.0;

impl SideBuilder<'_> {
    /// For a part of the side whose own light is `own`, in a place whose light is `around`.
    pub(super) fn light_level(&self, own: WallLight, around: &Lighting) -> LightLevel {
        let rules = &self.model.rules.walls;
        let is_foggy = rules.light_yields_to_fog && self.model.is_foggy(around);
        let is_even = is_foggy && !self.model.info.forces_fake_contrast;
        let contrast = if is_even { 0 } else { self.fake_contrast(around) };
        match own {
            _ if rules.light_yields_to_shadows && self.model.shadowing(around).is_some() => around.level.plus(contrast),
            WallLight::Absolute(level) if rules.contrasts_absolute_light => level.plus(contrast),
            WallLight::Absolute(level) => level,
            WallLight::Relative(_) if is_foggy && !self.settings.side.fields.flag("lightfog") => {
                around.level.plus(contrast)
            }
            WallLight::Relative(offset) => around.level.plus(offset + contrast),
        }
    }

    fn fake_contrast(&self, around: &Lighting) -> i32 {
        let info = &self.model.info;
        let fields = &self.settings.side.fields;
        if info.even_lighting || fields.flag("nofakecontrast") || self.settings.effects().is_evenly_lit {
            return 0;
        }
        let [left, right] = self.ends;
        let extent = (right - left).abs();
        match self.model.rules.walls.fake_contrast {
            FakeContrast::OnAxes(levels) => {
                let along_x = info.wall_shades[0].unwrap_or(-levels);
                let along_y = info.wall_shades[1].unwrap_or(levels);
                if extent.x == 0.0 {
                    along_y
                } else if extent.y == 0.0 {
                    along_x
                } else if info.smooth_lighting || fields.flag("smoothlighting") {
                    let share = extent.to_angle().to_degrees() / 90.0;
                    along_x + (share * f64::from(along_y - along_x)).round() as i32
                } else {
                    0
                }
            }
            FakeContrast::ByAngle(_) if around.tint != TintId::default() => 0,
            FakeContrast::ByAngle(_) if extent.max_element() < SHORTEST_WITH_ANGLE && self.bands.is_empty() => 0,
            FakeContrast::ByAngle(levels) => {
                let from_diagonal = extent.to_angle().to_degrees() / 45.0 - 1.0;
                (f64::from(levels) * from_diagonal).floor() as i32
            }
        }
    }
}
