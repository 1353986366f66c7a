//! Files that change, come and go under an open map.

use super::*;

#[test]
fn a_half_written_file_keeps_the_last_good_map_until_it_is_whole() {
    let mut rig = Rig::open(&ramp());
    rig.click([96.0, 32.0, 24.0]);
    let viewpoint = rig.bench().viewport.viewpoint;
    let mut steeper = ramp();
    steeper.side(JOINT, RAMP, r#"texturebottom = "$B000040";"#);

    rig.save(&steeper.wad()[..500]);
    rig.wait_until(|bench| bench.messages.alert.is_some());
    assert!(rig.shows("MAP01 stays open") && rig.top_of_ramp() == 32.0);

    rig.save(&steeper.wad());
    rig.wait_until(|bench| bench.messages.alert.is_none());
    assert!(rig.shows("floor rises 40"));
    assert_eq!(rig.bench().viewport.viewpoint, viewpoint);
}

#[test]
fn a_folder_that_is_deleted_and_built_again_is_followed() {
    let mut rig = Rig::open(&ramp());
    let build = rig.folder.path().join("build");
    let project = build.join("deep/project");
    for light in [10, 20, 30] {
        let mut sketch = ramp();
        sketch.sector(RAMP, &format!("lightlevel = {light};"));
        std::fs::create_dir_all(&project).unwrap();
        std::fs::write(project.join("map.wad"), sketch.wad()).unwrap();
        if light == 10 {
            rig.apply(Action::DropFiles(vec![project.clone()]));
        }
        rig.wait_until(|bench| bench.world().unwrap().map().sectors[RAMP].light == light);
        rig.apply(Action::DismissAlert);
        std::fs::remove_dir_all(&build).unwrap();
        rig.wait_until(|bench| bench.messages.alert.is_some());
    }
}

#[test]
fn the_window_replaces_no_file_of_another_kind() {
    let mut rig = Rig::open(&ramp());
    let victim = rig.folder.path().join("backup");
    std::fs::write(&victim, ramp().wad()).unwrap();
    rig.apply(Action::FilesChosen(FilePurpose::Model, vec![victim.clone()]));
    assert!(rig.shows("not a binary glTF file"));

    rig.apply(Action::ExportPicture(victim.clone(), glam::UVec2::ONE));
    let Some(Request::Capture(capture)) = rig.bench().requests.pop() else { panic!("no picture was asked for") };
    rig.bench().save_capture(capture, image::RgbImage::new(1, 1)).unwrap();
    rig.wait_until(|bench| bench.messages.alert.as_ref().is_some_and(|alert| alert.contains("not a PNG file")));
    assert!(std::fs::read(victim).unwrap() == ramp().wad());
}

#[test]
fn a_script_runs_again_when_it_is_saved_and_the_console_knows_the_selection() {
    let mut rig = Rig::open(&ramp());
    let script = rig.folder.path().join("light.lua");
    let light = |bench: &Workbench| bench.world().unwrap().map().sectors[RAMP].light;
    for level in [100, 50] {
        std::fs::write(&script, format!("sectors[0].lightlevel = {level}")).unwrap();
        if level == 100 {
            rig.bench().apply(Action::DropFiles(vec![script.clone()]));
        }
        rig.wait_until(|bench| light(bench) == level);
    }
    rig.apply(Action::Select(Some(Target::sector(RAMP))));
    rig.apply(Action::Do(Command::Console));
    rig.apply(Action::Evaluate("selected.lightlevel * 3".into()));
    assert!(rig.shows("150"));
}

#[test]
fn bookmarks_and_the_camera_go_by_the_file_that_holds_the_map() {
    let mut rig = Rig::open(&ramp());
    let [own, other, pack] = ["map.wad", "other.wad", "pack.wad"].map(|name| rig.folder.path().join(name));
    std::fs::write(&other, ramp().wad()).unwrap();
    std::fs::write(&pack, write_wad(&[("CREDITS", "A pack with no map")])).unwrap();
    let marked = Viewpoint { eye: DVec3::new(200.0, 32.0, 99.0), yaw: 45.0, pitch: 0.0 };
    rig.apply(Action::GoTo(marked));
    rig.apply(Action::AddBookmark("Ledge".into()));

    let mut open = |files: [&std::path::PathBuf; 2]| {
        let files = files.map(Clone::clone).to_vec();
        rig.bench().apply(Action::DropFiles(files.clone()));
        rig.wait_until(|bench| bench.document.as_ref().is_some_and(|open| open.request.sources.files == files));
        (rig.bench().bookmarks().count(), rig.bench().viewport.viewpoint == marked)
    };
    assert_eq!(open([&own, &pack]), (1, true));
    assert_eq!(open([&pack, &own]), (1, true));
    assert_eq!(open([&pack, &other]), (0, false));
    assert_eq!(open([&other, &own]), (1, false));
}
