//! The texture browser. A click tries a picture on all that is selected.

mod thumbnails;

use egui::{Align2, FontId, Key, Rect, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2};
use wadscope_geometry::{World, pictures_used};
use wadscope_wad::{Format, Name, Usage};

use self::thumbnails::Thumbnails;
use super::{
    context::PanelContext,
    previews::paint_fitted,
    theme,
    widgets::{counted, note, paragraph, right_aligned, select_all, virtual_list},
};
use crate::workbench::{Action, Document, Target, TextureSlot};

const PICTURE: f32 = 64.0;
const CELL: Vec2 = vec2(PICTURE + 4.0, PICTURE + 20.0);

/// What the list depends on. It is not made again for an edit, so that no picture moves from under the pointer.
#[derive(Clone, PartialEq)]
struct Listing {
    /// Of the document.
    generation: u64,
    usage: Usage,
    filter: String,
}

struct Entry {
    name: Name,
    is_in_map: bool,
}

impl Listing {
    /// Those that the map uses come first.
    fn entries(&self, world: &World) -> Vec<Entry> {
        let textures = world.textures();
        let used = pictures_used(world.map(), world.info());
        let mut used: Vec<_> =
            used.into_iter().filter(|(usage, _)| *usage == self.usage).map(|(_, name)| name).collect();
        used.retain(|name| textures.id(self.usage, name).is_some());
        let mut others = textures.names(self.usage);
        // Only the ports that read these formats put flats on walls, and wall textures on floors.
        if world.map().format != Format::Doom {
            let mut mixed = textures.names(if self.usage == Usage::Wall { Usage::Flat } else { Usage::Wall });
            mixed.retain(|name| others.binary_search(name).is_err());
            others.extend(mixed);
        }
        others.retain(|name| used.binary_search(name).is_err() && !textures.means_none(name));

        let filter = self.filter.to_ascii_uppercase();
        let used = used.into_iter().map(|name| Entry { name, is_in_map: true });
        let all = used.chain(others.into_iter().map(|name| Entry { name, is_in_map: false }));
        all.filter(|entry| filter.split_whitespace().all(|word| entry.name.contains(word))).collect()
    }
}

#[derive(Default)]
pub(super) struct TextureBrowser {
    filter: String,
    listing: Option<Listing>,
    entries: Vec<Entry>,
    thumbnails: Thumbnails,
    /// The last request for a tab that has been answered by taking the keyboard.
    answered_request: u32,
}

impl TextureBrowser {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext, document: &Document) {
        let world = document.world();
        let target = cx.bench.selection.current().filter(|target| !matches!(target, Target::Thing(_)));
        let slot = target.and_then(|target| cx.bench.texture_slot().or(target.shown_slots(world).first().copied()));
        match target {
            Some(target) => slots(ui, cx, world, target),
            None => note(ui, "Select a wall or a flat to try a picture on it. Shift-click selects more."),
        }

        let field = TextEdit::singleline(&mut self.filter).hint_text("Part of a name").desired_width(f32::INFINITY);
        let field = ui.add(field);
        if std::mem::replace(&mut self.answered_request, cx.bench.tab_requests) != cx.bench.tab_requests {
            field.request_focus();
            select_all(&field, &self.filter);
        }
        let usage = slot.map_or(Usage::Wall, TextureSlot::usage);
        self.update(world, Listing { generation: document.generation, usage, filter: self.filter.clone() });
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && let Some(best) = self.best_match() {
            cx.emit(Action::SetTexture(Some(best.clone())));
        }

        let present = target.zip(slot).and_then(|(target, slot)| target.texture(world, slot));
        ui.horizontal(|ui| {
            let in_map = self.entries.iter().filter(|entry| entry.is_in_map).count();
            ui.colored_label(theme::LINK, format!("{in_map} in this map,"));
            ui.weak(counted(self.entries.len() - in_map, "other"));
            right_aligned(ui, |ui| {
                let button = ui.add_enabled(present.is_some(), egui::Button::new("No texture"));
                cx.on_click(&button, || Action::SetTexture(None));
            });
        });
        self.grid(ui, cx, world, usage, present.as_ref());
    }

    fn update(&mut self, world: &World, listing: Listing) {
        if self.listing.as_ref().is_none_or(|old| old.generation != listing.generation) {
            self.thumbnails = Thumbnails::default();
        }
        if self.listing.as_ref() != Some(&listing) {
            self.entries = listing.entries(world);
            self.listing = Some(listing);
        }
    }

    /// The one whose whole name was typed, or else the first.
    fn best_match(&self) -> Option<&Name> {
        let typed = Name::of_texture(self.filter.trim())?;
        let mut names = self.entries.iter().map(|entry| &entry.name);
        names.clone().find(|name| **name == typed).or(names.next())
    }

    fn grid(&mut self, ui: &mut Ui, cx: &mut PanelContext, world: &World, usage: Usage, present: Option<&Name>) {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let columns = (ui.available_width() / (CELL.x + 2.0)).max(1.0) as usize;
        let groups = self.entries.chunk_by(|a, b| a.is_in_map == b.is_in_map);
        let rows: Vec<_> = groups.flat_map(|group| group.chunks(columns)).collect();
        self.thumbnails.begin_frame();
        virtual_list(ui, "textures", rows.len(), CELL.y, |ui, index| {
            ui.horizontal(|ui| {
                for entry in rows[index] {
                    let thumbnail = self.thumbnails.get(ui.ctx(), world.textures(), usage, &entry.name);
                    let cell = cell(ui, entry, thumbnail, present == Some(&entry.name));
                    cx.on_click(&cell, || Action::SetTexture(Some(entry.name.clone())));
                }
            });
        });
    }
}

/// The choice of where a picture goes.
fn slots(ui: &mut Ui, cx: &mut PanelContext, world: &World, target: Target) {
    let chosen = cx.bench.texture_slot();
    let mut row = |caption: &str, slots: Vec<Option<TextureSlot>>| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.weak(caption);
            for slot in slots {
                let button = ui.selectable_label(slot == chosen, slot.map_or("as selected", TextureSlot::name));
                cx.on_click(&button, || Action::BrowseTextures(slot));
            }
        });
    };
    let of_kind = |is_of_kind: fn(&TextureSlot) -> bool| TextureSlot::all().filter(is_of_kind).map(Some);
    if matches!(target, Target::Sector { .. }) {
        row("Flat ", [None].into_iter().chain(of_kind(|slot| matches!(slot, TextureSlot::Flat(_)))).collect());
        return;
    }
    row("Wall ", [None].into_iter().chain(of_kind(|slot| matches!(slot, TextureSlot::Wall(_)))).collect());
    row("Edge ", of_kind(|slot| matches!(slot, TextureSlot::Edge(_))).collect());
    if matches!(chosen, Some(TextureSlot::Edge(_))) && world.map().format != Format::Udmf {
        paragraph(
            ui,
            egui::RichText::new("Edges can be tried here, but only UDMF can save them.").color(theme::WARNING),
        );
    }
}

fn cell(ui: &mut Ui, entry: &Entry, thumbnail: Option<&thumbnails::Thumbnail>, is_present: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(CELL, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_present, entry.name.as_str()));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 3, if response.hovered() { ui.visuals().selection.bg_fill } else { theme::INSET });
    if let Some(thumbnail) = thumbnail {
        paint_fitted(ui, &thumbnail.picture, Rect::from_min_size(rect.min + Vec2::splat(2.0), Vec2::splat(PICTURE)));
    }
    // Of a long name, the end says most.
    let name = entry.name.rsplit('/').next().unwrap_or_default();
    let colour = if entry.is_in_map { theme::LINK } else { theme::TEXT };
    painter.text(rect.left_bottom() + vec2(3.0, -3.0), Align2::LEFT_BOTTOM, name, FontId::monospace(11.5), colour);
    if is_present {
        painter.rect_stroke(rect, 3, Stroke::new(2.0, theme::SELECTED), StrokeKind::Inside);
    }
    response.on_hover_ui(|ui| {
        ui.monospace(entry.name.as_str());
        if let Some(thumbnail) = thumbnail {
            ui.weak(format!("{} × {} pixels", thumbnail.size.x, thumbnail.size.y));
        }
    })
}
