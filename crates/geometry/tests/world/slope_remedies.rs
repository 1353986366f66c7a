//! Each kind of mistake is made in a sound slope. Doing what the remedies say must leave the map clean.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::DVec2;
use wadscope_geometry::{World, problems};
use wadscope_sketch::{point, rectangle, shapes::heading};
use wadscope_wad::{PlaneKind, Problem, SectorId, Severity, Slot};

use self::Outcome::{Clean, Restored};
use crate::slope_plan::{Ends, HEADROOM, Plan, reversed};

const ROUNDS: u64 = 24;
const SLOPES: i32 = 15503;
const ALL_FEATURES: i32 = 15501;
/// The room that every scene stands in.
const HALL: SectorId = SectorId(0);

fn hall(random: &mut Rng, rise: f64) -> Plan {
    let kind = *random.choice(&PlaneKind::BOTH).unwrap();
    let mut plan = Plan { kind, walls: Vec::new(), rooms: Vec::new(), things: vec![SLOPES] };
    plan.draw(&rectangle([-1024, -1024], [1024, 1024]), rise);
    plan
}

/// Lets the lines point either way.
fn finish_drawing(plan: &mut Plan, random: &mut Rng) {
    plan.surround_with(HALL);
    random.shuffle(&mut plan.walls);
}

/// A ramp in a hall, with walls on its flanks, that leads up to a ledge.
struct Ramp {
    plan: Plan,
    sector: SectorId,
    ledge: SectorId,
    /// These are the ramp's own walls.
    top: Ends,
    foot: Ends,
    flank: Ends,
    /// The walls of the ledge that carry on from the ramp's flanks.
    ledge_flanks: [Ends; 2],
    slot: Slot,
    rise: u32,
}

impl Ramp {
    fn new(random: &mut Rng) -> Self {
        let rise = 8 * random.u32(2..12);
        let length = 16 * random.i32(2..12);
        let width = 16 * random.i32(2..12);
        let turn = point(*random.choice(&[[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [2, -1]]).unwrap());
        let outline = |from, to| rectangle([from, 0], [to, width]).map(|corner| turn.rotate(corner));
        let [a, b, c, d] = outline(0, length);
        let [_, _, e, f] = outline(length, length + 64);

        let mut plan = hall(random, 0.0);
        let sector = plan.draw(&[a, b, c, d], 0.0);
        let ledge = plan.draw(&[d, c, e, f], rise.into());
        finish_drawing(&mut plan, random);
        let slot = plan.kind.slot();
        plan.write([c, d], slot, &format!("$B{:06}", if random.bool() { 0 } else { rise }));
        [[b, c], [d, a]].into_iter().for_each(|flank| plan.write(flank, Slot::Middle, "RED"));
        Self {
            plan,
            sector,
            ledge,
            top: [c, d],
            foot: [a, b],
            flank: [b, c],
            ledge_flanks: [[c, e], [f, d]],
            slot,
            rise,
        }
    }

    fn set_amount(&mut self, amount: u32) {
        self.plan.write(self.top, self.slot, &format!("$B{amount:06}"));
    }

    fn move_name(&mut self, ends: Ends, slot: Slot) {
        let name = self.plan.forget(self.top, self.slot);
        self.plan.write(ends, slot, &name);
    }

    fn level_the_ledge(&mut self) {
        self.plan.rooms[usize::from(self.ledge)] = self.plan.rooms[usize::from(HALL)].clone();
    }

    fn remove_the_ledge(&mut self) {
        let backs: Vec<_> = self.plan.walls.iter().filter(|it| it.sector == self.ledge).map(|it| it.ends).collect();
        let is_ledge = |ends: Ends| backs.contains(&ends) || (backs.contains(&reversed(ends)) && ends != self.top);
        self.plan.walls.retain(|wall| !is_ledge(wall.ends));
        self.plan.rooms.pop();
    }

    /// Leaves the ramp alone in the map, as a room with four solid walls.
    fn wall_in(&mut self) {
        self.remove_the_ledge();
        self.plan.walls.retain(|wall| wall.sector == self.sector);
    }

    /// Makes the ledge a second, lower ramp that rises to the same line.
    fn make_ridge(&mut self) {
        self.level_the_ledge();
        self.set_amount(self.rise);
        self.plan.write(reversed(self.top), self.slot, "$B000008");
        self.ledge_flanks.into_iter().for_each(|flank| self.plan.write(flank, Slot::Middle, "RED"));
    }

    fn other_slot(&self) -> Slot {
        self.plan.kind.other().slot()
    }
}

/// A dome or crater: rings of `$A` and `$B` triangles around a flat middle.
struct Dome {
    plan: Plan,
    /// The defining walls of an `$A` of the innermost ring, and of a `$B` of the outermost.
    a: Ends,
    b: Ends,
    /// The other two walls of that `$A`.
    flanks: [Ends; 2],
    slot: Slot,
}

impl Dome {
    fn new(random: &mut Rng) -> Self {
        let bays = random.u32(4..9);
        let rings = random.u32(1..3);
        let rise = 8 * random.u32(2..8);
        let amount = if random.bool() { 0 } else { rise };
        // Clockwise. Each circle's corners lie half a bay on from those of the circle inside it.
        let corner = |circle: u32, bay: u32| {
            let turns = (f64::from(bay % bays) + f64::from(circle) / 2.0) / f64::from(bays);
            (heading(-360.0 * turns) * [64.0, 160.0, 384.0][circle as usize]).round() + 0.0
        };
        let a_triangle = |ring, bay| [corner(ring, bay + 1), corner(ring, bay), corner(ring + 1, bay)];
        let b_triangle = |ring, bay| [corner(ring + 1, bay), corner(ring + 1, bay + 1), corner(ring, bay + 1)];

        let mut plan = hall(random, (rings * rise).into());
        let slot = plan.kind.slot();
        plan.draw(&(0..bays).map(|bay| corner(0, bay)).collect::<Vec<_>>(), 0.0);
        for ring in 0..rings {
            for bay in 0..bays {
                for (letter, triangle) in [('A', a_triangle(ring, bay)), ('B', b_triangle(ring, bay))] {
                    plan.draw(&triangle, (ring * rise).into());
                    plan.write([triangle[0], triangle[1]], slot, &format!("${letter}{amount:06}"));
                }
            }
        }
        finish_drawing(&mut plan, random);
        let [start, end, apex] = a_triangle(0, random.u32(..bays));
        let b = b_triangle(rings - 1, random.u32(..bays));
        Self { plan, a: [start, end], b: [b[0], b[1]], flanks: [[end, apex], [apex, start]], slot }
    }

    fn retype(&mut self, ends: Ends, from: &str, to: &str) {
        let name = self.plan.forget(ends, self.slot);
        self.plan.write(ends, self.slot, &name.replacen(from, to, 1));
    }

    fn move_name(&mut self, from: Ends, to: Ends, slot: Slot) {
        let name = self.plan.forget(from, self.slot);
        self.plan.write(to, slot, &name);
    }
}

/// Every warning and error, and the notes about slopes. The plans have no player, so that all of a map counts as seen.
fn complaints(world: &World) -> Vec<Problem> {
    let mut problems = problems(world);
    problems.retain(|problem| {
        let code = problem.check.code;
        let is_about_slopes = code.starts_with("slope-") || code.starts_with("risen3d-");
        is_about_slopes || (problem.check.severity != Severity::Note && !code.contains("start"))
    });
    problems
}

/// The height of each plane at each corner of its sector.
fn shape(world: &World) -> Vec<i64> {
    let sides = world.map().sectors.ids().flat_map(|id| world.layout().sides(id).iter().map(move |side| (id, side)));
    let mut heights: Vec<_> = sides
        .flat_map(|(sector, (line, face))| {
            let corner: DVec2 = world.map().ends(*line, *face)[0];
            PlaneKind::BOTH.map(|kind| (sector, world.model().plane(sector, kind).height_at(corner).round() as i64))
        })
        .collect();
    heights.sort_unstable();
    heights.into_iter().map(|(_, height)| height).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    /// The slopes are again what they were before the mistake.
    Restored,
    /// The map is clean, though nothing could tell what it was before.
    Clean,
}

/// `codes` are the slope codes that the mistake gives over all rounds. One reading of the remedies must mend it.
#[track_caller]
fn assert_mends(outcome: Outcome, codes: &[&str], make: impl Fn(&mut Rng) -> [Plan; 2]) {
    let mut found = BTreeSet::new();
    for seed in 0..ROUNDS {
        let [sound, mut plan] = make(&mut Rng::with_seed(seed));
        let sound = sound.build();
        assert_eq!(complaints(&sound), [], "seed {seed}: the slope was not sound");

        let faulty = plan.build();
        let mut reported = complaints(&faulty);
        reported
            .retain(|problem| problem.check.code.starts_with("slope-") || problem.check.code.starts_with("risen3d-"));
        assert!(!reported.is_empty(), "seed {seed}: the mistake went unnoticed");
        found.extend(reported.iter().map(|problem| problem.check.code.trim_start_matches("slope-")));
        let remedies = reported.iter().filter_map(|problem| problem.remedy.as_deref());
        let steps = remedies.flat_map(|remedy| remedy.split("; "));
        let first_choice = |step| [", or ", ", since ", ", which ", ", if "].into_iter().fold(step, text_before);
        let steps: BTreeSet<_> = steps.map(first_choice).collect();
        steps.iter().for_each(|step| plan.follow(&faulty, step));

        let mended = plan.build();
        assert_eq!(complaints(&mended), [], "seed {seed}, after {steps:#?}");
        assert!(outcome == Outcome::Clean || shape(&mended) == shape(&sound), "seed {seed}: reshaped by {steps:#?}");
    }
    assert!(codes.iter().all(|code| found.contains(code)), "expected {codes:?} among {found:?}");
}

fn text_before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(before, _)| before)
}

#[track_caller]
fn in_ramp(outcome: Outcome, codes: &[&str], mistake: impl Fn(&mut Ramp)) {
    assert_mends(outcome, codes, |random| {
        let mut ramp = Ramp::new(random);
        let sound = ramp.plan.clone();
        mistake(&mut ramp);
        [sound, ramp.plan]
    });
}

#[track_caller]
fn in_dome(outcome: Outcome, codes: &[&str], mistake: impl Fn(&mut Dome)) {
    assert_mends(outcome, codes, |random| {
        let mut dome = Dome::new(random);
        let sound = dome.plan.clone();
        mistake(&mut dome);
        [sound, dome.plan]
    });
}

#[test]
fn a_name_on_the_wrong_side_of_its_line() {
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| ramp.move_name(reversed(ramp.top), ramp.slot));
    in_dome(Restored, &["shape", "open-side"], |dome| dome.move_name(dome.a, reversed(dome.a), dome.slot));
    in_dome(Restored, &["shape", "open-side"], |dome| dome.move_name(dome.b, reversed(dome.b), dome.slot));
}

#[test]
fn a_name_in_the_wrong_slot() {
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| ramp.move_name(ramp.top, ramp.other_slot()));
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| ramp.move_name(reversed(ramp.top), ramp.other_slot()));
    in_ramp(Restored, &["bad-name"], |ramp| ramp.move_name(ramp.top, Slot::Middle));
    in_dome(Restored, &["auto-height", "open-side"], |dome| {
        dome.move_name(dome.a, dome.a, dome.plan.kind.other().slot())
    });
    in_dome(Restored, &["auto-height", "open-side"], |dome| {
        dome.move_name(dome.b, dome.b, dome.plan.kind.other().slot())
    });
}

#[test]
fn a_name_on_the_wrong_line() {
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| ramp.move_name(ramp.foot, ramp.slot));
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| ramp.move_name(ramp.flank, ramp.slot));
    in_dome(Restored, &["auto-height", "gap"], |dome| dome.move_name(dome.a, dome.flanks[0], dome.slot));
}

#[test]
fn a_forgotten_name_in_a_dome() {
    in_dome(Restored, &["open-side"], |dome| _ = dome.plan.forget(dome.a, dome.slot));
    in_dome(Restored, &["open-side"], |dome| _ = dome.plan.forget(dome.b, dome.slot));
}

#[test]
fn the_wrong_letter() {
    in_ramp(Restored, &["a-on-trapezium"], |ramp| ramp.plan.write(ramp.top, ramp.slot, "$A000000"));
    in_ramp(Restored, &["a-on-trapezium"], |ramp| {
        ramp.plan.forget(ramp.top, ramp.slot);
        ramp.plan.write(ramp.foot, ramp.slot, &format!("$A{:06}", ramp.rise));
    });
    in_dome(Restored, &["auto-height"], |dome| dome.retype(dome.a, "A", "B"));
    in_dome(Restored, &["auto-height"], |dome| dome.retype(dome.b, "B", "A"));
}

#[test]
fn a_misspelt_name() {
    in_ramp(Restored, &["bad-name"], |ramp| ramp.plan.write(ramp.top, ramp.slot, &format!("$B{}", ramp.rise)));
    in_dome(Restored, &["bad-name", "open-side"], |dome| dome.retype(dome.a, "0", "O"));
    in_ramp(Restored, &["risen3d-3d-line"], |ramp| {
        ramp.plan.things.push(ALL_FEATURES);
        ramp.plan.write(ramp.top, ramp.slot, "$B00000");
    });
}

#[test]
fn a_name_too_many() {
    in_ramp(Restored, &["duplicate"], |ramp| {
        [ramp.foot, ramp.flank].into_iter().for_each(|ends| ramp.plan.write(ends, ramp.slot, "$B000000"));
    });
    in_ramp(Restored, &["auto-height"], |ramp| ramp.plan.write(reversed(ramp.top), ramp.slot, "$B000000"));
    in_dome(Restored, &["duplicate"], |dome| dome.plan.write(dome.flanks[1], dome.slot, "$A000016"));
}

#[test]
fn no_marker() {
    in_ramp(Restored, &["no-marker"], |ramp| ramp.plan.things.clear());
}

#[test]
fn a_faulty_outline() {
    in_ramp(Restored, &["shape"], |ramp| ramp.plan.split(ramp.flank));
    in_ramp(Restored, &["shape"], |ramp| ramp.plan.split(ramp.top));
    in_dome(Restored, &["a-on-trapezium"], |dome| dome.plan.split(dome.flanks[0]));
    in_ramp(Restored, &["unmerged"], |ramp| {
        let twin = ramp.foot[0] + DVec2::new(0.25, 0.0);
        ramp.plan.wall(ramp.foot).ends[0] = twin;
        ramp.plan.wall(reversed(ramp.foot)).ends[1] = twin;
    });
    for nudged in [|ramp: &Ramp| ramp.foot[0], |ramp: &Ramp| ramp.top[0]] {
        in_ramp(Restored, &["not-parallel"], |ramp| {
            let along_the_flank = (ramp.flank[1] - ramp.flank[0]).signum();
            ramp.plan.move_vertex(nudged(ramp), nudged(ramp) + along_the_flank);
        });
    }
}

#[test]
fn nothing_to_rise_to() {
    in_ramp(Restored, &["open-end"], |ramp| {
        ramp.set_amount(ramp.rise);
        ramp.level_the_ledge();
    });
    in_ramp(Clean, &["auto-height"], |ramp| {
        ramp.set_amount(0);
        ramp.level_the_ledge();
    });
    in_ramp(Clean, &["open-end", "auto-height"], |ramp| {
        ramp.remove_the_ledge();
        ramp.plan.surround_with(HALL);
    });
    in_ramp(Clean, &["one-sided", "auto-height"], Ramp::wall_in);
}

#[test]
fn the_height_of_the_top_for_the_whole_ramp() {
    in_ramp(Restored, &["auto-height", "open-end"], |ramp| {
        ramp.plan.rooms[usize::from(ramp.sector)] = ramp.plan.rooms[usize::from(ramp.ledge)].clone();
    });
}

#[test]
fn a_pair_that_is_parted_or_disagrees() {
    in_dome(Restored, &["auto-height"], |dome| {
        dome.plan.write(dome.a, dome.slot, "$A000000");
        dome.flanks.into_iter().for_each(|flank| dome.plan.write(flank, Slot::Middle, "RED"));
    });
    in_dome(Clean, &["pair-ambiguous", "gap"], |dome| dome.plan.write(dome.b, dome.slot, "$B000008"));
}

#[test]
fn walls_that_are_not_switched_on() {
    in_ramp(Restored, &["open-side"], |ramp| _ = ramp.plan.forget(ramp.flank, Slot::Middle));
    in_ramp(Clean, &["gap"], Ramp::make_ridge);
    for is_on_the_front_too in [false, true] {
        in_ramp(Clean, &["infill-side"], |ramp| {
            ramp.make_ridge();
            let front = ramp.plan.front(ramp.top);
            ramp.plan.write(reversed(front), Slot::Middle, "BLUE");
            ramp.plan.write(front, Slot::Middle, if is_on_the_front_too { "BLUE" } else { "-" });
        });
    }
}

#[test]
fn a_texture_that_is_never_seen() {
    in_ramp(Restored, &["hidden-texture"], |ramp| ramp.plan.write(ramp.foot, ramp.slot, "BLUE"));
}

#[test]
fn features_that_do_not_go_with_slopes() {
    in_ramp(Restored, &["mixed-3d"], |ramp| {
        ramp.plan.things.push(ALL_FEATURES);
        ramp.plan.write(ramp.foot, Slot::Lower, "$A00008");
        ramp.plan.write(reversed(ramp.foot), Slot::Lower, "$008A00");
    });
    in_ramp(Clean, &["fake-ceiling"], |ramp| {
        if ramp.plan.kind == PlaneKind::Floor {
            ramp.plan.rooms[usize::from(ramp.ledge)].heights[1] -= 16.0;
            ramp.plan.write(ramp.top, Slot::Upper, "$B000016");
        }
        [HALL, ramp.sector].into_iter().for_each(|sector| ramp.plan.rooms[usize::from(sector)].tag = 1);
        ramp.plan.wall(ramp.ledge_flanks[0]).line_fields = "special = 242; id = 1;";
    });
}

#[test]
fn too_little_headroom() {
    in_ramp(Clean, &["no-headroom"], |ramp| {
        let kind = ramp.plan.kind;
        let squeeze = (HEADROOM - 8.0) * kind.inward();
        ramp.plan.rooms[usize::from(ramp.sector)].heights[kind.other() as usize] -= squeeze;
    });
    in_ramp(Restored, &["no-headroom"], |ramp| {
        ramp.plan.rooms[usize::from(ramp.sector)].tag = 1;
        // Lowers the ceiling to the floor.
        ramp.plan.wall(ramp.ledge_flanks[0]).line_fields = "special = 41; id = 1;";
    });
}
