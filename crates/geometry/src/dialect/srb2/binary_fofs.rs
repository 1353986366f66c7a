//! A binary map's many kinds of 3D floor, as UDMF's few.

use std::ops::Range;

use wadscope_wad::{Face, Slot};

use super::binary::Renumbered;
use crate::{
    dialect::lowering::{ControlLine, Lowering},
    specials::srb2::{
        LineFlag,
        binary::{fof::*, has, when},
        fof::{
            self as udmf,
            appearance::{INSIDES, NO_PLANES, NO_SHADOW, NO_SIDES, SPLAT},
            crumbling, custom, water,
        },
    },
};

const OPAQUE: i32 = 255;
const DEFAULT_ALPHA: i32 = 128;
/// The custom flags that both formats number alike.
const SHARED_CUSTOM_FLAGS: u32 = 0x0FFF_FFFF;
const BINARY_COLORMAP_ONLY: u32 = 0x8000_0000;

struct Translucency {
    alpha: i32,
    blend_mode: i32,
    is_splat: bool,
}

/// A front upper texture such as `#127` or `#2551` spells an alpha and a blend mode. The highest alpha means holes.
fn spelt_translucency(lowering: &mut Lowering, control: ControlLine) -> Translucency {
    let name = lowering.control_side(control.id, Face::Front).and_then(|side| side.texture(Slot::Upper));
    let number = |digits: Range<usize>| name?.strip_prefix('#')?.get(digits)?.parse::<i32>().ok();
    let alpha = number(0..3).map_or(DEFAULT_ALPHA, |alpha| alpha + 1);
    Translucency { alpha: alpha.min(OPAQUE), blend_mode: number(3..4).unwrap_or(0), is_splat: alpha > OPAQUE }
}

/// The back upper texture spells them in hexadecimal.
fn custom_flags(lowering: &mut Lowering, control: ControlLine) -> i32 {
    let name = lowering.control_side(control.id, Face::Back).and_then(|side| side.texture(Slot::Upper));
    let flags = name.and_then(|name| u32::from_str_radix(name, 16).ok()).unwrap_or(0);
    (flags & SHARED_CUSTOM_FLAGS) as i32 | when(flags & BINARY_COLORMAP_ONLY != 0, custom::COLORMAP_ONLY)
}

pub(super) fn renumber(lowering: &mut Lowering, control: ControlLine) -> Renumbered {
    let line = control.line;
    let special = line.special;
    let custom_flags = if special == CUSTOM { custom_flags(lowering, control) } else { 0 };
    let Translucency { alpha, blend_mode, is_splat } =
        if TRANSLUCENT.contains(&special) || custom_flags & custom::TRANSLUCENT != 0 {
            spelt_translucency(lowering, control)
        } else {
            Translucency { alpha: OPAQUE, blend_mode: 0, is_splat: false }
        };
    let is_splat = is_splat || has(line, LineFlag::Effect6);
    let no_climb = has(line, LineFlag::NoClimb);
    let with_flags = |special, flags, more_flags| (special, [line.id, alpha, blend_mode, flags, more_flags]);
    let with_appearance = |special, appearance: i32| with_flags(special, appearance | when(is_splat, SPLAT), 0);
    let solid = |appearance| with_appearance(udmf::SOLID, appearance);
    match special {
        SOLID => solid(0),
        SOLID_SHADOWLESS => solid(NO_SHADOW),
        SOLID_TRANSLUCENT => solid(NO_SHADOW | when(no_climb, INSIDES)),
        SOLID_SIDES_ONLY => solid(NO_PLANES | NO_SHADOW),
        SOLID_NO_SIDES => solid(NO_SIDES | when(!no_climb, NO_SHADOW)),
        SOLID_INVISIBLE | RISING_INVISIBLE => solid(NO_PLANES | NO_SIDES | NO_SHADOW),
        WATER..=GOO_NO_SIDES => {
            let lacks_sides = matches!(special, WATER_NO_SIDES | WATER_TRANSLUCENT_NO_SIDES | GOO_NO_SIDES);
            let flags = when(lacks_sides, water::NO_SIDES)
                | when(no_climb, water::DOUBLE_SHADOW)
                | when(has(line, LineFlag::SolidMiddle), water::COLORMAP_ONLY)
                | when(is_splat, water::SPLAT);
            with_flags(udmf::WATER, flags, 0)
        }
        PLATFORM | REVERSE_PLATFORM => solid(when(no_climb, NO_SHADOW)),
        PLATFORM_TRANSLUCENT | REVERSE_PLATFORM_TRANSLUCENT => solid(when(no_climb, INSIDES | NO_SHADOW)),
        PLATFORM_TRANSLUCENT_NO_SIDES | REVERSE_PLATFORM_TRANSLUCENT_NO_SIDES => {
            solid(NO_SIDES | when(no_climb, INSIDES | NO_SHADOW))
        }
        WALLS_ONLY => solid(NO_PLANES),
        FIRST_BOBBING..=LAST_BOBBING => with_flags(udmf::AIR_BOBBING, 0, 0),
        FIRST_CRUMBLING..=LAST_CRUMBLING => {
            let is_platform = (CRUMBLING_PLATFORM..=CRUMBLING_PLATFORM_TRANSLUCENT_FOR_GOOD).contains(&special);
            let more_flags = when(is_platform && no_climb, crumbling::NO_SHADOW) | when(is_splat, crumbling::SPLAT);
            with_flags(udmf::CRUMBLING, when(is_platform, crumbling::PASSABLE_FROM_BELOW), more_flags)
        }
        RISING => with_appearance(udmf::RISING, 0),
        RISING_SHADOWLESS | RISING_TRANSLUCENT => with_appearance(udmf::RISING, NO_SHADOW),
        RISING_PLATFORM | RISING_PLATFORM_TRANSLUCENT => {
            with_appearance(udmf::RISING, INSIDES | when(no_climb, NO_SHADOW))
        }
        LIGHT_BLOCK | HALF_LIGHT_BLOCK => (udmf::LIGHT_BLOCK, [line.id, (special == HALF_LIGHT_BLOCK).into(), 0, 0, 0]),
        INTANGIBLE => with_appearance(udmf::INTANGIBLE, 0),
        INTANGIBLE_TRANSLUCENT => with_appearance(udmf::INTANGIBLE, INSIDES | when(!no_climb, NO_SHADOW)),
        INTANGIBLE_SIDES_ONLY => with_appearance(udmf::INTANGIBLE, NO_PLANES | when(!no_climb, NO_SHADOW)),
        ITEM_BLOCK => {
            (udmf::ITEM_BLOCK, [line.id, when(has(line, LineFlag::SkewSteps), udmf::ITEM_BLOCK_INVISIBLE), 0, 0, 0])
        }
        SHATTERING..=SPIN_BUSTABLE_TRANSLUCENT => with_flags(udmf::BUSTABLE, 0, when(is_splat, udmf::BUSTABLE_SPLAT)),
        LASER => with_flags(udmf::LASER, when(is_splat, udmf::LASER_SPLAT), 0),
        CUSTOM => with_flags(udmf::CUSTOM, custom_flags | when(is_splat, custom::SPLAT), 0),
        _ => with_flags(special, 0, 0),
    }
}
