//! What can be pointed at or selected, and finding it under a pixel.

use glam::DVec2;
use wadscope_geometry::{
    Difference, Explanation, Links, Origin, Paint, Part, Picker, PortalKind, Ray, Rect, Surface, Viewpoint, World,
    line_special_name, nearest_face, sector_type_name,
};
use wadscope_script::Selected;
use wadscope_wad::{Element, Face, LineId, Map, PlaneKind, Problem, SectorId, Slot, Thing, ThingId};

use crate::view::{
    camera::{Camera, Lens},
    style::{Layer, Style},
};

/// From above, a line or thing this many pixels from the pointer is under it.
const PICK_RADIUS: f64 = 7.0;
/// No sprite reaches further from its thing.
const WIDEST_SPRITE: f64 = 512.0;

/// `control` is the control line of the 3D floor or polyobject that was clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Line { line: LineId, face: Face, part: Option<Part>, control: Option<LineId> },
    Sector { sector: SectorId, plane_kind: PlaneKind, control: Option<LineId> },
    Thing(ThingId),
}

impl Target {
    pub(crate) fn line(line: LineId) -> Self {
        Self::side(line, Face::Front)
    }

    pub(crate) fn side(line: LineId, face: Face) -> Self {
        Self::Line { line, face, part: None, control: None }
    }

    pub(crate) fn sector(sector: SectorId) -> Self {
        Self::Sector { sector, plane_kind: PlaneKind::Floor, control: None }
    }

    pub(crate) fn of(surface: &Surface) -> Self {
        let control = surface.control;
        match surface.origin {
            Origin::Wall { part: Part::Sky, .. } => {
                Self::Sector { sector: surface.lighting.room, plane_kind: PlaneKind::Ceiling, control }
            }
            Origin::Wall { line, face, part } => Self::Line { line, face, part: Some(part), control },
            Origin::Flat { sector, level: plane_kind } => Self::Sector { sector, plane_kind, control },
        }
    }

    pub(crate) fn of_problem(world: &World, problem: &Problem) -> impl Iterator<Item = Self> {
        let of_line = |&line: &LineId| {
            let mut facings = world.map().lines[line].facings();
            let facing_it = facings.find(|(_, facing)| problem.sectors.first() == Some(&facing.sector));
            let side = Self::side(line, facing_it.map_or(Face::Front, |(face, _)| face));
            world.faulty_wall(line).map_or(side, Self::of)
        };
        let of_sector =
            |&sector: &SectorId| Self::Sector { sector, plane_kind: problem.plane_in(sector), control: None };
        let things = problem.things.iter().copied().map(Self::Thing);
        things.chain(problem.lines.iter().map(of_line)).chain(problem.sectors.iter().map(of_sector))
    }

    /// A side stands for the first line that has it.
    pub(crate) fn of_element(map: &Map, element: Element) -> Option<Self> {
        match element {
            Element::Side(side) => map.lines.entries().find_map(|(id, line)| {
                line.facings().find(|(_, facing)| facing.side == side).map(|(face, _)| Self::side(id, face))
            }),
            Element::Sector(sector) => Some(Self::sector(sector)),
            _ => None,
        }
    }

    /// What stands for a difference in the newer version of a map; `None` for a vertex, or for what is gone.
    pub(crate) fn of_difference(difference: &Difference) -> Option<Self> {
        let changes = |word: &str| difference.fields.iter().any(|field| field.key.contains(word));
        match (difference.new?, difference.face) {
            (_, Some((line, face))) => Some(Self::side(line, face)),
            (Element::Line(line), _) => Some(Self::line(line)),
            (Element::Sector(sector), _) if changes("ceiling") && !changes("floor") => {
                Some(Self::Sector { sector, plane_kind: PlaneKind::Ceiling, control: None })
            }
            (Element::Sector(sector), _) => Some(Self::sector(sector)),
            (Element::Thing(thing), _) => Some(Self::Thing(thing)),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Line { line, .. } => format!("Line {line}"),
            Self::Sector { sector, .. } => format!("Sector {sector}"),
            Self::Thing(thing) => format!("Thing {thing}"),
        }
    }

    /// A few words that tell it from its neighbours.
    pub(crate) fn summary(self, world: &World) -> String {
        let map = world.map();
        let drawn_texture = || self.surfaces(world).find_map(|surface| surface.name.as_deref()).map(String::from);
        let words = match self {
            Self::Line { part: Some(part), .. } => vec![Some(part.name().into()), drawn_texture()],
            Self::Line { line, face, .. } => {
                let special = map.lines[line].special;
                let mut words = vec![line_special_name(map, special).filter(|_| special != 0)];
                words.extend(Slot::ALL.map(|slot| Some(map.side(line, face)?.texture(slot)?.to_string())));
                words
            }
            Self::Sector { sector, plane_kind, control: None } => {
                let sector = &map.sectors[sector];
                let flat = sector.flat(plane_kind).map(|name| name.to_string());
                let sector_type = sector_type_name(map, sector.special).filter(|_| sector.special != 0);
                vec![Some(plane_kind.name().into()), flat, sector_type]
            }
            Self::Sector { .. } => vec![drawn_texture()],
            Self::Thing(thing) => {
                let number = || format!("type {}", map.things[thing].kind);
                vec![Some(world.things().name(thing).map_or_else(number, String::from))]
            }
        };
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn exists(self, map: &Map) -> bool {
        let has_line = |line: LineId| map.lines.get(line).is_some();
        match self {
            Self::Line { line, control, .. } => has_line(line) && control.is_none_or(has_line),
            Self::Sector { sector, control, .. } => map.sectors.get(sector).is_some() && control.is_none_or(has_line),
            Self::Thing(thing) => map.things.get(thing).is_some(),
        }
    }

    /// The surfaces that it stands for. A whole line stands for those of both its sides.
    pub(crate) fn surfaces(self, world: &World) -> impl Iterator<Item = &Surface> {
        let chunk = match self {
            Self::Line { line, .. } => Some(world.line_chunk(line)),
            // A polyobject's flats are kept with its control line.
            Self::Sector { control: Some(line), .. } if world.model().is_polyobject(line) => {
                Some(world.line_chunk(line))
            }
            Self::Sector { sector, .. } => Some(world.sector_chunk(sector)),
            Self::Thing(_) => None,
        };
        let is_own =
            move |surface: &&Surface| matches!(self, Self::Line { part: None, .. }) || Self::of(surface) == self;
        chunk
            .into_iter()
            .flat_map(|chunk| world.surfaces(chunk))
            .filter(|surface| !matches!(surface.paint, Paint::Sky(_)))
            .filter(is_own)
    }

    pub(super) fn viewpoint(self, world: &World) -> Viewpoint {
        match self {
            Self::Line { line, face, .. } => {
                let is_on_face = |wall: &&Surface| matches!(wall.origin, Origin::Wall { face: own, .. } if own == face);
                let largest = self.surfaces(world).filter(is_on_face).max_by(|a, b| a.area().total_cmp(&b.area()));
                largest.map_or_else(|| Viewpoint::of_line(world, line), |wall| Viewpoint::of_wall(world, wall))
            }
            Self::Sector { sector, plane_kind, .. } => Viewpoint::of_sector(world, sector, plane_kind),
            Self::Thing(thing) => Viewpoint::of_thing(world, thing),
        }
    }

    pub(super) fn position(self, world: &World) -> DVec2 {
        match self {
            Self::Line { line, .. } => world.map().midpoint(line),
            Self::Sector { sector, .. } => world.layout().interior_point(sector),
            Self::Thing(thing) => world.map().things[thing].position,
        }
    }

    /// A clicked wall is its side to a script, since that is where the edges are.
    pub(super) fn for_scripts(self, map: &Map) -> Option<Selected> {
        match self {
            Self::Line { line, face, part: Some(_), .. } => {
                map.lines[line].facing(face).map(|facing| Selected::Side(facing.side))
            }
            Self::Line { line, .. } => Some(Selected::Line(line)),
            Self::Sector { sector, .. } => Some(Selected::Sector(sector)),
            Self::Thing(_) => None,
        }
    }

    /// The nearest visible thing or surface under a pixel.
    pub(super) fn at(world: &World, picker: Picker, camera: &Camera, style: &Style, pixel: DVec2) -> Option<Sighting> {
        let ray = camera.ray(pixel);
        let shows_sky = world.model().sector_around(camera.vantage()).is_some();
        let is_shown =
            |surface: &Surface| style.shows(world, surface) && (shows_sky || !matches!(surface.paint, Paint::Sky(_)));
        if let Lens::Parallel { pixels_per_unit } = camera.lens {
            let near = line_or_thing_near(world, style, ray.origin.truncate(), PICK_RADIUS / pixels_per_unit);
            let target = near.or_else(|| Some(Self::of(picker.surface(&ray, is_shown)?.surface)))?;
            return Some(Sighting { target, way: Vec::new() });
        }
        let mut way = Vec::new();
        let mut last_hit = None;
        for leg in picker.sight_line(ray, |kind| style.opens(kind), is_shown) {
            way.extend(leg.through.map(|(kind, opening)| (kind, Self::of(opening))));
            let right = leg.transform.transform_vector3(camera.viewpoint.right().extend(0.0)).truncate();
            let thing = thing_on_ray(world, picker, style, &leg.ray, right);
            if let Some((thing, _)) = thing.filter(|(_, distance)| leg.hit.is_none_or(|hit| *distance < hit.distance)) {
                return Some(Sighting { target: Self::Thing(thing), way });
            }
            last_hit = leg.hit.or(last_hit);
        }
        Some(Sighting { target: Self::of(last_hit?.surface), way })
    }
}

/// What is seen at a pixel.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Sighting {
    pub(crate) target: Target,
    /// The mirrors, portals and skyboxes that it is seen through, from the eye on.
    pub(crate) way: Vec<(PortalKind, Target)>,
}

fn shown_things<'a>(world: &'a World, style: &'a Style) -> impl Iterator<Item = (ThingId, &'a Thing)> {
    let things = world.map().things.entries();
    things.filter(|(id, _)| !style.hides(Layer::Things) && world.things().is_admitted(*id, style.things))
}

/// The nearest sprite that a ray meets, and its distance. `right` is the view's right-hand direction.
fn thing_on_ray(world: &World, picker: Picker, style: &Style, ray: &Ray, right: DVec2) -> Option<(ThingId, f64)> {
    let across = ray.direction.truncate().perp().normalize_or_zero();
    let is_near_ray = |position: DVec2| across.dot(position - ray.origin.truncate()).abs() < WIDEST_SPRITE;
    let sprites = shown_things(world, style)
        .filter(|(id, thing)| is_near_ray(thing.position) || world.things().is_pattern(*id))
        .flat_map(|(id, _)| world.things().billboards(id, ray.origin))
        .filter(|sprite| style.shows_thing(sprite) && !sprite.holds_eye(ray.origin));
    picker.thing(sprites, ray, right)
}

/// From above, walls have no width, so the nearest within `radius` is taken.
fn line_or_thing_near(world: &World, style: &Style, point: DVec2, radius: f64) -> Option<Target> {
    // A thing is drawn as a disc, so it is picked from twice as far.
    let things =
        shown_things(world, style).map(|(id, thing)| (Target::Thing(id), thing.position.distance(point) / 2.0));
    let lines = world.layout().lines_in(Rect::around([point]).grown(radius)).map(|line| {
        let (face, distance) = nearest_face(world.map(), line, point);
        (Target::side(line, face), distance)
    });
    let near = things.chain(lines).filter(|(_, distance)| *distance < radius);
    near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(target, _)| target)
}

impl Target {
    pub(crate) fn of_links(links: Links) -> impl Iterator<Item = Self> {
        let sectors = links.sectors.into_iter().map(Self::sector);
        sectors.chain(links.lines.into_iter().map(Self::line)).chain(links.things.into_iter().map(Self::Thing))
    }

    /// What a line's special acts on.
    pub(crate) fn acted_on_by(world: &World, line: LineId) -> impl Iterator<Item = Self> + use<> {
        let explained = Explanation::of_line(world, line).map(|explanation| explanation.targets);
        Self::of_links(explained.unwrap_or_else(|| Links::from_line(world.model(), line)))
    }
}
