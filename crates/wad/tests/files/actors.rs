//! One definition of a thing, from each language.

use wadscope_wad::{ActorDef, ActorFlags, ActorStyle, Actors, Game, LevelInfo, RenderStyle, ThingCategory};

use crate::{build::*, open::*};

const TALL_GREEN_COLUMN: i32 = 30;
const RED_TORCH: i32 = 46;
const OWN: i32 = 20000;

pub(crate) fn actors(game: Game, files: Lumps) -> Actors {
    let stack = stack([wad(udmf("MAP01", "")), zip(files)]);
    LevelInfo::read(&stack, &stack.read_map(&stack.choose_map(None).unwrap(), Some(game)).unwrap()).actors(game)
}

/// The frame at each of some tics. `-` is blank, `*` bright, and `gone` removed.
fn frames<const N: usize>(actor: &ActorDef, tics: [u32; N]) -> String {
    let describe = |tic| match actor.animation.index_at(tic).map(|index| &actor.animation.frames()[index]) {
        Some(frame) => format!("{}{}", frame.sprite.as_deref().unwrap_or("-"), if frame.is_bright { "*" } else { "" }),
        None => "gone".into(),
    };
    tics.map(describe).join(" ")
}

/// The thing of a number, as each spelling of a text defines it.
fn in_each_spelling(game: Game, path: &str, comment: &str, text: &str, number: i32) -> Vec<ActorDef> {
    let read = |text: String| {
        actors(game, lumps![path => text, "MAPINFO" => "DoomEdNums { 20000 = Own }"]).by_number(number).unwrap()
    };
    spellings(text, comment).into_iter().map(read).collect()
}

fn decorate(text: &str, number: i32) -> ActorDef {
    actors(Game::Doom, lumps!["DECORATE" => text]).by_number(number).unwrap()
}

#[test]
fn the_games_own_things_need_no_file() {
    let doom = actors(Game::Doom, Vec::new());
    let torch = doom.by_number(RED_TORCH).unwrap();
    assert_eq!(frames(&torch, [0, 4, 15, 16]), "TREDA* TREDB* TREDD* TREDA*");
    assert_eq!((torch.class.as_str(), torch.defined_at), ("RedTorch", None));
    assert!(doom.by_class("DoomImp").unwrap().flags.contains(ActorFlags::COUNTKILL));
    assert!(doom.by_class("HealthBonus").unwrap().flags.contains(ActorFlags::COUNTITEM));
    let spot = doom.by_number(9001).unwrap();
    assert_eq!((spot.category, spot.has_sprite()), (ThingCategory::Spot, false));
    assert_eq!(doom.by_number(OWN), None);
    assert_eq!(frames(&actors(Game::Srb2, Vec::new()).by_number(300).unwrap(), [0, 1, 24]), "RINGA RINGB RINGA");
}

#[test]
fn every_class_in_the_tables_is_defined() {
    for game in Game::ALL {
        let actors = actors(game, Vec::new());
        for actor in (0..=15_503).filter_map(|number| actors.by_number(number)) {
            assert_eq!(actor.flaw, None);
        }
    }
}

#[test]
fn states_are_followed_as_the_game_follows_them() {
    for (states, expected) in [
        ("FIGR AB 10 Bright\nLoop", "FIGRA* FIGRB* FIGRA* FIGRB*"),
        ("FIGR A 10\nFIGR B 10 A_Look\nWait", "FIGRA FIGRB FIGRB FIGRB"),
        ("FIGR AB 10\nStop", "FIGRA FIGRB gone gone"),
        ("TNT1 A 0\nGoto Rest+1\nRest:\nFIGR A -1\nFIGR D -1\nStop", "FIGRD FIGRD FIGRD FIGRD"),
        ("FIGR A 10\nIdle:\n\"####\" BC 10\nLoop", "FIGRA FIGRB FIGRC FIGRB"),
        ("TNT1 A 10\nTNT1 A 0 A_Jump(256, \"Lit\")\nStop\nLit:\nFIGR C -1\nStop", "- FIGRC FIGRC FIGRC"),
        ("FIGR A random(5, 15)\nFIGR B (2 * 5)\nGoto Spawn", "FIGRA FIGRB FIGRA FIGRB"),
        ("FIGR A 0\nLoop", "gone gone gone gone"),
    ] {
        let text = format!("actor Own\n{{\nStates\n{{\nSpawn:\n{states}\n}}\n}}");
        for actor in in_each_spelling(Game::Doom, "DECORATE", "//", &text, OWN) {
            assert_eq!(frames(&actor, [0, 10, 20, 30]), expected, "{states}");
        }
    }
}

#[test]
fn a_class_has_what_its_parents_and_constants_say() {
    let text = "const int WIDE = 3;\nactor Base : RedTorch\n{\nScale 0.5\nHeight (WIDE * 16)\n+SPAWNCEILING -SOLID\n}\n\
                actor Own : Base\n{\nYScale 2\nRenderStyle Add\nAlpha 0.25\nTranslation \"1:2=3:4\"\n}";
    for actor in in_each_spelling(Game::Doom, "DECORATE", "//", text, OWN) {
        assert_eq!((actor.scale.to_array(), actor.height, actor.alpha), ([0.5, 2.0], 48.0, 0.25));
        assert_eq!((actor.style, actor.flags), (ActorStyle::Blended(RenderStyle::Add), ActorFlags::SPAWNCEILING));
        assert_eq!((frames(&actor, [4]).as_str(), actor.translation.join(",").as_str()), ("TREDB*", "1:2=3:4"));
    }
}

#[test]
fn zscripts_code_is_passed_over() {
    let text = "version \"4.10\"\nenum Sizes { SMALL = 8, LARGE = SMALL << 2 }\nstruct Pair { int a, b; }\n\
        mixin class Glows { Default { +BRIGHT; } }\n\
        class Own : Actor\n{\nmixin Glows;\nconst STEP = 5;\nArray<Class<Actor> > kinds;\nproperty Kinds : kinds;\n\
        Default\n{\nRadius LARGE + 1;\nRenderStyle 'Translucent';\nAlpha 1. / 2;\nTag \"} States {\";\n}\n\
        override void Tick() { switch (a) { default: { Height = 1; } } }\n\
        States(Actor)\n{\nSpawn:\nFIGR A STEP NoDelay { if (a) { return ResolveState(\"Death\"); } }\n\
        FIGR B STEP Light(\"GLOW\") A_Look();\nLoop;\n}\n}\nextend class Own { Default { Height 40; } }";
    for actor in in_each_spelling(Game::Doom, "zscript.zs", "//", text, OWN) {
        assert_eq!((actor.radius, actor.height, actor.alpha, actor.flags), (33.0, 40.0, 0.5, ActorFlags::BRIGHT));
        assert_eq!((frames(&actor, [0, 5, 10]).as_str(), &actor.flaw), ("FIGRA FIGRB FIGRA", &None));
        assert_eq!(actor.animation.frames()[1].lights[0].as_str(), "GLOW");
    }
}

#[test]
fn a_mixin_counts_where_it_is_named() {
    let text = "mixin class Wide { mixin Wide; Default { Radius 5; Height 6; } }\n\
                class Own : Actor { Default { Height 1; } mixin Wide; Default { Radius 10; } }";
    let actor = actors(Game::Doom, lumps!["ZSCRIPT" => text]).by_class("Own").unwrap();
    assert_eq!((actor.radius, actor.height), (10.0, 6.0));
}

#[test]
fn replacements_and_spawners_lead_to_what_is_seen() {
    let text = "actor A replaces TallGreenColumn {}\nactor B : RandomSpawner replaces A\n{\n\
                DropItem \"Clip\", 255, 1\nDropItem \"RedTorch\", 255, 9\n}";
    let actor = decorate(text, TALL_GREEN_COLUMN);
    assert_eq!(
        [Some(actor.class.as_str()), actor.replaces.as_deref(), actor.spawns.as_deref()],
        ["B", "TallGreenColumn", "RedTorch"].map(Some)
    );
    assert_eq!(
        (frames(&actor, [0]), actor.defined_at.unwrap().to_string()),
        ("TREDA*".into(), "DECORATE line 2".into())
    );
}

#[test]
fn a_definition_that_cannot_be_read_costs_only_itself() {
    for (broken, flaw) in [
        ("actor A 20001\n{\nScale big\n}", "DECORATE line 3: A cannot be read: scale should be a number"),
        ("actor A 20001\n{\nStates\n{\nSpawn:\nFIG A 1\n}\n}", "DECORATE line 6: A cannot be read: a state should"),
        ("\nactor A 20001\n{\nRadius 1", "DECORATE line 2: A cannot be read: its `{` is never closed"),
        ("actor A : Lost 20001 {}", "DECORATE line 1: A cannot be read: nothing defines Lost"),
        ("actor A : B 20001 {}\nactor B : A {}", "DECORATE line 1: A cannot be read: its parents form a circle"),
    ] {
        let text = format!("{broken}\nactor Own : RedTorch 20000 {{}}");
        let actor = decorate(&text, 20001);
        assert!(
            !actor.has_sprite() && actor.flaw.as_ref().is_some_and(|own| own.starts_with(flaw)),
            "{:?}",
            actor.flaw
        );
        assert_eq!(frames(&decorate(&text, OWN), [0]), "TREDA*");
    }
}

#[test]
fn circles_of_includes_replacements_and_constants_end() {
    let files = lumps![
        "decorate.txt" => "#include \"A/One.txt\"\n#include \"lost.txt\"",
        "a/one.txt" => "#include \"decorate.txt\"\nconst int X = X + 1;\nactor P : RedTorch replaces Q 20000 { Radius (X) }\nactor Q : BlueTorch replaces P {}",
    ];
    let actors = actors(Game::Doom, files);
    assert_eq!(frames(&actors.by_number(OWN).unwrap(), [0]), "TBLUA*");
    assert_eq!(actors.flaws(), ["decorate.txt line 2: the included file lost.txt is in none of the files"]);
}

#[test]
fn an_include_may_name_a_file_by_the_eight_characters_of_its_lump() {
    let files = lumps!["DECORATE" => "#include \"decorati\"", "decorations.txt" => "actor Own : RedTorch 20000 {}"];
    assert_eq!(frames(&actors(Game::Doom, files).by_number(OWN).unwrap(), [0]), "TREDA*");
}

#[test]
fn doomednums_gives_and_takes_numbers() {
    let text = "DoomEdNums\n{\n20000 = \"RedTorch\", 80, 1\n30 = none\n20001 = Lost\n}";
    let actors = actors(Game::Doom, lumps!["MAPINFO" => text]);
    assert_eq!(frames(&actors.by_number(OWN).unwrap(), [0]), "TREDA*");
    assert!(!actors.by_number(TALL_GREEN_COLUMN).unwrap().has_sprite());
    assert!(actors.by_number(20001).unwrap().flaw.unwrap().contains("Lost"));
}

#[test]
fn dehacked_changes_things_states_and_sprites() {
    for (patch, number, expected) in [
        ("Thing 83 (Tall green pillar)\nInitial frame = 909", TALL_GREEN_COLUMN, "COL3A COL3A"),
        ("Frame 907\nSprite number = 111\nSprite subnumber = 32769", TALL_GREEN_COLUMN, "COL4B* COL4B*"),
        ("Thing 83\nID # = 20005", 20005, "COL1A COL1A"),
        ("[SPRITES]\nCOL1 = FIGR", TALL_GREEN_COLUMN, "FIGRA FIGRA"),
        ("Text 4 4\nCOL1FIGR\n\nThing 1", TALL_GREEN_COLUMN, "FIGRA FIGRA"),
        // DSDHacked adds things, states and sprites by using their numbers.
        (
            "Thing 5000\nID # = 20005\nInitial frame = 9000\n\nFrame 9000\nSprite number = 700\nDuration = 3\n\
             Next frame = 9001\n\nFrame 9001\nSprite number = 145\n\n[SPRITES]\n700 = FIGR",
            20005,
            "FIGRA SP00A",
        ),
    ] {
        for actor in in_each_spelling(Game::Doom, "DEHACKED", "#", patch, number) {
            assert_eq!(frames(&actor, [0, 3]), expected, "{patch}");
        }
    }
    let patch = "Thing 83\nBits = SOLID+SPAWNCEILING+NOGRAVITY\nHeight = 3670016\nID # = 20005";
    let actors = actors(Game::Doom, lumps!["DEHACKED" => patch]);
    let actor = actors.by_number(20005).unwrap();
    assert_eq!(
        (actor.flags, actor.height),
        (ActorFlags::SOLID | ActorFlags::SPAWNCEILING | ActorFlags::NOGRAVITY, 56.0)
    );
    assert_eq!(actors.by_number(TALL_GREEN_COLUMN), None);
}

#[test]
fn dehacked_bits_are_numbers_or_booms_names() {
    // Solid is bit 1, the players' colours are bits 26 and 27, and Boom's translucency is bit 31.
    for bits in ["-2013265918", "2281701378", "solid | Translation2 | TRANSLUCENT", "2+TRANSLATION2,translucent"] {
        let patch = format!("Thing 83\nBits = {bits}");
        let actor = actors(Game::Doom, lumps!["DEHACKED" => patch]).by_number(TALL_GREEN_COLUMN).unwrap();
        assert_eq!((actor.flags, actor.alpha), (ActorFlags::SOLID, 0.66), "{bits}");
        assert_eq!(actor.translation, ["112:127=64:79"], "{bits}");
    }
}

#[test]
fn a_soc_defines_an_object_and_its_states() {
    let text = "Object MT_LAMP\nMapThingNum = 2500\nSpawnState = S_LAMP\nHeight = 48*FRACUNIT\nFlags = MF_SOLID|MF_NOGRAVITY\n\n\
                State S_LAMP\nSpriteName = SPR_LAMP\nSpriteFrame = FF_FULLBRIGHT|FF_ANIMATE|C\nDuration = -1\nVar1 = 1\nVar2 = 4";
    for actor in in_each_spelling(Game::Srb2, "SOC/lamp.txt", "#", text, 2500) {
        assert_eq!((frames(&actor, [0, 4, 8]).as_str(), actor.height), ("LAMPC* LAMPD* LAMPC*", 48.0));
        assert!(actor.flags.contains(ActorFlags::SOLID | ActorFlags::NOGRAVITY));
    }
}

#[test]
fn no_jumble_of_words_stops_a_reader() {
    let words = "actor class Own : A replaces 20000 { { } } ( ) ; \n \n States Default Spawn: FIGR AB -1 0 5 Goto Loop Super:: + \
                 Scale const enum = , \" ' /* #include mixin extend A_Jump 256 é Thing Frame Text 4 Object State MapThingNum";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(18);
    for _ in 0..400 {
        let jumble: Vec<_> = (0..60).map(|_| words[random.usize(..words.len())]).collect();
        let start = ["actor Own 20000 { States { Spawn:\n", "class Own { Default { ", ""][random.usize(..3)];
        let text = format!("{start}{}\n}} }}", jumble.join(" "));
        let files = lumps!["DECORATE" => text.as_str(), "ZSCRIPT" => text.as_str(), "DEHACKED" => text.as_str()];
        let actors = actors(Game::Doom, files);
        for actor in actors.by_number(OWN).into_iter().chain(actors.by_class("Own")) {
            assert!(actor.scale.is_finite() && actor.radius >= 0.0, "{text}");
            assert!(actor.animation.index_at(u32::MAX).is_none_or(|index| index < actor.animation.frames().len()));
        }
    }
}
