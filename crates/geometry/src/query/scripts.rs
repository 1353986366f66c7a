//! What a map's ACS scripts may do, told from their code.

use wadscope_wad::{
    LineId, SectorId,
    acs::{Builtin, Call, Callee, Control},
};

use super::{Explanation, Links};
use crate::{
    specials::acs::{self, Subject},
    world::{Invocation, World},
};

/// Of a script that does more, the rest is only counted.
const MOST_CLAUSES: usize = 8;

fn script_name(world: &World, number: i32) -> String {
    match world.map().acs.as_ref().and_then(|program| program.script(number)) {
        Some(script) => script.to_string(),
        None if number < 0 => "a script that the map lacks".into(),
        None => format!("script {number}, which the map lacks,"),
    }
}

fn subject_of(callee: Callee) -> Option<(Subject, &'static str)> {
    Some(match callee {
        Callee::Special(special) => return acs::what_it_changes(special),
        Callee::Builtin(Builtin::ChangeFloor | Builtin::ChangeCeiling) => (Subject::Sectors, "a flat changes"),
        Callee::Builtin(Builtin::SetLineTexture) => (Subject::Lines, "a wall's texture changes"),
        Callee::Builtin(Builtin::SetLineBlocking) => (Subject::Lines, "what a line blocks changes"),
        Callee::Builtin(Builtin::SetLineSpecial) => (Subject::Lines, "a line gets another special"),
        _ => return None,
    })
}

/// One call, if it changes the map. An argument that cannot be told counts as 0.
fn explain_call(world: &World, callee: Callee, known: &[Option<i32>]) -> Option<Explanation> {
    let args: [i32; 5] = std::array::from_fn(|index| known.get(index).copied().flatten().unwrap_or(0));
    if let Callee::Special(special) = callee
        && let Some(explanation) = Explanation::of_special(world, special, args)
    {
        let is_certain = known.iter().all(Option::is_some);
        return Some(if is_certain { explanation } else { Explanation { text: acs::name_of(special), ..explanation } });
    }
    let (subject, clause) = subject_of(callee)?;
    let tagged = Links::with_tag(world.model(), args[0]);
    let targets = match subject {
        Subject::Sectors => Links { lines: Vec::new(), ..tagged },
        Subject::Lines => Links { sectors: Vec::new(), ..tagged },
        Subject::Things => {
            let named = world.map().things.entries().filter(|(_, thing)| args[0] != 0 && thing.id == args[0]);
            Links { things: named.map(|(id, _)| id).collect(), ..Links::default() }
        }
    };
    Some(Explanation { text: clause.into(), targets })
}

fn acts_on(world: &World, Call { callee, args, .. }: &Call, sector: SectorId) -> bool {
    let is_tagged = |tag| world.map().sectors[sector].tags().any(|own| own == tag);
    args.first().copied().flatten().is_some_and(is_tagged)
        && explain_call(world, *callee, args).is_some_and(|explained| explained.targets.sectors.contains(&sector))
}

impl Explanation {
    /// For a line that starts a script, or has a special that scripts usually call. The text is a clause.
    pub(super) fn of_scripted_line(world: &World, line: LineId) -> Option<Self> {
        let (special, args) = world.invocation_of(line)?;
        let Some(control) = Control::of_special(special) else {
            return explain_call(world, Callee::Special(special), &args.map(Some));
        };
        let name = script_name(world, args[0]);
        let plain = |text| Some(Self { text, targets: Links::default() });
        match control {
            Control::Suspend => return plain(format!("{name} is suspended")),
            Control::Terminate => return plain(format!("{name} is ended")),
            _ if control.map_argument().is_some_and(|index| !world.is_meant_by(args[index])) => {
                return plain(format!("script {} of map {} runs", args[0], args[1]));
            }
            _ => {}
        }
        let calls = world.script_accounts().started.get(&(special, args)).map_or(&[][..], |account| &account.calls);
        let mut targets = Links::default();
        let mut clauses = Vec::new();
        for explained in calls.iter().filter_map(|call| explain_call(world, call.callee, &call.args)) {
            targets.lines.extend(explained.targets.lines);
            targets.sectors.extend(explained.targets.sectors);
            targets.things.extend(explained.targets.things);
            if clauses.len() <= MOST_CLAUSES && !clauses.contains(&explained.text) {
                clauses.push(explained.text);
            }
        }
        targets.drop_repeats();
        if let Some(last) = clauses.get_mut(MOST_CLAUSES) {
            *last = "and more".into();
        }
        let lead = if clauses.is_empty() { "" } else { ". It may do this: " };
        Some(Self { text: format!("{name} runs{lead}{}", clauses.join("; ")), targets })
    }

    /// What the scripts that start by themselves may do to a sector.
    pub fn of_automatic_scripts(world: &World, sector: SectorId) -> impl Iterator<Item = String> {
        let calls = world.script_accounts().automatic.calls.iter().filter(move |call| acts_on(world, call, sector));
        calls.filter_map(|call| {
            let explained = explain_call(world, call.callee, &call.args)?;
            Some(format!("By {}, which no line starts: {}.", script_name(world, call.script), explained.text))
        })
    }
}

impl Links {
    /// The lines whose scripts may act on a sector.
    pub fn through_scripts_to(world: &World, sector: SectorId) -> Vec<LineId> {
        let started = world.script_accounts().started.iter();
        let acting = started.filter(|(_, account)| account.calls.iter().any(|call| acts_on(world, call, sector)));
        let acting: Vec<Invocation> = acting.map(|(invocation, _)| *invocation).collect();
        let is_acting = |line: &LineId| {
            world.map().lines[*line].special != 0 && world.invocation_of(*line).is_some_and(|own| acting.contains(&own))
        };
        world.map().lines.ids().take_while(|_| !acting.is_empty()).filter(is_acting).collect()
    }

    fn drop_repeats(&mut self) {
        fn tidy<Id: Ord>(ids: &mut Vec<Id>) {
            ids.sort_unstable();
            ids.dedup();
        }
        tidy(&mut self.lines);
        tidy(&mut self.sectors);
        tidy(&mut self.things);
    }
}
