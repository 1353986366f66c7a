//! Every picture that a map could use, by name. A picture is decoded the first time that it is asked for.

mod animation;
mod budget;
mod catalogue;
mod compose;
mod paint;
mod sprites;
mod texture_lump;

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::DVec2;
use rustc_hash::FxHashMap;

pub use self::sprites::SpriteView;
use self::{animation::Cycles, budget::Budget, catalogue::Catalogue};
pub(crate) use self::{
    animation::{Animation, Frame, Frames},
    catalogue::{Definition, Kind},
    compose::{Composite, Layer},
};
use crate::{
    Check, Game, Name, Picture, Problem, Stack, Tint,
    error::Cause,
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
    /// The point that a sprite stands on, in map units from its top left.
    pub origin: DVec2,
    /// Some pixel is not opaque.
    pub has_holes: bool,
    /// Some pixel is neither opaque nor clear.
    pub is_translucent: bool,
}

pub struct Textures {
    catalogue: Catalogue,
    cycles: Cycles,
    palette: Option<Palette>,
    decoded: Vec<OnceLock<Option<Box<Texture>>>>,
    /// Any number of lines may name one colormap.
    tints: Mutex<FxHashMap<Name, Option<Tint>>>,
    budget: Budget,
    problems: Mutex<Vec<Problem>>,
}

impl Textures {
    pub fn new(stack: &Stack, game: Game) -> Self {
        let mut problems = Vec::new();
        let catalogue = Catalogue::new(stack, game, &mut problems);
        let cycles = Cycles::new(stack, game, &catalogue, &mut problems);
        Self {
            decoded: catalogue.entries.iter().map(|_| OnceLock::new()).collect(),
            palette: palette(stack, &mut problems),
            catalogue,
            cycles,
            tints: Mutex::default(),
            budget: Budget::default(),
            problems: Mutex::new(problems),
        }
    }

    /// Uses the lump called `name` as the palette, if there is one.
    pub fn with_palette(mut self, name: &Name) -> Self {
        self.palette = self.catalogue.lump(name).and_then(|lump| Palette::read(&lump.read().ok()?)).or(self.palette);
        self
    }

    pub fn id(&self, usage: Usage, name: &Name) -> Option<TextureId> {
        self.catalogue.find(usage, name)
    }

    /// Whether the files lack this picture, or a patch or palette that it needs.
    pub fn lacks(&self, usage: Usage, name: &Name) -> bool {
        let is_incomplete = |id| self.catalogue.lacks_patch(id) || (self.palette.is_none() && self.get(id).is_none());
        !self.is_live(name) && self.id(usage, name).is_none_or(is_incomplete)
    }

    pub fn find(&self, usage: Usage, name: &Name) -> Option<&Texture> {
        self.get(self.id(usage, name)?)
    }

    /// `None` if the picture is damaged, which is then among the [`Self::problems`].
    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        let decode = || match self.decode(id) {
            Ok(texture) => {
                if self.cycles.warped.contains(&id) {
                    self.report(
                        Check::NOT_DRAWN.found(format!("{} ripples in the game, and stands still here", self.name(id))),
                    );
                }
                Some(Box::new(texture))
            }
            // The missing palette is one problem of the map, not one of each picture.
            Err(cause) if cause.ends_with(NO_PALETTE) => None,
            Err(cause) => {
                self.report(BAD_PICTURE.found(format!("picture {} cannot be shown: {cause}", self.name(id))));
                None
            }
        };
        self.decoded[id.0 as usize].get_or_init(decode).as_deref()
    }

    pub fn name(&self, id: TextureId) -> &Name {
        &self.catalogue.entries[id.0 as usize].name
    }

    /// The pictures that `id` turns into over time; empty if it is still.
    pub fn frames(&self, id: TextureId) -> impl Iterator<Item = TextureId> {
        self.cycles.frames(id)
    }

    /// The picture that stands for `id` at a tic.
    pub fn frame_at(&self, id: TextureId, tic: u32) -> TextureId {
        self.cycles.frame_at(id, tic)
    }

    /// Whether the game makes this picture as it runs.
    pub fn is_live(&self, name: &Name) -> bool {
        self.cycles.live.contains(name)
    }

    /// The tint of a colormap lump.
    pub fn colormap(&self, name: &Name) -> Option<Tint> {
        let (lump, palette) = (self.catalogue.colormap(name)?, self.palette.as_ref()?);
        let mut tints = self.tints.lock().unwrap_or_else(PoisonError::into_inner);
        *tints.entry(name.clone()).or_insert_with(|| Tint::fit(&lump.read().ok()?, palette))
    }

    /// Whether any lump has this name.
    pub fn has_lump(&self, name: &Name) -> bool {
        self.catalogue.lump(name).is_some() || self.catalogue.colormap(name).is_some()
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

    fn decode(&self, id: TextureId) -> Result<Texture, Cause> {
        let entry = &self.catalogue.entries[id.0 as usize];
        let (original, lease) = self.render(&entry.recipe, &mut vec![id])?;
        let (scale, world_panning) = entry.recipe.scale();
        let size = original.size().as_dvec2() / scale;
        let origin = original.origin.map_or(size * DVec2::new(0.5, 1.0), |origin| origin.as_dvec2() / scale);
        // A replacement under `hires/` has more pixels but the same size.
        let (picture, lease) =
            match self.catalogue.high_resolution(id).map(|recipe| self.render(&recipe, &mut vec![id])) {
                Some(Ok(replacement)) => {
                    drop(lease);
                    replacement
                }
                Some(Err(cause)) if !cause.ends_with(NO_PALETTE) => {
                    self.report(
                        BAD_PICTURE.found(format!("the replacement of {} cannot be shown: {cause}", entry.name)),
                    );
                    (original, lease)
                }
                _ => (original, lease),
            };
        lease.keep();
        Ok(Texture {
            id,
            size,
            origin,
            offset_unit: if world_panning { DVec2::ONE } else { scale.recip() },
            has_holes: picture.pixels.iter().any(|pixel| pixel[3] != 255),
            is_translucent: picture.pixels.iter().any(|pixel| !matches!(pixel[3], 0 | 255)),
            picture,
        })
    }
}

/// The last PLAYPAL that can be read.
fn palette(stack: &Stack, problems: &mut Vec<Problem>) -> Option<Palette> {
    stack.lumps().rev().filter(|lump| lump.name.as_str() == "PLAYPAL").find_map(|lump| {
        let palette = Palette::read(&lump.read_or_report(problems)?);
        problems.extend(palette.is_none().then(|| lump.damaged("it has fewer than 256 colours")));
        palette
    })
}
