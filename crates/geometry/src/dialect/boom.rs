//! The specials of Doom, Boom and MBF that change how a map looks at rest.

use glam::DVec2;
use wadscope_wad::{Face, Game, LineId, PlaneKind, RenderStyle};

use super::{Lowering, sector_tag};
use crate::Blend;

/// Boom's default translucency table lets a third of the background through.
const TRANSLUCENT: Blend = Blend { style: RenderStyle::Translucent, alpha: 0.66 };
/// A control line this long scrolls one unit a tic.
pub(super) const SCROLL_LENGTH: f64 = 32.0;

pub(super) fn lower(lowering: &mut Lowering) {
    let map = lowering.map;
    for (id, line, front) in lowering.specials() {
        let tag = sector_tag(map, line);
        let [start, end] = map.ends(id, Face::Front);
        let velocity = (end - start) / SCROLL_LENGTH;
        let by_offsets = map.side(id, Face::Front).map_or(DVec2::ZERO, |side| side.offset.with_x(-side.offset.x));
        match line.special {
            48 => lowering.scroll_wall(id, DVec2::X),
            85 if map.game == Game::Doom => lowering.scroll_wall(id, DVec2::NEG_X),
            99 if map.game == Game::Heretic => lowering.scroll_wall(id, DVec2::NEG_X),
            213 => lowering.transfer_light(tag, &[PlaneKind::Floor], front),
            261 => lowering.transfer_light(tag, &[PlaneKind::Ceiling], front),
            242 => lowering.add_fake(id, front, tag, false),
            250 => lowering.scroll_flats(&lowering.tagged(tag), &[PlaneKind::Ceiling], velocity),
            251 | 253 => lowering.scroll_flats(&lowering.tagged(tag), &[PlaneKind::Floor], velocity),
            254 => lowering.scroll_walls_like(id, tag),
            255 => lowering.scroll_wall(id, by_offsets),
            1024 => lowering.others(id, tag).for_each(|other| lowering.scroll_wall(other, by_offsets / 8.0)),
            260 => lowering.blend_lines(id, tag, TRANSLUCENT),
            _ => {}
        }
    }
    // After the scrollers, since a sky scrolls with its line.
    for (id, line, _) in lowering.specials().filter(|(_, line, _)| matches!(line.special, 271 | 272)) {
        lowering.transfer_sky(id, sector_tag(map, line), line.special == 271);
    }
    // Boom's generalised types keep the light effect in their low five bits.
    lowering.add_flickers(|kind| if map.game == Game::Doom { kind & 31 } else { kind });
}

impl Lowering<'_> {
    fn others(&self, line: LineId, tag: i32) -> impl Iterator<Item = LineId> + use<> {
        self.tagged_lines(tag).into_iter().filter(move |other| *other != line)
    }

    /// The front's texture offsets grow by `velocity` each tic.
    pub(super) fn scroll_wall(&mut self, line: LineId, velocity: DVec2) {
        self.scenery.line_mut(line).scroll[0] += velocity;
    }

    /// The tagged walls scroll sideways by the part of `control` that runs along them, and up or down by the rest.
    pub(super) fn scroll_walls_like(&mut self, control: LineId, tag: i32) {
        let way = |line| vector(self.map.ends(line, Face::Front));
        let velocity = way(control) / SCROLL_LENGTH;
        let walls: Vec<_> = self.others(control, tag).map(|wall| (wall, way(wall).normalize_or_zero())).collect();
        for (wall, along) in walls {
            self.scroll_wall(wall, -DVec2::new(velocity.dot(along), velocity.perp_dot(along)));
        }
    }

    /// The lines with the tag, or without one `line` itself.
    pub(super) fn blend_lines(&mut self, line: LineId, tag: i32, blend: Blend) {
        for target in if tag == 0 { vec![line] } else { self.tagged_lines(tag) } {
            self.scenery.line_mut(target).blend = Some(blend);
        }
    }
}

fn vector([start, end]: [DVec2; 2]) -> DVec2 {
    end - start
}
