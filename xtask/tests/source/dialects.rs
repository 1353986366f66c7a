//! Dialects end early: past them, what differs between games is data, and no code asks which game a map is for.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::files::{self, SourceFile, line, starts_with};

const QUESTIONS: [&str; 4] = ["Game : :", "Dialect : :", ". dialect ()", "Map : : dialect"];
/// These may be printed or passed on, but not compared.
const GAME_VALUES: [&str; 2] = [". game . name ()", ". game"];

#[test]
fn only_geometrys_dialects_ask_for_the_game() {
    assert_nobody_asks("geometry", &["dialect/"]);
}

#[test]
fn only_opening_files_and_the_command_line_ask_for_the_game() {
    assert_nobody_asks("viewer", &["scene/resources.rs", "cli/"]);
}

#[test]
fn every_spelling_of_the_question_is_seen() {
    let asks = |text| !lines_that_ask(SourceFile::new("a.rs", text).tokens).is_empty();
    for wrong in [
        "matches!(map.game, Game::Srb2)",
        "use wadscope_wad::Dialect::*;",
        "TABLES[map.dialect() as usize]",
        "map.game != other",
        "other == world.map().game",
        "map.game.name() == \"srb2\"",
        "match map.game.name() { _ => 1 }",
        "#[cfg(test)] use a::b; fn f() { Game::Doom }",
    ] {
        assert!(asks(wrong), "{wrong}");
    }
    for right in [
        "label(map.game.name())",
        "if a == b { Textures::new(stack, map.game) }",
        "AsGame::Opengl",
        "#[cfg(test)] mod tests { fn f() { Game::Doom } }",
    ] {
        assert!(!asks(right), "{right}");
    }
}

fn assert_nobody_asks(crate_name: &str, allowed: &[&str]) {
    let mut places = Vec::new();
    for file in files::of_crate(crate_name) {
        let is_test = file.module().iter().any(|name| name == "tests");
        if !is_test && !allowed.iter().any(|start| file.path.starts_with(start)) {
            places.extend(lines_that_ask(file.tokens).iter().map(|line| format!("{}:{line}", file.path)));
        }
    }
    assert!(places.is_empty(), "these ask for the game; put the difference into `GameRules`:\n{}", places.join("\n"));
}

fn lines_that_ask(tokens: TokenStream) -> Vec<usize> {
    let tokens = without_tests(tokens);
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(index);
        if let TokenTree::Group(group) = token {
            lines.extend(lines_that_ask(group.stream()));
        } else if QUESTIONS.iter().any(|question| starts_with(rest, question)) || compares_game(before, rest) {
            lines.push(line(token));
        }
    }
    lines
}

fn compares_game(before: &[TokenTree], rest: &[TokenTree]) -> bool {
    let Some(value) = GAME_VALUES.iter().find(|value| starts_with(rest, value)) else { return false };
    let after = &rest[value.split(' ').count()..];
    let is_comparison = |tokens| starts_with(tokens, "= =") || starts_with(tokens, "! =");
    // Back over the fields and calls that lead to it.
    let mut before = before;
    while let [earlier @ .., last] = before
        && is_part_of_chain(last)
    {
        before = earlier;
    }
    let last = |count: usize| &before[before.len().saturating_sub(count)..];
    is_comparison(after) || is_comparison(last(2)) || starts_with(last(1), "match")
}

fn is_part_of_chain(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => word != "match",
        TokenTree::Punct(sign) => sign.as_char() == '.',
        TokenTree::Group(group) => group.delimiter() != Delimiter::Brace,
        TokenTree::Literal(_) => false,
    }
}

/// Drops each item under `#[cfg(test)]`. An item ends with its body or with a semicolon.
fn without_tests(tokens: TokenStream) -> Vec<TokenTree> {
    let mut kept = Vec::new();
    let mut is_in_test = false;
    for token in tokens {
        match &token {
            TokenTree::Group(group) if is_in_test => is_in_test = group.delimiter() != Delimiter::Brace,
            TokenTree::Punct(sign) if is_in_test => is_in_test = sign.as_char() != ';',
            _ if is_in_test => {}
            TokenTree::Group(group) if group.to_string().replace(' ', "") == "[cfg(test)]" => is_in_test = true,
            _ => kept.push(token),
        }
    }
    kept
}
