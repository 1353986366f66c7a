//! GZDoom's GLDEFS: lights and the actors that carry them, glows, brightmaps and cube skies.

mod lights;
mod pictures;

use std::{cell::OnceCell, ptr, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::pictures::{BrightmapDef, PictureKind};
pub use self::{
    lights::{LightDef, LightFlags, LightKind},
    pictures::{CubeSky, GlowDef},
};
use super::{Mistake, Tokens, note, parse_lump, tokens::Token};
use crate::{Game, Name, Problem, Stack, archive::Lump, limits};

/// These start a definition wherever they stand, so that a missing brace costs only one.
const HEADINGS: &[&str] = &[
    "POINTLIGHT",
    "PULSELIGHT",
    "FLICKERLIGHT",
    "FLICKERLIGHT2",
    "SECTORLIGHT",
    "OBJECT",
    "HARDWARESHADER",
    "LIGHTSIZEFACTOR",
    "#INCLUDE",
];
/// These may also be properties, or the names of pictures.
const HEADINGS_OUTSIDE_BRACES: &[&str] = &["GLOW", "BRIGHTMAP", "MATERIAL", "SKYBOX"];
/// The game skips all of these but the last, which only scripts use.
const IGNORED: &[&str] = &["CLEARLIGHTS", "SHADER", "CLEARSHADERS", "DISABLE_FULLBRIGHT", "DETAIL", "COLORIZATION"];

/// What all the GLDEFS lumps of a project define. A later definition replaces an earlier one of the same name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GlDefs {
    lights: FxHashMap<Name, LightDef>,
    /// For each actor, the light of each sprite or frame.
    attachments: FxHashMap<Name, FxHashMap<Name, Name>>,
    skyboxes: FxHashMap<Name, CubeSky>,
    /// These two are in the order of their definition, and are reached through [`crate::Textures`].
    pub(crate) glows: Vec<GlowDef>,
    pub(crate) brightmaps: Vec<BrightmapDef>,
    has_shaders: bool,
    pub(super) problems: Vec<Problem>,
}

impl GlDefs {
    pub fn light(&self, name: &Name) -> Option<&LightDef> {
        self.lights.get(name)
    }

    /// The lights of an actor that shows a frame: that of the whole sprite, and that of the frame. A class does not
    /// inherit its parent's.
    pub fn lights_of(&self, actor: &Name, sprite: &str, frame: char) -> impl Iterator<Item = &LightDef> + use<'_> {
        let attached = self.attachments.get(actor);
        let keys = [Name::new(sprite), Name::new(&format!("{sprite}{frame}"))];
        keys.into_iter().filter_map(move |key| self.light(attached?.get(&key)?))
    }

    pub fn skybox(&self, name: &Name) -> Option<&CubeSky> {
        self.skyboxes.get(name)
    }

    /// Whether some picture, or the whole screen, has a shader of its own.
    pub fn has_shaders(&self) -> bool {
        self.has_shaders
    }

    /// They are read once for a stack and its clones.
    pub(crate) fn of(stack: &Stack, game: Game) -> &Arc<Self> {
        stack.projects.gldefs[game as usize].get_or_init(|| Arc::new(Self::read(stack, game)))
    }

    fn read(stack: &Stack, game: Game) -> Self {
        let name_for_game = match game {
            Game::Doom => "DOOMDEFS",
            Game::Heretic => "HTICDEFS",
            Game::Hexen => "HEXNDEFS",
            Game::Srb2 => return Self::default(),
        };
        let mut reader =
            Reader { stack, defs: Self::default(), by_path: OnceCell::new(), seen: FxHashSet::default(), count: 0 };
        for (index, archive) in stack.archives.iter().enumerate() {
            let mut lumps: Vec<_> = archive.definitions("GLDEFS").chain(archive.definitions(name_for_game)).collect();
            // They lie in one slice, so this is the archive's order.
            lumps.sort_by_key(|lump| ptr::from_ref(*lump));
            for lump in lumps {
                reader.read_lump(lump, Scope { archive: index, size_factor: 1.0, depth: 0 });
            }
        }
        reader.defs
    }
}

/// What holds for the rest of a lump, and for the lumps that it includes.
#[derive(Clone, Copy)]
struct Scope {
    /// The place in the stack of the archive that holds the lump.
    archive: usize,
    /// It multiplies the sizes of attenuated lights.
    size_factor: f64,
    /// How many includes lead to the lump.
    depth: usize,
}

struct Reader<'a> {
    stack: &'a Stack,
    defs: GlDefs,
    /// Each lump with the place of its archive.
    by_path: OnceCell<FxHashMap<Name, (usize, &'a Lump)>>,
    /// Each lump is read once, so includes cannot loop or multiply.
    seen: FxHashSet<*const Lump>,
    /// The lights, attachments, skies, glows and brightmaps so far.
    count: usize,
}

impl Reader<'_> {
    fn read_lump(&mut self, lump: &Lump, scope: Scope) {
        if self.seen.insert(lump) {
            let mut problems = Vec::new();
            parse_lump(lump, &mut problems, |text, mistakes| self.definitions(text, scope, mistakes));
            self.defs.problems.append(&mut problems);
        }
    }

    fn definitions(&mut self, text: &str, mut scope: Scope, mistakes: &mut Vec<Mistake>) {
        let mut tokens = Tokens::new(text);
        while let Some(heading) = tokens.next().filter(|_| self.count <= limits::DEFINITIONS) {
            tokens.depth = usize::from(heading.is("{"));
            if let Err(mistake) = self.definition(&mut tokens, heading, &mut scope) {
                note(mistakes, mistake);
                tokens.skip_to(starts_definition);
            }
            if self.count > limits::DEFINITIONS {
                mistakes.push(tokens.mistake(format!("the files pass the limit of {}", limits::DEFINITIONS)));
            }
        }
    }

    fn definition(&mut self, tokens: &mut Tokens, heading: Token, scope: &mut Scope) -> Result<(), Mistake> {
        let defs = &mut self.defs;
        match heading.keyword().as_str() {
            "#INCLUDE" => self.include(tokens, *scope)?,
            "LIGHTSIZEFACTOR" => scope.size_factor = tokens.number()?,
            "OBJECT" => {
                let actor = tokens.name()?;
                let attachments = lights::attachments(tokens)?;
                self.count += attachments.len();
                if !attachments.is_empty() {
                    defs.attachments.entry(actor).or_default().extend(attachments);
                }
            }
            "SKYBOX" => {
                self.count += 1;
                defs.skyboxes.insert(tokens.name()?, pictures::cube_sky(tokens)?);
            }
            "GLOW" => {
                let before = defs.glows.len();
                let read = pictures::glows(tokens, &mut defs.glows);
                self.count += defs.glows.len() - before;
                read?;
            }
            "BRIGHTMAP" | "MATERIAL" => {
                self.count += 1;
                let material = pictures::material(tokens, scope.archive)?;
                defs.brightmaps.extend(material.brightmap);
                defs.has_shaders |= material.has_shader;
            }
            "HARDWARESHADER" => {
                defs.has_shaders = true;
                tokens.skip_to(starts_definition);
            }
            word if IGNORED.contains(&word) => tokens.skip_to(starts_definition),
            word => {
                let kind = LightKind::headed_by(word).ok_or_else(|| heading.unknown())?;
                self.count += 1;
                defs.lights.insert(tokens.name()?, lights::light(tokens, kind, scope.size_factor)?);
            }
        }
        Ok(())
    }

    /// The lump is read at once, and may be in any of the files.
    fn include(&mut self, tokens: &mut Tokens, scope: Scope) -> Result<(), Mistake> {
        let path = Name::new(&tokens.name()?.replace('\\', "/"));
        let by_path = self.by_path.get_or_init(|| {
            let archives = self.stack.archives.iter().enumerate();
            let lumps = archives.flat_map(|(index, archive)| archive.lumps.iter().map(move |lump| (index, lump)));
            let by_name = lumps.clone().map(|(index, lump)| (lump.name.short(), (index, lump)));
            by_name.chain(lumps.map(|(index, lump)| (Name::new(lump.label()), (index, lump)))).collect()
        });
        let Some(&(archive, lump)) = by_path.get(&path) else {
            return Err(tokens.mistake(format!("the included file {path} is in none of the files")));
        };
        if scope.depth >= limits::INCLUDE_DEPTH {
            return Err(tokens.mistake(format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH)));
        }
        self.read_lump(lump, Scope { archive, depth: scope.depth + 1, ..scope });
        Ok(())
    }
}

fn starts_definition(token: &Token, depth: usize) -> bool {
    token.is_any(HEADINGS) || (depth == 0 && (token.is_any(HEADINGS_OUTSIDE_BRACES) || token.is_any(IGNORED)))
}

/// Reads a `{`, and calls `item` for each word up to the brace that closes it.
fn block<'a>(
    tokens: &mut Tokens<'a>,
    mut item: impl FnMut(&mut Tokens<'a>, Token<'a>) -> Result<(), Mistake>,
) -> Result<(), Mistake> {
    let open = tokens.next_if(|token| token.is("{")).ok_or_else(|| tokens.mistake("a `{` should come next"))?;
    let depth = tokens.depth;
    loop {
        let mut ahead = tokens.clone();
        let token = ahead.next().ok_or_else(|| open.unclosed())?;
        if starts_definition(&token, depth) || opens_picture_definition(&token, ahead.clone()) {
            tokens.depth = 0;
            return Err(open.unclosed());
        }
        *tokens = ahead;
        if tokens.depth < depth {
            return Ok(());
        }
        if !token.is("{") && !token.is("}") {
            item(tokens, token)?;
        }
    }
}

/// As a heading, such a word has a `{` within three more; as a property or a name it has none so near.
fn opens_picture_definition(token: &Token, after: Tokens) -> bool {
    token.is_any(HEADINGS_OUTSIDE_BRACES) && after.take(3).take_while(|next| !next.is("}")).any(|next| next.is("{"))
}
