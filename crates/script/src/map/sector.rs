//! `sector_t`.

use mlua::Result;
use wadscope_wad::{Name, PlaneKind, SectorId};

use super::{
    MapState, Object,
    field::{FieldKind, FieldValue, Written},
    lists::List,
    units::from_fixed,
};
use crate::{arguments::Argument, errors::not_available};

/// Fields that the game's sectors have and ours do not.
const LACKING: &str = "c_slope camsec ceilinglightsec damagetype extra_colormap f_slope ffloors flags floorlightsec \
    friction gravity heightsec specialflags thinglist triggerer triggertag";

/// A field that a floor and a ceiling each have.
enum PlaneField {
    Height,
    Picture,
    Udmf(FieldKind, String),
}

fn plane_field(name: &str) -> Option<(PlaneKind, PlaneField)> {
    let (plane, rest) =
        PlaneKind::BOTH.into_iter().find_map(|plane| Some((plane, name.strip_prefix(plane.name())?)))?;
    let udmf = |kind, before: &str, after: &str| PlaneField::Udmf(kind, [before, plane.name(), after].concat());
    let field = match rest {
        "height" => PlaneField::Height,
        "pic" => PlaneField::Picture,
        "xoffset" => udmf(FieldKind::Offset, "xpanning", ""),
        "yoffset" => udmf(FieldKind::Offset, "ypanning", ""),
        "xscale" | "yscale" => udmf(FieldKind::Scale, rest, ""),
        "angle" => udmf(FieldKind::Angle, "rotation", ""),
        "lightlevel" => udmf(FieldKind::Integer, "light", ""),
        "lightabsolute" => udmf(FieldKind::Flag, "light", "absolute"),
        _ => return None,
    };
    Some((plane, field))
}

impl MapState {
    pub(super) fn read_sector(&self, id: SectorId, name: &str) -> Result<FieldValue> {
        let sector = &self.map().sectors[id];
        Ok(match (name, plane_field(name)) {
            ("lightlevel", _) => FieldValue::Integer(sector.light),
            ("special", _) => FieldValue::Integer(sector.special),
            ("tag", _) => FieldValue::Integer(sector.id),
            ("taglist", _) => FieldValue::Object(Object::List(List::SectorTags(id))),
            ("lines", _) => FieldValue::Object(Object::List(List::SectorLines(id))),
            (_, Some((plane, PlaneField::Height))) => FieldValue::fixed(sector.height(plane)),
            (_, Some((plane, PlaneField::Picture))) => {
                FieldValue::Text(sector.flat(plane).map_or("-", Name::as_str).into())
            }
            (_, Some((_, PlaneField::Udmf(kind, key)))) => kind.read(&sector.fields, &key),
            _ if LACKING.split(' ').any(|lacking| lacking == name) => {
                return Err(not_available(&format!("sector_t.{name}")));
            }
            _ => FieldValue::Nil,
        })
    }

    pub(super) fn write_sector(&mut self, id: SectorId, argument: Argument) -> Result<Written> {
        let mut sector = self.map().sectors[id].clone();
        match (argument.name, plane_field(argument.name)) {
            ("lightlevel", _) => sector.light = argument.integer()?,
            ("special", _) => sector.special = argument.integer()?,
            ("tag", _) => sector.id = argument.integer()?,
            (_, Some((plane, PlaneField::Height))) => sector.set_height(plane, from_fixed(argument.integer()?)),
            (_, Some((plane, PlaneField::Picture))) => sector.set_flat(plane, argument.texture_name()?),
            (_, Some((_, PlaneField::Udmf(kind, key)))) => {
                if let Some(value) = kind.changed_value(&sector.fields, &key, argument)? {
                    sector.fields.set(&key, value);
                }
            }
            _ => return Ok(Written::Refused),
        }
        if sector != self.map().sectors[id] {
            *self.sector_mut(id) = sector;
        }
        Ok(Written::Accepted)
    }
}
