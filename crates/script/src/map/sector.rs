//! `sector_t`.

use mlua::Result;
use wadscope_wad::{Fields, Name, PlaneKind, Sector, SectorId};

use super::{
    MapState,
    field::{Caller, FieldKind, FieldValue, Written, flag_bits, to_16_bits},
    object::{List, Object, Owner, SectorPlane},
};
use crate::{arguments::Argument, math::fixed};

/// The UDMF field of each bit of `flags`, from the lowest. The first turns its bit off.
const FLAGS: &str = "flipspecial_nofloor flipspecial_ceiling triggerspecial_touch triggerspecial_headbump \
    triggerline_plane triggerline_mobj gravityflip heatwave noclipcamera invertprecip";
const FLIP_SPECIAL_FLOOR: i32 = 1;
/// Likewise for `specialflags`, where `-` is a bit that only binary maps set.
const SPECIAL_FLAGS: &str = "outerspace doublestepup nostepdown - - speedpad starpostactivator exit specialstagepit \
    returnflag redteambase blueteambase fan supertransform forcespin zoomtubestart zoomtubeend finishline ropehang \
    jumpflip gravityoverride nophysics_floor nophysics_ceiling";
/// By their numbers.
const DAMAGE_TYPES: &str =
    "None Generic Water Fire Lava Electric Spike DeathPitTilt DeathPitNoTilt Instakill SpecialStage";
const TRIGGERERS: &str = "Player AllPlayers Mobj";
const DEFAULT_FRICTION: f64 = 0.90625;
/// In `floorlightsec`.
const NO_SECTOR: i32 = -1;

/// They matter only to play, so what a script writes there is merely kept.
const PLAY_FIELDS: [&str; 6] = ["flags", "specialflags", "damagetype", "triggertag", "triggerer", "gravity"];

/// A field that a floor and a ceiling each have.
#[derive(Clone, Copy)]
enum PlaneField {
    Height,
    Picture,
    LightControl,
    /// With the key for a floor, and that for a ceiling.
    Udmf(FieldKind, [&'static str; 2]),
}

fn plane_field(name: &str) -> Option<(PlaneKind, PlaneField)> {
    let (kind, rest) = PlaneKind::BOTH.into_iter().find_map(|kind| Some((kind, name.strip_prefix(kind.name())?)))?;
    let field = match rest {
        "height" => PlaneField::Height,
        "pic" => PlaneField::Picture,
        "lightsec" => PlaneField::LightControl,
        "xoffset" => PlaneField::Udmf(FieldKind::Offset, ["xpanningfloor", "xpanningceiling"]),
        "yoffset" => PlaneField::Udmf(FieldKind::Offset, ["ypanningfloor", "ypanningceiling"]),
        "xscale" => PlaneField::Udmf(FieldKind::Scale, ["xscalefloor", "xscaleceiling"]),
        "yscale" => PlaneField::Udmf(FieldKind::Scale, ["yscalefloor", "yscaleceiling"]),
        "angle" => PlaneField::Udmf(FieldKind::Angle, ["rotationfloor", "rotationceiling"]),
        "lightlevel" => PlaneField::Udmf(FieldKind::Integer, ["lightfloor", "lightceiling"]),
        "lightabsolute" => PlaneField::Udmf(FieldKind::Flag, ["lightfloorabsolute", "lightceilingabsolute"]),
        _ => return None,
    };
    Some((kind, field))
}

fn read_play_field(fields: &Fields, name: &str) -> FieldValue {
    let number_of = |names: &str| {
        let position = names.split(' ').position(|known| Some(known) == fields.text(name));
        FieldValue::Integer(position.unwrap_or(0) as i32)
    };
    match name {
        "flags" => FieldValue::Integer(flag_bits(fields, FLAGS) ^ FLIP_SPECIAL_FLOOR),
        "specialflags" => FieldValue::Integer(flag_bits(fields, SPECIAL_FLAGS)),
        "damagetype" => number_of(DAMAGE_TYPES),
        "triggerer" => number_of(TRIGGERERS),
        "triggertag" => FieldKind::Integer.read(fields, name),
        "gravity" => FieldKind::Scale.read(fields, name),
        "friction" => FieldValue::fixed(fields.number(name).unwrap_or(DEFAULT_FRICTION)),
        _ => FieldValue::Nil,
    }
}

impl MapState {
    pub(super) fn read_sector(&self, caller: Caller, id: SectorId, name: &str) -> FieldValue {
        let sector = &self.map().sectors[id];
        if let Some(number) = self.kept(Object::Sector(id), name) {
            return FieldValue::Integer(number);
        }
        if let Some((kind, field)) = plane_field(name) {
            return self.read_plane(SectorPlane { sector: id, kind }, field);
        }
        match name {
            "lightlevel" => FieldValue::Integer(to_16_bits(sector.light)),
            "special" => FieldValue::Integer(sector.special),
            // Here alone the game gives a tag without its sign.
            "tag" => FieldValue::Integer((sector.id as u16).into()),
            "taglist" => FieldValue::Object(Object::List(List::Tags(Owner::Sector(id)))),
            "lines" => FieldValue::Object(Object::List(List::SectorLines(id))),
            "f_slope" => self.slope_of(SectorPlane { sector: id, kind: PlaneKind::Floor }),
            "c_slope" => self.slope_of(SectorPlane { sector: id, kind: PlaneKind::Ceiling }),
            "heightsec" => FieldValue::object(self.structures.height_controls.get(&id).copied().map(Object::Sector)),
            "colormap" | "camsec" => {
                caller
                    .host
                    .warn(caller.lua, &format!("sector_t.{name} is not available in wadscope, and reads as nil"));
                FieldValue::Nil
            }
            _ => read_play_field(&sector.fields, name),
        }
    }

    fn read_plane(&self, plane: SectorPlane, field: PlaneField) -> FieldValue {
        let sector = &self.map().sectors[plane.sector];
        match field {
            PlaneField::Height => FieldValue::fixed(sector.height(plane.kind)),
            PlaneField::Picture => FieldValue::Text(sector.flat(plane.kind).map_or("-", Name::as_str).into()),
            PlaneField::LightControl => {
                let control = self.structures.light_controls.get(&plane);
                FieldValue::Integer(control.map_or(NO_SECTOR, |control| control.0.cast_signed()))
            }
            PlaneField::Udmf(kind, keys) => kind.read(&sector.fields, keys[plane.kind as usize]),
        }
    }

    /// `name` is not the argument's when the write comes through a 3D floor.
    pub(super) fn write_sector(
        &mut self,
        caller: Caller,
        id: SectorId,
        name: &str,
        argument: Argument,
    ) -> Result<Written> {
        if let Some((kind, field)) = plane_field(name) {
            return self.write_plane(caller, SectorPlane { sector: id, kind }, field, argument);
        }
        if PLAY_FIELDS.contains(&name) {
            self.keep(Object::Sector(id), name, argument.integer()?);
            return Ok(Written::Accepted);
        }
        let sector = &self.map().sectors[id];
        let (old, set): (i32, fn(&mut Sector, i32)) = match name {
            "lightlevel" => (sector.light, |sector, light| sector.light = light),
            "special" => (sector.special, |sector, special| sector.special = special),
            "tag" => (sector.id, |sector, tag| sector.id = tag),
            _ => return Ok(Written::Refused),
        };
        let new = to_16_bits(argument.integer()?);
        if new != to_16_bits(old) {
            set(self.sector_mut(id), new);
        }
        Ok(Written::Accepted)
    }

    fn write_plane(
        &mut self,
        caller: Caller,
        plane: SectorPlane,
        field: PlaneField,
        argument: Argument,
    ) -> Result<Written> {
        let sector = &self.map().sectors[plane.sector];
        match field {
            PlaneField::Height => {
                let height = fixed::to_units(argument.integer()?);
                if height != sector.height(plane.kind) {
                    self.sector_mut(plane.sector).set_height(plane.kind, height);
                }
            }
            PlaneField::Picture => {
                let flat = argument.texture_name()?;
                if flat.as_ref() != sector.flat(plane.kind) {
                    self.sector_mut(plane.sector).set_flat(plane.kind, flat);
                }
            }
            PlaneField::LightControl => {
                self.keep(Object::Sector(plane.sector), argument.name, argument.integer()?);
                caller.warn_undrawn(Object::Sector(plane.sector), argument.name);
            }
            PlaneField::Udmf(kind, keys) => {
                let key = keys[plane.kind as usize];
                if let Some(value) = kind.changed_value(&sector.fields, key, argument)? {
                    self.sector_mut(plane.sector).fields.set(key, value);
                }
            }
        }
        Ok(Written::Accepted)
    }
}
