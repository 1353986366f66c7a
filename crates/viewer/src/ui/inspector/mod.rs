//! The inspector: what is selected, why it looks as it does, and fields to try changes with.

mod action;
mod common;
mod diagram;
mod edges;
mod fields;
mod line;
mod sector;
mod thing;

use egui::{RichText, ScrollArea, Ui};

use self::common::Inspector;
use super::{
    context::PanelContext,
    previews::Previews,
    theme,
    widgets::{paragraph, right_aligned},
};
use crate::workbench::{Command, Document, Tab, Target, Workbench};

const MOST_PROBLEMS: usize = 4;

pub(super) fn show<'b>(
    ui: &mut Ui,
    cx: &mut PanelContext<'b>,
    document: &'b Document,
    previews: &mut Previews,
    target: Target,
) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(target.name()).heading().color(theme::SELECTED));
        right_aligned(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            cx.button(ui, "×", Command::Deselect);
            cx.button(ui, "Fly there", Command::Visit);
            cx.button(ui, "Back", Command::Back);
        });
    });
    if let others @ 1.. = cx.bench.selection.others().len() {
        paragraph(
            ui,
            RichText::new(format!("and {others} more. A change here is made in all.")).color(theme::SELECTED),
        );
    }
    for (kind, opening) in cx.bench.selection.way() {
        cx.links(ui, &format!("seen through the {} at", kind.name()), [*opening]);
    }
    let mut inspector = Inspector { cx, document, world: &document.scene.world, map: document.map(), previews, target };
    ScrollArea::vertical().id_salt(target.name()).auto_shrink(false).show(ui, |ui| {
        problems(ui, inspector.cx.bench, document, target);
        match target {
            Target::Line { line, face, part, control } => inspector.line(ui, line, face, part, control),
            Target::Sector { sector, plane_kind, control } => inspector.sector(ui, sector, plane_kind, control),
            Target::Thing(thing) => inspector.thing(ui, thing),
        }
    });
}

fn problems(ui: &mut Ui, bench: &Workbench, document: &Document, target: Target) {
    let own = document.problems().iter().filter(|problem| match target {
        Target::Line { line, .. } => problem.lines.contains(&line),
        Target::Sector { sector, .. } => problem.sectors.contains(&sector),
        Target::Thing(thing) => problem.things.contains(&thing),
    });
    // The one that the problems panel spells out is not repeated.
    let spelt_out = bench.selection.problem.as_ref().filter(|_| bench.tab == Some(Tab::Problems));
    for problem in own.filter(|problem| Some(*problem) != spelt_out).take(MOST_PROBLEMS) {
        let text = match &problem.remedy {
            Some(remedy) => format!("{}; {remedy}", problem.message),
            None => problem.message.clone(),
        };
        paragraph(ui, RichText::new(text).color(theme::of_severity(problem.check.severity)));
    }
}
