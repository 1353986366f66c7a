//! The few things that every dialect is lowered into. Code past this point never asks which engine a map is for.

use glam::{DVec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{LineId, PlaneKind, Problem, SectorId, Slot, Table, TextureId, Tint};

use crate::{
    Blend, Light, Slope,
    dialect::{Tags, risen3d::Survey},
    motion::Flicker,
};

#[derive(Default)]
pub(crate) struct Scenery {
    pub(crate) sectors: Table<SectorId, Room>,
    lines: FxHashMap<LineId, LineEffects>,
    /// In the order of their control lines.
    pub(crate) slabs: Vec<Slab>,
    pub(crate) polyobjects: Vec<Polyobject>,
    /// The first is the map's own.
    pub(crate) skies: Vec<Sky>,
    /// The heights at which open sky is closed off, far below and above everything else.
    pub(crate) sky_limits: [f64; 2],
    /// The first colours everything that has no other.
    pub(crate) tints: Vec<Tint>,
    pub(crate) lights: Vec<Light>,
    pub(crate) flickers: Vec<(SectorId, Flicker)>,
    /// For each control sector, those that look different when it changes.
    pub(crate) dependants: FxHashMap<SectorId, Vec<SectorId>>,
    pub(crate) tags: Tags,
    pub(crate) risen3d: Survey,
    pub(crate) problems: Vec<Problem>,
}

impl Scenery {
    pub(crate) fn line(&self, line: LineId) -> &LineEffects {
        self.lines.get(&line).unwrap_or(&LineEffects::NONE)
    }

    pub(crate) fn line_mut(&mut self, line: LineId) -> &mut LineEffects {
        self.lines.entry(line).or_insert(LineEffects::NONE)
    }

    pub(crate) fn has_scrollers(&self) -> bool {
        self.lines.values().any(|effects| effects.scroll != [DVec2::ZERO; 2])
            || self.sectors.iter().any(|room| room.scroll != [DVec2::ZERO; 2])
    }

    pub(crate) fn add_tint(&mut self, tint: Tint) -> TintId {
        // Sectors with one tint come in runs, so the last few are enough to look through.
        let recent = self.tints.iter().enumerate().rev().take(64).find(|(_, known)| **known == tint);
        TintId(recent.map(|(index, _)| index).unwrap_or_else(|| {
            self.tints.push(tint);
            self.tints.len() - 1
        }) as u32)
    }

    pub(crate) fn depends(&mut self, sector: SectorId, control: SectorId) {
        self.dependants.entry(control).or_default().push(sector);
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TintId(pub(crate) u32);

/// What the specials of a map add to one sector. Arrays are by [`PlaneKind`].
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Room {
    pub(crate) slopes: [Option<Box<Slope>>; 2],
    /// Indices into [`Scenery::slabs`].
    pub(crate) slabs: SmallVec<[u32; 4]>,
    pub(crate) fake: Option<Box<Fake>>,
    /// The neighbour whose flat covers this sector, at that neighbour's height.
    pub(crate) bleeds_from: [Option<SectorId>; 2],
    pub(crate) lit_by: [Option<SectorId>; 2],
    pub(crate) aligned: [Option<Box<Alignment>>; 2],
    /// Texels per tic.
    pub(crate) scroll: [DVec2; 2],
    pub(crate) tint: TintId,
    /// An index into [`Scenery::skies`].
    pub(crate) sky: u32,
    pub(crate) glow: Option<Vec3>,
    /// Its surfaces do not close it in, so it says nothing about what is hidden.
    pub(crate) leaks: bool,
}

impl Room {
    pub(crate) fn slope(&self, level: PlaneKind) -> Option<&Slope> {
        self.slopes[level as usize].as_deref()
    }
}

/// Boom's deep water: the control sector's floor and ceiling cut the sector into three zones.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Fake {
    pub(crate) line: LineId,
    pub(crate) control: SectorId,
    pub(crate) floor_only: bool,
    /// Under the fake floor, and over the fake ceiling.
    pub(crate) tints: [TintId; 2],
}

/// How a flat lies: `scale * rotated(x, -y) + offset`, in texels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Alignment {
    pub(crate) offset: DVec2,
    pub(crate) scale: DVec2,
    pub(crate) radians: f64,
}

/// What specials add to one line.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LineEffects {
    pub(crate) blend: Option<Blend>,
    /// Texels per tic, by face.
    pub(crate) scroll: [DVec2; 2],
    /// An index into [`Scenery::polyobjects`].
    pub(crate) polyobject: Option<usize>,
    /// The view goes on for ever here, so there is no wall.
    pub(crate) is_horizon: bool,
}

impl LineEffects {
    const NONE: Self = Self { blend: None, scroll: [DVec2::ZERO; 2], polyobject: None, is_horizon: false };
}

/// Which faces of something are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Faces {
    pub(crate) outer: bool,
    pub(crate) inner: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shadow {
    None,
    /// Its light holds from its top down to the next shadow.
    Below,
    /// Its light ends at its bottom.
    Within,
}

/// A 3D floor: the space between a control sector's floor and ceiling, made solid or liquid in other sectors.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Slab {
    pub(crate) line: LineId,
    pub(crate) control: SectorId,
    /// The control sector's planes that are its bottom and its top.
    pub(crate) levels: [PlaneKind; 2],
    pub(crate) planes: Faces,
    pub(crate) sides: Faces,
    pub(crate) blend: Blend,
    /// Holes in its flats are see-through.
    pub(crate) has_holes: bool,
    pub(crate) is_solid: bool,
    pub(crate) is_fog: bool,
    pub(crate) shadow: Shadow,
    /// Its shadow colours but does not darken.
    pub(crate) tints_only: bool,
    pub(crate) skin: SlabSkin,
}

impl Slab {
    /// Solid, opaque and seen from outside.
    pub(crate) fn block(line: LineId, control: SectorId) -> Self {
        let outer = Faces { outer: true, inner: false };
        Self {
            line,
            control,
            levels: PlaneKind::BOTH,
            planes: outer,
            sides: outer,
            blend: Blend::NONE,
            has_holes: false,
            is_solid: true,
            is_fog: false,
            shadow: Shadow::Below,
            tints_only: false,
            skin: SlabSkin::ControlLine,
        }
    }

    pub(crate) fn unseen(self) -> Self {
        Self { planes: Faces::default(), sides: Faces::default(), ..self }
    }
}

/// Where the sides of a 3D floor get their texture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum SlabSkin {
    ControlLine,
    /// Each line of the target has its own line in the control sector, in the same order.
    MatchingLine,
    /// A slot of the line that the side lies on.
    InLevel(Slot),
}

/// Lines that are drawn somewhere else than where they were built.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Polyobject {
    /// The first is its control line.
    pub(crate) lines: Vec<LineId>,
    pub(crate) shift: DVec2,
    /// The sector that it stands in.
    pub(crate) host: SectorId,
    /// The sector that gives its heights and flats; without one it reaches from its host's floor to its ceiling.
    pub(crate) body: Option<SectorId>,
    pub(crate) blend: Blend,
    pub(crate) has_planes: bool,
    pub(crate) has_inner_sides: bool,
    pub(crate) has_holes: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// `None` if the files lack it.
    pub texture: Option<TextureId>,
    /// Copies of the picture in a full turn to the left; negative if it is mirrored.
    pub copies: f64,
    /// The place on the picture that lies due east on the horizon, where 1 is one copy.
    pub east: DVec2,
    /// Copies of the picture per unit of the tangent of elevation.
    pub rise: f64,
    /// Copies per tic.
    pub scroll: DVec2,
}
