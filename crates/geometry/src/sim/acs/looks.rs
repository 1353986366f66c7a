//! Scripts' changes to colours, pictures, scrollers and skies.

use glam::{DVec2, Vec3};
use wadscope_wad::{
    Face, Name,
    PlaneKind::{self, Ceiling, Floor},
    RenderStyle, SideId, Slot, Usage, Value,
    acs::{Arguments, Builtin, from_fixed},
};

use super::AcsEngine;
use crate::{
    build::PartKeys,
    model::{Blend, Colormap, FlatKeys, PlaneGlow, ScrollTarget},
    specials::{acs::*, zdoom},
};

/// As an offset or a scale, this leaves it as it is.
const NO_CHANGE: i32 = 32767 << 16;
/// Beside the bits for a side's parts: the value is added, or multiplied.
const IS_RELATIVE: i32 = 8;
const WALL_SCROLL_UNIT: f64 = 64.0;
const FLAT_SCROLL_UNIT: f64 = 32.0;
const TICS_PER_MILLISECOND: f64 = 0.035;

fn face_numbered(number: i32) -> Face {
    if number == 0 { Face::Front } else { Face::Back }
}

/// One bit for each part, from the upper.
fn slots_in(bits: i32) -> impl Iterator<Item = Slot> + Clone {
    Slot::ALL.into_iter().filter(move |slot| bits & (1 << *slot as u32) != 0)
}

fn colour_of(channels: [i32; 3]) -> Vec3 {
    channels.map(|channel| channel.clamp(0, 255) as f32 / 255.0).into()
}

/// Two numbers, each given as a whole part and hundredths.
fn in_hundredths([_, x, x_part, y, y_part]: [i32; 5]) -> [f64; 2] {
    [[x, x_part], [y, y_part]].map(|[whole, part]| f64::from(whole) + f64::from(part) / 100.0)
}

fn picture_named(name: Name) -> Option<Name> {
    Some(name).filter(|name| !matches!(name.as_str(), "" | "-"))
}

impl AcsEngine<'_> {
    pub(super) fn look_special(&mut self, number: i32, args: [i32; 5]) -> Option<bool> {
        let [tag, first, second, third, fourth] = args;
        let vector = DVec2::new(first.into(), second.into());
        let fixed = [first, second].map(from_fixed);
        match number {
            SECTOR_SET_COLOR => {
                let light = colour_of([first, second, third]);
                self.recolour(tag, |colormap| colormap.with_light(light).with_desaturation(fourth as f32 / 255.0));
            }
            SECTOR_SET_FADE => self.recolour(tag, |colormap| colormap.with_fog(colour_of([first, second, third]))),
            SECTOR_SET_ROTATION => {
                self.set_sector_fields(tag, PlaneKind::BOTH.map(|kind| FlatKeys::of(kind).rotation), vector.into());
            }
            SECTOR_SET_FLOOR_PANNING => self.set_sector_fields(tag, FlatKeys::of(Floor).panning, in_hundredths(args)),
            SECTOR_SET_CEILING_PANNING => {
                self.set_sector_fields(tag, FlatKeys::of(Ceiling).panning, in_hundredths(args));
            }
            SECTOR_SET_FLOOR_SCALE => self.enlarge_flats(tag, Floor, in_hundredths(args)),
            SECTOR_SET_CEILING_SCALE => self.enlarge_flats(tag, Ceiling, in_hundredths(args)),
            SECTOR_SET_FLOOR_SCALE_2 => self.enlarge_flats(tag, Floor, fixed),
            SECTOR_SET_CEILING_SCALE_2 => self.enlarge_flats(tag, Ceiling, fixed),
            zdoom::SCROLL_FLOOR if third == zdoom::scroll::THINGS_ONLY => self.scroll_flats(tag, Floor, DVec2::ZERO),
            zdoom::SCROLL_FLOOR => self.scroll_flats(tag, Floor, vector),
            zdoom::SCROLL_CEILING => self.scroll_flats(tag, Ceiling, vector),
            zdoom::SCROLL_TEXTURE_BOTH => {
                let velocity = DVec2::new(vector.x - vector.y, f64::from(fourth) - f64::from(third)) / WALL_SCROLL_UNIT;
                self.scroll_walls(tag.saturating_abs(), face_numbered((tag < 0).into()), !0, velocity);
            }
            SCROLL_WALL => self.scroll_walls(tag, face_numbered(third), fourth, fixed.into()),
            LINE_SET_TEXTURE_OFFSET | LINE_SET_TEXTURE_SCALE => self.place_textures(number, args),
            zdoom::TRANSLUCENT_LINE => {
                let style = if second == 0 { RenderStyle::Translucent } else { RenderStyle::Add };
                let blend = Blend::new(style, f64::from(first.clamp(0, 255)) / 255.0);
                self.lines(tag).into_iter().for_each(|line| self.world.script_blend(&mut self.unbuilt, line, blend));
            }
            _ => return None,
        }
        Some(true)
    }

    pub(super) fn look_builtin(&mut self, builtin: Builtin, args: Arguments) -> Option<()> {
        match builtin {
            Builtin::ChangeFloor | Builtin::ChangeCeiling => {
                let kind = if builtin == Builtin::ChangeFloor { Floor } else { Ceiling };
                for sector in self.sectors(args.integer(0)) {
                    self.world.script_sector(&mut self.unbuilt, sector).set_flat(kind, picture_named(args.name(1)));
                }
            }
            Builtin::SetLineTexture => {
                let Some(slot) = Slot::ALL.get(args.integer(2) as usize) else { return Some(()) };
                for side in self.sides(args.integer(0), face_numbered(args.integer(1))) {
                    self.world.script_side(&mut self.unbuilt, side).set_texture(*slot, picture_named(args.name(3)));
                }
            }
            Builtin::ReplaceTextures => self.replace_pictures(&args.name(0), &args.name(1), args.integer(2)),
            Builtin::ChangeSky => {
                let is_picture = |name: &Name| self.world.textures().id(Usage::Wall, name).is_some();
                let is_cube = |name: &Name| self.world.info().gldefs.skybox(name).is_some();
                let [new_first, new_second] =
                    [0, 1].map(|index| Some(args.name(index)).filter(|name| is_picture(name) || is_cube(name)));
                self.world.script_skies(&mut self.unbuilt, |first, skies| {
                    *first = new_first.or(first.take());
                    skies.second = new_second.or(skies.second.take());
                });
            }
            Builtin::SetSkyScrollSpeed => self.world.script_skies(&mut self.unbuilt, |_, skies| {
                let drift = if args.integer(0) == 2 { &mut skies.second_drift } else { &mut skies.drift };
                *drift = args.fixed(1) / TICS_PER_MILLISECOND;
            }),
            Builtin::SetSectorGlow => {
                let [red, green, blue] = args.integers(2);
                let rgb = if red == -1 { -1 } else { i32::from_be_bytes([0, red as u8, green as u8, blue as u8]) };
                let [colour_key, height_key] = PlaneGlow::KEYS[if args.integer(1) == 0 { Floor } else { Ceiling }];
                for sector in self.sectors(args.integer(0)) {
                    let fields = &mut self.world.script_sector(&mut self.unbuilt, sector).fields;
                    fields.set(colour_key, Value::Integer(rgb));
                    fields.set(height_key, Value::Integer(args.integer(5)));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn sides(&mut self, id: i32, face: Face) -> Vec<SideId> {
        let lines = self.lines(id);
        lines.into_iter().filter_map(|line| Some(self.world.map().lines[line].facing(face)?.side)).collect()
    }

    fn recolour(&mut self, tag: i32, change: impl Fn(Colormap) -> Colormap) {
        self.sectors(tag).into_iter().for_each(|sector| self.world.script_colormap(&mut self.unbuilt, sector, &change));
    }

    /// A value that is not finite leaves its field as it is.
    fn set_sector_fields(&mut self, tag: i32, keys: [&str; 2], values: [f64; 2]) {
        for sector in self.sectors(tag) {
            let fields = &mut self.world.script_sector(&mut self.unbuilt, sector).fields;
            let finite = keys.into_iter().zip(values).filter(|(_, value)| value.is_finite());
            finite.for_each(|(key, value)| fields.set(key, Value::Number(value)));
        }
    }

    /// UDMF's scale is the inverse of a special's.
    fn enlarge_flats(&mut self, tag: i32, kind: PlaneKind, factors: [f64; 2]) {
        self.set_sector_fields(tag, FlatKeys::of(kind).scale, factors.map(f64::recip));
    }

    fn scroll_flats(&mut self, tag: i32, kind: PlaneKind, eastward_and_northward: DVec2) {
        let velocity = eastward_and_northward * DVec2::new(-1.0, 1.0) / FLAT_SCROLL_UNIT;
        for sector in self.sectors(tag) {
            self.world.script_scroller(&mut self.unbuilt, ScrollTarget::Flat(sector, kind), velocity);
        }
    }

    fn scroll_walls(&mut self, id: i32, face: Face, parts: i32, velocity: DVec2) {
        for line in self.lines(id) {
            for slot in slots_in(parts) {
                self.world.script_scroller(&mut self.unbuilt, ScrollTarget::Wall(line, face, slot), velocity);
            }
        }
    }

    /// In the game a part's offset includes that of its side.
    fn place_textures(&mut self, special: i32, [id, x, y, face, flags]: [i32; 5]) {
        for side in self.sides(id, face_numbered(face)) {
            let side = self.world.script_side(&mut self.unbuilt, side);
            for keys in slots_in(flags).map(PartKeys::of) {
                for (axis, given) in [x, y].into_iter().enumerate().filter(|(_, given)| *given != NO_CHANGE) {
                    let is_scale = special == LINE_SET_TEXTURE_SCALE;
                    let key = if is_scale { keys.scale[axis] } else { keys.offset[axis] };
                    let old = side.fields.number(key);
                    let value = match (is_scale, flags & IS_RELATIVE != 0) {
                        (true, true) => old.unwrap_or(1.0) * from_fixed(given),
                        (true, false) => from_fixed(given),
                        (false, true) => old.unwrap_or(0.0) + from_fixed(given),
                        (false, false) => from_fixed(given) - side.offset[axis],
                    };
                    side.fields.set(key, Value::Number(value));
                }
            }
        }
    }

    /// `spared` has a bit for each of lower, middle and upper textures, floors and ceilings.
    fn replace_pictures(&mut self, old: &Name, new: &Name, spared: i32) {
        let map = self.world.map();
        self.cost += (map.sides.len() + map.sectors.len()) / 4;
        let slots = [(1, Slot::Lower), (2, Slot::Middle), (4, Slot::Upper)];
        for slot in slots.into_iter().filter(|(bit, _)| spared & bit == 0).map(|(_, slot)| slot) {
            for side in self.world.map().sides.ids() {
                if self.world.map().sides[side].texture(slot) == Some(old) {
                    self.world.script_side(&mut self.unbuilt, side).set_texture(slot, picture_named(new.clone()));
                }
            }
        }
        for kind in [(8, Floor), (16, Ceiling)].into_iter().filter(|(bit, _)| spared & bit == 0).map(|(_, kind)| kind) {
            for sector in self.world.map().sectors.ids() {
                if self.world.map().sectors[sector].flat(kind) == Some(old) {
                    self.world.script_sector(&mut self.unbuilt, sector).set_flat(kind, picture_named(new.clone()));
                }
            }
        }
    }
}
