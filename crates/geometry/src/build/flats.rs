//! Floors and ceilings, real, fake and 3D.

use glam::{DVec2, DVec3, DVec4};
use wadscope_wad::{LineId, PlaneKind, RenderStyle, SectorId, Usage};

use super::texture_ref::TextureRef;
use crate::{
    math::{
        Plane,
        polygon::{Polygon, clip},
    },
    model::{
        Blend, Finish, FlatAlignment, Floor3d, HeightTransfer, LightBand, LightLevel, Lighting, Mapping, Model, Origin,
        Paint, Rule, ScrollTarget, Scrolling, Surface, SurfaceColours, lighting_in,
    },
};

/// How far in front of a flat its light is sampled.
const SAMPLE_HEIGHT: f64 = 0.5;
const FULL_LIGHT: i32 = 255;

/// A flat that is about to be laid over a sector's triangles.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    pub(super) plane: Plane,
    /// `Floor` is seen from above.
    pub(super) seen_as: PlaneKind,
    /// The sector and plane that give its alignment, its colour and, unless `picture_of` does, its picture.
    pub(super) textured_as: (SectorId, PlaneKind),
    pub(super) picture_of: Option<(SectorId, PlaneKind)>,
    /// The plane that the inspector shows for it.
    pub(super) kind: PlaneKind,
    pub(super) rule: Rule,
    pub(super) control: Option<LineId>,
    /// `None` is opaque even where the picture has holes.
    pub(super) blend: Option<Blend>,
    pub(super) is_solid: bool,
}

impl Flat {
    pub(super) fn own(model: &Model, sector: SectorId, kind: PlaneKind) -> Self {
        let plane = model.bounding_plane(sector, kind);
        Self {
            plane,
            seen_as: kind,
            textured_as: (sector, kind),
            picture_of: None,
            kind,
            rule: Rule::Own,
            control: None,
            blend: None,
            is_solid: true,
        }
    }

    pub(super) fn surface(&self, model: &Model, sector: SectorId, lighting: Lighting, shift: DVec2) -> Surface {
        let (source, source_kind) = self.picture_of.unwrap_or(self.textured_as);
        let name = model.map.sectors[source].flat(source_kind);
        let texture = match name {
            _ if model.is_sky(source, source_kind) => {
                TextureRef { name, ..TextureRef::unnamed(Paint::Sky(model.sky_of(sector, source_kind))) }
            }
            _ if self.blend.is_some_and(|blend| blend.style == RenderStyle::Fog) => TextureRef::unnamed(Paint::Fog),
            None => TextureRef::unnamed(Paint::Unknown),
            name => TextureRef::find(model, Usage::Flat, name),
        };
        let (source, source_kind) = self.textured_as;
        let alignment = model.flat_alignment(source, source_kind);
        let scrolling = scrolling_in_texels(model, ScrollTarget::Flat(source, source_kind), &alignment);
        let offset = alignment.offset + scrolling.offset;
        let (sin, cos) = alignment.radians.sin_cos();
        let row = |along: DVec2, axis: usize| {
            let along = along * alignment.scale[axis];
            DVec4::new(along.x, along.y, 0.0, offset[axis] - along.dot(shift)) / texture.size()[axis]
        };
        let is_pictured = matches!(texture.paint, Paint::Texture(_) | Paint::Unknown);
        let colours = SurfaceColours {
            material: model.sector_colours(source).flats[source_kind],
            has_brightmap: model.has_brightmap(texture.paint),
            ..SurfaceColours::NONE
        };
        let lighting = if model.is_fullbright(texture.paint) {
            Lighting { level: LightLevel::fixed(FULL_LIGHT), tint: Default::default(), ..lighting }
        } else {
            lighting
        };
        let shape = &model.layout.shapes[sector];
        Surface {
            origin: Origin::Flat { sector, level: self.kind },
            control: self.control,
            rule: self.rule,
            named_by: None,
            paint: texture.paint,
            name: texture.name.cloned(),
            finish: self
                .blend
                .filter(|_| !matches!(texture.paint, Paint::Sky(_)))
                .map_or(Finish::Opaque, |blend| texture.see_through(blend)),
            lighting,
            glow: None,
            colours: colours.unless_none().filter(|_| is_pictured),
            is_solid: self.is_solid,
            normal: self.plane.upward_normal() * self.seen_as.inward(),
            points: shape.points.iter().map(|point| self.plane.point_at(*point + shift)).collect(),
            mesh: Some(shape.triangles.clone()),
            mapping: Mapping { u: row(DVec2::new(cos, -sin), 0), v: row(DVec2::new(-sin, -cos), 1) },
            copies: 0,
            scroll: (scrolling.velocity / texture.size()).as_vec2(),
        }
    }
}

fn scrolling_in_texels(model: &Model, flat: ScrollTarget, alignment: &FlatAlignment) -> Scrolling {
    let rules = &model.rules.flats;
    let turn = if alignment.radians == 0.0 {
        DVec2::X
    } else if rules.scrolls_along_map {
        DVec2::from_angle(-alignment.radians)
    } else {
        // ZDoom means to undo the rotation, and reverses the motion as it does so.
        -DVec2::from_angle(alignment.radians)
    };
    let scale = if rules.pans_before_scaling { alignment.scale } else { DVec2::ONE };
    let Scrolling { offset, velocity } = model.scrolling(flat);
    Scrolling { offset: turn.rotate(offset) * scale, velocity: turn.rotate(velocity) * scale }
}

struct FlatsBuilder<'a> {
    model: &'a Model,
    sector: SectorId,
    bands: &'a [LightBand],
    surfaces: &'a mut Vec<Surface>,
}

pub(crate) fn sector(model: &Model, sector: SectorId, surfaces: &mut Vec<Surface>) {
    if model.layout.shapes[sector].triangles.is_empty() {
        return;
    }
    let mut flats = FlatsBuilder { model, sector, bands: &model.light_bands(sector), surfaces };
    for kind in PlaneKind::BOTH {
        flats.add_floor_or_ceiling(kind);
    }
    for floor in model.floors_3d(sector) {
        flats.add_floor_3d(floor);
    }
}

impl FlatsBuilder<'_> {
    fn surface(&self, flat: &Flat) -> Surface {
        let model = self.model;
        let (source, kind) = flat.textured_as;
        let centre = model.layout.shapes[self.sector].bounds.centre();
        let sample = flat.plane.point_at(centre) + DVec3::Z * SAMPLE_HEIGHT * flat.seen_as.inward();
        let banded = lighting_in(self.bands, sample).unwrap_or(model.own_lighting(self.sector));
        let lighting = Lighting { level: model.flat_light(source, kind, banded.level), ..banded };
        flat.surface(model, self.sector, lighting, DVec2::ZERO)
    }

    fn add(&mut self, flat: Flat) {
        self.surfaces.push(self.surface(&flat));
    }

    fn add_floor_or_ceiling(&mut self, kind: PlaneKind) {
        let Self { model, sector, .. } = *self;
        let own = Flat::own(model, sector, kind);
        let effects = &model.effects.sectors[sector];
        if model.is_open_sky(sector, kind) {
            return self.add(Flat { plane: Plane::level(model.effects.sky_limits[kind]), ..own });
        }
        if let Some((_, overlay)) = model.effects.portals.on_plane(sector, kind) {
            self.add(own);
            if overlay.alpha > 0.0 {
                self.add(Flat { rule: Rule::OverPortal, blend: Some(overlay), is_solid: false, ..own });
            }
            return;
        }
        if let Some(rim) = effects.bleeds_from[kind] {
            let bleeding = Flat { rule: Rule::Bleed, is_solid: false, ..Flat::own(model, rim, kind) };
            let lighting = Lighting { room: sector, ..model.own_lighting(rim) };
            self.surfaces.push(bleeding.surface(model, sector, lighting, DVec2::ZERO));
        }
        match (&effects.height_transfer, model.fake_surface(sector, kind)) {
            (Some(transfer), Some(plane)) => self.add_deep_water(own, transfer, plane),
            _ => self.add(own),
        }
    }

    /// Boom shows the sector's own flat on the fake plane. Beyond it, both flats are the control sector's. A clipped
    /// transfer exchanges the two pictures.
    fn add_deep_water(&mut self, own: Flat, transfer: &HeightTransfer, plane: Plane) {
        let Self { model, sector, .. } = *self;
        let kind = own.kind;
        let control = Some(transfer.line);
        let if_clipped = |sector: SectorId| transfer.is_clipped.then_some((sector, kind));
        let picture_of = if_clipped(transfer.control);
        let surface = Flat { plane, picture_of, rule: Rule::FakeSurface, control, is_solid: false, ..own };
        let underside = if model.is_sky(transfer.control, kind.other()) { kind } else { kind.other() };
        self.add(surface);
        let picture_of = picture_of.filter(|_| kind == PlaneKind::Floor);
        self.add(Flat { seen_as: kind.other(), textured_as: (transfer.control, underside), picture_of, ..surface });
        let submerged = Flat {
            textured_as: (transfer.control, kind),
            picture_of: if_clipped(sector),
            rule: Rule::BeyondFake,
            control,
            ..own
        };
        if model.inward_of(sector, kind, &own.plane, &plane) <= 0.0 {
            return self.add(submerged);
        }
        // A slope runs through the surface, so each side of the waterline is a surface of its own.
        let dry_lighting = model.own_lighting(sector);
        let under_surface = plane.point_at(model.layout.interior_point(sector)) - DVec3::Z * kind.inward();
        let wet_lighting = lighting_in(self.bands, under_surface).unwrap_or(dry_lighting);
        let dryness = |point: DVec3| (point.z - plane.height_at(point.truncate())) * kind.inward();
        self.add_clipped(own, dry_lighting, dryness);
        self.add_clipped(submerged, wet_lighting, |point| -dryness(point));
    }

    /// Adds the part of a flat where `clearance` is positive.
    fn add_clipped(&mut self, flat: Flat, lighting: Lighting, clearance: impl Fn(DVec3) -> f64) {
        let whole = flat.surface(self.model, self.sector, lighting, DVec2::ZERO);
        let blank = Surface { points: Polygon::new(), mesh: None, ..whole.clone() };
        let pieces = whole.polygons().map(|polygon| clip(&polygon, &clearance)).filter(|points| !points.is_empty());
        self.surfaces.extend(pieces.map(|points| Surface { points, ..blank.clone() }));
    }

    fn add_floor_3d(&mut self, floor: &Floor3d) {
        let Self { model, sector, .. } = *self;
        let control_kinds = model.floor_3d_kinds(floor);
        for bottom_or_top in PlaneKind::BOTH {
            let kind = control_kinds[bottom_or_top];
            let plane = model.plane(floor.control, kind);
            let clearance = |bound: PlaneKind| model.inward_of(sector, bound, &plane, &model.plane(sector, bound));
            if PlaneKind::BOTH.into_iter().any(|bound| clearance(bound) < 0.0) {
                continue;
            }
            // From outside, the top is seen as a floor is.
            for (is_drawn, seen_as) in
                [(floor.planes.outer, bottom_or_top.other()), (floor.planes.inner, bottom_or_top)]
            {
                // A face that lies on the floor and looks down, or on the ceiling and looks up, is never seen.
                if !is_drawn || clearance(seen_as.other()) <= 0.0 {
                    continue;
                }
                let mut surface = self.surface(&Flat {
                    plane,
                    seen_as,
                    textured_as: (floor.control, kind),
                    picture_of: None,
                    kind,
                    rule: Rule::Control,
                    control: Some(floor.line),
                    blend: (floor.has_holes || floor.blend != Blend::NONE).then_some(floor.blend),
                    is_solid: floor.is_solid,
                });
                if floor.is_fog {
                    surface.lighting = Lighting { room: sector, ..model.own_lighting(floor.control) };
                }
                self.surfaces.push(surface);
            }
        }
    }
}
