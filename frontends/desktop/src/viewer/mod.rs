//! Scenes in an ordinary window.

mod controls;

use std::time::Instant;

use controls::Controls;
use host::{Error, Launch, Session};
use stage::Role;
use stage::{Event, Request};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, WindowId};

use crate::display;
use crate::pace::Pace;
use crate::present::{Fit, Method};
use crate::program::{PROGRAM, tell};
use crate::screen::{self, Screen};
use crate::signals::Stop;

/// The window's first size, in points.
const SIZE: [u32; 2] = [1280, 720];

/// Shows scenes until the window is closed.
pub(crate) fn run(launch: Launch, method: Method) -> Result<(), Error> {
    let event_loop = display::connect().map_err(|no_display| {
        // A mistake in the arguments comes first, as it would with a display.
        launch.start(Fit::new(SIZE).view(Role::Viewer), 1, None).err().unwrap_or(no_display)
    })?;
    let mut app = App { launch, method, viewer: None, outcome: Ok(()) };
    let ran = display::run(event_loop, &mut app);
    app.finish();
    app.outcome.and(ran)
}

struct App {
    launch: Launch,
    method: Method,
    viewer: Option<Viewer>,
    outcome: Result<(), Error>,
}

impl App {
    fn with_viewer(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut Viewer) -> Result<(), Error>,
    ) {
        let Some(viewer) = self.viewer.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = act(viewer);
        if viewer.should_exit || self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn finish(&mut self) {
        // The window goes first, since a recording has to wait for the end of a slow tick.
        let Some(mut session) = self.viewer.take().map(|viewer| viewer.session) else { return };
        let finished = session.finish();
        session.take_warnings().into_iter().for_each(tell);
        if finished.is_err() {
            std::mem::replace(&mut self.outcome, finished).unwrap_or_else(tell);
        }
    }
}

impl ApplicationHandler<Stop> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.viewer.is_none() {
            let opened = Viewer::open(event_loop, &self.launch, self.method);
            self.outcome = opened.map(|viewer| self.viewer = Some(viewer));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_viewer(event_loop, |viewer| viewer.window_event(event));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Stop) {
        event_loop.exit();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_viewer(event_loop, |viewer| {
            viewer.draw_if_due()?;
            display::sleep_until(event_loop, viewer.next_frame());
            Ok(())
        });
    }

    /// On macOS, quitting from the menu never returns from the event loop.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.finish();
    }
}

struct Viewer {
    screen: Screen,
    session: Session,
    pace: Pace,
    controls: Controls,
    scene_in_title: &'static str,
    /// Whether an event has come since the last frame.
    has_new_event: bool,
    should_exit: bool,
}

impl Viewer {
    fn open(event_loop: &ActiveEventLoop, launch: &Launch, method: Method) -> Result<Self, Error> {
        let attributes = screen::attributes(PROGRAM).with_inner_size(first_size(event_loop));
        let screen = Screen::new(event_loop, attributes, method)?;
        let pace = Pace::new(Role::Viewer, launch.preferences.general().fps, Instant::now());
        let session = launch.start(screen.fit().view(Role::Viewer), pace.rate(), None)?;
        let controls = Controls::default();
        let mut viewer = Self {
            screen,
            session,
            pace,
            controls,
            scene_in_title: "",
            has_new_event: true,
            should_exit: false,
        };
        viewer.follow_title();
        viewer.screen.window.set_visible(true);
        Ok(viewer)
    }

    fn window_event(&mut self, event: WindowEvent) -> Result<(), Error> {
        self.screen.observe(&event);
        let fit = self.screen.fit();
        let translated = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.should_exit = true;
                None
            }
            // While its edge is dragged, a window on Windows gets these and no timer.
            WindowEvent::RedrawRequested => return self.draw_if_due(),
            WindowEvent::Resized(_) => Some(Event::Resize(fit.frame()[0], fit.frame()[1])),
            WindowEvent::DroppedFile(path) => {
                self.session.open(&path);
                self.has_new_event = true;
                None
            }
            WindowEvent::Focused(false) => {
                self.controls
                    .release_all()
                    .into_iter()
                    .for_each(|event| self.send_to_session(event));
                None
            }
            // Synthetic presses are of keys that were held on the way in, as in Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if event.state.is_pressed() {
                    let by_place = self.session.on_show().has_keys_by_place;
                    self.controls.key_down(event.physical_key, &event.logical_key, by_place)
                } else {
                    self.controls.key_up(event.physical_key)
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let [x, y] = [position.x, position.y].map(|at| at as f32 / fit.zoom as f32);
                Some(Event::PointerMove(x, y))
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.controls.button(state.is_pressed())
            }
            _ => None,
        };
        translated.into_iter().for_each(|event| self.send_to_session(event));
        Ok(())
    }

    fn send_to_session(&mut self, event: Event) {
        self.has_new_event = true;
        let request = self.session.handle(event);
        self.handle_request(request);
    }

    fn handle_request(&mut self, request: Option<Request>) {
        let window = &self.screen.window;
        match request {
            Some(Request::Quit) => self.should_exit = true,
            Some(Request::FullScreen) => {
                let enters = window.fullscreen().is_none();
                window.set_fullscreen(enters.then_some(Fullscreen::Borderless(None)));
            }
            Some(Request::Screenshot) | None => {}
        }
    }

    /// When to draw next, unless an event must come first.
    fn next_frame(&mut self) -> Option<Instant> {
        let needs_frame =
            self.has_new_event || self.screen.is_exposed() || !self.session.is_resting();
        (needs_frame && self.screen.is_ready()).then(|| self.pace.due())
    }

    fn draw_if_due(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        if self.next_frame().is_none_or(|due| now < due) {
            return Ok(());
        }
        self.has_new_event = false;
        let request = self.session.catch_up(now);
        self.handle_request(request);
        self.session.take_warnings().into_iter().for_each(tell);
        let mut frame = self.session.draw();
        if let Some(frame) = &mut frame {
            self.screen.show(frame)?;
            frame.damage.clear();
        }
        self.pace.frame_tried(now, frame.is_some());
        self.follow_title();
        Ok(())
    }

    fn follow_title(&mut self) {
        let name = self.session.on_show().scene.map_or("", |scene| scene.name);
        if std::mem::replace(&mut self.scene_in_title, name) != name {
            self.screen.window.set_title(&format!("{PROGRAM} - {name}"));
        }
    }
}

/// [`SIZE`], or less on a monitor that is too small for it.
fn first_size(event_loop: &ActiveEventLoop) -> LogicalSize<f64> {
    let [width, height] = SIZE.map(f64::from);
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let share = room.map_or(1.0, |room| (room.width / width).min(room.height / height));
    let scale = if (0.1..1.0).contains(&share) { 0.9 * share } else { 1.0 };
    LogicalSize::new(width * scale, height * scale)
}
