//! The lines that make a sector's light pulse, flicker or blink.

use super::{Action, Lowering};
use crate::specials::{
    LightEffect,
    srb2::{
        self, blink,
        lights::{LightRange, Rhythm},
    },
};

pub(super) fn lower(lowering: &mut Lowering, action: &Action) {
    let range = |first, uses_own: bool, second| LightRange { first, second: (!uses_own).then_some(second) };
    let effect = match (action.special, action.args) {
        (srb2::PULSE_LIGHT, [_, speed, first, uses_own, second]) => {
            LightEffect::Srb2(Rhythm::Pulse { speed }, range(first, uses_own != 0, second))
        }
        (srb2::FLICKER_LIGHT, [_, interval, first, uses_own, second]) => {
            LightEffect::Srb2(Rhythm::Flicker { interval }, range(first, uses_own != 0, second))
        }
        (srb2::BLINK_LIGHT, [_, dark_tics, bright_tics, first, flags]) => {
            let rhythm = Rhythm::Blink { dark_tics, bright_tics, in_step: flags & blink::IN_STEP != 0 };
            LightEffect::Srb2(rhythm, range(first, flags & blink::USES_OWN_LIGHT != 0, action.sixth_argument))
        }
        _ => return,
    };
    for sector in lowering.tagged_sectors(action.args[0]) {
        lowering.effects.light_effects.insert(sector, effect);
    }
}
