//! Taking the camera to a place.

use glam::DVec2;
use wadscope_geometry::Viewpoint;
use wadscope_wad::Problem;

use super::{
    Workbench,
    input::Scroll,
    settings::{Bookmark, Preferences},
    target::Target,
};

impl Workbench {
    /// Zooms the overhead map, or sets the speed of flight.
    pub(super) fn scroll(&mut self, scroll: Scroll, pixel: DVec2) {
        let preferences = &mut self.settings.preferences;
        match &mut self.viewport.overhead {
            Some(overhead) => overhead.zoom(scroll.factor(), pixel, self.viewport.size),
            None => *preferences = Preferences { speed: preferences.speed * scroll.factor(), ..*preferences }.clamped(),
        }
    }

    /// A walker would fall out of a chosen view, so this always ends in flight.
    fn fly_to(&mut self, viewpoint: Viewpoint) {
        self.viewport.viewpoint = viewpoint;
        if let Some(document) = &mut self.document {
            document.scene.simulation.walker = None;
        }
    }

    pub(super) fn go_to(&mut self, viewpoint: Viewpoint) {
        self.viewport.overhead = None;
        self.fly_to(viewpoint);
    }

    pub(super) fn visit(&mut self, target: Target) {
        let Some(world) = self.world() else { return };
        let viewpoint = target.viewpoint(world);
        self.viewport.centre_overhead_on(target.position(world));
        self.fly_to(viewpoint);
        self.selection.set(Some(target));
    }

    pub(super) fn show_problem(&mut self, problem: Problem) {
        if let Some(viewpoint) = self.world().and_then(|world| Viewpoint::of_problem(world, &problem))
            && let Some(position) = problem.at
        {
            self.viewport.centre_overhead_on(position);
            self.fly_to(viewpoint);
        }
        if let Some(document) = &self.document {
            self.selection.show_problem(document.world(), problem);
        }
    }

    pub(super) fn add_bookmark(&mut self, name: String) {
        let Some(document) = &self.document else { return };
        self.messages.status = format!("Bookmarked {name}");
        let bookmark = Bookmark::new(name, document.file.as_deref(), &document.map().name, self.viewport.viewpoint);
        self.messages.report_failure(self.settings.add_bookmark(bookmark));
    }
}
