//! A thing.

use egui::Ui;
use wadscope_geometry::{Mode, ThingFilter};
use wadscope_wad::{Dialect, ThingId};

use super::{Inspector, fact, named, raw_fields, tags};
use crate::{render::Source, ui::widgets::short, workbench::Target};

impl Inspector<'_, '_> {
    pub(super) fn thing(&mut self, ui: &mut Ui, id: ThingId) {
        let (world, thing, at) = (self.world, &self.map.things[id], self.world.thing_position(id));
        ui.horizontal_top(|ui| {
            self.thumbnail(ui, Some(Source::of_look(world.figure(id, self.desk.bench.viewpoint.eye).look)));
            ui.vertical(|ui| {
                fact(ui, "type", named(thing.kind, world.thing_name(id)));
                fact(ui, "at", format!("{}, {}, {}, facing {}°", short(at.x), short(at.y), short(at.z), thing.angle));
            });
        });
        self.desk.links(ui, "in", world.thing_sector(id).map(Target::sector));
        tags(ui, thing.tags());
        if self.map.dialect() != Dialect::Srb2 {
            let admits = |skill, mode| ThingFilter { skill, mode }.admits(self.map, thing);
            let listed = |names: Vec<String>| if names.is_empty() { "none".into() } else { names.join(", ") };
            fact(
                ui,
                "skills",
                listed((1..=5).filter(|skill| admits(Some(*skill), None)).map(|skill| skill.to_string()).collect()),
            );
            fact(
                ui,
                "modes",
                listed(
                    Mode::ALL
                        .into_iter()
                        .filter(|mode| admits(None, Some(*mode)))
                        .map(|mode| mode.name().into())
                        .collect(),
                ),
            );
        }
        ui.separator();
        raw_fields(ui, "Fields of the thing", thing.udmf_fields());
    }
}
