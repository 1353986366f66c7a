//! One change to all that is selected: the fields that it sets, and their values.

use glam::{DVec2, DVec3};
use wadscope_geometry::{Part, Viewpoint, World};
use wadscope_wad::{EdgeSlot, Element, Format, Name, Slot, Value};

use super::{
    edits::{Batch, Field},
    selection::Selection,
    target::Target,
    texture_slot::TextureSlot,
};

/// `field` is one of the inspected target's. The others get the value in their own fields of that name, except that the
/// texture which was clicked stands for whichever each of them shows.
pub(super) fn set_field(world: &World, selection: &Selection, field: Field, value: &Value) -> Batch {
    let shown = selection.current().map(|target| target.shown_slots(world)).unwrap_or_default();
    let slot = TextureSlot::all().find(|slot| slot.key() == field.key);
    let counterparts = |target: Target| match (slot, target, field.element) {
        (Some(slot), ..) => {
            let is_shown = !matches!(slot, TextureSlot::Edge(_)) && shown.contains(&slot);
            texture_fields(world, target, Some(slot).filter(|_| !is_shown), slot)
        }
        (None, Target::Line { line, face, .. }, Element::Side(_)) => {
            let own_side = world.map().lines[line].facing(face).map(|facing| facing.side);
            let side = if field.key.starts_with("edge_") { target.textured_side(world) } else { own_side };
            side.map(|side| Field::of_side(side, &field.key)).into_iter().collect()
        }
        (None, Target::Sector { sector, .. }, Element::Sector(_)) => vec![Field::of_sector(sector, &field.key)],
        _ => Vec::new(),
    };
    let mut batch: Batch = selection.others().flat_map(counterparts).map(|field| (field, value.clone())).collect();
    batch.insert(field, value.clone());
    batch
}

/// Puts a picture, or none, in one slot of each target. Without a `slot`, it replaces what each of them shows.
pub(super) fn set_texture(
    world: &World,
    selection: &Selection,
    slot: Option<TextureSlot>,
    name: Option<&Name>,
) -> Batch {
    let inspected = selection.current().and_then(|target| target.shown_slots(world).first().copied());
    let like = inspected.unwrap_or(TextureSlot::Wall(Slot::Middle));
    let fields = selection.all().flat_map(|target| texture_fields(world, target, slot, like));
    fields.map(|field| (field, name_or_none(name))).collect()
}

/// That of `slot`, or else those of the slots that the target shows, if they take the same kind of picture as `like`.
fn texture_fields(world: &World, target: Target, slot: Option<TextureSlot>, like: TextureSlot) -> Vec<Field> {
    let shown = || target.shown_slots(world).into_iter().filter(|shown| shown.usage() == like.usage()).collect();
    let slots: Vec<_> = slot.map_or_else(shown, |slot| vec![slot]);
    slots.into_iter().filter_map(|slot| target.texture_field(world, slot)).collect()
}

fn name_or_none(name: Option<&Name>) -> Value {
    Value::text(name.map_or("-", Name::as_str))
}

/// Moves each picture by some texels, rightwards and upwards as it is seen from `viewpoint`.
pub(super) fn nudge(world: &World, selection: &Selection, viewpoint: &Viewpoint, step: DVec2) -> Batch {
    let offsets = |target: Target| -> Option<[(Field, f64); 2]> {
        let (element, keys, change) = match target {
            Target::Line { part, .. } => {
                let prefix =
                    if let Some(Part::Edge(slot)) = part { format!("edge_{}_", slot.name()) } else { String::new() };
                let keys = ["offsetx", "offsety"].map(|key| format!("{prefix}{key}"));
                (Element::Side(target.textured_side(world)?), keys, DVec2::new(-step.x, step.y))
            }
            // The binary formats have no such fields.
            Target::Sector { plane_kind, .. } if world.map().format == Format::Udmf => {
                let keys = ["x", "y"].map(|axis| format!("{axis}panning{}", plane_kind.name()));
                let upwards = viewpoint.heading() * plane_kind.inward();
                let way = (viewpoint.right() * step.x + upwards * step.y).extend(0.0);
                let flat = target.surfaces(world).next()?;
                let on_picture = flat.uv(way) - flat.uv(DVec3::ZERO);
                (Element::Sector(target.textured_sector(world)?), keys, -nearest_axis(on_picture) * step.length())
            }
            _ => return None,
        };
        let [across, down] = keys.map(|key| Field { element, key });
        Some([(across, change.x), (down, change.y)])
    };
    let moved = |(field, change): (Field, f64)| {
        let offset = field.authored_value(world).and_then(|value| value.number()).unwrap_or(0.0);
        (field, Value::Number(offset + change))
    };
    selection.all().filter_map(offsets).flatten().filter(|(_, change)| *change != 0.0).map(moved).collect()
}

fn nearest_axis(way: DVec2) -> DVec2 {
    if way.x.abs() >= way.y.abs() { DVec2::X * way.x.signum() } else { DVec2::Y * way.y.signum() }
}

/// What Copy has taken from a side or a flat. It names pictures, so it can be pasted in another map.
pub(crate) enum CopiedTextures {
    Side {
        /// Those that were seen. The one that was clicked is first.
        textures: Vec<(Slot, Name)>,
        /// Every setting of all four, by its UDMF name.
        edges: Vec<(String, Value)>,
    },
    Flat(Option<Name>),
}

impl CopiedTextures {
    pub(super) fn of(world: &World, target: Target) -> Option<Self> {
        if let Target::Sector { plane_kind, .. } = target {
            target.textured_sector(world)?;
            return Some(Self::Flat(target.texture(world, TextureSlot::Flat(plane_kind))));
        }
        let side = world.authored().side(target.textured_side(world)?);
        let named = |slot: Slot| Some((slot, target.texture(world, TextureSlot::Wall(slot))?));
        let settings = |slot: EdgeSlot| {
            side.edge(slot).settings().map(|(setting, value)| (format!("edge_{}_{setting}", slot.name()), value))
        };
        Some(Self::Side {
            textures: wall_slots(world, target).filter_map(named).collect(),
            edges: EdgeSlot::ALL.into_iter().flat_map(settings).collect(),
        })
    }

    /// A wall takes the texture of its own slot if that was copied, and else the one that was clicked. So pasting opens
    /// no hole, and hangs no middle texture across a doorway.
    pub(super) fn pasted_on(&self, world: &World, selection: &Selection) -> Batch {
        let mut batch = Batch::new();
        for target in selection.all() {
            match (self, target) {
                (Self::Flat(name), Target::Sector { plane_kind, .. }) => {
                    let field = target.texture_field(world, TextureSlot::Flat(plane_kind));
                    batch.extend(field.map(|field| (field, name_or_none(name.as_ref()))));
                }
                (Self::Side { textures, edges }, Target::Line { .. }) => {
                    let Some(side) = target.textured_side(world) else { continue };
                    batch.extend(edges.iter().map(|(key, value)| (Field::of_side(side, key), value.clone())));
                    batch.extend(wall_slots(world, target).filter_map(|slot| {
                        let (_, name) = textures.iter().find(|(copied, _)| *copied == slot).or(textures.first())?;
                        Some((target.texture_field(world, TextureSlot::Wall(slot))?, Value::text(name)))
                    }));
                }
                _ => {}
            }
        }
        batch
    }
}

/// The slot that was clicked, and then those that close the side's gaps.
fn wall_slots(world: &World, target: Target) -> impl Iterator<Item = Slot> + use<> {
    let clicked = if let Target::Line { part: Some(Part::Wall(slot)), .. } = target { Some(slot) } else { None };
    clicked.into_iter().chain(target.solid_slots(world))
}
