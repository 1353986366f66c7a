//! Inside a crate the folders are layers, and each imports only those before it.

use proc_macro2::{TokenStream, TokenTree};

use crate::files::{self, SourceFile, line, starts_with};

/// The first comes first. Folders in one layer may not import each other.
type Layers = [&'static [&'static str]];

/// `lib.rs` or `main.rs`. It is the last layer, so nothing may be imported through its re-exports.
const ROOT: &str = "the crate's root";

const GEOMETRY: &Layers = &[
    &["limits"],
    &["math"],
    &["layout"],
    &["specials"],
    &["model"],
    &["dialect"],
    &["build"],
    &["world"],
    &["query"],
    &["light", "sim"],
    &["checks", "convert"],
    &["compat"],
    &[ROOT],
];
const VIEWER: &Layers = &[
    &["view"],
    &["scene"],
    &["render", "export"],
    &["workbench"],
    &["ui"],
    &["platform"],
    &["window"],
    &["cli"],
    &[ROOT],
];

#[test]
fn geometry_keeps_to_its_layers() {
    let faults: Vec<_> = files::of_crate("geometry").iter().flat_map(|file| faults(file, GEOMETRY)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_viewer_keeps_to_its_layers() {
    let faults: Vec<_> = files::of_crate("viewer").iter().flat_map(|file| faults(file, VIEWER)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let count = |path, text| faults(&SourceFile::new(path, text), VIEWER).len();
    for wrong in [
        "use crate::ui::Panel;",
        "use crate::{view::Camera, {ui::{self, Panel}}};",
        "use crate::export::Glb;",
        "use crate::Panel;",
        "use crate::*;",
        "use super::super::ui;",
        "use super::{Gpu, super::ui};",
        "fn f() { assert!(crate::ui::is_open()); }",
        "fn f(panel: &dyn crate::ui::Panel) {}",
        "#[cfg(test)] mod tests { use super::super::super::ui; }",
    ] {
        assert_eq!(count("render/atlas.rs", wrong), 1, "{wrong}");
    }
    for right in [
        "use crate::{render::Gpu, scene::Scene};",
        "use super::{Gpu, super::view};",
        "pub(crate) mod tests { use super::super::*; }",
        "/// See [`crate::ui`].\nconst TEXT: &str = \"crate::ui\";",
    ] {
        assert_eq!(count("render/atlas.rs", right), 0, "{right}");
    }
    assert_eq!(count("render/mod.rs", "use super::ui;"), 1);
    assert_eq!(count("stray.rs", ""), 1);
}

fn faults(file: &SourceFile, layers: &Layers) -> Vec<String> {
    let place = |name: &str| layers.iter().position(|layer| layer.contains(&name));
    let module = file.module();
    let own = module.first().map_or(ROOT, String::as_str);
    let Some(own_place) = place(own) else { return vec![format!("{} is in no layer", file.path)] };
    let mut imports = Vec::new();
    find_imports(file.tokens.clone(), &module, &mut imports);
    let fault = |import: &Import| {
        let used = if place(&import.top).is_some() { &import.top } else { ROOT };
        let is_allowed = used == own || place(used) < Some(own_place);
        (!is_allowed).then(|| format!("{}:{}: {own} uses `{}` of {used}", file.path, import.line, import.top))
    };
    imports.iter().filter_map(fault).collect()
}

struct Import {
    /// The first name after `crate::`, once the path is made absolute.
    top: String,
    line: usize,
}

fn find_imports(tokens: TokenStream, module: &[String], imports: &mut Vec<Import>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = tokens.as_slice();
    loop {
        rest = match rest {
            [] => return,
            _ if starts_with(rest, "crate : :") || starts_with(rest, "super : :") => follow(rest, module, imports),
            [TokenTree::Ident(keyword), TokenTree::Ident(name), TokenTree::Group(body), after @ ..]
                if keyword == "mod" =>
            {
                find_imports(body.stream(), &[module, &[name.to_string()]].concat(), imports);
                after
            }
            [TokenTree::Group(group), after @ ..] => {
                find_imports(group.stream(), module, imports);
                after
            }
            [_, after @ ..] => after,
        };
    }
}

/// Follows a path or a `use` tree from `module` as far as its first name, and returns the tokens after that.
fn follow<'a>(path: &'a [TokenTree], module: &[String], imports: &mut Vec<Import>) -> &'a [TokenTree] {
    match path {
        [] => path,
        [_, _, _, after @ ..] if starts_with(path, "crate : :") => follow(after, &[], imports),
        [_, _, _, after @ ..] if starts_with(path, "super : :") => follow(after, &module[..module.len() - 1], imports),
        [TokenTree::Group(tree), after @ ..] => {
            let tree: Vec<_> = tree.stream().into_iter().collect();
            for branch in tree.split(|token| starts_with(std::slice::from_ref(token), ",")) {
                follow(branch, module, imports);
            }
            after
        }
        [name, after @ ..] => {
            let top = module.first().cloned().unwrap_or_else(|| name.to_string());
            imports.push(Import { top, line: line(name) });
            after
        }
    }
}
