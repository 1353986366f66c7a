//! Animated textures and flats: the games' own tables, Boom's ANIMATED and ANIMDEFS.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Composite, Kind, Motion, TextureId, Usage, WarpStyle,
    catalogue::{Catalogue, Content},
};
use crate::{Game, Name, Problem, SkyDefinitions, Stack, bytes::Reader, limits, text};

/// How many files back a range is looked for.
const VERSIONS: usize = 8;

const BOOM_RECORD_SIZE: usize = 23;
const BOOM_END_OF_TABLE: u8 = 255;
const BOOM_IS_TEXTURE: u8 = 1;
/// From this duration on, SMMU and its heirs swirl the first picture.
const SWIRL_TICS: u32 = 65_536;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Animation {
    pub(crate) usage: Usage,
    pub(crate) first: Name,
    pub(crate) frames: Frames,
    pub(crate) oscillates: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Frames {
    /// Every picture from the first to `last`, in load order or against it.
    Range {
        last: Frame,
        tics: u32,
    },
    Listed(Vec<(Frame, u32)>),
    /// One picture that ripples.
    Warped(Motion),
    /// The blank picture that a camera's view is drawn on.
    Camera(Composite),
    /// Any other picture that the game makes as it runs.
    Live,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Frame {
    Named(Name),
    Numbered(u32),
}

/// A loop of pictures, each with its duration in tics.
type Cycle = Vec<(TextureId, u32)>;

/// Where an animated picture starts.
struct Place {
    cycle: usize,
    tic: u32,
}

#[derive(Default)]
pub(super) struct Cycles {
    cycles: Vec<Cycle>,
    members: FxHashMap<TextureId, Place>,
    pub(super) motions: FxHashMap<TextureId, Motion>,
    pub(super) cameras: FxHashSet<TextureId>,
    /// By name, since the files need hold no picture for them.
    pub(super) live: FxHashSet<Name>,
}

impl Cycles {
    pub(super) fn new(stack: &Stack, game: Game, catalogue: &mut Catalogue, problems: &mut Vec<Problem>) -> Self {
        let mut animations = match stack.find("ANIMATED").and_then(|lump| lump.read_or_report(problems)) {
            Some(bytes) => {
                bytes.chunks(BOOM_RECORD_SIZE).map_while(|record| boom_record(Reader::new(record))).collect()
            }
            None => text::animdefs::parse(built_in(game), &mut Vec::new()),
        };
        for lump in stack.archives.iter().flat_map(|archive| archive.definitions_for(game, "ANIMDEFS")) {
            animations.extend(text::parse_lump(lump, problems, text::animdefs::parse));
            animations.truncate(limits::DEFINITIONS);
        }
        let mut cycles = Self::default();
        for Animation { first, frames, .. } in &animations {
            if let Frames::Camera(blank) = frames {
                cycles.cameras.insert(catalogue.add(Kind::Both, first.clone(), Content::Composite(blank.clone())));
            }
        }
        // The skies' mistakes are reported with the rest of what is said of a level.
        for (name, sky) in SkyDefinitions::read(stack, &mut Vec::new()).skies {
            cycles.motions.extend(catalogue.find(Usage::Wall, &name).zip(sky.fire.map(Motion::Fire)));
        }
        // An animation whose pictures the files lack belongs to another game, and is no mistake.
        let mut frames = 0;
        for animation in animations.iter().take(limits::DEFINITIONS) {
            frames += cycles.add(animation, catalogue).unwrap_or(0);
            if frames > limits::FRAMES {
                break;
            }
        }
        cycles
    }

    /// Returns the number of its frames.
    fn add(&mut self, animation: &Animation, catalogue: &Catalogue) -> Option<usize> {
        if matches!(animation.frames, Frames::Camera(_) | Frames::Live) {
            self.live.insert(animation.first.clone());
        }
        let find = |name: &Name| catalogue.find(animation.usage, name);
        let named = |index: u32| find(&catalogue.entries.get(index as usize)?.name);
        let first = find(&animation.first)?;
        let resolve = |frame: &Frame| match frame {
            Frame::Named(name) => find(name),
            Frame::Numbered(number) => named(first.0.checked_add(number.checked_sub(1)?)?),
        };
        let mut cycle: Cycle = match &animation.frames {
            Frames::Listed(frames) => frames
                .iter()
                .filter_map(|(frame, tics)| Some((resolve(frame)?, *tics)))
                .take(limits::ANIMATION_FRAMES)
                .collect(),
            Frames::Warped(motion) => {
                self.motions.insert(first, motion.clone());
                return None;
            }
            Frames::Camera(_) | Frames::Live => return None,
            Frames::Range { last, tics } => {
                let (start, end) = catalogue.range(first, resolve(last)?)?;
                let kind = |index: u32| catalogue.entries[index as usize].kind;
                // ZDoom sorts each file's pictures by kind before it numbers them.
                let is_in_run = |index: &u32| kind(start) != kind(end) || kind(*index) == kind(start);
                let run = (start.min(end)..=start.max(end)).filter(is_in_run).filter_map(named);
                let mut cycle: Cycle = run.map(|id| (id, *tics)).collect();
                if start > end {
                    cycle.reverse();
                }
                cycle
            }
        };
        if cycle.len() < 2 {
            return None;
        }
        let index = self.cycles.len();
        self.members.insert(first, Place { cycle: index, tic: 0 });
        if let Frames::Range { tics, .. } = animation.frames {
            for (position, (id, _)) in (0..).zip(&cycle) {
                self.members.insert(*id, Place { cycle: index, tic: position * tics });
            }
        }
        if animation.oscillates {
            cycle.extend(cycle.clone()[1..cycle.len() - 1].iter().rev());
        }
        self.cycles.push(cycle);
        Some(self.cycles[index].len())
    }

    pub(super) fn frames(&self, id: TextureId) -> impl Iterator<Item = TextureId> {
        self.members.get(&id).into_iter().flat_map(|place| &self.cycles[place.cycle]).map(|(id, _)| *id)
    }

    pub(super) fn frame_at(&self, id: TextureId, tic: u32) -> TextureId {
        let Some(place) = self.members.get(&id) else { return id };
        let cycle = &self.cycles[place.cycle];
        let period: u32 = cycle.iter().map(|(_, tics)| tics).sum();
        let mut into_frame = tic.wrapping_add(place.tic) % period;
        for &(frame, tics) in cycle {
            if into_frame < tics {
                return frame;
            }
            into_frame -= tics;
        }
        id
    }
}

impl Catalogue {
    /// The latest run of entries that goes from one name to the other. A PWAD may replace a single frame, which
    /// leaves the run in the file before it. Within one file, a run may go backward.
    fn range(&self, first: TextureId, last: TextureId) -> Option<(u32, u32)> {
        let entry = |id: u32| &self.entries[id as usize];
        let versions = |id: TextureId| {
            let kinds = match entry(id.0).kind {
                Kind::Both => &[Kind::Both, Kind::Wall, Kind::Flat][..],
                Kind::Wall => &[Kind::Both, Kind::Wall],
                Kind::Flat => &[Kind::Both, Kind::Flat],
                _ => std::slice::from_ref(&entry(id.0).kind),
            };
            kinds.iter().flat_map(move |kind| self.versions(*kind, &entry(id.0).name).take(VERSIONS)).map(|id| id.0)
        };
        let is_run = |&(start, end): &(u32, u32)| {
            // Only TEXTURES mixes kinds in one list.
            let list = |id: u32| match (&entry(id).content, entry(id).kind) {
                (Content::Composite(composite), _) if !composite.from_texture_lump => None,
                (_, kind) => Some(kind),
            };
            let is_in_order = start <= end || self.archive_of(TextureId(start)) == self.archive_of(TextureId(end));
            let is_in_one_list = list(start) == list(end) || entry(start).kind == entry(end).kind;
            is_in_order && is_in_one_list && (start.abs_diff(end) as usize) < limits::ANIMATION_FRAMES
        };
        let runs = versions(first).flat_map(|start| versions(last).map(move |end| (start, end)));
        runs.filter(is_run).max_by_key(|&(start, end)| (start.min(end), std::cmp::Reverse(start.max(end))))
    }
}

fn boom_record(mut record: Reader) -> Option<Animation> {
    let kind = record.u8().filter(|kind| *kind != BOOM_END_OF_TABLE)?;
    let last = record.terminated_name()?;
    let first = record.terminated_name()?;
    let frames = match record.u32()? {
        SWIRL_TICS.. => Frames::Warped(Motion::Warp { style: WarpStyle::Ripple, speed: 1.0 }),
        tics => Frames::Range { last: Frame::Named(last), tics: tics.max(1) },
    };
    let usage = if kind & BOOM_IS_TEXTURE != 0 { Usage::Wall } else { Usage::Flat };
    Some(Animation { usage, first, frames, oscillates: false })
}

fn built_in(game: Game) -> &'static str {
    match game {
        Game::Doom => include_str!("../../../../assets/tables/doom-animations.txt"),
        Game::Heretic => include_str!("../../../../assets/tables/heretic-animations.txt"),
        Game::Hexen | Game::Srb2 => "",
    }
}
