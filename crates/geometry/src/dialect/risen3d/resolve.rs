//! From amounts, fixed or automatic, to planes.

use smallvec::SmallVec;
use wadscope_wad::{Check, Face, LineId, PlaneKind, Problem, SectorId, Slot};

use super::{Claim, Lowering, outline::Ramp};
use crate::{Plane, SlopeSource};

const AUTO_HEIGHT: Check = Check::error("slope-auto-height");
const ONE_SIDED: Check = Check::warning("slope-one-sided");
const PAIR_AMBIGUOUS: Check = Check::warning("slope-pair-ambiguous");

/// An amount, and the sector that it was taken from; or why there is none, and the remedy.
type Amount = Result<(f64, Option<SectorId>), (String, &'static str)>;

pub(super) fn raise_all(lowering: &mut Lowering, ramps: &[Ramp]) {
    // An automatic `$A` takes its height from a `$B`, so those come first.
    for lifts_line in [true, false] {
        for ramp in ramps.iter().filter(|ramp| ramp.claim.definition.lifts_line == lifts_line) {
            raise(lowering, ramp);
        }
    }
}

fn located(lowering: &Lowering, claim: &Claim, problem: Problem) -> Problem {
    let mut problem = problem.at(lowering.map.midpoint(claim.line));
    problem.lines.insert(0, claim.line);
    problem.sectors.insert(0, claim.sector);
    problem
}

fn raise(lowering: &mut Lowering, ramp: &Ramp) {
    let (map, claim) = (lowering.map, &ramp.claim);
    let Claim { sector, level, line, definition, .. } = *claim;
    let behind = map.lines[line].sector(claim.face.other());
    let amount = match (definition.amount, definition.lifts_line) {
        (0, true) => from_behind(lowering, claim, behind),
        (0, false) => from_pair(lowering, ramp),
        (amount, _) => Ok((amount.into(), None)),
    };
    let (amount, taken_from) = match amount {
        Ok(found) => found,
        Err((why, remedy)) => {
            let problem =
                AUTO_HEIGHT.found(format!("{definition} on line {line} finds no height for sector {sector}: {why}"));
            return lowering.report(located(lowering, claim, problem.remedy(remedy)));
        }
    };
    if definition.lifts_line && behind.is_none() {
        let problem = ONE_SIDED
            .found(format!("{definition} is on one-sided line {line}, so the slope's raised end backs no sector"));
        lowering.report(located(
            lowering,
            claim,
            problem.remedy("add a sector behind the line, at least as high as the raised end"),
        ));
    }

    let raised = if definition.lifts_line { 0..2 } else { 2..3 };
    let nominal = map.sectors[sector].height(level);
    let corner = |index: usize| {
        let height = if raised.contains(&index) { nominal + amount * level.inward() } else { nominal };
        map.vertices[ramp.corners[index].0].position.extend(height)
    };
    let plane = Plane::through([0, 1, 2].map(corner))
        .map(|plane| if ramp.corners.len() == 4 { plane.pinned(corner(3)) } else { plane });
    let raised = ramp.corners[raised.clone()].iter().map(|(vertex, _)| *vertex).collect();
    lowering.slope(sector, level, plane, SlopeSource::Risen3d { line, definition, amount, raised, taken_from });
}

fn rise_to(lowering: &Lowering, claim: &Claim, height: f64, source: SectorId) -> Amount {
    let amount = (height - lowering.map.sectors[claim.sector].height(claim.level)) * claim.level.inward();
    match claim.level {
        _ if amount > 0.0 => Ok((amount, Some(source))),
        PlaneKind::Floor => {
            Err((format!("sector {source} is not higher"), "raise that sector's floor, or write the amount"))
        }
        PlaneKind::Ceiling => {
            Err((format!("sector {source} is not lower"), "lower that sector's ceiling, or write the amount"))
        }
    }
}

fn from_behind(lowering: &Lowering, claim: &Claim, behind: Option<SectorId>) -> Amount {
    let behind =
        behind.ok_or(("there is no sector behind the line".into(), "add a sector behind it, or write the amount"))?;
    rise_to(lowering, claim, lowering.map.sectors[behind].height(claim.level), behind)
}

fn from_pair(lowering: &mut Lowering, ramp: &Ramp) -> Amount {
    let (map, claim) = (lowering.map, &ramp.claim);
    let apex = ramp.corners[2].0;
    let offer = |line: LineId| {
        let other = Face::BOTH
            .into_iter()
            .filter_map(|face| map.lines[line].sector(face))
            .find(|other| *other != claim.sector)?;
        let SlopeSource::Risen3d { definition, raised, .. } =
            &lowering.scenery.sectors[other].slope(claim.level)?.source
        else {
            return None;
        };
        let is_pair = definition.lifts_line && raised.contains(&apex) && lowering.layout.sides(other).len() == 3;
        is_pair.then(|| (line, other, lowering.plane(other, claim.level).height_at(map.vertices[apex].position)))
    };
    let mut offers: SmallVec<[_; 2]> = ramp.corners[1..].iter().filter_map(|(_, line)| offer(*line)).collect();
    offers.sort_by_key(|(line, ..)| *line);
    let blocked = offers.first().map(|(line, ..)| *line);
    offers.retain(|(line, ..)| {
        Face::BOTH.iter().all(|face| map.side(*line, *face).is_none_or(|side| side.texture(Slot::Middle).is_none()))
    });

    let (line, source, height) = *offers.first().ok_or_else(|| match blocked {
        Some(line) => (
            format!("line {line}, which it shares with its $B triangle, has a middle texture"),
            "remove that middle texture from both sides, or write the amount",
        ),
        None => (
            format!("no neighbouring $B triangle raises vertex {apex}"),
            "pair it with a $B triangle, or write the amount",
        ),
    })?;
    if let Some((other_line, other, other_height)) = offers.get(1).filter(|(.., other)| *other != height) {
        let problem = PAIR_AMBIGUOUS.found(format!(
            "sectors {source} and {other} offer sector {} the heights {height} and {other_height}; {height} is used",
            claim.sector
        ));
        let remedy = format!("put a middle texture on line {other_line} to rule that pair out, or write the amount");
        lowering.report(located(
            lowering,
            claim,
            problem.remedy(remedy).lines([line, *other_line]).sectors([source, *other]),
        ));
    }
    rise_to(lowering, claim, height, source)
}
