//! The executors that change SRB2's lights, pictures and colormaps, and that show and fade its FOFs.

use super::{Call, duration, numbers::*, tagged};
use crate::specials::{
    Duration, FlatSource, Floor3dAction, LightAction, LightCycle, LightGoal, LineAction, TextureCopy,
    srb2::{faces_named_by, lights, planes_named_by},
    units::tics,
};

pub(super) fn light(Call { special, args }: Call) -> Option<LightAction> {
    const SECTOR_LIGHT: i32 = 0;
    const LEAVES_SECTOR_LIGHT: i32 = 1;
    let level = |level, flags: i32| if flags & RELATIVE != 0 { LightGoal::Plus(level) } else { LightGoal::Of(level) };
    Some(match (special, args) {
        (COPY_LIGHT, [_, flags, ..]) if flags & LEAVES_SECTOR_LIGHT == 0 => LightAction::set(LightGoal::OfLine),
        (SET_LIGHT, [_, value, SECTOR_LIGHT, flags, ..]) => LightAction::set(level(value, flags)),
        (FADE_LIGHT, [_, value, speed, flags, ..]) => {
            LightAction::Fade(level(value, flags), duration(speed, flags, 1.0))
        }
        (START_FLICKER | START_PULSE | START_BLINK, [_, settings @ .., _]) => {
            let (rhythm, range) = lights::decode(special, settings)?;
            LightAction::Cycle(LightCycle::Srb2(rhythm, range))
        }
        (STOP_LIGHT, _) => LightAction::Stop,
        _ => return None,
    })
}

pub(super) fn floor_3d(Call { special, args }: Call) -> Option<LineAction> {
    const OPAQUE: f64 = 255.0;
    let fade = |alpha: i32, flags: i32, duration, vanishes| Floor3dAction::Fade {
        alpha: f64::from(alpha) / OPAQUE,
        is_relative: flags & RELATIVE != 0,
        duration,
        vanishes,
    };
    let action = match (special, args) {
        (BLINKING_FOF, [line_tag, control_tag, shown, hidden, delay, ..]) => {
            let [shown, hidden, delay] = [shown, hidden, delay].map(i32::unsigned_abs);
            return Some(LineAction::BlinkFloors3d { line_tag, control_tag, shown, hidden, delay });
        }
        (SHOW_FOF, [_, _, shown, ..]) => Floor3dAction::Show(shown != 0),
        (SET_FOF_ALPHA, [_, _, alpha, flags, ..]) => fade(alpha, flags, Duration::Tics(0), false),
        (FADE_FOF, [_, _, alpha, speed, flags, ..]) => {
            fade(alpha, flags, duration(speed, flags, 1.0 / OPAQUE), flags & FADE_KEEPS_EXISTING == 0)
        }
        _ => return None,
    };
    Some(LineAction::Floor3d { holders: tagged(args[0]), control_tag: args[1], action })
}

pub(super) fn pictures_or_colormap(Call { special, args }: Call) -> Option<LineAction> {
    let colormap = |source_tag, tics| LineAction::Colormap { sectors: tagged(args[0]), source_tag, tics };
    Some(match (special, args) {
        (SET_FLATS, [tag, planes, ..]) => LineAction::CopyFlats(tagged(tag), planes_named_by(planes), FlatSource::Line),
        (SET_TEXTURES, [tag, sides, only_present, back_from_back, ..]) => {
            let faces = faces_named_by(sides);
            let copy = TextureCopy { faces, only_present: only_present != 0, back_from_back: back_from_back != 0 };
            LineAction::CopyTextures(tag, copy)
        }
        (SET_COLORMAP, [_, source_tag, flags, ..]) if flags & RELATIVE == 0 => colormap(source_tag, 0),
        (FADE_COLORMAP, [_, source_tag, time, flags, ..]) if flags & RELATIVE == 0 => colormap(source_tag, tics(time)),
        _ => return None,
    })
}
