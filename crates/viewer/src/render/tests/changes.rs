//! A scene that follows a changing world, and its atlas.

use glam::DVec3;
use wadscope_geometry::{Controls, Simulation, Viewpoint};
use wadscope_sketch::{freedoom, landscape, rectangle};
use wadscope_wad::{LineId, Name, Usage};

use super::fixture::{EAST_WALL, Fixture, colour, differences, load, open, room};
use crate::{
    render::{Gpu, GpuScene, atlas::LARGEST_SIDE},
    view::{
        camera::Camera,
        framing::{Extent, Overview},
        pictures::PictureSource,
        style::{Filter, Layer},
    },
};

on_each_backend!(
    pictures_on_many_pages_look_as_on_one,
    a_scene_that_followed_a_lift_equals_a_fresh_one,
    a_frame_uploads_only_what_it_shows_and_only_once,
    buffers_that_grow_keep_what_they_hold,
    a_door_uploads_little_more_than_the_picture_that_it_uncovers,
    a_full_atlas_grows_and_keeps_its_pictures_without_painting_them_again,
);

fn pictures_on_many_pages_look_as_on_one(gpu: &Gpu) {
    let mut fixture = Fixture::demo(gpu, "MAP02");
    let on_one_page = fixture.picture();
    fixture.upload_afresh(1600);
    fixture.scene.preload_pictures(gpu, &fixture.world);
    assert!(fixture.scene.atlas.texture.depth_or_array_layers() > 1);
    assert!(differences(&fixture.picture(), &on_one_page) <= 8);
}

fn a_scene_that_followed_a_lift_equals_a_fresh_one(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &landscape("doom", 6));
    fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(200.0, 150.0, 160.0), yaw: 215.0, pitch: -30.0 };
    let before = fixture.picture();
    let vertices = fixture.scene.surfaces.vertices.clone();
    let chunks: Vec<_> = fixture.world.chunks().collect();
    let bytes_before = gpu.uploaded_bytes();
    // Each picture is in the atlas by now, so these bytes fill the buffers several times over.
    let enough = bytes_before + 8 * vertices.size() as usize;
    while gpu.uploaded_bytes() < enough || !fixture.simulation.is_busy() {
        fixture.simulation.activate(&fixture.world, LineId(0));
        fixture.run(1);
        fixture.scene.add(gpu, &fixture.world, &chunks, Vec::new()).unwrap();
    }
    assert!(fixture.scene.surfaces.vertices == vertices, "they have grown instead of starting again");
    let followed = fixture.picture();
    fixture.upload_afresh(LARGEST_SIDE);
    assert!(followed == fixture.picture() && followed != before);
}

fn a_frame_uploads_only_what_it_shows_and_only_once(gpu: &Gpu) {
    let mut sketch = room("doom", 255);
    let elsewhere = sketch.room(&rectangle([512, 0], [768, 256]), 0, 128);
    sketch.sector(elsewhere, r#"texturefloor = "RED";"#);
    let mut fixture = Fixture::of(gpu, &sketch);
    let red = PictureSource::Texture(fixture.world.textures().id(Usage::Flat, &Name::new("RED")).unwrap());
    let first = fixture.picture();
    assert!(!fixture.scene.surfaces.holds(fixture.world.sector_chunk(elsewhere)));
    assert_eq!(fixture.scene.atlas.table.size_of(red), None);

    fixture.scene.preload_pictures(gpu, &fixture.world);
    assert!(fixture.scene.atlas.table.size_of(red).is_some());
    assert!(fixture.picture() == first);
    // What is left is the view and the indices of one room.
    let bytes_before = gpu.uploaded_bytes();
    fixture.picture();
    assert!(gpu.uploaded_bytes() - bytes_before < 1000);
}

fn buffers_that_grow_keep_what_they_hold(gpu: &Gpu) {
    let mut fixture = Fixture::of(gpu, &landscape("doom", 110));
    fixture.camera.viewpoint = Viewpoint { eye: DVec3::new(200.0, 150.0, 160.0), yaw: 215.0, pitch: -30.0 };
    let before = fixture.picture();
    let records_before = fixture.scene.surfaces.records.clone();
    let chunks: Vec<_> = fixture.world.chunks().collect();
    fixture.scene.add(gpu, &fixture.world, &chunks, Vec::new()).unwrap();
    assert!(fixture.scene.surfaces.records != records_before);
    assert!(fixture.picture() == before);
}

fn a_door_uploads_little_more_than_the_picture_that_it_uncovers(gpu: &Gpu) {
    let mut sketch = room("doom", 255);
    let door = sketch.room(&rectangle([256, 0], [272, 256]), 0, 0);
    sketch.side([[272, 0], [272, 256]], door, r#"texturemiddle = "RED";"#);
    let line = sketch.line(EAST_WALL, "special = 31;");
    let mut fixture = Fixture::of(gpu, &sketch);
    fixture.style.full_bright = true;
    assert_eq!(fixture.colour_at([256.0, 128.0, 64.0]), colour("WALL"));

    let chunks: Vec<_> = fixture.world.chunks().collect();
    fixture.scene.add(gpu, &fixture.world, &chunks, Vec::new()).unwrap();
    let pictures_before = fixture.scene.picture_count();
    let atlas_before = fixture.scene.atlas.texture.clone();
    let bytes_before = gpu.uploaded_bytes();
    assert!(fixture.simulation.activate(&fixture.world, line));
    fixture.run(1);
    fixture.scene.add(gpu, &fixture.world, &chunks, Vec::new()).unwrap();
    assert_eq!(fixture.scene.picture_count(), pictures_before + 1);
    assert!(fixture.scene.atlas.texture == atlas_before);
    // With its mip levels, the picture takes less than twice its own 64 x 64 texels.
    assert!(gpu.uploaded_bytes() - bytes_before < 2 * 64 * 64 * 4 + 2000);
    fixture.run(70);
    assert_eq!(fixture.colour_at([272.0, 128.0, 64.0]), colour("RED"));
}

fn a_full_atlas_grows_and_keeps_its_pictures_without_painting_them_again(gpu: &Gpu) {
    let game = open(&freedoom()[1]);
    let mut fixture = Fixture::new(gpu, &game, Some("MAP01"));
    fixture.upload_afresh(1024);
    let before = fixture.picture();
    let size_before = fixture.scene.atlas.texture.size();

    let textures = fixture.world.textures().clone();
    let other_map = load(&game, Some("MAP12"));
    for source in other_map.things().sprites().map(PictureSource::Texture) {
        let bytes_before = gpu.uploaded_bytes();
        fixture.scene.atlas.add(gpu, &fixture.world, [source].into_iter());
        let own_bytes = 4 * (source.picture(&textures).size() + 24).element_product() as usize;
        assert!(gpu.uploaded_bytes() - bytes_before < 2 * own_bytes);
    }
    let size = fixture.scene.atlas.texture.size();
    assert!(size.depth_or_array_layers > size_before.depth_or_array_layers, "{size_before:?} became {size:?}");
    assert_eq!(differences(&fixture.picture(), &before), 0);
}

#[test]
fn no_door_of_freedoom_uploads_the_scene_again() {
    let gpu = Gpu::headless().unwrap();
    let mut fixture = Fixture::demo(&gpu, "MAP01");
    fixture.style.hide(Layer::Ceilings);
    // The smooth filter rounds differently at each place in the atlas.
    fixture.style.filter = Some(Filter::Fast);
    let mut maps_that_uncover = 0;
    for game in freedoom().map(|path| open(&path)) {
        for map in game.stack.maps() {
            let mut world = game.load(&map, |_| ()).unwrap().world;
            let bytes_at_start = gpu.uploaded_bytes();
            let mut scene = GpuScene::new(&gpu, &world);
            let chunks: Vec<_> = world.chunks().collect();
            scene.add(&gpu, &world, &chunks, Vec::new()).unwrap();
            let whole_upload = gpu.uploaded_bytes() - bytes_at_start;
            let pictures_at_start = scene.picture_count();
            let mut simulation = Simulation::default();
            for line in world.map().lines.ids().collect::<Vec<_>>() {
                if simulation.activate(&world, line) {
                    let bytes_before = gpu.uploaded_bytes();
                    simulation.step(&mut world, &Controls::default());
                    scene.follow(&gpu, &mut world);
                    scene.add(&gpu, &world, &chunks, Vec::new()).unwrap();
                    assert!(gpu.uploaded_bytes() - bytes_before < whole_upload / 4, "{} line {line}", map.name());
                }
            }
            gpu.queue.submit([]);
            if scene.picture_count() > pictures_at_start {
                maps_that_uncover += 1;
                fixture.camera =
                    Camera::whole_map(&world, Overview::Isometric, 1.0, Extent::Exactly([512, 288].into()));
                fixture.world = world;
                fixture.scene = scene;
                let followed = fixture.picture();
                fixture.upload_afresh(LARGEST_SIDE);
                assert!(followed == fixture.picture(), "{}", map.name());
            }
        }
    }
    assert!(maps_that_uncover >= 20, "{maps_that_uncover}");
}
