//! A thing.

use egui::Ui;
use wadscope_geometry::{Mode, ThingFilter};
use wadscope_wad::ThingId;

use super::common::{Inspector, fact, named, raw_fields, tags};
use crate::{ui::widgets::rounded, view::pictures::PictureSource, workbench::Target};

impl Inspector<'_, '_> {
    pub(super) fn thing(&mut self, ui: &mut Ui, id: ThingId) {
        let world = self.world;
        let thing = &self.map.things[id];
        let at = world.things().position(id);
        let sprite = world.things().billboard(id, self.cx.bench.viewport.viewpoint.eye);
        ui.horizontal_top(|ui| {
            self.thumbnail(ui, Some(PictureSource::of_look(sprite.look)));
            ui.vertical(|ui| {
                fact(ui, "type", named(thing.kind, world.things().name(id)));
                fact(
                    ui,
                    "at",
                    format!("{}, {}, {}, facing {}°", rounded(at.x), rounded(at.y), rounded(at.z), thing.angle),
                );
            });
        });
        self.cx.links(ui, "in", world.things().sector(id).map(Target::sector));
        tags(ui, thing.tags());
        if world.rules().has_skills {
            let admits = |skill, mode| ThingFilter { skill, mode }.admits(self.map, thing);
            let skills = (1..=5).filter(|skill| admits(Some(*skill), None));
            fact(ui, "skills", listed(skills));
            let modes = Mode::ALL.into_iter().filter(|mode| admits(None, Some(*mode)));
            fact(ui, "modes", listed(modes.map(Mode::name)));
        }
        ui.separator();
        raw_fields(ui, "Fields of the thing", thing.udmf_fields());
    }
}

fn listed(items: impl Iterator<Item: ToString>) -> String {
    let names: Vec<_> = items.map(|item| item.to_string()).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
