//! How one game differs from another, as data. `dialect/rules.rs` fills it in.

use wadscope_wad::{LevelInfo, Line, Name, PlaneKind, Side, Thing, limits};

use super::LightCurve;
use crate::specials::{
    Specials,
    srb2::{
        self, LineFlag,
        binary::PackedOffset,
        items::{self, Pattern},
    },
    things::ThingTable,
};

/// SRB2 has two renderers, which disagree. For the other games, the software one lacks glows, brightmaps and gradients.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameRenderer {
    OpenGl,
    Software,
}

#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct GameRules {
    /// The renderer that is followed even where it falls short of a document.
    pub drawn_as: Option<GameRenderer>,
    /// A texel is a hole or solid, and nothing between.
    pub has_solid_texels: bool,
    pub light: LightCurve,
    /// How much taller than wide a map unit looks.
    pub pixel_aspect: f64,
    /// Its things are placed for some skills and modes and not for others.
    pub has_skills: bool,
    /// Glows, brightmaps and gradients are drawn, which no software renderer does.
    pub(crate) has_hardware_effects: bool,
    pub(crate) specials: Specials,
    pub(crate) walls: WallRules,
    pub(crate) flats: FlatRules,
    pub(crate) things: ThingRules,
    pub(crate) player: PlayerRules,
    /// What the game shows and wadscope does not.
    pub(crate) undrawn: &'static [Feature],
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct WallRules {
    pub(crate) fake_contrast: FakeContrast,
    pub(crate) edges: EdgeRule,
    /// A two-sided middle texture is cut to its opening, with or without `clipmidtex`.
    pub(crate) always_clips_middles: bool,
    /// A 3D floor whose control side has no texture shows the first that was loaded, rather than no sides.
    pub(crate) bare_floor_3d_shows_first_texture: bool,
    /// Textures can follow slopes: middle ones unless a line has `noskew`, upper and lower ones if it has `skewtd`.
    pub(crate) can_skew: bool,
    /// An unpegged lower texture carries on from the ceiling, rather than starting at the floor.
    pub(crate) unpegged_lower_follows_ceiling: bool,
    /// The fields that light, colour and skew single parts count: `light_top`, `color_floor`, `skew_top` and their kin.
    pub(crate) has_part_fields: bool,
    /// A side with a light level of its own has fake contrast too.
    pub(crate) contrasts_absolute_light: bool,
    /// In fog a side has no fake contrast, and without `lightfog` adds nothing to its sector's light.
    pub(crate) light_yields_to_fog: bool,
    /// In a 3D floor's shadow a side's own light counts for nothing.
    pub(crate) light_yields_to_shadows: bool,
    /// A negative x scale mirrors the x offset too.
    pub(crate) mirrors_offset: bool,
    pub(crate) middle_peg: MiddlePeg,
    /// `wrapmidtex` stacks as many copies as fill the opening, rather than tiling without end.
    pub(crate) wraps_whole_copies: bool,
    pub(crate) floor_3d_sides: Floor3dSideRule,
    /// SRB2's flags are bits of a line's flags, and a side's x offset may hold a repeat count.
    pub(crate) is_srb2_binary: bool,
    /// A line is two-sided by its flag, whatever sides it has.
    pub(crate) trusts_two_sided_flag: bool,
}

/// Walls along x are darkened and walls along y brightened, by this many levels, to set corners off.
#[derive(Debug, Clone, Copy)]
pub(crate) enum FakeContrast {
    /// Only those that lie exactly so, unless the map asks for smooth lighting. It may set other levels too.
    OnAxes(i32),
    /// Every wall, in proportion to its angle. A colormap switches it off.
    ByAngle(i32),
}

/// How edge textures are drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum EdgeRule {
    AsDocumented,
    AsGame(GameRenderer),
    /// The game has none.
    Absent,
}

/// What makes a two-sided middle texture stand on the floor, rather than hang from the ceiling.
#[derive(Debug, Clone, Copy)]
pub(crate) enum MiddlePeg {
    LowerUnpegged,
    MidpegFlag,
    /// One of those two, but not both.
    EitherFlag,
}

/// How the texture on the side of a 3D floor is placed.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Floor3dSideRule {
    /// It hangs from the nominal top, and the offsets of both lines add up.
    Fixed,
    /// Line flags choose the peg, and `skewtd` makes it follow slopes.
    SkewedByFlag,
    /// Likewise, with the upper-unpegged flag in place of `skewtd`.
    SkewedByUpperUnpegged,
}

impl WallRules {
    pub(crate) fn has_flag(&self, line: &Line, flag: LineFlag) -> bool {
        if self.is_srb2_binary { srb2::binary::has(line, flag) } else { line.fields.flag(flag.udmf_key()) }
    }

    pub(crate) fn packed_offset(&self, line: &Line, side: &Side) -> Option<PackedOffset> {
        self.is_srb2_binary.then(|| PackedOffset::of(line, side)).flatten()
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FlatRules {
    /// The flat that stands for the sky.
    pub(crate) sky: &'static str,
    /// The wall between two sky floors is left out, as the wall between two sky ceilings always is.
    pub(crate) sky_floors_are_open: bool,
    /// Panning and scrolling are in map units, not texels.
    pub(crate) pans_before_scaling: bool,
    /// A scroller moves a rotated flat along the map's axes. Otherwise it is turned as ZDoom turns it.
    pub(crate) scrolls_along_map: bool,
    /// Where an upper or lower texture is missing, the flat behind is drawn on over the gap.
    pub(crate) bleeds: bool,
}

impl FlatRules {
    pub(crate) fn is_sky(&self, info: &LevelInfo, flat: Option<&Name>) -> bool {
        let defined = &info.skies.definitions;
        let usual = defined.flat.as_ref().map_or(self.sky, Name::as_str);
        flat.is_some_and(|flat| flat.as_str() == usual || defined.flats.contains_key(flat))
    }

    pub(crate) fn sky_is_open(&self, kind: PlaneKind) -> bool {
        kind == PlaneKind::Ceiling || self.sky_floors_are_open
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct ThingRules {
    pub(crate) table: ThingTable,
    pub(crate) encoding: ThingEncoding,
    /// Every sprite is drawn this many texels higher than its offsets say.
    pub(crate) sprite_rise: f64,
    /// The game paints a sprite over the floor and the ceiling where it reaches beyond them.
    pub(crate) sprites_cover_flats: bool,
    /// How much faster a thing falls on each tic.
    pub(crate) gravity: f64,
    /// A flag can turn a thing over, so that it hangs from the ceiling.
    pub(crate) can_flip: bool,
    /// The starts other than player 1's, the best to look from first.
    pub(crate) other_starts: &'static [i32],
}

/// Where a thing keeps its flags and its height.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ThingEncoding {
    Doom,
    Hexen,
    Udmf,
    Srb2Binary,
}

impl ThingRules {
    pub(crate) fn editor_number(&self, thing: &Thing) -> i32 {
        match self.encoding {
            ThingEncoding::Srb2Binary => srb2::binary::editor_number(thing),
            _ => thing.kind,
        }
    }

    /// Above the floor, or below the ceiling if it hangs.
    pub(crate) fn height(&self, thing: &Thing) -> f64 {
        if self.table != ThingTable::Srb2 {
            return thing.height;
        }
        let number = self.editor_number(thing);
        if self.encoding == ThingEncoding::Srb2Binary {
            let placed = f64::from(thing.bits >> srb2::binary::THING_FLAG_BITS);
            return items::start_height(number, placed) + items::float_in_binary(number, thing);
        }
        let scale = thing.fields.number("mobjscale").filter(|scale| *scale > 0.0).unwrap_or(1.0);
        let float = (items::float_in_udmf(number, thing) * scale).min(limits::COORDINATE);
        items::start_height(number, thing.height) + float
    }

    /// The row or circle of items that a thing stands for.
    pub(crate) fn pattern(&self, thing: &Thing) -> Option<Pattern> {
        (self.table == ThingTable::Srb2).then(|| Pattern::of(self.editor_number(thing), thing)).flatten()
    }

    pub(crate) fn is_dormant(&self, thing: &Thing) -> bool {
        const HEXEN_DORMANT: u16 = 1 << 4;
        if self.encoding == ThingEncoding::Hexen {
            thing.bits & HEXEN_DORMANT != 0
        } else {
            thing.fields.flag("dormant")
        }
    }

    pub(crate) fn is_flipped(&self, thing: &Thing) -> bool {
        match self.encoding {
            ThingEncoding::Srb2Binary => thing.bits & srb2::binary::THING_FLIPPED != 0,
            _ => self.can_flip && thing.fields.flag("flip"),
        }
    }
}

/// How high a player can get without help from the map.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Agility {
    Walks,
    /// Any ledge may be reached, but the eyes stay near the ground.
    Jumps,
    Flies,
}

/// The player's body, in map units.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PlayerRules {
    pub(crate) radius: f64,
    pub(crate) height: f64,
    pub(crate) eye_height: f64,
    /// The highest step that can be walked up.
    pub(crate) step: f64,
    /// How far from its centre it can press a switch.
    pub(crate) use_range: f64,
    /// The lowest gap that can be got through, crouching or rolling if need be.
    pub(crate) least_height: f64,
    pub(crate) agility: Agility,
    /// Solid things can pass over and under each other.
    pub(crate) has_finite_things: bool,
    /// The game itself, or a script in it, can move players and end maps in ways that wadscope does not follow.
    pub(crate) is_always_scripted: bool,
}

/// A feature, and the signs by which a map is known to use it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Feature {
    pub(crate) name: &'static str,
    pub(crate) specials: &'static [i32],
    pub(crate) things: &'static [i32],
    /// The beginnings of UDMF keys.
    pub(crate) fields: &'static [&'static str],
}

impl Feature {
    pub(crate) const NONE: Self = Self { name: "", specials: &[], things: &[], fields: &[] };
}
