//! The classes that DECORATE and ZScript define. Loading finds their headings; a body is read when a thing needs it.

mod constants;
mod files;
mod outline;
mod properties;
mod states;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use self::{
    constants::{Constant, read_const, read_enum},
    files::{File, Loader},
    outline::{Block, Heading, Item},
    properties::BodyReader,
};
use super::{
    Place,
    body::Body,
    expression::Evaluator,
    lexer::{BRACES, Lexer},
};
use crate::{Game, Name, Stack, limits, units::TICS_PER_SECOND};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    ZScript,
    Decorate,
}

impl Language {
    fn lump(self) -> &'static str {
        match self {
            Self::ZScript => "ZSCRIPT",
            Self::Decorate => "DECORATE",
        }
    }

    /// The word that starts a class.
    fn keyword(self) -> &'static str {
        match self {
            Self::ZScript => "class",
            Self::Decorate => "actor",
        }
    }
}

struct Mistake {
    /// An offset into the file.
    at: usize,
    what: String,
}

/// Each with the index of its file.
type Constants = FxHashMap<Name, (usize, Constant)>;

pub(super) struct Class {
    pub(super) heading: Heading,
    file: usize,
    /// Its own and those of its extensions, each with the index of its file; or why it has none.
    blocks: Result<Vec<(usize, Block)>, &'static str>,
    constants: OnceLock<Constants>,
    body: OnceLock<Body>,
}

#[derive(Default)]
pub(super) struct Classes {
    pub(super) files: Vec<File>,
    all: Vec<Class>,
    /// Of two with one name, the first keeps it. These three give indices into `all`.
    by_name: FxHashMap<Name, usize>,
    by_number: FxHashMap<i32, usize>,
    by_replaced: FxHashMap<Name, usize>,
    constants: Constants,
    mixins: FxHashMap<Name, (usize, Block)>,
    pub(super) may_name_key: bool,
    /// Why some files are missing.
    pub(super) losses: Vec<String>,
}

impl Classes {
    pub(super) fn read(stack: &Stack, game: Game) -> Self {
        let mut classes = Self::default();
        let mut loader = Loader::new(stack);
        for language in [Language::ZScript, Language::Decorate] {
            for (file, item) in loader.items(language) {
                classes.add(file, item, game);
            }
        }
        let mut losses = loader.losses;
        losses.truncate(limits::MISTAKES);
        if classes.all.len() >= limits::DEFINITIONS {
            losses.push(format!("the classes past the limit of {} are not read", limits::DEFINITIONS));
        }
        Self { files: loader.files, may_name_key: loader.may_name_key, losses, ..classes }
    }

    fn add(&mut self, file: usize, item: Item, game: Game) {
        match item {
            Item::Class(heading, block) if self.all.len() < limits::DEFINITIONS => {
                let index = self.all.len();
                self.by_name.entry(Name::new(&heading.name)).or_insert(index);
                self.by_replaced.extend(heading.replaces.clone().map(|replaced| (replaced, index)));
                let is_for_game = heading.games.is_empty() || heading.games.iter().any(|name| names_game(name, game));
                self.by_number.extend(heading.number.filter(|_| is_for_game).map(|number| (number, index)));
                let blocks = block.map(|block| vec![(file, block)]);
                self.all.push(Class { heading, file, blocks, constants: OnceLock::new(), body: OnceLock::new() });
            }
            Item::Extension(name, block) => {
                if let Some(Ok(blocks)) = self.by_name.get(&name).map(|index| &mut self.all[*index].blocks) {
                    blocks.push((file, block));
                }
            }
            Item::Mixin(name, block) => _ = self.mixins.insert(name, (file, block)),
            Item::Constant(name, constant) => _ = self.constants.insert(name, (file, constant)),
            Item::Class(..) | Item::Include { .. } => {}
        }
    }

    pub(super) fn named(&self, name: &Name) -> Option<&Class> {
        self.by_name.get(name).map(|index| &self.all[*index])
    }

    pub(super) fn numbered(&self, number: i32) -> Option<&Class> {
        self.by_number.get(&number).map(|index| &self.all[*index])
    }

    pub(super) fn replacement_of(&self, name: &Name) -> Option<&Class> {
        self.by_replaced.get(name).map(|index| &self.all[*index])
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = i32> {
        self.by_number.keys().copied()
    }

    pub(super) fn has_replacements(&self) -> bool {
        !self.by_replaced.is_empty()
    }

    pub(super) fn place_of(&self, class: &Class) -> Place {
        Place::new(&self.files[class.file].label, class.heading.line)
    }

    /// What is wrong with each class whose braces do not match.
    pub(super) fn broken(&self) -> impl Iterator<Item = String> {
        self.all.iter().filter(|class| class.blocks.is_err()).filter_map(|class| self.body(class).flaw.clone())
    }

    pub(super) fn body<'a>(&self, class: &'a Class) -> &'a Body {
        class.body.get_or_init(|| {
            self.read_body(class).unwrap_or_else(|(place, what)| {
                let flaw = format!("{place}: {} cannot be read: {what}", class.heading.name);
                Body { flaw: Some(flaw), ..Body::default() }
            })
        })
    }

    fn read_body(&self, class: &Class) -> Result<Body, (Place, String)> {
        let blocks = class.blocks.as_ref().map_err(|what| (self.place_of(class), (*what).into()))?;
        let mut body = Body::default();
        let mut mixins_left = limits::ANCESTORS;
        for block in blocks {
            self.read_block(class, block, &mut body, &mut mixins_left)?;
        }
        Ok(body)
    }

    fn lexer(&self, (file, block): &(usize, Block)) -> Lexer<'_> {
        Lexer::new(&self.files[*file].text[..block.range.end], block.range.start)
    }

    /// A mixin counts as if its text stood where it is named.
    fn read_block(
        &self,
        class: &Class,
        block: &(usize, Block),
        body: &mut Body,
        mixins_left: &mut usize,
    ) -> Result<(), (Place, String)> {
        let file = &self.files[block.0];
        let constants = |name: &str, depth| self.constant(class, name, depth);
        let mut reader = BodyReader {
            lexer: self.lexer(block),
            language: file.language,
            evaluator: Evaluator::new(&constants),
            body,
        };
        let placed = |mistake: Mistake| {
            let Block { range, line } = &block.1;
            (Place::new(&file.label, line + file.text[range.start..mistake.at].matches('\n').count()), mistake.what)
        };
        if class.heading.is_old_style {
            return reader.read_old_style().map_err(placed);
        }
        while let Some(name) = reader.read_to_mixin().map_err(placed)? {
            if let Some(mixin) = self.mixins.get(&name).filter(|_| *mixins_left > 0) {
                *mixins_left -= 1;
                self.read_block(class, mixin, reader.body, mixins_left)?;
            }
        }
        Ok(())
    }

    /// As a class sees it: its own, an ancestor's, another class's after a dot, or one of no class.
    fn constant(&self, class: &Class, name: &str, depth: usize) -> f64 {
        let (owner, name) = name.rsplit_once('.').unwrap_or(("", name));
        let name = Name::new(name);
        let owner = self.named(&Name::new(owner.split('.').next().unwrap_or_default())).unwrap_or(class);
        let parent = |class: &&Class| self.named(&Name::new(class.heading.parent.as_deref()?));
        let mut lineage = std::iter::successors(Some(owner), parent).take(limits::ANCESTORS);
        let inherited = lineage.find_map(|class| Some((class, self.constants_of(class).get(&name)?)));
        match inherited.or_else(|| Some((class, self.constants.get(&name)?))) {
            Some((scope, (file, constant))) => {
                let constants = |name: &str, depth| self.constant(scope, name, depth);
                constant.value(&self.files[*file].text, Evaluator { constants: &constants, depth })
            }
            None if name.as_str() == "TICRATE" => TICS_PER_SECOND,
            None => f64::NAN,
        }
    }

    fn constants_of<'a>(&self, class: &'a Class) -> &'a Constants {
        class.constants.get_or_init(|| {
            let mut constants = Constants::default();
            for block in class.blocks.iter().flatten() {
                let mut lexer = self.lexer(block);
                let in_file = |(name, constant)| (name, (block.0, constant));
                while let Some(token) = lexer.read() {
                    if token.is("{") {
                        lexer.skip_past(BRACES);
                    } else if token.is("const") {
                        constants.extend(read_const(&mut lexer).map(in_file));
                    } else if token.is("enum") {
                        constants.extend(read_enum(&mut lexer).into_iter().map(in_file));
                    }
                }
            }
            constants
        })
    }
}

/// The value of DECORATE's `Game`.
fn names_game(name: &Name, game: Game) -> bool {
    match name.as_str() {
        "ANY" => true,
        "RAVEN" => matches!(game, Game::Heretic | Game::Hexen),
        name => name.eq_ignore_ascii_case(game.name()),
    }
}
