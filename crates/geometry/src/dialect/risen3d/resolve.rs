//! From amounts, fixed or automatic, to planes.

use smallvec::SmallVec;
use wadscope_wad::{Check, Face, LineId, PlaneKind, Problem, SectorId, Slot};

use super::{Lowering, Placed, outline::Ramp};
use crate::{
    dialect::slope_steps::{Outcome, StepView},
    math::Plane,
    model::SlopeSource,
    specials::risen3d::{Place, raise_or_lower},
};

const AUTO_HEIGHT: Check = Check::error("slope-auto-height");
const ONE_SIDED: Check = Check::warning("slope-one-sided");
const PAIR_AMBIGUOUS: Check = Check::warning("slope-pair-ambiguous");

struct Amount {
    height: f64,
    taken_from: Option<SectorId>,
}

/// Why an automatic definition finds no amount.
struct NoAmount {
    why: String,
    remedy: String,
}

/// A neighbouring `$B` triangle that raises an `$A` triangle's apex.
#[derive(Clone, Copy)]
struct Partner {
    shared_line: LineId,
    sector: SectorId,
    apex_height: f64,
}

pub(super) fn add_slopes(lowering: &mut Lowering, mut ramps: Vec<Ramp>) {
    // An automatic `$A` takes its height from a `$B`, so those come first.
    ramps.sort_by_key(|ramp| !ramp.placed.definition.lifts_line);
    for ramp in ramps {
        lowering.add_slope(ramp.placed.sector, ramp.placed.kind, move |view| raise(view, &ramp));
    }
}

fn report(view: &mut StepView, placed: &Placed, problem: Problem) {
    let mut problem = problem.at(view.source.map.midpoint(placed.line)).planes([(placed.sector, placed.kind)]);
    // The definition's own line and sector come first.
    problem.lines.insert(0, placed.line);
    problem.sectors.rotate_right(1);
    view.report(problem);
}

fn raise(view: &mut StepView, ramp: &Ramp) -> Outcome {
    let map = view.source.map;
    let placed = &ramp.placed;
    let Placed { sector, kind, line, face, definition } = *placed;
    let behind = map.lines[line].sector(face.other());
    let amount = match definition.amount {
        0 if definition.lifts_line => from_behind(view, placed, behind),
        0 => from_partner(view, ramp),
        amount => Ok(Amount { height: amount.into(), taken_from: None }),
    };
    let Amount { height: amount, taken_from } = match amount {
        Ok(amount) => amount,
        Err(NoAmount { why, remedy }) => {
            let message = format!("{definition} on line {line} finds no height for sector {sector}: {why}");
            report(view, placed, AUTO_HEIGHT.found(message).remedy(remedy));
            return None;
        }
    };
    let nominal = view.height(sector, kind);
    let peak = nominal + amount * kind.inward();
    if definition.lifts_line && behind.is_none() {
        let message = format!("{definition} is on line {line}, which is one-sided, so the slope leads to no sector");
        let remedy = format!("draw a sector behind line {line} with its {} at {peak}", kind.name());
        report(view, placed, ONE_SIDED.found(message).remedy(remedy));
    }

    let raised_corners = if definition.lifts_line { 0..2 } else { 2..3 };
    let corner = |index: usize| {
        let height = if raised_corners.contains(&index) { peak } else { nominal };
        map.vertices[ramp.corners[index].vertex].position.extend(height)
    };
    let plane = Plane::through([0, 1, 2].map(corner))?;
    let plane = if ramp.corners.len() == 4 { plane.pinned(corner(3)) } else { plane };
    let raised = ramp.corners[raised_corners].iter().map(|corner| corner.vertex).collect();
    Some((plane, SlopeSource::Risen3d { line, definition, amount, raised, taken_from }))
}

/// The amount that takes a plane to `height`, if that is the way that it can slope.
fn rise_to(view: &mut StepView, placed: &Placed, height: f64, source: SectorId) -> Option<Amount> {
    let amount = (height - view.height(placed.sector, placed.kind)) * placed.kind.inward();
    (amount > 0.0).then_some(Amount { height: amount, taken_from: Some(source) })
}

fn above_or_below(kind: PlaneKind) -> &'static str {
    if kind == PlaneKind::Floor { "above" } else { "below" }
}

fn from_behind(view: &mut StepView, placed: &Placed, behind: Option<SectorId>) -> Result<Amount, NoAmount> {
    let Placed { sector, kind, line, .. } = *placed;
    let plane = kind.name();
    let draw = || format!("draw a sector behind line {line} with its {plane} where the slope should end");
    let behind = behind.ok_or_else(|| NoAmount { why: "there is no sector behind the line".into(), remedy: draw() })?;
    let height = view.height(behind, kind);
    rise_to(view, placed, height, behind).ok_or_else(|| {
        let past = above_or_below(kind);
        let nominal = view.height(sector, kind);
        // Raising the room that a ramp stands in would bury the ramp.
        let remedy = if view.source.layout.borders_twice(view.source.map, sector, behind) {
            draw()
        } else {
            format!("{} the {plane} of sector {behind} {past} {nominal}", raise_or_lower(kind))
        };
        NoAmount { why: format!("the {plane} of sector {behind}, behind the line, is not {past} its own"), remedy }
    })
}

fn partner_across(view: &mut StepView, ramp: &Ramp, shared_line: LineId) -> Option<Partner> {
    let source = view.source;
    let apex = ramp.corners[2].vertex;
    let mut sectors = source.map.lines[shared_line].facings().map(|(_, facing)| facing.sector);
    let sector = sectors.find(|sector| *sector != ramp.placed.sector)?;
    let SlopeSource::Risen3d { definition, raised, .. } = &view.slope(sector, ramp.placed.kind)?.source else {
        return None;
    };
    let is_partner = definition.lifts_line && raised.contains(&apex) && source.layout.sides(sector).len() == 3;
    let apex_height = view.plane(sector, ramp.placed.kind).height_at(source.map.vertices[apex].position);
    is_partner.then_some(Partner { shared_line, sector, apex_height })
}

fn from_partner(view: &mut StepView, ramp: &Ramp) -> Result<Amount, NoAmount> {
    let map = view.source.map;
    let placed = &ramp.placed;
    let mut partners: SmallVec<[_; 2]> =
        ramp.corners[1..].iter().filter_map(|corner| partner_across(view, ramp, corner.line)).collect();
    partners.sort_by_key(|partner| partner.shared_line);
    let has_middle = |line| {
        Face::BOTH.iter().any(|face| map.side(line, *face).is_some_and(|side| side.texture(Slot::Middle).is_some()))
    };
    let mut joined = partners.iter().filter(|partner| !has_middle(partner.shared_line));

    let first = joined.next().ok_or_else(|| match partners.first() {
        Some(parted) => {
            let agreeing = partners.iter().filter(|partner| partner.apex_height == parted.apex_height);
            let steps: Vec<_> =
                agreeing.map(|partner| format!("clear both middle slots of line {}", partner.shared_line)).collect();
            NoAmount {
                why: format!("line {}, which it shares with its $B triangle, has a middle texture", parted.shared_line),
                remedy: format!("{}, or write an amount in place of the zeros", steps.join("; ")),
            }
        }
        None => NoAmount {
            why: format!("no neighbouring $B triangle moves vertex {}", ramp.corners[2].vertex),
            remedy: "write an amount in place of the zeros, or pair it with a $B triangle".into(),
        },
    })?;
    if let Some(second) = joined.next().filter(|second| second.apex_height != first.apex_height) {
        let used = first.apex_height;
        let problem = PAIR_AMBIGUOUS.found(format!(
            "sectors {} and {} offer sector {} the heights {used} and {}; {used} is used",
            first.sector, second.sector, placed.sector, second.apex_height
        ));
        let infill = Place { line: second.shared_line, face: Face::Front, slot: Slot::Middle };
        let remedy = format!("put the infill texture in {infill}, which also parts that pair, or make the two agree");
        let problem = problem.remedy(remedy).lines([first.shared_line, second.shared_line]);
        report(view, placed, problem.planes([(first.sector, placed.kind), (second.sector, placed.kind)]));
    }
    rise_to(view, placed, first.apex_height, first.sector).ok_or_else(|| {
        let Placed { sector, kind, .. } = *placed;
        let plane = kind.name();
        let foot = view.height(first.sector, kind);
        NoAmount {
            why: format!("its pair, sector {}, does not reach {} its {plane}", first.sector, above_or_below(kind)),
            remedy: format!("{} the {plane} of sector {sector} to {foot}", raise_or_lower(kind.other())),
        }
    })
}
