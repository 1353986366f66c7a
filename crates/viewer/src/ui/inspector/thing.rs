//! A thing.

use egui::Ui;
use wadscope_geometry::Mode;
use wadscope_wad::{ActorDef, ThingId};

use super::common::{Inspector, fact, named, raw_fields, tags};
use crate::{ui::widgets::rounded, view::pictures::PictureSource, workbench::Target};

impl Inspector<'_, '_> {
    pub(super) fn thing(&mut self, ui: &mut Ui, id: ThingId) {
        let world = self.world;
        let thing = &self.map.things[id];
        let at = world.things().position(id);
        let sprite = world.things().billboard(id, self.cx.bench.viewport.viewpoint.eye);
        ui.horizontal_top(|ui| {
            self.thumbnail(ui, Some(PictureSource::of_billboard(&sprite)));
            ui.vertical(|ui| {
                fact(ui, "type", named(thing.kind, world.things().name(id)));
                fact(
                    ui,
                    "at",
                    format!("{}, {}, {}, facing {}°", rounded(at.x), rounded(at.y), rounded(at.z), thing.angle),
                );
            });
        });
        if let Some(actor) = world.things().definition(id) {
            definition(ui, actor);
        }
        if let Some(flaw) = world.things().flaw(id) {
            ui.colored_label(ui.visuals().warn_fg_color, flaw);
        }
        self.cx.links(ui, "in", world.things().sector(id).map(Target::sector));
        tags(ui, thing.tags());
        if world.rules().has_skills {
            fact(ui, "skills", listed(world.things().skills(id)));
            fact(ui, "modes", listed(world.things().modes(id).map(Mode::name)));
        }
        ui.separator();
        raw_fields(ui, "Fields of the thing", thing.udmf_fields());
    }
}

fn definition(ui: &mut Ui, actor: &ActorDef) {
    fact(ui, "kind", actor.category.name());
    if actor.class.is_empty() {
        return;
    }
    fact(ui, "class", &actor.class);
    for (label, class) in [("replaces", &actor.replaces), ("spawns", &actor.spawns)] {
        class.iter().for_each(|class| fact(ui, label, class));
    }
    fact(ui, "defined in", actor.defined_at.as_ref().map_or("the game".into(), ToString::to_string));
    fact(ui, "size", format!("radius {}, height {}", rounded(actor.radius), rounded(actor.height)));
}

fn listed(items: impl Iterator<Item: ToString>) -> String {
    let names: Vec<_> = items.map(|item| item.to_string()).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
