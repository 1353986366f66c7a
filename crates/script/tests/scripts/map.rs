use wadscope_wad::{EdgeSlot, PlaneKind, RenderStyle, SectorId, SideId, Slot};

use crate::rig::{Rig, fails, holds, passes};

#[test]
fn overlays_read_in_the_games_units() {
    holds(
        "local e, unset = sides[1].edge_top_upper, sides[1].edge_bottom_upper",
        "e.valid and e.texture == R_TextureNumForName('red') and e.offsetx == 3*FU/2 and e.offsety == 0
         e.scalex == FU and e.scaley == 2*FU and e.alpha == FU/2 and e.blendmode == AST_ADD and e.repeatcnt == 0
         e.wrap == true and e.noskew == false and e.noclip == false and e.colour == nil
         unset.texture == 0 and unset.blendmode == AST_COPY and e == sides[1].edge_top_upper and type(e) == 'userdata'
         sides[0].edge_top_lower == nil and sides[0].edge_bottom_upper == nil and sides[0].edge_bottom_lower.valid",
    );
}

#[test]
fn writes_reach_the_map() {
    let rig = passes(
        "local side, sector = sides[2], sectors[1]
         local e = side.edge_bottom_upper
         e.texture, e.offsetx, e.scaley, e.alpha, e.blendmode = R_TextureNumForName('BLUE'), '16384', FU/2, 5*FU, AST_FOG
         e.noclip, side.wrapmidtex, side.offsetx_bot, side.rowoffset = true, true, 2*FU, -FU
         side.midtexture = sides[0].midtexture
         sector.floorheight, sector.ceilingpic, sector.ceilingangle = $ + FU, 'blue', ANGLE_270
         sector.floorxscale, sector.flooryoffset, sector.floorlightlevel, sector.floorlightabsolute = 2*FU, FU, -8, true",
    );
    let side = &rig.map.sides[SideId(2)];
    let sector = &rig.map.sectors[SectorId(1)];
    let edge = side.edge(EdgeSlot::BottomUpper);
    assert_eq!((edge.texture.as_deref(), edge.style, edge.no_clip), (Some("BLUE"), RenderStyle::Fog, true));
    assert_eq!([edge.offset.x, edge.scale.y, edge.alpha, side.offset.y], [0.25, 0.5, 1.0, -1.0]);
    assert_eq!((side.fields.flag("wrapmidtex"), side.fields.number("offsetx_bottom")), (true, Some(2.0)));
    assert_eq!(side.texture(Slot::Middle).unwrap().as_str(), "ABSENT");
    assert_eq!((sector.height(PlaneKind::Floor), sector.flat(PlaneKind::Ceiling).unwrap().as_str()), (33.0, "BLUE"));
    let numbers =
        ["rotationceiling", "xscalefloor", "ypanningfloor", "lightfloor"].map(|key| sector.fields.number(key));
    assert_eq!(numbers, [270.0, 2.0, 1.0, -8.0].map(Some));
    assert!(sector.fields.flag("lightfloorabsolute"));
}

#[test]
fn the_journal_holds_what_was_there_before_the_first_write() {
    let mut rig = passes("for i = 1, 3 sides[1].edge_top_upper.offsetx, sectors[1].tag = i*FU, i end");
    let journal = rig.scripts.take_journal();
    assert_eq!((journal.sides.len(), journal.sectors.len()), (1, 1));
    assert_eq!(journal.sides[&SideId(1)].edge(EdgeSlot::TopUpper).offset.x, 1.5);
    assert_eq!((journal.sectors[&SectorId(1)].id, rig.map.sectors[SectorId(1)].id), (6, 3));
    assert!(rig.scripts.take_journal().is_empty());
}

#[test]
fn writing_the_same_value_touches_nothing() {
    let mut rig = passes(
        "local side, e, sector = sides[1], sides[1].edge_top_upper, sectors[0]
         e.offsetx, e.texture, side.scalex_top, side.clipmidtex, sector.floorangle, sector.floorpic = $, $, $, $, $, $",
    );
    assert!(rig.scripts.take_journal().is_empty());
}

#[test]
fn values_that_the_map_cannot_hold_still_read_back() {
    let rig = passes(
        "local e = sides[1].edge_top_upper
         e.texture, e.scaley, e.blendmode = 99999, 0, AST_TRANSLUCENT
         assert(e.texture == 99999 and e.scaley == 0 and e.blendmode == AST_TRANSLUCENT)
         e.blendmode = AST_COPY
         assert(e.blendmode == AST_COPY)",
    );
    let edge = rig.map.sides[SideId(1)].edge(EdgeSlot::TopUpper);
    assert_eq!((&edge.texture, edge.scale.y, edge.style), (&None, 1.0, RenderStyle::Translucent));
}

#[test]
fn lines_sectors_and_lists() {
    holds(
        "local wall, step = lines[0], lines[1]
         local function list(...) local s = '' for item in ... do s = $ .. #item end return s end
         local function count(...) local n = 0 for item in ... do n = $ + 1 end return n end",
        "#sides == 3 and sides[3] == nil and sides[-1] == nil and #sides[2] == 2 and count(sides.iterate) == 3
         wall.v2 == vertexes[1] and wall.v2.y == 129*FU/2 and wall.v2.floorz == 3*FU and wall.dy == wall.v2.y
         wall.angle == ANGLE_90 and wall.alpha == FU and wall.flags == ML_IMPASSIBLE | ML_MIDPEG and wall.backside == nil
         step.args[1] == 4 and step.args[7] == 8 and step.stringargs[0] == 'OPEN' and step.stringargs[1] == nil
         step.sidenum[1] == 2 and step.backsector == sectors[1] and sides[2].line == step and sides[2].special == 443
         sides[0].textureoffset == 8*FU and sides[0].scaley_mid == FU and sides[0].sector.floorpic == 'RED'
         #sectors[0].lines == 2 and sectors[1].lines[0] == step and sectors[0].floorangle == ANGLE_90
         list(sectors.tagged(6)) == '01' and list(lines.tagged(9)) == '1' and count(lines.tagged(3)) == 0
         #sectors[0].taglist == 3 and sectors[0].taglist[2] == 6 and step.taglist:has(9)
         count(sectors[0].taglist:iterate()) == 3",
    );
}

#[test]
fn fields_have_the_games_widths_and_defaults() {
    let mut rig = passes("sectors[0].lightlevel, sectors[0].tag, sectors[0].gravity = 70000, -2, FU/4");
    rig.holds(
        "sectors[0].lightlevel == 4464 and sectors[0].tag == 65534 and sectors[0].gravity == FU/4
         sectors[1].gravity == FU and sectors[1].specialflags == SSF_EXIT and sectors[1].damagetype == SD_FIRE
         sectors[1].flags == MSF_FLIPSPECIAL_FLOOR | MSF_GRAVITYFLIP and sectors[1].floorlightsec == -1
         lines[0].sidenum[1] == -1 and lines[0].slopetype == 'vertical' and lines[0].polyobj == nil and udmf
         userdataType(lines['1']) == 'line_t' and userdataType(sides[1].edge_top_upper) == 'side_t.overlay'",
    );
}

#[test]
fn things_read_as_the_game_stores_them() {
    let mut rig = Rig::new();
    rig.evaluate("for each in mapthings.iterate do thing = each end");
    rig.holds(
        "#mapthings == 1 and thing.x == 8 and thing.y == -16 and thing.z == 4 and thing.angle == 90 and thing.type == 300
         thing.options == MTF_OBJECTFLIP and thing.spritexscale == 2*FU and thing.scale == FU and thing.mobj == nil
         thing.args[6] == 2 and thing.taglist[1] == 3 and mapthings.tagged(3)[1] == thing",
    );
    assert_eq!(rig.evaluate("thing.angle = 65537 return thing.angle"), ["1"]);
}

#[test]
fn a_sectors_tags_can_be_changed() {
    let mut rig = passes("sectors[0].taglist:add(12):remove(5) taglist.remove(sectors[1].taglist, 6)");
    assert_eq!(Vec::from_iter(rig.map.sectors[SectorId(0)].tags()), [6, 7, 12]);
    assert_eq!(rig.scripts.take_journal().sectors.len(), 2);
    rig.holds(
        "#sectors.tagged(12) == 1 and sectors.tagged(0)[1] == sectors[1] and #sectors.tagged() == 2
         #sectors[1].taglist == 1 and sectors[1].taglist == lines[0].taglist and sectors[0].taglist != lines[0].taglist
         sectors[1].taglist:shares(lines[0].taglist) and not sectors[0].taglist:shares(lines[1].taglist)",
    );
}

#[test]
fn sectors_are_found_by_place_and_by_height() {
    Rig::new().holds(
        "R_PointInSubsectorOrNil(-FU, FU) == nil and R_PointInSubsector(-FU, FU).sector.valid
         P_FindHighestFloorSurrounding(sectors[0]) == 32*FU and P_FindLowestFloorSurrounding(sectors[0]) == 0
         P_FindNextLowestFloor(sectors[1]) == 0 and P_FindNextHighestFloor(sectors[0], 40*FU) == 40*FU
         P_FindLowestCeilingSurrounding(sectors[1]) == 128*FU",
    );
}

#[test]
fn textures_by_name_and_number() {
    holds(
        "",
        "R_CheckTextureNumForName('-') == 0 and R_CheckTextureNumForName('ABSENT') == -1
         R_TextureNumForName('ABSENT') == 1 and R_CheckTextureNameForNum(R_TextureNumForName('blue')) == 'BLUE'
         R_CheckTextureNameForNum(999) == '-' and R_TextureNameForNum(-1) == 'REDWALL'",
    );
}

#[test]
fn mistakes_are_named() {
    for (source, words) in [
        ("sides[1].edge_top_upper.valid = false", "sides[1].edge_top_upper.valid is read-only"),
        ("sides[1].edge_top_upper.colour = 1", "no field 'colour'"),
        ("sides[1].edge_top_upper.texture = 'RED'", "texture expects a number, got string"),
        ("sides[1].edge_top_upper.wrap = 1", "wrap expects true or false, got number"),
        ("sides[1].edge_top_upper.blendmode = 8", "blendmode 8"),
        ("sides[1].edge_top_upper = nil", "edge_top_upper is read-only"),
        ("sides[1].clipmidtex = 1", "clipmidtex"),
        ("lines[0].special = 1", "special is read-only"),
        ("sides[0] = 1", "sides is read-only"),
        ("for side in sides.iterate() do end", "with no ()"),
        ("lines[1].taglist:add(1)", "only a sector's tags"),
        ("print(mapthings[0].colour)", "mapthing_t has no field 'colour'"),
    ] {
        fails(source, words);
    }
}
