//! Carrying out actions and commands, each by the parts of the workbench that it concerns.

use std::path::Path;

use glam::UVec2;
use wadscope_geometry::Viewpoint;

use super::{
    Workbench,
    actions::{Action, Dialog},
    batch::{self},
    command::{Command, FilePurpose, Tab},
    edits::Gesture,
    keeping::Departure,
    loader::LoadRequest,
    neighbours, play,
    requests::{Capture, Destination, FileQuestion, Request},
};
use crate::view::{
    camera::{Camera, Lens},
    style::AsGame,
};

impl Workbench {
    pub(crate) fn apply(&mut self, action: Action) {
        match action {
            Action::Do(command) if self.is_enabled(command) => self.perform(command),
            Action::Do(_) => {}
            Action::Select(target) => self.selection.set(target),
            // With Shift, a click on nothing keeps what has been selected so far.
            Action::Click { pixel, has_shift: true } => {
                return self.apply(Action::ToggleSelected(self.target_at(pixel)));
            }
            Action::Click { pixel, has_shift: false } => {
                let sighting = self.sighting_at(pixel);
                self.selection.set(sighting.as_ref().map(|seen| seen.target));
                self.selection.sighting = sighting;
            }
            Action::ToggleSelected(target) => target.into_iter().for_each(|target| self.selection.toggle(target)),
            Action::SelectAll(targets) => {
                self.selection.clear();
                self.selection.extend(targets);
            }
            Action::Visit(target) => self.visit(target),
            Action::ShowProblem(problem) => self.show_problem(problem),
            Action::GoTo(viewpoint) => self.go_to(viewpoint),
            Action::SetField(field, value) => _ = self.edit(Some(Gesture::Drag), |_, _| [(field, value)].into()),
            Action::SetFieldOfAll(field, value) => {
                self.edit(Some(Gesture::Drag), |world, selection| batch::set_field(world, selection, field, &value));
            }
            Action::BrowseTextures(slot) => {
                self.browsed_slot = slot;
                self.set_tab(Some(Tab::Textures));
            }
            Action::SetTexture(name) => {
                let slot = self.texture_slot();
                self.edit(None, |world, selection| batch::set_texture(world, selection, slot, name.as_ref()));
            }
            // This comes with nearly every frame, and moves nothing.
            Action::EndDrag => return self.end_drag(),
            Action::Activate(line) => {
                if let Some(document) = &mut self.document {
                    self.messages.status = play::activate(&mut document.scene, line);
                }
                self.collect_script_messages();
            }
            Action::Evaluate(input) => {
                self.console.add_input(&input);
                if let Some(document) = &mut self.document {
                    document.evaluate(&input, self.selection.current());
                }
                self.collect_script_messages();
            }
            Action::Open(request) => self.load(request),
            Action::OpenMap(name) => self.reload_with(|request| request.map = Some(name)),
            Action::DropFiles(paths) => self.open_dropped(paths),
            Action::FilesChosen(purpose, paths) => self.use_files(purpose, paths),
            Action::Copy(text) => self.requests.push(Request::CopyText(text)),
            Action::ExportPicture(path, size) => self.request_capture(size, Destination::File(path)),
            Action::SaveCopy(path, after) => self.save_copy(path, after),
            Action::DiscardChanges => self.discard_changes(),
            Action::AddBookmark(name) => self.add_bookmark(name),
            Action::RemoveBookmark(bookmark) => self.messages.report_failure(self.settings.remove_bookmark(&bookmark)),
            Action::SetStyle(style) => self.viewport.style = style,
            Action::SetPreferences(preferences) => self.settings.preferences = preferences.clamped(),
            Action::SetTab(tab) => self.set_tab(tab),
            Action::SetDialog(dialog) => self.set_dialog(dialog),
            Action::DismissAlert => self.messages.alert = None,
            Action::SetPointer(pointer) => self.input.pointer = pointer,
            Action::Scroll(scroll, pixel) => self.scroll(scroll, pixel),
            Action::Pan(pixels) => {
                if let Some(overhead) = &mut self.viewport.overhead {
                    overhead.drag(pixels);
                }
            }
            Action::StandAt(pixel) => {
                if let Some(viewpoint) = self.world().and_then(|world| self.viewport.standing_under(world, pixel)) {
                    self.go_to(viewpoint);
                }
            }
        }
        self.interpolate();
    }

    fn perform(&mut self, command: Command) {
        match command {
            Command::Quit => self.leave(Departure::Quit),
            Command::Help => self.set_dialog((self.dialog != Some(Dialog::Keys)).then_some(Dialog::Keys)),
            _ => self.perform_on_map(command),
        }
    }

    fn perform_on_map(&mut self, command: Command) {
        let Some(document) = &mut self.document else { return };
        let preferences = &mut self.settings.preferences;
        let eye = self.viewport.viewpoint.eye;
        match command {
            Command::Choose(purpose) => {
                let folder = document.file.as_deref().and_then(Path::parent).map(Path::to_owned);
                let name = match (purpose, &self.dialog) {
                    (FilePurpose::Copy, Some(Dialog::Save { path, .. })) => {
                        Path::new(path).file_name().unwrap_or_default().to_string_lossy().into()
                    }
                    _ => document.file_stem(),
                };
                self.requests.push(Request::ChooseFiles(FileQuestion { purpose, folder, name }));
            }
            Command::OpenDemo => self.load(LoadRequest::default()),
            Command::Reload => self.reload(),
            Command::Save => self.save_again(),
            Command::SaveAs => self.ask_where_to_save(),
            Command::Screenshot => self.request_capture(self.viewport.size, Destination::Numbered),
            Command::ExportPicture => {
                let path = self.exporter.in_shot_folder(&format!("{}.png", document.file_stem())).display().to_string();
                self.dialog = Some(Dialog::Export { path, size: self.viewport.size });
            }
            Command::CopyPicture => self.request_capture(self.viewport.size, Destination::Clipboard),
            Command::CopyCommandLine => self.copy_command_line(),

            Command::Undo => document.undo(),
            Command::Redo => document.redo(),
            Command::CopyChanges => self.requests.push(Request::CopyText(document.edits.as_udmf())),
            Command::FindMisalignment => {
                toggle(&mut self.checker.finds_misalignment);
                document.needs_check = true;
            }
            Command::CopyTextures => self.copy_textures(),
            Command::PasteTextures => self.paste_textures(),
            Command::Nudge(direction) => self.nudge(direction),
            Command::MarkLastSave => toggle(&mut self.marks_last_save),
            Command::SelectRoom => self.select_more(neighbours::walls_of_room),
            Command::SelectAlike => self.select_more(neighbours::joined_and_alike),
            Command::Deselect => {
                self.selection.clear();
                self.marks_last_save = false;
            }
            Command::Back => self.selection.back(),
            Command::Forward => self.selection.forward(),
            // Its key leads back to the text field, however often it is pressed.
            Command::Show(Tab::Find) => self.set_tab(Some(Tab::Find)),
            Command::Show(tab) => self.set_tab((self.tab != Some(tab)).then_some(tab)),

            Command::Overhead => {
                self.viewport.toggle_overhead(document.world());
                self.input.is_mouse_locked = false;
            }
            Command::ShadeReach => toggle(&mut self.viewport.shades_reach),
            Command::FullBright => toggle(&mut self.viewport.style.full_bright),
            Command::Highlight => toggle(&mut preferences.highlight),
            Command::Shade(shading) => self.viewport.style.shading = shading,
            Command::Toggle(layer) => self.viewport.style.toggle(layer),
            Command::AsGame(renderer) => self.toggle_as_game(renderer),

            Command::NextMap => self.open_map_after(1),
            Command::PreviousMap => self.open_map_after(-1),
            Command::Start => {
                let start = Viewpoint::at_start(document.world());
                self.go_to(start);
            }
            Command::Visit => {
                if let Some(target) = self.selection.current() {
                    self.visit(target);
                }
            }
            Command::Walk => {
                if let Some(status) = play::toggle_walking(&mut document.scene, eye) {
                    self.messages.status = status;
                }
            }
            Command::LockMouse => toggle(&mut self.input.is_mouse_locked),
            Command::Bookmark => self.dialog = Some(Dialog::Bookmark { name: String::new() }),

            Command::Fire => self.fire(),
            Command::Use => self.use_line(),
            Command::PlaceLight => play::place_light(&mut document.scene, eye),
            Command::ClearLights => document.scene.simulation.lamps.clear(),
            Command::Pause => toggle(&mut self.clock.is_paused),
            Command::Step => {
                self.clock.is_paused = true;
                self.clock.snap_to_tic();
                self.tic();
            }
            // Only loading them again starts scripts afresh.
            Command::Reset if document.scene.scripts().is_some() => self.reload(),
            Command::Reset => {
                document.reset();
                self.clock.snap_to_tic();
            }
            Command::AlwaysAnimate => toggle(&mut preferences.always_animate),

            Command::Console => toggle(&mut self.console.is_open),
            Command::RunArchiveScripts => self.reload_with(|request| request.setup.run_archive_scripts = true),
            Command::StopScripts => self.reload_with(|request| {
                request.setup.scripts.clear();
                request.setup.run_archive_scripts = false;
            }),
            Command::RunAcs => self.reload_with(|request| toggle(&mut request.setup.skips_acs)),
            Command::Quit | Command::Help => {}
        }
    }

    fn set_tab(&mut self, tab: Option<Tab>) {
        self.tab = tab;
        self.tab_requests = self.tab_requests.wrapping_add(1);
    }

    /// Closing the dialog for saving calls off whatever waited for its answer.
    fn set_dialog(&mut self, dialog: Option<Dialog>) {
        if !matches!(dialog, Some(Dialog::Save { .. })) {
            self.keeper.departure = None;
        }
        self.dialog = dialog;
    }

    /// Scripts follow the game's rules from their start, so the map is loaded again.
    fn toggle_as_game(&mut self, renderer: AsGame) {
        let style = &mut self.viewport.style;
        style.as_game = (style.as_game != Some(renderer)).then_some(renderer);
        self.reload();
    }

    fn use_line(&mut self) {
        let pointed = self.hovered().or_else(|| self.target_at(self.viewport.centre()));
        let Some(document) = &mut self.document else { return };
        self.messages.status = play::use_line(&mut document.scene, &self.viewport.viewpoint, pointed);
        self.collect_script_messages();
    }

    fn copy_command_line(&mut self) {
        let Some(document) = &self.document else { return };
        let caption = document.caption(&self.camera(), &self.shown_style());
        self.requests.push(Request::CopyText(caption.command));
    }

    /// A picture of another size shows as much from left to right as the window does.
    fn request_capture(&mut self, size: UVec2, destination: Destination) {
        let mut camera = self.camera();
        if let Lens::Parallel { pixels_per_unit } = &mut camera.lens {
            *pixels_per_unit *= f64::from(size.x) / f64::from(camera.size.x);
        }
        self.requests.push(Request::Capture(Capture { camera: Camera { size, ..camera }, destination }));
    }
}

fn toggle(switch: &mut bool) {
    *switch = !*switch;
}
