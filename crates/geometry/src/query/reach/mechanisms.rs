//! The starts, keys and specials of a map, sorted by what they do for a player.

use rustc_hash::{FxHashMap, FxHashSet};
use wadscope_wad::{Face, Line, LineId, PlaneKind, SectorId, ThingId};

use super::regions::{RegionId, Regions};
use crate::{
    limits,
    math::{
        Rect,
        polygon::{distance_between, facing, turn},
    },
    model::{Model, rules::Agility},
    specials::{Activation, Arrival, Keys, LineAction, LineRole, Lock, PlaneMove, boom, things::ThingRole},
    world::World,
};

/// A key is picked up from this far: its radius and the player's.
const PICKUP_RANGE: f64 = 36.0;
/// How far to each side of a line the ground is sampled.
const PROBE: f64 = 0.125;

/// A line that a player can set off.
pub(crate) struct Mechanism {
    pub(crate) line: LineId,
    pub(crate) lock: Lock,
    /// An index into [`Mechanisms::effects`]. Lines that do the same share one.
    pub(crate) effect: usize,
}

pub(crate) enum Effect {
    Moves(Vec<PlaneMove>),
    /// The sectors may get any heights.
    Opens(Vec<SectorId>),
    LeadsTo(Vec<RegionId>),
    Exits,
    Nothing,
}

pub(crate) struct PlacedKey {
    pub(crate) thing: ThingId,
    pub(crate) key: Keys,
    /// Where it can be picked up from.
    pub(crate) regions: Vec<RegionId>,
}

#[derive(Default)]
pub(crate) struct Mechanisms {
    /// In the order of their lines.
    pub(crate) all: Vec<Mechanism>,
    pub(crate) effects: Vec<Effect>,
    /// Indices of those that can be set off from each region; under `None`, from anywhere.
    pub(super) near: FxHashMap<Option<RegionId>, Vec<usize>>,
    pub(crate) keys: Vec<PlacedKey>,
    pub(super) starts: Vec<(ThingId, RegionId)>,
    pub(super) landings: Vec<(ThingId, RegionId)>,
    pub(super) cameras: FxHashSet<RegionId>,
    /// Sectors that move with no line to make them: by a timer, a boss's death, a thing or a script.
    pub(super) open_by_themselves: Vec<SectorId>,
    /// Broken and self-referencing sectors lie on the ground of others. Each pair is here both ways.
    pub(super) overlaps: FxHashMap<RegionId, Vec<RegionId>>,
    pub(crate) is_scripted: bool,
    pub(super) can_fly: bool,
    /// Some thing or sector ends the map.
    pub(crate) ends_without_a_line: bool,
    /// There are too many to follow.
    pub(super) are_too_many: bool,
}

impl Mechanisms {
    pub(super) fn find(world: &World, regions: &Regions) -> Self {
        let model = &world.model;
        let mut found = Self {
            is_scripted: model.rules.player.is_always_scripted
                || model.map.has_acs
                || model.info.definitions.has_scripts(),
            can_fly: model.rules.player.agility == Agility::Flies,
            ..Self::default()
        };
        let mut search = Search { world, model, regions, arrivals: FxHashMap::default(), steps: 0 };
        found.add_things(&mut search);
        found.add_sectors(model);
        found.add_lines(&mut search);
        found.add_overlaps(model, regions);
        found.are_too_many = search.steps > limits::SPECIAL_REACH;
        found
    }

    pub(super) fn index_of(&self, line: LineId) -> Option<usize> {
        self.all.binary_search_by_key(&line, |mechanism| mechanism.line).ok()
    }

    pub(crate) fn effect_of(&self, line: LineId) -> Option<&Effect> {
        self.index_of(line).map(|index| &self.effects[self.all[index].effect])
    }

    fn add_things(&mut self, search: &mut Search) {
        let Search { world, model, regions, .. } = *search;
        let rules = &model.rules;
        let mut spots = Vec::new();
        let mut moves_things =
            model.map.lines.iter().any(|line| rules.specials.role(&model.map, line) == LineRole::MovesThings);
        for (id, thing) in model.map.things.entries() {
            let number = rules.things.editor_number(thing);
            // A thing's special is run when it dies or is touched, or by a sector's action.
            if thing.special != 0 {
                let mut as_line = Line::default();
                as_line.special = thing.special;
                as_line.args = thing.args;
                match rules.specials.role(&model.map, &as_line) {
                    LineRole::Opens => self.open_by_themselves.extend(search.tagged(thing.args[0])),
                    LineRole::Moves(action) => self.open_by_themselves.extend(search.moved_by(&action, None)),
                    LineRole::Teleports { .. } | LineRole::MovesThings => moves_things = true,
                    LineRole::Exits => self.ends_without_a_line = true,
                    _ => {}
                }
            }
            let key = Keys::of_thing(rules.things.table, number);
            if key != Keys::NONE {
                self.keys.push(PlacedKey { thing: id, key, regions: search.regions_that_can_touch(id) });
            }
            let Some(sector) = world.things().sector(id) else { continue };
            let region = regions.at(model, sector, thing.position);
            match rules.things.table.role(number) {
                Some(ThingRole::Start) => self.starts.push((id, region)),
                Some(ThingRole::TeleportDestination) => {
                    search.add_arrival(id, region, 0);
                    spots.push((id, region));
                }
                Some(ThingRole::MapSpot) => spots.push((id, region)),
                Some(ThingRole::Landing) => self.landings.push((id, region)),
                Some(ThingRole::Camera) => _ = self.cameras.insert(region),
                Some(ThingRole::Wings) => self.can_fly = true,
                Some(ThingRole::EndsMap) => self.ends_without_a_line = true,
                None => {}
            }
            // For want of a destination, ZDoom takes any thing with the id.
            thing.tags().for_each(|tag| search.add_arrival(id, region, tag));
        }
        if moves_things || self.is_scripted {
            self.landings.extend(spots);
        }
    }

    fn add_sectors(&mut self, model: &Model) {
        let has_boss_actions = model.info.has_boss_actions;
        self.ends_without_a_line |= has_boss_actions || boom::MAPS_ENDED_BY_BOSSES.contains(&model.map.name.as_str());
        for (id, sector) in model.map.sectors.entries() {
            let doom_type = model.rules.specials.doom_sector_type(sector.special);
            self.ends_without_a_line |=
                doom_type == Some(boom::sector::DAMAGE_AND_EXIT) || sector.special & boom::sector::DEATH_FLAG != 0;
            let may_be_moved = |tag: i32| model.map.has_acs || has_boss_actions || boom::BOSS_TAGS.contains(&tag);
            if doom_type == Some(boom::sector::DOOR_OPENS_IN_5_MINUTES) || sector.tags().any(may_be_moved) {
                self.open_by_themselves.push(id);
            }
        }
    }

    fn add_lines(&mut self, search: &mut Search) {
        let model = search.model;
        let specials = model.rules.specials;
        let mut effects = FxHashMap::default();
        for (id, line) in model.map.lines.entries().filter(|(_, line)| line.special != 0) {
            let role = specials.role(&model.map, line);
            let lock = specials.lock(line, model.rules.things.table);
            if search.steps > limits::SPECIAL_REACH {
                return;
            }
            let tag = specials.tag(line);
            let depends_on_line = match &role {
                LineRole::Moves(action) => action.depends_on_its_line(),
                LineRole::Opens => tag == 0,
                LineRole::Portal => true,
                _ => false,
            };
            let sides = depends_on_line.then(|| Face::BOTH.map(|face| search.regions.of_side(id, face)));
            // SRB2 also spells arguments with a line's length, flags and offsets.
            let own = (specials.is_srb2() && role != LineRole::None).then_some(id);
            let effect = *effects.entry((line.special, tag, line.args, sides, own)).or_insert_with(|| {
                self.effects.push(search.effect(id, &role));
                self.effects.len() - 1
            });
            let activation = if role == LineRole::Portal { Activation::Remote } else { specials.activation(line) };
            for region in search.regions_that_can_activate(id, activation) {
                self.near.entry(region).or_default().push(self.all.len());
            }
            self.all.push(Mechanism { line: id, lock, effect });
        }
    }

    fn add_overlaps(&mut self, model: &Model, regions: &Regions) {
        let mut pairs = FxHashSet::default();
        for (id, line) in model.map.lines.entries() {
            let strays = |region: &RegionId| {
                let shape = &model.layout.shapes[regions.sectors[*region]];
                let is_inner = line.sector(Face::Front) == line.sector(Face::Back);
                !shape.is_sound || (is_inner && !shape.contains(model.map.midpoint(id)))
            };
            for region in regions.beside(id).filter(strays).filter(|_| !model.is_polyobject(id)) {
                let across = facing(model.map.ends(id, Face::Front)) * PROBE;
                let hosts = [across, -across].map(|step| regions.around(model, model.map.midpoint(id) + step));
                for host in hosts.into_iter().flatten().filter(|host| regions.beside(id).all(|own| own != *host)) {
                    if pairs.insert((region, host)) {
                        self.overlaps.entry(region).or_default().push(host);
                        self.overlaps.entry(host).or_default().push(region);
                    }
                }
            }
        }
    }
}

/// The look-ups that finding mechanisms needs, with a count of the work done.
struct Search<'a> {
    world: &'a World,
    model: &'a Model,
    regions: &'a Regions,
    arrivals: FxHashMap<Arrival, Vec<RegionId>>,
    steps: usize,
}

impl Search<'_> {
    fn add_arrival(&mut self, thing: ThingId, region: RegionId, id: i32) {
        let model = self.model;
        let standing = model.layout.self_referencing_sector_at(model.map.things[thing].position);
        for sector in [self.regions.sectors[region]].into_iter().chain(standing) {
            let sector = &model.map.sectors[sector];
            let any_sector = (id != 0 || sector.id == 0).then_some(0);
            for sector_tag in sector.tags().chain(any_sector) {
                self.arrivals.entry(Arrival::Thing { id, sector_tag }).or_default().push(region);
            }
        }
    }

    fn tagged(&mut self, tag: i32) -> Vec<SectorId> {
        let sectors = self.model.effects.tags.sectors(tag);
        self.steps += sectors.len();
        if self.steps > limits::SPECIAL_REACH { Vec::new() } else { sectors.into() }
    }

    /// The sectors that a mover or a link acts on.
    fn moved_by(&mut self, action: &LineAction, line: Option<LineId>) -> Vec<SectorId> {
        let planner = self.model.move_planner();
        let sectors = match action {
            _ if self.steps > limits::SPECIAL_REACH => Vec::new(),
            LineAction::Link(sectors, _) => planner.sectors(*sectors, line),
            _ => planner.moves(action, line).iter().map(|plan| plan.sector).collect(),
        };
        self.steps += sectors.len();
        sectors
    }

    fn effect(&mut self, id: LineId, role: &LineRole) -> Effect {
        let model = self.model;
        let line = &model.map.lines[id];
        let regions = self.regions;
        let tag = model.rules.specials.tag(line);
        let effect = match *role {
            LineRole::Moves(ref link @ LineAction::Link(..)) => Effect::Opens(self.moved_by(link, Some(id))),
            LineRole::Moves(LineAction::Stop(..)) => Effect::Nothing,
            LineRole::Moves(ref action) => Effect::Moves(model.move_planner().moves(action, Some(id))),
            LineRole::Opens if tag == 0 => Effect::Opens(Vec::from_iter(line.sector(Face::Back))),
            LineRole::Opens => Effect::Opens(self.tagged(tag)),
            LineRole::Teleports { to: Arrival::Line { id, .. }, .. } => {
                Effect::LeadsTo(model.effects.tags.lines(id).iter().flat_map(|line| regions.beside(*line)).collect())
            }
            LineRole::Teleports { to, .. } => Effect::LeadsTo(self.arrivals.get(&to).cloned().unwrap_or_default()),
            LineRole::Portal => {
                let tagged = self.tagged(tag).into_iter().flat_map(|sector| regions.of_sector(sector));
                Effect::LeadsTo(regions.beside(id).chain(tagged).collect())
            }
            LineRole::Exits => Effect::Exits,
            LineRole::MovesThings | LineRole::None => Effect::Nothing,
        };
        self.steps += match &effect {
            Effect::Moves(moves) => moves.iter().map(|plan| 1 + model.layout.sides(plan.sector).len()).sum(),
            Effect::LeadsTo(regions) => regions.len(),
            _ => 0,
        };
        effect
    }

    fn regions_that_can_activate(&mut self, id: LineId, activation: Activation) -> Vec<Option<RegionId>> {
        let line = &self.model.map.lines[id];
        let both_sides = self.regions.beside(id);
        let regions = match activation {
            Activation::Remote => return vec![None],
            _ if self.model.is_polyobject(id) => return vec![None],
            Activation::Crossing if line.is_two_sided() => both_sides.collect(),
            Activation::Crossing => Vec::new(),
            Activation::Use => self.regions_within_arms_length(id),
            Activation::Contact => both_sides.chain(self.regions_within_arms_length(id)).collect(),
        };
        regions.into_iter().map(Some).collect()
    }

    /// A switch in a niche is pressed from the room outside, through any opening.
    fn regions_within_arms_length(&mut self, switch: LineId) -> Vec<RegionId> {
        let model = self.model;
        let ends = model.map.ends(switch, Face::Front);
        let range = model.rules.player.use_range;
        let is_open = |line: &Line| {
            let height = |kind, face| line.sector(face).map(|sector| model.map.sectors[sector].height(kind));
            let [floors, ceilings] = PlaneKind::BOTH.map(|kind| Face::BOTH.map(|face| height(kind, face)));
            line.is_two_sided() && ceilings.iter().all(|ceiling| floors.iter().all(|floor| ceiling > floor))
        };
        let is_near = |line: &LineId| {
            let other = model.map.ends(*line, Face::Front);
            let is_in_front = other.iter().any(|end| turn(ends, *end) < 0.0);
            is_in_front && distance_between(ends, other) <= range && is_open(&model.map.lines[*line])
        };
        let around = model.layout.lines_in(Rect::around(ends).grown(range)).inspect(|_| self.steps += 1);
        let mut openings: Vec<_> = around.take(limits::LINES_NEARBY).filter(is_near).collect();
        let mut found = Vec::from_iter(self.regions.of_side(switch, Face::Front));
        let beside = |line: LineId| self.regions.beside(line);
        while let Some(index) = openings.iter().position(|line| beside(*line).any(|region| found.contains(&region))) {
            let beyond = beside(openings.swap_remove(index)).find(|region| !found.contains(region));
            found.extend(beyond);
        }
        found
    }

    /// A key on a pedestal, or behind bars, is taken from beside it.
    fn regions_that_can_touch(&self, thing: ThingId) -> Vec<RegionId> {
        let model = self.model;
        let at = model.map.things[thing].position;
        let around = Rect::around([at]).grown(PICKUP_RANGE);
        let lines = model.layout.lines_in(around).take(limits::LINES_NEARBY).filter(|line| {
            model.map.lines[*line].is_two_sided() && around.touches_segment(model.map.ends(*line, Face::Front))
        });
        lines.flat_map(|line| self.regions.beside(line)).chain(self.regions.around(model, at)).collect()
    }
}
