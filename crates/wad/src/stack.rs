//! Archives in load order, and the maps in them.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::{
    Archive, Error, Game, Map, Name, Port, Problem, Reasons, acs,
    archive::{Filters, Lump, Namespace},
    bytes::without_bom,
    error::Cause,
    game::GameByLumps,
    map,
    port::PortByLumps,
    text::Projects,
    textures::Indexes,
};

/// The archives that a map is read from. Later ones override earlier ones.
#[derive(Clone, Default)]
pub struct Stack {
    pub(crate) archives: Vec<Archive>,
    /// How many archives at the front are the base game's.
    base: usize,
    /// Which `filter/` folders count, if any archive has them.
    filters: Option<Filters>,
    pub(crate) picture_indexes: Indexes,
    pub(crate) projects: Projects,
    pub(crate) acs_libraries: Arc<OnceLock<acs::Libraries>>,
    /// The game that the lumps' names point to. Like the rest, it is worked out once and shared by all clones.
    pub(crate) game_by_lumps: Arc<OnceLock<GameByLumps>>,
    pub(crate) port_by_lumps: Arc<OnceLock<PortByLumps>>,
}

/// A map that can be read.
#[derive(Clone)]
pub struct MapEntry {
    name: Name,
    file: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Lumps(Vec<Lump>),
    /// A WAD under `maps/`. A list of all maps must not keep each one unpacked.
    Nested(Lump),
}

impl MapEntry {
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The path that its archive was opened by, and after that the WAD inside the archive, if it is in one.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Those after its marker.
    pub(crate) fn lumps(&self) -> Result<Vec<Lump>, Cause> {
        match &self.content {
            Content::Lumps(lumps) => Ok(lumps.clone()),
            Content::Nested(wad) => nested_map(wad),
        }
    }
}

/// A Lua file inside an archive.
#[derive(Debug, Clone)]
pub struct ScriptFile {
    pub path: String,
    pub source: Vec<u8>,
}

impl Stack {
    pub fn new(archives: Vec<Archive>) -> Self {
        let filters = archives.iter().any(Archive::has_filter_folders).then(|| Filters::of(&archives, None));
        Self::filtered(archives, filters)
    }

    fn filtered(mut archives: Vec<Archive>, filters: Option<Filters>) -> Self {
        if let Some(filters) = filters {
            archives.iter_mut().for_each(|archive| archive.set_filters(filters));
        }
        Self { archives, filters, ..Self::default() }
    }

    /// The same archives with the `filter/` folders of `game`, which need not be the one that their lumps point to.
    pub fn for_game(&self, game: Game) -> Self {
        let filters = self.filters.map(|_| Filters::of(&self.archives, Some(game)));
        if filters == self.filters {
            return self.clone();
        }
        Self { base: self.base, ..Self::filtered(self.archives.clone(), filters) }
    }

    /// Puts the base game's archives under the others. They give resources; their maps are not listed.
    pub fn with_base(&self, base: Vec<Archive>) -> Self {
        if base.is_empty() {
            return self.clone();
        }
        Self { base: self.base + base.len(), ..Self::new([base, self.archives.clone()].concat()) }
    }

    /// The archives of the base game.
    pub fn base(&self) -> &[Archive] {
        &self.archives[..self.base]
    }

    pub(crate) fn own(&self) -> &[Archive] {
        &self.archives[self.base..]
    }

    pub(crate) fn lumps(&self) -> impl DoubleEndedIterator<Item = &Lump> {
        self.archives.iter().flat_map(|archive| archive.lumps.iter())
    }

    pub(crate) fn in_namespace(&self, namespace: Namespace) -> impl Iterator<Item = &Lump> {
        self.archives.iter().flat_map(move |archive| archive.in_namespace(namespace))
    }

    /// The tables of definitions called `name`, in load order.
    pub(crate) fn definitions(&self, name: &str) -> impl Iterator<Item = &Lump> {
        self.archives.iter().flat_map(move |archive| archive.definitions(name))
    }

    /// The last lump of this name that lies in no folder.
    pub(crate) fn find(&self, name: &str) -> Option<&Lump> {
        self.archives.iter().rev().find_map(|archive| archive.table(name))
    }

    /// Whether any file but the base game's has a table of definitions called `name`.
    pub(crate) fn defines(&self, name: &str) -> bool {
        self.own().iter().any(|archive| archive.definitions(name).next().is_some())
    }

    /// Flaws of the archives themselves.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.archives.iter().flat_map(|archive| &archive.problems)
    }

    /// Every map, in the order of its first appearance; a later file's map replaces one of the same name.
    pub fn maps(&self) -> Vec<MapEntry> {
        let mut maps = Vec::<MapEntry>::new();
        let mut places = FxHashMap::default();
        for (mut entry, wad) in self.own().iter().flat_map(|archive| maps_of(archive, None)) {
            if let Some(wad) = wad {
                entry.content = Content::Nested(wad.clone());
            }
            if let Some(place) = places.get(&entry.name) {
                maps[*place] = entry;
            } else {
                places.insert(entry.name.clone(), maps.len());
                maps.push(entry);
            }
        }
        maps
    }

    /// The map called `name`, or else the first map of the last file that has one.
    pub fn choose_map(&self, name: Option<&str>) -> Result<MapEntry, Error> {
        let wanted = name.map(Name::new);
        let searched = if wanted.is_some() { &self.archives } else { self.own() };
        if let Some((entry, _)) = searched.iter().rev().find_map(|archive| maps_of(archive, wanted.as_ref()).next()) {
            return Ok(entry);
        }
        let files: Vec<_> = self.own().iter().map(Archive::label).collect();
        Err(Error::new(files.join(", "), self.why_no_map(wanted.as_ref())))
    }

    fn why_no_map(&self, wanted: Option<&Name>) -> Cause {
        let map_wads = self.own().iter().flat_map(Archive::map_wads);
        for wad in map_wads.filter(|wad| wanted.is_none_or(|name| *name == wad.name)) {
            if let Err(cause) = nested_map(wad) {
                return format!("{}: {cause}", wad.label());
            }
        }
        let names: Vec<_> = self.maps().iter().map(|entry| entry.name.to_string()).collect();
        match wanted {
            Some(wanted) if !names.is_empty() => format!("there is no map {wanted}; the maps are {}", names.join(", ")),
            _ => "there is no map in it".into(),
        }
    }

    /// Reads a map's tables. Its game is told from the map and the resources, unless `game` says it.
    pub fn read_map(&self, entry: &MapEntry, game: Option<Game>) -> Result<Map, Error> {
        let failed = |cause| Error::new(&entry.file, format!("map {}: {cause}", entry.name));
        let lumps = entry.lumps().map_err(failed)?;
        let mut map = map::read(&entry.name, &lumps).map_err(failed)?;
        map.acs = acs::Program::read(self, &lumps, &mut map.problems).map(Arc::new);
        self.identify(&mut map, game, None);
        Ok(map)
    }

    pub fn game_of(&self, map: &Map) -> Game {
        Game::detect(self, map).0
    }

    /// Sets a map's game and port, with the reasons. Each is told from the map and the resources, unless it is given.
    pub fn identify(&self, map: &mut Map, game: Option<Game>, port: Option<Port>) {
        let chosen = || "you chose it".into();
        let (game, game_reason) = game.map_or_else(|| Game::detect(self, map), |game| (game, chosen()));
        map.game = game;
        let port = port.filter(|_| game != Game::Srb2);
        let (port, port_reason) = port.map_or_else(|| Port::detect(self, map), |port| (Some(port), chosen()));
        map.port = port;
        map.reasons = Reasons { game: game_reason, port: port_reason };
    }

    /// The Lua files of each archive but the base game's, in the order that they are stored. One that cannot be read
    /// becomes a script that fails with the cause, so it is reported just when it would have run.
    pub fn scripts(&self) -> Vec<Vec<ScriptFile>> {
        let script = |lump: &Lump| {
            let bytes = lump.read().unwrap_or_else(|cause| format!("error([[it cannot be read: {cause}]])").into());
            ScriptFile { path: lump.label().into(), source: without_bom(&bytes).into() }
        };
        self.own().iter().map(|archive| archive.in_namespace(Namespace::Lua).map(script).collect()).collect()
    }

    pub fn has_scripts(&self) -> bool {
        self.own().iter().any(|archive| archive.in_namespace(Namespace::Lua).next().is_some())
    }
}

/// Each map, and the WAD under `maps/` that it is in. Those are opened only as the iterator reaches them, since that
/// may mean unpacking them.
fn maps_of<'a>(archive: &'a Archive, wanted: Option<&'a Name>) -> impl Iterator<Item = (MapEntry, Option<&'a Lump>)> {
    let is_wanted = move |name: &Name| wanted.is_none_or(|wanted| wanted == name);
    let entry = |name: &Name, file, lumps| MapEntry { name: name.clone(), file, content: Content::Lumps(lumps) };
    let loose = map::markers(&archive.lumps).filter(move |(name, _)| is_wanted(name));
    let loose = loose.map(move |(name, lumps)| (entry(name, archive.label.clone(), lumps.into()), None));
    // A nested map is called after its file, whatever its marker says.
    let nested = archive.map_wads().filter(move |wad| is_wanted(&wad.name)).filter_map(move |wad| {
        Some((entry(&wad.name, format!("{}/{}", archive.label, wad.label()), nested_map(wad).ok()?), Some(wad)))
    });
    loose.chain(nested)
}

fn nested_map(wad: &Lump) -> Result<Vec<Lump>, Cause> {
    let lumps = wad.nested_wad()?;
    let (_, map_lumps) = map::markers(&lumps).next().ok_or("there is no map in it")?;
    Ok(map_lumps.into())
}
