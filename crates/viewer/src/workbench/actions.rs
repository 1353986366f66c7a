//! What the panels ask of the workbench, beyond its commands.

use std::path::PathBuf;

use glam::{DVec2, UVec2};
use wadscope_geometry::{Viewpoint, Walker};
use wadscope_wad::{LineId, Problem, Value};

use super::{Bookmark, Command, Destination, Knob, Order, Preferences, Request, Target, Workbench, pilot};
use crate::view::style::Style;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Action {
    Do(Command),
    Select(Option<Target>),
    /// Selects it and flies there.
    Visit(Target),
    ShowProblem(Problem),
    GoTo(Viewpoint),
    Turn(Knob, Value),
    Activate(LineId),
    Evaluate(String),
    Open(Order),
    OpenMap(String),
    Copy(String),
    ExportPicture(PathBuf, UVec2),
    AddBookmark(String),
    RemoveBookmark(Bookmark),
    Restyle(Style),
    Prefer(Preferences),
    /// Notches of the wheel, with the pointer at a pixel.
    Wheel(f64, DVec2),
    /// Moves the overhead map by some pixels.
    Drag(DVec2),
    /// Leaves the overhead map for the place under a pixel.
    Descend(DVec2),
}

impl Workbench {
    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Do(command) => self.perform(command),
            Action::Select(target) => self.selection.set(target),
            Action::Visit(target) => self.visit(target),
            Action::ShowProblem(problem) => self.show_problem(problem),
            Action::GoTo(viewpoint) => {
                self.overhead = None;
                self.go_to(viewpoint);
            }
            Action::Turn(knob, value) => {
                if let Some(document) = &mut self.document {
                    self.edits.turn(&mut document.scene.world, knob, &value);
                }
            }
            Action::Activate(line) => self.activate(line),
            Action::Evaluate(input) => self.evaluate(&input),
            Action::Open(order) => self.open(order),
            Action::OpenMap(name) => self.amend(|order| order.map = Some(name)),
            Action::Copy(text) => {
                self.status = if text.contains('\n') { "Copied the changes".into() } else { format!("Copied {text}") };
                self.requests.push(Request::CopyText(text));
            }
            Action::ExportPicture(path, size) => self.capture(size, Destination::File(path)),
            Action::AddBookmark(name) => self.add_bookmark(name),
            Action::RemoveBookmark(bookmark) => {
                self.save(|settings| settings.bookmarks.retain(|other| *other != bookmark))
            }
            Action::Restyle(style) => self.style = style,
            Action::Prefer(preferences) => self.preferences = preferences.usable(),
            Action::Wheel(notches, pixel) => match &mut self.overhead {
                Some(overhead) => overhead.zoom(1.25f64.powf(notches), pixel, self.size),
                None => {
                    self.preferences =
                        Preferences { speed: self.preferences.speed * 1.25f64.powf(notches), ..self.preferences }
                            .usable()
                }
            },
            Action::Drag(pixels) => self.overhead.iter_mut().for_each(|overhead| overhead.drag(pixels)),
            Action::Descend(pixel) => self.descend(pixel),
        }
        self.present();
    }

    /// `counts` is the mouse's own motion, right and down.
    pub(crate) fn look(&mut self, counts: DVec2) {
        let Preferences { mouse_speed, invert_mouse, .. } = self.preferences;
        pilot::look(&mut self.viewpoint, counts * DVec2::new(1.0, if invert_mouse { -1.0 } else { 1.0 }) * mouse_speed);
    }

    /// Ends a drag: the next change is another step to undo, and what was put off until now is done.
    pub(crate) fn settle(&mut self) {
        if self.edits.settle() {
            self.recheck();
        }
        let (old, new) = (std::mem::replace(&mut self.settled, self.preferences), self.preferences);
        if old != new {
            self.save(|settings| {
                let stored = settings.preferences;
                // These two may have come from the command line, and are only kept once the user changes them.
                settings.preferences = Preferences {
                    fov: if new.fov == old.fov { stored.fov } else { new.fov },
                    filter: if new.filter == old.filter { stored.filter } else { new.filter },
                    ..new
                };
            });
        }
    }

    pub(super) fn recheck(&mut self) {
        if let Some(document) = &mut self.document {
            document.problems = document.scene.world.problems();
            document.is_lively = document.scene.world.is_lively();
            self.problem.take_if(|problem| !document.problems.contains(problem));
        }
    }

    /// A walker would fall out of a chosen view, so this is always a flight.
    pub(super) fn go_to(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
        self.document.iter_mut().for_each(|document| document.scene.simulation.walker = None);
    }

    /// Both views go there.
    fn travel(&mut self, viewpoint: Viewpoint, place: DVec2) {
        self.overhead.iter_mut().for_each(|overhead| overhead.centre = place);
        self.go_to(viewpoint);
    }

    pub(super) fn visit(&mut self, target: Target) {
        let Some(world) = self.world() else { return };
        self.travel(target.view(world), target.place(world));
        self.selection.set(Some(target));
    }

    fn show_problem(&mut self, problem: Problem) {
        if let Some((viewpoint, place)) = self.world().and_then(|world| world.view_of_problem(&problem)).zip(problem.at)
        {
            self.travel(viewpoint, place);
        }
        self.selection.set(Target::of_problem(&problem).next());
        self.problem = Some(problem);
    }

    fn descend(&mut self, pixel: DVec2) {
        let Some((overhead, world)) = self.overhead.zip(self.world()) else { return };
        let place = overhead.place(pixel, self.size);
        let eye = world.standing_at(place).unwrap_or(place.extend(self.viewpoint.eye.z));
        self.apply(Action::GoTo(Viewpoint { eye, pitch: 0.0, ..self.viewpoint }));
    }

    pub(super) fn toggle_walking(&mut self) {
        let Some(scene) = self.document.as_mut().map(|document| &mut document.scene) else { return };
        if scene.simulation.walker.take().is_none() {
            scene.simulation.walker = Walker::new(&scene.world, self.viewpoint.eye);
            if scene.simulation.walker.is_none() {
                self.status = "There is no room to stand here. Fly into the map first".into();
            }
        }
    }

    /// On foot, what is within reach; in flight, the line that is pointed at.
    pub(super) fn use_line(&mut self) {
        let pointed = self.hovered().or_else(|| self.target_at(self.size.as_dvec2() / 2.0));
        let Some(scene) = self.document.as_mut().map(|document| &mut document.scene) else { return };
        let line = match pointed {
            _ if scene.simulation.walker.is_some() => {
                match scene.simulation.press(&scene.world, self.viewpoint.heading()) {
                    Some(line) if scene.world.is_mover(line) => return,
                    line => line,
                }
            }
            Some(Target::Line { line, .. }) if scene.world.map().lines[line].special != 0 => Some(line),
            _ => None,
        };
        match line {
            Some(line) => self.activate(line),
            None => self.status = "There is nothing to use there".into(),
        }
    }

    fn activate(&mut self, line: LineId) {
        let Some(document) = &mut self.document else { return };
        self.status = match document.scene.activate(line) {
            true => format!("Activated line {line}"),
            false => format!("The special of line {line} moves no sector here and runs no hook"),
        };
        self.collect_messages();
    }

    fn add_bookmark(&mut self, name: String) {
        let Some(document) = &self.document else { return };
        let Viewpoint { eye, yaw, pitch } = self.viewpoint;
        let file = document.file.clone();
        let bookmark =
            Bookmark { name, file, map: document.map().name.to_string(), camera: [eye.x, eye.y, eye.z, yaw, pitch] };
        self.status = format!("Bookmarked {}", bookmark.name);
        self.save(|settings| settings.bookmarks.push(bookmark));
    }

    /// Those of the open map.
    pub(crate) fn bookmarks(&self) -> impl Iterator<Item = &Bookmark> {
        let place = self.document.as_ref().map(|document| (&document.file, document.map().name.as_str()));
        self.store.settings.bookmarks.iter().filter(move |bookmark| place == Some((&bookmark.file, &bookmark.map)))
    }
}
