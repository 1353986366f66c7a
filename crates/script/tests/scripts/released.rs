//! The released calls that have successors.

#![allow(deprecated)]

use wadscope_script::{Message, Touched};
use wadscope_wad::{SectorId, SideId};

use crate::rig::{Rig, file, passes};

#[test]
fn touched_lists_are_sorted_and_taken_once() {
    let mut rig = passes("sides[2].rowoffset, sides[0].rowoffset, sides[1].rowoffset, sectors[1].tag = 1, 1, $, 1");
    assert_eq!(rig.scripts.take_touched(), Touched { sides: vec![SideId(0), SideId(2)], sectors: vec![SectorId(1)] });
    assert_eq!(rig.scripts.take_touched(), Touched::default());
}

#[test]
fn messages_leave_out_warnings() {
    let mut rig = Rig::new();
    rig.scripts.load(&mut rig.map, &file("a.lua", "print(MT_ABSENT) error('x')"));
    assert_eq!(rig.scripts.take_messages(), [Message::Print("nil".into()), Message::Error("a.lua:1: x".into())]);
}
