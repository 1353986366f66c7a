//! Middle textures across the opening of a two-sided line.

use wadscope_wad::{PlaneKind, RenderStyle, SectorId, Slot, Usage};

use super::{
    Dye,
    panel::{Panel, Rail},
    side::{Coat, Side},
};
use crate::{
    Blend, Part,
    dialect::{self, Copies},
};

impl Side<'_> {
    pub(super) fn middle(&mut self, far: SectorId) {
        if self.walls.side.texture(Slot::Middle).is_none() {
            return;
        }
        let near = self.near;
        let opening = |rail: &dyn Fn(SectorId, PlaneKind) -> Rail| {
            [
                rail(near, PlaneKind::Floor).max(rail(far, PlaneKind::Floor)),
                rail(near, PlaneKind::Ceiling).min(rail(far, PlaneKind::Ceiling)),
            ]
        };
        let (sloped, nominal) = (
            opening(&|sector, level| self.shell(sector, level)),
            opening(&|sector, level| self.nominal(sector, level)),
        );
        self.hang_middle(sloped, nominal, None, |side, mut panel, clipped| {
            for level in PlaneKind::BOTH.into_iter().filter(|level| clipped || side.differs(far, *level)) {
                panel = panel
                    .beyond(side.shell(near, level), level.inward())
                    .beyond(side.shell(far, level), level.inward());
            }
            panel
        });
    }

    /// Hangs the middle texture in an opening. `cut` trims it, and is told whether the side asks to be clipped.
    pub(super) fn hang_middle(
        &mut self,
        sloped: [Rail; 2],
        nominal: [Rail; 2],
        inherited: Option<Blend>,
        cut: impl FnOnce(&Self, Panel, bool) -> Panel,
    ) {
        let Some(middle) = self.walls.middle() else { return };
        let dye = Dye::new(self.world, Usage::Wall, Some(middle.name));
        let blend = dye.overlay(inherited.unwrap_or(middle.blend));
        if blend.alpha == 0.0 && blend.style == RenderStyle::Translucent {
            return;
        }
        let anchor = (if middle.skews { sloped } else { nominal })[usize::from(middle.hangs)];
        let mut coat = Coat::opaque(Part::Wall(Slot::Middle), dye, self.walls.placement(Slot::Middle), anchor);
        (coat.finish, coat.is_solid, coat.named_by) =
            (dye.see_through(blend), self.control.is_some(), Some((self.face, Slot::Middle)));
        let panel = match middle.copies {
            Copies::Exactly(count) => coat.stack(anchor, middle.hangs, |_, _| count.into()),
            Copies::ToFillOpening => coat
                .stack(anchor, middle.hangs, |_, height| ((nominal[1].at(0.0) - nominal[0].at(0.0)) / height).ceil()),
            Copies::Endless => Panel::between(sloped[0], sloped[1]),
        };
        let panel = cut(self, panel, middle.is_clipped);
        self.add(&panel, &coat);
    }

    /// Doom only stops a middle texture at a floor or ceiling that it has to draw anew behind the line.
    fn differs(&self, far: SectorId, level: PlaneKind) -> bool {
        let world = self.world;
        let looks = |sector: SectorId| {
            let data = &world.map.sectors[sector];
            (
                self.shell(sector, level),
                data.flat(level),
                data.light,
                world.scenery.sectors[sector].tint,
                dialect::flat_alignment(world, sector, level),
            )
        };
        !(world.is_open(self.near, level) && world.is_open(far, level)) && looks(self.near) != looks(far)
    }
}
