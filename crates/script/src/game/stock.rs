//! The tables under `assets/lua`: what the game defines before any add-on.

use std::sync::LazyLock;

use mlua::{Error, IntoLua, Lua, LuaString, Result, Table, Value};
use rustc_hash::FxHashMap;

/// A file of tab-separated rows. They are split only when a script asks for one.
struct StockTable {
    columns: &'static str,
    rows: Vec<&'static str>,
}

impl StockTable {
    fn new(text: &'static str) -> Self {
        let mut lines = text.lines().filter(|line| !line.starts_with('#'));
        Self { columns: lines.next().unwrap_or_default(), rows: lines.collect() }
    }
}

/// In these, a row's first cell is the constant for its number.
const NUMBERED: [(&str, &str); 7] = [
    ("mobjinfo", include_str!("../../../../assets/lua/mobjinfo.tsv")),
    ("states", include_str!("../../../../assets/lua/states.tsv")),
    ("sprnames", include_str!("../../../../assets/lua/sprnames.tsv")),
    ("spr2names", include_str!("../../../../assets/lua/spr2names.tsv")),
    ("sfxinfo", include_str!("../../../../assets/lua/sfxinfo.tsv")),
    ("hudinfo", include_str!("../../../../assets/lua/hudinfo.tsv")),
    ("skincolors", include_str!("../../../../assets/lua/skincolors.tsv")),
];
const NAMED: [(&str, &str); 2] = [
    ("actions", include_str!("../../../../assets/lua/actions.tsv")),
    ("cvars", include_str!("../../../../assets/lua/cvars.tsv")),
];
const OTHER_CONSTANTS: &str = include_str!("../../../../assets/lua/constants.tsv");

static TABLES: LazyLock<FxHashMap<&str, StockTable>> =
    LazyLock::new(|| NUMBERED.into_iter().chain(NAMED).map(|(name, text)| (name, StockTable::new(text))).collect());

static CONSTANTS: LazyLock<FxHashMap<&[u8], i32>> = LazyLock::new(|| {
    let mut constants = FxHashMap::default();
    for (table, _) in NUMBERED {
        for (number, row) in (0..).zip(&TABLES[table].rows) {
            constants.entry(first_cell(row).as_bytes()).or_insert(number);
        }
    }
    for row in StockTable::new(OTHER_CONSTANTS).rows {
        let (name, value) = row.split_once('\t').expect("each row has a name and a value");
        constants.insert(name.as_bytes(), value.parse().expect("each value is a number"));
    }
    constants
});

pub(super) fn install(lua: &Lua, native: &Table) -> Result<()> {
    let constant = |_: &Lua, name: LuaString| Ok(CONSTANTS.get(&*name.as_bytes()).copied());
    let count = |_: &Lua, name: String| Ok(table(&name)?.rows.len());
    let names = |lua: &Lua, name: String| {
        lua.create_table_from(table(&name)?.rows.iter().enumerate().map(|(number, row)| (first_cell(row), number)))
    };
    native.set("stock_constant", lua.create_function(constant)?)?;
    native.set("stock_count", lua.create_function(count)?)?;
    native.set("stock_numbers_by_name", lua.create_function(names)?)?;
    native.set("stock_row", lua.create_function(row)?)
}

fn table(name: &str) -> Result<&'static StockTable> {
    TABLES.get(name).ok_or_else(|| Error::runtime(format!("there is no table {name}")))
}

fn first_cell(row: &str) -> &str {
    row.split('\t').next().unwrap_or_default()
}

/// A row's cells by their columns, or nil past the last.
fn row(lua: &Lua, (name, number): (String, usize)) -> Result<Option<Table>> {
    let table = table(&name)?;
    let Some(row) = table.rows.get(number) else { return Ok(None) };
    let cells = lua.create_table()?;
    for (column, cell) in table.columns.split('\t').zip(row.split('\t')) {
        let value = match (column, cell) {
            (_, "-") => Value::Nil,
            ("constant" | "name" | "string" | "action" | "ramp", _) => cell.into_lua(lua)?,
            (_, "true" | "false") => Value::Boolean(cell == "true"),
            _ => cell.parse().ok().or_else(|| CONSTANTS.get(cell.as_bytes()).copied()).into_lua(lua)?,
        };
        cells.set(column, value)?;
    }
    Ok(Some(cells))
}
