//! A map of slopes that can be redrawn as in an editor, and that follows a remedy by reading its words.

use glam::DVec2;
use wadscope_geometry::World;
use wadscope_sketch::{Sketch, shapes::sides};
use wadscope_wad::{Face, LineId, PlaneKind, SectorId, Slot, VertexId};

use crate::rig::world;

/// From left to right, as seen from its sector.
pub(crate) type Ends = [DVec2; 2];

pub(crate) const HEADROOM: f64 = 256.0;
const RAISE_FLOOR_BY_24: &str = "special = 58; id = 1;";

#[derive(Clone)]
pub(crate) struct Wall {
    pub(crate) ends: Ends,
    pub(crate) sector: SectorId,
    /// By slot. Where there is none, a wall gets a texture if an editor would ask for one.
    pub(crate) textures: [Option<String>; 3],
    pub(crate) line_fields: &'static str,
}

#[derive(Clone)]
pub(crate) struct Room {
    /// By kind of plane.
    pub(crate) heights: [f64; 2],
    pub(crate) tag: i32,
}

/// Of two walls back to back, the earlier is the line's front.
#[derive(Clone)]
pub(crate) struct Plan {
    /// The plane that slopes.
    pub(crate) kind: PlaneKind,
    pub(crate) walls: Vec<Wall>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) things: Vec<i32>,
}

pub(crate) fn reversed([start, end]: Ends) -> Ends {
    [end, start]
}

impl Plan {
    /// Draws a sector, whose sloping plane is `rise` past the usual one. The outline is clockwise.
    pub(crate) fn draw(&mut self, outline: &[DVec2], rise: f64) -> SectorId {
        let sector = SectorId(self.rooms.len() as u32);
        let mut heights = [0.0, HEADROOM];
        heights[self.kind as usize] += rise * self.kind.inward();
        self.rooms.push(Room { heights, tag: 0 });
        sides(outline).for_each(|ends| self.add_wall(ends, sector));
        sector
    }

    pub(crate) fn add_wall(&mut self, ends: Ends, sector: SectorId) {
        self.walls.push(Wall { ends, sector, textures: Default::default(), line_fields: "" });
    }

    fn find(&self, ends: Ends) -> Option<&Wall> {
        self.walls.iter().find(|wall| wall.ends == ends)
    }

    /// Puts `host` behind each wall of the other sectors that has nothing behind it.
    pub(crate) fn surround_with(&mut self, host: SectorId) {
        let is_bare = |wall: &&Wall| wall.sector != host && self.find(reversed(wall.ends)).is_none();
        let backs: Vec<_> = self.walls.iter().filter(is_bare).map(|wall| reversed(wall.ends)).collect();
        backs.into_iter().for_each(|ends| self.add_wall(ends, host));
    }

    pub(crate) fn wall(&mut self, ends: Ends) -> &mut Wall {
        self.walls.iter_mut().find(|wall| wall.ends == ends).expect("the wall is there")
    }

    pub(crate) fn write(&mut self, ends: Ends, slot: Slot, name: &str) {
        self.wall(ends).textures[slot as usize] = Some(name.into());
    }

    /// As if the name had never been typed.
    pub(crate) fn forget(&mut self, ends: Ends, slot: Slot) -> String {
        self.wall(ends).textures[slot as usize].take().expect("a name is there")
    }

    /// Whichever of a line's two walls is its front.
    pub(crate) fn front(&self, ends: Ends) -> Ends {
        self.walls.iter().map(|wall| wall.ends).find(|own| [ends, reversed(ends)].contains(own)).unwrap()
    }

    pub(crate) fn move_vertex(&mut self, from: DVec2, to: DVec2) {
        self.walls.iter_mut().flat_map(|wall| &mut wall.ends).filter(|end| **end == from).for_each(|end| *end = to);
    }

    /// Both halves keep the line's textures, as they do in an editor.
    pub(crate) fn split(&mut self, ends: Ends) {
        let middle = ends[0].midpoint(ends[1]);
        for ends in [ends, reversed(ends)] {
            let second_half = Wall { ends: [middle, ends[1]], ..self.wall(ends).clone() };
            self.wall(ends).ends[1] = middle;
            self.walls.push(second_half);
        }
    }

    fn delete_vertex(&mut self, at: DVec2) {
        while let Some(index) = self.walls.iter().position(|wall| wall.ends[0] == at) {
            let second_half = self.walls.remove(index);
            let is_first_half = |wall: &&mut Wall| wall.ends[1] == at && wall.sector == second_half.sector;
            self.walls.iter_mut().find(is_first_half).unwrap().ends[1] = second_half.ends[1];
        }
    }

    fn draw_behind(&mut self, ends: Ends, kind: PlaneKind, height: f64) {
        let host = self.find(reversed(ends)).map(|back| back.sector);
        self.walls.retain(|wall| wall.ends != reversed(ends));
        let outward = 16.0 * (ends[1] - ends[0]).normalize().perp();
        let sector = self.draw(&[ends[1], ends[0], ends[0] + outward, ends[1] + outward], 0.0);
        self.rooms[usize::from(sector)].heights[kind as usize] = height;
        host.into_iter().for_each(|host| self.surround_with(host));
    }

    fn needs_texture(&self, wall: &Wall, slot: Slot) -> bool {
        let Some(back) = self.find(reversed(wall.ends)) else { return slot == Slot::Middle };
        let height = |wall: &Wall, kind: PlaneKind| self.rooms[usize::from(wall.sector)].heights[kind as usize];
        let steps_in = |kind: PlaneKind| (height(back, kind) - height(wall, kind)) * kind.inward() > 0.0;
        PlaneKind::BOTH.into_iter().any(|kind| kind.slot() == slot && steps_in(kind))
    }

    pub(crate) fn build(&self) -> World {
        let mut sketch = Sketch::new("doom");
        for Room { heights: [floor, ceiling], tag } in &self.rooms {
            let flats = r#"texturefloor = "FLOOR"; textureceiling = "CEIL";"#;
            sketch.add_sector(&format!("heightfloor = {floor}; heightceiling = {ceiling}; id = {tag}; {flats}"));
        }
        for wall in &self.walls {
            sketch.wall(wall.sector, wall.ends);
            let corners = wall.ends.map(|end| end.to_array());
            sketch.line(corners, wall.line_fields);
            for slot in Slot::ALL {
                let usual = if self.needs_texture(wall, slot) { "WALL" } else { "-" };
                let name = wall.textures[slot as usize].as_deref().unwrap_or(usual);
                sketch.side(corners, wall.sector, &format!(r#"{} = "{name}";"#, slot.key()));
            }
        }
        self.things.iter().for_each(|kind| sketch.thing(*kind, [0, 0], ""));
        world(&sketch)
    }

    /// Does the first thing that a remedy offers. Its numbers are those of `world`.
    pub(crate) fn follow(&mut self, world: &World, step: &str) {
        let map = world.map();
        let words: Vec<_> = step.split(' ').map(|word| word.trim_matches(['(', ',', ')'])).collect();
        let vertex = |number: &str| map.vertices[VertexId(number.parse().unwrap())].position;
        let line = |number: &str| map.ends(LineId(number.parse().unwrap()), Face::Front);
        let plane = |name: &str| PlaneKind::BOTH.into_iter().find(|kind| kind.name() == name).unwrap();
        let place = |words: &[&str]| {
            let ["the", face, slot, "slot", "of", "line", number] = words else { panic!("no place in: {step}") };
            let ends = if *face == "front" { line(number) } else { reversed(line(number)) };
            (ends, Slot::ALL.into_iter().find(|it| it.name() == *slot).unwrap())
        };
        let write = |plan: &mut Self, words: &[&str], name: &str| {
            let (ends, slot) = place(words);
            plan.write(ends, slot, name);
        };
        let number = |word: &str| word.parse::<f64>().unwrap();
        let index = |word: &str| word.parse::<usize>().unwrap();
        match words[..] {
            ["place", "a", "thing", "of", "type", kind, ..] => self.things.push(kind.parse().unwrap()),
            ["put", "any", "texture", "in", ref at @ ..] | ["put", "the", "infill", "texture", "in", ref at @ ..] => {
                write(self, at, "RED");
            }
            ["put", name, "in", ref at @ ..] | ["replace", _, "with", name, "in", ref at @ ..] => write(self, at, name),
            ["move", name, "from", ref places @ ..] => {
                write(self, &places[..7], "-");
                write(self, &places[8..], name);
            }
            ["clear", "both", "middle", "slots", "of", "line", number] => {
                [line(number), reversed(line(number))].into_iter().for_each(|ends| self.write(ends, Slot::Middle, "-"));
            }
            ["clear", ref at @ ..] => write(self, at, "-"),
            ["remove", "the", "3D-line", "names", "from", "line", number] => {
                for ends in [line(number), reversed(line(number))] {
                    let is_3d_line = |name: &mut String| name.starts_with('$') && name.len() == 7;
                    self.wall(ends).textures.iter_mut().for_each(|name| _ = name.take_if(is_3d_line));
                }
            }
            ["merge", "vertices", first, "and", second] => {
                let mut places = [vertex(first), vertex(second)];
                // An editor snaps to the grid.
                places.sort_by_key(|place| *place == place.round());
                self.move_vertex(places[0], places[1]);
            }
            ["move", "vertex", id, "to", x, y] => self.move_vertex(vertex(id), DVec2::new(number(x), number(y))),
            ["delete", "vertex", id] => self.delete_vertex(vertex(id)),
            [verb @ ("raise" | "lower"), "the", kind, "of", "sector", sector, how, amount] => {
                let height = &mut self.rooms[index(sector)].heights[plane(kind) as usize];
                let way = if verb == "raise" { 1.0 } else { -1.0 };
                *height = match how {
                    "to" => number(amount),
                    "by" => *height + way * number(amount),
                    _ => number(amount) + way,
                };
            }
            ["raise", "the", "ceiling", "of", "sectors", first, "and", second, "by", amount] => {
                [first, second].into_iter().for_each(|id| self.rooms[index(id)].heights[1] += number(amount));
            }
            ["draw", "a", "sector", "behind", "line", id, "with", "its", kind, how, height, ..] => {
                // The wall that has the definition is the slope's.
                let kind = plane(kind);
                let is_defined = |wall: &Wall| wall.textures[kind.slot() as usize].is_some();
                let ends = if self.find(line(id)).is_some_and(is_defined) { line(id) } else { reversed(line(id)) };
                self.draw_behind(ends, kind, if how == "at" { number(height) } else { HEADROOM / 2.0 });
            }
            ["take", "the", "tag", "off", "sector", sector] => self.rooms[index(sector)].tag = 0,
            ["give", "line", id, "a", "special", "that", "stops", ..] => {
                for ends in [line(id), reversed(line(id))] {
                    let walls = self.walls.iter_mut().filter(|wall| wall.ends == ends);
                    walls.for_each(|wall| wall.line_fields = RAISE_FLOOR_BY_24);
                }
            }
            // Another problem's remedy does that.
            ["mend", "the", "error", ..] => {}
            _ => panic!("a mapper cannot follow: {step}"),
        }
    }
}
