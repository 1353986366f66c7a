//! A `States` block.

use super::{Language, Mistake, properties::BodyReader};
use crate::{
    Name,
    actors::{
        body::{Action, Scope, State, Target},
        lexer::{BRACES, Kind, Lexer, PARENTHESES, Token},
    },
    limits,
    units::SPRITE_NAME_LENGTH,
};

/// `A_Jump` with this chance always jumps.
const CERTAIN: f64 = 256.0;
/// What a duration that only the running game knows is taken to be.
const UNKNOWN_TICS: f64 = 8.0;
const FLOW_KEYWORDS: [&str; 5] = ["goto", "loop", "stop", "wait", "fail"];

/// Reads from after the opening brace.
pub(super) fn read(reader: &mut BodyReader) -> Result<(), Mistake> {
    // The labels that no state has followed yet, and the state that `Loop` goes back to.
    let mut labels = Vec::new();
    let mut loop_start = reader.body.states.len();
    let mut is_open = false;
    while let Some(token) = reader.lexer.read_loose().filter(|token| !token.is("}")) {
        if token.is(";") {
            continue;
        }
        let count = reader.body.states.len();
        let target = if reader.lexer.eat(":") {
            labels.push(Name::new(token.text));
            continue;
        } else if let Some(target) = flow(reader, token, loop_start)? {
            if let Some(last) = reader.body.states.last_mut().filter(|_| is_open) {
                last.next = target.clone();
            }
            is_open = false;
            target
        } else {
            add_states(reader, token)?;
            is_open = true;
            if !labels.is_empty() {
                loop_start = count;
            }
            Target::State(count)
        };
        reader.body.labels.extend(labels.drain(..).map(|label| (label, target.clone())));
    }
    Ok(())
}

fn flow(reader: &mut BodyReader, keyword: Token, loop_start: usize) -> Result<Option<Target>, Mistake> {
    Ok(Some(if keyword.is("stop") {
        Target::Stop
    } else if keyword.is("loop") {
        Target::State(loop_start)
    } else if keyword.is("wait") || keyword.is("fail") {
        Target::State(reader.body.states.len().saturating_sub(1))
    } else if keyword.is("goto") {
        goto(reader)?
    } else {
        return Ok(None);
    }))
}

/// `See`, `Super::Spawn+2` or `DoomImp::Death`.
fn goto(reader: &mut BodyReader) -> Result<Target, Mistake> {
    let word = |reader: &mut BodyReader| {
        let token = reader.lexer.read_if(|token| token.kind != Kind::Sign);
        token.map(|token| token.text.to_owned()).ok_or_else(|| reader.mistake("a label should follow `Goto`"))
    };
    let mut label = word(reader)?;
    if reader.lexer.eat(":") && reader.lexer.eat(":") {
        label = format!("{label}::{}", word(reader)?);
    }
    let offset = if reader.lexer.eat("+") { reader.value().unwrap_or_default() as usize } else { 0 };
    Ok(label_target(&label, Scope::Own, offset))
}

fn label_target(text: &str, usual_scope: Scope, offset: usize) -> Target {
    let (scope, label) = match text.split_once("::") {
        Some((class, label)) if class.eq_ignore_ascii_case("super") => (Scope::Parent, label),
        Some((class, label)) => (Scope::Class(Name::new(class)), label),
        None => (usual_scope, text),
    };
    Target::Label { scope, label: Name::new(label), offset }
}

/// A state for each frame of a line such as `TRED ABCD 4 Bright A_Look`.
fn add_states(reader: &mut BodyReader, sprite: Token) -> Result<(), Mistake> {
    if !sprite.is_name() || sprite.text.len() != SPRITE_NAME_LENGTH {
        return Err(reader.mistake("a state should start with a sprite's name of four characters"));
    }
    let letters = reader.lexer.read_loose().filter(Token::is_name);
    let letters = letters.ok_or_else(|| reader.mistake("frames should follow a sprite's name"))?.text;
    if reader.body.states.len() + letters.len() > limits::CLASS_STATES {
        return Err(reader.mistake(format!("it has more states than the limit of {}", limits::CLASS_STATES)));
    }
    let tics = reader.number("a state's duration")?.unwrap_or(UNKNOWN_TICS);
    let mut shared = State::new(sprite.text, 'A', tics.round() as i32, false);
    keywords_and_action(reader, &mut shared);
    for letter in letters.chars() {
        let letter = State::new(sprite.text, letter, 0, false).letter;
        reader.body.add_state(State { letter, ..shared.clone() });
    }
    Ok(())
}

/// In DECORATE a state ends with its line or its action, and in ZScript with a semicolon or a block of code.
fn keywords_and_action(reader: &mut BodyReader, state: &mut State) {
    let is_decorate = reader.language == Language::Decorate;
    let belongs = |token: &Token| {
        let ends_decorate = token.starts_line || FLOW_KEYWORDS.into_iter().any(|keyword| token.is(keyword));
        token.is("{") || !(token.is("}") || token.is(";") || (is_decorate && ends_decorate))
    };
    while let Some(token) = reader.lexer.read_if(belongs) {
        if token.is("{") {
            reader.lexer.skip_past(BRACES);
            return;
        }
        let has_arguments = token.is("(") || reader.lexer.eat("(");
        let arguments = reader.lexer;
        if has_arguments {
            reader.lexer.skip_past(PARENTHESES);
        }
        match Name::new(token.text).as_str() {
            "BRIGHT" => state.is_bright = true,
            "NODELAY" => state.has_no_delay = true,
            "LIGHT" if has_arguments => state.lights = light_names(arguments).into(),
            "FAST" | "SLOW" | "CANRAISE" | "OFFSET" => {}
            function => {
                state.action = action(reader, function, arguments).filter(|_| has_arguments);
                if is_decorate {
                    return;
                }
            }
        }
    }
}

fn light_names(mut arguments: Lexer) -> Vec<Name> {
    let names = std::iter::from_fn(|| {
        arguments.eat(",");
        arguments.read_if(Token::is_name)
    });
    names.take(limits::FRAME_LIGHTS).map(|name| Name::new(name.text)).collect()
}

fn action(reader: &BodyReader, function: &str, mut arguments: Lexer) -> Option<Action> {
    match function {
        "A_JUMP" => {
            // Authors often write 255 for always.
            reader.evaluator.expression(&mut arguments).filter(|chance| *chance >= CERTAIN - 1.0)?;
            let first = arguments.eat(",").then(|| arguments.read()).flatten()?;
            match first.kind {
                Kind::Text => Some(Action::Jump(label_target(first.text, Scope::Thing, 0))),
                _ => first.text.parse().ok().filter(|offset| *offset > 0).map(Action::Skip),
            }
        }
        "A_SPAWNITEM" | "A_SPAWNITEMEX" => {
            arguments.read_if(|class| class.kind == Kind::Text).map(|class| Action::Spawn(Name::new(class.text)))
        }
        _ => None,
    }
}
