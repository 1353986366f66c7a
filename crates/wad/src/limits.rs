//! What wadscope refuses to read. Each limit is far above real maps; `docs/limits.md` explains them.

/// Bytes of one lump or one member of an archive, unpacked.
pub(crate) const LUMP_BYTES: u64 = 512 << 20;
/// Bytes that all members of an archive unpack to.
pub(crate) const UNPACKED_BYTES: u64 = 8 << 30;
/// Bytes of a lump of definitions, a script or a picture.
pub(crate) const SMALL_LUMP_BYTES: u64 = 64 << 20;
/// How many times its packed size a member of over [`SMALL_LUMP_BYTES`] may unpack to.
pub(crate) const PACKING_RATIO: u64 = 100;
/// Lumps in a WAD, or files in an archive or folder.
pub(crate) const LUMPS: usize = 500_000;
/// How many times its own size the lumps of a WAD may add up to, by sharing bytes.
pub(crate) const LUMP_OVERLAP: u64 = 16;
pub(crate) const FOLDER_DEPTH: usize = 32;
/// Entries in each table of a map.
pub(crate) const MAP_ENTRIES: usize = 2_000_000;
/// Fields on one UDMF block, besides the standard ones.
pub(crate) const BLOCK_FIELDS: usize = 256;
/// The magnitude of any coordinate, height or offset.
pub const COORDINATE: f64 = 1_000_000.0;
pub(crate) const PICTURE_SIDE: u32 = 8192;
pub(crate) const PICTURE_PIXELS: u64 = 32 << 20;
/// Pixels of all the pictures that one map uses.
pub(crate) const MAP_PIXELS: u64 = 128 << 20;
/// How deep textures may be built from other textures.
pub(crate) const TEXTURE_NESTING: usize = 8;
/// Mistakes reported for one text lump.
pub(crate) const MISTAKES: usize = 100;
