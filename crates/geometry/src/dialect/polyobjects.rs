//! Finding a polyobject's lines and moving them to its spawn spot, as Hexen and SRB2 both do.

use wadscope_wad::{Check, Face, LineId, ThingId};

use super::Lowering;
use crate::{Blend, scenery::Polyobject};

const BROKEN: Check = Check::warning("polyobject-broken");

impl Lowering<'_> {
    /// The loop that starts with `first`, each line beginning where the one before ends.
    pub(super) fn line_loop(&self, first: LineId) -> Option<Vec<LineId>> {
        let map = self.map;
        let (mut lines, [start, mut end]) = (vec![first], map.ends(first, Face::Front));
        let mut taken = rustc_hash::FxHashSet::default();
        while end != start {
            let meeting: Vec<_> = self.layout.lines_in(|rect| rect.contains(end)).collect();
            let next = self
                .afford(&meeting)
                .iter()
                .copied()
                .filter(|line| map.ends(*line, Face::Front)[0] == end && !taken.contains(line))
                .min()?;
            taken.insert(next);
            lines.push(next);
            end = map.ends(next, Face::Front)[1];
        }
        Some(lines)
    }

    /// Moves `lines` by the way from `anchor` to `spawn`. Without a spawn spot they stay ordinary lines.
    pub(super) fn add_polyobject(
        &mut self,
        first: LineId,
        lines: Option<Vec<LineId>>,
        anchor: Option<ThingId>,
        spawn: Option<ThingId>,
    ) -> Option<&mut Polyobject> {
        let map = self.map;
        let spot = map.things[spawn?].position;
        let (lines, anchor, host) = match (lines, anchor, self.layout.sector_at(spot)) {
            (Some(lines), Some(anchor), Some(host)) => (lines, anchor, host),
            (lines, anchor, _) => {
                let (fault, remedy) = match (lines, anchor) {
                    (None, _) => ("its lines do not form a loop", "make each line start where the one before ends"),
                    (_, None) => ("it has no anchor", "place an anchor thing with its number"),
                    _ => ("its spawn spot is outside the map", "move the spawn spot into a sector"),
                };
                let problem = BROKEN.found(format!("the polyobject of line {first} stays where it was built: {fault}"));
                self.report(problem.remedy(remedy).lines([first]).things(spawn).at(map.midpoint(first)));
                return None;
            }
        };
        if lines.iter().any(|line| self.scenery.line(*line).polyobject.is_some()) {
            return None;
        }
        for line in &lines {
            self.scenery.line_mut(*line).polyobject = Some(self.scenery.polyobjects.len());
            for (_, facing) in map.lines[*line].facings() {
                self.room(facing.sector).leaks = true;
            }
        }
        let shift = spot - map.things[anchor].position;
        self.scenery.polyobjects.push(Polyobject {
            lines,
            shift,
            host,
            body: None,
            blend: Blend::NONE,
            has_planes: false,
            has_inner_sides: true,
            has_holes: false,
        });
        self.scenery.polyobjects.last_mut()
    }
}
