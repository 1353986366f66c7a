//! The `FOF_` flags that scripts read from a 3D floor, which follow from its line's special and arguments.

use super::field::toggled;

const EXISTS: i32 = 1;
const BLOCKS_PLAYER: i32 = 1 << 1;
const BLOCKS_OTHERS: i32 = 1 << 2;
const SIDES: i32 = 1 << 3;
const PLANES: i32 = 1 << 4;
const SWIMMABLE: i32 = 1 << 5;
const NO_SHADE: i32 = 1 << 6;
const CUTS_SOLIDS: i32 = 1 << 7;
const CUTS_EXTRA: i32 = 1 << 8;
const CUTS_SPRITES: i32 = 1 << 9;
const BOTH_PLANES: i32 = 1 << 10;
const EXTRA: i32 = 1 << 11;
const TRANSLUCENT: i32 = 1 << 12;
const FOG: i32 = 1 << 13;
const INNER_PLANES: i32 = 1 << 14;
const BOTH_SIDES: i32 = 1 << 15;
const INNER_SIDES: i32 = 1 << 16;
const DOUBLE_SHADOW: i32 = 1 << 17;
const FLOATS: i32 = 1 << 18;
const NO_RETURN: i32 = 1 << 19;
const CRUMBLES: i32 = 1 << 20;
const GOO: i32 = 1 << 21;
const ITEM_BLOCK: i32 = 1 << 22;
const BUSTABLE: i32 = 1 << 23;
const QUICKSAND: i32 = 1 << 24;
const PLATFORM: i32 = 1 << 25;
const REVERSE_PLATFORM: i32 = 1 << 26;
const RIPPLES: i32 = 1 << 27;
const COLORMAP_ONLY: i32 = 1 << 28;
const BOUNCY: i32 = 1 << 29;
const SPLAT: i32 = 1 << 30;

const SOLID: i32 = BLOCKS_PLAYER | BLOCKS_OTHERS;
const DRAWN: i32 = SIDES | PLANES;
const BLOCK: i32 = EXISTS | SOLID | DRAWN;
const CUTS_LEVEL: i32 = CUTS_SOLIDS | CUTS_EXTRA;
const SEE_THROUGH: i32 = CUTS_EXTRA | EXTRA;

/// The line specials, in UDMF's numbers.
mod special {
    pub(super) const SOLID: i32 = 100;
    pub(super) const WATER: i32 = 120;
    pub(super) const AIR_BOBBING: i32 = 150;
    pub(super) const WATER_BOBBING: i32 = 160;
    pub(super) const CRUMBLING: i32 = 170;
    pub(super) const RISING: i32 = 190;
    pub(super) const LIGHT_BLOCK: i32 = 200;
    pub(super) const FOG_BLOCK: i32 = 202;
    pub(super) const INTANGIBLE: i32 = 220;
    pub(super) const ITEM_BLOCK: i32 = 250;
    pub(super) const THWOMP: i32 = 251;
    pub(super) const BUSTABLE: i32 = 254;
    pub(super) const QUICKSAND: i32 = 257;
    pub(super) const LASER: i32 = 258;
    pub(super) const CUSTOM: i32 = 259;

    /// Those whose second and third arguments are an alpha and a blend mode.
    pub(super) const BLENDED: [i32; 8] = [SOLID, WATER, CRUMBLING, RISING, INTANGIBLE, BUSTABLE, LASER, CUSTOM];
}

// For an argument that is a set of options, the flag that each bit toggles, from the lowest bit.
const APPEARANCE: [i32; 6] = [PLANES, SIDES, 0, 0, NO_SHADE, SPLAT];
const TANGIBILITY: [i32; 4] = [REVERSE_PLATFORM, PLATFORM, BLOCKS_PLAYER, BLOCKS_OTHERS];
const WATER_OPTIONS: [i32; 6] = [SIDES | BOTH_SIDES, DOUBLE_SHADOW, COLORMAP_ONLY, RIPPLES, GOO, SPLAT];
const CRUMBLING_OPTIONS: [i32; 5] = [NO_SHADE, NO_RETURN, 0, FLOATS, SPLAT];
const ITEM_BLOCK_OPTIONS: [i32; 2] = [GOO, SOLID | DRAWN | CUTS_LEVEL];
const BUSTABLE_OPTIONS: [i32; 4] = [0, 0, 0, SPLAT];
const LASER_OPTIONS: [i32; 2] = [0, SPLAT];

// The bits of an appearance that depend on which faces are drawn.
const APPEARANCE_INSIDES: i32 = 4;
const APPEARANCE_ONLY_INSIDES: i32 = 8;

const OPAQUE: i32 = 255;
/// `BT_TOUCH`, `BT_SPINBUST`, `BT_REGULAR` and `BT_STRONG` are 0 to 3.
const BUST_BY_TOUCH: i32 = 0;
const BUST_REGULAR: i32 = 2;
/// `FB_PUSHABLES`, `FB_EXECUTOR` and `FB_ONLYBOTTOM`.
const BUST_FLAGS: i32 = 7;
const BUST_ONLY_FROM_BELOW: i32 = 4;

/// The deprecated `FF_` flags have the same bits up to here.
const SHARED_WITH_OLD: i32 = RIPPLES - 1;
const OLD_SHATTERS_FROM_BELOW: i32 = GOO;
/// By the bust type.
const OLD_BUST_TYPES: [i32; 4] = [1 << 27, 1 << 28, 0, 1 << 29];
const OLD_RIPPLES: i32 = 1 << 30;
const OLD_COLORMAP_ONLY: i32 = 1 << 31;

/// The numbers of a 3D floor that are its own, and not its control sector's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct FofSettings {
    pub(super) flags: i32,
    pub(super) alpha: i32,
    /// An `AST_` constant.
    pub(super) blend_mode: i32,
    pub(super) bust_type: i32,
    pub(super) bust_flags: i32,
}

impl FofSettings {
    pub(super) fn new(special: i32, args: [i32; 5]) -> Self {
        let mut settings = Self { flags: 0, alpha: OPAQUE, blend_mode: 0, bust_type: BUST_BY_TOUCH, bust_flags: 0 };
        if special::BLENDED.contains(&special) {
            settings.alpha = args[1].clamp(0, OPAQUE);
            // From additive to modulating, the constants are one more than the argument.
            settings.blend_mode = if (1..=4).contains(&args[2]) { args[2] + 1 } else { 0 };
        }
        if special == special::BUSTABLE {
            let is_known = usize::try_from(args[3]).is_ok_and(|bust_type| bust_type < OLD_BUST_TYPES.len());
            settings.bust_type = if is_known { args[3] } else { BUST_REGULAR };
            settings.bust_flags = args[4] & BUST_FLAGS;
        }
        settings.flags = settings.initial_flags(special, args);
        if settings.is_see_through(settings.flags) {
            settings.flags |= TRANSLUCENT;
        }
        settings
    }

    fn initial_flags(&self, special: i32, args: [i32; 5]) -> i32 {
        let [_, second, _, fourth, fifth] = args;
        match special {
            special::SOLID | special::RISING => {
                let flags = toggled(with_appearance(BLOCK, fourth), fifth, &TANGIBILITY);
                if flags & DRAWN == 0 { flags } else { flags | self.cuts(flags) }
            }
            special::INTANGIBLE => {
                with_appearance(EXISTS | DRAWN | SEE_THROUGH | CUTS_SPRITES, fourth ^ APPEARANCE_INSIDES)
            }
            special::WATER => {
                let both_faces = DRAWN | BOTH_PLANES | BOTH_SIDES;
                toggled(EXISTS | SWIMMABLE | RIPPLES | both_faces | SEE_THROUGH | CUTS_SPRITES, fourth, &WATER_OPTIONS)
            }
            special::CRUMBLING => {
                let flags = toggled(toggled(BLOCK | CRUMBLES, fourth, &TANGIBILITY), fifth, &CRUMBLING_OPTIONS);
                match self.cuts(flags) {
                    0 => flags | BOTH_PLANES | BOTH_SIDES,
                    cuts => flags | cuts,
                }
            }
            special::BUSTABLE => {
                let breaks_at_a_touch = self.bust_type == BUST_BY_TOUCH && self.bust_flags & BUST_ONLY_FROM_BELOW == 0;
                let flags = toggled(BLOCK | BUSTABLE, fifth, &BUSTABLE_OPTIONS);
                if breaks_at_a_touch { flags & !BLOCKS_PLAYER } else { flags }
            }
            special::AIR_BOBBING => BLOCK,
            special::WATER_BOBBING => BLOCK | FLOATS,
            special::THWOMP => BLOCK | CUTS_LEVEL,
            special::ITEM_BLOCK => toggled(BLOCK | CUTS_LEVEL | ITEM_BLOCK, second, &ITEM_BLOCK_OPTIONS),
            special::LIGHT_BLOCK => EXISTS | CUTS_SPRITES | if second == 0 { DOUBLE_SHADOW } else { 0 },
            special::FOG_BLOCK => {
                EXISTS | DRAWN | FOG | INNER_PLANES | INNER_SIDES | SEE_THROUGH | DOUBLE_SHADOW | CUTS_SPRITES
            }
            special::QUICKSAND => {
                EXISTS | DRAWN | QUICKSAND | BOTH_SIDES | CUTS_SPRITES | if second == 0 { RIPPLES } else { 0 }
            }
            special::LASER => toggled(EXISTS | DRAWN | NO_SHADE | SEE_THROUGH | TRANSLUCENT, fourth, &LASER_OPTIONS),
            special::CUSTOM => fourth,
            _ => EXISTS | NO_SHADE,
        }
    }

    fn is_see_through(&self, flags: i32) -> bool {
        self.alpha < OPAQUE || flags & SPLAT != 0
    }

    /// What a solid one hides of the walls and 3D floors inside it. It hides nothing if a player can get in.
    fn cuts(&self, flags: i32) -> i32 {
        let can_be_entered = flags & (PLATFORM | REVERSE_PLATFORM) != 0 || flags & BLOCKS_PLAYER == 0;
        if self.is_see_through(flags) {
            SEE_THROUGH
        } else if can_be_entered {
            0
        } else {
            CUTS_LEVEL
        }
    }

    pub(super) fn old_flags(&self) -> i32 {
        let moved = |flags: i32, flag: i32, old_flag: i32| if flags & flag != 0 { old_flag } else { 0 };
        self.flags & SHARED_WITH_OLD
            | moved(self.flags, RIPPLES, OLD_RIPPLES)
            | moved(self.flags, COLORMAP_ONLY, OLD_COLORMAP_ONLY)
            | moved(self.bust_flags, BUST_ONLY_FROM_BELOW, OLD_SHATTERS_FROM_BELOW)
            | OLD_BUST_TYPES[self.bust_type as usize]
    }

    pub(super) fn set_old_flags(&mut self, old_flags: i32) {
        let moved = |old_flag: i32, flag: i32| if old_flags & old_flag != 0 { flag } else { 0 };
        self.flags = old_flags & SHARED_WITH_OLD
            | self.flags & (BOUNCY | SPLAT)
            | moved(OLD_RIPPLES, RIPPLES)
            | moved(OLD_COLORMAP_ONLY, COLORMAP_ONLY);
        self.bust_flags =
            self.bust_flags & !BUST_ONLY_FROM_BELOW | moved(OLD_SHATTERS_FROM_BELOW, BUST_ONLY_FROM_BELOW);
        let bust_type = OLD_BUST_TYPES.iter().position(|old_flag| old_flags & old_flag != 0);
        self.bust_type = bust_type.map_or(BUST_REGULAR, |bust_type| bust_type as i32);
    }
}

fn with_appearance(flags: i32, appearance: i32) -> i32 {
    let mut flags = toggled(flags, appearance, &APPEARANCE);
    for (faces, both, inner) in [(PLANES, BOTH_PLANES, INNER_PLANES), (SIDES, BOTH_SIDES, INNER_SIDES)] {
        if flags & faces != 0 && appearance & APPEARANCE_INSIDES != 0 {
            flags |= both;
        }
        if flags & faces != 0 && appearance & APPEARANCE_ONLY_INSIDES != 0 {
            flags |= inner;
        }
    }
    flags
}
