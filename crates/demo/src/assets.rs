//! `cargo xtask assets`: builds the demo and the icons, which the viewer embeds.

use anyhow::Result;
use image::RgbaImage;
use wadscope_wad::Format;
use xshell::Shell;

use crate::{art, indexed::encode_png, maps};

const TEXTS: [(&str, &str); 4] = [
    ("GLDEFS", include_str!("../../../assets/demo/gldefs.txt")),
    ("UMAPINFO", include_str!("../../../assets/demo/umapinfo.txt")),
    ("SOC_DEMO", include_str!("../../../assets/demo/levels.soc")),
    ("LUA_DEMO", include_str!("../../../assets/demo/gallery.lua")),
];

const LINUX_ICON_SIZE: u32 = 128;
const WINDOWS_ICON_SIZES: [u32; 4] = [16, 32, 48, 256];

pub(crate) fn write(shell: &Shell) -> Result<()> {
    for (path, bytes) in files()? {
        shell.write_file(path, &bytes)?;
        println!("{path}: {} KB", bytes.len().div_ceil(1000));
    }
    Ok(())
}

pub(crate) fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    Ok(vec![
        ("assets/demo.wad", demo()?),
        ("assets/icon.png", encode_png(&art::icon(LINUX_ICON_SIZE))?),
        ("assets/icon.ico", windows_icon()?),
    ])
}

pub(crate) fn demo() -> Result<Vec<u8>> {
    let mut lumps = maps::slope_hall().sketch().map_lumps("MAP01", Format::Udmf);
    lumps.extend(maps::gallery().sketch().map_lumps("MAP02", Format::Udmf));
    // Git may check text out with Windows's line ends.
    lumps.extend(TEXTS.map(|(name, text)| (name.into(), text.replace('\r', "").into())));
    let signs = maps::signs().into_iter().map(|(name, words)| (name, art::sign(words)));
    lumps.extend(between_markers("TX", art::textures().chain(signs))?);
    lumps.extend(between_markers("S", art::sprites())?);
    Ok(wadscope_wad::write_wad(&lumps))
}

fn between_markers(
    prefix: &str,
    pictures: impl Iterator<Item = (String, RgbaImage)>,
) -> Result<Vec<(String, Vec<u8>)>> {
    let mut lumps = vec![(format!("{prefix}_START"), Vec::new())];
    for (name, picture) in pictures {
        lumps.push((name, encode_png(&picture)?));
    }
    lumps.push((format!("{prefix}_END"), Vec::new()));
    Ok(lumps)
}

fn windows_icon() -> Result<Vec<u8>> {
    let mut icon = ico::IconDir::new(ico::ResourceType::Icon);
    for size in WINDOWS_ICON_SIZES {
        let picture = ico::IconImage::from_rgba_data(size, size, art::icon(size).into_raw());
        icon.add_entry(ico::IconDirEntry::encode(&picture)?);
    }
    let mut bytes = Vec::new();
    icon.write(&mut bytes)?;
    Ok(bytes)
}
