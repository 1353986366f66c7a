//! How strong a light is at a point, for four points at once.

use glam::Vec4;

use crate::model::Cone;

/// The sharpest that the edge of a cone gets, as a difference of cosines.
const LEAST_CONE_EDGE: f64 = 1e-4;

pub(super) fn by_distance(distance_squared: Vec4, inverse_radius_squared: f32) -> Vec4 {
    let nearness = (1.0 - distance_squared * inverse_radius_squared).max(Vec4::ZERO);
    nearness * nearness
}

/// `cosine` is that of the angle to the surface's normal. This is softer than Lambert's law, or a bolt that skims a
/// floor would hardly light it.
pub(super) fn by_incidence(cosine: Vec4) -> Vec4 {
    cosine * (2.0 - cosine)
}

/// The edge of a spot light's beam.
#[derive(Clone, Copy)]
pub(super) struct ConeEdge {
    outer_cosine: f32,
    steepness: f32,
}

impl ConeEdge {
    pub(super) fn of(cone: &Cone) -> Self {
        let [inner, outer] = [cone.inner_degrees, cone.outer_degrees].map(|degrees| degrees.to_radians().cos());
        Self { outer_cosine: outer as f32, steepness: (inner - outer).max(LEAST_CONE_EDGE).recip() as f32 }
    }

    /// `cosine` is that of the angle to the beam's axis.
    pub(super) fn share(self, cosine: Vec4) -> Vec4 {
        let inward = ((cosine - self.outer_cosine) * self.steepness).max(Vec4::ZERO).min(Vec4::ONE);
        inward * inward * (3.0 - 2.0 * inward)
    }
}
