//! A crate's source files, as tokens. Comments and strings cannot be mistaken for code there, and macros hide nothing.

use std::{fs, path::Path};

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

pub(crate) struct SourceFile {
    /// From the crate's `src`, with forward slashes.
    pub(crate) path: String,
    pub(crate) tokens: TokenStream,
}

impl SourceFile {
    pub(crate) fn new(path: &str, text: &str) -> Self {
        Self { path: path.into(), tokens: text.parse().unwrap_or_else(|error| panic!("{path}: {error}")) }
    }

    /// Its module's path from the crate's root.
    pub(crate) fn module(&self) -> Vec<String> {
        match self.path.trim_end_matches(".rs").trim_end_matches("/mod") {
            "lib" | "main" => Vec::new(),
            module => module.split('/').map(String::from).collect(),
        }
    }
}

pub(crate) fn of_crate(name: &str) -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates").join(name).join("src");
    let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: &Path| {
        let inside = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        SourceFile::new(&inside, &fs::read_to_string(path).unwrap())
    };
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).map(|path| read(&path)).collect()
}

/// Whether `tokens` start with these words and signs, which are given with spaces between them.
pub(crate) fn starts_with(tokens: &[TokenTree], pattern: &str) -> bool {
    pattern.split(' ').enumerate().all(|(index, text)| match tokens.get(index) {
        Some(TokenTree::Ident(word)) => word == text,
        Some(TokenTree::Punct(sign)) => text.chars().eq([sign.as_char()]),
        Some(TokenTree::Group(group)) => text == "()" && group.stream().is_empty(),
        _ => false,
    })
}

pub(crate) fn line(token: &TokenTree) -> usize {
    token.span().start().line
}
