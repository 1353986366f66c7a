use glam::{DAffine3, DVec3};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// `transform` must keep lengths.
    pub(crate) fn transformed(self, transform: DAffine3) -> Self {
        Self { origin: transform.transform_point3(self.origin), direction: transform.transform_vector3(self.direction) }
    }
}
