use glam::DVec2;
use wadscope_wad::{
    Edge, EdgeSlot, Face, LineFlags, LineId, PlaneKind, RenderStyle, SectorId, SideId, Slot, ThingId, Value, VertexId,
};

use crate::{build::*, open::*};

/// Its lines come before the vertices that they name.
const ROOM: &str = r#"namespace = "ZDoom";
linedef { v1 = 1; v2 = 0; sidefront = 0; sideback = -1; id = -1; dontpegtop = true; blocking = false; special = 160;
          arg0 = 3; arg4 = -5; arg5 = 6; moreids = "7 8"; }
vertex /* 0 */ { x = -0.5; y = 1e2; zfloor = 8; }
vertex
{ x = +64; y = 0x10; }
sidedef { sector = 0; offsetx = -8; texturetop = "-"; texturemiddle = "textures/Brick.png"; scalex_mid = 2.; }
sector { heightceiling = 128; texturefloor = "grass"; id = 4; lightlevel = -20; }
thing { x = 1; y = .5; height = 3; angle = 90; type = 1; skill1 = true; ambush = false; }
portal { anything = 1; }
"#;

#[test]
fn every_spelling_reads_the_same() {
    for text in spellings(ROOM, "//").into_iter().chain([ROOM.replace(['\n', ' '], "").replace("78", "7 8")]) {
        let map = textmap(&text);
        assert_problems(&map.problems, &[]);
        assert_eq!(map.namespace, "zdoom");
        assert_eq!(map.ends(LineId(0), Face::Front), [DVec2::new(64.0, 16.0), DVec2::new(-0.5, 100.0)]);
        assert_eq!(map.vertices[VertexId(0)].fields.number("zfloor"), Some(8.0));

        let line = &map.lines[LineId(0)];
        assert_eq!((line.flags, line.special, line.args), (LineFlags::UPPER_UNPEGGED, 160, [3, 0, 0, 0, -5]));
        assert_eq!((line.id, line.fields.integer("arg5"), line.is_two_sided()), (0, Some(6), false));
        assert_eq!(line.tags().collect::<Vec<_>>(), [7, 8]);

        let side = map.side(LineId(0), Face::Front).unwrap();
        assert_eq!(
            (side.offset.x, side.fields.number("scalex_mid"), side.texture(Slot::Upper)),
            (-8.0, Some(2.0), None)
        );
        assert_eq!(side.texture(Slot::Middle).unwrap().as_str(), "TEXTURES/BRICK.PNG");

        let sector = &map.sectors[SectorId(0)];
        let thing = &map.things[ThingId(0)];
        assert_eq!(
            (PlaneKind::BOTH.map(|level| sector.height(level)), sector.id, sector.light),
            ([0.0, 128.0], 4, -20)
        );
        assert_eq!((sector.flat(PlaneKind::Floor).unwrap().as_str(), sector.flat(PlaneKind::Ceiling)), ("GRASS", None));
        assert_eq!((thing.position.y, thing.height, thing.angle, thing.kind), (0.5, 3.0, 90, 1));
        assert_eq!((thing.fields.flag("skill1"), thing.fields.flag("ambush")), (true, false));
    }
}

#[test]
fn the_default_light_depends_on_the_namespace_wherever_that_stands() {
    let light = |namespace| textmap(&format!("sector {{}} namespace = {namespace:?};")).sectors[SectorId(0)].light;
    assert_eq!(["zdoom", "srb2"].map(light), [160, 255]);
}

#[test]
fn strings_keep_escaped_quotes_and_what_looks_like_syntax() {
    let written = r#""say \"hi\"; } // café /* \\""#;
    let map = textmap(&format!("thing {{ comment = {written}; x = 5; }}"));
    let thing = &map.things[ThingId(0)];
    assert_eq!((thing.fields.text("comment"), thing.position.x), (Some(r#"say "hi"; } // café /* \"#), 5.0));
    assert_eq!(thing.udmf_fields().last().unwrap().1.to_string(), written);
}

#[test]
fn a_comment_in_another_encoding_does_no_harm() {
    let map = map(lumps!["MAP01" => "", "TEXTMAP" => b"// caf\xE9\nthing { comment = \"\xE9\"; x = 5; }"]);
    assert_eq!((map.things[ThingId(0)].position.x, map.problems.len()), (5.0, 0));
}

#[test]
fn a_bad_value_is_reported_with_its_line_and_object_and_its_default_is_used() {
    let map = textmap(
        "vertex { x = nan; y = 1e30; }\nsector {}\nsector { lightlevel = \"dim\"; id = 2; }\nthing { x = inf; }",
    );
    assert_eq!(map.vertices[VertexId(0)].position, DVec2::ZERO);
    assert_eq!((map.sectors[SectorId(1)].light, map.sectors[SectorId(1)].id), (160, 2));
    let parts =
        ["bad-value: TEXTMAP line 1: x =", "line 1: y =", "line 3: lightlevel = \"dim\" is ignored", "line 4: x ="];
    assert_problems(&map.problems, &parts);
    assert_eq!((&*map.problems[2].sectors, &*map.problems[3].things), (&[SectorId(1)][..], &[ThingId(0)][..]));
}

#[test]
fn a_syntax_error_costs_one_field_and_no_block_changes_its_number() {
    for (broken, message) in [
        ("x = ; y = 2; }", "line 2: there should be a value"),
        ("x = 1.2.3; y = 2; }", "line 2: there should be a value"),
        ("x; y = 2; }", "line 2: there should be `=` or `{`"),
        ("@#!\ny = 2; }", "line 2: there should be a name"),
        ("y = 2; x = }", "line 2: there should be a value"),
        ("y = 2;", "line 3: `}` is missing"),
    ] {
        let map = textmap(&format!("vertex {{ y = 1; }}\nvertex {{ {broken}\nvertex {{ y = 3; }}"));
        assert_eq!(
            map.vertices.iter().map(|vertex| vertex.position.y).collect::<Vec<_>>(),
            [1.0, 2.0, 3.0],
            "{broken}"
        );
        assert_problems(&map.problems, &[&format!("udmf-syntax: TEXTMAP {message}")]);
    }
}

#[test]
fn a_text_that_is_cut_short_keeps_what_it_has() {
    let map = textmap("thing { x = 1; }\nthing { x = 2; comment = \"never en");
    assert_eq!(map.things.iter().map(|thing| thing.position.x).collect::<Vec<_>>(), [1.0, 2.0]);
    assert_problems(&map.problems, &["line 2: there should be a value", "the text ends inside a block"]);
}

#[test]
fn negative_huge_and_missing_references_are_bad() {
    let lines = ["v1 = -2; v2 = 0;", "v1 = 0; v2 = 4294967296;", "v1 = 0;", "v1 = 0; v2 = 0; sidefront = 0;"];
    let map = textmap(&format!("vertex {{}} sidedef {{}} sector {{}} linedef {{ {} }}", lines.join("} linedef {")));
    assert!(map.lines.iter().all(|line| line.facings().count() == 0));
    assert_problems(&map.problems, &["line 0 names -2 as its", "line 1 names", "line 2 has no", "which has no sector"]);
}

#[test]
fn each_edge_takes_every_setting() {
    for (slot, name) in EdgeSlot::ALL.into_iter().zip(["top_upper", "top_lower", "bottom_upper", "bottom_lower"]) {
        let fields = r#"@texture = "lip"; @offsetx = 1.5; @offsety = -2; @scalex = -1; @scaley = 0.25; @alpha = 0.5;
            @renderstyle = "ReverseSubtract"; @noskew = true; @noclip = true; @wrap = true; @repeatcnt = 3;"#;
        let map = textmap(&format!("sidedef {{ {} }}", fields.replace('@', &format!("edge_{name}_"))));
        let edges: Vec<_> = map.sides[SideId(0)].edges().collect();
        let [(found, edge, texture)] = edges[..] else { panic!("{edges:?}") };
        assert_eq!(
            (found, texture.as_str(), edge.offset, edge.scale),
            (slot, "LIP", DVec2::new(1.5, -2.0), DVec2::new(-1.0, 0.25))
        );
        assert_eq!((edge.alpha, edge.style, edge.repeat_count), (0.5, RenderStyle::ReverseSubtract, 3));
        assert!(edge.no_skew && edge.no_clip && edge.wrap && map.problems.is_empty());
    }
}

#[test]
fn edges_come_in_drawing_order_and_only_with_a_texture() {
    let map = textmap(
        r#"sidedef { edge_bottom_lower_texture = "A"; edge_top_lower_texture = "-"; edge_bottom_upper_alpha = 7;
                     edge_top_upper_texture = "B"; edge_top_upper_renderstyle = ""; edge_top_upper_alpha = -1; }"#,
    );
    let side = &map.sides[SideId(0)];
    let edges: Vec<_> = side.edges().map(|(slot, edge, _)| (slot, edge.alpha, edge.scale, edge.style)).collect();
    let plain = |slot, alpha| (slot, alpha, DVec2::ONE, RenderStyle::Translucent);
    assert_eq!(edges, [plain(EdgeSlot::TopUpper, 0.0), plain(EdgeSlot::BottomLower, 1.0)]);
    assert_eq!((side.edge(EdgeSlot::BottomUpper).alpha, map.problems.len()), (1.0, 0));
}

#[test]
fn a_bad_edge_value_is_tied_to_the_lines_that_use_its_side() {
    for field in [
        "scalex = 0",
        "scaley = -0.0",
        "scaley = nan",
        "offsetx = 1e999",
        "renderstyle = \"glow\"",
        "wrap = 1",
        "texture = 5",
        "colour = 1",
    ] {
        let map = textmap(&format!(
            "vertex {{}} sector {{}} sidedef {{ sector = 0; }} sidedef {{ sector = 0; edge_top_upper_{field}; }}
             linedef {{ v1 = 0; v2 = 0; sidefront = 0; }} linedef {{ v1 = 0; v2 = 0; sidefront = 0; sideback = 1; }}"
        ));
        assert_eq!(*map.sides[SideId(1)].edge(EdgeSlot::TopUpper), Edge::DEFAULT);
        assert_problems(&map.problems, &["edge-bad-value: TEXTMAP line 1: edge_top_upper_"]);
        assert_eq!(map.problems[0].lines, [LineId(1)]);
    }
}

#[test]
fn unknown_fields_keep_their_order_and_kind_and_the_last_value_wins() {
    let map = textmap("vertex { User_B = 1; user_a = 1.0; user_b = \"two\"; user_c = TRUE; }");
    let fields: Vec<_> = map.vertices[VertexId(0)].fields.iter().map(|(key, value)| (key, value.clone())).collect();
    assert_eq!(
        fields,
        [("user_b", Value::Text("two".into())), ("user_a", Value::Number(1.0)), ("user_c", Value::Flag(true))]
    );
}
