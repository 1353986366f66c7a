//! Carrying out commands, and saying which are on and which can be given.

use super::{Action, Command, Destination, Dialog, Order, Overhead, Purpose, Workbench};
use crate::scene::white_light;

const LAMP_RADIUS: f64 = 320.0;

impl Workbench {
    /// `None` for a command that is not a switch.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Show(tab) => self.tab == Some(tab),
            Command::Highlight => self.preferences.highlight,
            Command::Overhead => self.overhead.is_some(),
            Command::FullBright => self.style.full_bright,
            Command::Shade(shading) => self.style.shading == shading,
            Command::Toggle(layer) => !self.style.hides(layer),
            Command::Walk => self.document.as_ref().is_some_and(|document| document.scene.simulation.walker.is_some()),
            Command::LockMouse => self.is_mouse_locked,
            Command::Pause => self.clock.is_paused,
            Command::AlwaysAnimate => self.preferences.always_animate,
            Command::Console => self.console.is_open,
            _ => return None,
        })
    }

    pub(crate) fn can(&self, command: Command) -> bool {
        let Some(document) = &self.document else { return matches!(command, Command::Quit | Command::Help) };
        match command {
            Command::Undo | Command::CopyChanges => self.edits.can_undo(),
            Command::Redo => self.edits.can_redo(),
            Command::Deselect => self.selection.current().is_some() || self.problem.is_some(),
            Command::Visit => self.selection.current().is_some(),
            Command::Back => self.selection.can_go_back(),
            Command::Forward => self.selection.can_go_forward(),
            Command::NextMap | Command::PreviousMap => document.maps.len() > 1,
            Command::LockMouse | Command::Fire => self.overhead.is_none(),
            Command::ClearLamps => !document.scene.simulation.lamps.is_empty(),
            Command::Choose(Purpose::MoreFiles | Purpose::Base) => !document.order.sources.is_demo(),
            Command::RunArchiveScripts => {
                document.has_archive_scripts
                    && !document.order.setup.run_archive_scripts
                    && !document.order.sources.is_demo()
            }
            Command::StopScripts => document.runs_user_scripts,
            _ => true,
        }
    }

    pub(super) fn perform(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        let flip = |switch: &mut bool| *switch = !*switch;
        match command {
            Command::Choose(purpose) => self.choose(purpose),
            Command::OpenDemo => self.open(Order::default()),
            Command::Reload => self.reload(),
            Command::Screenshot => self.capture(self.size, Destination::Numbered),
            Command::CopyPicture => self.capture(self.size, Destination::Clipboard),
            Command::ExportPicture => {
                let path = self.shot_folder.join(format!("{}.png", self.file_stem())).display().to_string();
                self.dialog = Some(Dialog::Export { path, size: self.size });
            }
            Command::CopyInvocation => {
                self.caption(&self.camera()).into_iter().for_each(|caption| self.apply(Action::Copy(caption.command)))
            }
            Command::Quit => self.exit = Some(Ok(())),

            Command::Undo | Command::Redo => {
                let step = if command == Command::Undo { super::Edits::undo } else { super::Edits::redo };
                self.document.iter_mut().for_each(|document| step(&mut self.edits, &mut document.scene.world));
                self.recheck();
            }
            Command::CopyChanges => self.apply(Action::Copy(self.edits.as_udmf())),
            Command::Deselect => {
                self.selection.set(None);
                self.problem = None;
            }
            Command::Back => self.selection.back(),
            Command::Forward => self.selection.forward(),
            Command::Visit => self.selection.current().into_iter().for_each(|target| self.visit(target)),
            Command::Show(tab) => self.tab = (self.tab != Some(tab)).then_some(tab),

            Command::Highlight => flip(&mut self.preferences.highlight),
            Command::FullBright => flip(&mut self.style.full_bright),
            Command::Shade(shading) => self.style.shading = shading,
            Command::Toggle(layer) => self.style.toggle(layer),
            Command::Overhead => {
                self.overhead =
                    self.world().filter(|_| self.overhead.is_none()).map(|world| Overhead::of_whole(world, self.size));
                self.is_mouse_locked = false;
            }

            Command::Walk => self.toggle_walking(),
            Command::LockMouse => flip(&mut self.is_mouse_locked),
            Command::Start => {
                self.world().map(|world| world.start()).into_iter().for_each(|start| self.apply(Action::GoTo(start)))
            }
            Command::NextMap => self.turn_page(1),
            Command::PreviousMap => self.turn_page(-1),
            Command::Bookmark => self.dialog = Some(Dialog::Bookmark { name: String::new() }),

            Command::Fire => self.fire(),
            Command::Use => self.use_line(),
            Command::Lamp => self.document.iter_mut().for_each(|document| {
                document.scene.simulation.lamps.push(white_light(self.viewpoint.eye, LAMP_RADIUS))
            }),
            Command::ClearLamps => {
                self.document.iter_mut().for_each(|document| document.scene.simulation.lamps.clear())
            }
            Command::Pause => flip(&mut self.clock.is_paused),
            Command::Step => {
                (self.clock.is_paused, self.clock.fraction) = (true, 1.0);
                self.tic();
            }
            Command::Reset => self.reset(),
            Command::AlwaysAnimate => flip(&mut self.preferences.always_animate),

            Command::Console => flip(&mut self.console.is_open),
            Command::RunArchiveScripts => self.amend(|order| order.setup.run_archive_scripts = true),
            Command::StopScripts => self.amend(|order| order.setup = Default::default()),
            Command::Help => self.dialog = (self.dialog != Some(Dialog::Keys)).then_some(Dialog::Keys),
        }
    }

    fn turn_page(&mut self, by: isize) {
        let maps = self.document.as_ref().map(|document| document.maps.clone()).unwrap_or_default();
        self.amend(|order| {
            let current = maps.iter().position(|name| order.map.as_deref() == Some(name)).unwrap_or(0);
            order.map = Some(maps[(current as isize + by).rem_euclid(maps.len() as isize) as usize].to_string());
        });
    }

    fn reset(&mut self) {
        let Some(scene) = self.document.as_mut().map(|document| &mut document.scene) else { return };
        // Only the file knows what a script has overwritten.
        if scene.scripts().is_some() {
            return self.reload();
        }
        scene.simulation.reset(&mut scene.world);
        self.edits.reassert(&mut scene.world);
        self.clock.fraction = 1.0;
    }
}
