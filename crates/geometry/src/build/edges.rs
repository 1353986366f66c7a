//! SRB2's edge textures, laid over whichever wall carries them.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{Edge, EdgeSlot, Face, Name, PlaneKind, RenderStyle, Slot, Usage};

use super::{
    material::WallMaterial,
    side::SideBuilder,
    texture_ref::TextureRef,
    wall_polygon::WallPolygon,
    wall_settings::{Placement, WallLight, WallSettings},
};
use crate::{
    math::{HeightLine, PerPlane},
    model::{Blend, EdgeCase, EdgeQuirk, EdgeWall, Finish, LightLevel, Part, rounded_alpha, rules::EdgeRule},
};

/// A wall that edges snap to.
pub(super) struct EdgeHost<'a, 'p> {
    /// The side that holds the settings.
    pub(super) source: WallSettings<'a>,
    pub(super) wall: EdgeWall,
    pub(super) polygon: &'p WallPolygon,
    /// Its bottom and its top.
    pub(super) sloped: PerPlane<HeightLine>,
    pub(super) nominal: PerPlane<HeightLine>,
    pub(super) is_opaque: bool,
    /// A blended 3D floor or polyobject imposes its own alpha and style.
    pub(super) inherited: Option<Blend>,
}

impl<'a, 'p> EdgeHost<'a, 'p> {
    pub(super) fn opaque(
        source: WallSettings<'a>,
        wall: EdgeWall,
        polygon: &'p WallPolygon,
        sloped: PerPlane<HeightLine>,
        nominal: PerPlane<HeightLine>,
    ) -> Self {
        Self { source, wall, polygon, sloped, nominal, is_opaque: true, inherited: None }
    }

    fn carries(&self, slot: EdgeSlot) -> bool {
        match self.wall {
            EdgeWall::Step { kind, .. } => kind == step_of(slot),
            _ => slot.is_outer(),
        }
    }

    /// Edges are lit as this part of the side.
    fn part(&self) -> Slot {
        if let EdgeWall::Step { kind, .. } = self.wall { kind.slot() } else { Slot::Middle }
    }
}

/// On a two-sided line, an edge lies on the step in this plane.
pub(crate) fn step_of(slot: EdgeSlot) -> PlaneKind {
    match slot {
        EdgeSlot::TopUpper | EdgeSlot::TopLower => PlaneKind::Ceiling,
        EdgeSlot::BottomUpper | EdgeSlot::BottomLower => PlaneKind::Floor,
    }
}

/// One edge, under the rules that the map is drawn by.
struct RuledEdge<'a> {
    case: EdgeCase<'a>,
    texture: TextureRef<'a>,
    rule: EdgeRule,
}

impl RuledEdge<'_> {
    fn has(&self, quirk: EdgeQuirk) -> bool {
        matches!(self.rule, EdgeRule::AsGame(renderer) if quirk.applies(&self.case, renderer))
    }

    fn is_drawn(&self) -> bool {
        self.rule != EdgeRule::Absent && !EdgeQuirk::HIDING.into_iter().any(|quirk| self.has(quirk))
    }

    fn is_cut_to_wall(&self) -> bool {
        let is_uncut_by_flag = self.case.edge.no_clip && !self.has(EdgeQuirk::IgnoresNoClip);
        !(is_uncut_by_flag || self.has(EdgeQuirk::OverhangsSky) || self.has(EdgeQuirk::UncutWithoutMiddle))
    }

    fn blend(&self) -> Blend {
        let edge = self.case.edge;
        let is_plain = self.has(EdgeQuirk::NeedsLowerCaseStyle) || self.has(EdgeQuirk::FogIsTranslucent);
        let alpha = match self.rule {
            EdgeRule::AsGame(renderer) if self.has(EdgeQuirk::RoundsAlpha) => rounded_alpha(edge.alpha, renderer),
            _ => edge.alpha,
        };
        Blend::new(if is_plain { RenderStyle::Translucent } else { edge.style }, alpha)
    }
}

impl<'a> SideBuilder<'a> {
    pub(super) fn add_edges(&mut self, host: &EdgeHost<'a, '_>) {
        if host.source.side.edges().next().is_none() || host.polygon.is_empty() {
            return;
        }
        let side = host.source.side;
        let model = self.model;
        let ruled = |(slot, edge, name): (EdgeSlot, &'a Edge, &'a Name)| {
            let texture = TextureRef::find(model, Usage::Wall, Some(name));
            let scrolling = host.source.scrolling(Slot::Middle);
            let scrolled = scrolling.offset + DVec2::Y * scrolling.velocity * f64::from(model.scrolled_tics);
            let offset = side.offset + edge.offset + scrolled;
            let case = EdgeCase { edge, slot, texture: texture.texture, offset, wall: host.wall };
            RuledEdge { case, texture, rule: model.rules.walls.edges }
        };
        let edges: SmallVec<[_; 2]> = side.edges().filter(|(slot, ..)| host.carries(*slot)).map(ruled).collect();
        // An edge that leaves its wall must be sorted by distance, and the side's others with it, to keep their order.
        let all_on_wall = host.is_opaque
            && side.edges().all(|(_, edge, _)| !edge.no_clip)
            && edges.iter().all(RuledEdge::is_cut_to_wall);
        let finish = if all_on_wall { Finish::Decal } else { Finish::Blended };
        for edge in edges.iter().filter(|edge| edge.is_drawn()) {
            let blend = edge.texture.as_overlay(host.inherited.unwrap_or(edge.blend()));
            self.add_edge(host, edge, finish(blend));
        }
    }

    fn add_edge(&mut self, host: &EdgeHost<'a, '_>, ruled: &RuledEdge<'a>, finish: Finish) {
        let EdgeCase { edge, slot, .. } = ruled.case;
        let clings_to = if slot.hangs() { PlaneKind::Ceiling } else { PlaneKind::Floor };
        let limits = if edge.no_skew { host.nominal } else { host.sloped };
        let placement = self.edge_placement(host, ruled);
        let mut material = WallMaterial {
            finish,
            is_solid: false,
            ..WallMaterial::opaque(Part::Edge(slot), ruled.texture, placement, limits[clings_to])
        };
        let count = if edge.repeat_count > 0 {
            edge.repeat_count.into()
        } else if edge.wrap {
            let height = self.height_wrapped_in_game(ruled, limits);
            let height = height.unwrap_or_else(|| host.polygon.reach_from(material.stack_start(), clings_to));
            (height / material.copy_height() - 1e-9).ceil()
        } else {
            1.0
        };
        let grows_as_from = if ruled.has(EdgeQuirk::HangsBelowPolyobject) { PlaneKind::Ceiling } else { clings_to };
        let whole_stack = material.stack(grows_as_from, count);
        let polygon = if ruled.is_cut_to_wall() { material.covered_part(host.polygon) } else { whole_stack };
        self.add(&polygon, &material);
    }

    fn edge_placement(&self, host: &EdgeHost, ruled: &RuledEdge) -> Placement {
        let edge = ruled.case.edge;
        let is_full_bright = ruled.has(EdgeQuirk::BlendsAtFullBrightness);
        let light = if is_full_bright {
            WallLight::Absolute(LightLevel::fixed(255))
        } else {
            self.settings.placement(host.part()).light
        };
        let mut placement = Placement::new(ruled.case.offset, edge.scale, DVec2::X * host.source.scroll(), light);
        if ruled.has(EdgeQuirk::TakesOffsetFromWall) {
            placement.offset.x = self.settings.side.offset.x + edge.offset.x;
            placement.scroll.x = self.settings.scroll().x;
        }
        if ruled.has(EdgeQuirk::MirrorsOffset) {
            placement.mirror_offset();
        }
        placement
    }

    /// The height that the game has `wrap` fill, where that is not what is left of the wall.
    fn height_wrapped_in_game(&self, ruled: &RuledEdge, limits: PerPlane<HeightLine>) -> Option<f64> {
        if ruled.has(EdgeQuirk::WrapsOnceOnLowerWall) {
            // It takes the wall's top from its bottom.
            Some(limits.floor.highest() - limits.ceiling.lowest())
        } else if ruled.has(EdgeQuirk::WrapsByBuildSector) {
            // It takes a polyobject's side for an upper or a lower wall.
            let kind = step_of(ruled.case.slot);
            let height_of = |face: Face| Some(self.model.map.sectors[self.settings.line.sector(face)?].height(kind));
            let is_level_lower_wall = kind == PlaneKind::Floor && ruled.case.edge.no_skew;
            Some(if is_level_lower_wall { 0.0 } else { height_of(self.face)? - height_of(self.face.other())? })
        } else {
            ruled.has(EdgeQuirk::WrapsWithoutOffset).then(|| limits.ceiling.highest() - limits.floor.lowest())
        }
    }
}
