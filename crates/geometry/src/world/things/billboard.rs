//! Things as pictures. Most stand upright and turn to the eye.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};
use wadscope_wad::{
    ActorFlags, ActorFrame, ActorStyle, RenderStyle, SectorId, SpriteView, Thing, ThingCategory, ThingId,
};

use super::{ModelId, Recolouring, Things, index::UNKNOWN_KIND, kind::ThingKind, models::KindModel, noise};
use crate::{
    model::{Blend, LightLevel, Lighting, TintId},
    specials::srb2::items::{Item, Pattern},
};

pub(super) const MARKER_SIZE: DVec2 = DVec2::splat(9.0);
/// A thing this near to the eye, and within these heights of it, is the body that the eye is in.
const OWN_BODY_RADIUS: f64 = 8.0;
const OWN_BODY_HEIGHTS: std::ops::RangeInclusive<f64> = -32.0..=96.0;
const FULL_LIGHT: i32 = 255;
const BOB_HEIGHT: f64 = 8.0;
const BOB_TICS: f64 = 64.0;
const SHADOW_ALPHA: f32 = 0.3;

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
    /// The picture's right and up, if it does not stand upright and turn to the eye.
    pub axes: Option<[DVec3; 2]>,
    pub is_upside_down: bool,
    /// `None` if each of its pixels is either solid or a hole.
    pub blend: Option<Blend>,
    pub recolouring: Option<Recolouring>,
    /// It is drawn instead. The billboard is then only a rectangle around it, and its look is not used.
    pub model: Option<ModelId>,
    /// What its marker says. `None` if the thing is not known, or its definition could not be read.
    pub category: Option<ThingCategory>,
}

impl Billboard {
    /// Whether it is wadscope's sign for a thing, and nothing that the game shows.
    pub fn is_marker(&self) -> bool {
        self.model.is_none() && matches!(self.look, Look::Marker { .. })
    }

    /// Whether it is the body that the eye is in, and so is not shown.
    pub fn holds_eye(&self, eye: DVec3) -> bool {
        self.axes.is_none()
            && self.foot.truncate().distance(eye.truncate()) <= OWN_BODY_RADIUS
            && OWN_BODY_HEIGHTS.contains(&(eye.z - self.foot.z))
    }

    pub fn centre(&self) -> DVec3 {
        self.foot + self.axes.map_or(DVec3::Z, |[_, up]| up) * self.size.y / 2.0
    }

    /// The picture's right and up, for a view whose right-hand direction is `right`.
    pub(crate) fn axes_for(&self, right: DVec2) -> [DVec3; 2] {
        self.axes.unwrap_or([right.extend(0.0), DVec3::Z])
    }

    /// Its bottom left, bottom right, top right and top left, likewise.
    pub fn corners(&self, right: DVec2) -> [DVec3; 4] {
        let [right, up] = self.axes_for(right);
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|(x, y)| self.foot + right * (x * self.size.x - self.left) + up * y * self.size.y)
    }
}

/// A thing, or one item of its row or circle.
#[derive(Clone, Copy)]
struct Spot {
    thing: ThingId,
    kind: u32,
    position: DVec3,
    sector: Option<SectorId>,
}

impl<'a> Things<'a> {
    /// A thing as seen from `eye`. For a row or circle of items, this is one item at the thing's own place.
    pub fn billboard(&self, id: ThingId, eye: DVec3) -> Billboard {
        let spot = self.spot(id);
        self.billboard_at(spot, eye).unwrap_or_else(|| self.marker(spot))
    }

    /// All that is drawn for a thing: its billboard, or one for each item of its row or circle.
    pub fn billboards(self, id: ThingId, eye: DVec3) -> impl Iterator<Item = Billboard> + use<'a> {
        let own = self.spot(id);
        let pattern = self.pattern(id);
        let items = pattern.into_iter().flat_map(move |pattern| self.spots_of_items(own, pattern));
        pattern.is_none().then_some(own).into_iter().chain(items).filter_map(move |spot| self.billboard_at(spot, eye))
    }

    fn spot(&self, thing: ThingId) -> Spot {
        Spot { thing, kind: self.index.placed[thing].kind, position: self.position(thing), sector: self.sector(thing) }
    }

    fn spots_of_items(self, start: Spot, pattern: &'a Pattern) -> impl Iterator<Item = Spot> + use<'a> {
        let upward = if self.is_flipped(start.thing) { -1.0 } else { 1.0 };
        pattern.places(self.model.map.things[start.thing].angle).filter_map(move |(item, from_start)| {
            let kind = match item {
                Item::EditorNumber(number) => self.index.kind_of_item(number),
                Item::Unknown => UNKNOWN_KIND,
                Item::Gap => return None,
            };
            let centring = if pattern.is_circle() { self.index.kinds[kind as usize].actor.height / 2.0 } else { 0.0 };
            let position = start.position + from_start.with_z(from_start.z * upward - centring);
            Some(Spot { kind, position, sector: self.model.layout.sector_at(position.truncate()), ..start })
        })
    }

    /// A marker's colour says what its thing is, so no light or colormap changes it.
    fn marker(&self, spot: Spot) -> Billboard {
        let kind = &self.index.kinds[spot.kind as usize];
        let room = spot.sector.unwrap_or(SectorId(0));
        Billboard {
            thing: spot.thing,
            look: Look::Marker { known: kind.is_known },
            foot: spot.position,
            size: MARKER_SIZE,
            left: MARKER_SIZE.x / 2.0,
            lighting: Lighting { level: LightLevel::fixed(FULL_LIGHT), tint: TintId::default(), room },
            is_fuzzy: false,
            axes: None,
            is_upside_down: false,
            blend: None,
            recolouring: None,
            model: None,
            category: (kind.is_known && kind.actor.flaw.is_none()).then_some(kind.actor.category),
        }
    }

    /// `None` while a thing that has a sprite is on a blank frame.
    fn billboard_at(&self, spot: Spot, eye: DVec3) -> Option<Billboard> {
        let kind = &self.index.kinds[spot.kind as usize];
        let placed = &self.index.placed[spot.thing];
        let marker = self.marker(spot);
        let is_shown = kind.has_sprite && kind.actor.style.shows_at(placed.alpha.into()) && !self.is_empty_start(spot);
        let Some(index) = self.frame(spot.thing, kind).filter(|_| is_shown) else { return Some(marker) };
        let frame = &kind.actor.animation.frames()[index];
        frame.sprite.as_ref()?;

        let mut lighting =
            spot.sector.map_or(marker.lighting, |sector| self.model.lighting_at(sector, spot.position + DVec3::Z));
        if let Some(sector) = spot.sector {
            lighting.level = self.model.with_floor_glow(lighting.level, sector, spot.position);
        }
        let views = kind.frames[index].views.as_ref();
        let is_lit_by_brightmap = || {
            let to_eye = (eye - spot.position).truncate();
            let view = views.map(|views| rotation(views, to_eye, self.model.map.things[spot.thing].angle));
            self.model.rules.has_hardware_effects
                && view.is_some_and(|view| self.model.textures.disables_fullbright(view.texture))
        };
        if (frame.is_bright || kind.has(ActorFlags::BRIGHT)) && !is_lit_by_brightmap() {
            lighting.level = LightLevel::fixed(FULL_LIGHT);
        }
        let styled = Billboard {
            foot: spot.position + DVec3::Z * self.bob(spot.thing, kind),
            lighting,
            is_fuzzy: kind.actor.style == ActorStyle::Fuzzy,
            blend: blend_of(kind.actor.style, placed.alpha * frame.alpha),
            recolouring: kind.colour_change.as_ref().map(|_| Recolouring(spot.kind)),
            ..marker
        };
        if let Some(KindModel { radius, heights: [low, high], .. }) = &kind.model {
            let scale = placed.scale.as_dvec2().abs();
            let size = DVec2::new(2.0 * radius, high - low) * scale;
            let foot = styled.foot + DVec3::Z * low * scale.y;
            return Some(Billboard { model: Some(ModelId(spot.kind)), foot, size, left: size.x / 2.0, ..styled });
        }
        let with_views = |views| self.with_sprite(styled, kind, frame, views, eye);
        Some(views.and_then(with_views).unwrap_or(marker))
    }

    /// The foot of `styled` is at the thing's feet.
    fn with_sprite(
        &self,
        styled: Billboard,
        kind: &ThingKind,
        frame: &ActorFrame,
        views: &[SpriteView; 8],
        eye: DVec3,
    ) -> Option<Billboard> {
        let thing = &self.model.map.things[styled.thing];
        let to_eye = (eye - styled.foot).truncate();
        let mut view = rotation(views, to_eye, thing.angle);
        let sprite = self.model.textures.get(view.texture)?;
        let scale = self.index.placed[styled.thing].scale.as_dvec2();
        let size = sprite.size * scale.abs();
        view.mirrored ^= frame.is_mirrored ^ kind.has(ActorFlags::XFLIP) ^ (scale.x < 0.0);
        let left = sprite.origin.x * scale.x.abs();
        // A flipped thing's picture hangs from its top, as another's stands on its feet.
        let is_flipped = self.is_flipped(styled.thing);
        let above = (sprite.origin.y + self.model.rules.things.sprite_rise) * scale.y.abs();
        let below = match () {
            () if is_flipped => above - kind.actor.height,
            () if scale.y < 0.0 => above,
            () => size.y - above,
        };
        let axes = axes_of(kind, thing, to_eye);
        let has_soft_pixels = sprite.is_translucent && !self.model.rules.has_solid_texels && !styled.is_fuzzy;
        Some(Billboard {
            look: Look::Sprite(view),
            foot: styled.foot - axes.map_or(DVec3::Z, |[_, up]| up) * below,
            size,
            left: if view.mirrored { size.x - left } else { left },
            axes,
            is_upside_down: is_flipped ^ kind.has(ActorFlags::YFLIP) ^ (scale.y < 0.0),
            blend: styled.blend.or(has_soft_pixels.then_some(Blend::NONE)),
            ..styled
        })
    }

    /// A start shows a player to the mapper. In the game nobody stands on it, unless it is a voodoo doll.
    fn is_empty_start(&self, spot: Spot) -> bool {
        self.model.rules.drawn_as.is_some()
            && self.index.kinds[spot.kind as usize].actor.category == ThingCategory::Start
            && !self.index.voodoo_dolls.contains(&spot.thing)
    }

    fn bob(&self, thing: ThingId, kind: &ThingKind) -> f64 {
        if !kind.has(ActorFlags::FLOATBOB) {
            return 0.0;
        }
        BOB_HEIGHT * (TAU * (f64::from(self.age(thing)) / BOB_TICS + noise(thing))).sin()
    }
}

fn blend_of(style: ActorStyle, alpha: f32) -> Option<Blend> {
    match style {
        ActorStyle::Shadow => Some(Blend { style: RenderStyle::Translucent, alpha: SHADOW_ALPHA }),
        ActorStyle::Shaded(style) => Some(Blend { style, alpha }),
        _ => Some(Blend { style: style.blend()?, alpha }).filter(|blend| *blend != Blend::NONE),
    }
}

/// In radians.
fn pitch_and_roll(thing: &Thing) -> [f64; 2] {
    ["pitch", "roll"].map(|key| thing.fields.number(key).unwrap_or(0.0).to_radians())
}

/// From a thing's own axes, which are forward, left and up, to the map's. A positive pitch looks down.
pub(super) fn orientation(thing: &Thing, [takes_pitch, takes_roll]: [bool; 2]) -> DQuat {
    let [pitch, roll] = pitch_and_roll(thing);
    DQuat::from_rotation_z(f64::from(thing.angle).to_radians())
        * DQuat::from_rotation_y(pitch * f64::from(takes_pitch))
        * DQuat::from_rotation_x(roll * f64::from(takes_roll))
}

fn axes_of(kind: &ThingKind, thing: &Thing, to_eye: DVec2) -> Option<[DVec3; 2]> {
    if !kind.has(ActorFlags::FLATSPRITE | ActorFlags::WALLSPRITE | ActorFlags::PAPERSPRITE | ActorFlags::ROLLSPRITE) {
        return None;
    }
    let facing = DVec2::from_angle(f64::from(thing.angle).to_radians());
    let [pitch, roll] = pitch_and_roll(thing);
    let upright = |right: DVec2| [right.extend(0.0), DVec3::Z];
    let [right, up] = match () {
        () if kind.has(ActorFlags::FLATSPRITE) => {
            [-facing.perp().extend(0.0), (facing * pitch.cos()).extend(-pitch.sin())]
        }
        () if kind.has(ActorFlags::WALLSPRITE) => upright(facing.perp()),
        () if kind.has(ActorFlags::PAPERSPRITE) => upright(facing),
        () if roll == 0.0 => return None,
        () => upright(to_eye.perp().normalize_or(DVec2::X)),
    };
    let turn = DVec2::from_angle(if kind.has(ActorFlags::ROLLSPRITE | ActorFlags::FLATSPRITE) { roll } else { 0.0 });
    Some([right * turn.x + up * turn.y, up * turn.x - right * turn.y])
}

/// The one of eight rotations that faces the eye.
fn rotation(views: &[SpriteView; 8], to_eye: DVec2, facing_degrees: i32) -> SpriteView {
    if views.iter().all(|view| *view == views[0]) {
        return views[0];
    }
    let eighths = (to_eye.to_angle().to_degrees() - f64::from(facing_degrees)) / 45.0;
    views[eighths.round().rem_euclid(8.0) as usize % 8]
}
