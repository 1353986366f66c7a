//! SOC files as plain blocks of lines, for scripts to make sense of.

use super::{parse_lump, soc};
use crate::{Archive, Name, Stack, archive::Namespace};

/// A heading such as `Level 1`, and the lines under it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SocBlock {
    pub kind: Name,
    pub subject: String,
    /// Trimmed, and without comments.
    pub lines: Vec<String>,
}

impl Stack {
    /// The SOCs of each archive in load order, the base game's included.
    pub fn soc_blocks(&self) -> Vec<Vec<SocBlock>> {
        self.archives.iter().map(blocks_of).collect()
    }
}

/// Their flaws are reported with the level's header.
fn blocks_of(archive: &Archive) -> Vec<SocBlock> {
    let mut blocks = Vec::new();
    for lump in archive.in_namespace(Namespace::Soc) {
        parse_lump(lump, &mut Vec::new(), |text, _| {
            soc::for_each_block(text, |block| {
                let lines: Vec<String> = block.lines().map(String::from).collect();
                if !lines.is_empty() {
                    blocks.push(SocBlock { kind: block.kind.clone(), subject: block.subject.into(), lines });
                }
            });
        });
    }
    blocks
}
