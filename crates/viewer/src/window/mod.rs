//! The window: a thin shell that passes events to the workbench and draws when something has changed.

mod input;
mod keys;
mod screen;

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use glam::{DVec2, UVec2};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
    window::{Icon, Window, WindowId},
};

use self::{
    input::{Focus, InputHandler},
    screen::Screen,
};
use crate::{
    export::{DEFAULT_PICTURE_SIZE, printable},
    platform::{clipboard::Clipboard, dialogs},
    scene::resources::Resources,
    workbench::{Action, Capture, Command, Destination, Document, FilePurpose, Request, Startup, Workbench},
};

const ICON: &[u8] = include_bytes!("../../../../assets/icon.png");
/// A device that fails again this soon after it was made will not get better.
const RECOVERY_TIME: Duration = Duration::from_secs(3);

/// Runs until the window is closed. `size` is in pixels.
pub(crate) fn run(startup: Startup, size: Option<UVec2>) -> Result<()> {
    // A file that cannot be used is reported before any window shows.
    Resources::open(&startup.request.sources)?.stack.choose_map(startup.request.map.as_deref())?;
    let events = EventLoop::with_user_event()
        .build()
        .ok()
        .context("no display was found; `wadscope shot` saves a picture without one")?;
    let size = match size {
        Some(size) => PhysicalSize::new(size.x, size.y).into(),
        None => LogicalSize::new(DEFAULT_PICTURE_SIZE.x, DEFAULT_PICTURE_SIZE.y).into(),
    };
    let waker = events.create_proxy();
    let bench = Workbench::new(startup, move || _ = waker.send_event(ThreadEvent::JobReported));
    let mut app = App { bench, size, proxy: events.create_proxy(), shell: None };
    events.run_app(&mut app)?;
    app.bench.exit.take().unwrap_or(Ok(()))
}

/// What other threads tell the event loop.
enum ThreadEvent {
    JobReported,
    DialogAnswered(FilePurpose, Result<Vec<PathBuf>>),
}

struct App {
    bench: Workbench,
    size: Size,
    proxy: EventLoopProxy<ThreadEvent>,
    /// `None` until the system lets a window be made.
    shell: Option<Shell>,
}

impl ApplicationHandler<ThreadEvent> for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_none() {
            match Shell::new(events, self.size, self.proxy.clone()) {
                Ok(shell) => self.shell = Some(shell),
                Err(error) => self.bench.exit = Some(Err(error)),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: ThreadEvent) {
        self.bench.advance(Instant::now());
        match event {
            ThreadEvent::JobReported => {}
            ThreadEvent::DialogAnswered(purpose, Ok(paths)) => self.bench.apply(Action::FilesChosen(purpose, paths)),
            ThreadEvent::DialogAnswered(_, Err(error)) => self.bench.messages.report_error(&error),
        }
        if let Some(shell) = &self.shell {
            shell.window.request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = &mut self.shell else { return };
        match event {
            WindowEvent::CloseRequested => {
                self.bench.apply(Action::Do(Command::Quit));
                shell.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                if let Err(error) = shell.redraw(events, &mut self.bench) {
                    self.bench.exit = Some(Err(error));
                }
            }
            event => shell.on_event(&event, &mut self.bench),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event
            && let Some(shell) = &mut self.shell
        {
            shell.input.on_raw_motion(DVec2::from(delta), &shell.window, &mut self.bench);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(shell) = self.shell.as_mut().filter(|_| self.bench.exit.is_none()) else { return events.exit() };
        shell.input.flush(&shell.window, &mut self.bench);
        let next_frame = [self.bench.next_change(), shell.repaint_at].into_iter().flatten().min();
        events.set_control_flow(ControlFlow::Wait);
        match next_frame.filter(|_| shell.is_visible()) {
            Some(due) if due <= Instant::now() => shell.window.request_redraw(),
            Some(due) => events.set_control_flow(ControlFlow::WaitUntil(due)),
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // This saves preferences that were still being changed.
        self.bench.apply(Action::EndDrag);
        self.shell = None;
    }
}

/// The open window.
struct Shell {
    /// `None` only while it is being replaced: a window takes one surface at a time.
    screen: Option<Screen>,
    window: Arc<Window>,
    input: InputHandler,
    clipboard: Clipboard,
    proxy: EventLoopProxy<ThreadEvent>,
    /// When the graphics device was last made anew.
    recovered_at: Option<Instant>,
    title: String,
    is_occluded: bool,
    /// When the panels want their next frame.
    repaint_at: Option<Instant>,
}

impl Shell {
    fn new(events: &ActiveEventLoop, size: Size, proxy: EventLoopProxy<ThreadEvent>) -> Result<Self> {
        let icon = image::load_from_memory(ICON)?.into_rgba8();
        let icon = Icon::from_rgba(icon.to_vec(), icon.width(), icon.height())?;
        let attributes =
            Window::default_attributes().with_title("wadscope").with_inner_size(size).with_window_icon(Some(icon));
        // Desktops find the icon by this name.
        #[cfg(target_os = "linux")]
        let attributes =
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "wadscope", "wadscope");
        let window = Arc::new(events.create_window(attributes).context("the window cannot be opened")?);
        Ok(Self {
            screen: Some(Screen::new(window.clone(), events.owned_display_handle())?),
            window,
            input: InputHandler::default(),
            clipboard: Clipboard::default(),
            proxy,
            recovered_at: None,
            title: String::new(),
            is_occluded: false,
            repaint_at: Some(Instant::now()),
        })
    }

    fn is_visible(&self) -> bool {
        let size = self.window.inner_size();
        !self.is_occluded && size.width > 0 && size.height > 0
    }

    fn on_event(&mut self, event: &WindowEvent, bench: &mut Workbench) {
        let Some(screen) = &mut self.screen else { return };
        if let WindowEvent::Occluded(is_occluded) = event {
            self.is_occluded = *is_occluded;
        }
        let focus = if screen.egui.egui_ctx().text_edit_focused() { Focus::TextField } else { Focus::Map };
        let is_used_up = self.input.on_window_event(event, &self.window, focus, bench);
        if is_used_up || screen.egui.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }

    fn redraw(&mut self, events: &ActiveEventLoop, bench: &mut Workbench) -> Result<()> {
        let is_visible = self.is_visible();
        let Some(screen) = self.screen.as_mut().filter(|_| is_visible) else { return Ok(()) };
        let now = Instant::now();
        bench.viewport.size = screen.drawable_size();
        bench.advance(now);
        match screen.draw(bench) {
            Ok(delay) => self.repaint_at = now.checked_add(delay),
            Err(error) => self.restart_graphics(events, bench, error)?,
        }
        for request in std::mem::take(&mut bench.requests) {
            let outcome = self.fulfil(request, bench);
            bench.messages.report_failure(outcome);
            self.window.request_redraw();
        }
        bench.after_frame();
        let title = bench.document.as_ref().map_or("wadscope".into(), title_of);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    fn restart_graphics(
        &mut self,
        events: &ActiveEventLoop,
        bench: &mut Workbench,
        cause: anyhow::Error,
    ) -> Result<()> {
        let now = Instant::now();
        if self.recovered_at.replace(now).is_some_and(|last| now - last < RECOVERY_TIME) {
            return Err(cause);
        }
        self.screen = None;
        self.screen = Some(Screen::new(self.window.clone(), events.owned_display_handle())?);
        self.repaint_at = Some(now);
        bench.messages.status = format!("Graphics were restarted: {cause:#}");
        Ok(())
    }

    fn fulfil(&mut self, request: Request, bench: &mut Workbench) -> Result<()> {
        match request {
            Request::Capture(capture) => self.capture(capture, bench)?,
            Request::CopyText(text) => {
                self.copy_text(&text)?;
                let what = if text.contains('\n') { "the changes" } else { &text };
                bench.messages.status = format!("Copied {what}");
            }
            Request::ChooseFiles(question) => {
                let proxy = self.proxy.clone();
                let purpose = question.purpose;
                dialogs::choose_files(&question, move |paths| {
                    _ = proxy.send_event(ThreadEvent::DialogAnswered(purpose, paths));
                });
            }
        }
        Ok(())
    }

    fn capture(&mut self, capture: Capture, bench: &mut Workbench) -> Result<()> {
        let picture = self.screen.as_mut().context("no map is shown")?.capture(bench, capture.camera)?;
        if capture.destination != Destination::Clipboard {
            return bench.save_capture(capture, picture);
        }
        self.clipboard.copy_picture(&picture)?;
        bench.messages.status = "Copied the picture".into();
        Ok(())
    }

    fn copy_text(&mut self, text: &str) -> Result<()> {
        let display = self.window.display_handle();
        let is_wayland = display.is_ok_and(|display| matches!(display.as_raw(), RawDisplayHandle::Wayland(_)));
        match &mut self.screen {
            // Wayland takes text only over the window's own connection, which egui has, and gives no answer.
            Some(screen) if is_wayland => screen.egui.set_clipboard_text(text.into()),
            _ => self.clipboard.copy_text(text)?,
        }
        Ok(())
    }
}

fn title_of(document: &Document) -> String {
    let file_name = document.file.as_ref().and_then(|file| file.file_name());
    let file_name = file_name.map_or("demo".into(), |name| name.to_string_lossy());
    let unsaved = if document.has_unsaved_changes { "*" } else { "" };
    printable(format!("{}{unsaved} - {file_name} - wadscope", document.map().name))
}
