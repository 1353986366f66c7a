//! From the files that a user names to a world.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow};
use rustc_hash::FxHashSet;
use wadscope_geometry::{Context, Paint, Surface, World, pictures_used};
use wadscope_wad::{
    Archive, Assignment, BaseGames, Game, LevelInfo, Map, MapEntry, Name, Port, Stack, Textures, Thing, ThingCategory,
    Usage,
};

const DEMO: &[u8] = include_bytes!("../../../../assets/demo.wad");

/// Heretic's animated flats, without the number of the frame, and those of its things that Doom has no number for.
const HERETIC_LIQUIDS: [&str; 6] = ["FLTWAWA", "FLTSLUD", "FLTTELE", "FLTFLWW", "FLTLAVA", "FLATHUH"];
const SABRECLAW: i32 = 90;
const OPHIDIAN: i32 = 92;
const KEY_STATUES: RangeInclusive<i32> = 94..=96;
const AMBIENT_SOUNDS: RangeInclusive<i32> = 1200..=1209;

/// What to open. No files means the demo.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Sources {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) iwad: Option<PathBuf>,
    pub(crate) game: Option<Game>,
    pub(crate) port: Option<Port>,
}

impl Sources {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.iwad)
    }

    /// The same files, named so that they are found from any folder.
    pub(crate) fn absolute(&self) -> Self {
        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
        Self { files: self.files.iter().map(absolute).collect(), iwad: self.iwad.as_ref().map(absolute), ..*self }
    }

    /// The one that holds this map; `None` for the demo.
    pub(crate) fn holder(&self, entry: &MapEntry) -> Option<&PathBuf> {
        let holds = |path: &&PathBuf| Path::new(entry.file()).starts_with(&*path.to_string_lossy());
        // A WAD may be named beside the folder that it lies in.
        self.paths().filter(holds).max_by_key(|path| path.components().count())
    }

    pub(crate) fn is_demo(&self) -> bool {
        self.paths().next().is_none()
    }
}

/// Opened files.
pub(crate) struct Resources {
    pub(crate) stack: Stack,
    pub(crate) sources: Sources,
    base_games: BaseGames,
    /// Changes to make to the map of that name whenever it is read.
    assignments: Option<(Name, Vec<Assignment>)>,
}

pub(crate) struct Loaded {
    pub(crate) world: World,
    /// To build the world again with.
    pub(crate) context: Context,
    /// How to get the pictures that are missing for want of the base game.
    pub(crate) advice: Option<String>,
    /// The files of the base game, if it was searched for and found.
    pub(crate) found_base: Vec<PathBuf>,
}

impl Resources {
    pub(crate) fn open(sources: &Sources) -> Result<Self> {
        let base = sources.iwad.as_deref().map(Archive::open).transpose()?;
        let own = sources.files.iter().map(|file| Archive::open(file)).collect::<Result<Vec<_>, _>>()?.concat();
        let stack = match base {
            Some(base) if own.is_empty() => Stack::new(base),
            None if own.is_empty() => Stack::new(Archive::from_bytes("the demo", DEMO)?),
            base => Stack::new(own).with_base(base.unwrap_or_default()),
        };
        let stack = sources.game.map(|game| stack.for_game(game)).unwrap_or(stack);
        Ok(Self::new(stack, sources.clone()))
    }

    pub(crate) fn new(stack: Stack, sources: Sources) -> Self {
        Self { base_games: BaseGames::new(&stack, &sources.files), stack, sources, assignments: None }
    }

    /// `map` is the one that they are for; `None` is the first.
    pub(crate) fn with_assignments(mut self, map: Option<&str>, assignments: &[Assignment]) -> Result<Self> {
        if !assignments.is_empty() {
            self.assignments = Some((self.stack.choose_map(map)?.name().clone(), assignments.into()));
        }
        Ok(self)
    }

    pub(crate) fn read(&self, entry: &MapEntry) -> Result<Map> {
        let mut map = self.stack.read_map(entry, self.sources.game)?;
        if self.sources.port.is_some() {
            self.stack.identify(&mut map, self.sources.game, self.sources.port);
        }
        for assignment in self.assignments.iter().filter(|(name, _)| name == entry.name()).flat_map(|(_, all)| all) {
            assignment.apply(&mut map).map_err(|why| anyhow!("--set {assignment}: {why}"))?;
        }
        Ok(map)
    }

    /// `progress` is told each stage as it starts.
    pub(crate) fn load(&self, entry: &MapEntry, progress: impl Fn(&'static str)) -> Result<Loaded> {
        progress("Reading the map");
        let mut map = self.read(entry)?;
        progress("Finding its pictures");
        let mut stack = self.stack.for_game(map.game);
        let mut art = Art::read(&stack, &map);
        let mut found_base = Vec::new();
        if self.sources.iwad.is_none()
            && (!art.lacking.is_empty() || art.lacks_stock_sprites(&map))
            && let Some(completed) = self.base_games.complete(&map, &art.lacking)
        {
            completed.identify(&mut map, self.sources.game, self.sources.port);
            stack = completed.for_game(map.game);
            found_base = stack.base().iter().map(|archive| archive.label().into()).collect();
            art = Art::read(&stack, &map);
        }

        progress("Building its surfaces");
        let Art { mut info, textures, lacking } = art;
        info.problems.extend(stack.problems().cloned());
        let context = Context { info, ..Context::default() };
        let world = World::on_demand(map, Arc::new(textures), context.clone());
        let advice = self.advice(&world, &lacking, found_base.first());
        Ok(Loaded { world, context, advice, found_base })
    }

    fn advice(&self, world: &World, lacking: &[(Usage, Name)], found_base: Option<&PathBuf>) -> Option<String> {
        let map = world.map();
        if self.sources.game.is_none() && map.game == Game::Doom && looks_like_heretic(map, lacking) {
            return Some(format!(
                "{} looks like a map for Heretic, but is read as Doom's; name heretic.wad with --iwad, or say --game heretic",
                map.name
            ));
        }
        if self.sources.iwad.is_some() || lacking.is_empty() {
            return None;
        }
        let name = &map.name;
        let placeholders = match count_placeholders(world) {
            0 if found_base.is_some() => return None,
            // Its sky, a patch, or a texture where no wall is drawn.
            0 => format!("{name} uses pictures that the files lack"),
            1 => format!("1 picture of {name} is shown as a placeholder"),
            count => format!("{count} pictures of {name} are shown as placeholders"),
        };
        let wanted = if map.game == Game::Srb2 { "SRB2's srb2.pk3" } else { "the game's IWAD" };
        Some(match found_base {
            Some(base) => {
                format!("{placeholders}; if {} is not this map's base game, name {wanted} with --iwad", base.display())
            }
            None => format!("{placeholders}; name {wanted} with --iwad, or its folder in DOOMWADDIR"),
        })
    }
}

/// Such as "doom, because nothing points to another game; zdoom, because its namespace is zdoom".
pub(crate) fn game_and_port_with_reasons(map: &Map) -> String {
    let game = format!("{}, because {}", map.game.name(), map.reasons.game);
    match map.port {
        Some(port) => format!("{game}; {}, because {}", port.name(), map.reasons.port),
        None => game,
    }
}

/// Each name once, however many surfaces show it.
fn count_placeholders(world: &World) -> usize {
    let is_placeholder = |surface: &&Surface| match surface.paint {
        Paint::Texture(id) => world.textures().get(id).is_none(),
        paint => paint == Paint::Unknown,
    };
    world.all_surfaces().filter(is_placeholder).map(|surface| &surface.name).collect::<FxHashSet<_>>().len()
}

/// What a stack of archives has for a map, and which of the map's pictures it lacks.
struct Art {
    info: LevelInfo,
    textures: Textures,
    lacking: Vec<(Usage, Name)>,
}

impl Art {
    fn read(stack: &Stack, map: &Map) -> Self {
        let info = LevelInfo::read(stack, map);
        let textures = Textures::of_map(stack, map, &info);
        let mut lacking = pictures_used(map, &info);
        lacking.retain(|(usage, name)| textures.lacks(*usage, name));
        Self { info, textures, lacking }
    }

    /// Starts do not count: a game that stands alone need not have Doom's player.
    fn lacks_stock_sprites(&self, map: &Map) -> bool {
        let actors = self.info.actors(map.game);
        let kinds: FxHashSet<_> = map.things.iter().map(|thing| thing.kind).collect();
        let mut placed = kinds.into_iter().filter_map(|kind| actors.by_number(kind));
        placed.any(|actor| {
            let first_sprite = actor.animation.frames().iter().find_map(|frame| frame.sprite.as_ref());
            let is_stock = actor.defined_at.is_none() && actor.category != ThingCategory::Start;
            is_stock && actor.has_sprite() && first_sprite.is_some_and(|sprite| self.textures.sprite(sprite).is_none())
        })
    }
}

/// Without Heretic's own resources, only the names of its flats and the numbers of its things give it away.
fn looks_like_heretic(map: &Map, lacking: &[(Usage, Name)]) -> bool {
    let is_stock_flat = |name: &Name| match name.as_bytes() {
        [b'F', b'L', b'O', b'O', b'R', b'0'..=b'3', b'0'..=b'9'] => true,
        [b'F', b'L', b'A', b'T', b'5', b'0'..=b'2', b'0'..=b'9'] => true,
        _ => HERETIC_LIQUIDS.iter().any(|liquid| name.starts_with(liquid)),
    };
    let is_own_thing = |thing: &Thing| {
        matches!(thing.kind, SABRECLAW | OPHIDIAN)
            || KEY_STATUES.contains(&thing.kind)
            || AMBIENT_SOUNDS.contains(&thing.kind)
    };
    let is_episodic = matches!(map.name.as_bytes(), [b'E', _, b'M', ..]);
    lacking.iter().any(|(usage, name)| *usage == Usage::Flat && is_stock_flat(name))
        || (is_episodic && map.things.iter().any(is_own_thing))
}
