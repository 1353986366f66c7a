//! Things as figures that stand on floors and slopes or hang from ceilings.

use glam::{DVec2, DVec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{
    CustomThing, Dialect, Format, Map, Name, PlaneKind, SectorId, SpriteView, Table, TextureId, Textures, Thing,
    ThingId,
};

use crate::{LightLevel, Lighting, Ray, Visibility, World, dialect, layout::Layout, tables};

const MARKER: DVec2 = DVec2::new(12.5, 17.5);
/// A thing this near to the eye is the body that the eye is in.
const OWN_BODY: f64 = 8.0;
/// A thing that reaches into more sectors than this is never culled.
const NEIGHBOURS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Single,
    Cooperative,
    Deathmatch,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Single, Self::Cooperative, Self::Deathmatch];

    /// As its UDMF flag is called.
    pub fn name(self) -> &'static str {
        ["single", "coop", "dm"][self as usize]
    }
}

/// Which things are shown. `None` lets every skill or mode through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ThingFilter {
    /// From 1 to 5.
    pub skill: Option<u8>,
    pub mode: Option<Mode>,
}

impl ThingFilter {
    pub fn admits(&self, map: &Map, thing: &Thing) -> bool {
        let bit = |number: u32| thing.bits >> number & 1 != 0;
        let at_skill = |skill: u8| match map.format {
            Format::Udmf => thing
                .fields
                .flag(["skill1", "skill2", "skill3", "skill4", "skill5"][usize::from(skill.clamp(1, 5)) - 1]),
            _ => bit(u32::from(skill > 2) + u32::from(skill > 3)),
        };
        let in_mode = |mode: Mode| match map.format {
            Format::Udmf => thing.fields.flag(mode.name()),
            Format::Hexen => bit(8 + mode as u32),
            Format::Doom => !bit([4, 6, 5][mode as usize]),
        };
        // SRB2 has neither skills nor such modes, and player starts ignore them.
        map.dialect() == Dialect::Srb2
            || matches!(thing.kind, 1..=4 | 11)
            || (self.skill.is_none_or(at_skill) && self.mode.is_none_or(in_mode))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    Sprite(SpriteView),
    /// There is no sprite for it. It is `known` if the tables at least have its name.
    Marker {
        known: bool,
    },
}

/// A thing as it is drawn: an upright picture, turned to the eye.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure {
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

impl Figure {
    /// Whether it is the body that the eye is in, and so is not shown.
    pub fn holds_eye(&self, eye: DVec3) -> bool {
        self.foot.truncate().distance(eye.truncate()) <= OWN_BODY && (eye.z - self.foot.z - 32.0).abs() <= 64.0
    }

    /// Its bottom left, bottom right, top right and top left, for a view whose right-hand direction is `right`.
    pub fn corners(&self, right: DVec2) -> [DVec3; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
            .map(|(x, y)| self.foot + (right * (x * self.size.x - self.left)).extend(y * self.size.y))
    }
}

#[derive(Default)]
struct Kind {
    name: Option<String>,
    views: Option<[SpriteView; 8]>,
    height: f64,
    hangs: bool,
    is_bright: bool,
    is_fuzzy: bool,
    works_in_void: bool,
    /// The furthest that its picture reaches from its centre.
    radius: f64,
}

impl Kind {
    fn new(map: &Map, textures: &Textures, custom: &[CustomThing], number: i32) -> Self {
        let (mut kind, sprite) = match (custom.iter().rfind(|custom| custom.kind == number), tables::thing(map, number))
        {
            (Some(custom), _) => {
                let CustomThing { height, hangs, bright, .. } = *custom;
                (
                    Self { name: Some(custom.name.clone()), height, hangs, is_bright: bright, ..Self::default() },
                    custom.sprite.clone(),
                )
            }
            (None, Some(&[sprite, height, flags, name])) => {
                let [hangs, is_bright, is_fuzzy, works_in_void] =
                    ["hangs", "bright", "fuzzy", "anywhere"].map(|flag| flags.contains(flag));
                let height = height.parse().unwrap_or(0.0);
                (
                    Self {
                        name: Some(name.into()),
                        height,
                        hangs,
                        is_bright,
                        is_fuzzy,
                        works_in_void,
                        ..Self::default()
                    },
                    Some(Name::new(sprite)),
                )
            }
            _ => (Self::default(), None),
        };
        kind.views = sprite
            .and_then(|sprite| textures.sprite(&sprite))
            .filter(|views| views.iter().all(|view| textures.get(view.texture).is_some()));
        let sprites = kind.views.iter().flatten().filter_map(|view| textures.get(view.texture));
        kind.radius = sprites
            .map(|sprite| sprite.origin.x.abs().max((sprite.size.x - sprite.origin.x).abs()))
            .fold(MARKER.x / 2.0, f64::max);
        kind
    }
}

struct Member {
    kind: u32,
    home: Option<SectorId>,
    /// The other sectors that its picture can reach into.
    reaches: SmallVec<[SectorId; 4]>,
}

pub(crate) struct Population {
    kinds: Vec<Kind>,
    members: Table<ThingId, Member>,
}

fn scale(thing: &Thing) -> DVec2 {
    if thing.fields.is_empty() {
        return DVec2::ONE;
    }
    let number =
        |key| thing.fields.number(key).filter(|scale| *scale != 0.0).map_or(1.0, |scale| scale.abs().min(256.0));
    DVec2::new(number("scalex"), number("scaley")) * number("scale") * number("mobjscale")
}

impl Population {
    pub(crate) fn new(map: &Map, layout: &Layout, textures: &Textures, custom: &[CustomThing]) -> Self {
        let mut numbers: Vec<_> = map.things.iter().map(|thing| dialect::srb2_thing_kind(map, thing)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let kinds: Vec<_> = numbers.par_iter().map(|number| Kind::new(map, textures, custom, *number)).collect();
        let places: FxHashMap<_, _> = numbers.into_iter().zip(0..).collect();
        let member = |thing: &Thing| {
            let (kind, home) = (places[&dialect::srb2_thing_kind(map, thing)], layout.sector_at(thing.position));
            let around = crate::Rect::around([thing.position]).grown(kinds[kind as usize].radius * scale(thing).x);
            let mut reaches = SmallVec::new();
            for line in layout.lines_in(|rect| rect.touches(&around)).take(4 * NEIGHBOURS) {
                for (_, facing) in map.lines[line].facings() {
                    if Some(facing.sector) != home && !reaches.contains(&facing.sector) {
                        reaches.push(facing.sector);
                    }
                }
            }
            Member { kind, home, reaches }
        };
        Self { members: map.things.par_iter().map(member).collect::<Vec<_>>().into(), kinds }
    }

    fn kind(&self, thing: ThingId) -> &Kind {
        &self.kinds[self.members[thing].kind as usize]
    }
}

impl World {
    pub fn thing_name(&self, thing: ThingId) -> Option<&str> {
        self.population.kind(thing).name.as_deref()
    }

    /// The sector that a thing stands in.
    pub fn thing_sector(&self, thing: ThingId) -> Option<SectorId> {
        self.population.members[thing].home
    }

    pub(crate) fn thing_works_in_void(&self, thing: ThingId) -> bool {
        self.population.kind(thing).works_in_void
    }

    /// Every sprite that the map's things can show.
    pub fn sprites(&self) -> impl Iterator<Item = TextureId> {
        self.population.kinds.iter().flat_map(|kind| kind.views.iter().flatten()).map(|view| view.texture)
    }

    /// Where a thing's feet are. In the void, they are at its own height.
    pub fn thing_position(&self, id: ThingId) -> DVec3 {
        let (thing, kind) = (&self.map.things[id], self.population.kind(id));
        let offset = dialect::srb2_thing_height(&self.map, thing);
        let Some(home) = self.thing_sector(id).filter(|_| !thing.fields.flag("absolutez")) else {
            return thing.position.extend(offset);
        };
        let home = self.layout.footing_in(home, thing.position);
        let at = |plane: crate::Plane| plane.height_at(thing.position);
        if kind.hangs != (self.map.dialect() == Dialect::Srb2 && dialect::srb2_thing_hangs(&self.map, thing)) {
            return thing.position.extend(at(self.plane(home, PlaneKind::Ceiling)) - offset - kind.height);
        }
        // A thing that would start inside a solid 3D floor ends up on top of it.
        let mut feet = at(self.plane(home, PlaneKind::Floor)) + offset;
        for [bottom, top] in self.slabs(home).filter(|slab| slab.is_solid).map(|slab| self.slab_planes(slab).map(at)) {
            if (bottom..top).contains(&feet) {
                feet = top;
            }
        }
        thing.position.extend(feet)
    }

    /// A thing as seen from `eye`.
    pub fn figure(&self, id: ThingId, eye: DVec3) -> Figure {
        let (thing, kind, home) = (&self.map.things[id], self.population.kind(id), self.thing_sector(id));
        let position = self.thing_position(id);
        let mut lighting = match home {
            Some(home) => self.lighting_at(home, position + DVec3::Z),
            None => Lighting { level: LightLevel::fixed(255), tint: Default::default(), room: SectorId(0) },
        };
        let view = kind.views.map(|views| match views {
            _ if views[0] == views[4] => views[0],
            _ => {
                let turns = ((eye - position).truncate().to_angle().to_degrees() - f64::from(thing.angle)) / 45.0;
                views[turns.round().rem_euclid(8.0) as usize % 8]
            }
        });
        let (look, size, origin) = match view.and_then(|view| Some((view, self.textures.get(view.texture)?))) {
            Some((view, sprite)) => (Look::Sprite(view), sprite.size * scale(thing), sprite.origin * scale(thing)),
            None => (Look::Marker { known: kind.name.is_some() }, MARKER, MARKER * DVec2::new(0.5, 1.0)),
        };
        if kind.is_bright || view.is_none() {
            lighting.level = LightLevel::fixed(255);
        }
        // Doom's sprites reach a little below their feet. Its renderer paints them over the floor, and a depth
        // buffer cannot, so they are lifted.
        let sunk = size.y - origin.y;
        let foot = position - DVec3::Z * if kind.hangs || sunk > 16.0 { sunk } else { sunk.min(0.0) };
        Figure { thing: id, look, foot, size, left: origin.x, lighting, is_fuzzy: kind.is_fuzzy }
    }

    /// The figures that may be in sight.
    pub fn figures<'a>(
        &'a self,
        visibility: &'a Visibility,
        eye: DVec3,
        filter: ThingFilter,
    ) -> impl Iterator<Item = Figure> + 'a {
        let in_sight = move |member: &Member| {
            let is_seen = |sector: &SectorId| visibility.sees(self.sector_chunk(*sector));
            member.home.as_ref().map_or(!visibility.is_inside(), is_seen)
                || member.reaches.len() > NEIGHBOURS
                || member.reaches.iter().any(is_seen)
        };
        let shown = self
            .population
            .members
            .entries()
            .filter(move |(id, member)| in_sight(member) && filter.admits(&self.map, &self.map.things[*id]));
        let figures = shown.map(move |(id, _)| self.figure(id, eye));
        figures.filter(move |figure| !figure.holds_eye(eye))
    }

    /// The nearest of `figures` whose picture a ray meets, and how far away that is.
    pub fn pick_figure(
        &self,
        figures: impl Iterator<Item = Figure>,
        ray: &Ray,
        right: DVec2,
    ) -> Option<(ThingId, f64)> {
        let normal = right.perp().extend(0.0);
        let hit = |figure: Figure| {
            let distance = normal.dot(figure.foot - ray.origin) / normal.dot(ray.direction);
            let from_foot = ray.at(distance) - figure.foot;
            let uv =
                DVec2::new(right.dot(from_foot.truncate()) + figure.left, figure.size.y - from_foot.z) / figure.size;
            let is_inked = || match figure.look {
                Look::Sprite(view) => {
                    self.is_inked(view.texture, if view.mirrored { uv.with_x(1.0 - uv.x) } else { uv })
                }
                Look::Marker { .. } => true,
            };
            (distance > 0.0 && uv.min_element() >= 0.0 && uv.max_element() < 1.0 && is_inked())
                .then_some((figure.thing, distance))
        };
        figures.filter_map(hit).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
