//! Drawing room by room, with plain textures and full light.

use glam::DVec2;
use wadscope_wad::{Face, LineId, SectorId};

use crate::{
    Sketch, rectangle,
    shapes::{Segment, is_clockwise, sides},
};

/// Control sectors stand in a row that runs west from here.
const CONTROL_ROW_START: i32 = -8192;
const CONTROL_WIDTH: i32 = 16;

impl Sketch {
    /// Rooms that share two corners share the line between them. The outline may run either way.
    pub fn room(&mut self, outline: &[DVec2], floor: i32, ceiling: i32) -> SectorId {
        let looks = r#"texturefloor = "FLOOR"; textureceiling = "CEIL"; lightlevel = 255;"#;
        let sector = self.add_sector(&format!("heightfloor = {floor}; heightceiling = {ceiling}; {looks}"));
        self.inner_walls(sector, outline);
        sector
    }

    /// A room inside another.
    pub fn island(&mut self, host: SectorId, outline: &[DVec2], floor: i32, ceiling: i32) -> SectorId {
        let sector = self.room(outline, floor, ceiling);
        self.outer_walls(host, outline);
        sector
    }

    /// A small room far from everything, whose first line has `fields`.
    pub fn control(&mut self, floor: i32, ceiling: i32, fields: &str) -> (SectorId, LineId) {
        let x = CONTROL_ROW_START - 2 * CONTROL_WIDTH * self.sectors.len() as i32;
        let sector = self.room(&rectangle([x, 0], [x + CONTROL_WIDTH, CONTROL_WIDTH]), floor, ceiling);
        (sector, self.line([[x, 0], [x, CONTROL_WIDTH]], fields))
    }

    /// Gives a sector the sides that face into an outline.
    pub fn inner_walls(&mut self, sector: SectorId, outline: &[DVec2]) {
        for ends in clockwise_sides(outline) {
            self.wall(sector, ends);
        }
    }

    /// Gives a sector the sides that face out of an outline, as around a pillar.
    pub fn outer_walls(&mut self, sector: SectorId, outline: &[DVec2]) {
        for [start, end] in clockwise_sides(outline) {
            self.wall(sector, [end, start]);
        }
    }

    /// One side of a line, with the sector on the right of the way between its ends.
    pub fn wall(&mut self, sector: SectorId, ends: [DVec2; 2]) -> LineId {
        let vertices = ends.map(|end| self.shared_vertex(end));
        let line = self.find_line(vertices).unwrap_or_else(|| self.add_line(vertices, ""));
        let face = if self.lines[line].sides.is_empty() { Face::Front } else { Face::Back };
        self.add_side(line, face, sector, "");
        self.lines[line].has_plain_textures = true;
        line
    }
}

/// In the outline's order, each turned so that the inside is on its right.
fn clockwise_sides(outline: &[DVec2]) -> impl Iterator<Item = Segment> {
    let is_clockwise = is_clockwise(outline);
    sides(outline).map(move |[start, end]| if is_clockwise { [start, end] } else { [end, start] })
}
