//! Slopes, 3D floors and polyobjects.

use glam::{DVec2, DVec3};
use wadscope_script::Structures;
use wadscope_wad::{LineId, Map, PlaneKind, SectorId};

use crate::rig::Rig;

/// Sector 0 is a square of 64 from the origin. Its west wall, line 0, tilts its floor up to sector 1's.
const SQUARE: &str = r#"
    namespace = "srb2";
    vertex { x = 0; y = 0; } vertex { x = 0; y = 64; } vertex { x = 64; y = 64; } vertex { x = 64; y = 0; }
    sector { heightceiling = 128; } sector { heightfloor = 32; heightceiling = 96; textureceiling = "RED"; }
    sidedef { sector = 0; } sidedef { sector = 1; }
    linedef { v1 = 0; v2 = 1; sidefront = 0; sideback = 1; special = 700; arg0 = 1; arg2 = 2; }
    linedef { v1 = 1; v2 = 2; sidefront = 0; } linedef { v1 = 2; v2 = 3; sidefront = 0; }
    linedef { v1 = 3; v2 = 0; sidefront = 0; }
"#;
const ROOM: SectorId = SectorId(0);
const CONTROL: SectorId = SectorId(1);

fn rig_with(build: impl FnOnce(&mut Structures, &Map)) -> Rig {
    Rig::of(SQUARE, "", |scripts, map| {
        let mut structures = Structures::default();
        build(&mut structures, map);
        scripts.with_structures(structures)
    })
}

#[test]
fn a_slope_is_measured_from_the_far_side_toward_its_line() {
    let mut rig = rig_with(|structures, map| {
        let corner = DVec3::new(64.0, 0.0, 0.0);
        structures.add_slope(map, ROOM, PlaneKind::Floor, corner, DVec2::new(-0.5, 0.0), Some(LineId(0)));
    });
    rig.evaluate("slope = sectors[0].f_slope");
    rig.holds(
        "slope.o.x == 64*FU and slope.o.y == 32*FU and slope.o.z == 0 and slope.d.x == -FU and slope.d.y == 0
         slope.zdelta == FU/2 and slope.xydirection == 0 and slope.flags == SL_DYNAMIC and sectors[0].c_slope == nil
         AngleFixed(-slope.zangle)/FU == 26 and slope.normal.x*100/FU == 44 and slope.normal.z*100/FU == 89
         P_GetZAt(slope, 16*FU, 5*FU) == 24*FU and P_GetZAt(nil, 0, 0, 7) == 7
         R_PointInSubsectorOrNil(8*FU, 8*FU).sector == sectors[0] and R_PointInSubsectorOrNil(65*FU, FU) == nil",
    );
    assert_eq!(rig.evaluate("sectors[0].floorheight = FU return P_GetZAt(slope, 0, 0)/FU"), ["33"]);
    assert_eq!(
        rig.evaluate("slope.zdelta = FU return P_GetZAt(slope, 0, 0)/FU"),
        ["?console:1: wadscope keeps the new slope_t.zdelta, but does not draw it", "65"]
    );
}

#[test]
fn a_3d_floor_is_its_control_sector() {
    let mut rig = rig_with(|structures, _| {
        structures.add_floor_3d(ROOM, CONTROL, LineId(1), 100, [0, 255, 0, 0, 0]);
        structures.add_floor_3d(ROOM, CONTROL, LineId(2), 120, [0, 128, 1, 0, 0]);
    });
    rig.evaluate("for each in sectors[0].ffloors() do solid, water = water, each end");
    rig.holds(
        "solid.topheight == 96*FU and solid.bottomheight == 32*FU and solid.toppic == 'RED' and solid.t_slope == nil
         solid.master == lines[1] and solid.sector == sectors[1] and solid.target == sectors[0]
         solid.next == water and water.prev == solid and water.next == nil and solid.prev == nil
         solid.alpha == 255 and water.alpha == 128 and water.blend == AST_ADD
         water.flags & FF_RIPPLE != 0 and solid.flags & FF_RIPPLE == 0",
    );
    assert_eq!(rig.evaluate("water.topheight = 80*FU"), [""; 0]);
    assert_eq!(rig.map.sectors[CONTROL].height(PlaneKind::Ceiling), 80.0);
    assert_eq!(
        rig.evaluate("water.flags = $ & ~FF_EXISTS return water.fofflags & (FOF_EXISTS | FOF_RIPPLE)")[1..],
        ["134217728"]
    );
}

#[test]
fn a_3d_floors_flags_follow_from_its_line() {
    for (special, args, flags) in [
        (100, [0, 255, 0, 0, 0], "EXISTS SOLID RENDERALL CUTLEVEL"),
        (100, [0, 255, 0, 2 | 4, 2], "EXISTS SOLID RENDERPLANES BOTHPLANES PLATFORM"),
        (190, [0, 100, 0, 16, 8], "EXISTS BLOCKPLAYER RENDERALL NOSHADE CUTEXTRA EXTRA TRANSLUCENT"),
        (120, [0, 255, 0, 1 | 8, 0], "EXISTS SWIMMABLE RENDERPLANES BOTHPLANES CUTEXTRA EXTRA CUTSPRITES"),
        (170, [0, 255, 0, 1, 2], "EXISTS SOLID RENDERALL CRUMBLE REVERSEPLATFORM NORETURN BOTHPLANES ALLSIDES"),
        (220, [0, 255, 0, 4, 0], "EXISTS RENDERALL CUTEXTRA EXTRA CUTSPRITES"),
        (223, [0; 5], "EXISTS NOSHADE"),
        (250, [0, 2, 0, 0, 0], "EXISTS MARIO"),
        (254, [0, 255, 0, 0, 0], "EXISTS BLOCKOTHERS RENDERALL BUSTUP"),
    ] {
        let mut rig = rig_with(|structures, _| structures.add_floor_3d(ROOM, CONTROL, LineId(1), special, args));
        rig.holds(&format!("sectors[0].ffloors()().fofflags == FOF_{}", flags.replace(' ', " | FOF_")));
    }
}

#[test]
fn a_polyobjects_vertices_are_where_it_stands() {
    let mut rig = rig_with(|structures, map| {
        structures.add_polyobject(map, &[0, 1, 2, 3].map(LineId), [5, 5, 3, 8, 0], DVec2::new(100.0, 0.0));
    });
    rig.evaluate("for each in polyobjects.iterate() do door = each end");
    rig.holds(
        "#polyobjects == 1 and door == polyobjects.GetForNum(5) and door == lines[2].polyobj and door.parent == -1
         door.sector == sectors[1] and #door.lines == 4 and door.vertices[2].x == 164*FU and door.translucency == 3
         door.flags == POF_SOLID | POF_TESTHEIGHT | POF_RENDERSIDES",
    );
}
