//! Which pictures glow, and which have a brightmap.

use rustc_hash::FxHashMap;

use super::{TextureId, Textures, Usage, catalogue::Catalogue};
use crate::{
    Name, Problem, Stack,
    text::{BrightmapDef, GlDefs, GlowDef, MISTAKE, PictureKind},
};

/// A file in one of these folders is the brightmap of the pictures that have its name.
const AUTOMATIC_FOLDERS: [&str; 2] = ["MATERIALS/BRIGHTMAPS/AUTO/", "BRIGHTMAPS/AUTO/"];

#[derive(Clone, Copy, Default)]
struct Brightmap {
    picture: Option<TextureId>,
    disables_fullbright: bool,
}

#[derive(Default)]
pub(super) struct Materials {
    glows: FxHashMap<TextureId, GlowDef>,
    brightmaps: FxHashMap<TextureId, Brightmap>,
}

impl Materials {
    pub(super) fn new(stack: &Stack, defs: &GlDefs, catalogue: &Catalogue, problems: &mut Vec<Problem>) -> Self {
        let glows = defs.glows.iter().filter_map(|glow| Some((catalogue.find(glow.usage, &glow.name)?, glow.clone())));
        let mut materials = Self { glows: glows.collect(), ..Self::default() };
        materials.add_automatic_brightmaps(stack, catalogue);
        let mut lost = Vec::new();
        for definition in &defs.brightmaps {
            let Some(id) = picture_of(definition, stack, catalogue) else { continue };
            let picture = definition.map.as_ref().and_then(|map| any_picture(catalogue, map));
            lost.extend(definition.map.as_ref().filter(|_| picture.is_none()));
            let brightmap = materials.brightmaps.entry(id).or_default();
            brightmap.picture = picture.or(brightmap.picture);
            brightmap.disables_fullbright = definition.disables_fullbright;
        }
        if let Some(first) = lost.first() {
            let others = if lost.len() > 1 { format!(" and {} more", lost.len() - 1) } else { String::new() };
            problems.push(MISTAKE.found(format!("GLDEFS names the brightmap {first}{others}, which the files lack")));
        }
        materials
    }

    fn add_automatic_brightmaps(&mut self, stack: &Stack, catalogue: &Catalogue) {
        let is_automatic = |path: &str| {
            let starts_with = |folder: &str| path.get(..folder.len()).is_some_and(|it| it.eq_ignore_ascii_case(folder));
            AUTOMATIC_FOLDERS.into_iter().any(starts_with)
        };
        for lump in stack.lumps().filter(|lump| is_automatic(lump.label())) {
            let picture = catalogue.find(Usage::Wall, &Name::new(lump.label()));
            let lit = [PictureKind::Wall, PictureKind::Flat, PictureKind::Sprite];
            for id in lit.into_iter().filter_map(|kind| find(catalogue, kind, &lump.name)) {
                if Some(id) != picture {
                    self.brightmaps.insert(id, Brightmap { picture, disables_fullbright: false });
                }
            }
        }
    }
}

fn find(catalogue: &Catalogue, kind: PictureKind, name: &Name) -> Option<TextureId> {
    let sprite = || catalogue.versions(super::Kind::Sprite, name).next();
    match kind {
        PictureKind::Wall => catalogue.find(Usage::Wall, name).or_else(sprite),
        PictureKind::Flat => catalogue.find(Usage::Flat, name).or_else(sprite),
        PictureKind::Sprite => sprite().or_else(|| catalogue.find(Usage::Wall, name)),
    }
}

fn any_picture(catalogue: &Catalogue, name: &Name) -> Option<TextureId> {
    catalogue.find(Usage::Wall, name).or_else(|| catalogue.patches(name).next())
}

/// A brightmap that was drawn for one file's picture would not fit another that replaces it.
fn picture_of(definition: &BrightmapDef, stack: &Stack, catalogue: &Catalogue) -> Option<TextureId> {
    let id = find(catalogue, definition.kind, &definition.name)?;
    let archive = catalogue.archive_of(id);
    // Without a base game, the first file is the game.
    let is_in_base = archive < stack.base().len().max(1);
    let fits = match definition.for_archive {
        None if !definition.is_for_base => true,
        own => own == Some(archive) || (definition.is_for_base && is_in_base),
    };
    fits.then_some(id)
}

impl Textures {
    pub fn has_glows(&self) -> bool {
        !self.index.materials.glows.is_empty()
    }

    pub fn has_brightmaps(&self) -> bool {
        !self.index.materials.brightmaps.is_empty()
    }

    /// How a picture glows, if GLDEFS says that it does.
    pub fn glow(&self, id: TextureId) -> Option<&GlowDef> {
        self.index.materials.glows.get(&id)
    }

    /// The picture that says how much light each texel of `id` has of its own.
    pub fn brightmap(&self, id: TextureId) -> Option<TextureId> {
        self.index.materials.brightmaps.get(&id)?.picture
    }

    /// Whether a sprite is lit as any other is, even in a frame that is marked bright.
    pub fn disables_fullbright(&self, id: TextureId) -> bool {
        self.index.materials.brightmaps.get(&id).is_some_and(|brightmap| brightmap.disables_fullbright)
    }
}
