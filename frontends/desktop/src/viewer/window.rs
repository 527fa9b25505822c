//! One window: it shares events out between the scene and the controls, and draws both.

use std::time::Instant;

use host::{Error, paths};
use stage::{Event, Request, Role};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Fullscreen;

use super::controls::Controls;
use super::layer::Layer;
use crate::display;
use crate::interface::{Interface, Purpose};
use crate::pace::Pace;
use crate::present::Method;
use crate::program::{PROGRAM, tell};
use crate::screen::{self, Screen};

/// The window's first size, in points.
pub(super) const SIZE: [u32; 2] = [1280, 720];
/// The settings need no more, and their scene is not what the user came for.
const SETTINGS_RATE: u32 = 30;

pub(super) struct Viewer {
    /// It comes first, since the clipboard must let go of the display before the window does.
    layer: Layer,
    screen: Screen,
    pub interface: Interface,
    pace: Pace,
    chosen_rate: Option<u32>,
    controls: Controls,
    pointer: egui::Pos2,
    has_alt: bool,
    title: &'static str,
    /// Whether an event has come since the last frame.
    has_new_event: bool,
    pub should_exit: bool,
}

impl Viewer {
    /// `size` is that of the first run's frame, in pixels.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        purpose: Purpose,
        method: Method,
        size: Option<[u32; 2]>,
    ) -> Result<Self, Error> {
        let mut attributes =
            screen::attributes(PROGRAM).with_inner_size(first_size(event_loop, size));
        if purpose.dialog.stands_alone {
            attributes = attributes.with_min_inner_size(LogicalSize::new(900, 500));
        }
        let screen = Screen::new(event_loop, attributes, method)?;
        let chosen_rate = chosen_rate(&purpose.dialog);
        let pace = Pace::new(Role::Viewer, chosen_rate, Instant::now());
        let own = screen.fit().view(Role::Viewer);
        let view = size.map_or(own, |[width, height]| own.resized(width, height));
        let mut interface = Interface::start(purpose, view, pace.rate())?;
        if view != own {
            interface.session.handle(Event::Resize(own.width, own.height));
        }
        let mut viewer = Self {
            layer: Layer::new(interface.context.clone(), &screen.window),
            screen,
            interface,
            pace,
            chosen_rate,
            controls: Controls::default(),
            pointer: egui::Pos2::ZERO,
            has_alt: false,
            title: "",
            has_new_event: true,
            should_exit: false,
        };
        viewer.follow_session();
        viewer.screen.window.set_visible(true);
        Ok(viewer)
    }

    pub(super) fn window_event(&mut self, event: WindowEvent) -> Result<(), Error> {
        self.screen.observe(&event);
        let (fit, mut is_for_controls) = (self.screen.fit(), true);
        match &event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.should_exit = true,
            // While its edge is dragged, a window on Windows gets these and no timer.
            WindowEvent::RedrawRequested => return self.draw_if_due(),
            WindowEvent::Resized(_) => self.send(Event::Resize(fit.frame()[0], fit.frame()[1])),
            WindowEvent::DroppedFile(path) => {
                self.interface.session.open(path);
                self.has_new_event = true;
            }
            WindowEvent::Focused(false) => {
                self.controls.release_all().into_iter().for_each(|event| self.send(event));
            }
            WindowEvent::ModifiersChanged(held) => self.has_alt = held.state().alt_key(),
            // Synthetic presses are of keys that were held on the way in, as in Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                is_for_controls = self.key(event);
            }
            &WindowEvent::CursorMoved { position, .. } => self.move_pointer(position),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                let is_down = state.is_pressed() && self.interface.press_at(self.pointer);
                self.controls.button(is_down).into_iter().for_each(|event| self.send(event));
            }
            &WindowEvent::MouseWheel { delta, .. }
                if self.interface.session.on_show().is_editor
                    && self.interface.is_on_scene(self.pointer) =>
            {
                self.controls.wheel(delta).into_iter().for_each(|event| self.send(event));
            }
            _ => {}
        }
        if is_for_controls {
            self.layer.hear(&self.screen.window, &event);
        }
        Ok(())
    }

    /// Returns whether the controls are to have the key.
    fn key(&mut self, event: &KeyEvent) -> bool {
        if !event.state.is_pressed() {
            self.controls.key_up(event.physical_key).into_iter().for_each(|event| self.send(event));
            return true;
        }
        let has_keys = self.interface.has_keys();
        let by_place = !has_keys && self.interface.session.on_show().has_keys_by_place;
        match self.controls.key_down(event.physical_key, &event.logical_key, by_place) {
            // With Alt, such as in Alt+F4, a key is the desktop's.
            Some(Event::KeyDown(key)) if !self.has_alt && self.interface.press(key.name()) => {
                self.has_new_event = true;
                self.layer.wake();
                return false;
            }
            Some(event) if !has_keys => self.send(event),
            _ => {}
        }
        has_keys
    }

    fn move_pointer(&mut self, position: PhysicalPosition<f64>) {
        let (fit, at) = (self.screen.fit(), egui::pos2(position.x as f32, position.y as f32));
        self.pointer =
            at / egui_winit::pixels_per_point(&self.interface.context, &self.screen.window);
        if !self.controls.is_button_down() && !self.interface.is_on_scene(self.pointer) {
            return;
        }
        let (at, [width, height]) = (at / fit.zoom as f32, fit.frame().map(|side| side as f32));
        self.send(match self.layer.picture() {
            None => Event::PointerMove(at.x, at.y),
            Some(area) => Event::PointerMove(
                (at.x - area.left as f32) * width / area.width().max(1) as f32,
                (at.y - area.top as f32) * height / area.height().max(1) as f32,
            ),
        });
    }

    fn send(&mut self, event: Event) {
        self.has_new_event = true;
        let request = self.interface.session.handle(event);
        self.grant(request);
    }

    fn grant(&mut self, request: Option<Request>) {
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

    /// When the scene is next due, unless an event must come first.
    fn next_scene_frame(&mut self) -> Option<Instant> {
        let is_resting =
            self.interface.dialog.is_trying_saver() || self.interface.session.is_resting();
        (self.has_new_event || self.screen.is_exposed() || !is_resting).then(|| self.pace.due())
    }

    /// When to draw next. The controls keep their own time, so a low frame rate does not slow them.
    pub(super) fn next_frame(&mut self) -> Option<Instant> {
        let due = self.next_scene_frame().into_iter().chain(self.layer.due()).min();
        due.filter(|_| self.screen.is_ready())
    }

    pub(super) fn draw_if_due(&mut self) -> Result<(), Error> {
        let now = Instant::now();
        if self.next_frame().is_none_or(|due| now < due) {
            return Ok(());
        }
        let is_scene_due = self.next_scene_frame().is_some_and(|due| now >= due);
        if is_scene_due {
            self.has_new_event = false;
            let request = self.interface.session.catch_up(now);
            self.grant(request);
        }
        self.follow_session();
        if self.layer.due().is_some_and(|due| now >= due) {
            self.lay_out();
        }
        let scene = self.interface.session.draw();
        let has_scene = scene.is_some();
        if let Some(frame) = if self.layer.is_showing() { self.layer.over(scene) } else { scene } {
            self.screen.show(frame)?;
            frame.damage.clear();
        }
        if is_scene_due {
            self.pace.frame_tried(now, has_scene);
        }
        Ok(())
    }

    fn lay_out(&mut self) {
        let was_showing = self.layer.is_showing();
        self.layer.lay_out(&mut self.interface, &self.screen.window, self.screen.fit());
        if was_showing && !self.layer.is_showing() {
            self.screen.expose();
        }
        let request = self.interface.take_request();
        self.grant(request);
        let rate = chosen_rate(&self.interface.dialog);
        if std::mem::replace(&mut self.chosen_rate, rate) != rate {
            self.pace = Pace::new(Role::Viewer, rate, Instant::now());
        }
    }

    fn follow_session(&mut self) {
        let (warnings, has_changed) = self.interface.follow_session();
        warnings.into_iter().for_each(tell);
        if has_changed {
            self.layer.wake();
        }
        let on_show = self.interface.session.on_show();
        let stands_alone = self.interface.dialog.stands_alone;
        let title = if stands_alone { "settings" } else { on_show.scene.map_or("", |it| it.name) };
        let old = std::mem::replace(&mut self.title, title);
        if old != title {
            self.screen.window.set_title(&format!("{PROGRAM} - {title}"));
            if old.is_empty() && !stands_alone && !on_show.is_editor && is_first_start() {
                self.interface.welcome();
            }
        }
    }
}

fn chosen_rate(dialog: &crate::dialog::Dialog) -> Option<u32> {
    dialog.draft.chosen().general().fps.or(dialog.stands_alone.then_some(SETTINGS_RATE))
}

/// Whether no window has shown this user a scene before. It leaves a mark, if it can.
fn is_first_start() -> bool {
    let Some(folder) = paths::state_folder() else { return true };
    let mark = folder.join("welcomed");
    let is_first = !mark.exists();
    if is_first {
        let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(mark, ""));
    }
    is_first
}

/// The pixels that were asked for; else [`SIZE`], or less on a monitor that is too small for it.
fn first_size(event_loop: &ActiveEventLoop, asked: Option<[u32; 2]>) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    if let Some(asked) = asked.map(PhysicalSize::<u32>::from) {
        // On Wayland a new window does not know its scale yet.
        return match monitor.filter(|_| display::is_wayland(event_loop)) {
            Some(monitor) => asked.to_logical::<f64>(monitor.scale_factor()).into(),
            None => asked.into(),
        };
    }
    let [width, height] = SIZE.map(f64::from);
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let share = room.map_or(1.0, |room| (room.width / width).min(room.height / height));
    let scale = if (0.1..1.0).contains(&share) { 0.9 * share } else { 1.0 };
    LogicalSize::new(width * scale, height * scale).into()
}
