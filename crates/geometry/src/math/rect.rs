use glam::DVec2;

/// A bounding box seen from above.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self { min: point, max: point }))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        self.touches(&other).then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    /// With x negated.
    pub fn mirrored(self) -> Self {
        Self { min: self.min.with_x(-self.max.x), max: self.max.with_x(-self.min.x) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.touches(&Self { min: point, max: point })
    }

    pub(crate) fn touches_segment(&self, [from, to]: [DVec2; 2]) -> bool {
        let across = (to - from).perp();
        let reach = across.abs().dot(self.size()) / 2.0;
        self.touches(&Self::around([from, to])) && across.dot(self.centre() - from).abs() <= reach * (1.0 + 1e-9) + 1e-6
    }
}
