//! MD3, OBJ and KVX, and the lumps that attach them to things.

use glam::Vec3;
use wadscope_wad::{Game, ModelBudget, ThingModel};

use crate::{actors::actors, build::*, open::*};

const OBJ: &str = "v 0 0 0\nv 8 0 0\nv 8 12 0\nv 0 12 -4\nvt 0.25 1\nusemtl models/bark.png\nf 1/1 2/1 3/1 -1/1";

/// The model of Doom's tall green column, whose frame is `COL1A`.
fn model(mut files: Lumps) -> Result<ThingModel, String> {
    files.extend(lumps!["models/bark.png" => png([2, 2], [9, 9, 9, 255])]);
    let textures = textures([zip(files.clone())]);
    let actors = actors(Game::Doom, files);
    actors.model(&actors.by_number(30).unwrap(), &textures, &mut ModelBudget::default()).expect("a model")
}

fn modeldef(file: &str, lines: &str) -> String {
    format!("Model TallGreenColumn\n{{\nPath \"models\"\nModel 0 \"{file}\"\n{lines}\n}}")
}

#[track_caller]
fn assert_bounds(model: &ThingModel, low: [f32; 3], high: [f32; 3]) {
    let points = || model.meshes.iter().flat_map(|mesh| &mesh.vertices).map(|vertex| vertex.position);
    let bounds = [points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max)];
    assert!(bounds[0].abs_diff_eq(low.into(), 1e-3) && bounds[1].abs_diff_eq(high.into(), 1e-3), "{bounds:?}");
}

fn padded(text: &str, length: usize) -> Vec<u8> {
    text.bytes().chain([0].repeat(length)).take(length).collect()
}

/// One triangle. It is 6 units on each axis in the frame `small`, and 12 in `large`.
fn md3() -> Vec<u8> {
    let frame = |name| [vec![0; 40], padded(name, 16)].concat();
    let corners = |size: i32| shorts(&[64 * size, 0, 0, 0, 0, 64 * size, 0, 0, 0, 0, 64 * size, 0]);
    let header = [b"IDP3".into(), longs(&[15]), vec![0; 68], longs(&[2, 0, 1, 0, 108, 220, 220, 480])].concat();
    let surface = [b"IDP3".into(), vec![0; 68], longs(&[2, 1, 3, 1, 108, 120, 188, 212, 260])].concat();
    let tables = [longs(&[0, 1, 2]), padded("bark.tga", 68), vec![0; 24], corners(6), corners(12)].concat();
    [header, frame("small"), frame("large"), surface, tables].concat()
}

/// One column with every face open: two red cubes over a blue one. The pivot is under its middle.
fn kvx() -> Vec<u8> {
    let palette = [vec![63, 0, 0, 0, 0, 63], vec![0; 762]].concat();
    [longs(&[42, 1, 1, 3, 128, 128, 768]), longs(&[12, 18]), shorts(&[0, 6]), vec![0, 3, 63, 0, 0, 1], palette].concat()
}

#[test]
fn an_obj_stands_on_its_y_axis_and_names_its_own_skin() {
    for text in spellings(&modeldef("tree.obj", "Scale 2 1 1\nOffset 0 0 5\nFrameIndex COL1 A 0 0"), "//") {
        let model = model(lumps!["modeldef.txt" => text, "models/tree.obj" => OBJ]).unwrap();
        // Heights are divided by the 1.2 that the view stretches them by.
        assert_bounds(&model, [0.0, 0.0, 5.0], [16.0, 4.0, 15.0]);
        let mesh = &model.meshes[0];
        assert_eq!((mesh.triangles.len(), mesh.vertices[0].uv.to_array(), mesh.skin.is_some()), (2, [0.25, 0.0], true));
    }
}

#[test]
fn an_md3_takes_the_frame_that_is_named_for_the_sprites() {
    for (lines, low, high) in [
        ("FrameIndex COL1 AB 0 0\nFrameIndex COL2 A 0 1", [0.0; 3], [6.0, 6.0, 5.0]),
        ("AngleOffset 90\nFrame COL1 A 0 \"large\"", [-12.0, 0.0, 0.0], [0.0, 12.0, 10.0]),
    ] {
        let model = model(lumps!["MODELDEF" => modeldef("tree.md3", lines), "models/tree.md3" => md3()]).unwrap();
        assert_bounds(&model, low, high);
        assert!(model.meshes[0].skin.is_some());
    }
}

#[test]
fn a_voxel_is_found_by_its_name_or_by_voxeldef() {
    let by_name = model(lumps!["voxels/col1a.kvx" => kvx()]).unwrap();
    assert_bounds(&by_name, [-0.5, -0.5, 0.0], [0.5, 0.5, 3.0]);
    let mesh = &by_name.meshes[0];
    // Four sides for each colour, a top and a bottom.
    assert_eq!(mesh.triangles.len(), 2 * 10);
    assert!(mesh.vertices.iter().all(|vertex| vertex.position.z != 0.0 || vertex.colour == [0, 0, 255, 255]));
    for text in spellings("col2 col1 = \"post\"\n{\nScale = 2\nOverridePalette\n}", "//") {
        assert_bounds(
            &model(lumps!["VOXELDEF" => text, "voxels/post.kvx" => kvx()]).unwrap(),
            [-1.0, -1.0, 0.0],
            [1.0, 1.0, 6.0],
        );
    }
}

#[test]
fn a_model_that_cannot_be_shown_says_why() {
    for (file, lines, cause) in [
        ("lost.md3", "FrameIndex COL1 A 0 0", "MODELDEF line 1: the model MODELS/LOST.MD3 is in none of the files"),
        ("tree.md3", "FrameIndex COL1 A 0 2", "it has no such frame"),
        ("bark.png", "FrameIndex COL1 A 0 0", "only MD3 and OBJ are read"),
        ("tree.md3", "Scale big", "a word stands where a number should"),
    ] {
        let flaw = model(lumps!["MODELDEF" => modeldef(file, lines), "models/tree.md3" => md3()]).unwrap_err();
        assert!(flaw.ends_with(cause), "{flaw}");
    }
}

#[test]
fn a_damaged_model_is_refused_or_sound() {
    let mut random = fastrand::Rng::with_seed(18);
    for (path, whole) in [("models/a.md3", md3()), ("models/a.obj", OBJ.into()), ("voxels/col1a.kvx", kvx())] {
        for _ in 0..150 {
            let mut bytes = whole.clone();
            let telling = if path.ends_with("kvx") { 46 } else { bytes.len() };
            (0..2).for_each(|_| bytes[random.usize(..telling)] = random.u8(..));
            let text = path.strip_prefix("models/").map(|file| modeldef(file, "FrameIndex COL1 A 0 1"));
            let read = model(lumps!["MODELDEF" => text.unwrap_or_default(), path => bytes]);
            for mesh in read.unwrap_or_default().meshes {
                assert!(mesh.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()));
                assert!(mesh.triangles.iter().flatten().all(|index| (*index as usize) < mesh.vertices.len()));
            }
        }
    }
}
