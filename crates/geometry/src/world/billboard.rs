//! Things as upright pictures that turn to the eye.

use glam::{DVec2, DVec3};
use wadscope_wad::{SectorId, SpriteView, ThingId};

use super::{
    Things,
    things::{ThingKind, scale_of},
};
use crate::{
    model::{LightLevel, Lighting, TintId},
    specials::srb2::items::{Item, Pattern},
};

pub(super) const MARKER_SIZE: DVec2 = DVec2::new(12.5, 17.5);
/// A thing this near to the eye, and within these heights of it, is the body that the eye is in.
const OWN_BODY_RADIUS: f64 = 8.0;
const OWN_BODY_HEIGHTS: std::ops::RangeInclusive<f64> = -32.0..=96.0;
/// A sprite that reaches further than this below its feet is meant to be in the floor.
const MOST_LIFT: f64 = 16.0;
const FULL_LIGHT: i32 = 255;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    Sprite(SpriteView),
    /// There is no sprite for it. It is `known` if the tables at least have its name.
    Marker {
        known: bool,
    },
}

/// A thing as it is drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    pub thing: ThingId,
    pub look: Look,
    /// Under the thing's centre, at the height of the picture's bottom edge.
    pub foot: DVec3,
    pub size: DVec2,
    /// How far the picture reaches to the left of the foot.
    pub left: f64,
    pub lighting: Lighting,
    pub is_fuzzy: bool,
}

impl Billboard {
    /// Whether it is the body that the eye is in, and so is not shown.
    pub fn holds_eye(&self, eye: DVec3) -> bool {
        self.foot.truncate().distance(eye.truncate()) <= OWN_BODY_RADIUS
            && OWN_BODY_HEIGHTS.contains(&(eye.z - self.foot.z))
    }

    /// Its bottom left, bottom right, top right and top left, for a view whose right-hand direction is `right`.
    pub fn corners(&self, right: DVec2) -> [DVec3; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|(x, y)| self.foot + (right * (x * self.size.x - self.left)).extend(y * self.size.y))
    }
}

impl<'a> Things<'a> {
    /// A thing as seen from `eye`. For a row or circle of items, this is one item at the thing's own place.
    pub fn billboard(&self, id: ThingId, eye: DVec3) -> Billboard {
        self.billboard_at(id, self.kind(id), self.position(id), self.sector(id), eye)
    }

    /// All that is drawn for a thing: its billboard, or one for each item of its row or circle.
    pub fn billboards(self, id: ThingId, eye: DVec3) -> impl Iterator<Item = Billboard> + use<'a> {
        let pattern = self.pattern(id);
        let items = pattern.into_iter().flat_map(move |pattern| self.billboards_of_items(id, pattern, eye));
        pattern.is_none().then(|| self.billboard(id, eye)).into_iter().chain(items)
    }

    fn billboards_of_items(
        self,
        id: ThingId,
        pattern: &'a Pattern,
        eye: DVec3,
    ) -> impl Iterator<Item = Billboard> + use<'a> {
        let start = self.position(id);
        let upward = if self.is_flipped(id) { -1.0 } else { 1.0 };
        pattern.places(self.model.map.things[id].angle).filter_map(move |(item, from_start)| {
            let kind = match item {
                Item::EditorNumber(number) => self.kind_of_item(number),
                Item::Unknown => &ThingKind::default(),
                Item::Gap => return None,
            };
            let centring = if pattern.is_circle() { kind.height / 2.0 } else { 0.0 };
            let position = start + from_start.with_z(from_start.z * upward - centring);
            Some(self.billboard_at(id, kind, position, self.model.layout.sector_at(position.truncate()), eye))
        })
    }

    fn billboard_at(
        &self,
        id: ThingId,
        kind: &ThingKind,
        position: DVec3,
        sector: Option<SectorId>,
        eye: DVec3,
    ) -> Billboard {
        let thing = &self.model.map.things[id];
        let rules = &self.model.rules.things;
        let mut lighting = match sector {
            Some(sector) => self.model.lighting_at(sector, position + DVec3::Z),
            None => Lighting { level: LightLevel::fixed(FULL_LIGHT), tint: TintId::default(), room: SectorId(0) },
        };
        let view = kind.views.as_ref().map(|views| rotation(views, (eye - position).truncate(), thing.angle));
        if kind.is_bright || view.is_none() {
            lighting.level = LightLevel::fixed(FULL_LIGHT);
        }
        // A marker's colour says whether its thing is known, so no colormap may change it.
        if view.is_none() {
            lighting.tint = TintId::default();
        }
        let sprite = view.and_then(|view| self.model.textures.get(view.texture));
        let size = sprite.map_or(MARKER_SIZE, |sprite| sprite.size * scale_of(thing));
        let origin = sprite.map_or(MARKER_SIZE * DVec2::new(0.5, 1.0), |sprite| {
            (sprite.origin + DVec2::Y * rules.sprite_rise) * scale_of(thing)
        });
        // Doom's sprites reach a little below their feet. Its renderer paints them over the floor, and a depth
        // buffer cannot, so they are lifted.
        let sunk = size.y - origin.y;
        let is_lifted = rules.sprites_cover_floor && !kind.hangs && sunk <= MOST_LIFT;
        let foot = position - DVec3::Z * if is_lifted { sunk.min(0.0) } else { sunk };
        let look = view.map_or(Look::Marker { known: kind.name.is_some() }, Look::Sprite);
        Billboard { thing: id, look, foot, size, left: origin.x, lighting, is_fuzzy: kind.is_fuzzy }
    }
}

/// The one of eight rotations that faces the eye.
fn rotation(views: &[SpriteView; 8], to_eye: DVec2, facing_degrees: i32) -> SpriteView {
    let [front, _, _, _, back, ..] = *views;
    if front == back {
        return front;
    }
    let eighths = (to_eye.to_angle().to_degrees() - f64::from(facing_degrees)) / 45.0;
    views[eighths.round().rem_euclid(8.0) as usize % 8]
}
