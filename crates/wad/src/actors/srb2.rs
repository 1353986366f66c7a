//! SRB2's objects and states: the game's own, as SOCs and Lua change them and add to them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    ActorDef, ActorFlags, ActorFrame, ActorStyle, Animation, Place, ThingCategory, expression::Evaluator, lexer::Lexer,
};
use crate::{
    Name, RenderStyle, Stack,
    archive::Namespace,
    limits,
    text::soc::{Block, for_each_block},
    units::FRACUNIT,
};

/// For a thing whose height is missing, or is an expression that only the game can work out.
const USUAL_HEIGHT: f64 = 32.0;
/// The characters that stand for frames in the names of lumps. The frames after these have none in upper case.
const FRAME_LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// One of the tables under `assets/lua`, whose rows are numbered and start with the constant for their number.
struct StockTable {
    columns: Vec<&'static str>,
    rows: Vec<&'static str>,
    by_name: FxHashMap<&'static str, usize>,
}

impl StockTable {
    fn new(text: &'static str) -> Self {
        let mut lines = text.lines().filter(|line| !line.starts_with('#'));
        let columns = lines.next().unwrap_or_default().split('\t').collect();
        let rows: Vec<_> = lines.collect();
        let by_name = rows.iter().filter_map(|row| row.split('\t').next()).zip(0..).collect();
        Self { columns, rows, by_name }
    }

    fn cell(&self, row: usize, column: &str) -> Option<&'static str> {
        self.rows.get(row)?.split('\t').nth(self.columns.iter().position(|other| *other == column)?)
    }

    /// Each column of a row, and its cell.
    fn fields(&self, name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
        let cells = self.by_name.get(name).into_iter().flat_map(|row| self.rows[*row].split('\t'));
        self.columns.iter().copied().zip(cells)
    }

    /// The constant that is meant by a number, or by a name with or without its prefix.
    fn name(&self, prefix: &str, text: &str) -> Name {
        let name = Name::new(text.parse().ok().and_then(|row| self.cell(row, "constant")).unwrap_or(text));
        if name.starts_with(prefix) { name } else { Name::new(&format!("{prefix}{name}")) }
    }
}

macro_rules! stock_tables {
    ($($name:ident: $file:literal,)*) => {$(
        static $name: LazyLock<StockTable> =
            LazyLock::new(|| StockTable::new(include_str!(concat!("../../../../assets/lua/", $file))));
    )*};
}

stock_tables! {
    OBJECTS: "mobjinfo.tsv",
    STATES: "states.tsv",
    SPRITES: "sprnames.tsv",
    CONSTANTS: "constants.tsv",
}

fn constant(name: &str) -> Option<i32> {
    match (name, name.as_bytes()) {
        ("FU", _) => Some(FRACUNIT as i32),
        (_, [letter @ b'A'..=b'Z']) => Some((letter - b'A').into()),
        _ => {
            let (_, value) = CONSTANTS.rows[*CONSTANTS.by_name.get(name)?].split_once('\t')?;
            value.parse().ok()
        }
    }
}

/// The bits of `value` that the constant called `mask` picks out.
fn bits(value: i32, mask: &str) -> i32 {
    value & constant(mask).unwrap_or(0)
}

/// As in the game, a name that is not known counts as 0.
fn evaluate(text: &str) -> Option<i32> {
    let constants = |name: &str, _| {
        let name = Name::new(name);
        // The levels of translucency also have names in lower case.
        constant(&name).or_else(|| constant(&name.replace("TR_TRANS", "FF_TRANS"))).unwrap_or(0).into()
    };
    let value = Evaluator::new(&constants).expression(&mut Lexer::new(text, 0));
    value.filter(|value| value.abs() <= u32::MAX.into()).map(|value| value as i64 as i32)
}

#[derive(Clone, Default, PartialEq)]
struct Object {
    /// As it is spelt in its heading.
    name: String,
    place: Option<Place>,
    number: i32,
    first_state: Name,
    health: i32,
    radius: i32,
    height: Option<i32>,
    flags: i32,
}

impl Object {
    fn stock(name: &Name) -> Self {
        let mut object = Self { name: name.to_string(), ..Self::default() };
        OBJECTS.fields(name).for_each(|(key, value)| object.set(key, value));
        object
    }

    fn set(&mut self, key: &str, value: &str) {
        let number = || evaluate(value).unwrap_or(0);
        match Name::new(key).as_str() {
            "MAPTHINGNUM" | "DOOMEDNUM" => self.number = number(),
            "SPAWNSTATE" => self.first_state = STATES.name("S_", value),
            "SPAWNHEALTH" => self.health = number(),
            "RADIUS" => self.radius = number(),
            "HEIGHT" => self.height = evaluate(value).filter(|height| *height > 0 || value == "0"),
            "FLAGS" => self.flags = number(),
            _ => {}
        }
    }

    fn has(&self, flag: &str) -> bool {
        bits(self.flags, flag) != 0
    }
}

#[derive(Clone, Default, PartialEq)]
struct State {
    sprite: Name,
    frame: i32,
    /// `None` if a SOC leaves it out.
    tics: Option<i32>,
    /// With `FF_ANIMATE`, how many more frames it has, and how long each lasts.
    var1: i32,
    var2: i32,
    next: Name,
}

impl State {
    fn stock(name: &Name) -> Self {
        let mut state = Self::default();
        STATES.fields(name).for_each(|(key, value)| state.set(key, value));
        state
    }

    fn set(&mut self, key: &str, value: &str) {
        let number = || evaluate(value).unwrap_or(0);
        match Name::new(key).as_str() {
            "SPRITE" | "SPRITENAME" | "SPRITENUMBER" => self.sprite = SPRITES.name("SPR_", value),
            "FRAME" | "SPRITEFRAME" | "SPRITESUBNUMBER" => self.frame = number(),
            "TICS" | "DURATION" => self.tics = Some(number()),
            "VAR1" => self.var1 = number(),
            "VAR2" => self.var2 = number(),
            "NEXT" | "NEXTSTATE" => self.next = STATES.name("S_", value),
            _ => {}
        }
    }

    fn has(&self, flag: &str) -> bool {
        bits(self.frame, flag) != 0
    }

    /// The frame that comes `step` after its own.
    fn frame(&self, step: i32) -> ActorFrame {
        let sprite = self.sprite.trim_start_matches("SPR_");
        // A player's frames are numbered within a skin, which is not read.
        let index = if sprite == "PLAY" { 0 } else { bits(self.frame, "FF_FRAMEMASK") + step };
        let letter = FRAME_LETTERS.get(index as usize).map_or('?', |letter| char::from(*letter));
        let is_bright = bits(self.frame, "FF_SEMIBRIGHT") == bits(-1, "FF_FULLBRIGHT");
        let tenths = bits(self.frame, "FF_TRANSMASK") >> bits(-1, "FF_TRANSSHIFT");
        ActorFrame {
            alpha: (1.0 - tenths as f32 / 10.0).max(0.0),
            is_mirrored: self.has("FF_HORIZONTALFLIP"),
            ..ActorFrame::new(if sprite == "NULL" { "" } else { sprite }, letter, is_bright)
        }
    }

    fn style(&self) -> Option<RenderStyle> {
        let styles = [
            ("FF_ADD", RenderStyle::Add),
            ("FF_SUBTRACT", RenderStyle::Subtract),
            ("FF_REVERSESUBTRACT", RenderStyle::ReverseSubtract),
            ("FF_MODULATE", RenderStyle::Modulate),
        ];
        let is_own = |(name, _): &(&str, _)| constant(name) == Some(bits(self.frame, "FF_BLENDMASK"));
        styles.into_iter().find(is_own).map(|(_, style)| style)
    }
}

/// Those that differ from the game's own.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Objects {
    objects: FxHashMap<Name, Object>,
    states: FxHashMap<Name, State>,
    /// The objects that have been given a number, by it.
    by_number: FxHashMap<i32, Name>,
}

impl Objects {
    pub(super) fn read(stack: &Stack) -> Self {
        let mut objects = Self::default();
        for lump in stack.in_namespace(Namespace::Soc) {
            // A lump that cannot be read is reported where level headers are read.
            let text = lump.text().unwrap_or_default();
            for_each_block(&text, |block| objects.add(block, || Place::new(lump.label(), block.line)));
        }
        objects
    }

    /// The editor numbers of the objects that the project has added or changed.
    pub(super) fn given_numbers(&self) -> impl Iterator<Item = i32> {
        self.by_number.keys().copied()
    }

    pub(super) fn add(&mut self, block: &Block, place: impl FnOnce() -> Place) {
        if self.objects.len() + self.states.len() >= limits::DEFINITIONS {
            return;
        }
        let fields =
            block.lines().filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value.trim()));
        match block.kind.as_str() {
            "OBJECT" | "THING" | "MOBJ" => {
                let name = OBJECTS.name("MT_", block.subject);
                let object = self.objects.entry(name.clone()).or_insert_with_key(Object::stock);
                fields.for_each(|(key, value)| object.set(key, value));
                object.place = Some(place());
                if name.eq_ignore_ascii_case(block.subject) {
                    object.name = block.subject.into();
                }
                if object.number > 0 {
                    self.by_number.insert(object.number, name);
                }
            }
            "STATE" | "FRAME" => {
                let state = self.states.entry(STATES.name("S_", block.subject)).or_insert_with_key(State::stock);
                fields.for_each(|(key, value)| state.set(key, value));
            }
            _ => {}
        }
    }

    fn object(&self, name: &Name) -> Option<Object> {
        self.objects
            .get(name)
            .cloned()
            .or_else(|| OBJECTS.by_name.contains_key(name.as_str()).then(|| Object::stock(name)))
    }

    fn state(&self, name: &Name) -> State {
        self.states.get(name).cloned().unwrap_or_else(|| State::stock(name))
    }

    pub(super) fn by_number(&self, number: i32) -> Option<ActorDef> {
        static STOCK_NUMBERS: LazyLock<FxHashMap<i32, Name>> = LazyLock::new(|| {
            let entry =
                |row| Some((OBJECTS.cell(row, "doomednum")?.parse().ok()?, Name::new(OBJECTS.cell(row, "constant")?)));
            (0..OBJECTS.rows.len()).rev().filter_map(entry).filter(|(number, _)| *number > 0).collect()
        });
        let names = [&self.by_number, &STOCK_NUMBERS].into_iter().filter_map(|names| names.get(&number));
        let mut objects = names.filter_map(|name| self.object(name));
        objects.find(|object| object.number == number).map(|object| self.definition(object))
    }

    pub(super) fn by_class(&self, class: &str) -> Option<ActorDef> {
        self.object(&OBJECTS.name("MT_", class)).map(|object| self.definition(object))
    }

    fn definition(&self, object: Object) -> ActorDef {
        let first = self.state(&object.first_state);
        let animation = self.animation(&object);
        // An object's first frame is never cut short.
        let mut flags = ActorFlags::SYNCHRONIZED;
        flags.set(ActorFlags::SOLID, object.has("MF_SOLID"));
        flags.set(ActorFlags::NOSECTOR, object.has("MF_NOSECTOR"));
        flags.set(ActorFlags::SPAWNCEILING, object.has("MF_SPAWNCEILING"));
        flags.set(ActorFlags::NOGRAVITY, object.has("MF_NOGRAVITY"));
        flags.set(ActorFlags::NOINTERACTION, object.has("MF_NOCLIPHEIGHT") || object.has("MF_NOTHINK"));
        flags.set(ActorFlags::ISMONSTER | ActorFlags::COUNTKILL, object.has("MF_ENEMY") || object.has("MF_BOSS"));
        flags.set(ActorFlags::PAPERSPRITE, first.has("FF_PAPERSPRITE"));
        flags.set(ActorFlags::FLATSPRITE, first.has("FF_FLOORSPRITE"));
        flags.set(ActorFlags::YFLIP, first.has("FF_VERTICALFLIP"));
        let category = match () {
            () if flags.contains(ActorFlags::ISMONSTER) => ThingCategory::Monster,
            () if object.has("MF_SPECIAL") || object.has("MF_MONITOR") => ThingCategory::Item,
            () if object.has("MF_AMBIENT") => ThingCategory::Sound,
            () if animation.shows_anything() => ThingCategory::Decoration,
            () => ThingCategory::Other,
        };
        ActorDef {
            lineage: vec![Name::new(&object.name)],
            category,
            flags,
            health: object.health,
            radius: f64::from(object.radius.max(0)) / FRACUNIT,
            height: object.height.map_or(USUAL_HEIGHT, |height| f64::from(height) / FRACUNIT),
            style: ActorStyle::Blended(first.style().unwrap_or_default()),
            animation,
            class: object.name,
            defined_at: object.place,
            ..ActorDef::default()
        }
    }

    /// The steps of a chain are a state and, if it animates by itself for ever, how many frames on it is.
    fn animation(&self, object: &Object) -> Animation {
        let start = |name: &Name| (!matches!(name.as_str(), "" | "S_NULL")).then(|| (name.clone(), 0));
        Animation::follow(start(&object.first_state), |(name, step), animation| {
            let state = self.state(name);
            // Its states only go on if it thinks. A state that lasts no time at all stays, if the object starts in it.
            let is_stuck = object.has("MF_NOTHINK")
                || (state.tics == Some(0) && *name == object.first_state && start(&state.next).is_none());
            let tics = state.tics.filter(|_| !is_stuck).unwrap_or(-1);
            let frame_count = state.var1.clamp(0, bits(-1, "FF_FRAMEMASK")) + 1;
            if !state.has("FF_ANIMATE") || state.var2 <= 0 || frame_count == 1 {
                animation.add(state.frame(0), tics);
                return start(&state.next);
            }
            if tics < 0 {
                animation.add(state.frame(*step), state.var2);
                return Some((name.clone(), (step + 1) % frame_count));
            }
            let left = tics.saturating_sub(step.saturating_mul(state.var2));
            animation.add(state.frame(step % frame_count), left.min(state.var2));
            if left > state.var2 { Some((name.clone(), step + 1)) } else { start(&state.next) }
        })
    }
}
