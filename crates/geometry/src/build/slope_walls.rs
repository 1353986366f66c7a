//! The walls around a slope that a Risen3D name defines.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::wall_settings::{Peg, TextureChoice, WallSettings};
use crate::{
    model::{Rule, SlopeSource},
    specials::risen3d::{Definition, NameMeaning},
};

impl<'a> WallSettings<'a> {
    fn definition_of(&self, sector: SectorId, kind: PlaneKind) -> Option<(LineId, Definition)> {
        match self.model.slope(sector, kind)?.source {
            SlopeSource::Risen3d { line, definition, .. } => Some((line, definition)),
            _ => None,
        }
    }

    /// This face's texture in a slot, or else the other face's.
    fn either_texture(&self, slot: Slot, rule: Rule) -> Option<TextureChoice<'a>> {
        [self.face, self.face.other()].into_iter().find_map(|face| self.texture(face, slot, rule))
    }

    /// The texture of a step whose own slot is taken by a definition.
    pub(super) fn stand_in_for_definition(&self, near: SectorId, kind: PlaneKind) -> Option<TextureChoice<'a>> {
        let meaning = self.model.effects.risen3d.meaning_of(self.side.texture(kind.slot())?);
        let name = self.model.map.sectors[near].flat(kind);
        matches!(meaning, NameMeaning::Definition(_) | NameMeaning::Misspelt).then(|| {
            self.texture(self.face.other(), kind.slot(), Rule::OtherSideForDefinition)
                .or_else(|| self.either_texture(Slot::Middle, Rule::MiddleForDefinition))
                .unwrap_or(TextureChoice { name, rule: Rule::FlatForDefinition, named_by: None })
        })
    }

    /// The texture of the wall that the slope behind makes by rising from its nominal height.
    pub(super) fn slope_wall_texture(
        &self,
        near: SectorId,
        far: SectorId,
        kind: PlaneKind,
    ) -> Option<TextureChoice<'a>> {
        let (defining_line, definition) = self.definition_of(far, kind)?;
        Some(if self.definition_of(near, kind).is_some() {
            match Face::BOTH.map(|face| self.texture(face, Slot::Middle, Rule::Infill)) {
                [_, Some(_)] => TextureChoice::hole(Rule::InfillOnBack),
                [front, None] => front.unwrap_or(TextureChoice::hole(Rule::Gap)),
            }
        } else if defining_line == self.id && definition.lifts_line {
            TextureChoice::hole(Rule::OpenEnd)
        } else {
            match self.either_texture(Slot::Middle, Rule::SideWall) {
                Some(middle) => self.either_texture(kind.slot(), Rule::SideWall).unwrap_or(middle),
                None => TextureChoice::hole(Rule::OpenSide),
            }
        })
    }

    /// `None` if neither sector has such a slope.
    pub(super) fn slope_peg(&self, near: SectorId, far: SectorId, kind: PlaneKind) -> Option<Peg> {
        self.definition_of(near, kind).or_else(|| self.definition_of(far, kind))?;
        Some(match kind {
            PlaneKind::Floor if !self.is_unpegged(kind) => Peg::Highest,
            PlaneKind::Ceiling if !self.is_unpegged(kind) && self.model.effects.sectors[far].risen3d.can_move => {
                Peg::Lowest
            }
            _ => Peg::Nominal(near, PlaneKind::Ceiling),
        })
    }

    /// Next to a slope, a middle texture only switches a wall on; it is never drawn across the opening.
    pub(super) fn middle_is_a_switch(&self) -> bool {
        self.line.facings().any(|(_, facing)| self.model.effects.sectors[facing.sector].risen3d.is_defined)
    }
}
