//! The tables under `assets/tables`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// The cells after the first, by the number in the first.
pub(super) type Rows = FxHashMap<i32, Vec<&'static str>>;

fn rows(text: &'static str) -> Rows {
    let row = |line: &'static str| {
        let mut cells = line.split('\t');
        Some((cells.next()?.parse().ok()?, cells.collect()))
    };
    text.lines().filter_map(row).collect()
}

macro_rules! tables {
    ($($name:ident: $file:literal,)*) => {$(
        pub(super) fn $name() -> &'static Rows {
            static ROWS: LazyLock<Rows> =
                LazyLock::new(|| rows(include_str!(concat!("../../../../assets/tables/", $file))));
            &ROWS
        }
    )*};
}

tables! {
    movers: "movers.tsv",
    heretic_movers: "heretic-movers.tsv",
    zdoom_movers: "zdoom-movers.tsv",
    boom_as_zdoom: "boom-as-zdoom.tsv",
    boom_lines: "boom-lines.tsv",
    zdoom_lines: "zdoom-lines.tsv",
    zdoom_translated_lines: "zdoom-translated-lines.tsv",
    eternity_translated_lines: "eternity-translated-lines.tsv",
    srb2_lines: "srb2-lines.tsv",
    boom_sectors: "boom-sectors.tsv",
    zdoom_sectors: "zdoom-sectors.tsv",
    doom_things: "doom-things.tsv",
    heretic_things: "heretic-things.tsv",
    hexen_things: "hexen-things.tsv",
    zdoom_things: "zdoom-things.tsv",
    srb2_things: "srb2-things.tsv",
}
