//! Finding a polyobject's lines and moving them to its spawn spot, as Hexen and SRB2 both do.

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{Check, Face, LineId, ThingId};

use super::Lowering;
use crate::model::{Blend, Polyobject, Pose};

const BROKEN: Check = Check::warning("polyobject-broken");

/// The first anchor and the first spawn spot of each polyobject, by its number.
#[derive(Default)]
pub(super) struct Spots {
    anchors: FxHashMap<i32, ThingId>,
    spawns: FxHashMap<i32, ThingId>,
}

impl Spots {
    pub(super) fn add_anchor(&mut self, number: i32, thing: ThingId) {
        self.anchors.entry(number).or_insert(thing);
    }

    pub(super) fn add_spawn(&mut self, number: i32, thing: ThingId) {
        self.spawns.entry(number).or_insert(thing);
    }
}

impl Lowering<'_> {
    /// The loop that starts with `first`, each line beginning where the one before ends.
    pub(super) fn line_loop(&self, first: LineId) -> Option<Vec<LineId>> {
        let map = self.map;
        let mut lines = vec![first];
        let [start, mut end] = map.ends(first, Face::Front);
        let mut taken = FxHashSet::default();
        while end != start {
            let meeting: Vec<_> = self.source.layout.lines_where(|rect| rect.contains(end)).collect();
            let next = self
                .within_reach_limit(&meeting)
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

    /// Moves `lines` by the way from their anchor to their spawn spot. Without one they stay ordinary lines.
    pub(super) fn add_polyobject(
        &mut self,
        first: LineId,
        lines: Option<Vec<LineId>>,
        spots: &Spots,
        number: i32,
    ) -> Option<&mut Polyobject> {
        let map = self.map;
        let anchor = spots.anchors.get(&number).copied();
        let spawn = *spots.spawns.get(&number)?;
        let spot = map.things[spawn].position;
        let (lines, anchor, host) = match (lines, anchor, self.source.layout.sector_at(spot)) {
            (Some(lines), Some(anchor), Some(host)) => (lines, anchor, host),
            (lines, anchor, _) => {
                let (fault, remedy) = match (lines, anchor) {
                    (None, _) => ("its lines do not form a loop", "make each line start where the one before ends"),
                    (_, None) => ("it has no anchor", "place an anchor thing with its number"),
                    _ => ("its spawn spot is outside the map", "move the spawn spot into a sector"),
                };
                let problem = BROKEN.found(format!("the polyobject of line {first} stays where it was built: {fault}"));
                self.report(problem.remedy(remedy).lines([first]).things([spawn]).at(map.midpoint(first)));
                return None;
            }
        };
        if lines.iter().any(|line| self.effects.line(*line).polyobject.is_some()) {
            return None;
        }
        for line in &lines {
            self.effects.line_mut(*line).polyobject = Some(self.effects.polyobjects.len());
            for (_, facing) in map.lines[*line].facings() {
                self.sector(facing.sector).leaks = true;
            }
        }
        let shift = spot - map.things[anchor].position;
        self.effects.polyobjects.push(Polyobject {
            number,
            lines,
            shift,
            spawn_spot: spot,
            pose: Pose::default(),
            mirror: None,
            parent: None,
            is_shown: true,
            is_solid: true,
            host,
            body: None,
            blend: Blend::NONE,
            has_planes: false,
            has_inner_sides: true,
            has_holes: false,
        });
        self.effects.polyobjects.last_mut()
    }
}
