//! Which picture each part of a side shows, and how it lies there.

use glam::DVec2;
use wadscope_wad::{
    Dialect, Face, Format, Line, LineFlags, LineId, Name, PlaneKind, RenderStyle, SectorId, Side, Slot, Usage,
};

use super::{holds_data, risen3d, srb2};
use crate::{Blend, Rule, World};

const KEYS: [[&str; 6]; 3] = [
    ["offsetx_top", "offsety_top", "scalex_top", "scaley_top", "light_top", "lightabsolute_top"],
    ["offsetx_mid", "offsety_mid", "scalex_mid", "scaley_mid", "light_mid", "lightabsolute_mid"],
    ["offsetx_bottom", "offsety_bottom", "scalex_bottom", "scaley_bottom", "light_bottom", "lightabsolute_bottom"],
];

/// The settings of one face of a line, in terms that no longer depend on the engine.
pub(crate) struct Walls<'a> {
    pub(super) world: &'a World,
    pub(super) id: LineId,
    pub(super) line: &'a Line,
    pub(super) face: Face,
    pub(crate) side: &'a Side,
    dialect: Dialect,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Placement {
    /// In texels, added after scaling.
    pub(crate) offset: DVec2,
    /// Texels per map unit.
    pub(crate) scale: DVec2,
    /// A light level, and whether it replaces the sector's rather than adding to it.
    pub(crate) light: (i32, bool),
}

impl Placement {
    pub(crate) const NONE: Self = Self { offset: DVec2::ZERO, scale: DVec2::ONE, light: (0, false) };

    pub(crate) fn new(offset: DVec2, scale: DVec2, light: (i32, bool)) -> Self {
        Self { offset, scale: usable_scale(scale), light }
    }
}

/// Zero counts as 1, and the rest is kept to what the games' fixed point can hold.
pub(super) fn usable_scale(scale: DVec2) -> DVec2 {
    scale.map(|scale| if scale == 0.0 { 1.0 } else { scale.abs().clamp(1.0 / 65536.0, 32768.0).copysign(scale) })
}

/// The picture for a part of a wall; without a name it is a hole.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub(crate) name: Option<&'a Name>,
    pub(crate) rule: Rule,
    pub(crate) named_by: Option<(Face, Slot)>,
}

impl Choice<'_> {
    pub(super) const fn hole(rule: Rule) -> Self {
        Self { name: None, rule, named_by: None }
    }
}

/// Where a tiling picture's first row lies.
#[derive(Clone, Copy)]
pub(crate) enum Peg {
    Nominal(SectorId, PlaneKind),
    Sloped(SectorId, PlaneKind),
    Highest,
    Lowest,
}

pub(crate) enum Copies {
    Exactly(i32),
    ToFillOpening,
    Endless,
}

pub(crate) struct Middle<'a> {
    pub(crate) name: &'a Name,
    /// From the top of the opening, rather than standing on its bottom.
    pub(crate) hangs: bool,
    pub(crate) skews: bool,
    pub(crate) copies: Copies,
    pub(crate) is_clipped: bool,
    pub(crate) blend: Blend,
}

/// `face` must exist.
pub(crate) fn walls(world: &World, id: LineId, face: Face) -> Walls<'_> {
    let side = world.map.side(id, face).expect("walls are only built for faces that have a side");
    Walls { world, id, line: &world.map.lines[id], face, side, dialect: world.map.dialect() }
}

impl<'a> Walls<'a> {
    pub(super) fn is_unpegged(&self, level: PlaneKind) -> bool {
        self.line.flags.contains([LineFlags::LOWER_UNPEGGED, LineFlags::UPPER_UNPEGGED][level as usize])
    }

    fn flag(&self, flag: srb2::Flag) -> bool {
        srb2::flag(&self.world.map, self.line, flag)
    }

    /// Doom's fake contrast: walls along the axes are darker or brighter, to set corners off.
    pub(crate) fn contrast(&self) -> i32 {
        let [left, right] = self.world.map.ends(self.id, self.face);
        let step = if self.dialect == Dialect::Srb2 { 8 } else { 16 };
        match (left.x == right.x, left.y == right.y) {
            _ if self.world.info().even_lighting || self.side.fields.flag("nofakecontrast") => 0,
            (true, _) => step,
            (_, true) => -step,
            _ => 0,
        }
    }

    pub(crate) fn placement(&self, slot: Slot) -> Placement {
        let (fields, mut offset) = (&self.side.fields, self.side.offset);
        if let Some((_, rest)) = srb2::packed_repeat_count(&self.world.map, self.line, self.side) {
            offset.x = rest;
        }
        if fields.is_empty() {
            return Placement { offset, ..Placement::NONE };
        }
        let [x, y, scale_x, scale_y, light, absolute] = KEYS[slot as usize];
        let number = |key, default| fields.number(key).unwrap_or(default);
        let scale = DVec2::new(number(scale_x, 1.0), number(scale_y, 1.0));
        offset += DVec2::new(number(x, 0.0), number(y, 0.0));
        if self.dialect == Dialect::Srb2 && scale.x < 0.0 {
            offset.x = -offset.x;
        }
        let level = |key| fields.integer(key).unwrap_or(0).clamp(-255, 255);
        let light = match self.dialect {
            Dialect::ZDoom if fields.flag(absolute) => (level(light), true),
            Dialect::ZDoom => (level("light") + level(light), fields.flag("lightabsolute")),
            _ => (level("light"), fields.flag("lightabsolute")),
        };
        Placement::new(offset, scale, light)
    }

    /// The picture named in a slot of either face, unless that name is something else.
    pub(super) fn picture(&self, face: Face, slot: Slot, rule: Rule) -> Option<Choice<'a>> {
        let world = self.world;
        let name = world.map.side(self.id, face)?.texture(slot)?;
        let is_data = self.line.special != 0
            && holds_data(&world.map, self.line, face, slot, name)
            && world.textures.id(Usage::Wall, name).is_none();
        let is_picture = !is_data && world.scenery.risen3d.read(name) == risen3d::Reading::Texture;
        is_picture.then_some(Choice { name: Some(name), rule, named_by: Some((face, slot)) })
    }

    /// What a slot of this side shows by itself. `None` leaves the wall out without making it a hole.
    pub(crate) fn own(&self, slot: Slot) -> Option<Choice<'a>> {
        match self.side.texture(slot) {
            None => Some(Choice::hole(Rule::Missing)),
            Some(_) => self.picture(self.face, slot, Rule::Own),
        }
    }

    /// The pictures of a step: up to the nominal height of the sector behind and, if it differs, past that.
    pub(crate) fn step(
        &self,
        near: SectorId,
        far: SectorId,
        level: PlaneKind,
    ) -> (Option<Choice<'a>>, Option<Choice<'a>>) {
        let within = self.own(level.slot()).or_else(|| risen3d::stand_in(self, near, level));
        (within, risen3d::past_nominal(self, near, far, level))
    }

    pub(crate) fn solid_peg(&self, near: SectorId) -> Peg {
        let level = if self.is_unpegged(PlaneKind::Floor) { PlaneKind::Floor } else { PlaneKind::Ceiling };
        let skews = self.dialect == Dialect::Srb2 && !self.flag(srb2::Flag::NoSkew);
        if skews { Peg::Sloped(near, level) } else { Peg::Nominal(near, level) }
    }

    pub(crate) fn step_peg(&self, near: SectorId, far: SectorId, level: PlaneKind) -> Peg {
        if let Some(peg) = risen3d::peg(self, near, far, level) {
            return peg;
        }
        let sector = if self.is_unpegged(level) { near } else { far };
        match self.dialect {
            Dialect::Srb2 if self.flag(srb2::Flag::SkewSteps) => Peg::Sloped(sector, level),
            Dialect::Srb2 => Peg::Nominal(sector, level),
            // An unpegged lower wall carries on from the ceiling, and between two skies Doom takes the far one.
            _ if level == PlaneKind::Floor && self.is_unpegged(level) => {
                let shares_sky = [near, far].iter().all(|sector| self.world.is_sky(*sector, PlaneKind::Ceiling));
                Peg::Nominal(if shares_sky { far } else { near }, PlaneKind::Ceiling)
            }
            _ => Peg::Nominal(sector, level),
        }
    }

    /// `clipmidtex` and `wrapmidtex`, each set on the side or on its line.
    pub(crate) fn middle_flags(&self) -> (bool, bool) {
        let clips = self.line.fields.flag("clipmidtex") || self.side.fields.flag("clipmidtex");
        (clips, self.flag(srb2::Flag::WrapMiddle) || self.side.fields.flag("wrapmidtex"))
    }

    /// The middle texture of a two-sided line, if it is drawn.
    pub(crate) fn middle(&self) -> Option<Middle<'a>> {
        let (map, fields) = (&self.world.map, &self.line.fields);
        let name = self.picture(self.face, Slot::Middle, Rule::Own).filter(|_| !risen3d::middle_is_flag(self))?.name?;
        let (is_clipped, wraps) = self.middle_flags();
        let style =
            fields.text("renderstyle").or(fields.text("blendmode")).and_then(RenderStyle::named).unwrap_or_default();
        let alpha = fields.number("alpha").unwrap_or(if fields.flag("translucent") { 0.75 } else { 1.0 });
        let blend = self.world.scenery.line(self.id).blend.unwrap_or(Blend::new(style, alpha));
        let repeats = srb2::packed_repeat_count(map, self.line, self.side)
            .map(|(count, _)| count)
            .or(self.side.fields.integer("repeatcnt"));
        let is_srb2 = self.dialect == Dialect::Srb2;
        let copies = match repeats {
            Some(count @ 1..) => Copies::Exactly(count.saturating_add(1)),
            _ if wraps && is_srb2 => Copies::ToFillOpening,
            _ if wraps => Copies::Endless,
            _ => Copies::Exactly(1),
        };
        let stands = match map.format {
            _ if !is_srb2 => self.is_unpegged(PlaneKind::Floor),
            Format::Udmf => self.flag(srb2::Flag::PegMiddle),
            _ => self.flag(srb2::Flag::PegMiddle) != self.is_unpegged(PlaneKind::Floor),
        };
        Some(Middle {
            name,
            hangs: !stands,
            skews: is_srb2 && !self.flag(srb2::Flag::NoSkew),
            copies,
            is_clipped,
            blend,
        })
    }

    /// For the side of a 3D floor on this line that wears a slot of `source`: its placement, whether it stands on
    /// the floor's bottom, and whether it follows slopes.
    pub(crate) fn slab_side(&self, source: &Self, slot: Slot, takes_flags: bool) -> (Placement, bool, bool) {
        let (own, mut placement) = (self.placement(Slot::Middle), source.placement(slot));
        placement.light = own.light;
        if self.dialect != Dialect::Srb2 {
            if source.id != self.id {
                placement.offset += own.offset;
            }
            return (placement, false, false);
        }
        placement.offset.x += own.offset.x - source.side.offset.x;
        let stands = (if takes_flags { source } else { self }).is_unpegged(PlaneKind::Floor);
        // On a binary control line, the upper-unpegged flag means skew.
        let skews = if self.world.map.format == Format::Udmf {
            source.flag(srb2::Flag::SkewSteps)
        } else {
            source.is_unpegged(PlaneKind::Ceiling)
        };
        (placement, stands, skews)
    }
}

impl World {
    /// Whether a side's middle texture is clipped and whether it wraps, by its own flags or its line's.
    pub fn middle_flags(&self, line: LineId, face: Face) -> Option<(bool, bool)> {
        self.map.lines[line].facing(face).map(|_| walls(self, line, face).middle_flags())
    }
}
