//! What wadscope refuses to read. Each limit is far above real maps; `docs/limits.md` explains them.

/// Bytes in a mebibyte, and pixels in a megapixel.
pub(crate) const MEGA: u64 = 1 << 20;

/// Bytes of one lump or one member of an archive, unpacked.
pub(crate) const LUMP_BYTES: u64 = 512 * MEGA;
/// Bytes of a picture or script.
pub(crate) const SMALL_LUMP_BYTES: u64 = 64 * MEGA;
/// Bytes of a lump of definitions.
pub(crate) const TEXT_BYTES: u64 = 8 * MEGA;
/// Bytes that a 7z file unpacks to. They stay in memory once they are read.
pub(crate) const SOLID_BYTES: u64 = 2048 * MEGA;
/// Bytes of the dictionary or model that unpacking a 7z file needs.
pub(crate) const UNPACKER_BYTES: u64 = 1024 * MEGA;
/// Lumps in a WAD, or files in an archive or folder.
pub(crate) const LUMPS: usize = 500_000;
/// WADs at the top of an archive or folder.
pub(crate) const EMBEDDED_WADS: usize = 256;
/// Maps in one file.
pub(crate) const MAPS: usize = 2000;
pub(crate) const FOLDER_DEPTH: usize = 32;
pub(crate) const VERTICES: usize = 1_000_000;
pub(crate) const LINES: usize = 1_000_000;
pub(crate) const SIDES: usize = 2_000_000;
pub(crate) const SECTORS: usize = 500_000;
pub(crate) const THINGS: usize = 1_000_000;
/// Fields on one UDMF block, besides the standard ones.
pub(crate) const BLOCK_FIELDS: usize = 128;
/// The same, on all the blocks of a map.
pub(crate) const MAP_FIELDS: usize = 4_000_000;
/// The magnitude of any coordinate, height or offset.
pub const COORDINATE: f64 = 1_000_000.0;
pub(crate) const PICTURE_SIDE: u32 = 8192;
pub(crate) const PICTURE_PIXELS: u64 = 32 * MEGA;
/// A larger picture neither warps nor burns.
pub(crate) const MOVING_PIXELS: u64 = MEGA;
pub(crate) const CAMERA_TEXTURE_SIDE: u32 = 2048;
/// Pixels of all the pictures that one map uses, and of the patches that are being put together.
pub(crate) const MAP_PIXELS: u64 = 128 * MEGA;
/// Pixels that are decoded or painted for one map. Patches overlap, so this is more than is kept.
pub(crate) const MAP_PIXEL_WORK: u64 = 512 * MEGA;
/// Textures that all the tables of definitions add up to; likewise animations, and the things and states of SOCs.
pub(crate) const DEFINITIONS: usize = 100_000;
/// Patches that all those textures add up to.
pub(crate) const LAYERS: usize = 1_000_000;
/// Ranges in the translation of one patch or class.
pub(crate) const TRANSLATION_RANGES: usize = 256;
/// Lines that are read of one block of a SOC.
pub(crate) const SOC_BLOCK_LINES: usize = 256;
/// Frames that all the animations add up to.
pub(crate) const FRAMES: usize = 1_000_000;
/// A longer range of frames has lost one of its ends to another file.
pub(crate) const ANIMATION_FRAMES: usize = 256;
/// How long one frame is shown.
pub(crate) const FRAME_TICS: u32 = 65_535;
/// How deep textures may be built from other textures.
pub(crate) const TEXTURE_NESTING: usize = 8;
/// How deep GLDEFS lumps may include each other.
pub(crate) const INCLUDE_DEPTH: usize = 32;
/// Bytes of a map's compiled ACS and its libraries.
pub(crate) const ACS_BYTES: u64 = 16 * MEGA;
pub(crate) const ACS_INSTRUCTIONS: usize = 2_000_000;
/// Libraries of one map.
pub(crate) const ACS_MODULES: usize = 256;
/// Scripts, functions or strings of one lump.
pub(crate) const ACS_RECORDS: usize = 65_536;
/// Elements of all the map arrays, or of one script's own.
pub(crate) const ACS_CELLS: usize = 4 << 20;
/// Instructions that are followed to tell what a map's scripts may do.
pub(crate) const ACS_SURVEY_STEPS: usize = 10_000_000;
/// Bytes of all the DECORATE and ZScript of a project.
pub(crate) const ACTOR_BYTES: u64 = 64 * MEGA;
/// Parents of one class, and replacements or labels that lead to each other.
pub(crate) const ANCESTORS: usize = 64;
pub(crate) const CLASS_NAME_CHARACTERS: usize = 200;
pub(crate) const CLASS_STATES: usize = 16_384;
/// States that are followed from a thing's first. After those, it starts again.
pub(crate) const SPAWN_STATES: usize = 256;
/// How deep parentheses and constants may lie in each other.
pub(crate) const EXPRESSION_DEPTH: usize = 32;
/// Lights that one state names.
pub(crate) const FRAME_LIGHTS: usize = 8;
/// Bytes of the models and voxels that one map uses.
pub(crate) const MODEL_BYTES: u64 = 256 * MEGA;
/// Their vertices and triangles, together.
pub(crate) const MODEL_ELEMENTS: usize = 7_000_000;
/// Surfaces of one model, and models of one frame.
pub(crate) const MODEL_PARTS: usize = 256;
/// Words of MODELDEF that are read for one class.
pub(crate) const MODELDEF_WORDS: usize = 20_000;
pub(crate) const VOXEL_SIDE: i32 = 1024;
/// Mistakes reported for one text lump.
pub(crate) const MISTAKES: usize = 100;
/// Bad references reported for one map.
pub(crate) const BAD_REFERENCES: usize = 10_000;
/// Characters of a map's title.
pub(crate) const TITLE_CHARACTERS: usize = 200;

/// The bytes that the lumps of a file of `size` bytes may add up to, by being packed or by sharing bytes.
pub(crate) fn unpacked_bytes(size: u64) -> u64 {
    size.saturating_mul(100).clamp(16 * MEGA, 8192 * MEGA)
}
