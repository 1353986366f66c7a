//! `cargo xtask assets`: builds the demo and the icon, which the viewer embeds.

use anyhow::Result;
use xshell::Shell;

use crate::{art, indexed::encode_png, maps};

const TEXTS: [(&str, &str); 3] = [
    ("UMAPINFO", include_str!("../../../assets/demo/umapinfo.txt")),
    ("SOC_DEMO", include_str!("../../../assets/demo/levels.soc")),
    ("LUA_DEMO", include_str!("../../../assets/demo/gallery.lua")),
];

pub(crate) fn write(shell: &Shell) -> Result<()> {
    for (path, bytes) in files()? {
        shell.write_file(path, &bytes)?;
        println!("{path}: {} KB", bytes.len().div_ceil(1000));
    }
    Ok(())
}

pub(crate) fn files() -> Result<[(&'static str, Vec<u8>); 2]> {
    Ok([("assets/demo.wad", demo()?), ("assets/icon.png", encode_png(&art::icon())?)])
}

pub(crate) fn demo() -> Result<Vec<u8>> {
    let marker = |name: &str| (name.to_owned(), Vec::new());
    let mut lumps = Vec::new();
    for (name, plan) in [("MAP01", maps::slope_hall()), ("MAP02", maps::gallery())] {
        lumps.extend([marker(name), ("TEXTMAP".into(), plan.textmap().into()), marker("ENDMAP")]);
    }
    // Git may check text out with Windows's line ends.
    lumps.extend(TEXTS.map(|(name, text)| (name.into(), text.replace('\r', "").into())));

    let signs = maps::signs().into_iter().map(|(name, words)| (name, art::sign(words)));
    for (range, pictures) in [("TX", art::textures().chain(signs).collect::<Vec<_>>()), ("S", art::sprites().collect())]
    {
        lumps.push(marker(&format!("{range}_START")));
        for (name, picture) in pictures {
            lumps.push((name, encode_png(&picture)?));
        }
        lumps.push(marker(&format!("{range}_END")));
    }
    Ok(wadscope_wad::write_wad(&lumps))
}
