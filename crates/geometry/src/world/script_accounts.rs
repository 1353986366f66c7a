//! The calls that a map's ACS scripts may make. They are found when they are first asked for.

use rustc_hash::FxHashMap;
use wadscope_wad::{
    Fields, LineId, Map,
    acs::{Account, Control, Survey},
};

use super::World;

/// A special with its arguments.
pub(crate) type Invocation = (i32, [i32; 5]);

#[derive(Default)]
pub(crate) struct ScriptAccounts {
    /// For each special of a line or a thing that starts a script.
    pub(crate) started: FxHashMap<Invocation, Account>,
    /// Of the scripts that start by themselves.
    pub(crate) automatic: Account,
}

impl ScriptAccounts {
    fn of(map: &Map) -> Self {
        let Some(program) = &map.acs else { return Self::default() };
        let mut survey = Survey::new(program);
        let mut accounts = Self { automatic: survey.of_events(), started: FxHashMap::default() };
        let of_lines = map.lines.iter().map(|line| invocation(map, line.special, line.args, &line.fields));
        let of_things = map.things.iter().map(|thing| invocation(map, thing.special, thing.args, &thing.fields));
        for (special, args) in of_lines.chain(of_things).filter(|(special, _)| Control::of_special(*special).is_some())
        {
            accounts.started.entry((special, args)).or_insert_with(|| survey.of_special(special, args));
        }
        accounts
    }
}

fn invocation(map: &Map, special: i32, args: [i32; 5], fields: &Fields) -> Invocation {
    (special, map.special_arguments(special, args, fields))
}

impl World {
    /// Whether a special that names a map by this number means this one. A map whose name holds no number is taken to
    /// be meant by any.
    pub(crate) fn is_meant_by(&self, map_number: i32) -> bool {
        let own = self.info().number;
        map_number == 0 || own == 0 || map_number == own as i32
    }

    /// A line's special as ZDoom numbers it, with a script's name turned into its number.
    pub(crate) fn invocation_of(&self, line: LineId) -> Option<Invocation> {
        let line = self.rules().specials.as_zdoom(&self.map().lines[line])?;
        Some(invocation(self.map(), line.special, line.args, &line.fields))
    }

    pub(crate) fn script_accounts(&self) -> &ScriptAccounts {
        self.script_accounts.get_or_init(|| ScriptAccounts::of(self.map()))
    }
}
