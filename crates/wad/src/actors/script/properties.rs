//! A class's properties and flags. Functions, variables and all that does not bear on its look are passed over.

use super::{Language, Mistake, states};
use crate::{
    Name,
    actors::{
        ActorFlags, ActorStyle,
        body::{Body, Properties, State},
        expression::Evaluator,
        lexer::{BRACES, Kind, Lexer, PARENTHESES, Token},
    },
    limits, parse_colour,
};

/// What `DefaultAlpha` stands for outside Heretic.
const GHOST_ALPHA: f64 = 0.6;
const LOW_GRAVITY: f64 = 0.125;
/// How long a frame lasts in DECORATE's first syntax, unless it says otherwise.
const OLD_STYLE_TICS: i32 = 4;

pub(super) struct BodyReader<'a> {
    pub(super) lexer: Lexer<'a>,
    pub(super) language: Language,
    pub(super) evaluator: Evaluator<'a>,
    pub(super) body: &'a mut Body,
}

impl BodyReader<'_> {
    pub(super) fn mistake(&self, what: impl Into<String>) -> Mistake {
        Mistake { at: self.lexer.at, what: what.into() }
    }

    /// Reads up to the next mixin that it names, or to its end.
    pub(super) fn read_to_mixin(&mut self) -> Result<Option<Name>, Mistake> {
        while let Some(token) = self.lexer.read() {
            if token.is("{") {
                self.lexer.skip_past(BRACES);
            } else if token.is("states") && self.opens_states() {
                states::read(self)?;
            } else if self.language == Language::Decorate {
                self.decorate_statement(token)?;
            } else if token.is("default") && self.lexer.eat("{") {
                while let Some(token) = self.lexer.read().filter(|token| !token.is("}")) {
                    self.property(token)?;
                }
            } else if token.is("mixin")
                && let Some(name) = self.name()
            {
                return Ok(Some(Name::new(&name)));
            }
        }
        Ok(None)
    }

    fn opens_states(&mut self) -> bool {
        if self.lexer.eat("(") {
            self.lexer.skip_past(PARENTHESES);
        }
        self.lexer.eat("{")
    }

    fn decorate_statement(&mut self, token: Token) -> Result<(), Mistake> {
        if ["const", "var", "action", "native"].into_iter().any(|keyword| token.is(keyword)) {
            while self.lexer.read().is_some_and(|token| !token.is(";")) {}
            return Ok(());
        }
        self.property(token)
    }

    /// The arguments of a property that is not known come here as properties, and are not known either.
    fn property(&mut self, key: Token) -> Result<(), Mistake> {
        if key.is("+") || key.is("-") {
            let flag = self.lexer.read_if(|token| token.kind == Kind::Word);
            self.body.properties.flag(ActorFlags::named(flag.map_or("", |flag| flag.text)), key.is("+"));
        } else if key.is("(") {
            self.lexer.skip_past(PARENTHESES);
        } else if key.kind == Kind::Word {
            self.named_property(&Name::new(key.text))?;
            if self.language == Language::ZScript {
                while self.lexer.read_if(|token| !token.is(";") && !token.is("}")).is_some() {}
            }
        }
        Ok(())
    }

    fn named_property(&mut self, key: &str) -> Result<(), Mistake> {
        match key {
            "ALPHA" if self.lexer.eat("default") => self.body.properties.alpha = Some(GHOST_ALPHA),
            "DEFAULTALPHA" => self.body.properties.alpha = Some(GHOST_ALPHA),
            _ if Properties::is_number(key) => {
                if let Some(number) = self.number(key)? {
                    self.body.properties.set_number(key, number);
                }
            }
            "MONSTER" => {
                self.body.properties.flag(ActorFlags::ISMONSTER | ActorFlags::COUNTKILL | ActorFlags::SOLID, true);
            }
            "PROJECTILE" | "NOGRAVITY" => self.body.properties.flag(ActorFlags::NOGRAVITY, true),
            "LOWGRAVITY" => self.body.properties.gravity = Some(LOW_GRAVITY),
            "CLEARFLAGS" => self.body.properties.flag(ActorFlags::all(), false),
            "SKIP_SUPER" => self.body.properties.resets = true,
            "RENDERSTYLE" => self.body.properties.style = self.name().as_deref().and_then(ActorStyle::named),
            "STENCILCOLOR" => self.body.properties.fill = self.name().as_deref().and_then(parse_colour),
            "DYNAMICLIGHT.TYPE" => self.name().into_iter().for_each(|kind| self.body.properties.set_light(&kind)),
            "TRANSLATION" => self.translation(),
            "ARGS" => self.args(),
            "DROPITEM" => self.drop_item(),
            // Their arguments are words that could be taken for properties.
            "DAMAGETYPE" | "DAMAGEFACTOR" | "PAINCHANCE" | "SPECIES" | "POWERUP.TYPE" | "INVENTORY.ICON" | "TAG" => {
                self.name();
            }
            _ => {}
        }
        Ok(())
    }

    /// DECORATE has no operators here, since a flag's sign may follow. NaN if it is not known.
    pub(super) fn value(&mut self) -> Option<f64> {
        match self.language {
            Language::Decorate => self.evaluator.operand(&mut self.lexer),
            Language::ZScript => self.evaluator.expression(&mut self.lexer),
        }
    }

    /// `None` for what may be a constant of the engine's, or code.
    pub(super) fn number(&mut self, what: &str) -> Result<Option<f64>, Mistake> {
        let is_computed = self.lexer.peek().is_some_and(|token| token.is("("));
        let before = self.lexer;
        match self.value() {
            Some(number) if !number.is_nan() => Ok(Some(number)),
            Some(_) if is_computed || self.language == Language::ZScript => Ok(None),
            _ => Err(Mistake { at: before.at, what: format!("{} should be a number", what.to_ascii_lowercase()) }),
        }
    }

    fn name(&mut self) -> Option<String> {
        self.lexer.read_if(Token::is_name).map(|token| token.text.into())
    }

    fn translation(&mut self) {
        if let Some(index) = self.lexer.read_if(|token| token.kind == Kind::Number) {
            return self.body.properties.set_player_colour(index.text.parse().unwrap_or(usize::MAX));
        }
        let mut ranges = Vec::from_iter(self.name());
        while self.lexer.eat(",") && ranges.len() < limits::TRANSLATION_RANGES {
            ranges.extend(self.name());
        }
        self.body.properties.translation = Some(ranges);
    }

    fn args(&mut self) {
        let mut args = [0; 5];
        for arg in &mut args {
            *arg = self.value().unwrap_or_default() as i32;
            if !self.lexer.eat(",") {
                break;
            }
        }
        self.body.properties.args = Some(args);
    }

    /// The class, its chance and its weight. DECORATE may leave out the commas.
    fn drop_item(&mut self) {
        let Some(class) = self.name() else { return };
        let [_chance, weight] = [(); 2].map(|()| {
            let has_more = self.lexer.eat(",") || self.lexer.peek().is_some_and(|token| token.kind == Kind::Number);
            if has_more { self.value() } else { None }
        });
        self.body.properties.drops.push((Name::new(&class), weight.unwrap_or(1.0)));
    }

    /// DECORATE's first syntax: flags have no signs, and `Frames "4:AB*, 8:C"` stands for the states.
    pub(super) fn read_old_style(&mut self) -> Result<(), Mistake> {
        let mut sprite = String::new();
        let mut frames = String::new();
        while let Some(token) = self.lexer.read() {
            match Name::new(token.text).as_str() {
                _ if token.kind != Kind::Word => {}
                "SPRITE" => sprite = self.lexer.read_loose().map(|name| name.text.into()).unwrap_or_default(),
                "FRAMES" => frames = self.name().unwrap_or_default(),
                key => {
                    self.body.properties.flag(ActorFlags::named(key), true);
                    self.named_property(key)?;
                }
            }
        }
        let mut states: Vec<State> = Vec::new();
        for run in frames.split(',') {
            let (tics, letters) = run.split_once(':').unwrap_or(("", run));
            let tics = tics.trim().parse().unwrap_or(OLD_STYLE_TICS);
            for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
                if letter == '*' {
                    states.last_mut().into_iter().for_each(|state| state.is_bright = true);
                } else if states.len() < limits::SPAWN_STATES {
                    states.push(State::new(&sprite, letter, tics, false));
                }
            }
        }
        self.body.add_sequence("Spawn", states.into_iter(), Some(0));
        Ok(())
    }
}
