//! `slope_t`.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, IVec2, IVec3};
use mlua::{Error, Result, Table, Value};
use wadscope_wad::{Face, Format, Line, LineId, Map};

use super::{
    MapState,
    field::{Caller, FieldValue, Written},
    object::{Object, SectorPlane, SlopeVector},
};
use crate::{
    arguments::Argument,
    math::{
        angle::{self, QUARTER_TURN},
        fixed::{self, FRACUNIT},
    },
};

/// The line specials that tilt a plane to meet the sector behind them. UDMF has only the first.
const TILTS_TO_LINE: [RangeInclusive<i32>; 2] = [700..=703, 710..=713];
const UDMF_TILTS_TO_LINE: i32 = 700;
const UDMF_THROUGH_THINGS: i32 = 704;
/// `SL_NOPHYSICS` and `SL_DYNAMIC`.
const FLAG_MASK: i32 = 3;
/// Where a binary line has those two among its flags.
const FIRST_BINARY_FLAG: u32 = 11;

/// In fixed point.
#[derive(Debug, Clone)]
pub(super) struct Slope {
    /// Its z is relative to the sector's own height, so that it rides along as the drawn plane does.
    origin: IVec3,
    /// Of unit length. The plane rises by `rise` for each unit along it.
    direction: IVec2,
    rise: i32,
    z_angle: i32,
    xy_direction: i32,
    flags: i32,
}

impl Slope {
    pub(super) fn new(map: &Map, plane: SectorPlane, point: DVec3, gradient: DVec2, line: Option<LineId>) -> Self {
        let mut origin = point.truncate();
        let mut direction = gradient.normalize_or_zero();
        if let Some(hinge) = line.and_then(|line| Hinge::of(map, line, plane, origin)) {
            origin = hinge.far_point;
            direction = -hinge.inward;
        }
        let height = point.z + gradient.dot(origin - point.truncate());
        let origin = origin.extend(height - map.sectors[plane.sector].height(plane.kind));
        let rise = fixed::from_units(gradient.dot(direction));
        let direction = IVec2::from(direction.to_array().map(fixed::from_units));
        Self {
            origin: IVec3::from(origin.to_array().map(fixed::from_units)),
            direction,
            rise,
            z_angle: angle::direction(FRACUNIT, rise.wrapping_neg()),
            xy_direction: angle::direction(-direction.x, -direction.y),
            flags: line.map_or(0, |line| flags(map.format, &map.lines[line])),
        }
    }

    fn normal(&self) -> IVec3 {
        let level_part = angle::sine(self.z_angle);
        self.direction.map(|part| fixed::multiply(level_part, part)).extend(angle::cosine(self.z_angle))
    }
}

/// The game measures a slope that a line makes from the far side of its sector, toward that line.
struct Hinge {
    inward: DVec2,
    far_point: DVec2,
}

impl Hinge {
    /// `farthest` is the corner of the sector that is farthest from the line.
    fn of(map: &Map, id: LineId, plane: SectorPlane, farthest: DVec2) -> Option<Self> {
        let line = &map.lines[id];
        let face = Face::BOTH.into_iter().find(|face| line.sector(*face) == Some(plane.sector))?;
        let [left, right] = map.ends(id, face);
        let inward = -(right - left).perp().try_normalize()?;
        let middle = left.midpoint(right);
        let far_point = middle + inward * inward.dot(farthest - middle).abs();
        TILTS_TO_LINE.iter().any(|specials| specials.contains(&line.special)).then_some(Self { inward, far_point })
    }
}

fn flags(format: Format, line: &Line) -> i32 {
    let flags = match (format, line.special) {
        (Format::Udmf, UDMF_TILTS_TO_LINE) => line.args[2],
        (Format::Udmf, UDMF_THROUGH_THINGS) => line.args[4],
        (Format::Udmf, _) => 0,
        _ => i32::from(line.flags.bits() >> FIRST_BINARY_FLAG),
    };
    flags & FLAG_MASK
}

impl MapState {
    pub(super) fn slope_of(&self, plane: SectorPlane) -> FieldValue {
        FieldValue::object(self.structures.slopes.contains_key(&plane).then_some(Object::Slope(plane)))
    }

    fn own_height(&self, plane: SectorPlane) -> i32 {
        fixed::from_units(self.map().sectors[plane.sector].height(plane.kind))
    }

    fn slope_origin(&self, plane: SectorPlane) -> IVec3 {
        self.structures.slopes[&plane].origin.wrapping_add(IVec3::Z * self.own_height(plane))
    }

    pub(super) fn slope_height_at(&self, plane: SectorPlane, point: IVec2) -> i32 {
        let slope = &self.structures.slopes[&plane];
        let origin = self.slope_origin(plane);
        let offset = point.wrapping_sub(origin.truncate());
        // The game works with halves, lest the distance overflow, and so loses the lowest bit.
        let half_distance =
            fixed::multiply(offset.x, slope.direction.x) / 2 + fixed::multiply(offset.y, slope.direction.y) / 2;
        origin.z.wrapping_add(fixed::multiply(half_distance, slope.rise).wrapping_mul(2))
    }

    pub(super) fn read_slope(&self, plane: SectorPlane, name: &str) -> FieldValue {
        let slope = &self.structures.slopes[&plane];
        match name {
            "o" => FieldValue::Object(Object::SlopeVector(plane, SlopeVector::Origin)),
            "d" => FieldValue::Object(Object::SlopeVector(plane, SlopeVector::Direction)),
            "normal" => FieldValue::Object(Object::SlopeVector(plane, SlopeVector::Normal)),
            "zdelta" => FieldValue::Integer(slope.rise),
            "zangle" => FieldValue::Integer(slope.z_angle),
            "xydirection" => FieldValue::Integer(slope.xy_direction),
            "flags" => FieldValue::Integer(slope.flags),
            _ => FieldValue::Nil,
        }
    }

    pub(super) fn read_slope_vector(&self, plane: SectorPlane, which: SlopeVector, name: &str) -> FieldValue {
        let slope = &self.structures.slopes[&plane];
        let vector = match which {
            SlopeVector::Origin => self.slope_origin(plane),
            SlopeVector::Direction => slope.direction.extend(0),
            SlopeVector::Normal => slope.normal(),
        };
        match name {
            "x" => FieldValue::Integer(vector.x),
            "y" => FieldValue::Integer(vector.y),
            "z" if which != SlopeVector::Direction => FieldValue::Integer(vector.z),
            _ => FieldValue::Nil,
        }
    }

    pub(super) fn write_slope(&mut self, caller: Caller, plane: SectorPlane, argument: Argument) -> Result<Written> {
        let own_height = self.own_height(plane);
        let Some(slope) = self.structures.slopes.get_mut(&plane) else { return Ok(Written::Refused) };
        match argument.name {
            "o" => slope.origin = point_of(argument)?.wrapping_sub(IVec3::Z * own_height),
            "zdelta" => {
                slope.rise = argument.integer()?;
                slope.z_angle = angle::direction(FRACUNIT, slope.rise.wrapping_neg());
            }
            "zangle" => {
                let z_angle = argument.integer()?;
                if z_angle.wrapping_abs() == QUARTER_TURN {
                    return Err(Error::runtime("a slope cannot be upright"));
                }
                slope.z_angle = z_angle;
                slope.rise = angle::tangent(z_angle).wrapping_neg();
            }
            "xydirection" => {
                slope.xy_direction = argument.integer()?;
                slope.direction = -IVec2::new(angle::cosine(slope.xy_direction), angle::sine(slope.xy_direction));
            }
            _ => return Ok(Written::Refused),
        }
        caller.warn_undrawn(Object::Slope(plane), argument.name);
        Ok(Written::Accepted)
    }
}

/// From `{x = 1, y = 2, z = 3}` or `{1, 2, 3}`. It heeds no metatable, since the map is borrowed meanwhile.
fn point_of(argument: Argument) -> Result<IVec3> {
    let table: &Table = argument.value.as_table().ok_or_else(|| argument.mismatch("a table"))?;
    let coordinate = |name: &str, position: i32| {
        let named: Value = table.raw_get(name)?;
        let value = if named.is_nil() { table.raw_get(position)? } else { named };
        Argument::new(&value, name).integer_or(0)
    };
    Ok(IVec3::new(coordinate("x", 1)?, coordinate("y", 2)?, coordinate("z", 3)?))
}
