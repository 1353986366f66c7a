//! The UDMF fields that move, turn and light a sector's flats.

use glam::DVec2;
use wadscope_wad::{PlaneKind, SectorId};

use super::{LightLevel, Model};
use crate::math::PerPlane;

pub(crate) struct FlatKeys {
    pub(crate) panning: [&'static str; 2],
    pub(crate) scale: [&'static str; 2],
    pub(crate) rotation: &'static str,
    light: &'static str,
    light_is_absolute: &'static str,
}

const KEYS: PerPlane<FlatKeys> = PerPlane {
    floor: FlatKeys {
        panning: ["xpanningfloor", "ypanningfloor"],
        scale: ["xscalefloor", "yscalefloor"],
        rotation: "rotationfloor",
        light: "lightfloor",
        light_is_absolute: "lightfloorabsolute",
    },
    ceiling: FlatKeys {
        panning: ["xpanningceiling", "ypanningceiling"],
        scale: ["xscaleceiling", "yscaleceiling"],
        rotation: "rotationceiling",
        light: "lightceiling",
        light_is_absolute: "lightceilingabsolute",
    },
};

impl FlatKeys {
    pub(crate) fn of(kind: PlaneKind) -> &'static Self {
        &KEYS[kind]
    }
}

pub(crate) fn is_flat_field(key: &str) -> bool {
    [&KEYS.floor, &KEYS.ceiling].iter().any(|keys| {
        [keys.rotation, keys.light, keys.light_is_absolute].contains(&key)
            || keys.panning.contains(&key)
            || keys.scale.contains(&key)
    })
}

/// How a flat lies: `scale * rotated(x, -y) + offset`, in texels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FlatAlignment {
    pub(crate) offset: DVec2,
    pub(crate) scale: DVec2,
    pub(crate) radians: f64,
}

/// Zero counts as 1, and the rest is kept to what the games' fixed point can hold.
pub(crate) fn usable_scale(scale: DVec2) -> DVec2 {
    scale.map(|scale| if scale == 0.0 { 1.0 } else { scale.abs().clamp(1.0 / 65536.0, 32768.0).copysign(scale) })
}

impl Model {
    pub(crate) fn flat_alignment(&self, sector: SectorId, kind: PlaneKind) -> FlatAlignment {
        if let Some(aligned) = &self.effects.sectors[sector].alignment[kind] {
            return **aligned;
        }
        let keys = &KEYS[kind];
        let fields = &self.map.sectors[sector].fields;
        let scale = usable_scale(keys.scale.map(|key| fields.number(key).unwrap_or(1.0)).into());
        let panning = DVec2::from(keys.panning.map(|key| fields.number(key).unwrap_or(0.0)));
        FlatAlignment {
            offset: if self.rules.flats.pans_before_scaling { panning * scale } else { panning },
            scale,
            radians: fields.number(keys.rotation).unwrap_or(0.0).to_radians(),
        }
    }

    /// The light of a flat that takes its looks from `sector`, in a place whose light is `around`.
    pub(crate) fn flat_light(&self, sector: SectorId, kind: PlaneKind, around: LightLevel) -> LightLevel {
        let fields = &self.map.sectors[sector].fields;
        let amount = fields.integer(KEYS[kind].light).unwrap_or(0);
        match self.effects.sectors[sector].lit_by[kind] {
            _ if fields.flag(KEYS[kind].light_is_absolute) => LightLevel::fixed(amount),
            Some(source) if around.source == Some(sector) => LightLevel::of(source).plus(amount),
            _ => around.plus(amount),
        }
    }
}
