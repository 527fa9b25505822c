//! The settings dialog: egui, drawn on the CPU over a live preview.

mod controls;
mod form;
mod preview;

use std::path::Path;
use std::time::{Duration, Instant};

use controls::Backlog;
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use form::Form;
use host::{Error, paths};
use raster::{Frame, Rect, colour};
use stage::Role;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use crate::display;
use crate::present::Method;
use crate::program::PROGRAM;
use crate::screen::{self, Screen};
use crate::signals::Stop;

const FRAME_TIME: Duration = Duration::from_millis(33);

/// Lets the user change a settings file, by default their own.
pub(crate) fn run(file: Option<&Path>) -> Result<(), Error> {
    let path = file.map(paths::argument).or_else(paths::settings_file);
    let path = path.and_then(|path| std::path::absolute(path).ok());
    let form = Form::open(path.ok_or_else(|| Error::failure("cannot find your settings folder"))?)?;
    let mut app = App { form, window: None, outcome: Ok(()) };
    let ran = display::run(display::connect()?, &mut app);
    app.outcome.and(app.form.load_error()).and(ran)
}

struct App {
    form: Form,
    window: Option<Window>,
    outcome: Result<(), Error>,
}

struct Window {
    input: egui_winit::State,
    screen: Screen,
    renderer: EguiSoftwareRender,
    backlog: Backlog,
    frame: Frame,
    due: Instant,
}

impl Window {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self, Error> {
        let attributes = screen::attributes(&format!("{PROGRAM} - settings"))
            .with_inner_size(LogicalSize::new(980, 640))
            .with_min_inner_size(LogicalSize::new(800, 520))
            .with_visible(true);
        let screen = Screen::new(event_loop, attributes, Method::Cpu)?;
        let (context, window) = (egui::Context::default(), &screen.window);
        form::style(&context);
        let (root, scale) = (egui::ViewportId::ROOT, Some(window.scale_factor() as f32));
        Ok(Self {
            input: egui_winit::State::new(context, root, window, scale, window.theme(), None),
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra),
            backlog: Backlog::default(),
            frame: Frame::new(screen.fit().view(Role::Viewer)),
            screen,
            due: Instant::now(),
        })
    }

    fn draw(&mut self, form: &mut Form) -> Result<(), Error> {
        let (context, fit) = (self.input.egui_ctx().clone(), self.screen.fit());
        let mut input = self.input.take_egui_input(&self.screen.window);
        input.events = self.backlog.for_this_frame(input.events);
        let mut hole = egui::Rect::ZERO;
        let output = context.run_ui(input, |ui| hole = form.show(ui));
        self.input.handle_platform_output(&self.screen.window, output.platform_output);

        if self.frame.view() != fit.view(Role::Viewer) {
            self.frame = Frame::new(fit.view(Role::Viewer));
        }
        let (image, scale) = (&mut self.frame.image, output.pixels_per_point / fit.zoom as f32);
        let [red, green, blue, _] = context.global_style().visuals.panel_fill.to_array();
        image.fill(image.bounds(), colour::rgb([red, green, blue]));
        // The preview goes underneath, so that menus can open over it.
        let hole = hole * scale;
        let [width, height] = [hole.width(), hole.height()].map(|side| side.round() as u32);
        form.preview(image, Rect::new(hole.left() as i32, hole.top() as i32, width, height));

        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let (width, height) = (image.width() as usize, image.height() as usize);
        let mut target =
            BufferMutRef::new(bytemuck::cast_slice_mut(image.pixels_mut()), width, height);
        self.renderer.render(&mut target, &shapes, &output.textures_delta, scale);
        self.frame.damage.add_all();
        self.screen.show(&self.frame)
    }
}

impl ApplicationHandler<Stop> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Window::open(event_loop).map(|window| self.window = Some(window));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        window.screen.observe(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            event => drop(window.input.on_window_event(&window.screen.window, &event)),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _: Stop) {
        event_loop.exit();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(window) = self.window.as_mut().filter(|_| !event_loop.exiting()) {
            if window.screen.is_ready() && Instant::now() >= window.due {
                window.due = Instant::now() + FRAME_TIME;
                self.outcome = window.draw(&mut self.form);
            }
            display::sleep_until(event_loop, window.screen.is_ready().then_some(window.due));
        }
        if self.form.is_done() || self.outcome.is_err() {
            event_loop.exit();
        }
    }

    /// The clipboard must let go of the display before the event loop does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
