//! The walls around a Risen3D slope.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot};

use super::Reading;
use crate::{
    Rule, SlopeSource, World,
    dialect::{Choice, Peg, Walls},
};

/// The line that defines a plane's slope, and whether that line is the raised one.
fn defined_by(world: &World, sector: SectorId, level: PlaneKind) -> Option<(LineId, bool)> {
    match world.slope(sector, level)?.source {
        SlopeSource::Risen3d { line, definition, .. } => Some((line, definition.lifts_line)),
        _ => None,
    }
}

fn either_middle<'a>(walls: &Walls<'a>, rule: Rule) -> Option<Choice<'a>> {
    [walls.face, walls.face.other()].into_iter().find_map(|face| walls.picture(face, Slot::Middle, rule))
}

/// The picture of a step whose own slot is taken by a definition.
pub(in crate::dialect) fn stand_in<'a>(walls: &Walls<'a>, near: SectorId, level: PlaneKind) -> Option<Choice<'a>> {
    let reading = walls.world.scenery.risen3d.read(walls.side.texture(level.slot())?);
    let flat =
        Choice { name: walls.world.map.sectors[near].flat(level), rule: Rule::FlatForDefinition, named_by: None };
    matches!(reading, Reading::Definition(_) | Reading::Misspelt).then(|| {
        let other_side = walls.picture(walls.face.other(), level.slot(), Rule::OtherSideForDefinition);
        other_side.or_else(|| either_middle(walls, Rule::MiddleForDefinition)).unwrap_or(flat)
    })
}

/// The picture of the wall that the slope behind makes by rising from its nominal height.
pub(in crate::dialect) fn past_nominal<'a>(
    walls: &Walls<'a>,
    near: SectorId,
    far: SectorId,
    level: PlaneKind,
) -> Option<Choice<'a>> {
    let definition = defined_by(walls.world, far, level)?;
    Some(if defined_by(walls.world, near, level).is_some() {
        match Face::BOTH.map(|face| walls.picture(face, Slot::Middle, Rule::Infill)) {
            [_, Some(_)] => Choice::hole(Rule::InfillOnBack),
            [front, None] => front.unwrap_or(Choice::hole(Rule::Gap)),
        }
    } else if definition == (walls.id, true) {
        Choice::hole(Rule::OpenEnd)
    } else {
        let step = [walls.face, walls.face.other()]
            .into_iter()
            .find_map(|face| walls.picture(face, level.slot(), Rule::SideWall));
        either_middle(walls, Rule::SideWall).map_or(Choice::hole(Rule::OpenSide), |flag| step.unwrap_or(flag))
    })
}

pub(in crate::dialect) fn peg(walls: &Walls, near: SectorId, far: SectorId, level: PlaneKind) -> Option<Peg> {
    [near, far].into_iter().find_map(|sector| defined_by(walls.world, sector, level))?;
    Some(match (level, walls.is_unpegged(level)) {
        (PlaneKind::Floor, false) => Peg::Highest,
        (PlaneKind::Ceiling, false) if walls.world.scenery.risen3d.role(far).moves => Peg::Lowest,
        _ => Peg::Nominal(near, PlaneKind::Ceiling),
    })
}

/// Next to a slope, a middle texture only switches a wall on; it is never drawn across the opening.
pub(in crate::dialect) fn middle_is_flag(walls: &Walls) -> bool {
    walls.line.facings().any(|(_, facing)| walls.world.scenery.risen3d.role(facing.sector).is_defined)
}
