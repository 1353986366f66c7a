//! Which texture each part of a side shows, and how it lies there.

use glam::DVec2;
use wadscope_wad::{Face, Line, LineFlags, LineId, Name, PlaneKind, RenderStyle, SectorId, Side, Slot, Usage};

use crate::{
    model::{
        Blend, LightLevel, Model, Rule, ScrollTarget, Scrolling, SideEffects, SideTexture,
        rules::{Floor3dSideRule, MiddlePeg},
        usable_scale,
    },
    specials::{risen3d::NameMeaning, srb2::LineFlag},
};

/// The alpha of a line with the `translucent` flag.
const TRANSLUCENT_ALPHA: f64 = 0.75;

/// The UDMF fields of one part of a side.
pub(crate) struct PartKeys {
    pub(crate) offset: [&'static str; 2],
    pub(crate) scale: [&'static str; 2],
    light: &'static str,
    light_is_absolute: &'static str,
    skew: &'static str,
}

impl PartKeys {
    pub(crate) fn of(slot: Slot) -> Self {
        macro_rules! keys {
            ($part:literal, $skew:literal) => {
                Self {
                    offset: [concat!("offsetx_", $part), concat!("offsety_", $part)],
                    scale: [concat!("scalex_", $part), concat!("scaley_", $part)],
                    light: concat!("light_", $part),
                    light_is_absolute: concat!("lightabsolute_", $part),
                    skew: $skew,
                }
            };
        }
        match slot {
            Slot::Upper => keys!("top", "skew_top"),
            Slot::Middle => keys!("mid", "skew_middle"),
            Slot::Lower => keys!("bottom", "skew_bottom"),
        }
    }
}

/// One face of a line, read by the rules of its game.
#[derive(Clone, Copy)]
pub(super) struct WallSettings<'a> {
    pub(super) model: &'a Model,
    pub(super) id: LineId,
    pub(super) line: &'a Line,
    pub(super) face: Face,
    pub(super) side: &'a Side,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Placement {
    /// In texels, added after scaling.
    pub(super) offset: DVec2,
    /// Texels per map unit.
    pub(super) scale: DVec2,
    /// What is added to the offset each tic.
    pub(super) scroll: DVec2,
    pub(super) light: WallLight,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum WallLight {
    /// Added to the sector's.
    Relative(i32),
    Absolute(LightLevel),
}

impl Placement {
    pub(super) const NONE: Self =
        Self { offset: DVec2::ZERO, scale: DVec2::ONE, scroll: DVec2::ZERO, light: WallLight::Relative(0) };

    pub(super) fn new(offset: DVec2, scale: DVec2, scroll: DVec2, light: WallLight) -> Self {
        Self { offset, scale: usable_scale(scale), scroll, light }
    }

    /// For a texture that is moved bodily: it is where so many tics of scrolling have put it, and does not roll.
    pub(super) fn scrolled_vertically(mut self, tics: u32) -> Self {
        self.offset.y += std::mem::take(&mut self.scroll.y) * f64::from(tics);
        self
    }

    pub(super) fn mirror_offset(&mut self) {
        self.offset.x = -self.offset.x;
        self.scroll.x = -self.scroll.x;
    }
}

/// The texture for a part of a wall; without a name it is a hole.
#[derive(Clone, Copy)]
pub(super) struct TextureChoice<'a> {
    pub(super) name: Option<&'a Name>,
    pub(super) rule: Rule,
    pub(super) named_by: Option<(Face, Slot)>,
}

impl TextureChoice<'_> {
    pub(super) const fn hole(rule: Rule) -> Self {
        Self { name: None, rule, named_by: None }
    }
}

/// Where a tiling texture's first row lies.
#[derive(Clone, Copy)]
pub(super) enum Peg {
    Nominal(SectorId, PlaneKind),
    Sloped(SectorId, PlaneKind),
    Highest,
    Lowest,
}

pub(super) enum Copies {
    Exactly(i32),
    ToFillOpening,
    Endless,
}

pub(super) struct Middle<'a> {
    pub(super) name: &'a Name,
    pub(super) pegged_to: PlaneKind,
    pub(super) skews: bool,
    pub(super) copies: Copies,
    pub(super) blend: Blend,
}

/// `clipmidtex` and `wrapmidtex`, each set on a side, on its line or for the whole map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MiddleFlags {
    pub is_clipped: bool,
    pub wraps: bool,
}

impl MiddleFlags {
    /// `None` if the line has no such face.
    pub fn of(model: &Model, line: LineId, face: Face) -> Option<Self> {
        model.map.lines[line].facing(face).map(|_| WallSettings::of(model, line, face).middle_flags())
    }
}

pub(super) struct Floor3dSide {
    pub(super) placement: Placement,
    pub(super) pegged_to: PlaneKind,
    pub(super) skews: bool,
}

impl<'a> WallSettings<'a> {
    /// `face` must exist.
    pub(super) fn of(model: &'a Model, id: LineId, face: Face) -> Self {
        let side = model.map.side(id, face).expect("walls are only built for faces that have a side");
        Self { model, id, line: &model.map.lines[id], face, side }
    }

    pub(super) fn is_unpegged(&self, kind: PlaneKind) -> bool {
        self.line.flags.contains(match kind {
            PlaneKind::Floor => LineFlags::LOWER_UNPEGGED,
            PlaneKind::Ceiling => LineFlags::UPPER_UNPEGGED,
        })
    }

    fn has_flag(&self, flag: LineFlag) -> bool {
        self.model.rules.walls.has_flag(self.line, flag)
    }

    fn middle_skews(&self) -> bool {
        self.model.rules.walls.can_skew && !self.has_flag(LineFlag::NoSkew)
    }

    pub(super) fn effects(&self) -> &'a SideEffects {
        &self.model.effects.line(self.id).sides[self.face as usize]
    }

    pub(super) fn scrolling(&self, slot: Slot) -> Scrolling {
        self.model.scrolling(ScrollTarget::Wall(self.id, self.face, slot))
    }

    /// The velocity of its middle texture, which its edges share.
    pub(super) fn scroll(&self) -> DVec2 {
        self.scrolling(Slot::Middle).velocity
    }

    /// The plane that a part's texture follows. Its field counts the floor and the ceiling on this side, then those behind.
    pub(super) fn skew(&self, slot: Slot) -> Option<(SectorId, PlaneKind)> {
        let choice =
            self.side.fields.integer(PartKeys::of(slot).skew).filter(|_| self.model.rules.walls.has_part_fields)?;
        let (face, kind) = match choice {
            1 => (self.face, PlaneKind::Floor),
            2 => (self.face, PlaneKind::Ceiling),
            3 => (self.face.other(), PlaneKind::Floor),
            4 => (self.face.other(), PlaneKind::Ceiling),
            _ => return None,
        };
        Some((self.line.sector(face)?, kind))
    }

    fn light(&self, keys: &PartKeys) -> WallLight {
        let fields = &self.side.fields;
        let has_part_fields = self.model.rules.walls.has_part_fields;
        let level = |key| fields.integer(key).unwrap_or(0).clamp(-255, 255);
        let part_level = if has_part_fields { level(keys.light) } else { 0 };
        match self.effects().lit_by {
            _ if has_part_fields && fields.flag(keys.light_is_absolute) => {
                WallLight::Absolute(LightLevel::fixed(part_level))
            }
            Some(source) => WallLight::Absolute(LightLevel::of(source).plus(part_level)),
            None if fields.flag("lightabsolute") => WallLight::Absolute(LightLevel::fixed(level("light") + part_level)),
            None => WallLight::Relative(level("light") + part_level),
        }
    }

    pub(super) fn placement(&self, slot: Slot) -> Placement {
        let rules = &self.model.rules.walls;
        let fields = &self.side.fields;
        let mut offset = self.side.offset;
        if let Some(packed) = rules.packed_offset(self.line, self.side) {
            offset.x = packed.offset;
        }
        let scrolling = self.scrolling(slot);
        offset += scrolling.offset;
        if fields.is_empty() && self.effects().lit_by.is_none() {
            return Placement { offset, scroll: scrolling.velocity, ..Placement::NONE };
        }
        let keys = PartKeys::of(slot);
        let scale = DVec2::from(keys.scale.map(|key| fields.number(key).unwrap_or(1.0)));
        offset += DVec2::from(keys.offset.map(|key| fields.number(key).unwrap_or(0.0)));
        let mut placement = Placement::new(offset, scale, scrolling.velocity, self.light(&keys));
        if rules.mirrors_offset && scale.x < 0.0 {
            placement.mirror_offset();
        }
        placement
    }

    /// The name in a slot of either face, unless it means none.
    pub(super) fn name(&self, face: Face, slot: Slot) -> Option<&'a Name> {
        self.model.map.side(self.id, face)?.texture(slot).filter(|name| !self.model.textures.means_none(name))
    }

    /// The texture named in a slot of either face, unless that name is something else.
    pub(super) fn texture(&self, face: Face, slot: Slot, rule: Rule) -> Option<TextureChoice<'a>> {
        let model = self.model;
        let name = self.name(face, slot)?;
        let is_data = self.line.special != 0
            && model.rules.specials.holds_data(self.line, face, slot, name)
            && model.textures.id(Usage::Wall, name).is_none();
        let is_texture = !is_data && model.effects.risen3d.meaning_of(name) == NameMeaning::Texture;
        is_texture.then_some(TextureChoice { name: Some(name), rule, named_by: Some((face, slot)) })
    }

    /// What a slot of this side shows by itself. `None` leaves the wall out without making it a hole.
    pub(super) fn own_texture(&self, slot: Slot) -> Option<TextureChoice<'a>> {
        match self.name(self.face, slot) {
            None => Some(TextureChoice::hole(Rule::Missing)),
            Some(_) => self.texture(self.face, slot, Rule::Own),
        }
    }

    /// Doom goes by the flag: without it, the middle texture fills a line that has two sides.
    pub(super) fn is_solid_by_flag(&self) -> bool {
        !self.line.flags.contains(LineFlags::TWO_SIDED)
            && self.model.rules.walls.trusts_two_sided_flag
            && self.side.texture(Slot::Middle).is_some()
            && !self.line.fields.flag("midtex3d")
    }

    pub(super) fn solid_peg(&self, near: SectorId) -> Peg {
        let kind = if self.is_unpegged(PlaneKind::Floor) { PlaneKind::Floor } else { PlaneKind::Ceiling };
        if self.middle_skews() { Peg::Sloped(near, kind) } else { Peg::Nominal(near, kind) }
    }

    pub(super) fn step_peg(&self, near: SectorId, far: SectorId, kind: PlaneKind) -> Peg {
        if let Some(peg) = self.slope_peg(near, far, kind) {
            return peg;
        }
        let rules = &self.model.rules.walls;
        if rules.unpegged_lower_follows_ceiling && kind == PlaneKind::Floor && self.is_unpegged(kind) {
            // Between two skies Doom takes the far one.
            let shares_sky = self.model.share_open_sky(near, far, PlaneKind::Ceiling);
            return Peg::Nominal(if shares_sky { far } else { near }, PlaneKind::Ceiling);
        }
        let sector = if self.is_unpegged(kind) { near } else { far };
        let skews = rules.can_skew && self.has_flag(LineFlag::SkewSteps);
        if skews { Peg::Sloped(sector, kind) } else { Peg::Nominal(sector, kind) }
    }

    pub(super) fn middle_flags(&self) -> MiddleFlags {
        let info = &self.model.info;
        let by_special = self.model.effects.line(self.id).middle;
        let clips_by_field = self.line.fields.flag("clipmidtex") || self.side.fields.flag("clipmidtex");
        let wraps_by_field = self.has_flag(LineFlag::WrapMiddle) || self.side.fields.flag("wrapmidtex");
        MiddleFlags {
            is_clipped: clips_by_field || by_special.is_clipped || info.clips_middles,
            wraps: wraps_by_field || by_special.wraps || info.wraps_middles,
        }
    }

    /// The middle texture of a two-sided line, if it is drawn.
    pub(super) fn middle(&self) -> Option<Middle<'a>> {
        let name = self.texture(self.face, Slot::Middle, Rule::Own).filter(|_| !self.middle_is_a_switch())?.name?;
        let stands = match self.model.rules.walls.middle_peg {
            MiddlePeg::LowerUnpegged => self.is_unpegged(PlaneKind::Floor),
            MiddlePeg::MidpegFlag => self.has_flag(LineFlag::PegMiddle),
            MiddlePeg::EitherFlag => self.has_flag(LineFlag::PegMiddle) != self.is_unpegged(PlaneKind::Floor),
        };
        Some(Middle {
            name,
            pegged_to: if stands { PlaneKind::Floor } else { PlaneKind::Ceiling },
            skews: self.middle_skews(),
            copies: self.middle_copies(),
            blend: self.model.effects.line(self.id).blend.unwrap_or_else(|| self.blend_by_fields()),
        })
    }

    fn middle_copies(&self) -> Copies {
        let rules = &self.model.rules.walls;
        let packed = rules.packed_offset(self.line, self.side).map(|packed| packed.repeat_count);
        match packed.or(self.side.fields.integer("repeatcnt")) {
            Some(repeats @ 1..) => Copies::Exactly(repeats.saturating_add(1)),
            _ if !self.middle_flags().wraps => Copies::Exactly(1),
            _ if rules.wraps_whole_copies => Copies::ToFillOpening,
            _ => Copies::Endless,
        }
    }

    fn blend_by_fields(&self) -> Blend {
        let fields = &self.line.fields;
        let style = fields.text("renderstyle").or(fields.text("blendmode")).and_then(RenderStyle::named);
        let by_flag = if fields.flag("translucent") { TRANSLUCENT_ALPHA } else { 1.0 };
        Blend::new(style.unwrap_or_default(), fields.number("alpha").unwrap_or(by_flag))
    }

    /// For the side of a 3D floor that lies on this line and shows a slot of `source`.
    pub(super) fn floor_3d_side(&self, source: &Self, slot: Slot, side_texture: SideTexture) -> Floor3dSide {
        let own = self.placement(Slot::Middle);
        let mut placement = Placement { light: own.light, ..source.placement(slot) };
        let skews = match self.model.rules.walls.floor_3d_sides {
            Floor3dSideRule::Fixed => {
                // A texture that is borrowed from this side's upper or lower slot still has the middle's offsets.
                if source.id == self.id {
                    placement.offset = own.offset;
                    placement.scroll = own.scroll;
                } else {
                    placement.offset += own.offset;
                    placement.scroll += own.scroll;
                }
                return Floor3dSide { placement, pegged_to: PlaneKind::Ceiling, skews: false };
            }
            Floor3dSideRule::SkewedByFlag => source.has_flag(LineFlag::SkewSteps),
            Floor3dSideRule::SkewedByUpperUnpegged => source.is_unpegged(PlaneKind::Ceiling),
        };
        placement.offset.x += own.offset.x - source.side.offset.x;
        placement.scroll.x = own.scroll.x;
        let pegging_line = if side_texture == SideTexture::MatchingLine { source } else { self };
        let pegged_to = if pegging_line.is_unpegged(PlaneKind::Floor) { PlaneKind::Floor } else { PlaneKind::Ceiling };
        Floor3dSide { placement, pegged_to, skews }
    }
}
