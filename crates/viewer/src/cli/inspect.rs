//! `wadscope inspect`. It reads the same surfaces that are drawn.

use std::ops::Range;

use anyhow::{Result, ensure};
use glam::DVec2;
use serde_json::{Map as Object, Value as Json, json};
use wadscope_geometry::{
    MiddleFlags, Origin, Paint, Part, Reach, SlopeSource, World, edge_differs_in_game, edge_unseen, line_flag_names,
    line_special_name, sector_type_name,
};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, ThingId, Value, VertexId};

use super::{
    args::{Subject, Which},
    invocation::Invocation,
    terminal::report,
};

pub(super) fn run(invocation: &Invocation, subject: &Subject) -> Result<()> {
    let (scene, _) = invocation.scene(&invocation.chosen_map()?)?;
    let world = &scene.world;
    let map = world.map();
    let numbers = |which, noun: &str, count: usize| -> Result<Range<usize>> {
        let Which::One(number) = which else { return Ok(0..count) };
        ensure!(number < count, "{} has no {noun} {number}; it has {count}, counted from 0", map.name);
        Ok(number..number + 1)
    };
    let results: Vec<_> = match *subject {
        Subject { line: Some(which), .. } => {
            numbers(which, "line", map.lines.len())?.map(|id| line(world, id.into())).collect()
        }
        Subject { sector: Some(which), .. } => {
            let reach = Reach::of(world);
            numbers(which, "sector", map.sectors.len())?.map(|id| sector(world, &reach, id.into())).collect()
        }
        Subject { thing: Some(which), .. } => {
            numbers(which, "thing", map.things.len())?.map(|id| thing(world, id.into())).collect()
        }
        Subject { ref at, .. } => at.iter().map(|point| place(world, *point)).collect(),
    };
    report(invocation.options.json, &results, |results| {
        let mut lines = Vec::new();
        results.iter().for_each(|result| outline(result, 0, &mut lines));
        lines
    })
}

fn object<K: Into<String>>(fields: impl IntoIterator<Item = (K, Value)>) -> Object<String, Json> {
    let value = |value| match value {
        Value::Flag(flag) => json!(flag),
        Value::Integer(integer) => json!(integer),
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text.as_str()),
    };
    fields.into_iter().map(|(key, field)| (key.into(), value(field))).collect()
}

fn place(world: &World, point: DVec2) -> Json {
    let sector = world.layout().sector_at(point);
    let [floor, ceiling] =
        PlaneKind::BOTH.map(|kind| sector.map(|sector| world.model().plane(sector, kind).height_at(point)));
    json!({ "at": point.to_array(), "sector": sector.map(|sector| sector.0), "floor": floor, "ceiling": ceiling })
}

fn sector(world: &World, reach: &Reach, id: SectorId) -> Json {
    let sector = &world.map().sectors[id];
    let plane = |kind| {
        let texture = sector.flat(kind).map(|name| name.as_str());
        json!({ "height": sector.height(kind), "texture": texture, "slope": slope(world, id, kind) })
    };
    json!({
        "sector": id.0,
        "area": world.layout().area(id),
        "light": sector.light,
        "type": sector_type_name(world.map(), sector.special),
        "reached": reach.is_reached(id),
        "reach": reach.describe(id),
        "floor": plane(PlaneKind::Floor),
        "ceiling": plane(PlaneKind::Ceiling),
        "3d_floors": world.model().floors_3d_in(id).map(|floor| floor.line.0).collect::<Vec<_>>(),
        "fields": object(sector.udmf_fields()),
    })
}

fn slope(world: &World, sector: SectorId, kind: PlaneKind) -> Option<Json> {
    let source = &world.model().slope(sector, kind)?.source;
    let plane = world.model().plane(sector, kind);
    let corner = |vertex: VertexId| {
        let height = plane.height_at(world.map().vertices[vertex].position);
        json!({ "vertex": vertex.0, "height": height })
    };
    let mut slope = json!({
        "source": source.name(),
        "why": source.explain(kind),
        "line": source.line().map(|line| line.0),
        "angle": plane.degrees(),
        "vertices": world.layout().vertices(world.map(), sector).into_iter().map(corner).collect::<Vec<_>>(),
    });
    if let SlopeSource::Risen3d { definition, amount, .. } = source {
        slope["definition"] = json!(definition.to_string());
        slope["amount"] = json!(amount);
    }
    Some(slope)
}

fn line(world: &World, id: LineId) -> Json {
    let map = world.map();
    let line = &map.lines[id];
    json!({
        "line": id.0,
        "ends": map.ends(id, Face::Front).map(|end| end.to_array()),
        "special": line.special,
        "action": line_special_name(map, line.special),
        "flags": line_flag_names(map, line),
        "front": side(world, id, Face::Front),
        "back": side(world, id, Face::Back),
        "fields": object(line.udmf_fields()),
    })
}

fn side(world: &World, line: LineId, face: Face) -> Option<Json> {
    let facing = world.map().lines[line].facing(face)?;
    let middle = MiddleFlags::of(world.model(), line, face)?;
    let side = &world.map().sides[facing.side];
    let edges = side.edges().map(|(slot, edge, _)| {
        let mut settings = object(edge.settings());
        settings.insert("unseen".into(), json!(edge_unseen(world, line, face, slot)));
        settings.insert("in_game".into(), json!(edge_differs_in_game(world, line, face, slot)));
        (slot.name().to_owned(), Json::from(settings))
    });
    let walls = world.surfaces(world.line_chunk(line)).iter().filter_map(|surface| match surface.origin {
        Origin::Wall { face: own, part, .. } if own == face && part != Part::Sky => Some(json!({
            "part": part.name(),
            "texture": surface.name.as_deref().or((surface.paint == Paint::Fog).then_some("FOG")),
            "area": surface.area(),
            "why": surface.rule.explain(),
            "control": surface.control.map(|line| line.0),
        })),
        _ => None,
    });
    let textures = Slot::ALL.map(|slot| (slot.name().to_owned(), json!(side.texture(slot).map(|name| name.as_str()))));
    Some(json!({
        "side": facing.side.0,
        "sector": facing.sector.0,
        "textures": Object::from_iter(textures),
        "clipmidtex": middle.is_clipped,
        "wrapmidtex": middle.wraps,
        "edges": edges.collect::<Object<_, _>>(),
        "walls": walls.collect::<Vec<_>>(),
        "fields": object(side.udmf_fields()),
    }))
}

fn thing(world: &World, id: ThingId) -> Json {
    let thing = &world.map().things[id];
    let things = world.things();
    let actor = things.definition(id);
    let of_class = actor.filter(|actor| !actor.class.is_empty());
    let place = actor.and_then(|actor| actor.defined_at.as_ref());
    json!({
        "thing": id.0,
        "type": thing.kind,
        "name": world.things().name(id),
        "kind": actor.map(|actor| actor.category.name()),
        "class": of_class.map(|actor| &actor.class),
        "replaces": actor.and_then(|actor| actor.replaces.as_ref()),
        "spawns": actor.and_then(|actor| actor.spawns.as_ref()),
        "defined": place.map(|place| json!({ "file": place.file, "line": place.line })),
        "flaw": things.flaw(id),
        "radius": of_class.map(|actor| actor.radius),
        "height": of_class.map(|actor| actor.height),
        "has_sprite": actor.map(|actor| actor.has_sprite()),
        "is_marker": things.billboard(id, thing.position.extend(0.0)).is_marker(),
        "skills": things.skills(id).collect::<Vec<_>>(),
        "modes": things.modes(id).map(|mode| mode.name()).collect::<Vec<_>>(),
        "position": world.things().position(id).to_array(),
        "sector": world.things().sector(id).map(|sector| sector.0),
        "fields": object(thing.udmf_fields()),
    })
}

/// A value on one line; `None` if it says nothing.
fn inline(value: &Json) -> Option<String> {
    let joined = |parts: Vec<String>| (!parts.is_empty()).then(|| parts.join(", "));
    match value {
        Json::Null => None,
        Json::String(text) => Some(text.clone()),
        Json::Number(number) => number.as_f64().map(|number| ((number * 1000.0).round() / 1000.0).to_string()),
        Json::Bool(flag) => Some(flag.to_string()),
        Json::Array(items) => {
            let inner = |item: &Json| inline(item).map(|text| if item.is_array() { format!("({text})") } else { text });
            joined(items.iter().filter_map(inner).collect())
        }
        Json::Object(fields) => {
            joined(fields.iter().filter_map(|(key, value)| Some(format!("{key} {}", inline(value)?))).collect())
        }
    }
}

/// The same facts for people: nested by indentation, with empty ones left out.
fn outline(value: &Json, depth: usize, lines: &mut Vec<String>) {
    let is_nested = |value: &Json| value.is_object() || value.get(0).is_some_and(Json::is_object);
    let has_parts = |value: &Json| value.as_object().is_some_and(|fields| fields.values().any(is_nested));
    for (index, (key, value)) in value.as_object().into_iter().flatten().enumerate() {
        // The first field says what is described, and heads the rest.
        let is_heading = depth == 0 && index == 0;
        let indent = "  ".repeat(if is_heading { 0 } else { depth + 1 });
        match (value, inline(value)) {
            (Json::Null, _) if key == "sector" => lines.push(format!("{indent}in the void")),
            (_, None) => {}
            (Json::Array(items), _) if items[0].is_object() => {
                lines.push(format!("{indent}{key}:"));
                lines.extend(items.iter().filter_map(inline).map(|item| format!("{indent}  {item}")));
            }
            _ if has_parts(value) => {
                lines.push(format!("{indent}{key}:"));
                outline(value, depth + 1, lines);
            }
            (_, Some(text)) => lines.push(format!("{indent}{key}: {text}")),
        }
    }
}
