//! `wadscope diff`.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;
use wadscope_geometry::{Difference, differences};
use wadscope_wad::{Element, FieldChange, Map, MapEntry, Name, Value};

use super::{args::Diff, invocation::Invocation, progress, terminal::report};
use crate::scene::resources::Resources;

#[derive(Serialize)]
struct Report {
    maps: Vec<MapReport>,
}

#[derive(Serialize)]
struct MapReport {
    name: String,
    /// Of the map as a whole; `None` if it is the same.
    change: Option<&'static str>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    kind: &'static str,
    change: &'static str,
    old: Option<u32>,
    new: Option<u32>,
    at: [f64; 2],
    fields: serde_json::Map<String, serde_json::Value>,
}

/// `invocation` has the new file open.
pub(super) fn run(invocation: &Invocation, args: &Diff) -> Result<()> {
    let old = Resources::open(&invocation.options.sources(std::slice::from_ref(&args.old)))?;
    let new = &invocation.resources;
    let versions = versions(&old, new, invocation.options.map.as_deref())?;
    progress::expect_maps(versions.len());
    let compare = |(name, entries): &(Name, [Option<MapEntry>; 2])| {
        let read = |files: &Resources, entry: &Option<MapEntry>| {
            entry.as_ref().map_or(Ok(Map::default()), |entry| files.read(entry))
        };
        let changes: Vec<_> =
            differences(&read(&old, &entries[0])?, &read(new, &entries[1])?).iter().map(Change::from).collect();
        let change = match entries {
            [None, _] => Some("added"),
            [_, None] => Some("removed"),
            _ => (!changes.is_empty()).then_some("changed"),
        };
        progress::finish_map(name);
        Ok(MapReport { name: name.to_string(), change, changes })
    };
    let maps = versions.par_iter().map(compare).collect::<Result<Vec<_>>>()?;
    invocation.has_errors.set(maps.iter().any(|map| map.change.is_some()));
    report(invocation.options.json, &Report { maps }, |report| {
        report.maps.iter().flat_map(MapReport::as_text).collect()
    })
}

/// The maps of either file by name, or only the `wanted` one: each in its old version and its new.
fn versions(old: &Resources, new: &Resources, wanted: Option<&str>) -> Result<Vec<(Name, [Option<MapEntry>; 2])>> {
    let wanted_name = wanted.map(Name::new);
    let mut versions = Vec::<(Name, [Option<MapEntry>; 2])>::new();
    let mut places = FxHashMap::default();
    for (version, files) in [old, new].into_iter().enumerate() {
        let maps = files.stack.maps();
        if maps.is_empty() {
            // This says why.
            files.stack.choose_map(None)?;
        }
        for entry in maps.into_iter().filter(|entry| wanted_name.as_ref().is_none_or(|name| name == entry.name())) {
            let place = *places.entry(entry.name().clone()).or_insert_with(|| {
                versions.push((entry.name().clone(), [None, None]));
                versions.len() - 1
            });
            versions[place].1[version] = Some(entry);
        }
    }
    if versions.is_empty() {
        new.stack.choose_map(wanted)?;
    }
    Ok(versions)
}

impl From<&Difference> for Change {
    fn from(difference: &Difference) -> Self {
        let field = |FieldChange { key, before, after, .. }: &FieldChange| {
            (key.clone(), json!([as_json(before), as_json(after)]))
        };
        Self {
            kind: difference.element().kind(),
            change: difference.verb(),
            old: difference.old.map(Element::number),
            new: difference.new.map(Element::number),
            at: difference.at.into(),
            fields: difference.fields.iter().map(field).collect(),
        }
    }
}

fn as_json(value: &Option<Value>) -> serde_json::Value {
    match value {
        None => serde_json::Value::Null,
        Some(Value::Flag(is_on)) => json!(is_on),
        Some(Value::Integer(number)) => json!(number),
        Some(Value::Number(number)) => json!(number),
        Some(Value::Text(text)) => json!(text.as_str()),
    }
}

impl MapReport {
    fn as_text(&self) -> Vec<String> {
        let name = &self.name;
        match (self.change, self.changes.len()) {
            (None, _) => Vec::new(),
            (Some(change @ ("added" | "removed")), _) => vec![format!("{name}: {change}")],
            (_, count) => {
                let heading = format!("{name}: {count} change{}", if count == 1 { "" } else { "s" });
                [heading].into_iter().chain(self.changes.iter().map(Change::as_text)).collect()
            }
        }
    }
}

impl Change {
    fn as_text(&self) -> String {
        let Self { kind, change, old, new, at: [x, y], fields } = self;
        let number = new.or(*old).unwrap_or_default();
        let renumbered = old.filter(|old| *old != number).map_or(String::new(), |old| format!(" (was {old})"));
        let shown = |value: &serde_json::Value| if value.is_null() { "none".into() } else { value.to_string() };
        let fields: Vec<_> = fields
            .iter()
            .map(|(key, values)| format!("{key} {} -> {}", shown(&values[0]), shown(&values[1])))
            .collect();
        let details = if fields.is_empty() { String::new() } else { format!(": {}", fields.join(", ")) };
        format!("  {change} {kind} {number}{renumbered} at ({x:.0}, {y:.0}){details}")
    }
}
