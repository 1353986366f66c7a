//! Slopes as a list of steps, in the order in which the game makes them.
//!
//! A step may read heights, and the planes that earlier steps have left. What it reads is noted, so that a change of
//! height runs only the steps that can come out differently.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{PlaneKind, Problem, SectorId};

use super::Source;
use crate::{
    math::Plane,
    model::{MapEffects, Slope, SlopeSource},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StepId(u32);

/// `None` leaves the plane as it was.
pub(super) type Outcome = Option<(Plane, SlopeSource)>;

type Rule = Box<dyn Fn(&mut StepView) -> Outcome + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// What a slope does when play moves the sectors that made it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum InPlay {
    /// It keeps its shape, and goes up and down with its own sector.
    #[default]
    Rides,
    /// It stays where it is, unless its rule reads a live height or a plane that has moved.
    Stays,
    /// It is made again from the live heights.
    Follows,
}

impl InPlay {
    /// The height that a slope's shape is measured from.
    fn nominal(self, source: Source, sector: SectorId, kind: PlaneKind) -> f64 {
        if self == Self::Rides { source.height(sector, kind) } else { source.map.sectors[sector].height(kind) }
    }
}

struct Step {
    in_play: InPlay,
    sector: SectorId,
    kind: PlaneKind,
    rule: Rule,
    /// The plane's slope after this step, whether it made it or an earlier one did.
    slope: Option<Arc<Slope>>,
    problems: Vec<Problem>,
}

/// Each list is in the order of the steps.
#[derive(Default)]
struct SectorSteps {
    writers: SmallVec<[StepId; 2]>,
    readers: SmallVec<[StepId; 4]>,
}

#[derive(Default)]
pub(super) struct SlopeSteps {
    steps: Vec<Step>,
    by_sector: FxHashMap<SectorId, SectorSteps>,
    /// For the steps that are added next.
    pub(super) in_play: InPlay,
    pub(super) depend_on_play: bool,
}

impl SlopeSteps {
    pub(super) fn next_id(&self) -> StepId {
        StepId(self.steps.len() as u32)
    }

    /// Adds a step, and runs it.
    pub(super) fn add(
        &mut self,
        source: Source,
        effects: &mut MapEffects,
        sector: SectorId,
        kind: PlaneKind,
        rule: Rule,
    ) {
        let id = self.next_id();
        self.depend_on_play |= self.in_play != InPlay::Rides;
        self.steps.push(Step { in_play: self.in_play, sector, kind, rule, slope: None, problems: Vec::new() });
        self.run(source, id);
        self.by_sector.entry(sector).or_default().writers.push(id);
        effects.sectors[sector].slopes[kind].clone_from(&self.step(id).slope);
    }

    /// Runs again all that depends on some sectors. Returns the sectors whose slopes may have changed.
    pub(super) fn update(&mut self, source: Source, effects: &mut MapEffects, changed: &[SectorId]) -> Vec<SectorId> {
        let mut pending: BTreeSet<_> = changed.iter().flat_map(|sector| self.steps_that_use(*sector)).collect();
        let mut resloped = Vec::new();
        while let Some(id) = pending.pop_first() {
            let before = self.step(id).slope.clone();
            self.run(source, id);
            let &Step { sector, kind, ref slope, .. } = self.step(id);
            if *slope != before {
                pending.extend(self.steps_that_use(sector).filter(|later| *later > id));
                effects.sectors[sector].slopes[kind] = self.slope_before(self.next_id(), sector, kind).cloned();
                resloped.push(sector);
            }
        }
        resloped
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.steps.iter().flat_map(|step| &step.problems)
    }

    fn step(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }

    fn steps_that_use(&self, sector: SectorId) -> impl Iterator<Item = StepId> {
        self.by_sector.get(&sector).into_iter().flat_map(|steps| steps.writers.iter().chain(&steps.readers)).copied()
    }

    fn slope_before(&self, id: StepId, sector: SectorId, kind: PlaneKind) -> Option<&Arc<Slope>> {
        let writers = &self.by_sector.get(&sector)?.writers;
        let earlier = &writers[..writers.partition_point(|writer| *writer < id)];
        earlier.iter().map(|writer| self.step(*writer)).rfind(|step| step.kind == kind)?.slope.as_ref()
    }

    fn run(&mut self, source: Source, id: StepId) {
        let &Step { in_play, sector, kind, ref rule, .. } = self.step(id);
        let mut view = StepView { source, steps: self, id, in_play, read: SmallVec::new(), problems: Vec::new() };
        let slope = match rule(&mut view) {
            Some((plane, origin)) => {
                Some(Arc::new(Slope { shape: plane.raised(-in_play.nominal(source, sector, kind)), source: origin }))
            }
            None => self.slope_before(id, sector, kind).cloned(),
        };
        let StepView { read, problems, .. } = view;
        for other in read.into_iter().filter(|other| *other != sector) {
            let readers = &mut self.by_sector.entry(other).or_default().readers;
            if let Err(place) = readers.binary_search(&id) {
                readers.insert(place, id);
            }
        }
        let step = &mut self.steps[id.0 as usize];
        step.slope = slope;
        step.problems = problems;
    }
}

/// The map as one step sees it. Heights and planes must be read through its methods.
pub(super) struct StepView<'a> {
    pub(super) source: Source<'a>,
    steps: &'a SlopeSteps,
    id: StepId,
    in_play: InPlay,
    read: SmallVec<[SectorId; 8]>,
    problems: Vec<Problem>,
}

impl<'a> StepView<'a> {
    pub(super) fn height(&mut self, sector: SectorId, kind: PlaneKind) -> f64 {
        if self.in_play == InPlay::Follows {
            return self.live_height(sector, kind);
        }
        self.read.push(sector);
        self.source.height(sector, kind)
    }

    pub(super) fn live_height(&mut self, sector: SectorId, kind: PlaneKind) -> f64 {
        self.read.push(sector);
        self.source.map.sectors[sector].height(kind)
    }

    pub(super) fn slope(&mut self, sector: SectorId, kind: PlaneKind) -> Option<&'a Slope> {
        self.read.push(sector);
        self.steps.slope_before(self.id, sector, kind).map(Arc::as_ref)
    }

    pub(super) fn plane(&mut self, sector: SectorId, kind: PlaneKind) -> Plane {
        self.plane_before(self.id, sector, kind)
    }

    /// A plane as an earlier step found it.
    pub(super) fn plane_before(&mut self, step: StepId, sector: SectorId, kind: PlaneKind) -> Plane {
        self.read.push(sector);
        let nominal = self.in_play.nominal(self.source, sector, kind);
        Slope::plane(self.steps.slope_before(step, sector, kind).map(Arc::as_ref), nominal)
    }

    pub(super) fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }
}
