//! `sector_t`.

use mlua::Result;
use wadscope_wad::{Name, PlaneKind, SectorId};

use super::{
    Object, World,
    field::{Kind, Reading, Written},
    lists::List,
    units::from_fixed,
    update,
};
use crate::{arguments::Given, errors::not_available};

/// Fields that the game's sectors have and ours do not.
const LACKING: &str = "c_slope camsec ceilinglightsec damagetype extra_colormap f_slope ffloors flags floorlightsec \
    friction gravity heightsec specialflags thinglist triggerer triggertag";

/// A field that a floor and a ceiling each have.
enum PlaneField {
    Height,
    Picture,
    Udmf(Kind, String),
}

fn plane_field(name: &str) -> Option<(PlaneKind, PlaneField)> {
    let (level, rest) =
        PlaneKind::BOTH.into_iter().find_map(|level| Some((level, name.strip_prefix(level.name())?)))?;
    let udmf = |kind, before: &str, after: &str| PlaneField::Udmf(kind, [before, level.name(), after].concat());
    let field = match rest {
        "height" => PlaneField::Height,
        "pic" => PlaneField::Picture,
        "xoffset" => udmf(Kind::Offset, "xpanning", ""),
        "yoffset" => udmf(Kind::Offset, "ypanning", ""),
        "xscale" | "yscale" => udmf(Kind::Scale, rest, ""),
        "angle" => udmf(Kind::Angle, "rotation", ""),
        "lightlevel" => udmf(Kind::Integer, "light", ""),
        "lightabsolute" => udmf(Kind::Flag, "light", "absolute"),
        _ => return None,
    };
    Some((level, field))
}

impl World {
    pub(super) fn read_sector(&self, id: SectorId, name: &str) -> Result<Reading> {
        let sector = &self.map.sectors[id];
        Ok(match (name, plane_field(name)) {
            ("lightlevel", _) => Reading::Integer(sector.light),
            ("special", _) => Reading::Integer(sector.special),
            ("tag", _) => Reading::Integer(sector.id),
            ("taglist", _) => Reading::Object(Object::List(List::SectorTags(id))),
            ("lines", _) => Reading::Object(Object::List(List::SectorLines(id))),
            (_, Some((level, PlaneField::Height))) => Reading::fixed(sector.height(level)),
            (_, Some((level, PlaneField::Picture))) => {
                Reading::Text(sector.flat(level).map_or("-", Name::as_str).into())
            }
            (_, Some((_, PlaneField::Udmf(kind, key)))) => kind.read(&sector.fields, &key),
            _ if LACKING.split(' ').any(|lacking| lacking == name) => {
                return Err(not_available(&format!("sector_t.{name}")));
            }
            _ => Reading::Nil,
        })
    }

    pub(super) fn write_sector(&mut self, id: SectorId, given: Given) -> Result<Written> {
        let sector = &mut self.map.sectors[id];
        let has_changed = match (given.1, plane_field(given.1)) {
            ("lightlevel", _) => update(&mut sector.light, given.integer()?),
            ("special", _) => update(&mut sector.special, given.integer()?),
            ("tag", _) => update(&mut sector.id, given.integer()?),
            (_, Some((level, PlaneField::Height))) => {
                let (old, new) = (sector.height(level), from_fixed(given.integer()?));
                sector.set_height(level, new);
                old != new
            }
            (_, Some((level, PlaneField::Picture))) => {
                let name = given.texture_name()?;
                let has_changed = sector.flat(level) != name.as_ref();
                sector.set_flat(level, name);
                has_changed
            }
            (_, Some((_, PlaneField::Udmf(kind, key)))) => kind.write(&mut sector.fields, &key, given)?,
            _ => return Ok(Written::Refused),
        };
        Ok(has_changed.into())
    }
}
