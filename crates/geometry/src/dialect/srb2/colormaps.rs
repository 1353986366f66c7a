//! SRB2's colormaps: coloured light, and the colour that darkness fades to.

use glam::Vec3;
use wadscope_wad::{Face, Fields, Side, Slot, Tint};

use super::{Action, Lowering, is_binary};
use crate::dialect::lowering::colour;

const FULL_ALPHA: i32 = 25;
const FIELDS: [&str; 8] = [
    "lightcolor",
    "lightalpha",
    "fadecolor",
    "fadealpha",
    "fadestart",
    "fadeend",
    "colormapfog",
    "colormapfadesprites",
];

pub(super) fn lower(lowering: &mut Lowering, actions: &[Action]) {
    let map = lowering.map;
    for (id, sector) in
        map.sectors.entries().filter(|(_, sector)| sector.fields.iter().any(|(key, _)| FIELDS.contains(&key)))
    {
        lowering.room(id).tint = lowering.scenery.add_tint(from_fields(&sector.fields));
    }
    for action in actions.iter().filter(|action| action.special == 606) {
        let tint = match map.side(action.line, Face::Front) {
            Some(side) if is_binary(map) => lowering.scenery.add_tint(from_names(side)),
            _ => {
                lowering
                    .room(lowering.scenery.tags.sectors(action.args[1]).first().copied().unwrap_or(action.front))
                    .tint
            }
        };
        for target in lowering
            .tagged(action.args[0])
            .into_iter()
            .filter(|target| !map.sectors[*target].fields.flag("colormapprotected"))
        {
            lowering.room(target).tint = tint;
        }
    }
}

fn tint((light, alpha): (i32, i32), fade: i32, [start, end]: [i32; 2]) -> Tint {
    let strength = alpha.clamp(0, FULL_ALPHA) as f32 / FULL_ALPHA as f32;
    let start = start.clamp(0, 30);
    Tint {
        keep: Vec3::splat(1.0 - strength),
        wash: colour(light) * strength,
        fade: colour(fade),
        fade_rows: [start as u8, end.clamp(start + 1, 31) as u8],
    }
}

fn from_fields(fields: &Fields) -> Tint {
    let number = |key, default| fields.integer(key).unwrap_or(default);
    tint(
        (number("lightcolor", 0), number("lightalpha", FULL_ALPHA)),
        number("fadecolor", 0),
        [number("fadestart", 0), number("fadeend", 31)],
    )
}

/// The upper texture spells the light as `#RRGGBBa`, the lower the fade, and the middle its rows as `#Fssee`.
fn from_names(side: &Side) -> Tint {
    let spelt = |slot| side.texture(slot).and_then(|name| name.strip_prefix('#'));
    let rgba = |slot| {
        let text = spelt(slot)?;
        let alpha = match text.as_bytes().get(6) {
            Some(letter @ b'A'..=b'Z') => i32::from(letter - b'A'),
            _ => FULL_ALPHA,
        };
        Some((i32::from_str_radix(text.get(..6)?, 16).ok()?, alpha))
    };
    let row = |range: std::ops::Range<usize>, default| {
        spelt(Slot::Middle).and_then(|text| text.get(range)?.parse().ok()).unwrap_or(default)
    };
    tint(
        rgba(Slot::Upper).unwrap_or((0, 0)),
        rgba(Slot::Lower).map_or(0, |(fade, _)| fade),
        [row(1..3, 0), row(3..5, 31)],
    )
}
