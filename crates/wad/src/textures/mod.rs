//! Every picture that a map could use, by name. A picture is decoded the first time that it is asked for.

mod animation;
mod browsing;
mod budget;
mod cache;
mod catalogue;
mod compose;
mod decode;
mod index;
mod load;
mod materials;
mod motion;
mod paint;
mod rules;
mod sprites;
mod switches;
mod texture_lump;

use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec2;
use rustc_hash::FxHashMap;

pub use self::sprites::SpriteView;
pub(crate) use self::{
    animation::{Animation, Frame, Frames},
    catalogue::{Definition, Kind},
    compose::{Composite, Layer},
    index::Indexes,
    motion::{Motion, WarpStyle},
    paint::PatchStyle,
};
use self::{budget::Budget, cache::Cache, index::Index, rules::PictureRules};
use crate::{
    Check, Game, Name, Picture, Problem, Stack, Tint,
    archive::Lump,
    limits,
    picture::{NO_PALETTE, Palette},
};

const BAD_PICTURE: Check = Check::warning("bad-picture");

/// What a name is wanted for. Walls prefer a texture and floors a flat; each falls back on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Usage {
    Wall,
    Flat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(u32);

/// A decoded picture with its size in the world.
#[derive(Debug)]
#[non_exhaustive]
pub struct Texture {
    pub id: TextureId,
    pub picture: Picture,
    /// In map units.
    pub size: DVec2,
    /// The map units that one unit of texture offset stands for.
    pub offset_unit: DVec2,
    /// An offset counts map units even on a side with a scale of its own.
    pub has_world_panning: bool,
    /// The point that a sprite stands on, in map units from its top left.
    pub origin: DVec2,
    /// Some pixel is not opaque.
    pub has_holes: bool,
    /// Some pixel is neither opaque nor clear.
    pub is_translucent: bool,
}

/// The pictures of one map. Making one for each map of a [`Stack`] is cheap: they share what is known of the files.
pub struct Textures {
    index: Arc<Index>,
    palette: Option<Palette>,
    rules: PictureRules,
    decoded: Cache,
    /// Any number of lines may name one colormap.
    tints: Mutex<FxHashMap<Name, Option<Tint>>>,
    budget: Budget,
    problems: Mutex<Vec<Problem>>,
}

impl Textures {
    pub fn new(stack: &Stack, game: Game) -> Self {
        let index = Index::of(stack, game);
        let problems = index.problems.clone();
        Self {
            decoded: Cache::new(index.catalogue.entries.len()),
            palette: index.palette.clone(),
            index,
            rules: PictureRules::new(game, None),
            tints: Mutex::default(),
            budget: Budget::default(),
            problems: Mutex::new(problems),
        }
    }

    /// Uses the lump called `name` as the palette, if there is one.
    pub fn with_palette(mut self, name: &Name) -> Self {
        self.palette =
            self.index.catalogue.lump(name).and_then(|lump| Palette::read(&lump.read().ok()?)).or(self.palette);
        self
    }

    pub fn id(&self, usage: Usage, name: &Name) -> Option<TextureId> {
        self.index.catalogue.find(usage, name)
    }

    /// Whether a name means no texture on a wall. Doom numbers the first of TEXTURE1 as 0, and TEXTURES has
    /// `NullTexture`.
    pub fn means_none(&self, name: &Name) -> bool {
        self.index.catalogue.null_textures.get(name).is_some_and(|id| self.id(Usage::Wall, name) == Some(*id))
    }

    /// The first texture or flat that was loaded, which SRB2 numbers 0.
    pub fn first(&self) -> Option<TextureId> {
        self.index.catalogue.first_texture
    }

    /// Whether the files lack this picture, or a patch or palette that it needs.
    pub fn lacks(&self, usage: Usage, name: &Name) -> bool {
        let is_incomplete =
            |id| self.index.catalogue.lacks_patch(id) || (self.palette.is_none() && self.get(id).is_none());
        !self.is_live(name) && self.id(usage, name).is_none_or(is_incomplete)
    }

    pub fn find(&self, usage: Usage, name: &Name) -> Option<&Texture> {
        self.get(self.id(usage, name)?)
    }

    /// `None` if the picture is damaged, which is then among the [`Self::problems`].
    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        let decode = || match self.decode(id) {
            Ok(texture) => Some(texture),
            // The missing palette is one problem of the map, not one of each picture.
            Err(cause) if cause.ends_with(NO_PALETTE) => None,
            Err(cause) => {
                self.report(BAD_PICTURE.found(format!("picture {} cannot be shown: {cause}", self.name(id))));
                None
            }
        };
        self.decoded.get_or_decode(id, decode)
    }

    pub fn name(&self, id: TextureId) -> &Name {
        &self.index.catalogue.entry(id).name
    }

    /// The pictures that `id` turns into over time; empty if it is still.
    pub fn frames(&self, id: TextureId) -> impl Iterator<Item = TextureId> {
        self.index.cycles.frames(id)
    }

    /// The picture that stands for `id` at a tic.
    pub fn frame_at(&self, id: TextureId, tic: u32) -> TextureId {
        self.index.cycles.frame_at(id, tic)
    }

    /// Whether the game makes this picture as it runs.
    pub fn is_live(&self, name: &Name) -> bool {
        self.index.cycles.live.contains(name)
    }

    /// Whether it is a camera texture, which is blank until a script points a camera at it.
    pub fn is_camera(&self, id: TextureId) -> bool {
        self.index.cycles.cameras.contains(&id)
    }

    /// Whether the files make any picture warp or burn.
    pub fn has_motion(&self) -> bool {
        !self.index.cycles.motions.is_empty()
    }

    /// Whether it warps or burns.
    pub fn moves(&self, id: TextureId) -> bool {
        let is_small = |texture: &Texture| texture.picture.pixels.len() as u64 <= limits::MOVING_PIXELS;
        self.index.cycles.motions.contains_key(&id) && self.get(id).is_some_and(is_small)
    }

    /// What a picture that [`Self::moves`] shows at a tic.
    pub fn picture_at(&self, id: TextureId, tic: u32) -> Option<Picture> {
        let motion = self.index.cycles.motions.get(&id).filter(|_| self.moves(id))?;
        let colour = |index| self.palette.as_ref().map_or([0; 4], |palette| palette.colour(index));
        Some(motion.picture_at(&self.get(id)?.picture, tic, colour))
    }

    /// The tint of a colormap lump.
    pub fn colormap(&self, name: &Name) -> Option<Tint> {
        let lump = self.index.catalogue.colormap(name)?;
        let palette = self.palette.as_ref()?;
        let mut tints = self.tints.lock().unwrap_or_else(PoisonError::into_inner);
        *tints.entry(name.clone()).or_insert_with(|| Tint::fit(&lump.read().ok()?, palette))
    }

    /// Whether any lump has this name.
    pub fn has_lump(&self, name: &Name) -> bool {
        self.index.catalogue.lump(name).is_some() || self.index.catalogue.colormap(name).is_some()
    }

    /// Mistakes in the definitions, and the pictures found damaged so far.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner).clone();
        problems.sort_by(|a, b| a.message.cmp(&b.message));
        problems.dedup();
        problems
    }

    fn report(&self, problem: Problem) {
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
    }
}

/// The last PLAYPAL that can be read. Only SRB2 looks for it in folders.
fn palette(stack: &Stack, game: Game, problems: &mut Vec<Problem>) -> Option<Palette> {
    let is_palette = |lump: &&Lump| lump.name.as_str() == "PLAYPAL" && (game == Game::Srb2 || lump.is_at_top());
    stack.lumps().rev().filter(is_palette).find_map(|lump| {
        let palette = Palette::read(&lump.read_or_report(problems)?);
        problems.extend(palette.is_none().then(|| lump.damaged("it has fewer than 256 colours")));
        palette
    })
}
