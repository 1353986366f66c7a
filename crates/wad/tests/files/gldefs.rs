//! GLDEFS, and the colours of all ZDoom's text lumps.

use glam::{DVec3, Vec3};
use wadscope_wad::{Game, LevelInfo, LightFlags, LightKind, Name, Textures, parse_colour};

use crate::{build::*, open::*};

/// Each of `lumps` is in a file of its own.
fn info(lumps: Lumps) -> LevelInfo {
    let stack = stack([wad(udmf("MAP01", ""))].into_iter().chain(lumps.into_iter().map(|lump| wad(vec![lump]))));
    LevelInfo::read(&stack, &stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Doom)).unwrap())
}

fn size(info: &LevelInfo, light: &str) -> Option<f64> {
    info.gldefs.light(&Name::new(light)).map(|light| light.size)
}

const EVERYTHING: &str = r#"pointlight Lamp
{
    color 1.0 0.5 2
    size 48
    offset 1 40 3
    spot 10 25
    dontlightself 1
    noshadowmap 1
    subtractive 0
}
pulselight Pulse { size 10 secondarySize 20 interval 2 }
flickerlight Flicker { size 10 secondarySize 20 chance 0.25 }
flickerlight2 Random { size 10 secondarySize 20 interval 0.1 subtractive 1 }
sectorlight Room { scale 0.8 }
lightsizefactor 0.5
pointlight Soft { size 100 attenuate 1 }
pointlight Hard { size 100 }
object Torch
{
    frame TRED { light Lamp }
    frame TREDB0 { light Flicker }
    frame TBLUA { light Pulse }
    frame TBLUA { light Hard }
}
hardwareshader texture WALL { shader "a.fp" speed 1 }
skybox Night fliptop { N E S W TOP BOTTOM }
glow
{
    flats { LAVA1 GLOW }
    walls { FIREBLU1 }
    texture "NUKAGE1", "green", 32, fullbright
    texture BLOOD1, 800000
}
brightmap sprite TROOA1 { map "bright/trooa1.png" disablefullbright iwad }
material texture COMP { normal "n.png" brightmap "comp.png" }
material flat DULL { normal "n.png" }"#;

#[test]
fn every_spelling_of_gldefs_reads_the_same() {
    let plain = info(lumps!["GLDEFS" => EVERYTHING]);
    for text in spellings(EVERYTHING, "//") {
        let info = info(lumps!["GLDEFS" => text]);
        assert_eq!((&info.gldefs, said(&info.problems)), (&plain.gldefs, said(&plain.problems)));
    }
}

#[test]
fn lights_have_their_kinds_sizes_and_options() {
    let info = info(lumps!["GLDEFS" => EVERYTHING]);
    let light = |name| *info.gldefs.light(&Name::new(name)).unwrap();
    let lamp = light("lamp");
    assert_eq!((lamp.kind, lamp.colour, lamp.size), (LightKind::Steady, Vec3::new(1.0, 0.5, 1.0), 48.0));
    assert_eq!((lamp.offset, lamp.spot), (DVec3::new(1.0, -3.0, 40.0), Some([10.0, 25.0])));
    assert_eq!(lamp.flags, LightFlags::DONT_LIGHT_SELF | LightFlags::NO_SHADOW_MAP);
    assert_eq!((light("pulse").kind, light("pulse").other_size), (LightKind::Pulse { tics: 70.0 }, 20.0));
    assert_eq!(light("flicker").kind, LightKind::Flicker { chance: 0.25 });
    assert_eq!(light("random").kind, LightKind::RandomFlicker { tics: 36.0 });
    assert_eq!(light("room").kind, LightKind::Sector { size_per_level: 25.5 });
    assert_eq!([light("soft").size, light("hard").size], [50.0, 100.0]);
}

#[test]
fn an_actor_has_the_lights_of_its_sprite_and_of_its_frame() {
    let defs = info(lumps!["GLDEFS" => EVERYTHING]).gldefs;
    let sizes =
        |sprite, frame| Vec::from_iter(defs.lights_of(&Name::new("torch"), sprite, frame).map(|light| light.size));
    assert_eq!([sizes("TRED", 'A'), sizes("TRED", 'B')], [vec![48.0], vec![48.0, 10.0]]);
    assert_eq!([sizes("TBLU", 'A'), sizes("TBLU", 'B')], [vec![100.0], vec![]]);
    assert_eq!(defs.lights_of(&Name::new("Lamp"), "TRED", 'A').count(), 0);
}

#[test]
fn a_skybox_has_its_faces_in_order() {
    let defs = info(lumps!["GLDEFS" => EVERYTHING]).gldefs;
    let sky = defs.skybox(&Name::new("night")).unwrap();
    assert_eq!((sky.faces[4].as_str(), sky.flips_top, defs.has_shaders()), ("TOP", true, true));
}

/// A file with these textures, each of one pixel.
fn pictures(names: &[&str], mut others: Lumps) -> Vec<u8> {
    others.extend(between("TX", names.iter().flat_map(|name| lumps![*name => patch("a")]).collect()));
    wad(others)
}

#[test]
fn pictures_glow_in_their_own_hue_or_in_a_given_colour() {
    let names = ["LAVA1", "GLOW", "FIREBLU1", "NUKAGE1", "BLOOD1", "COMP"];
    let textures = textures([pictures(&names, lumps!["GLDEFS" => EVERYTHING])]);
    let glow = |name| textures.glow(wall(&textures, name).id).map(|it| (it.colour, it.height, it.is_fullbright));
    let own_hue = Some((None, 128.0, true));
    let dark_red = Vec3::X * 128.0 / 255.0;
    assert_eq!(
        names.map(glow),
        [own_hue, own_hue, own_hue, Some((Some(Vec3::Y), 32.0, true)), Some((Some(dark_red), 128.0, false)), None]
    );
}

#[test]
fn a_brightmap_is_kept_from_a_picture_that_replaces_the_one_it_was_drawn_for() {
    let text = "brightmap texture A { map M iwad } brightmap texture B { map M iwad }
        brightmap texture C { map M thiswad disablefullbright } brightmap texture D { map M thiswad }
        material texture E { normal N brightmap M } brightmap texture F { map LOST }";
    let base = pictures(&["A", "B", "E", "F"], lumps!["PLAYPAL" => palette()]);
    let files = [base, pictures(&["B", "C", "D", "M"], lumps!["GLDEFS" => text]), pictures(&["D"], Vec::new())];
    let textures = Textures::new(&stack(files), Game::Doom);
    let id = |name| wall(&textures, name).id;
    let map = Some(id("M"));
    assert_eq!(
        ["A", "B", "C", "D", "E", "F"].map(|name| textures.brightmap(id(name))),
        [map, None, map, None, map, None]
    );
    assert_eq!(["A", "C"].map(|name| textures.disables_fullbright(id(name))), [false, true]);
    assert_problems(&textures.problems(), &["the brightmap LOST, which the files lack"]);
}

#[test]
fn a_file_in_the_automatic_folder_is_a_brightmap() {
    let files =
        lumps!["textures/a.lmp" => patch("a"), "textures/b.lmp" => patch("a"), "Brightmaps/Auto/A.lmp" => patch("b")];
    let textures = textures([zip(files)]);
    let brightmap = |name| textures.brightmap(wall(&textures, name).id);
    assert_eq!([brightmap("A"), brightmap("B")], [Some(wall(&textures, "brightmaps/auto/a.lmp").id), None]);
}

#[test]
fn mapinfo_sets_fog_and_wall_shades() {
    let text =
        "map MAP01 \"A\" { evenlighting vertwallshade = 33 outsidefog = \"Navy\" fade = \"#123\" smoothlighting }";
    let info = info(lumps!["MAPINFO" => text]);
    assert_eq!((info.fog, info.outside_fog), (Some(0x112233), Some(0x80)));
    assert_eq!((info.even_lighting, info.wall_shades, info.smooth_lighting), (false, [Some(0), Some(32)], true));
}

#[test]
fn an_include_is_read_where_it_stands_and_only_once() {
    let info = info(lumps![
        "MORE" => "pointlight A { size 2 } pointlight B { size 8 attenuate 1 } #include \"GLDEFS\" #include more",
        "GLDEFS" => "lightsizefactor 2 #include \"more\" pointlight A { size 3 }",
        "DOOMDEFS" => "pointlight C { size 4 attenuate 1 }",
        "HTICDEFS" => "pointlight D { size 5 }"
    ]);
    assert_eq!(["A", "B", "C", "D"].map(|name| size(&info, name)), [Some(3.0), Some(16.0), Some(4.0), None]);
    assert_problems(&info.problems, &[]);
}

#[test]
fn a_mistake_costs_one_definition() {
    for (flawed, complaint) in [
        ("pointlight B { colour 1 1 1 size 9 }", "GLDEFS line 2: `colour` is not a known keyword"),
        ("pointlight B { size big }", "line 2: a number should come next"),
        ("pointlight B { size 9", "line 2: this `{` is never closed"),
        ("pointlight B size 9 }", "line 2: a `{` should come next"),
        ("poinlight B { size 9 }", "line 2: `poinlight` is not a known keyword"),
        ("object B { frame TROO { light A }", "line 2: this `{` is never closed"),
        ("brightmap texture B { map C", "line 2: this `{` is never closed"),
        ("skybox B { N E S W }", "line 2: a skybox needs 3 or 6 faces, and this has 4"),
        ("glow { texture B, sunny }", "line 2: a colour should come next"),
        ("#include \"lost.txt\"", "line 2: the included file LOST.TXT is in none of the files"),
    ] {
        let text = format!("pointlight A {{ size 1 }}\n{flawed}\nskybox S {{ A B C }} pointlight C {{ size 3 }}");
        let info = info(lumps!["GLDEFS" => text]);
        assert_eq!(["A", "B", "C"].map(|name| size(&info, name)), [Some(1.0), None, Some(3.0)], "{flawed}");
        assert!(info.gldefs.skybox(&Name::new("S")).is_some(), "{flawed}");
        assert_problems(&info.problems, &[complaint]);
    }
}

#[test]
fn a_definition_after_any_jumble_is_read() {
    let words: Vec<_> = EVERYTHING.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(17);
    for _ in 0..300 {
        let jumble: Vec<_> = (0..random.usize(..40)).map(|_| words[random.usize(..words.len())]).collect();
        // The brace ends whatever still waits for a name.
        let text = format!("{}\n}} pointlight Last {{ size 7 }}", jumble.join(" "));
        assert_eq!(size(&info(lumps!["GLDEFS" => text.clone()]), "last"), Some(7.0), "{text}");
    }
}

#[test]
fn colours_are_read_in_every_spelling() {
    for text in ["88 00 ff", " 8 0 F ", "8800FF", "#8800ff", "#80f", "880 00\tff"] {
        assert_eq!(parse_colour(text), Some([0x88, 0, 0xFF]), "{text}");
    }
    let named = ["Red", "green", "Dark Slate Grey", "gray50", "orange3"].map(|name| parse_colour(name).unwrap());
    assert_eq!(named, [[255, 0, 0], [0, 255, 0], [47, 79, 79], [127; 3], [205, 133, 0]]);
    assert_eq!(["", "#12", "sunny", "é1 2 3", "-1 0 0"].map(parse_colour), [None; 5]);
}
