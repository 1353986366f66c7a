//! What ZDoom's portals and SRB2's have in common.

use wadscope_wad::{Check, Face, LineId, PlaneKind, RenderStyle, SectorId};

use super::{Lowering, lowering::ControlLine};
use crate::{
    model::{Blend, PlaneView, Portal, PortalId},
    specials::portals::{sector_planes, sector_type},
};

pub(super) const BROKEN: Check = Check::warning("portal-broken");
pub(super) const NO_OVERLAY: Blend = Blend { style: RenderStyle::Translucent, alpha: 0.0 };

/// The arguments of a line that sets a sector portal.
#[derive(Clone, Copy)]
pub(super) struct SectorPortalLine {
    pub(super) id: LineId,
    pub(super) front: SectorId,
    pub(super) tag: i32,
    pub(super) portal_type: i32,
    pub(super) planes: i32,
    /// Its meaning depends on the type.
    pub(super) operand: i32,
    pub(super) alpha: i32,
}

impl SectorPortalLine {
    pub(super) fn of(control: &ControlLine) -> Self {
        let [tag, portal_type, planes, operand, alpha] = control.line.args;
        Self { id: control.id, front: control.front, tag, portal_type, planes, operand, alpha }
    }

    pub(super) fn plane_kinds(&self) -> &'static [PlaneKind] {
        match self.planes {
            sector_planes::FLOOR => &[PlaneKind::Floor],
            sector_planes::CEILING => &[PlaneKind::Ceiling],
            _ => &PlaneKind::BOTH,
        }
    }

    /// The flats of its front sector, without end.
    pub(super) fn horizon(&self) -> Portal {
        Portal::Horizon { sector: Some(self.front), follows_eye: self.portal_type == sector_type::FIXED_PLANE }
    }
}

impl Lowering<'_> {
    pub(super) fn add_line_portal(&mut self, line: LineId, portal: Portal) {
        let portal = self.effects.portals.add(portal);
        self.effects.portals.lines.insert(line, portal);
    }

    pub(super) fn add_horizon_line(&mut self, line: LineId) {
        self.add_line_portal(line, Portal::Horizon { sector: None, follows_eye: false });
    }

    /// A plane keeps the first portal that it is given.
    pub(super) fn open_plane(&mut self, sector: SectorId, kind: PlaneKind, portal: PortalId, overlay: Blend) {
        if self.effects.portals.on_plane(sector, kind).is_none() {
            self.effects.portals.planes.insert((sector, kind), PlaneView::Portal(portal, overlay));
        }
    }

    /// Carries out the lines that give other planes, or walls, the portal of a tag.
    pub(super) fn copy_portals(
        &mut self,
        lines: &[SectorPortalLine],
        portal_of: impl Fn(&Self, i32, PlaneKind) -> Option<(PortalId, Blend)>,
    ) {
        for line in lines {
            let found = |kind: &PlaneKind| Some((*kind, portal_of(self, line.operand, *kind)?));
            let copied: Vec<_> = match line.portal_type {
                sector_type::COPIED => line.plane_kinds().iter().filter_map(found).collect(),
                sector_type::COPIED_TO_LINE => PlaneKind::BOTH.iter().filter_map(found).take(1).collect(),
                _ => continue,
            };
            if copied.is_empty() {
                let message = format!("line {} copies the portal of tag {}, which has none", line.id, line.operand);
                let remedy = "set its fourth argument to the tag of a sector portal, and its third to the same plane";
                self.report(BROKEN.found(message).remedy(remedy).lines([line.id]));
            }
            for (kind, (portal, overlay)) in copied {
                if line.portal_type == sector_type::COPIED {
                    let targets = if line.tag == 0 { vec![line.front] } else { self.tagged_sectors(line.tag) };
                    targets.into_iter().for_each(|sector| self.open_plane(sector, kind, portal, overlay));
                } else {
                    let targets = if line.tag == 0 { vec![line.id] } else { self.tagged_lines(line.tag) };
                    self.effects.portals.lines.extend(targets.into_iter().map(|target| (target, portal)));
                }
            }
        }
    }

    /// The first line with an id, other than `line` itself, that can be looked out of and `is_wanted`.
    pub(super) fn partner_line(&self, line: LineId, id: i32, is_wanted: impl Fn(LineId) -> bool) -> Option<LineId> {
        let has_front = |other: LineId| self.map.lines[other].sector(Face::Front).is_some();
        self.tagged_lines(id).into_iter().find(|other| *other != line && has_front(*other) && is_wanted(*other))
    }
}
