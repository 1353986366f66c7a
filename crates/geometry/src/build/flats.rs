//! Floors and ceilings, real, fake and 3D.

use glam::{DVec2, DVec3, DVec4};
use wadscope_wad::{LineId, Name, PlaneKind, RenderStyle, SectorId, Usage};

use super::{
    Dye,
    rooms::{Band, lighting_in},
};
use crate::{
    Blend, Finish, Lighting, Origin, Paint, Plane, Rule, Surface, World, dialect,
    polygon::{Polygon, clip},
    scenery::Slab,
    surface::Mapping,
};

/// How far in front of a flat its light is sampled.
const SAMPLE_HEIGHT: f64 = 0.5;

/// A flat that is about to be laid over a sector's triangles.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    pub(super) plane: Plane,
    /// `Floor` is seen from above.
    pub(super) faces: PlaneKind,
    /// The sector and level that give its picture and alignment.
    pub(super) dressed_as: (SectorId, PlaneKind),
    /// The plane that the inspector shows for it.
    pub(super) level: PlaneKind,
    pub(super) rule: Rule,
    pub(super) control: Option<LineId>,
    /// `None` is opaque even where the picture has holes.
    pub(super) blend: Option<Blend>,
    pub(super) is_solid: bool,
}

impl Flat {
    pub(super) fn own(world: &World, sector: SectorId, level: PlaneKind) -> Self {
        let plane = world.shell(sector, level);
        Self {
            plane,
            faces: level,
            dressed_as: (sector, level),
            level,
            rule: Rule::Own,
            control: None,
            blend: None,
            is_solid: true,
        }
    }

    pub(super) fn surface(&self, world: &World, sector: SectorId, lighting: Lighting, shift: DVec2) -> Surface {
        let (source, source_level) = self.dressed_as;
        let name: Option<&Name> = world.map.sectors[source].flat(source_level);
        let dye = match name {
            _ if world.is_sky(source, source_level) => {
                Dye { name, ..Dye::plain(Paint::Sky(world.scenery.sectors[sector].sky as usize)) }
            }
            _ if self.blend.is_some_and(|blend| blend.style == RenderStyle::Fog) => Dye::plain(Paint::Fog),
            None => Dye::plain(Paint::Unknown),
            name => Dye::new(world, Usage::Flat, name),
        };
        let alignment = dialect::flat_alignment(world, source, source_level);
        let (sin, cos) = alignment.radians.sin_cos();
        let row = |along: DVec2, axis: usize| {
            let along = along * alignment.scale[axis];
            DVec4::new(along.x, along.y, 0.0, alignment.offset[axis] - along.dot(shift)) / dye.size()[axis]
        };
        let shape = &world.layout.shapes[sector];
        Surface {
            origin: Origin::Flat { sector, level: self.level },
            control: self.control,
            rule: self.rule,
            named_by: None,
            paint: dye.paint,
            name: dye.name.cloned(),
            finish: self
                .blend
                .filter(|_| !matches!(dye.paint, Paint::Sky(_)))
                .map_or(Finish::Opaque, |blend| dye.see_through(blend)),
            lighting,
            glow: None,
            is_solid: self.is_solid,
            normal: self.plane.upward_normal() * self.faces.inward(),
            points: shape.points.iter().map(|point| self.plane.lift(*point + shift)).collect(),
            mesh: Some(shape.triangles.clone()),
            mapping: Mapping { u: row(DVec2::new(cos, -sin), 0), v: row(DVec2::new(-sin, -cos), 1) },
            copies: 0,
            scroll: (world.scenery.sectors[source].scroll[source_level as usize] / dye.size()).as_vec2(),
        }
    }
}

struct Flats<'a> {
    world: &'a World,
    sector: SectorId,
    bands: &'a [Band],
    surfaces: &'a mut Vec<Surface>,
}

pub(crate) fn sector(world: &World, sector: SectorId, surfaces: &mut Vec<Surface>) {
    if world.layout.shapes[sector].triangles.is_empty() {
        return;
    }
    surfaces.reserve_exact(PlaneKind::BOTH.len());
    let mut flats = Flats { world, sector, bands: &world.bands(sector), surfaces };
    for level in PlaneKind::BOTH {
        flats.level(level);
    }
    for slab in world.slabs(sector) {
        flats.slab(slab);
    }
}

impl Flats<'_> {
    fn surface(&self, flat: &Flat) -> Surface {
        let world = self.world;
        let (source, level) = flat.dressed_as;
        let sample = flat.plane.lift(world.layout.shapes[self.sector].bounds.centre())
            + DVec3::Z * SAMPLE_HEIGHT * flat.faces.inward();
        let banded = lighting_in(self.bands, sample).unwrap_or(world.own_lighting(self.sector));
        let lighting = Lighting { level: dialect::flat_light(world, source, level, banded.level), ..banded };
        flat.surface(world, self.sector, lighting, DVec2::ZERO)
    }

    fn add(&mut self, flat: Flat) {
        self.surfaces.push(self.surface(&flat));
    }

    fn level(&mut self, level: PlaneKind) {
        let (world, sector) = (self.world, self.sector);
        let (own, room) = (Flat::own(world, sector, level), &world.scenery.sectors[sector]);
        if world.is_open(sector, level) {
            return self.add(Flat { plane: Plane::level(world.scenery.sky_limits[level as usize]), ..own });
        }
        if let Some(neighbour) = room.bleeds_from[level as usize] {
            let lid = Flat { rule: Rule::Bleed, is_solid: false, ..Flat::own(world, neighbour, level) };
            let lighting = Lighting { room: sector, ..world.own_lighting(neighbour) };
            self.surfaces.push(lid.surface(world, sector, lighting, DVec2::ZERO));
        }
        let (Some(fake), Some(plane)) = (&room.fake, world.fake_surface(sector, level)) else { return self.add(own) };

        // Boom shows the sector's own flat on the fake plane. Beyond it, both flats are the control sector's.
        let near = Flat { plane, rule: Rule::FakeSurface, control: Some(fake.line), is_solid: false, ..own };
        let far_level = if world.is_sky(fake.control, level.other()) { level } else { level.other() };
        self.add(near);
        self.add(Flat { faces: level.other(), dressed_as: (fake.control, far_level), ..near });
        let beyond = Flat { dressed_as: (fake.control, level), rule: Rule::BeyondFake, control: near.control, ..own };
        if world.inward_of(sector, level, &own.plane, &plane) <= 0.0 {
            return self.add(beyond);
        }
        // A slope runs through the surface, so each side of the waterline is a surface of its own.
        let zone = lighting_in(self.bands, plane.lift(world.heart(sector)) - DVec3::Z * level.inward());
        for (flat, lighting, way) in [(own, None, 1.0), (beyond, zone, -1.0)] {
            let whole = flat.surface(world, sector, lighting.unwrap_or(world.own_lighting(sector)), DVec2::ZERO);
            let keep = |polygon: Polygon| {
                clip(&polygon, |point| (point.z - plane.height_at(point.truncate())) * level.inward() * way)
            };
            let blank = Surface { points: Polygon::new(), mesh: None, ..whole.clone() };
            let pieces = whole.polygons().map(keep).filter(|points| !points.is_empty());
            self.surfaces.extend(pieces.map(|points| Surface { points, ..blank.clone() }));
        }
    }

    fn slab(&mut self, slab: &Slab) {
        let (world, sector) = (self.world, self.sector);
        for (index, plane) in world.slab_planes(slab).into_iter().enumerate() {
            // The top is seen from above, as a floor is.
            let (level, outward) = (slab.levels[index], PlaneKind::BOTH[1 - index]);
            let is_within =
                |bound: PlaneKind| world.inward_of(sector, bound, &plane, &world.plane(sector, bound)) >= 0.0;
            if !PlaneKind::BOTH.into_iter().all(is_within) {
                continue;
            }
            let blend = (slab.has_holes || slab.blend != Blend::NONE).then_some(slab.blend);
            for (drawn, faces) in [(slab.planes.outer, outward), (slab.planes.inner, outward.other())] {
                // A face that lies on the floor and looks down, or on the ceiling and looks up, is never seen.
                if drawn && world.inward_of(sector, faces.other(), &plane, &world.plane(sector, faces.other())) > 0.0 {
                    let flat = Flat {
                        plane,
                        faces,
                        dressed_as: (slab.control, level),
                        level,
                        rule: Rule::Control,
                        control: Some(slab.line),
                        blend,
                        is_solid: slab.is_solid,
                    };
                    let mut surface = self.surface(&flat);
                    if slab.is_fog {
                        surface.lighting = Lighting { room: sector, ..world.own_lighting(slab.control) };
                    }
                    self.surfaces.push(surface);
                }
            }
        }
    }
}
