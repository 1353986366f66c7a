//! Selecting surfaces, and changing all that are selected.

use wadscope_geometry::World;

use super::{
    Workbench,
    batch::{self, CopiedTextures},
    command::Direction,
    edits::{Batch, Gesture},
    held_keys::HeldKey,
    selection::Selection,
    target::Target,
};
use crate::export::counted;

/// In texels, while Shift is held.
const LONG_NUDGE: f64 = 8.0;

impl Workbench {
    pub(super) fn select_more(&mut self, more_like: fn(&World, Target) -> Vec<Target>) {
        let (Some(world), Some(target)) = (self.world(), self.selection.current()) else { return };
        let more = more_like(world, target);
        // The floor that only said which room is no part of the result.
        if !more.is_empty() && !more.contains(&target) {
            self.selection.toggle(target);
        }
        self.selection.extend(more);
        self.messages.status = format!("{} selected", counted(self.selection.all().count(), "surface"));
    }

    /// Returns whether anything has changed.
    pub(super) fn edit(&mut self, gesture: Option<Gesture>, batch: impl FnOnce(&World, &Selection) -> Batch) -> bool {
        let Some(document) = &mut self.document else { return false };
        let batch = batch(document.world(), &self.selection);
        document.edit(&batch, gesture)
    }

    pub(super) fn copy_textures(&mut self) {
        let (Some(world), Some(target)) = (self.world(), self.selection.current()) else { return };
        let Some(copied) = CopiedTextures::of(world, target) else { return };
        self.copied = Some(copied);
        self.messages.status = format!("Copied the textures of {}", target.name().to_lowercase());
    }

    pub(super) fn paste_textures(&mut self) {
        let (Some(world), Some(copied)) = (self.world(), &self.copied) else { return };
        let batch = copied.pasted_on(world, &self.selection);
        let outcome = if batch.is_empty() { "Walls are pasted on walls, and flats on flats" } else { "Pasted" };
        self.messages.status = outcome.into();
        self.edit(None, |_, _| batch);
    }

    pub(super) fn nudge(&mut self, direction: Direction) {
        let step = direction.vector() * if self.input.keys.is_held(HeldKey::Run) { LONG_NUDGE } else { 1.0 };
        let viewpoint = self.camera().viewpoint;
        if !self.edit(Some(Gesture::Nudge), |world, selection| batch::nudge(world, selection, &viewpoint, step)) {
            self.messages.status = "Only walls, edges and the flats of a UDMF map have offsets".into();
        }
    }

    pub(super) fn end_drag(&mut self) {
        if let Some(document) = &mut self.document {
            document.end_drag();
        }
        self.messages.report_failure(self.settings.save_preferences());
    }
}
