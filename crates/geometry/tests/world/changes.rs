//! A partial rebuild must give what a whole one does.

use wadscope_geometry::{Simulation, World};
use wadscope_sketch::landscape;
use wadscope_wad::{EdgeSlot, LineId, Name, PlaneKind, SectorId, SideId, Slot};

use crate::rig::*;

#[track_caller]
pub(crate) fn assert_up_to_date(world: &World) {
    assert!(world.all_surfaces().eq(&world.rebuilt_whole()), "{} has stale surfaces", world.map().name);
}

#[test]
fn one_moving_sector_rebuilds_only_what_it_touches() {
    let (mut world, mut simulation) = (world(&landscape("doom", 12)), Simulation::default());
    simulation.activate(&world, LineId(0));
    run(&mut simulation, &mut world, 1);
    // The corner cell, its four lines, and the four more that end at its vertices.
    assert_eq!(world.take_rebuilt().len(), 9);
    assert_up_to_date(&world);
}

#[test]
fn random_edits_leave_no_stale_surface() {
    for (namespace, special) in [
        ("doom", "special = 242; id = 5;"),
        ("srb2", "special = 100; arg0 = 5; arg1 = 255;"),
        ("zdoom", "special = 160; arg0 = 5; arg1 = 1; arg3 = 255;"),
    ] {
        let (mut sketch, mut random) = (landscape(namespace, 4), fastrand::Rng::with_seed(9));
        [5, 6, 10].into_iter().for_each(|sector| sketch.sector(SectorId(sector), "id = 5;"));
        sketch.control(40, 80, special);
        let mut world = world(&sketch);
        for _ in 0..400 {
            let (side, sector) = (
                SideId::from(random.usize(..world.map().sides.len())),
                SectorId::from(random.usize(..world.map().sectors.len())),
            );
            world.alter(|map| {
                map.sectors[sector].set_height(PlaneKind::Floor, random.i32(-40..100).into());
                map.sides[side].edge_mut(EdgeSlot::ALL[random.usize(..4)]).texture = Name::of_texture("TRIM");
                (vec![side], vec![sector])
            });
            assert_up_to_date(&world);
            let name = random.choice(["$B000000", "$B000020", "-", "RED"]).unwrap();
            world.revise(|map| {
                map.sides[side].set_texture(Slot::Lower, Name::of_texture(name));
                (vec![side], Vec::new())
            });
            assert_up_to_date(&world);
        }
    }
}
