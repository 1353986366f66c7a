use glam::DVec2;
use wadscope_wad::{Dialect, Face, Format, LineFlags, LineId, PlaneKind, SectorId, SideId, Slot, ThingId, VertexId};

use crate::{build::*, open::*};

fn side(sector: i32) -> Vec<u8> {
    [shorts(&[-3, 4]), names(&["upper", "LOWER678", "-"]), shorts(&[sector])].concat()
}

fn sector() -> Vec<u8> {
    [shorts(&[-8, 32767]), names(&["floor", "CEIL"]), shorts(&[192, 9, 40000])].concat()
}

#[test]
fn doom_records() {
    let map = map(binary_map(
        "E1M1",
        lumps![
            "THINGS" => shorts(&[-1, 2, 270, 3001, 0x0107]),
            "LINEDEFS" => shorts(&[1, 0, 0x8011, 0x8123, 7, 0, -1]),
            "SIDEDEFS" => side(0),
            "VERTEXES" => shorts(&[-32768, 32767, 64, 0]),
            "SECTORS" => sector(),
        ],
    ));
    assert_eq!((map.format, map.dialect(), &*map.name), (Format::Doom, Dialect::Boom, "E1M1"));
    assert_eq!(map.ends(LineId(0), Face::Front), [DVec2::new(64.0, 0.0), DVec2::new(-32768.0, 32767.0)]);

    let line = &map.lines[LineId(0)];
    assert_eq!(
        (line.special, line.id, line.sector(Face::Front), line.facing(Face::Back)),
        (0x8123, 7, Some(SectorId(0)), None)
    );
    assert_eq!((line.flags & LineFlags::all(), line.bit(15)), (LineFlags::BLOCKING | LineFlags::LOWER_UNPEGGED, true));

    let side = &map.sides[SideId(0)];
    assert_eq!(side.offset, DVec2::new(-3.0, 4.0));
    let texture = |slot| side.texture(slot).map(|name| name.as_str());
    assert_eq!([Slot::Upper, Slot::Lower, Slot::Middle].map(texture), [Some("UPPER"), Some("LOWER678"), None]);

    let sector = &map.sectors[SectorId(0)];
    assert_eq!(
        PlaneKind::BOTH.map(|level| (sector.height(level), sector.flat(level).unwrap().as_str())),
        [(-8.0, "FLOOR"), (32767.0, "CEIL")]
    );
    assert_eq!((sector.light, sector.special, sector.id), (192, 9, 40000));

    let thing = &map.things[ThingId(0)];
    assert_eq!((thing.position, thing.angle, thing.kind, thing.bits), (DVec2::new(-1.0, 2.0), 270, 3001, 0x0107));
    assert_problems(&map.problems, &[]);
}

#[test]
fn hexen_records() {
    let map = map(binary_map(
        "MAP01",
        lumps![
            "THINGS" => [shorts(&[5, -1, 2, -24, 90, 9500, 7]), vec![80, 1, 2, 3, 4, 255]].concat(),
            "LINEDEFS" => [shorts(&[0, 1, 4]), vec![181, 255, 2, 3, 4, 5], shorts(&[0, 1])].concat(),
            "SIDEDEFS" => side(0).repeat(2),
            "VERTEXES" => shorts(&[0, 0, 64, 0]),
            "SECTORS" => sector(),
            "BEHAVIOR" => [b"ACS\0".into(), longs(&[8, 0, 0])].concat(),
        ],
    ));
    assert_eq!((map.format, map.dialect(), map.has_acs), (Format::Hexen, Dialect::ZDoom, false));
    let line = &map.lines[LineId(0)];
    let thing = &map.things[ThingId(0)];
    assert_eq!((line.special, line.args, line.id, line.is_two_sided()), (181, [255, 2, 3, 4, 5], 0, true));
    assert_eq!((thing.id, thing.position, thing.height, thing.angle), (5, DVec2::new(-1.0, 2.0), -24.0, 90));
    assert_eq!((thing.kind, thing.bits, thing.special, thing.args), (9500, 7, 80, [1, 2, 3, 4, 255]));
}

#[test]
fn indices_are_unsigned() {
    let map = map(binary_map(
        "MAP01",
        lumps![
            "LINEDEFS" => shorts(&[32768, 65535, 0, 0, 0, 65534, 40000]),
            "SIDEDEFS" => side(33000).repeat(65535),
            "VERTEXES" => shorts(&[0, 0]).repeat(65536),
            "SECTORS" => sector().repeat(33001),
        ],
    ));
    let line = &map.lines[LineId(0)];
    assert_eq!(line.vertices, [VertexId(32768), VertexId(65535)]);
    let facings: Vec<_> = line.facings().map(|(_, facing)| (facing.side.0, facing.sector.0)).collect();
    assert_eq!(facings, [(65534, 33000), (40000, 33000)]);
}

#[test]
fn a_bad_reference_costs_the_side_or_line_that_has_it() {
    let line = |end, front, back| shorts(&[0, end, 0, 0, 0, front, back]);
    let map = map(binary_map(
        "MAP01",
        lumps![
            "LINEDEFS" => [line(1, 0, -1), line(2, 0, -1), line(1, 0, 2), line(1, 1, 0), line(1, -1, 0)].concat(),
            "SIDEDEFS" => [side(0), side(65535)].concat(),
            "VERTEXES" => shorts(&[0, 0, 64, 0]),
            "SECTORS" => sector(),
        ],
    ));
    let faces: Vec<_> = map.lines.iter().map(|line| Face::BOTH.map(|face| line.facing(face).is_some())).collect();
    assert_eq!(faces, [[true, false], [false, false], [true, false], [false, true], [false, true]]);
    let faults = [
        "line 1 names 2 as its end vertex, but the map's last vertex is 1",
        "line 2 names 2 as its back side, but the map's last side is 1",
        "line 3 has side 1 on its front, which names 65535 as its sector",
        "line 4 has no front side",
    ];
    assert_problems(&map.problems, &faults);
    assert!(
        (1..)
            .zip(&map.problems)
            .all(|(line, problem)| problem.check.code == "bad-reference" && problem.lines == [LineId(line)])
    );
}

#[test]
fn lines_without_any_vertex_can_still_be_asked_for_their_ends() {
    let map = map(binary_map("MAP01", lumps!["LINEDEFS" => shorts(&[3, 4, 0, 0, 0, 0, 0])]));
    assert_eq!(map.ends(LineId(0), Face::Front), [DVec2::ZERO; 2]);
    assert_problems(&map.problems, &["line 0 names 3 as its start vertex, but the map has no vertex at all"]);
}

#[test]
fn a_partial_record_is_left_out() {
    let map = map(binary_map("MAP01", lumps!["VERTEXES" => shorts(&[1, 2, 3])]));
    assert_eq!(map.vertices.len(), 1);
    assert_problems(&map.problems, &["VERTEXES ends in the middle of a record"]);
}

#[test]
fn tables_may_come_in_any_order_and_never_from_the_next_map() {
    let first = lumps!["A" => "", "SECTORS" => sector(), "NODES" => "stale", "VERTEXES" => "", "SIDEDEFS" => "", "LINEDEFS" => ""];
    let second = binary_map("B", lumps!["THINGS" => [0; 20], "BEHAVIOR" => [0; 99]]);
    let stack = stack([wad([first, second].concat())]);
    let maps: Vec<_> = stack.maps().iter().map(|entry| stack.read_map(entry, None).unwrap()).collect();
    let summary: Vec<_> =
        maps.iter().map(|map| (&*map.name, map.format, map.sectors.len(), map.things.len(), map.has_acs)).collect();
    assert_eq!(summary, [("A", Format::Doom, 1, 0, false), ("B", Format::Hexen, 0, 1, true)]);
}
