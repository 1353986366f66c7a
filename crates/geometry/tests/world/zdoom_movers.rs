//! Hexen's and ZDoom's movers and lights. A speed of 8 is one unit a tic.

use wadscope_geometry::{Activator, Simulation, World};
use wadscope_sketch::Sketch;
use wadscope_wad::{PlaneKind, SectorId};

use crate::rig::*;

struct Play {
    world: World,
    simulation: Simulation,
}

impl Play {
    fn of(sketch: &Sketch) -> Self {
        Self { world: world(sketch), simulation: Simulation::default() }
    }

    /// Three rooms. The middle one has tag 1, and the others reach from 0 to 132 and from 200 to 300.
    fn with_middle(heights: [i32; 2]) -> Self {
        let mut sketch = row("zdoom", &[[0, 132], heights, [200, 300]]);
        sketch.sector(EAST, "id = 1;");
        Self::of(&sketch)
    }

    fn special<const N: usize>(&mut self, special: i32, args: [i32; N]) -> bool {
        let args = std::array::from_fn(|index| args.get(index).copied().unwrap_or(0));
        self.simulation.run_special(&mut self.world, special, args, Activator::MAP).unwrap()
    }

    fn until(&mut self, tic: u32) -> &World {
        let tics = tic - self.simulation.tic();
        run(&mut self.simulation, &mut self.world, tics);
        &self.world
    }

    fn heights_at(&mut self, tic: u32) -> [f64; 2] {
        PlaneKind::BOTH.map(|kind| self.until(tic).map().sectors[EAST].height(kind))
    }

    fn floors_at(&mut self, tic: u32) -> Vec<f64> {
        self.until(tic).map().sectors.iter().map(|sector| sector.height(PlaneKind::Floor)).collect()
    }

    fn light_at(&mut self, tic: u32) -> i32 {
        self.until(tic).appearance(tic).sector_light(EAST)
    }
}

#[test]
fn each_special_has_its_planes_where_the_game_does() {
    type Case = (&'static str, i32, [i32; 5], [i32; 2], &'static [(u32, [f64; 2])]);
    let cases: &[Case] = &[
        ("Door_Raise", 12, [1, 16, 35, 0, 0], [0, 0], &[(64, [0.0, 128.0]), (99, [0.0, 128.0]), (109, [0.0, 108.0])]),
        ("Door_LockedRaise with no delay", 13, [1, 64, 0, 1, 0], [0, 0], &[(900, [0.0, 128.0])]),
        ("Door_WaitClose", 106, [1, 8, 20, 0, 0], [0, 100], &[(20, [0.0, 100.0]), (30, [0.0, 90.0])]),
        ("Plat_DownWaitUpStay", 62, [1, 32, 10, 0, 0], [48, 132], &[(20, [8.0, 132.0]), (22, [16.0, 132.0])]),
        ("a lift that is under its lip", 62, [1, 32, 10, 0, 0], [4, 132], &[(1, [4.0, 132.0])]),
        ("Floor_MoveToValue, negated", 37, [1, 80, 24, 1, 0], [0, 132], &[(9, [-24.0, 132.0])]),
        ("Floor_RaiseInstant", 67, [1, 0, 5, 0, 0], [0, 132], &[(1, [40.0, 132.0])]),
        ("a floor under its ceiling", 23, [1, 80, 255, 0, 0], [0, 64], &[(99, [64.0, 64.0])]),
        ("Floor_LowerToHighest, 8 over", 242, [1, 80, 136, 0, 0], [250, 300], &[(9, [208.0, 300.0])]),
        (
            "Ceiling_CrushAndRaise",
            42,
            [1, 16, 0, 0, 0],
            [0, 48],
            &[(20, [0.0, 8.0]), (30, [0.0, 18.0]), (61, [0.0, 46.0])],
        ),
        ("Pillar_Build", 29, [1, 16, 32, 0, 0], [0, 96], &[(16, [16.0, 64.0]), (99, [32.0, 32.0])]),
        ("Pillar_Open", 30, [1, 8, 0, 0, 0], [100, 100], &[(100, [50.0, 200.0]), (300, [0.0, 300.0])]),
        ("Elevator_RaiseToNearest", 245, [1, 80, 0, 0, 0], [100, 164], &[(5, [150.0, 214.0]), (50, [200.0, 264.0])]),
        ("Generic_Ceiling, up to the next", 201, [1, 80, 0, 3, 8], [0, 100], &[(9, [0.0, 132.0])]),
        ("FloorAndCeiling_LowerRaise", 251, [1, 8, 16, 0, 0], [50, 60], &[(10, [40.0, 80.0])]),
    ];
    for (name, special, args, start, expected) in cases {
        let mut play = Play::with_middle(*start);
        assert!(play.special(*special, *args), "{name}");
        for (tic, heights) in *expected {
            assert_eq!(play.heights_at(*tic), *heights, "{name} at tic {tic}");
        }
    }
}

#[test]
fn a_floor_and_a_ceiling_move_at_once_but_each_for_one_special() {
    let mut play = Play::with_middle([0, 16]);
    assert_eq!([23, 41, 23].map(|special| play.special(special, [1, 16, 100])), [true, true, false]);
    play.until(49);
    assert!(play.simulation.is_tag_moving(&play.world, 1));
    assert_eq!(play.heights_at(50), [100.0, 116.0]);
    assert!(!play.simulation.is_tag_moving(&play.world, 1));
}

#[test]
fn a_stopped_crusher_goes_on_from_where_it_was() {
    let mut play = Play::with_middle([0, 100]);
    play.special(42, [1, 8]);
    play.until(10);
    play.special(44, [1]);
    assert_eq!(play.heights_at(50), [0.0, 90.0]);
    assert!(!play.simulation.is_in_motion());
    play.special(42, [1, 8]);
    assert_eq!(play.heights_at(55), [0.0, 85.0]);
}

#[test]
fn a_waggle_swells_to_an_eighth_of_its_argument_and_dies_away() {
    let mut play = Play::with_middle([50, 132]);
    // A turn takes 64 tics. It swells for 35 + 105 x 80 / 255 = 67 tics, and holds for a second.
    play.special(138, [1, 80, 64, 0, 1]);
    assert_near(play.heights_at(16)[0], 50.0 + 10.0 * 16.0 / 67.0);
    assert_near(play.heights_at(80)[0], 60.0);
    assert_eq!(play.heights_at(67 + 35 + 67)[0], 50.0);
    assert!(!play.simulation.is_tag_moving(&play.world, 1));
}

fn hexen_stairs() -> Play {
    let mut sketch = row("zdoom", &[[0, 200]; 4]);
    for (sector, fields) in [(0, "id = 1; special = 26;"), (1, "special = 27;"), (2, "special = 26;")] {
        sketch.sector(SectorId(sector), fields);
    }
    Play::of(&sketch)
}

#[test]
fn hexens_stairs_follow_their_types_and_pause_after_each_step() {
    let mut play = hexen_stairs();
    play.special(27, [1, 8, 10, 5]);
    assert_eq!(play.floors_at(15), [10.0, 10.0, 10.0, 0.0]);
    assert_eq!(play.floors_at(18), [10.0, 13.0, 13.0, 0.0]);
    assert_eq!(play.floors_at(99), [10.0, 20.0, 30.0, 0.0]);
}

#[test]
fn stairs_in_step_arrive_together_and_sink_again() {
    let mut play = hexen_stairs();
    play.special(32, [1, 8, 10, 40]);
    assert_eq!(play.floors_at(5), [5.0, 10.0, 15.0, 0.0]);
    assert_eq!(play.floors_at(39), [10.0, 20.0, 30.0, 0.0]);
    assert_eq!(play.floors_at(49), [0.0; 4]);
}

#[test]
fn a_linked_sector_follows_or_mirrors_its_control() {
    let mut sketch = row("zdoom", &[[0, 132]; 3]);
    sketch.sector(WEST, "id = 1;");
    sketch.sector(EAST, "id = 2;");
    // The floor is linked (1), and so is the ceiling (2), the other way (8).
    sketch.line(west_of(0), "special = 51; arg1 = 2; arg3 = 11;");
    let mut play = Play::of(&sketch);
    play.special(23, [1, 8, 20]);
    assert_eq!(play.heights_at(99), [20.0, 112.0]);
}

#[test]
fn lights_fade_glow_strobe_and_stop() {
    let mut play = Play::with_middle([0, 132]);
    play.special(112, [1, 100]);
    assert_eq!(play.light_at(0), 100);
    play.special(113, [1, 200, 20]);
    assert_eq!([5, 20, 30].map(|tic| play.light_at(tic)), [125, 200, 200]);
    play.special(116, [1, 250, 50, 2, 3]);
    assert_eq!([31, 33, 34, 35, 36].map(|tic| play.light_at(tic)), [50, 50, 250, 250, 50]);
    play.special(114, [1, 200, 100, 10]);
    assert_eq!([37, 42, 47, 49].map(|tic| play.light_at(tic)), [200, 150, 100, 120]);
    play.special(117, [1]);
    assert_eq!(play.light_at(99), 120);

    let authored = play.world.authored().sector(EAST).light;
    play.simulation.reset(&mut play.world);
    assert_eq!(play.light_at(5), authored);
}

#[test]
fn heretic_has_its_own_numbers() {
    // 100 is a door at three times the speed, where Doom has stairs.
    let mut sketch = pair("heretic", [0, 132], [0, 0]);
    sketch.sector(EAST, "id = 1;");
    let line = sketch.line(JOINT, "special = 100; id = 1;");
    let mut play = Play::of(&sketch);
    assert!(play.simulation.activate(&play.world, line));
    assert_eq!(play.heights_at(10), [0.0, 60.0]);
}

#[test]
fn no_special_with_any_arguments_breaks_a_map_or_outlasts_a_reset() {
    let mut random = fastrand::Rng::with_seed(20);
    let mut play = Play::with_middle([40, 100]);
    let authored = play.world.map().clone();
    for special in (0..300).cycle().take(1500) {
        let mut args = [(); 5].map(|()| random.choice([0, 1, 8, 255, -1, i32::MIN, i32::MAX]).unwrap());
        args[0] = random.i32(0..2);
        play.simulation.run_special(&mut play.world, special, args, Activator::PLAYER);
        assert!(play.heights_at(3).iter().all(|height| height.is_finite()), "{special} {args:?}");
        assert!((0..256).contains(&play.light_at(3)), "{special} {args:?}");
        play.simulation.reset(&mut play.world);
        assert_eq!(play.world.map().sectors, authored.sectors, "{special} {args:?}");
    }
}
