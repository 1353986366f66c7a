//! Specials that change how things look: lights, textures, colormaps, and the alpha of 3D floors and polyobjects.

use std::collections::BTreeMap;

use wadscope_wad::{Face, LineId, SectorId, Slot};

use crate::{
    model::{Blend, Faces, Floor3d, Model, PlayedLight, Shadow, TintId},
    specials::{Duration, Floor3dAction, LightAction, LightGoal, LineAction, PolyobjectAction, Sectors, TextureCopy},
    world::World,
};

/// What a fade changes. The numbers are indices into the map's 3D floors and polyobjects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Faded {
    Light(SectorId),
    Floor3d(usize),
    Polyobject(usize),
}

struct Fade {
    from: f64,
    to: f64,
    tics: u32,
    age: u32,
    /// A 3D floor is gone once it has faded out.
    vanishes: bool,
}

impl Fade {
    fn new(from: f64, to: f64, duration: Duration) -> Self {
        Self { from, to, tics: duration.tics(to - from), age: 0, vanishes: false }
    }

    fn value(&self) -> f64 {
        if self.is_over() {
            self.to
        } else {
            self.from + (self.to - self.from) * f64::from(self.age) / f64::from(self.tics)
        }
    }

    fn is_over(&self) -> bool {
        self.age >= self.tics
    }
}

/// A 3D floor that play has touched.
struct PlayedFloor {
    authored: Floor3d,
    alpha: f64,
    is_shown: bool,
}

impl PlayedFloor {
    fn current(&self) -> Floor3d {
        let mut floor = Floor3d { blend: Blend::new(self.authored.blend.style, self.alpha), ..self.authored.clone() };
        // One that is authored with an alpha of 0 has been given no faces.
        if self.authored.blend.alpha == 0.0 && (floor.planes, floor.sides) == (Faces::NONE, Faces::NONE) {
            floor = Floor3d { planes: Faces::OUTER, sides: Faces::OUTER, ..floor };
        }
        match self.is_shown {
            false => Floor3d { is_solid: false, shadow: Shadow::None, ..floor.invisible() },
            true if self.alpha <= 0.0 => floor.invisible(),
            true => floor,
        }
    }
}

struct Blinker {
    floors: Vec<usize>,
    shown: u32,
    hidden: u32,
    first_tic: u32,
}

#[derive(Default)]
pub(super) struct Looks {
    fades: BTreeMap<Faded, Fade>,
    floors: BTreeMap<usize, PlayedFloor>,
    blinkers: Vec<Blinker>,
    has_light_cycles: bool,
}

impl Looks {
    pub(super) fn is_busy(&self) -> bool {
        !self.fades.is_empty()
    }

    pub(super) fn ever_changes(&self) -> bool {
        self.has_light_cycles || !self.blinkers.is_empty()
    }

    pub(super) fn apply(&mut self, world: &mut World, action: &LineAction, line: Option<LineId>, tic: u32) {
        let model = &world.model;
        let sectors = model.move_planner().targets(action, line);
        match *action {
            LineAction::Light(_, light) => {
                sectors.into_iter().for_each(|sector| self.light(world, sector, light, line, tic));
            }
            LineAction::Colormap { source_tag, .. } => {
                if let Some(tint) = colormap(model, source_tag, line) {
                    let is_open = |sector: &SectorId| !model.map.sectors[*sector].fields.flag("colormapprotected");
                    let sectors = sectors.into_iter().filter(is_open).collect();
                    world.play_colormap(sectors, tint);
                }
            }
            LineAction::CopyTextures(tag, copy) => {
                line.into_iter().for_each(|line| copy_textures(world, line, tag, copy))
            }
            LineAction::Polyobject(number, action) => self.polyobject(world, number, action),
            LineAction::Floor3d { control_tag, action, .. } => {
                let mut held: Vec<_> =
                    sectors.iter().flat_map(|sector| &model.effects.sectors[*sector].floors_3d).collect();
                held.sort_unstable();
                held.dedup();
                let held = held.into_iter().map(|index| *index as usize);
                for index in Vec::from_iter(held.filter(|index| has_control_tag(model, *index, control_tag))) {
                    self.floor_3d(world, index, action);
                }
            }
            LineAction::BlinkFloors3d { line_tag, control_tag, shown, hidden, delay } => {
                let blinks = |index: &usize| match line_tag {
                    0 => has_control_tag(model, *index, control_tag),
                    _ => model.rules.specials.tag(&model.map.lines[model.effects.floors_3d[*index].line]) == line_tag,
                };
                let floors = (0..model.effects.floors_3d.len()).filter(blinks).collect();
                self.blinkers.push(Blinker { floors, shown, hidden, first_tic: tic.saturating_add(delay) });
            }
            _ => {}
        }
        self.show_fades(world, Fade::is_over);
    }

    pub(super) fn step(&mut self, world: &mut World, tic: u32) {
        self.fades.values_mut().for_each(|fade| fade.age += 1);
        self.show_fades(world, |_| true);
        let mut flips = Vec::new();
        for blinker in &self.blinkers {
            let period = u64::from(blinker.shown) + u64::from(blinker.hidden);
            let phase = u64::from(tic.saturating_sub(blinker.first_tic)) % period.max(1);
            if tic > blinker.first_tic && (phase == 0 || phase == u64::from(blinker.shown)) {
                flips.extend(blinker.floors.iter().map(|index| (*index, phase < u64::from(blinker.shown))));
            }
        }
        flips.into_iter().for_each(|(index, is_shown)| self.floor_3d(world, index, Floor3dAction::Show(is_shown)));
    }

    fn light(&mut self, world: &mut World, sector: SectorId, action: LightAction, line: Option<LineId>, tic: u32) {
        let Model { map, layout, .. } = &world.model;
        let shown = world.appearance(tic).sector_light(sector);
        let own = map.sectors[sector].light;
        let around = || layout.neighbours(map, sector).map(|other| map.sectors[other].light);
        let darkest = around().fold(own, i32::min);
        let fade_to = |level: i32, duration| Fade::new(shown.into(), level.into(), duration);
        match action {
            LightAction::Cycle(cycle) => {
                self.fades.remove(&Faded::Light(sector));
                self.has_light_cycles = true;
                let cycle = cycle.starting_from(own, darkest);
                world.play_light(sector, PlayedLight::Cycling { cycle, since_tic: tic });
            }
            LightAction::Stop => {
                self.fades.insert(Faded::Light(sector), fade_to(shown, Duration::Tics(0)));
                world.play_light(sector, PlayedLight::Steady);
            }
            LightAction::Fade(goal, duration) => {
                let front = line.and_then(|line| map.lines[line].sector(Face::Front));
                let level = match goal {
                    LightGoal::Of(level) => level,
                    LightGoal::Plus(amount) => own.saturating_add(amount),
                    LightGoal::BrightestNeighbour => around().max().unwrap_or(0),
                    LightGoal::DarkestAround => darkest,
                    LightGoal::OfLine => front.map_or(own, |front| map.sectors[front].light),
                };
                let fade = fade_to(level.clamp(0, 255), duration);
                // Setting a level leaves a sector's effect running, but a fade takes its place.
                if !fade.is_over() {
                    world.play_light(sector, PlayedLight::Steady);
                }
                self.fades.insert(Faded::Light(sector), fade);
            }
        }
    }

    fn polyobject(&mut self, world: &mut World, number: i32, action: PolyobjectAction) {
        let Some(index) = world.model.polyobject_numbered(number) else { return };
        match action {
            PolyobjectAction::Show { shown, solid } => world.play_polyobject(index, |object| {
                object.is_shown = shown.unwrap_or(object.is_shown);
                object.is_solid = solid.unwrap_or(object.is_solid);
            }),
            PolyobjectAction::Fade { alpha, is_relative, duration } => {
                let from = world.model.effects.polyobjects[index].blend.alpha.into();
                self.fades.insert(Faded::Polyobject(index), fade_of_alpha(from, alpha, is_relative, duration));
            }
            _ => {}
        }
    }

    fn floor_3d(&mut self, world: &mut World, index: usize, action: Floor3dAction) {
        let Some(authored) = world.model.effects.floors_3d.get(index) else { return };
        let played = self.floors.entry(index).or_insert_with(|| PlayedFloor {
            authored: authored.clone(),
            alpha: authored.blend.alpha.into(),
            is_shown: true,
        });
        match action {
            Floor3dAction::Show(is_shown) => {
                played.is_shown = is_shown;
                world.play_floor_3d(index, played.current());
            }
            Floor3dAction::Fade { alpha, is_relative, duration, vanishes } => {
                let fade = Fade { vanishes, ..fade_of_alpha(played.alpha, alpha, is_relative, duration) };
                self.fades.insert(Faded::Floor3d(index), fade);
            }
        }
    }

    /// Gives the world the values of some fades, and forgets those that are over.
    fn show_fades(&mut self, world: &mut World, is_due: impl Fn(&Fade) -> bool) {
        let mut lights = Vec::new();
        for (faded, fade) in self.fades.iter().filter(|(_, fade)| is_due(fade)) {
            let value = fade.value();
            match *faded {
                Faded::Light(sector) => lights.push((sector, value as i32)),
                Faded::Polyobject(index) => {
                    world.play_polyobject(index, |object| object.blend = Blend::new(object.blend.style, value));
                }
                Faded::Floor3d(index) => {
                    let Some(played) = self.floors.get_mut(&index) else { continue };
                    played.alpha = value;
                    played.is_shown = if fade.vanishes { value > 0.0 } else { played.is_shown };
                    world.play_floor_3d(index, played.current());
                }
            }
        }
        self.fades.retain(|_, fade| !fade.is_over());
        world.play_with(|map, journal| {
            lights.into_iter().for_each(|(sector, level)| journal.sector_mut(map, sector).light = level);
        });
    }
}

fn fade_of_alpha(from: f64, alpha: f64, is_relative: bool, duration: Duration) -> Fade {
    Fade::new(from, if is_relative { from + alpha } else { alpha }.clamp(0.0, 1.0), duration)
}

fn has_control_tag(model: &Model, floor: usize, tag: i32) -> bool {
    let floor = &model.effects.floors_3d[floor];
    model.move_planner().includes(Sectors::tagged_or_untagged(tag), None, floor.control)
}

fn colormap(model: &Model, source_tag: i32, line: Option<LineId>) -> Option<TintId> {
    let spelt = line.and_then(|line| model.effects.executor_tints.get(&line)).copied();
    let tagged = model.effects.tags.sectors(source_tag).first().copied();
    spelt.or_else(|| Some(model.effects.sectors[tagged.or(model.map.lines[line?].sector(Face::Front))?].tint))
}

fn copy_textures(world: &mut World, source: LineId, tag: i32, copy: TextureCopy) {
    let targets = world.model.effects.tags.lines(tag).to_vec();
    world.play_with(|map, journal| {
        for &face in copy.faces {
            let from_face = if copy.back_from_back && map.lines[source].is_two_sided() { face } else { Face::Front };
            let Some(from) = map.side(source, from_face).cloned() else { continue };
            for &target in targets.iter().filter(|target| **target != source) {
                let Some(facing) = map.lines[target].facing(face) else { continue };
                let side = journal.side_mut(map, facing.side);
                for slot in Slot::ALL {
                    if !copy.only_present || side.texture(slot).is_some() {
                        side.set_texture(slot, from.texture(slot).cloned());
                    }
                }
            }
        }
    });
}
