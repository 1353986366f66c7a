//! What the fuzz targets share: a few resources to lean on, and what must hold of anything that was read.

mod arbitrary_map;

pub use arbitrary_map::ArbitraryMap;
use wadscope_wad::{Archive, Face, Map, Name, Stack, Textures, Usage, limits, write_wad};

/// A Doom picture of 2 x 2 pixels with one hole.
const PATCH: &[u8] = b"\x02\0\x02\0\0\0\0\0\x10\0\0\0\x17\0\0\0\0\x02\0\x01\x02\0\xff\x01\x01\0\x03\0\xff";

/// A WAD of `lumps` over one with a palette, the patch `P`, the flats `F` and `G`, and the texture `T`.
pub fn stack(lumps: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Stack {
    let palette: [u8; 768] = std::array::from_fn(|index| index as u8);
    let base: [(&str, &[u8]); 9] = [
        ("PLAYPAL", &palette),
        ("P", PATCH),
        ("F_START", b""),
        ("F", &[1; 16]),
        ("G", &[2; 16]),
        ("F_END", b""),
        ("TX_START", b""),
        ("T", PATCH),
        ("TX_END", b""),
    ];
    let open = |bytes| Archive::from_bytes("fuzz.wad", bytes).expect("a WAD that was just written");
    Stack::new([open(write_wad(&base)), open(write_wad(lumps))].concat())
}

/// Decodes and animates each of `names`.
pub fn check_textures<'a>(textures: &Textures, names: impl IntoIterator<Item = &'a str>) {
    for name in names.into_iter().map(Name::new) {
        textures.sprite(&name);
        textures.colormap(&name);
        for usage in [Usage::Wall, Usage::Flat] {
            textures.lacks(usage, &name);
            let Some(texture) = textures.find(usage, &name) else { continue };
            assert_eq!(texture.picture.pixels().len() as u32, texture.picture.size().element_product());
            assert!(texture.size.is_finite() && texture.size.min_element() > 0.0 && texture.origin.is_finite());
            let shown = textures.frame_at(texture.id, u32::MAX);
            assert!(shown == texture.id || textures.frames(texture.id).any(|frame| frame == shown));
        }
    }
}

/// Later code trusts every index and coordinate of a map.
pub fn check_map(map: &Map) {
    for (id, line) in map.lines.entries() {
        assert!(map.ends(id, Face::Front).iter().all(|end| end.abs().max_element() <= limits::COORDINATE));
        for (_, facing) in line.facings() {
            assert_eq!(map.sides[facing.side].sector, Some(facing.sector));
            assert!(map.sectors.get(facing.sector).is_some());
        }
    }
    for (_, edge, _) in map.sides.iter().flat_map(|side| side.edges()) {
        assert!(edge.offset.is_finite() && edge.scale.is_finite() && edge.scale.abs().min_element() > 0.0);
    }
}
