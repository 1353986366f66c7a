//! What a line's special does and points at, and what points at a line or a sector.

use wadscope_wad::{Face, LineId, SectorId, ThingId};

use super::teleport_destination;
use crate::{
    model::Model,
    specials::{Arrival, LineAction, Target},
    world::World,
};

/// The triggers of this many tags are listed for an executor that picks one at random.
const MOST_CALLED_TAGS: usize = 64;

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Links {
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
    pub things: Vec<ThingId>,
}

impl Links {
    /// The sectors and lines that carry a tag.
    pub fn with_tag(model: &Model, tag: i32) -> Self {
        let tags = &model.effects.tags;
        Self { lines: tags.lines(tag).into(), sectors: tags.sectors(tag).into(), things: Vec::new() }
    }

    /// The sectors and lines that a line's special acts on.
    pub fn from_line(model: &Model, id: LineId) -> Self {
        let line = &model.map.lines[id];
        let tagged = || Self::with_tag(model, model.rules.specials.tag(line));
        let mut links = match (model.action(id), model.rules.specials.target(line.special)) {
            (Some(action), _) => Self::of_action(model, &action, Some(id)),
            (None, Target::Sectors { .. }) => Self { sectors: tagged().sectors, ..Self::default() },
            (None, Target::Lines { .. }) => Self { lines: tagged().lines, ..Self::default() },
            (None, Target::Nothing) => Self::default(),
        };
        links.lines.retain(|other| *other != id);
        links
    }

    /// The lines whose specials act on a sector, and the sector actions and other things whose specials do.
    pub fn to_sector(model: &Model, sector: SectorId) -> Self {
        let specials = model.rules.specials;
        let planner = model.move_planner();
        let is_tagged = |tag| model.effects.tags.sectors(tag).binary_search(&sector).is_ok();
        let acts = |action: &LineAction, line| match *action {
            _ if action.spreads() => planner.affected(action, line).contains(&sector),
            LineAction::Teleport(teleport) => {
                matches!(teleport.to, Arrival::Thing { sector_tag, .. } if is_tagged(sector_tag))
            }
            _ => action.sectors().is_some_and(|sectors| planner.includes(sectors, line, sector)),
        };
        let lines = model.map.lines.entries().filter(|(id, line)| match model.action(*id) {
            _ if line.special == 0 => false,
            Some(action) => acts(&action, Some(*id)),
            None => is_tagged(specials.tag(line)) && matches!(specials.target(line.special), Target::Sectors { .. }),
        });
        let things = model.map.things.entries().filter(|(_, thing)| {
            thing.special != 0
                && LineAction::of_zdoom(thing.special, thing.args).is_some_and(|action| acts(&action, None))
        });
        Self {
            lines: lines.map(|(id, _)| id).collect(),
            things: things.map(|(id, _)| id).collect(),
            sectors: Vec::new(),
        }
    }

    /// What sets a line off or moves it: an executor's triggers, a trigger's sectors and callers, the specials that
    /// move a polyobject, and the teleporters that lead to it.
    pub fn to_line(model: &Model, id: LineId) -> Self {
        let specials = model.rules.specials;
        let line = &model.map.lines[id];
        let is_trigger = matches!(model.action(id), Some(LineAction::Execute(_)));
        let polyobject = model.polyobject_of(id);
        if !(specials.is_executed(line) || line.tags().next().is_some() || polyobject.is_some()) {
            return Self::default();
        }
        let wanted = polyobject.map_or(id, |object| object.lines[0]);
        let points_here = |other: &LineId| {
            let action = model.action(*other).filter(|action| *other != id && !action.only_acts_on_sectors());
            action.is_some_and(|action| Self::of_action(model, &action, Some(*other)).lines.contains(&wanted))
        };
        let calls_it = |sector: &SectorId| {
            let trigger = specials.sector_trigger(&model.map.sectors[*sector]);
            trigger.is_some_and(|trigger| line.tags().any(|tag| tag == trigger.tag))
        };
        Self {
            lines: model.map.lines.ids().filter(points_here).collect(),
            sectors: model.map.sectors.ids().filter(|sector| is_trigger && calls_it(sector)).collect(),
            things: Vec::new(),
        }
    }

    fn of_action(model: &Model, action: &LineAction, line: Option<LineId>) -> Self {
        let tags = &model.effects.tags;
        let triggers = |tag| {
            tags.lines(tag).iter().copied().filter(|line| matches!(model.action(*line), Some(LineAction::Execute(_))))
        };
        let mut sectors = model.move_planner().affected(action, line);
        let mut lines = Vec::new();
        match *action {
            LineAction::Move(_, ref actions) => {
                lines.extend(actions.iter().flat_map(|action| triggers(action.then_executes)));
            }
            LineAction::Teleport(teleport) => match teleport.to {
                Arrival::Thing { sector_tag, .. } => sectors.extend(tags.sectors(sector_tag)),
                Arrival::Line { id, .. } => lines.extend(tags.lines(id)),
                Arrival::Offset(_) => {}
            },
            LineAction::Polyobject(number, _) => {
                let family = model.polyobject_numbered(number).map(|index| model.polyobject_family(index));
                lines.extend(family.into_iter().flatten().map(|(index, _)| model.effects.polyobjects[index].lines[0]));
            }
            LineAction::CopyTextures(tag, _) => lines.extend(tags.lines(tag)),
            LineAction::Execute(_) => lines.extend(line.into_iter().flat_map(|line| executors_of(model, line))),
            LineAction::CallTriggers([first, last]) => {
                lines.extend((first..=last).take(MOST_CALLED_TAGS).flat_map(triggers));
            }
            _ => {}
        }
        Self { lines, sectors, things: Vec::new() }
    }
}

/// The lines that one of SRB2's triggers runs, in order.
pub(crate) fn executors_of(model: &Model, trigger: LineId) -> Vec<LineId> {
    let sides = model.map.lines[trigger].sector(Face::Front).map_or(&[][..], |sector| model.layout.sides(sector));
    let mut lines: Vec<_> = sides.iter().map(|(line, _)| *line).collect();
    lines.retain(|line| model.rules.specials.is_executed(&model.map.lines[*line]));
    lines.dedup();
    lines
}

/// What a special does, in a mapper's words, and to what.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Such as "When used, once: the floor moves up by 24 at speed 1."
    pub text: String,
    pub targets: Links,
}

impl Explanation {
    /// `None` for a special that is not carried out.
    pub fn of_line(world: &World, id: LineId) -> Option<Self> {
        let model = &world.model;
        let specials = model.rules.specials;
        let line = &model.map.lines[id];
        let activation = || Self::activation(world, id).unwrap_or("It has no activation, but otherwise".into());
        let Some(action) = model.action(id) else {
            let what = Self::of_scripted_line(world, id)?;
            return Some(Self { text: format!("{}: {}.", activation(), what.text), ..what });
        };
        let when = match (&action, specials.executor_delay(&model.map, line)) {
            (LineAction::Execute(firing), _) => firing.describe(),
            (_, 0) if specials.is_executed(line) => "When a trigger runs it".into(),
            (_, tics) if specials.is_executed(line) => format!("{tics} tics after a trigger runs it"),
            _ => activation(),
        };
        let what = Self::of_action(world, &action, Some(id));
        Some(Self { text: format!("{when}: {}.", what.text), ..what })
    }

    /// How a line is set off, such as "When used, once". `None` if it has no activation.
    pub fn activation(world: &World, line: LineId) -> Option<String> {
        world.rules().specials.triggers(&world.map().lines[line]).describe()
    }

    /// One of Hexen's and ZDoom's specials, as a script or a thing runs it. The text is a clause.
    pub fn of_special(world: &World, special: i32, args: [i32; 5]) -> Option<Self> {
        Some(Self::of_action(world, &LineAction::of_zdoom(special, args)?, None))
    }

    fn of_action(world: &World, action: &LineAction, line: Option<LineId>) -> Self {
        let mut targets = Links::of_action(&world.model, action, line);
        targets.lines.retain(|other| Some(*other) != line);
        if let LineAction::Teleport(teleport) = action
            && let Arrival::Thing { id, sector_tag } = teleport.to
        {
            targets.things.extend(teleport_destination(world, id, sector_tag));
        }
        Self { text: action.describe(), targets }
    }
}
