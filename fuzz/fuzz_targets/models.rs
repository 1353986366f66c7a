//! One file, read as an MD3, an OBJ and a KVX, and as the MODELDEF and VOXELDEF that name such files.

#![no_main]

use wadscope_fuzz::stack;
use wadscope_wad::{Game, LevelInfo, ModelBudget, Textures};

const TALL_GREEN_COLUMN: i32 = 30;
const MODELDEF: &[u8] = b"Model TallGreenColumn { Model 0 M.OBJ FrameIndex COL1 A 0 0 }";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = [("MAP01", &[][..]), ("TEXTMAP", &[]), ("ENDMAP", &[])];
    // An MD3 is told by its first bytes, whatever its name.
    let projects: [&[(&str, &[u8])]; 3] = [
        &[("MODELDEF", MODELDEF), ("M.OBJ", bytes)],
        &[("VX_START", b""), ("COL1A", bytes), ("VX_END", b"")],
        &[("MODELDEF", bytes), ("VOXELDEF", bytes), ("M.OBJ", b"v 1 2 3\nf 1 1 1")],
    ];
    for project in projects {
        let stack = stack(&[&map[..], project].concat());
        let map = stack.read_map(&stack.choose_map(None).unwrap(), Some(Game::Doom)).unwrap();
        let actors = LevelInfo::read(&stack, &map).actors(Game::Doom);
        let actor = actors.by_number(TALL_GREEN_COLUMN).unwrap();
        let model = actors.model(&actor, &Textures::new(&stack, Game::Doom), &mut ModelBudget::default());
        for mesh in model.and_then(Result::ok).unwrap_or_default().meshes {
            assert!(mesh.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()));
            assert!(mesh.triangles.iter().flatten().all(|index| (*index as usize) < mesh.vertices.len()));
        }
    }
});
