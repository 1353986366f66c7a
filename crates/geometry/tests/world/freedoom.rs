//! Every map of Freedoom.

use glam::DVec2;
use wadscope_geometry::{Controls, Rule, Simulation, Surface, Viewpoint, Walker, nearest_face, problems};
use wadscope_wad::{Face, PlaneKind, Severity};

use crate::rig::*;

#[test]
fn every_sector_covers_what_its_lines_enclose_and_no_map_has_an_error() {
    let mut maps = 0;
    for world in freedoom() {
        let map = world.map();
        let problems = problems(&world);
        assert!(
            problems
                .iter()
                .all(|problem| problem.check.severity != Severity::Error && !problem.check.code.starts_with("unknown")),
            "{}",
            map.name
        );
        let is_flawed = |sector| {
            problems.iter().any(|problem| problem.check.code.ends_with("sector") && problem.sectors.contains(&sector))
        };
        let crossed: Vec<_> = problems
            .iter()
            .filter(|problem| problem.check.code == "crossing-lines")
            .flat_map(|problem| &problem.lines)
            .collect();
        for sector in map.sectors.ids().filter(|sector| {
            !is_flawed(*sector) && world.layout().sides(*sector).iter().all(|(line, _)| !crossed.contains(&line))
        }) {
            let enclosed: f64 = world
                .layout()
                .sides(sector)
                .iter()
                .map(|(line, face)| map.ends(*line, *face))
                .map(|[from, to]| to.perp_dot(from) / 2.0)
                .sum();
            assert!(
                (world.layout().area(sector) - enclosed).abs() < 0.01,
                "{} sector {sector}: {} of {enclosed}",
                map.name,
                world.layout().area(sector)
            );
        }
        maps += 1;
    }
    assert_eq!(maps, 36 + 32);
}

#[test]
fn moving_everything_at_once_leaves_no_stale_surface() {
    for mut world in freedoom().step_by(5) {
        let mut simulation = Simulation::default();
        world.map().lines.ids().for_each(|line| _ = simulation.activate(&world, line));
        run(&mut simulation, &mut world, 12);
        assert!(!world.take_rebuilt().is_empty());
        let rebuilt_whole = rebuilt(&world, world.map().clone());
        // Pits are found at the authored heights, so they are left out.
        let is_compared = |surface: &&Surface| surface.rule != Rule::Bleed;
        assert!(
            world.all_surfaces().filter(is_compared).eq(rebuilt_whole.all_surfaces().filter(is_compared)),
            "{}",
            world.map().name
        );
    }
}

#[test]
fn a_random_walk_never_leaves_a_map_or_sticks_in_a_wall() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut world in freedoom() {
        let mut simulation = Simulation::default();
        simulation.walker = Walker::new(&world, Viewpoint::at_start(&world).eye);
        let mut trail = Vec::new();
        for _ in 0..60 {
            let controls = Controls {
                push: DVec2::from_angle(random.f64() * std::f64::consts::TAU) * 2.0,
                jump: random.u8(..6) == 0,
            };
            simulation.press(&world, controls.push / 2.0);
            for _ in 0..25 {
                simulation.step(&mut world, &controls);
                let feet = simulation.walker.as_ref().unwrap().feet();
                let map = world.map();
                let at = feet.truncate();
                let place = format_args!("{} at {feet}", map.name);
                let sector = world.layout().standing_sector_at(at).unwrap_or_else(|| panic!("left {place}"));
                assert!(
                    feet.z >= world.model().plane(sector, PlaneKind::Floor).height_at(at),
                    "under the floor of {place}"
                );
                let mut walls = world
                    .layout()
                    .lines_in(wadscope_geometry::Rect::around([at]).grown(16.0))
                    .filter(|line| map.side(*line, Face::Back).is_none());
                assert!(walls.all(|line| nearest_face(world.map(), line, at).1 > 15.9), "in a wall of {place}");
            }
            trail.push(simulation.walker.as_ref().unwrap().feet());
        }
        assert!(
            trail.windows(12).all(|legs| legs.iter().any(|feet| feet.distance(legs[0]) > 1.0)),
            "stuck in {} at {}",
            world.map().name,
            trail[59]
        );
    }
}
