//! From the items of a TEXTMAP to the map model.

use super::{
    Format, Map, SideId, Table, Value,
    link::{LineReferences, link},
    udmf_fields::{Expected, set_line, set_sector, set_side, set_thing, set_vertex},
    udmf_syntax::{Item, Items},
    within_limit,
};
use crate::{Check, Problem, bytes::without_bom, error::Cause, limits, problem::count};

const SYNTAX: Check = Check::error("udmf-syntax");
const BAD_VALUE: Check = Check::warning("bad-value");
const EDGE_BAD_VALUE: Check = Check::warning("edge-bad-value");

pub(super) const DEFAULT_LIGHT: i32 = 160;
const SRB2_DEFAULT_LIGHT: i32 = 255;

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Outside,
    Vertex,
    Line,
    Side,
    Sector,
    Thing,
    Unknown,
}

#[derive(Default)]
struct Builder {
    map: Map,
    lines: Vec<LineReferences>,
    side_sectors: Vec<Option<i64>>,
    /// For each sector, whether it gave no light level. The default depends on the namespace, which may come last.
    unlit: Vec<bool>,
    /// Problems of sides, by their place in the map's list, which are tied to lines once those are linked.
    side_problems: Vec<(usize, SideId)>,
    mistakes: usize,
    /// Fields that closed blocks keep.
    fields: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Map, Cause> {
    let text = String::from_utf8_lossy(without_bom(bytes));
    let mut items = Items::new(&text);
    let mut builder = Builder::default();
    let mut block = Block::Outside;
    let mut lowered = String::new();
    while let Some(item) = items.next() {
        match item {
            Item::Open(name) => {
                if block != Block::Outside {
                    builder.report(block, &items, || SYNTAX.found("`}` is missing before the next block"));
                }
                builder.close(block)?;
                block = builder.open(lower_case(name, &mut lowered))?;
            }
            Item::Close => builder.close(std::mem::replace(&mut block, Block::Outside))?,
            Item::Field(key, value) => {
                let key = lower_case(key, &mut lowered);
                let Err(expected) = builder.set(block, key, &value) else { continue };
                let check = if block == Block::Side && key.starts_with("edge_") { EDGE_BAD_VALUE } else { BAD_VALUE };
                let problem = || check.found(format!("{key} = {value} is ignored")).remedy(format!("write {expected}"));
                builder.report(block, &items, problem);
            }
            Item::Mistake(expected) => {
                builder.report(block, &items, || SYNTAX.found(format!("there should be {expected}")))
            }
        }
    }
    if block != Block::Outside {
        builder.report(block, &items, || SYNTAX.found("the text ends inside a block"));
    }
    if builder.mistakes > limits::MISTAKES {
        let more = format!("TEXTMAP has {}", count(builder.mistakes - limits::MISTAKES, "more mistake"));
        builder.map.problems.push(BAD_VALUE.found(more));
    }
    Ok(builder.finish())
}

fn add<I: From<usize> + Into<usize>, T: Default>(
    table: &mut Table<I, T>,
    what: &str,
    limit: usize,
) -> Result<(), Cause> {
    table.push(T::default());
    within_limit(what, table.len(), limit)
}

fn last<T>(items: &mut [T]) -> &mut T {
    items.last_mut().expect("opening a block adds its entry")
}

fn lower_case<'a>(word: &'a str, buffer: &'a mut String) -> &'a str {
    if !word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return word;
    }
    word.clone_into(buffer);
    buffer.make_ascii_lowercase();
    buffer
}

impl Builder {
    fn open(&mut self, name: &str) -> Result<Block, Cause> {
        let map = &mut self.map;
        match name {
            "vertex" => add(&mut map.vertices, "vertices", limits::VERTICES).and(Ok(Block::Vertex)),
            "thing" => add(&mut map.things, "things", limits::THINGS).and(Ok(Block::Thing)),
            "linedef" => {
                self.lines.push(LineReferences::default());
                add(&mut map.lines, "lines", limits::LINES).and(Ok(Block::Line))
            }
            "sidedef" => {
                self.side_sectors.push(None);
                add(&mut map.sides, "sides", limits::SIDES).and(Ok(Block::Side))
            }
            "sector" => {
                self.unlit.push(true);
                add(&mut map.sectors, "sectors", limits::SECTORS).and(Ok(Block::Sector))
            }
            _ => Ok(Block::Unknown),
        }
    }

    fn close(&mut self, block: Block) -> Result<(), Cause> {
        let map = &mut self.map;
        self.fields += match block {
            Block::Vertex => last(&mut map.vertices).fields.len(),
            Block::Line => last(&mut map.lines).fields.len(),
            Block::Side => last(&mut map.sides).fields.len(),
            Block::Sector => last(&mut map.sectors).fields.len(),
            Block::Thing => last(&mut map.things).fields.len(),
            Block::Outside | Block::Unknown => 0,
        };
        within_limit("fields", self.fields, limits::MAP_FIELDS)
    }

    fn set(&mut self, block: Block, key: &str, value: &Value) -> Result<(), Expected> {
        let map = &mut self.map;
        match (block, value) {
            (Block::Vertex, _) => set_vertex(last(&mut map.vertices), key, value),
            (Block::Line, _) => set_line(last(&mut map.lines), last(&mut self.lines), key, value),
            (Block::Side, _) => set_side(last(&mut map.sides), last(&mut self.side_sectors), key, value),
            (Block::Sector, _) => set_sector(last(&mut map.sectors), last(&mut self.unlit), key, value),
            (Block::Thing, _) => set_thing(last(&mut map.things), key, value),
            (Block::Outside, Value::Text(name)) if key == "namespace" => {
                map.namespace = name.to_ascii_lowercase();
                Ok(())
            }
            (Block::Outside | Block::Unknown, _) => Ok(()),
        }
    }

    fn report(&mut self, block: Block, items: &Items, problem: impl FnOnce() -> Problem) {
        self.mistakes += 1;
        if self.mistakes > limits::MISTAKES {
            return;
        }
        let map = &mut self.map;
        let mut problem = problem();
        problem.message = format!("TEXTMAP line {}: {}", items.line(), problem.message);
        match block {
            Block::Line => problem.lines.extend(map.lines.ids().next_back()),
            Block::Sector => problem.sectors.extend(map.sectors.ids().next_back()),
            Block::Thing => problem.things.extend(map.things.ids().next_back()),
            Block::Side => {
                self.side_problems.extend(map.sides.ids().next_back().map(|side| (map.problems.len(), side)))
            }
            _ => {}
        }
        map.problems.push(problem);
    }

    fn finish(self) -> Map {
        let mut map = Map { format: Format::Udmf, ..self.map };
        let default_light = if map.namespace == "srb2" { SRB2_DEFAULT_LIGHT } else { DEFAULT_LIGHT };
        for (sector, _) in map.sectors.iter_mut().zip(self.unlit).filter(|(_, unlit)| *unlit) {
            sector.light = default_light;
        }
        link(&mut map, &self.lines, &self.side_sectors);
        for (index, side) in self.side_problems {
            let users = map.lines.entries().filter(|(_, line)| line.facings().any(|(_, facing)| facing.side == side));
            map.problems[index].lines.extend(users.map(|(id, _)| id));
        }
        map
    }
}
