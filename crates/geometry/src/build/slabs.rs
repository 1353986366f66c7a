//! The sides of 3D floors.

use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, Usage};

use super::{
    Dye,
    edges::Carrier,
    panel::{Panel, Rail},
    side::{Coat, Side},
};
use crate::{
    Blend, Finish, Lighting, Paint, Part, Rule, World, dialect,
    scenery::{Slab, SlabSkin},
};

impl<'a> Side<'a> {
    pub(super) fn slab_sides(&mut self, far: SectorId) {
        let (world, near) = (self.world, self.near);
        for slab in world.slabs(far).filter(|slab| slab.sides.outer) {
            self.slab_side(slab, far, near, far);
        }
        for slab in world.slabs(near).filter(|slab| slab.sides.inner) {
            self.slab_side(slab, near, far, far);
        }
        self.control = None;
    }

    fn slab_rails(&self, slab: &Slab) -> [Rail; 2] {
        self.world.slab_planes(slab).map(|plane| self.rail(&plane))
    }

    /// The side of a slab in `holder`, where that meets `other`.
    fn slab_side(&mut self, slab: &'a Slab, holder: SectorId, other: SectorId, far: SectorId) {
        let world = self.world;
        let [bottom, top] = self.slab_rails(slab);
        let mut panel = Panel::between(bottom, top);
        for (sector, level) in
            [self.near, far].into_iter().flat_map(|sector| PlaneKind::BOTH.map(|level| (sector, level)))
        {
            panel = panel.beyond(self.shell(sector, level), level.inward());
        }
        // Two pools or two blocks that touch are one body, with no wall between them.
        let is_like = |next: &&Slab| {
            let is_clear = |slab: &Slab| {
                (slab.blend != Blend::NONE, slab.has_holes, slab.is_fog, slab.is_solid, slab.planes.outer)
            };
            next.line == slab.line || (slab.planes.outer && is_clear(next) == is_clear(slab))
        };
        for next in world.slabs(other).filter(is_like) {
            let [next_bottom, next_top] = self.slab_rails(next);
            match (bottom.is_nowhere_below(next_bottom), next_top.is_nowhere_below(top)) {
                (true, true) => return,
                (true, false) if !slab.is_solid => panel = panel.above(next_top),
                _ => {}
            }
        }
        if panel.is_empty() {
            return;
        }

        let (source_line, source_face, slot) = match slab.skin {
            SlabSkin::ControlLine => (slab.line, Face::Front, Slot::Middle),
            SlabSkin::MatchingLine => (world.matching_line(slab, holder, self.line), Face::Front, Slot::Middle),
            SlabSkin::InLevel(slot) => (self.line, self.face, slot),
        };
        let source = dialect::walls(world, source_line, source_face);
        let dye = match source.side.texture(slot) {
            _ if slab.is_fog => Dye::plain(Paint::Fog),
            None => return,
            name => Dye::new(world, Usage::Wall, name),
        };
        let nominal = slab.levels.map(|level| self.nominal(slab.control, level));
        let (placement, stands, skews) = self.walls.slab_side(&source, slot, slab.skin == SlabSkin::MatchingLine);
        let peg = (if skews { [bottom, top] } else { nominal })[usize::from(!stands)];
        let finish = dye.see_through(slab.blend);
        let lighting = slab.is_fog.then(|| Lighting { room: self.near, ..world.own_lighting(slab.control) });
        self.control = Some(slab.line);
        self.add(
            &panel,
            &Coat {
                rule: Rule::Control,
                finish,
                is_solid: slab.is_solid,
                lighting,
                ..Coat::opaque(Part::Slab, dye, placement, peg)
            },
        );

        let inherited = (slab.blend != Blend::NONE).then_some(slab.blend);
        let carrier = Carrier::outer(source.side, &panel, Slot::Middle, [bottom, top], nominal);
        if !matches!(slab.skin, SlabSkin::InLevel(_)) {
            self.edges(&Carrier { is_opaque: finish == Finish::Opaque, inherited, ..carrier });
        }
    }
}

impl World {
    /// SRB2 counts on from the control sector's first line as far as `line` is from the holder's first.
    pub(crate) fn matching_line(&self, slab: &Slab, holder: SectorId, line: LineId) -> LineId {
        let (control, target) = (self.sides_of(slab.control), self.sides_of(holder));
        let counted = control.first().zip(target.first()).map(|((first, _), (target_first, _))| {
            LineId(first.0 + line.0.saturating_sub(target_first.0).min(control.len() as u32))
        });
        counted
            .filter(|line| self.map.lines.get(*line).is_some_and(|line| line.facing(Face::Front).is_some()))
            .unwrap_or(slab.line)
    }
}
