//! What a map's specials, things and fields add to its sectors and lines.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wadscope_wad::{LineId, Name, PlaneKind, SectorId};

use super::{
    Blend, Colormap, DrivenScrollers, FlatAlignment, Floor3d, Played, Polyobject, Portals, SectorColours, Sky, Slope,
    SparseTable, TintId,
};
use crate::{
    math::PerPlane,
    specials::{LightEffect, Tags, risen3d::NameMeaning},
};

#[derive(Default)]
pub(crate) struct MapEffects {
    pub(crate) sectors: SparseTable<SectorEffects>,
    /// Only the lines that have any.
    pub(crate) lines: FxHashMap<LineId, LineEffects>,
    /// In the order of their control lines.
    pub(crate) floors_3d: Vec<Floor3d>,
    pub(crate) polyobjects: Vec<Polyobject>,
    /// The first is the map's own.
    pub(crate) skies: Vec<Sky>,
    pub(crate) portals: Portals,
    /// The heights at which open sky is closed off, far below and above everything else.
    pub(crate) sky_limits: PerPlane<f64>,
    /// The first colours everything that has no other.
    pub(crate) tints: Vec<Colormap>,
    /// For a control sector's colormap and its target's, the one with the light of the first and the fog of the second.
    pub(crate) shadow_tints: FxHashMap<(TintId, TintId), TintId>,
    pub(crate) driven_scrollers: DrivenScrollers,
    pub(crate) light_effects: BTreeMap<SectorId, LightEffect>,
    /// For each control sector, those that take a 3D floor or fake heights from it.
    pub(crate) controlled: FxHashMap<SectorId, Vec<SectorId>>,
    /// For each sector whose flat bleeds, those that it covers.
    pub(crate) bled_over: FxHashMap<SectorId, Vec<SectorId>>,
    /// For each linedef executor that spells out a colormap.
    pub(crate) executor_tints: FxHashMap<LineId, TintId>,
    pub(crate) played: Played,
    pub(crate) tags: Tags,
    pub(crate) risen3d: Risen3dUse,
}

impl MapEffects {
    pub(crate) fn line(&self, line: LineId) -> &LineEffects {
        self.lines.get(&line).unwrap_or(&LineEffects::NONE)
    }

    pub(crate) fn line_mut(&mut self, line: LineId) -> &mut LineEffects {
        self.lines.entry(line).or_insert(LineEffects::NONE)
    }

    pub(crate) fn has_scrollers(&self) -> bool {
        let scrolls = |effects: &LineEffects| {
            effects.scroll != [DVec2::ZERO; 2] || effects.sides.iter().any(|side| side.part_scroll != [DVec2::ZERO; 3])
        };
        self.lines.values().any(scrolls)
            || self.played.scrollers.values().any(|scrolling| scrolling.velocity != DVec2::ZERO)
            || self.driven_scrollers.accelerators().next().is_some()
            || self.sectors.entries().any(|(_, effects)| effects.scroll != PerPlane::default())
    }

    pub(crate) fn controlled_by(&self, control: SectorId) -> &[SectorId] {
        self.controlled.get(&control).map_or(&[], Vec::as_slice)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SectorEffects {
    pub(crate) slopes: PerPlane<Option<Arc<Slope>>>,
    /// Indices into [`MapEffects::floors_3d`].
    pub(crate) floors_3d: SmallVec<[u32; 4]>,
    pub(crate) height_transfer: Option<Box<HeightTransfer>>,
    /// The neighbour whose flat covers this sector, at that neighbour's height.
    pub(crate) bleeds_from: PerPlane<Option<SectorId>>,
    pub(crate) lit_by: PerPlane<Option<SectorId>>,
    pub(crate) alignment: PerPlane<Option<Box<FlatAlignment>>>,
    /// Texels per tic.
    pub(crate) scroll: PerPlane<DVec2>,
    pub(crate) tint: TintId,
    /// Indices into [`MapEffects::skies`].
    pub(crate) sky: PerPlane<u32>,
    /// The glow of Risen3D's liquids.
    pub(crate) glow: Option<Vec3>,
    pub(crate) colours: Option<Box<SectorColours>>,
    pub(crate) risen3d: Risen3dRole,
    /// Its surfaces do not close it in, so it says nothing about what is hidden.
    pub(crate) leaks: bool,
}

impl SectorEffects {
    pub(crate) fn slope(&self, kind: PlaneKind) -> Option<&Slope> {
        self.slopes[kind].as_deref()
    }
}

/// Boom's deep water: the control sector's floor and ceiling cut the sector into three zones.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct HeightTransfer {
    pub(crate) line: LineId,
    pub(crate) control: SectorId,
    pub(crate) floor_only: bool,
    /// A fake plane counts only between the real ones. It shows the control sector's flat, and the real one its own.
    pub(crate) is_clipped: bool,
    /// Beyond a fake plane the sector keeps its own light level.
    pub(crate) keeps_light: bool,
    /// Under the fake floor, and over the fake ceiling. `None` is the control sector's.
    pub(crate) tints: PerPlane<Option<TintId>>,
    /// The colour and alpha over the whole view from each zone, by the slot that names the zone.
    pub(crate) view_blends: [Vec4; 3],
}

impl HeightTransfer {
    /// As Boom has it, without colormaps.
    pub(crate) fn new(line: LineId, control: SectorId) -> Self {
        Self {
            line,
            control,
            floor_only: false,
            is_clipped: false,
            keeps_light: false,
            tints: PerPlane::from_fn(|_| Some(TintId::default())),
            view_blends: [Vec4::ZERO; 3],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SideEffects {
    /// Texels per tic, by slot, beyond those of the whole side.
    pub(crate) part_scroll: [DVec2; 3],
    /// The sector whose light it has in place of its own.
    pub(crate) lit_by: Option<SectorId>,
    /// It has no fake contrast.
    pub(crate) is_evenly_lit: bool,
}

impl SideEffects {
    const NONE: Self = Self { part_scroll: [DVec2::ZERO; 3], lit_by: None, is_evenly_lit: false };
}

/// What a line says of the middle textures of both its sides.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MiddleEffects {
    pub(crate) is_clipped: bool,
    pub(crate) wraps: bool,
    /// They can be stood on.
    pub(crate) is_solid: bool,
}

impl MiddleEffects {
    const NONE: Self = Self { is_clipped: false, wraps: false, is_solid: false };
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LineEffects {
    pub(crate) blend: Option<Blend>,
    /// Texels per tic, by face.
    pub(crate) scroll: [DVec2; 2],
    /// By face.
    pub(crate) sides: [SideEffects; 2],
    pub(crate) middle: MiddleEffects,
    /// An index into [`MapEffects::polyobjects`].
    pub(crate) polyobject: Option<usize>,
}

impl LineEffects {
    const NONE: Self = Self {
        blend: None,
        scroll: [DVec2::ZERO; 2],
        sides: [SideEffects::NONE; 2],
        middle: MiddleEffects::NONE,
        polyobject: None,
    };
}

/// What a map's Risen3D marker things ask for.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Risen3dUse {
    pub(crate) has_marker: bool,
    pub(crate) has_3d_lines: bool,
    pub(crate) has_water_dynamics: bool,
}

impl Risen3dUse {
    pub(crate) fn meaning_of(&self, name: &Name) -> NameMeaning {
        NameMeaning::of(name, self.has_3d_lines)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Risen3dRole {
    /// It has a slope definition, sound or not.
    pub(crate) is_defined: bool,
    /// Some special can move it. This is only worked out for a map that has slopes.
    pub(crate) can_move: bool,
}
