//! Whole games, from Debian's `freedoom` package.

use wadscope_wad::{Archive, Format, Game, Name, PlaneKind, Slot, Stack, Textures, Usage, base_folders, find_base};

use crate::{build::*, open::*};

pub(crate) fn game(file: &str) -> Stack {
    let path = base_folders().into_iter().map(|folder| folder.join(file)).find(|path| path.exists());
    Stack::new(Archive::open(&path.expect("install Freedoom, or name its folder in DOOMWADDIR")).unwrap())
}

#[test]
fn every_map_reads_cleanly_and_has_all_its_pictures() {
    let episodes = (1..=4).flat_map(|episode| (1..=9).map(move |map| format!("E{episode}M{map}"))).collect();
    let numbered: Vec<_> = (1..=32).map(|map| format!("MAP{map:02}")).collect();
    for (file, names) in [("freedoom1.wad", episodes), ("freedoom2.wad", numbered)] {
        let stack = game(file);
        assert_eq!(map_names(&stack), names);
        let textures = Textures::new(&stack, Game::Doom);
        for map in stack.maps().iter().map(|entry| stack.read_map(entry, None).unwrap()) {
            assert_eq!((map.game, map.format, said(&map.problems)), (Game::Doom, Format::Doom, vec![]), "{}", map.name);
            assert!(map.things.iter().any(|thing| thing.kind == 1));
            for name in map.sides.iter().flat_map(|side| Slot::ALL.map(|slot| side.texture(slot))).flatten() {
                assert!(textures.find(Usage::Wall, name).is_some(), "{name}");
            }
            for name in map.sectors.iter().flat_map(|sector| PlaneKind::BOTH.map(|kind| sector.flat(kind))).flatten() {
                assert_eq!(textures.find(Usage::Flat, name).unwrap().size.to_array(), [64.0; 2]);
            }
        }
        assert_problems(&textures.problems(), &[]);
    }
}

#[test]
fn its_pictures_have_the_shapes_of_dooms() {
    let textures = Textures::new(&game("freedoom2.wad"), Game::Doom);
    let shape = |name| (wall(&textures, name).size.to_array(), wall(&textures, name).has_holes);
    assert_eq!(
        ["STARTAN3", "DOOR3", "MIDGRATE"].map(shape),
        [([128.0; 2], false), ([64.0, 72.0], false), ([128.0; 2], true)]
    );
    assert_eq!(textures.frames(textures.id(Usage::Flat, &Name::new("FWATER1")).unwrap()).count(), 4);
    assert!(textures.sprite(&Name::new("TROOA")).unwrap().iter().all(|view| textures.get(view.texture).is_some()));
}

#[test]
fn a_game_is_found_in_the_usual_folders() {
    let lacking = [(Usage::Wall, Name::new("ZIMMER1"))];
    let base = find_base(&map(udmf("MAP01", "")), &lacking, &base_folders()).unwrap();
    assert!(has_wall(&Textures::new(&Stack::new(base), Game::Doom), "ZIMMER1"));
}
