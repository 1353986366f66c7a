//! Solid walls: the whole of a one-sided line, the steps of a two-sided one, and the sky beyond them.

use wadscope_wad::{EdgeSlot, PlaneKind, SectorId, Slot, Usage};

use super::{
    Dye,
    edges::Carrier,
    panel::{Panel, Rail},
    side::{Coat, Side},
};
use crate::{
    Paint, Part, Rule,
    dialect::{Choice, Peg, Placement},
};

impl<'a> Side<'a> {
    pub(super) fn solid_wall(&mut self) {
        let [floor, ceiling] = PlaneKind::BOTH.map(|level| self.shell(self.near, level));
        let panel = Panel::between(floor, ceiling);
        if self.world.scenery.line(self.line).is_horizon {
            self.sky(&panel, Rule::SkyShowsThrough);
        } else {
            let peg = self.peg(self.walls.solid_peg(self.near), &panel);
            self.wall(&panel, Slot::Middle, self.walls.own(Slot::Middle), peg);
            let nominal = PlaneKind::BOTH.map(|level| self.nominal(self.near, level));
            self.edges(&Carrier::outer(self.walls.side, &panel, Slot::Middle, [floor, ceiling], nominal));
        }
        if self.control.is_none() {
            // Where the floor is above the ceiling, the sky must still reach down to it, and no further.
            self.curtain(PlaneKind::Floor, floor);
            self.curtain(PlaneKind::Ceiling, ceiling.max(floor));
        }
    }

    pub(super) fn steps(&mut self, far: SectorId) {
        let (world, near) = (self.world, self.near);
        let is_horizon = world.scenery.line(self.line).is_horizon;
        let shares_sky = PlaneKind::BOTH.map(|level| world.is_open(near, level) && world.is_open(far, level));
        let own = PlaneKind::BOTH.map(|level| self.shell(near, level));
        let beyond = PlaneKind::BOTH.map(|level| self.step_top(far, level));

        for level in PlaneKind::BOTH.into_iter().rev().filter(|level| !shares_sky[*level as usize]) {
            let (this, opposite) = (level as usize, level.other() as usize);
            let mut panel = match level {
                PlaneKind::Floor => Panel::between(own[this], beyond[this]),
                PlaneKind::Ceiling => Panel::between(beyond[this], own[this]),
            };
            if !shares_sky[opposite] {
                panel = panel.beyond(own[opposite], -level.inward());
                // Where the sector behind is turned inside out, Doom's upper wall covers its lower.
                if level == PlaneKind::Floor {
                    panel = panel.below(beyond[opposite]);
                }
            }
            self.curtain(level, own[this]);
            if is_horizon {
                self.sky(&panel, Rule::SkyShowsThrough);
            } else if !panel.is_empty() {
                self.step(far, level, &panel, [own[this], beyond[this]]);
            }
        }
    }

    /// Where the step up to the sector behind ends. From dry land, Boom's step reaches the surface of deep water.
    fn step_top(&self, far: SectorId, level: PlaneKind) -> Rail {
        let world = self.world;
        let is_dry = world.scenery.sectors[self.near].fake.is_none();
        let surface = world.fake_surface(far, level).filter(|_| {
            is_dry
                && world.slope(far, level).is_none()
                && self.walls.own(level.slot()).is_some_and(|own| own.name.is_some())
        });
        surface.map_or_else(|| self.shell(far, level), |plane| self.rail(&plane))
    }

    fn step(&mut self, far: SectorId, level: PlaneKind, panel: &Panel, [own, beyond]: [Rail; 2]) {
        let (peg, slot) = (self.peg(self.walls.step_peg(self.near, far, level), panel), level.slot());
        let (within, past) = self.walls.step(self.near, far, level);
        let nominal = self.nominal(far, level);
        match past {
            // Doom lets the plane behind bleed over a missing texture, and mappers use that to lower the sky.
            None if within.is_some_and(|choice| choice.name.is_none()) && self.world.is_sky(far, level) => {
                self.sky(panel, Rule::SkyShowsThrough)
            }
            None => self.wall(panel, slot, within, peg),
            Some(past) if within.is_some_and(|within| within.name.is_some() && within.name == past.name) => {
                let has_side_wall =
                    !panel.beyond(nominal, level.inward()).is_empty() && panel.reach(nominal, level.inward()) > 0.0;
                self.wall(panel, slot, if has_side_wall { Some(past) } else { within }, peg);
            }
            Some(past) => {
                let (inner, outer) = (panel.beyond(nominal, -level.inward()), panel.beyond(nominal, level.inward()));
                self.wall(&inner, slot, within, peg);
                if inner != *panel {
                    self.wall(&outer, slot, Some(past), peg);
                }
            }
        }

        let nominals = [self.nominal(self.near, level), nominal];
        let (slots, sloped) = match level {
            PlaneKind::Floor => ([EdgeSlot::BottomLower, EdgeSlot::BottomUpper], [own, beyond]),
            PlaneKind::Ceiling => ([EdgeSlot::TopLower, EdgeSlot::TopUpper], [beyond, own]),
        };
        let level_anchors = [nominals[0].min(nominals[1]), nominals[0].max(nominals[1])];
        self.edges(&Carrier { slots, ..Carrier::outer(self.walls.side, panel, slot, sloped, level_anchors) });
    }

    pub(super) fn peg(&self, peg: Peg, panel: &Panel) -> Rail {
        let zero = Rail::level(0.0);
        match peg {
            Peg::Nominal(sector, level) => match self.world.fake_plane(sector, level) {
                Some(fake) if fake.is_level() => self.rail(&fake),
                _ => self.nominal(sector, level),
            },
            Peg::Sloped(sector, level) => self.shell(sector, level),
            Peg::Highest => Rail::level(panel.reach(zero, 1.0)),
            Peg::Lowest => Rail::level(-panel.reach(zero, -1.0)),
        }
    }

    fn wall(&mut self, panel: &Panel, slot: Slot, choice: Option<Choice<'a>>, peg: Rail) {
        let Some(choice) = choice.filter(|_| !panel.is_empty()) else { return };
        let usage = if choice.rule == Rule::FlatForDefinition { Usage::Flat } else { Usage::Wall };
        let coat =
            Coat::opaque(Part::Wall(slot), Dye::new(self.world, usage, choice.name), self.walls.placement(slot), peg);
        self.add(panel, &Coat { rule: choice.rule, named_by: choice.named_by, ..coat });
    }

    /// Doom paints sky from the top of a wall to the top of the screen, which hides the rest of the map.
    fn curtain(&mut self, level: PlaneKind, from: Rail) {
        if self.world.is_open(self.near, level) {
            let limit = Rail::level(self.world.scenery.sky_limits[level as usize]);
            self.sky(
                &if level == PlaneKind::Floor { Panel::between(limit, from) } else { Panel::between(from, limit) },
                Rule::Own,
            );
        }
    }

    fn sky(&mut self, panel: &Panel, rule: Rule) {
        let dye = Dye::plain(Paint::Sky(self.world.scenery.sectors[self.near].sky as usize));
        self.add(panel, &Coat { rule, ..Coat::opaque(Part::Sky, dye, Placement::NONE, Rail::level(0.0)) });
    }
}
