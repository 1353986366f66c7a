//! ZDoom's light: its waves, its walls, its colours and its fog.

use glam::{DVec3, Vec3, Vec4};
use wadscope_geometry::{Surface, World};
use wadscope_sketch::{Sketch, point};
use wadscope_wad::{Element, Format, SectorId, Value};

use crate::rig::*;

fn with_mapinfo(mut sketch: Sketch, settings: &str) -> Sketch {
    sketch.lump("MAPINFO", format!("map MAP01 \"Test\" {{ {settings} }}"));
    sketch
}

fn level(world: &World, surface: &Surface) -> i32 {
    world.appearance(0).light_level(surface.lighting.level)
}

/// The colours of the light and of the fog.
fn colours(world: &World, surface: &Surface) -> [Vec3; 2] {
    let tint = world.model().tint(&surface.lighting);
    [tint.keep, tint.fade]
}

fn floor(world: &World, sector: SectorId) -> &Surface {
    &world.surfaces(world.sector_chunk(sector))[0]
}

#[test]
fn a_phased_light_starts_where_its_level_says() {
    let mut sketch = pair("zdoom", [0, 64], [0, 64]);
    sketch.sector(WEST, "special = 1; lightlevel = 104;");
    let world = world(&sketch);
    // 104 is 40 into a cycle of 64, so the phase is 23 on the first tic. It peaks at 12 and 11.
    let levels = [1, 7, 12, 13, 19, 24, 25, 64, 71].map(|tic| world.appearance(tic).sector_light(WEST));
    assert_eq!(levels, [48, 151, 237, 237, 134, 48, 48, 48, 151]);
}

#[test]
fn a_sequence_spreads_one_cycle_along_its_sectors() {
    for (namespace, types) in [("zdoom", [2, 3, 4, 3, 3]), ("doom", [22, 23, 24, 23, 23])] {
        let mut sketch = row(namespace, &[[0, 64]; 5]);
        for (index, (special, light)) in types.into_iter().zip([135, 0, 15, 0, 0]).enumerate() {
            sketch.sector(SectorId(index as u32), &format!("special = {special}; lightlevel = {light};"));
        }
        let world = world(&sketch);
        let levels = |tic| [0, 1, 2, 3, 4].map(|index| world.appearance(tic).sector_light(SectorId(index)));
        // Four sectors have the phases 48, 32, 16 and 0. The fifth repeats a type, and is left out.
        assert_eq!([levels(5), levels(21)], [[135, 135, 235, 15, 0], [135, 245, 15, 15, 0]], "{namespace}");
    }
}

/// The levels of a triangle's walls along x, along y and at 45 degrees, in a sector of light 128.
fn wall_levels(settings: &str, sector_fields: &str, side_fields: &str) -> [i32; 3] {
    let mut sketch = with_mapinfo(Sketch::new("zdoom"), settings);
    let room = sketch.room(&[[0, 0], [0, 64], [64, 0]].map(point), 0, 64);
    sketch.sector(room, &format!("lightlevel = 128; {sector_fields}"));
    let lines =
        [[[0, 0], [64, 0]], [[0, 0], [0, 64]], [[0, 64], [64, 0]]].map(|ends| sketch.side(ends, room, side_fields));
    let world = world(&sketch);
    lines.map(|line| level(&world, walls(&world, line, room)[0]))
}

#[test]
fn walls_are_shaded_by_their_angle_except_in_fog() {
    let shades = "horizwallshade = -40 vertwallshade = 80";
    for (settings, sector, side, expected) in [
        ("", "", "", [112, 144, 128]),
        (shades, "", "", [88, 208, 128]),
        (shades, "", "smoothlighting = true;", [88, 208, 148]),
        ("smoothlighting vertwallshade = 48", "", "", [112, 176, 144]),
        ("", "", "light = 50; lightabsolute = true;", [34, 66, 50]),
        ("", "fadecolor = 255;", "light = 50;", [128; 3]),
        ("", "fadecolor = 255;", "light = 50; lightfog = true;", [178; 3]),
        ("fade = \"red\"", "", "", [128; 3]),
        ("forcefakecontrast", "fadecolor = 255;", "", [112, 144, 128]),
    ] {
        assert_eq!(wall_levels(settings, sector, side), expected, "{settings} {sector} {side}");
    }
}

#[test]
fn a_wall_takes_the_light_of_another_sector() {
    for (flags, expected) in [(1, [116, 271]), (2, [271, 116]), (7, [100, 100])] {
        let mut sketch = pair("zdoom", [0, 64], [16, 96]);
        let joint = sketch.line(JOINT, "id = 4;");
        let (control, _) = sketch.control(0, 8, &format!("special = 16; arg0 = 4; arg1 = {flags};"));
        sketch.sector(control, "lightlevel = 100;");
        let world = world(&sketch);
        assert_eq!([WEST, EAST].map(|from| level(&world, walls(&world, joint, from)[0])), expected);
    }
}

#[test]
fn outside_fog_lies_under_the_sky_and_in_its_sector_type() {
    let mut sketch = with_mapinfo(row("zdoom", &[[0, 64]; 4]), r#"fade = "red" outsidefog = "blue""#);
    sketch.sector(SectorId(1), r#"textureceiling = "F_SKY1"; lightcolor = 255;"#);
    sketch.sector(SectorId(2), "special = 87;");
    sketch.sector(SectorId(3), r#"textureceiling = "F_SKY1"; fadecolor = 65280;"#);
    let mut world = world(&sketch);
    let fogs = |world: &World| [0, 1, 2, 3].map(|index| colours(world, floor(world, SectorId(index)))[1]);
    assert_eq!(fogs(&world), [Vec3::X, Vec3::Z, Vec3::Z, Vec3::Y]);
    set(&mut world, Element::Sector(WEST), "textureceiling", Value::text("F_SKY1"));
    assert_eq!(fogs(&world)[0], Vec3::Z);
}

#[test]
fn static_init_reads_colours_from_texture_names() {
    let none = [Vec3::ONE, Vec3::ZERO];
    for (upper, lower, expected) in [
        ("00FF00", "FF", [Vec3::Y, Vec3::Z]),
        ("#FF0000Z", "#0000FF", [Vec3::X, Vec3::Z]),
        ("#FF0000A", "F", none),
        ("RED", "FF00000", none),
    ] {
        let mut sketch = pair("zdoom", [0, 64], [0, 64]);
        sketch.sector(EAST, "id = 3;");
        sketch.line(WEST_WALL, "special = 190; arg0 = 3; arg1 = 1;");
        sketch.side(WEST_WALL, WEST, &format!(r#"texturetop = "{upper}"; texturebottom = "{lower}";"#));
        let world = world(&sketch);
        assert_eq!([WEST, EAST].map(|sector| colours(&world, floor(&world, sector))), [none, expected], "{upper}");
    }
}

#[test]
fn setter_things_overrule_fields_and_grey_comes_before_the_lights_colour() {
    let mut sketch = pair("zdoom", [0, 64], [0, 64]);
    sketch.sector(WEST, "lightcolor = 255; fadecolor = 255;");
    sketch.thing(9038, [64, 32], &format!("arg0 = 255; arg3 = 255; {ALWAYS}"));
    sketch.thing(9039, [64, 32], &format!("arg1 = 255; {ALWAYS}"));
    let world = world(&sketch);
    assert_eq!(colours(&world, floor(&world, WEST)), [Vec3::X, Vec3::Y]);
    let green_texel = world.appearance(0).shade(floor(&world, WEST), Vec3::Y, 64.0);
    assert!(green_texel.abs_diff_eq(Vec3::X * 0.56, 0.01), "{green_texel}");
}

/// The west room, from -64 to 128, has a fake floor. Its control sector is dim, red and has flats of its own.
fn pool(flags: i32, surface: i32, side_fields: &str) -> World {
    let mut sketch = pair("zdoom", [-64, 128], [0, 128]);
    sketch.sector(WEST, "id = 3;");
    let control = sketch.room(&wadscope_sketch::rectangle([0, 500], [64, 564]), surface, 128);
    sketch.line([[0, 500], [0, 564]], &format!("special = 209; arg0 = 3; arg1 = {flags};"));
    sketch.side([[0, 500], [0, 564]], control, side_fields);
    sketch.sector(control, r#"lightlevel = 96; lightcolor = 16711680; texturefloor = "RED"; textureceiling = "BLUE";"#);
    world(&sketch)
}

fn flat_seen(world: &World, from: f64, direction: DVec3) -> (&str, f64, i32) {
    let hit = pick(world, ray([64.0, 32.0, from], direction));
    (hit.surface.name.as_deref().unwrap(), from + hit.distance * direction.z, level(world, hit.surface))
}

#[test]
fn the_flags_of_a_height_transfer_choose_its_flats_and_light() {
    for (flags, expected) in [
        (0, [("FLOOR", 0.0, 255), ("BLUE", 0.0, 96), ("RED", -64.0, 96)]),
        (4, [("RED", 0.0, 255), ("RED", 0.0, 96), ("FLOOR", -64.0, 96)]),
        (32, [("FLOOR", 0.0, 255), ("BLUE", 0.0, 255), ("RED", -64.0, 255)]),
        (16, [("FLOOR", -64.0, 255), ("CEIL", 128.0, 255), ("FLOOR", -64.0, 255)]),
    ] {
        let world = pool(flags, 0, "");
        let views = [(32.0, DVec3::NEG_Z), (-32.0, DVec3::Z), (-32.0, DVec3::NEG_Z)];
        assert_eq!(views.map(|(from, direction)| flat_seen(&world, from, direction)), expected, "{flags}");
        let bottom = pick(&world, ray([64.0, 32.0, -32.0], DVec3::NEG_Z)).surface;
        assert_eq!(colours(&world, bottom)[0], if flags == 16 { Vec3::ONE } else { Vec3::X });
    }
}

#[test]
fn a_clipped_fake_floor_outside_its_sector_is_not_drawn() {
    assert_eq!(flat_seen(&pool(2, -96, ""), 32.0, DVec3::NEG_Z), ("FLOOR", -96.0, 255));
    assert_eq!(flat_seen(&pool(6, -96, ""), 32.0, DVec3::NEG_Z), ("FLOOR", -64.0, 255));
    assert_eq!(flat_seen(&pool(6, 160, ""), 32.0, DVec3::NEG_Z), ("FLOOR", -64.0, 96));
}

#[test]
fn a_colour_in_a_height_transfers_slot_tints_the_view_from_its_zone() {
    let world = pool(0, 0, r#"texturebottom = "330000FF";"#);
    let blends = [-32.0, 32.0].map(|height| world.model().view_blend(DVec3::new(64.0, 32.0, height)));
    assert_eq!(blends, [Some(Vec4::new(0.0, 0.0, 1.0, 0.2)), None]);
}

#[test]
fn a_3d_floor_has_its_own_fog_only_by_a_flag() {
    for (flags, fog, blend) in [(0, Vec3::Y, Some(Vec3::Z)), (4, Vec3::Z, Some(Vec3::Z)), (512, Vec3::Z, None)] {
        let mut sketch = pair("zdoom", [0, 128], [0, 128]);
        sketch.sector(WEST, "id = 3; fadecolor = 65280;");
        let wall = sketch.side(WEST_WALL, WEST, "light = -100; lightfog = true;");
        let (control, _) = sketch.control(0, 64, &format!("special = 160; arg0 = 3; arg1 = 2; arg2 = {flags};"));
        sketch.sector(control, "lightcolor = 16711680; fadecolor = 255; lightlevel = 200;");
        let world = world(&sketch);
        assert_eq!(colours(&world, floor(&world, WEST)), [Vec3::X, fog], "{flags}");
        assert_eq!(world.model().view_blend(DVec3::new(64.0, 32.0, 32.0)).map(Vec4::truncate), blend, "{flags}");
        let levels: Vec<_> = walls(&world, wall, WEST).into_iter().map(|piece| level(&world, piece)).collect();
        assert_eq!(levels, [155, 200]);
    }
}

#[test]
fn walls_keep_their_contrast_in_the_fog_of_a_3d_floor() {
    let mut sketch = pair("zdoom", [0, 128], [0, 128]);
    sketch.sector(WEST, "id = 3;");
    let wall = sketch.line(WEST_WALL, "");
    let (control, _) = sketch.control(0, 128, "special = 160; arg0 = 3; arg1 = 3; arg2 = 4;");
    sketch.sector(control, "fadecolor = 255; lightlevel = 128;");
    let world = world(&sketch);
    assert_eq!(level(&world, walls(&world, wall, WEST)[0]), 144);
}

#[test]
fn a_special_carries_the_flags_that_hexens_format_lacks() {
    for (special, area) in
        [("121; arg1 = 0", 4096.0), ("121; arg1 = 16", 8192.0), ("208; arg1 = 99; arg3 = 16", 8192.0)]
    {
        let mut sketch = pair("zdoom", [0, 128], [0, 128]);
        sketch.side(JOINT, WEST, r#"texturemiddle = "RED";"#);
        let joint = sketch.line(JOINT, &format!("special = {special};"));
        let stack = sketch.stack_in(Format::Hexen);
        let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
        let world = rebuilt(&world(&sketch), map);
        assert_eq!(walls(&world, joint, WEST)[0].area(), area, "{special}");
    }
}
