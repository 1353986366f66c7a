//! The line flags that stop a player.

use wadscope_wad::{Line, LineFlags};

use super::{Numbering, Specials, TagSource};

const UDMF_FLAGS: [&str; 2] = ["blockplayers", "blockeverything"];
/// The same two in Hexen's format.
const HEXEN_BITS: u16 = 1 << 14 | 1 << 15;
const MBF21_BLOCK_PLAYERS: u16 = 1 << 13;
/// Old editors filled the unused bits with junk. MBF21 knows such a line by this one, and ignores its own flags there.
const RESERVED_BIT: u32 = 11;

impl Specials {
    pub(crate) fn blocks_players(self, line: &Line) -> bool {
        line.flags.intersects(self.blocking_bits(line)) || UDMF_FLAGS.iter().any(|key| line.fields.flag(key))
    }

    pub(crate) fn set_blocks_players(self, line: &mut Line, blocks: bool) {
        line.flags.remove(self.blocking_bits(line));
        UDMF_FLAGS.iter().for_each(|key| line.fields.remove(key));
        line.flags.set(LineFlags::BLOCKING, blocks);
    }

    pub(crate) fn has_line_set_blocking(self) -> bool {
        matches!(self.numbering, Numbering::ZDoom)
    }

    fn blocking_bits(self, line: &Line) -> LineFlags {
        let of_port = match (self.numbering, self.tag_source) {
            (Numbering::ZDoom, TagSource::FirstByteArgument) => HEXEN_BITS,
            (Numbering::Boom, TagSource::Id) if !line.bit(RESERVED_BIT) => MBF21_BLOCK_PLAYERS,
            _ => 0,
        };
        LineFlags::BLOCKING | LineFlags::from_bits_retain(of_port)
    }
}
