//! What is pointed at or selected, and the way back through earlier selections.

use glam::DVec2;
use wadscope_geometry::{Origin, Paint, Part, Rect, Surface, Viewpoint, World};
use wadscope_script::Selected;
use wadscope_wad::{Face, LineId, Map, PlaneKind, Problem, SectorId, ThingId};

use crate::{
    view::camera::{Camera, Lens},
    view::style::{Layer, Style},
};

/// From above, a line or thing this many pixels from the pointer is under it.
const GRIP: f64 = 7.0;
/// No sprite reaches further from its thing.
const WIDEST_SPRITE: f64 = 512.0;

/// `control` is the control line of the 3D floor or polyobject that was clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Line { line: LineId, face: Face, part: Option<Part>, control: Option<LineId> },
    Sector { sector: SectorId, level: PlaneKind, control: Option<LineId> },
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
        Self::Sector { sector, level: PlaneKind::Floor, control: None }
    }

    pub(crate) fn of(surface: &Surface) -> Self {
        let control = surface.control;
        match surface.origin {
            Origin::Wall { part: Part::Sky, .. } => {
                Self::Sector { sector: surface.lighting.room, level: PlaneKind::Ceiling, control }
            }
            Origin::Wall { line, face, part } => Self::Line { line, face, part: Some(part), control },
            Origin::Flat { sector, level } => Self::Sector { sector, level, control },
        }
    }

    pub(crate) fn of_problem(problem: &Problem) -> impl Iterator<Item = Self> {
        let (things, lines) =
            (problem.things.iter().copied().map(Self::Thing), problem.lines.iter().copied().map(Self::line));
        things.chain(lines).chain(problem.sectors.iter().copied().map(Self::sector))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Line { line, .. } => format!("Line {line}"),
            Self::Sector { sector, .. } => format!("Sector {sector}"),
            Self::Thing(thing) => format!("Thing {thing}"),
        }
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
            Self::Sector { control: Some(line), .. } if world.is_polyobject(line) => Some(world.line_chunk(line)),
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

    pub(super) fn view(self, world: &World) -> Viewpoint {
        match self {
            Self::Line { line, .. } => world.view_of_line(line),
            Self::Sector { sector, level, .. } => world.view_of_sector(sector, level),
            Self::Thing(thing) => world.view_of_thing(thing),
        }
    }

    pub(super) fn place(self, world: &World) -> DVec2 {
        match self {
            Self::Line { line, .. } => world.map().midpoint(line),
            Self::Sector { sector, .. } => world.heart(sector),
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
    pub(super) fn at(world: &World, camera: &Camera, style: &Style, pixel: DVec2) -> Option<Self> {
        let (ray, map) = (camera.ray(pixel), world.map());
        let shows_sky = world.room_at(camera.vantage()).is_some();
        let hit = world.pick(&ray, |surface| {
            style.shows(world, surface) && (shows_sky || !matches!(surface.paint, Paint::Sky(_)))
        });
        let things =
            map.things.entries().filter(|(_, thing)| !style.hides(Layer::Things) && style.things.admits(map, thing));
        let nearer = match camera.lens {
            Lens::Perspective { .. } => {
                let across = ray.direction.truncate().perp().normalize_or_zero();
                let near = things
                    .filter(|(_, thing)| across.dot(thing.position - ray.origin.truncate()).abs() < WIDEST_SPRITE);
                let figures =
                    near.map(|(id, _)| world.figure(id, ray.origin)).filter(|figure| !figure.holds_eye(ray.origin));
                let met = world.pick_figure(figures, &ray, camera.viewpoint.right());
                met.filter(|(_, distance)| hit.is_none_or(|hit| *distance < hit.distance))
                    .map(|(thing, _)| Self::Thing(thing))
            }
            // From above, walls have no width.
            Lens::Parallel { pixels_per_unit } => {
                let (at, grip) = (ray.origin.truncate(), GRIP / pixels_per_unit);
                let things = things.map(|(id, thing)| (Self::Thing(id), thing.position.distance(at) / 2.0));
                let lines = world.lines_in(Rect::around([at]).grown(grip)).map(|line| {
                    let (face, distance) = world.approach(line, at);
                    (Self::side(line, face), distance)
                });
                things
                    .chain(lines)
                    .filter(|(_, distance)| *distance < grip)
                    .min_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|(target, _)| target)
            }
        };
        nearer.or(hit.map(|hit| Self::of(hit.surface)))
    }
}

/// The selection, with a browser's history.
#[derive(Default)]
pub(crate) struct Selection {
    current: Option<Target>,
    before: Vec<Target>,
    after: Vec<Target>,
}

impl Selection {
    pub(crate) fn current(&self) -> Option<Target> {
        self.current
    }

    pub(super) fn set(&mut self, target: Option<Target>) {
        if target != self.current {
            self.before.extend(std::mem::replace(&mut self.current, target));
            self.after.clear();
        }
    }

    pub(super) fn can_go_back(&self) -> bool {
        !self.before.is_empty()
    }

    pub(super) fn can_go_forward(&self) -> bool {
        !self.after.is_empty()
    }

    pub(super) fn back(&mut self) {
        self.after.extend(std::mem::replace(&mut self.current, self.before.pop()));
    }

    pub(super) fn forward(&mut self) {
        self.before.extend(std::mem::replace(&mut self.current, self.after.pop()));
    }

    /// Forgets what a reloaded map no longer has.
    pub(super) fn keep_within(&mut self, map: &Map) {
        self.current.take_if(|target| !target.exists(map));
        self.before.retain(|target| target.exists(map));
        self.after.retain(|target| target.exists(map));
    }
}
