//! `ffloor_t`: a 3D floor in one sector.

use mlua::Result;
use wadscope_wad::{LineId, SectorId};

use super::{
    MapState,
    field::{Caller, FieldValue, Written},
    fof_flags::FofSettings,
    object::{Floor3dId, Object},
};
use crate::arguments::Argument;

#[derive(Debug, Clone)]
pub(super) struct Floor3d {
    control: SectorId,
    line: LineId,
    settings: FofSettings,
}

impl Floor3d {
    pub(super) fn new(control: SectorId, line: LineId, special: i32, args: [i32; 5]) -> Self {
        Self { control, line, settings: FofSettings::new(special, args) }
    }
}

/// The field of the control sector that one of a 3D floor stands for.
fn control_field(name: &str) -> Option<&'static str> {
    Some(match name {
        "topheight" => "ceilingheight",
        "toppic" => "ceilingpic",
        "toplightlevel" => "lightlevel",
        "topxoffs" => "ceilingxoffset",
        "topyoffs" => "ceilingyoffset",
        "topxscale" => "ceilingxscale",
        "topyscale" => "ceilingyscale",
        "t_slope" => "c_slope",
        "bottomheight" => "floorheight",
        "bottompic" => "floorpic",
        "bottomxoffs" => "floorxoffset",
        "bottomyoffs" => "flooryoffset",
        "bottomxscale" => "floorxscale",
        "bottomyscale" => "flooryscale",
        "b_slope" => "f_slope",
        _ => return None,
    })
}

impl MapState {
    pub(super) fn existing_floor_3d(&self, id: Floor3dId) -> FieldValue {
        let exists = self.structures.floors_3d.get(&id.target).is_some_and(|floors| id.index < floors.len());
        FieldValue::object(exists.then_some(Object::Floor3d(id)))
    }

    fn floor_3d(&self, id: Floor3dId) -> &Floor3d {
        &self.structures.floors_3d[&id.target][id.index]
    }

    pub(super) fn read_floor_3d(&self, caller: Caller, id: Floor3dId, name: &str) -> FieldValue {
        let floor = self.floor_3d(id);
        match name {
            "sector" => FieldValue::Object(Object::Sector(floor.control)),
            "master" => FieldValue::Object(Object::Line(floor.line)),
            "target" => FieldValue::Object(Object::Sector(id.target)),
            "next" => self.existing_floor_3d(Floor3dId { index: id.index + 1, ..id }),
            "prev" => self.existing_floor_3d(Floor3dId { index: id.index.wrapping_sub(1), ..id }),
            "fofflags" => FieldValue::Integer(floor.settings.flags),
            "flags" => FieldValue::Integer(floor.settings.old_flags()),
            "alpha" => FieldValue::Integer(floor.settings.alpha),
            "blend" => FieldValue::Integer(floor.settings.blend_mode),
            "busttype" => FieldValue::Integer(floor.settings.bust_type),
            "bustflags" => FieldValue::Integer(floor.settings.bust_flags),
            _ => control_field(name).map_or(FieldValue::Nil, |field| self.read_sector(caller, floor.control, field)),
        }
    }

    pub(super) fn write_floor_3d(&mut self, caller: Caller, id: Floor3dId, argument: Argument) -> Result<Written> {
        let mut floor = self.floor_3d(id).clone();
        if let Some(field) = control_field(argument.name) {
            return self.write_sector(caller, floor.control, field, argument);
        }
        match argument.name {
            "fofflags" => floor.settings.flags = argument.integer()?,
            "flags" => floor.settings.set_old_flags(argument.integer()?),
            "alpha" => floor.settings.alpha = argument.integer()?,
            "blend" => floor.settings.blend_mode = argument.integer()?,
            _ => return Ok(Written::Refused),
        }
        if floor.settings != self.floor_3d(id).settings {
            caller.warn_undrawn(Object::Floor3d(id), argument.name);
            self.structures.floors_3d.entry(id.target).or_default()[id.index] = floor;
        }
        Ok(Written::Accepted)
    }
}
