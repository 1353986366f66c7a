//! The few things that every dialect is lowered into. No code past the dialects asks which game a map is for: it reads
//! [`MapEffects`] for what the map's specials add, and [`GameRules`] for how its game differs from the others.

mod changes;
mod colormap;
mod edge_quirks;
mod effects;
mod flats;
mod floor_3d;
mod light_bands;
mod light_curve;
mod lighting;
mod material_colours;
mod planes;
mod played;
mod point_light;
mod polyobject;
mod portals;
pub(crate) mod rules;
mod scrollers;
mod sky;
mod slope;
mod sparse_table;
mod surface;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wadscope_wad::{LevelInfo, LineId, Map, SectorId, Textures};

pub use self::{
    changes::{Change, Changes},
    floor_3d::Floor3dPlacement,
    light_curve::{Banding, Falloff, LightCurve},
    lighting::{Glow, Light, LightLevel, Lighting},
    material_colours::{Gradient, MaterialColour, PlaneGlow, SurfaceColours},
    point_light::{Cone, PointLight},
    portals::{PortalId, PortalKind},
    rules::{GameRenderer, GameRules},
    sky::{Sky, SkyShape},
    slope::{Slope, SlopeSource},
    surface::{Blend, Finish, Origin, Paint, Part, Rule, Surface},
};
pub(crate) use self::{
    colormap::Colormap,
    edge_quirks::{EdgeCase, EdgeQuirk, EdgeWall, rounded_alpha},
    effects::{HeightTransfer, MapEffects, MiddleEffects, Risen3dUse, SectorEffects, SideEffects},
    flats::{FlatAlignment, FlatKeys, is_flat_field, usable_scale},
    floor_3d::{Extent, Faces, Floor3d, Shadow, SideTexture},
    light_bands::{LightBand, LightBands, lighting_in},
    lighting::TintId,
    material_colours::{SectorColours, colour},
    played::{Played, PlayedLight},
    polyobject::{Polyobject, Pose},
    portals::{PlaneView, Portal, Portals, Skybox},
    scrollers::{Drive, DrivenScroller, DrivenScrollers, Momentum, ScrollTarget, Scrolling},
    sparse_table::SparseTable,
    surface::Mapping,
};
use crate::{
    layout::Layout,
    specials::{LineAction, MovePlanner},
};

/// The live map, with all that its specials add to it. Surfaces are built from this and from nothing else.
pub struct Model {
    pub(crate) map: Map,
    pub(crate) textures: Arc<Textures>,
    pub(crate) info: LevelInfo,
    pub(crate) rules: GameRules,
    pub(crate) layout: Layout,
    pub(crate) effects: MapEffects,
    /// How long the scrollers have moved the edges and middle textures that they move bodily.
    pub(crate) scrolled_tics: u32,
    /// For each control sector of an accelerative scroller that has moved.
    pub(crate) momenta: FxHashMap<SectorId, Momentum>,
}

impl Model {
    pub(crate) fn action(&self, line: LineId) -> Option<LineAction> {
        self.rules.specials.action(&self.map, &self.map.lines[line])
    }

    pub(crate) fn move_planner(&self) -> MovePlanner<'_> {
        MovePlanner {
            map: &self.map,
            layout: &self.layout,
            textures: &self.textures,
            specials: self.rules.specials,
            tags: &self.effects.tags,
        }
    }
}
