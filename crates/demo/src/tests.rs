//! The demo is current and flawless, and a visitor on foot can see all of it.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use glam::DVec2;
use wadscope_geometry::{Context, Controls, Simulation, Viewpoint, Walker, World, problems};
use wadscope_wad::{Archive, LevelInfo, Stack, Textures};

use crate::{
    assets::{demo, files},
    checkout,
    plan::shapes::point,
};

fn load(name: &str) -> Result<World> {
    let stack = Stack::new(Archive::from_bytes("the demo", demo()?)?);
    let map = stack.read_map(&stack.choose_map(Some(name))?, None)?;
    let info = LevelInfo::read(&stack, &map);
    let textures = Textures::new(&stack, map.game);
    Ok(World::new(map, Arc::new(textures), Context { info, ..Context::default() }))
}

struct Visit {
    world: World,
    simulation: Simulation,
}

impl Visit {
    fn start(name: &str) -> Result<Self> {
        let world = load(name)?;
        let mut simulation = Simulation::default();
        simulation.walker =
            Some(Walker::new(&world, Viewpoint::at_start(&world).eye).context("the start has no room")?);
        Ok(Self { world, simulation })
    }

    fn feet(&self) -> glam::DVec3 {
        self.simulation.walker.as_ref().expect("a visit has a walker").feet()
    }

    fn wait(&mut self, tics: u32) {
        (0..tics).for_each(|_| self.simulation.step(&mut self.world, &Controls::default()));
    }

    /// Returns the height of the ground at the last stop.
    #[track_caller]
    fn walk(&mut self, stops: &[(i32, i32)]) -> f64 {
        for &(x, y) in stops {
            let mut tics = 0;
            while let way = point(x, y) - self.feet().truncate()
                && way.length() > 8.0
            {
                assert!(tics < 700, "stuck at {} on the way to ({x}, {y})", self.feet());
                self.simulation.step(&mut self.world, &Controls { push: 0.5 * way.normalize(), jump: false });
                tics += 1;
            }
        }
        self.feet().z
    }
}

#[test]
fn the_committed_files_equal_a_rebuild() -> Result<()> {
    let shell = checkout()?;
    for (path, bytes) in files()? {
        assert!(shell.read_binary_file(path)? == bytes, "{path} is stale; run `cargo xtask assets`");
    }
    Ok(())
}

#[test]
fn neither_map_has_a_problem_and_only_the_halls_braziers_move_by_themselves() -> Result<()> {
    for name in ["MAP01", "MAP02"] {
        let world = load(name)?;
        assert_eq!(problems(&world), [], "{name}");
        assert_eq!(world.appearance(0).ever_changes(), name == "MAP01");
        assert_eq!(Simulation::default().point_lights(&world, 1.0).count() > 0, name == "MAP01");
    }
    Ok(())
}

#[test]
fn the_slope_hall_can_be_toured_on_foot() -> Result<()> {
    let mut visit = Visit::start("MAP01")?;
    assert_eq!(visit.walk(&[(0, -110)]), -60.0, "the pool");
    visit.walk(&[(200, 0), (390, 0)]);
    visit.simulation.press(&visit.world, DVec2::X);
    assert_eq!(visit.walk(&[(600, 0)]), 0.0, "behind the door");
    visit.walk(&[(480, 0)]);
    visit.simulation.press(&visit.world, DVec2::NEG_X);
    assert_eq!(visit.walk(&[(200, 0), (0, 250), (0, 880)]), -40.0, "the crater");
    assert_eq!(visit.walk(&[(300, 520), (480, 520), (480, 1000)]), -96.0, "the pond");
    assert_eq!(visit.walk(&[(480, 520), (-280, 540), (-280, 650), (-720, 650)]), 96.0, "up a ramp");
    assert_eq!(visit.walk(&[(-720, 900), (-400, 900), (-400, 1088)]), 0.0, "off the terrace");
    assert!(visit.walk(&[(-560, 1088)]) < 24.0, "the lift comes down");
    visit.wait(175);
    assert_eq!(visit.walk(&[(-720, 1088)]), 96.0, "up the lift");
    Ok(())
}

#[test]
fn the_gallery_can_be_toured_on_foot() -> Result<()> {
    let mut visit = Visit::start("MAP02")?;
    assert_eq!(visit.walk(&[(0, 320)]), -24.0, "under the bridge");
    assert_eq!(visit.walk(&[(0, 0), (530, 200), (530, 320), (0, 320)]), 128.0, "on the bridge");
    assert_eq!(visit.walk(&[(-176, 320), (-176, 720), (-700, 720), (-700, -320)]), 128.0, "the upper exhibits");
    Ok(())
}
