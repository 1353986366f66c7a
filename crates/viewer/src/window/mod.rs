//! The window: a thin shell that passes events to the workbench and draws when something has changed.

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
    event::{DeviceEvent, DeviceId, ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    keyboard::{KeyCode, ModifiersState},
    window::{CursorGrabMode, Icon, Window, WindowId},
};

use self::screen::Screen;
use crate::{
    cli::{DEFAULT_SIZE, Options, printable},
    scene::resources::{Resources, Sources},
    workbench::{Action, Command, Hold, Launch, Order, Store, Workbench, usual_shot_folder},
};

const ICON: &[u8] = include_bytes!("../../../../assets/icon.png");
/// A device that fails again this soon after it was made will not get better.
const RECOVERY_TIME: Duration = Duration::from_secs(3);

pub(crate) fn run(sources: Sources, options: &Options) -> Result<()> {
    // A file that cannot be used is reported before any window shows.
    Resources::open(&sources)?.stack.choose_map(options.map.as_deref())?;
    let events = EventLoop::new().ok().context("no display was found; `wadscope shot` saves a picture without one")?;
    let launch = Launch {
        order: Order { sources, map: options.map.clone(), setup: options.setup() },
        style: options.style(),
        fov: options.fov,
        stretch: options.stretch,
        shot_folder: options.shot_dir.clone().unwrap_or_else(usual_shot_folder),
        settings_path: Store::usual_path(),
    };
    let proxy = events.create_proxy();
    let size = options.size.map_or(LogicalSize::new(DEFAULT_SIZE.x, DEFAULT_SIZE.y).into(), |size| {
        PhysicalSize::new(size.x, size.y).into()
    });
    let mut app = App { bench: Workbench::new(launch, move || _ = proxy.send_event(())), size, shell: None };
    events.run_app(&mut app)?;
    app.bench.exit.take().unwrap_or(Ok(()))
}

struct App {
    bench: Workbench,
    size: Size,
    shell: Option<Shell>,
}

struct Shell {
    /// `None` only while it is being replaced: a window takes one surface at a time.
    screen: Option<Screen>,
    window: Arc<Window>,
    recovered: Option<Instant>,
    title: String,
    modifiers: ModifiersState,
    is_grabbing: bool,
    is_occluded: bool,
    /// When the panels want their next frame.
    repaint_at: Option<Instant>,
    /// Files that are dropped together arrive one by one.
    dropped: Vec<PathBuf>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_none() {
            self.shell = Shell::new(events, self.size).map_err(|error| self.bench.exit = Some(Err(error))).ok();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.bench.advance(Instant::now());
        self.shell.iter().for_each(|shell| shell.window.request_redraw());
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shell) = &mut self.shell else { return };
        match event {
            WindowEvent::CloseRequested => self.bench.exit = Some(Ok(())),
            WindowEvent::RedrawRequested => {
                shell.redraw(events, &mut self.bench).unwrap_or_else(|error| self.bench.exit = Some(Err(error)))
            }
            event => shell.input(&event, &mut self.bench),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(shell)) =
            (event, self.shell.as_ref().filter(|shell| shell.is_grabbing))
        {
            self.bench.look(DVec2::from(delta));
            self.bench.stir(Instant::now());
            shell.window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(shell) = self.shell.as_mut().filter(|_| self.bench.exit.is_none()) else { return events.exit() };
        self.bench.take_dropped(std::mem::take(&mut shell.dropped));
        shell.grab(self.bench.steers_by_mouse());
        let due =
            [self.bench.next_change(), shell.repaint_at].into_iter().flatten().min().filter(|_| shell.is_visible());
        if due.is_some_and(|due| due <= Instant::now()) {
            shell.window.request_redraw();
        }
        events.set_control_flow(
            due.filter(|due| *due > Instant::now()).map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.bench.settle();
        self.shell = None;
    }
}

impl Shell {
    fn new(events: &ActiveEventLoop, size: Size) -> Result<Self> {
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
            recovered: None,
            title: String::new(),
            modifiers: ModifiersState::empty(),
            is_grabbing: false,
            is_occluded: false,
            repaint_at: Some(Instant::now()),
            dropped: Vec::new(),
        })
    }

    fn is_visible(&self) -> bool {
        let size = self.window.inner_size();
        !self.is_occluded && size.width > 0 && size.height > 0
    }

    fn redraw(&mut self, events: &ActiveEventLoop, bench: &mut Workbench) -> Result<()> {
        let (now, size, is_visible) = (Instant::now(), self.window.inner_size(), self.is_visible());
        let Some(screen) = self.screen.as_mut().filter(|_| is_visible) else { return Ok(()) };
        bench.size = UVec2::new(size.width, size.height)
            .min(UVec2::splat(screen.renderer.gpu.device.limits().max_texture_dimension_2d));
        bench.advance(now);
        match screen.draw(bench) {
            Ok(delay) => self.repaint_at = now.checked_add(delay),
            Err(error) if self.recovered.replace(now).is_some_and(|last| now - last < RECOVERY_TIME) => {
                return Err(error);
            }
            Err(error) => {
                (self.screen, self.repaint_at) = (None, Some(now));
                self.screen = Some(Screen::new(self.window.clone(), events.owned_display_handle())?);
                bench.status = format!("Graphics were restarted: {error:#}");
            }
        }
        let title = bench.document.as_ref().map_or("wadscope".into(), |document| {
            let file = document
                .file
                .as_ref()
                .and_then(|file| file.file_name())
                .map_or("demo".into(), |name| name.to_string_lossy());
            printable(format!("{} - {file} - wadscope", document.map().name))
        });
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }

    /// The pointer is never warped: it is held, and only the mouse's own motion is read.
    fn grab(&mut self, wanted: bool) {
        if std::mem::replace(&mut self.is_grabbing, wanted) != wanted {
            // X11 cannot lock the pointer, and macOS cannot confine it. Looking works even without either.
            let modes: &[_] =
                if wanted { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
            _ = modes.iter().any(|mode| self.window.set_cursor_grab(*mode).is_ok());
            self.window.set_cursor_visible(!wanted);
        }
    }

    fn input(&mut self, event: &WindowEvent, bench: &mut Workbench) {
        let is_taken = match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                (*is_synthetic && event.state.is_pressed()) || self.key(event, bench)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                false
            }
            WindowEvent::Focused(false) => {
                bench.let_go();
                false
            }
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = *is_occluded;
                false
            }
            WindowEvent::DroppedFile(path) => {
                self.dropped.push(path.clone());
                true
            }
            _ => bench.is_mouse_locked && locked_pointer(event, bench),
        };
        if matches!(
            event,
            WindowEvent::KeyboardInput { .. } | WindowEvent::CursorMoved { .. } | WindowEvent::MouseInput { .. }
        ) {
            bench.stir(Instant::now());
        }
        if is_taken
            || self.screen.as_mut().is_some_and(|screen| screen.input.on_window_event(&self.window, event).repaint)
        {
            self.window.request_redraw();
        }
    }

    /// Returns whether the panels must not see the key.
    fn key(&mut self, event: &KeyEvent, bench: &mut Workbench) -> bool {
        let (now, is_down) = (Instant::now(), event.state.is_pressed());
        let is_typing = bench.dialog.is_some()
            || self.screen.as_ref().is_some_and(|screen| screen.input.egui_ctx().text_edit_focused());
        let hold = keys::hold(event).filter(|_| !is_typing || !is_down);
        hold.into_iter().for_each(|hold| bench.hold(hold, is_down, now));
        if event.physical_key == KeyCode::Escape {
            bench.is_mouse_locked = false;
        }
        let is_flying = bench.pilot.is_travelling() || bench.steers_by_mouse();
        let command = keys::command(event, self.modifiers, is_flying)
            .filter(|_| is_down && (!is_typing || keys::works_while_typing(event)));
        let Some(command) = command else { return hold.is_some() && is_down };
        if self.modifiers.control_key() && !is_flying {
            bench.hold(Hold::Sink, false, now);
        }
        if !event.repeat || matches!(command, Command::Step | Command::Undo | Command::Redo) {
            bench.apply(Action::Do(command));
        }
        true
    }
}

/// While the mouse is locked, its unseen pointer must not press whatever panel it has strayed onto.
fn locked_pointer(event: &WindowEvent, bench: &mut Workbench) -> bool {
    let middle = bench.size.as_dvec2() / 2.0;
    match *event {
        WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
            bench.apply(Action::Select(bench.target_at(middle)))
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
            bench.apply(Action::Wheel(notches.into(), middle))
        }
        WindowEvent::MouseWheel { .. }
        | WindowEvent::CursorMoved { .. }
        | WindowEvent::MouseInput { state: ElementState::Pressed, .. } => {}
        _ => return false,
    }
    true
}
