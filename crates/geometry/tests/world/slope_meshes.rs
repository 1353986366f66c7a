//! Properties of random meshes of slopes, at any angle and far from the origin.

use glam::DVec2;
use wadscope_sketch::Sketch;
use wadscope_wad::{Face, PlaneKind, SectorId};

use crate::rig::*;

const CELLS: usize = 4;

/// Each corner of a triangle, with the heights that its floor and ceiling must have there.
type Triangle = (SectorId, [(DVec2, [f64; 2]); 3]);

fn mesh(random: &mut fastrand::Rng) -> (Sketch, Vec<Triangle>) {
    let turn = DVec2::from_angle(random.f64() * 7.0);
    let origin = DVec2::new(random.f64(), random.f64()) * 60_000.0 - 30_000.0;
    let mut corner =
        |x, y| origin + turn.rotate(DVec2::new(x as f64 + 0.3 * random.f64(), y as f64 + 0.3 * random.f64()) * 128.0);
    let grid: Vec<Vec<_>> = (0..=CELLS).map(|x| (0..=CELLS).map(|y| corner(x, y)).collect()).collect();
    let mut sketch = Sketch::new("doom");
    let mut triangles = Vec::new();
    sketch.thing(15503, [0, 0], "");
    for (x, y) in (0..CELLS).flat_map(|x| (0..CELLS).map(move |y| (x, y))) {
        for mut corners in
            [[grid[x][y], grid[x + 1][y], grid[x][y + 1]], [grid[x + 1][y], grid[x + 1][y + 1], grid[x][y + 1]]]
        {
            random.shuffle(&mut corners);
            let nominal = [random.i32(-64..64), random.i32(400..500)];
            let sector = sketch.room(&corners, nominal[0], nominal[1]);
            let mut expected = corners.map(|corner| (corner, nominal.map(f64::from)));
            for (kind, key) in PlaneKind::BOTH.into_iter().zip(["texturebottom", "texturetop"]) {
                let amount = random.i32(1..120);
                let (letter, raised) = random.choice([('A', 2..3), ('B', 0..2)]).unwrap();
                sketch.side(
                    [corners[0].into(), corners[1].into()],
                    sector,
                    &format!(r#"{key} = "${letter}{amount:06}";"#),
                );
                expected[raised]
                    .iter_mut()
                    .for_each(|(_, heights)| heights[kind as usize] += f64::from(amount) * kind.inward());
            }
            triangles.push((sector, expected));
        }
    }
    (sketch, triangles)
}

#[test]
fn every_plane_passes_exactly_through_its_vertices() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let (sketch, triangles) = mesh(&mut random);
        let world = world(&sketch);
        for (sector, corners) in triangles {
            for (at, heights) in corners {
                assert_eq!(PlaneKind::BOTH.map(|kind| world.model().plane(sector, kind).height_at(at)), heights);
            }
        }
    }
}

/// The mean of the positive part of a line that runs between two values.
fn mean_above_zero([start, end]: [f64; 2]) -> f64 {
    match (start > 0.0, end > 0.0) {
        (true, true) => start.midpoint(end),
        (false, false) => 0.0,
        _ => start.max(end).powi(2) / (start - end).abs() / 2.0,
    }
}

#[test]
fn walls_close_every_gap_exactly() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..40 {
        let (sketch, triangles) = mesh(&mut random);
        let world = world(&sketch);
        let heights = |sector: SectorId, at: DVec2| {
            triangles[usize::from(sector)].1.iter().find(|(corner, _)| *corner == at).unwrap().1
        };
        for (id, line) in world.map().lines.entries() {
            let ends = world.map().ends(id, Face::Front);
            for (face, facing) in line.facings() {
                let own = ends.map(|end| heights(facing.sector, end));
                let gap = match line.sector(face.other()).map(|far| ends.map(|end| heights(far, end))) {
                    Some(far) => {
                        mean_above_zero([0, 1].map(|end| far[end][0] - own[end][0]))
                            + mean_above_zero([0, 1].map(|end| own[end][1] - far[end][1]))
                    }
                    None => mean_above_zero(own.map(|[floor, ceiling]| ceiling - floor)),
                };
                assert_near(
                    walls(&world, id, facing.sector).iter().map(|wall| wall.area()).sum(),
                    gap * ends[0].distance(ends[1]),
                );
            }
        }
    }
}
