//! Released items that have successors. Nothing else in the workspace uses them, but for the test that they work.

#![allow(deprecated)]

use glam::{DVec2, DVec3};
use wadscope_wad::{Face, LineId, Map, PlaneKind, Problem, SectorId, SideId, TextureId, ThingId, Tint, VertexId};

use crate::{
    build::MiddleFlags,
    checks::problems,
    math::{Plane, Ray, Rect},
    model::{Change, Changes, Light, Lighting, Sky, Slope, Surface},
    query::{Hit, Links, Picker, Viewpoint, Visibility, nearest_face},
    sim::Simulation,
    world::{Billboard, Cause, ThingFilter, World},
};

#[deprecated(note = "use `Billboard`")]
pub type Figure = Billboard;

/// Each line is a released method of `World`, and the expression that replaces it.
macro_rules! forward {
    ($world:ident; $(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $successor:expr;)*) => {
        impl World {$(
            #[doc = concat!("Use `", stringify!($successor), "`.")]
            #[deprecated(note = "its documentation gives the expression that replaces it")]
            pub fn $name(&self, $($argument: $kind),*) -> $result {
                let $world = self;
                $successor
            }
        )*}
    };
}

forward! {
    world;
    fn bounds() -> Rect = world.layout().bounds();
    fn sector_at(point: DVec2) -> Option<SectorId> = world.layout().sector_at(point);
    fn footing_at(point: DVec2) -> Option<SectorId> = world.layout().standing_sector_at(point);
    fn sides_of(sector: SectorId) -> &[(LineId, Face)] = world.layout().sides(sector);
    fn vertices_of(sector: SectorId) -> Vec<VertexId> = world.layout().vertices(world.map(), sector);
    fn lines_in(area: Rect) -> impl Iterator<Item = LineId> = world.layout().lines_in(area);
    fn area(sector: SectorId) -> f64 = world.layout().area(sector);
    fn heart(sector: SectorId) -> DVec2 = world.layout().interior_point(sector);

    fn plane(sector: SectorId, kind: PlaneKind) -> Plane = world.model().plane(sector, kind);
    fn slope(sector: SectorId, kind: PlaneKind) -> Option<&Slope> = world.model().slope(sector, kind);
    fn skies() -> &[Sky] = world.model().skies();
    fn tint(lighting: &Lighting) -> &Tint = world.model().tint(lighting);
    fn room_at(point: DVec3) -> Option<SectorId> = world.model().sector_around(point);
    fn is_polyobject(line: LineId) -> bool = world.model().is_polyobject(line);
    fn is_slab_control(line: LineId) -> bool = world.model().is_floor_3d_control(line);
    fn slab_dresser(control: LineId, on: LineId) -> Option<LineId> = world.model().floor_3d_texture_line(control, on);
    fn slab_controls(sector: SectorId) -> impl Iterator<Item = LineId> =
        world.model().floors_3d_in(sector).map(|floor| floor.line);
    fn middle_flags(line: LineId, face: Face) -> Option<(bool, bool)> =
        MiddleFlags::of(world.model(), line, face).map(|flags| (flags.is_clipped, flags.wraps));

    fn thing_name(thing: ThingId) -> Option<&str> = world.things().name(thing);
    fn thing_sector(thing: ThingId) -> Option<SectorId> = world.things().sector(thing);
    fn thing_position(thing: ThingId) -> DVec3 = world.things().position(thing);
    fn sprites() -> impl Iterator<Item = TextureId> = world.things().sprites();
    fn figure(thing: ThingId, eye: DVec3) -> Figure = world.things().billboard(thing, eye);

    fn flickers(tic: u32) -> impl Iterator<Item = (SectorId, i32)> = world.appearance(tic).changing_lights();
    fn is_lively() -> bool = world.appearance(0).ever_changes();
    fn pick(ray: &Ray, shown: impl Fn(&Surface) -> bool) -> Option<Hit<'_>> =
        Picker::new(world.appearance(0)).surface(ray, shown);
    fn pick_figure(billboards: impl Iterator<Item = Figure>, ray: &Ray, right: DVec2) -> Option<(ThingId, f64)> =
        Picker::new(world.appearance(0)).thing(billboards, ray, right);
    fn approach(line: LineId, point: DVec2) -> (Face, f64) = nearest_face(world.map(), line, point);
    fn sectors_lit_by(light: &Light) -> Vec<SectorId> = light.sectors_reached(world.model());

    fn tagged(tag: i32) -> Links = Links::with_tag(world.model(), tag);
    fn targets_of(line: LineId) -> Links = Links::from_line(world.model(), line);
    fn lines_acting_on(sector: SectorId) -> Vec<LineId> = Links::to_sector(world.model(), sector).lines;

    fn start() -> Viewpoint = Viewpoint::at_start(world);
    fn standing_at(point: DVec2) -> Option<DVec3> = Viewpoint::standing_eye(world, point);
    fn view_of_line(line: LineId) -> Viewpoint = Viewpoint::of_line(world, line);
    fn view_of_sector(sector: SectorId, kind: PlaneKind) -> Viewpoint = Viewpoint::of_sector(world, sector, kind);
    fn view_of_thing(thing: ThingId) -> Viewpoint = Viewpoint::of_thing(world, thing);
    fn view_of_problem(problem: &Problem) -> Option<Viewpoint> = Viewpoint::of_problem(world, problem);

    fn is_mover(line: LineId) -> bool = Simulation::can_activate(world, line);
    fn problems() -> Vec<Problem> = problems(world);
}

impl World {
    #[deprecated(note = "use `visibility.billboards(world, eye, filter)`")]
    pub fn figures<'a>(
        &'a self,
        visibility: &'a Visibility,
        eye: DVec3,
        filter: ThingFilter,
    ) -> impl Iterator<Item = Figure> + 'a {
        visibility.billboards(self, eye, filter)
    }

    /// Changes how sides and sectors look or how high sectors are. `change` returns those that it touched, and
    /// must leave every vertex, reference, special and tag alone. Slopes keep their amounts and ride along.
    #[deprecated(note = "use `play`, `edit` or `set_field`")]
    pub fn alter(&mut self, change: impl FnOnce(&mut Map) -> (Vec<SideId>, Vec<SectorId>)) {
        let (sides, sectors) = change(&mut self.model.map);
        // Such a change outlasts a reset, but for the height of a sector that a mover has moved.
        sides.iter().for_each(|side| _ = self.authored.sides.remove(side));
        for id in &sectors {
            if let Some(authored) = self.authored.sectors.get_mut(id) {
                let played = std::mem::replace(authored, self.model.map.sectors[*id].clone());
                PlaneKind::BOTH.into_iter().for_each(|kind| authored.set_height(kind, played.height(kind)));
            }
        }
        let changes = sides.into_iter().map(Change::SideLook).chain(sectors.into_iter().map(Change::SectorLook));
        self.follow(&changes.collect(), Cause::Play);
    }

    /// As [`Self::alter`], and then works out the slopes and every other special afresh, as when the map is loaded.
    #[deprecated(note = "use `edit` or `set_field`")]
    pub fn revise(&mut self, change: impl FnOnce(&mut Map) -> (Vec<SideId>, Vec<SectorId>)) {
        self.alter(change);
        let any_sector = self.model.map.sectors.ids().take(1);
        self.follow(&Changes::from_iter(any_sector.map(Change::Special)), Cause::Edit);
    }
}
