//! The classes, constants and includes of one file. A class's body is only passed over, since a map uses few of them.

use std::ops::Range;

use super::{
    Language,
    constants::{Constant, read_const, read_enum},
};
use crate::{
    Name,
    actors::lexer::{Kind, Lexer, Token},
    limits,
};

/// The key classes that neither start nor end with `Key`.
const DOOM_KEYS: [&str; 6] = ["BlueCard", "YellowCard", "RedCard", "BlueSkull", "YellowSkull", "RedSkull"];

/// The text between a class's braces.
#[derive(Clone)]
pub(in crate::actors) struct Block {
    pub(super) range: Range<usize>,
    /// The line that the range starts on.
    pub(super) line: usize,
}

#[derive(Default)]
pub(in crate::actors) struct Heading {
    pub(in crate::actors) name: String,
    pub(in crate::actors) parent: Option<String>,
    pub(super) replaces: Option<Name>,
    pub(super) number: Option<i32>,
    /// Its number counts only in these games, if there are any.
    pub(super) games: Vec<Name>,
    pub(super) line: usize,
    /// It is in DECORATE's first syntax, which has `Sprite` and `Frames` for states.
    pub(super) is_old_style: bool,
}

pub(super) enum Item {
    /// Without a block, it could not be read, for the reason given.
    Class(Heading, Result<Block, &'static str>),
    Extension(Name, Block),
    Mixin(Name, Block),
    Constant(Name, Constant),
    Include {
        path: String,
        line: usize,
    },
}

#[derive(Default)]
pub(super) struct Outline {
    pub(super) items: Vec<Item>,
    /// An actor that inherits from a key, gives one or drops one has to name its class.
    pub(super) may_name_key: bool,
}

pub(super) fn read(text: &str, language: Language) -> Outline {
    let mut reader =
        Reader { text, language, lexer: Lexer::new(text, 0), counted: (0, 1), outline: Outline::default() };
    while let Some(token) = reader.lexer.read().filter(|_| reader.outline.items.len() < limits::DEFINITIONS) {
        reader.statement(token);
    }
    reader.outline
}

struct Reader<'a> {
    text: &'a str,
    language: Language,
    lexer: Lexer<'a>,
    /// An offset up to which lines have been counted, and its line.
    counted: (usize, usize),
    outline: Outline,
}

impl Reader<'_> {
    /// The offsets must not go back.
    fn line_at(&mut self, at: usize) -> usize {
        let (from, line) = self.counted;
        self.counted = (at, line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..at]).count());
        self.counted.1
    }

    fn statement(&mut self, token: Token) {
        let is_zscript = self.language == Language::ZScript;
        if token.is("#") && self.lexer.eat("include") {
            if let Some(path) = self.lexer.read_loose() {
                let line = self.line_at(token.at);
                self.outline.items.push(Item::Include { path: path.text.into(), line });
            }
        } else if token.is("const") {
            let constant = read_const(&mut self.lexer);
            self.outline.items.extend(constant.map(|(name, constant)| Item::Constant(name, constant)));
        } else if token.is("enum") {
            let members = read_enum(&mut self.lexer).into_iter();
            self.outline.items.extend(members.map(|(name, constant)| Item::Constant(name, constant)));
        } else if token.is(self.language.keyword()) {
            self.class(token);
        } else if is_zscript && (token.is("extend") || token.is("mixin")) && self.lexer.eat("class") {
            self.part_of_class(token);
        } else if token.is("{") {
            self.block(&mut Heading::default());
        } else if !is_zscript && token.kind == Kind::Word && self.lexer.eat("{") {
            self.old_decoration(token);
        }
    }

    fn class(&mut self, keyword: Token) {
        let mut heading = Heading { line: self.line_at(keyword.at), ..Heading::default() };
        heading.name = self.class_name().unwrap_or_default();
        if self.lexer.eat(":") {
            heading.parent = self.class_name();
        }
        let block = loop {
            let before = self.lexer;
            match self.lexer.read() {
                Some(token) if token.is("{") => break self.block(&mut heading).ok_or("its `{` is never closed"),
                // In ZScript, the rest of the file may be one class.
                Some(token) if token.is(";") && self.language == Language::ZScript => break Ok(self.rest_of_file()),
                Some(token) if token.is("replaces") => heading.replaces = self.class_name().as_deref().map(Name::new),
                Some(token) if token.is("-") => _ = self.lexer.read_if(|token| token.kind == Kind::Number),
                Some(token) if token.kind == Kind::Number => heading.number = token.text.parse().ok(),
                Some(token) if !self.starts_class(token) => {}
                _ => {
                    self.lexer = before;
                    break Err("it has no `{`");
                }
            }
        };
        self.outline.items.push(Item::Class(heading, block));
    }

    fn class_name(&mut self) -> Option<String> {
        let mut ahead = self.lexer;
        let name = ahead.read_loose().filter(Token::is_name)?;
        self.lexer = ahead;
        self.outline.may_name_key |= may_name_key(name.text);
        Some(name.text.chars().take(limits::CLASS_NAME_CHARACTERS).collect())
    }

    fn part_of_class(&mut self, keyword: Token) {
        let Some(name) = self.class_name().as_deref().map(Name::new) else { return };
        let block = match self.lexer.read() {
            Some(token) if token.is(";") => Some(self.rest_of_file()),
            Some(token) if token.is("{") => self.block(&mut Heading::default()),
            _ => None,
        };
        let item = if keyword.is("extend") { Item::Extension } else { Item::Mixin };
        self.outline.items.extend(block.map(|block| item(name, block)));
    }

    /// Other blocks look the same, such as a `DamageType`. They have no number.
    fn old_decoration(&mut self, name: Token) {
        let line = self.line_at(name.at);
        let mut heading = Heading { name: name.text.into(), line, is_old_style: true, ..Heading::default() };
        let block = self.block(&mut heading).ok_or("its `{` is never closed");
        if heading.number.is_some() {
            self.outline.items.push(Item::Class(heading, block));
        }
    }

    fn rest_of_file(&mut self) -> Block {
        let start = self.lexer.at;
        while let Some(token) = self.lexer.read() {
            self.outline.may_name_key |= token.is_name() && may_name_key(token.text);
        }
        Block { range: start..self.text.len(), line: self.line_at(start) }
    }

    /// Reads from after an opening brace. If the closing one is missing, it stops before the next class.
    fn block(&mut self, heading: &mut Heading) -> Option<Block> {
        let start = self.lexer.at;
        let line = self.line_at(start);
        let mut depth = 1;
        loop {
            let before = self.lexer;
            let token = self.lexer.read()?;
            match (token.kind, token.text) {
                (Kind::Sign, "{") => depth += 1,
                (Kind::Sign, "}") if depth == 1 => return Some(Block { range: start..token.at, line }),
                (Kind::Sign, "}") => depth -= 1,
                (Kind::Sign | Kind::Number, _) => {}
                _ if self.starts_class(token) => {
                    self.lexer = before;
                    return None;
                }
                (_, text) => {
                    self.outline.may_name_key |= may_name_key(text);
                    if depth == 1 && self.language == Language::Decorate {
                        self.property_of_heading(token, heading);
                    }
                }
            }
        }
    }

    /// The two properties that decide which number a class has.
    fn property_of_heading(&mut self, key: Token, heading: &mut Heading) {
        if key.is("DoomEdNum") && heading.is_old_style {
            heading.number = self.lexer.peek().and_then(|number| number.text.parse().ok());
        } else if key.is("Game") && key.starts_line {
            heading.games.extend(self.lexer.read_if(Token::is_name).map(|game| Name::new(game.text)));
        }
    }

    /// Whether a token that has just been read begins the heading of a class.
    fn starts_class(&self, token: Token) -> bool {
        if !token.starts_line || !token.is(self.language.keyword()) {
            return false;
        }
        let mut ahead = self.lexer;
        let has_name = ahead.read().is_some_and(|name| name.kind != Kind::Sign && !name.starts_line);
        // `Class name;` declares a variable.
        has_name && ahead.read().is_some_and(|next| next.kind != Kind::Sign || next.is(":") || next.is("{"))
    }
}

fn may_name_key(word: &str) -> bool {
    let is_key = |part: Option<&[u8; 3]>| part.is_some_and(|part| part.eq_ignore_ascii_case(b"key"));
    let bytes = word.as_bytes();
    (is_key(bytes.first_chunk()) || is_key(bytes.last_chunk())) && !word.contains(' ')
        || DOOM_KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}
