//! What a line does, and what acts on a line or a sector.

use egui::{RichText, Ui};
use wadscope_geometry::{Explanation, Links, Simulation, line_special_name};
use wadscope_wad::{LineId, SectorId};

use super::common::{Inspector, fact, named, tags};
use crate::{
    ui::{
        theme,
        widgets::{note, paragraph},
    },
    workbench::{Action, Target},
};

/// SRB2's special that runs a Lua hook.
const CALL_LUA_FUNCTION: i32 = 443;
/// Of more specials that act on a sector, the rest are only linked.
const MOST_EXPLAINED: usize = 6;

impl Inspector<'_, '_> {
    pub(super) fn action(&mut self, ui: &mut Ui, id: LineId) {
        let line = &self.map.lines[id];
        if line.special != 0 {
            fact(ui, "special", named(line.special, line_special_name(self.map, line.special)));
        }
        if line.args != [0; 5] {
            fact(ui, "arguments", line.args.map(|arg| arg.to_string()).join(", "));
        }
        tags(ui, line.tags());
        if let Some(explanation) = Explanation::of_line(self.world, id) {
            paragraph(ui, RichText::new(explanation.text).color(theme::TARGET));
        } else if let Some(activation) = Explanation::activation(self.world, id) {
            note(ui, activation);
        }
        self.cx.links(ui, "acts on", Target::acted_on_by(self.world, id));
        self.cx.links(ui, "acted on by", Target::of_links(Links::to_line(self.world.model(), id)));
        if Simulation::can_activate(self.world, id)
            || (line.special == CALL_LUA_FUNCTION && self.document.scene.scripts().is_some())
        {
            self.cx.on_click(&ui.button("Activate"), || Action::Activate(id));
        }
    }

    pub(super) fn actions_on_sector(&mut self, ui: &mut Ui, id: SectorId) {
        let world = self.world;
        let mut links = Links::to_sector(world.model(), id);
        links.lines.retain(|line| !world.model().is_floor_3d_control(*line));
        links.lines.extend(Links::through_scripts_to(world, id));
        let of_lines = links.lines.iter().filter_map(|line| Explanation::of_line(world, *line));
        let of_things = links.things.iter().filter_map(|thing| {
            let thing = &self.map.things[*thing];
            Explanation::of_special(world, thing.special, thing.args)
        });
        let texts = of_lines.chain(of_things).map(|explained| explained.text);
        let mut texts: Vec<_> =
            texts.chain(Explanation::of_automatic_scripts(world, id)).take(MOST_EXPLAINED).collect();
        texts.dedup();
        self.cx.links(ui, "acted on by", Target::of_links(links));
        texts.into_iter().for_each(|text| paragraph(ui, RichText::new(text).color(theme::TARGET)));
    }
}
