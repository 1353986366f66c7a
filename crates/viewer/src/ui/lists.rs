//! The left panel's tabs, and its lists of maps, finds and changes.

use egui::{RichText, TextEdit, Ui};
use wadscope_geometry::{World, line_special_name, sector_type_name};
use wadscope_wad::Slot;

use super::{
    Desk,
    widgets::{ROW, aside, counted, long_list, row},
};
use crate::workbench::{Action, By, Command, Document, Knob, Tab, Target};

pub(super) fn tabs(ui: &mut Ui, desk: &mut Desk) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for tab in [Tab::Maps, Tab::Problems, Tab::Find, Tab::Changes] {
            let button = ui.selectable_label(desk.bench.tab == Some(tab), format!("{tab:?}"));
            desk.ask_if(&button, || Action::Do(Command::Show(tab)));
        }
        if let Some(open) = desk.bench.tab {
            super::widgets::at_right(ui, |ui| desk.button(ui, "×", Command::Show(open)));
        }
    });
    ui.separator();
}

/// A few words that tell a target from its neighbours.
pub(super) fn summary(world: &World, target: Target) -> String {
    let map = world.map();
    let parts = match target {
        Target::Line { part: Some(part), .. } => {
            vec![
                Some(part.name().into()),
                target.surfaces(world).find_map(|surface| surface.name.as_deref()).map(String::from),
            ]
        }
        Target::Line { line, face, .. } => {
            let special = Some(map.lines[line].special)
                .filter(|special| *special != 0)
                .and_then(|special| line_special_name(map, special));
            let textures = Slot::ALL.map(|slot| Some(map.side(line, face)?.texture(slot)?.to_string()));
            [special].into_iter().chain(textures).collect()
        }
        Target::Sector { sector, level, control: None } => {
            let sector = &map.sectors[sector];
            let kind = sector_type_name(map, sector.special).filter(|_| sector.special != 0);
            vec![Some(level.name().into()), sector.flat(level).map(|name| name.to_string()), kind]
        }
        Target::Sector { .. } => {
            vec![target.surfaces(world).find_map(|surface| surface.name.as_deref()).map(String::from)]
        }
        Target::Thing(thing) => {
            vec![Some(world.thing_name(thing).map_or_else(|| format!("type {}", map.things[thing].kind), String::from))]
        }
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn maps(ui: &mut Ui, desk: &mut Desk, document: &Document) {
    let map = document.map();
    let sizes = [(map.lines.len(), "line"), (map.sectors.len(), "sector"), (map.things.len(), "thing")]
        .map(|(number, noun)| counted(number, noun));
    aside(ui, format!("{} is a {} map for {}: {}", map.name, map.format.name(), map.game.name(), sizes.join(", ")));
    long_list(ui, "maps", document.maps.len(), ROW, |ui, index| {
        let name = &document.maps[index];
        desk.ask_if(&row(ui, *name == map.name, name.as_str(), ""), || Action::OpenMap(name.to_string()));
    });
}

#[derive(Default)]
pub(super) struct Search {
    /// The tab has just been opened, so typing should start at once.
    pub(super) is_fresh: bool,
    query: String,
    by: Option<By>,
    /// The query, the kind and the load that `found` is for.
    answered: (String, Option<By>, u64),
    found: Vec<(By, Target)>,
}

impl Search {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, document: &Document) {
        let field = ui.add(
            TextEdit::singleline(&mut self.query)
                .hint_text("Number, tag, texture or special")
                .desired_width(f32::INFINITY),
        );
        if std::mem::take(&mut self.is_fresh) {
            field.request_focus();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.by, None, "any");
            By::ALL.into_iter().for_each(|by| _ = ui.selectable_value(&mut self.by, Some(by), by.name()));
        });
        let (world, question) = (&document.scene.world, (self.query.clone(), self.by, document.number));
        if self.answered != question {
            let kinds = By::ALL.into_iter().filter(|by| self.by.is_none_or(|wanted| wanted == *by));
            self.found =
                kinds.flat_map(|by| by.find(world, &self.query).into_iter().map(move |target| (by, target))).collect();
            self.answered = question;
        }
        if let Some((_, first)) =
            self.found.first().filter(|_| field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)))
        {
            desk.ask(Action::Visit(*first));
        }
        ui.weak(if self.query.trim().is_empty() { String::new() } else { format!("{} found", self.found.len()) });
        long_list(ui, "found", self.found.len(), ROW, |ui, index| {
            let (by, target) = self.found[index];
            let detail = format!("by {}: {}", by.name(), summary(world, target));
            desk.ask_if(&row(ui, desk.bench.selection.current() == Some(target), target.name(), detail), || {
                Action::Visit(target)
            });
        });
    }
}

pub(super) fn changes(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        desk.button(ui, "Undo", Command::Undo);
        desk.button(ui, "Redo", Command::Redo);
        desk.button(ui, "Copy as UDMF", Command::CopyChanges);
    });
    aside(
        ui,
        "Drag a number in the inspector to try a change. Your file is never written: copy what you like into your editor.",
    );
    let edits = desk.bench.edits.net();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for edits in edits.chunk_by(|a, b| a.knob.owner() == b.knob.owner()) {
            ui.add_space(4.0);
            match edits[0].knob {
                Knob::Sector(sector, _) => desk.link(ui, Target::sector(sector)),
                knob => _ = ui.strong(knob.owner()),
            }
            for edit in edits {
                let text = RichText::new(format!("{} = {};", edit.knob.key(), edit.after)).monospace();
                ui.add(egui::Label::new(text).wrap()).on_hover_text(format!("The file has {}", edit.before));
            }
        }
    });
}
