//! `wadscope stats`.

use anyhow::Result;
use serde::Serialize;
use wadscope_geometry::{Census, World, secrets};

use super::{invocation::Invocation, terminal::report};
use crate::export::counted;

#[derive(Serialize)]
pub(super) struct MapStats {
    pub(super) name: String,
    pub(super) title: Option<String>,
    secrets: usize,
    lines: usize,
    sectors: usize,
    things: usize,
    skills: [SkillStats; 5],
}

#[derive(Serialize)]
struct SkillStats {
    skill: u8,
    monsters: usize,
    health: i64,
    weapons: usize,
    keys: usize,
    items: usize,
}

impl MapStats {
    pub(super) fn of(invocation: &Invocation, world: &World) -> Self {
        let map = world.map();
        let at_skill = |skill| {
            let Census { monsters, health, weapons, keys, items, .. } = Census::of(world, skill);
            SkillStats { skill, monsters, health, weapons, keys, items }
        };
        Self {
            name: map.name.to_string(),
            title: invocation.resources.stack.title_of(&map.name, map.game),
            secrets: secrets(world),
            lines: map.lines.len(),
            sectors: map.sectors.len(),
            things: map.things.len(),
            skills: [1, 2, 3, 4, 5].map(at_skill),
        }
    }

    pub(super) fn heading(&self) -> String {
        self.title.as_ref().map_or(self.name.clone(), |title| format!("{}: {title}", self.name))
    }

    pub(super) fn summary(&self) -> String {
        let counts = [(self.lines, "line"), (self.sectors, "sector"), (self.things, "thing"), (self.secrets, "secret")];
        counts.map(|(number, noun)| counted(number, noun)).join(", ")
    }

    /// Each row's heading, and its cell for each skill.
    pub(super) fn rows(&self) -> [(&'static str, [String; 5]); 6] {
        let row = |cell: fn(&SkillStats) -> String| self.skills.each_ref().map(cell);
        [
            ("skill", row(|stats| stats.skill.to_string())),
            ("monsters", row(|stats| stats.monsters.to_string())),
            ("their health", row(|stats| stats.health.to_string())),
            ("weapons", row(|stats| stats.weapons.to_string())),
            ("keys", row(|stats| stats.keys.to_string())),
            ("other items", row(|stats| stats.items.to_string())),
        ]
    }

    fn as_text(&self) -> Vec<String> {
        let rows =
            self.rows().map(|(name, cells)| format!("  {name:<12}{}", cells.map(|cell| format!("{cell:>9}")).concat()));
        [self.heading(), format!("  {}", self.summary())].into_iter().chain(rows).collect()
    }
}

pub(super) fn run(invocation: &Invocation) -> Result<()> {
    let mut maps = Vec::new();
    invocation.for_each_map(|scene| {
        maps.push(MapStats::of(invocation, &scene.world));
        Ok(())
    })?;
    report(invocation.options.json, &maps, |maps| {
        maps.iter().map(MapStats::as_text).collect::<Vec<_>>().join(&String::new())
    })
}
