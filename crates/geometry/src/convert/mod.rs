//! A Doom, Boom or Risen3D map, rewritten so that ZDoom shows the same planes and walls.

mod walls;

use std::collections::BTreeMap;

use glam::DVec2;
use wadscope_wad::{Map, PlaneKind, Port, Value};

use crate::{
    specials::{Numbering, ZDoomSpecial, risen3d},
    world::{Context, World},
};

#[non_exhaustive]
pub struct Conversion {
    /// Its lines and sectors keep their numbers.
    pub map: Map,
    /// What could not be carried over, in a mapper's words.
    pub losses: Vec<String>,
}

impl Conversion {
    /// It takes the authored map. `None` if its specials are not Doom's and Boom's.
    pub fn to_zdoom(played: &World) -> Option<Self> {
        if played.rules().specials.numbering != Numbering::Boom {
            return None;
        }
        let world = &with_map(played, played.authored().to_map());
        let mut conversion = Self { map: world.map().to_udmf("zdoom"), losses: Vec::new() };
        conversion.map.port = Some(Port::ZDoom);
        conversion.translate_lines(world);
        conversion.translate_sectors(world);
        conversion.remove_markers(world);
        conversion.retexture_walls(world);
        Some(conversion)
    }

    fn translate_lines(&mut self, world: &World) {
        let specials = world.rules().specials;
        let mut untranslated = BTreeMap::<_, Vec<_>>::new();
        for (id, original) in world.map().lines.entries() {
            let line = &mut self.map.lines[id];
            line.id = specials.tag(original);
            line.special = 0;
            line.args = [0; 5];
            match specials.line_for_zdoom(original) {
                Some(ZDoomSpecial { special, args, activation }) => {
                    line.special = special;
                    line.args = args;
                    activation.into_iter().for_each(|key| line.fields.set(key, Value::Flag(true)));
                }
                None if original.special != 0 => untranslated.entry(original.special).or_default().push(id.to_string()),
                None => {}
            }
            // In Boom this flag only matters on a line that is used; in ZDoom it makes it one.
            if !line.fields.flag("playeruse") {
                line.fields.remove("passuse");
            }
            if original.facings().next().is_none() {
                self.losses.push(format!("line {id} has no side, so it is left out, and later lines move up"));
            }
        }
        for (special, lines) in untranslated {
            self.losses.push(format!("ZDoom has nothing for special {special}, on line {}", lines.join(", ")));
        }
    }

    fn translate_sectors(&mut self, world: &World) {
        for (id, original) in world.map().sectors.entries() {
            let sector = &mut self.map.sectors[id];
            sector.special = world.rules().specials.sector_type_for_zdoom(original.special).unwrap_or_else(|| {
                self.losses.push(format!("ZDoom has nothing for type {}, in sector {id}", original.special));
                0
            });
            for kind in PlaneKind::BOTH.into_iter().filter(|kind| world.model().slope(id, *kind).is_some()) {
                let plane = world.model().plane(id, kind);
                // ZDoom wants a normal of length 1 that points into the room.
                let normal = (-plane.gradient()).extend(1.0).normalize() * kind.inward();
                let distance = -normal.z * plane.height_at(DVec2::ZERO);
                for (letter, value) in ["a", "b", "c", "d"].into_iter().zip(normal.extend(distance).to_array()) {
                    sector.fields.set(&format!("{}plane_{letter}", kind.name()), Value::Number(value));
                }
            }
        }
    }

    fn remove_markers(&mut self, world: &World) {
        let things = self.map.things.iter().filter(|thing| !risen3d::thing::MARKERS.contains(&thing.kind));
        self.map.things = things.cloned().collect();
        if world.model().effects.risen3d.has_water_dynamics {
            self.losses.push("ZDoom has nothing for Risen3D's water dynamics".into());
        }
    }
}

/// Another map among the same resources.
fn with_map(world: &World, map: Map) -> World {
    World::new(map, world.textures().clone(), Context { info: world.info().clone(), ..Context::default() })
}
