//! Writers for the file formats.

use std::io::{Cursor, Write};

use png::{BitDepth, ColorType};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

pub(crate) type Lumps = Vec<(String, Vec<u8>)>;

/// `lumps!["NAME" => bytes, ...]`, where the bytes are anything from a string to a vector.
macro_rules! lumps {
    ($($name:expr => $bytes:expr),* $(,)?) => {
        vec![$((String::from($name), Vec::<u8>::from($bytes))),*]
    };
}
pub(crate) use lumps;

pub(crate) fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_le_bytes()).collect()
}

pub(crate) fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u32).to_le_bytes()).collect()
}

pub(crate) fn names(names: &[&str]) -> Vec<u8> {
    names.iter().flat_map(|name| format!("{name:\0<8}").into_bytes()).collect()
}

/// A PWAD of `body`, which starts at offset 12, and a directory of offsets, sizes and names.
pub(crate) fn raw_wad(body: &[u8], entries: &[(usize, usize, &str)]) -> Vec<u8> {
    let directory = entries.iter().flat_map(|(offset, size, name)| [longs(&[*offset, *size]), names(&[name])].concat());
    [b"PWAD".into(), longs(&[entries.len(), 12 + body.len()]), body.into(), directory.collect()].concat()
}

pub(crate) fn wad(lumps: Lumps) -> Vec<u8> {
    let mut body = Vec::new();
    let mut entries = Vec::new();
    for (name, bytes) in &lumps {
        entries.push((12 + body.len(), bytes.len(), name.as_str()));
        body.extend(bytes);
    }
    raw_wad(&body, &entries)
}

pub(crate) fn zip(members: Lumps) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, members)
}

pub(crate) fn zip_by(method: CompressionMethod, members: Lumps) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in members {
        writer.start_file(path, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// `lumps` between the markers `<kind>_START` and `<kind>_END`.
pub(crate) fn between(kind: &str, lumps: Lumps) -> Lumps {
    [lumps![format!("{kind}_START") => ""], lumps, lumps![format!("{kind}_END") => ""]].concat()
}

pub(crate) fn udmf(name: &str, text: &str) -> Lumps {
    lumps![name => "", "TEXTMAP" => text, "ENDMAP" => ""]
}

/// A Doom-format map that is empty but for `tables`.
pub(crate) fn binary_map(name: &str, tables: Lumps) -> Lumps {
    let mut map =
        lumps![name => "", "THINGS" => "", "LINEDEFS" => "", "SIDEDEFS" => "", "VERTEXES" => "", "SECTORS" => ""];
    for table in tables {
        match map.iter().position(|(name, _)| *name == table.0) {
            Some(index) => map[index] = table,
            None => map.push(table),
        }
    }
    map
}

/// What [`palette`] makes of an index.
pub(crate) fn colour(index: u8) -> [u8; 4] {
    [index, 255 - index, index / 2, 255]
}

pub(crate) fn palette() -> Vec<u8> {
    (0..=255).flat_map(|index| colour(index)[..3].to_vec()).collect()
}

pub(crate) fn flat(index: u8) -> Vec<u8> {
    vec![index; 64 * 64]
}

/// A Doom picture. Each column is a list of posts: the byte that says where it starts, and its pixels.
pub(crate) fn posts(height: i32, origin: [i32; 2], columns: &[&[(u8, &[u8])]]) -> Vec<u8> {
    let mut offsets = Vec::new();
    let mut body = Vec::new();
    for column in columns {
        offsets.push(8 + 4 * columns.len() + body.len());
        body.extend(
            column.iter().flat_map(|(start, pixels)| [&[*start, pixels.len() as u8, 0], *pixels, &[0]].concat()),
        );
        body.push(255);
    }
    [shorts(&[columns.len() as i32, height, origin[0], origin[1]]), longs(&offsets), body].concat()
}

/// A Doom picture from a drawing such as `ab/c.`: each letter is its own code as an index, and a dot is a hole.
pub(crate) fn patch(drawing: &str) -> Vec<u8> {
    let rows: Vec<_> = drawing.split('/').map(str::as_bytes).collect();
    let column =
        |x: usize| (0..).zip(&rows).map(|(y, row)| (y, &row[x..=x])).filter(|(_, pixel)| pixel != b".").collect();
    let columns: Vec<Vec<_>> = (0..rows[0].len()).map(column).collect();
    posts(rows.len() as i32, [0, 0], &columns.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// `chunks` go before the pixels.
pub(crate) fn png_of(
    [width, height]: [u32; 2],
    (kind, depth): (ColorType, BitDepth),
    data: &[u8],
    chunks: &[(&[u8; 4], &[u8])],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(kind);
    encoder.set_depth(depth);
    let (palettes, others): (Vec<_>, Vec<_>) = chunks.iter().partition(|(kind, _)| *kind == b"PLTE");
    palettes.into_iter().for_each(|&(_, colours)| encoder.set_palette(colours));
    let mut writer = encoder.write_header().unwrap();
    for &(kind, content) in others {
        writer.write_chunk(png::chunk::ChunkType(*kind), content).unwrap();
    }
    writer.write_image_data(data).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A PNG of one colour.
pub(crate) fn png(size: [u32; 2], pixel: [u8; 4]) -> Vec<u8> {
    png_of(size, (ColorType::Rgba, BitDepth::Eight), &pixel.repeat((size[0] * size[1]) as usize), &[])
}

pub(crate) fn patch_names(patches: &[&str]) -> Vec<u8> {
    [longs(&[patches.len()]), names(patches)].concat()
}

/// An entry of TEXTURE1. Each patch is x, y and its number in PNAMES.
pub(crate) fn texture(name: &str, [width, height]: [i32; 2], patches: &[[i32; 3]]) -> Vec<u8> {
    let records = patches.iter().flat_map(|[x, y, patch]| shorts(&[*x, *y, *patch, 1, 0])).collect();
    [names(&[name]), shorts(&[0, 0, width, height, 0, 0, patches.len() as i32]), records].concat()
}

pub(crate) fn texture_table(textures: &[Vec<u8>]) -> Vec<u8> {
    let offset = |index| 4 + 4 * textures.len() + textures[..index].iter().map(Vec::len).sum::<usize>();
    [longs(&[textures.len()]), longs(&(0..textures.len()).map(offset).collect::<Vec<_>>()), textures.concat()].concat()
}

/// The ways that people and their editors save the same text. `comment` starts a comment in its format.
pub(crate) fn spellings(text: &str, comment: &str) -> Vec<String> {
    vec![
        format!("{text}\n"),
        text.trim().into(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.trim()),
        text.replace(' ', "\t"),
        format!("{comment} caf\u{e9} \"{{\n{} {comment} last", text.replace('\n', &format!(" {comment} it's }} \"\n"))),
    ]
}
