//! Draws the controls over the scene, on the CPU. While none shows, it holds no pixels.

use std::time::{Duration, Instant};

use egui::{ClippedPrimitive, Event, Key, ViewportId, epaint};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use raster::{Frame, Image, Rect, Scaler, View, colour};
use winit::event::WindowEvent;
use winit::window::Window;

use crate::interface::{Interface, LEAST_ROOM};
use crate::present::Fit;
use crate::widgets::theme::GROUND;

const FRAME_TIME: Duration = Duration::from_millis(16);
/// In a window that is lower than this many points, the controls shrink.
const LEAST_HEIGHT: f32 = 360.0;

pub(super) struct Layer {
    input: egui_winit::State,
    /// Events that wait for a later frame.
    backlog: Vec<Event>,
    renderer: EguiSoftwareRender,
    laid_out_at: Instant,
    due: Option<Instant>,
    /// What the controls cover, and where the scene is if it does not fill the window.
    covered: Vec<Rect>,
    picture: Option<Rect>,
    sheets: Option<Sheets>,
}

struct Sheets {
    /// What lies under the controls, kept since a slow scene does not always have a frame to give.
    ground: Frame,
    shown: Frame,
    picture: Option<Rect>,
    /// A scaler for a scene of this size, and what it last made.
    scaling: Option<([u32; 2], Scaler, Image)>,
    has_scene: bool,
}

impl Layer {
    pub(super) fn new(context: egui::Context, window: &Window) -> Self {
        let (scale, now) = (Some(window.scale_factor() as f32), Instant::now());
        Self {
            input: egui_winit::State::new(context, ViewportId::ROOT, window, scale, None, None),
            backlog: Vec::new(),
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra),
            laid_out_at: now,
            due: Some(now),
            covered: Vec::new(),
            picture: None,
            sheets: None,
        }
    }

    pub(super) fn hear(&mut self, window: &Window, event: &WindowEvent) {
        // A held key must not run on after it is let go.
        let is_repeat = matches!(event, WindowEvent::KeyboardInput { event, .. } if event.repeat);
        if (!is_repeat || self.backlog.is_empty())
            && self.input.on_window_event(window, event).repaint
        {
            self.wake();
        }
    }

    pub(super) fn wake(&mut self) {
        self.due = Some(self.laid_out_at + FRAME_TIME);
    }

    /// When the controls next need laying out.
    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Where the scene is in the frame, if it does not fill it.
    pub(super) fn picture(&self) -> Option<Rect> {
        self.picture
    }

    pub(super) fn lay_out(&mut self, interface: &mut Interface, window: &Window, fit: Fit) {
        let context = interface.context.clone();
        let [width, height] = fit.window.map(|side| side as f32 / window.scale_factor() as f32);
        context.set_zoom_factor(
            (width / (LEAST_ROOM + 1.0)).min(height / LEAST_HEIGHT).clamp(0.5, 1.0),
        );
        let mut input = self.input.take_egui_input(window);
        self.backlog.append(&mut input.events);
        input.events = for_one_frame(&mut self.backlog);
        let (mut picture, is_full_screen) = (None, window.fullscreen().is_some());
        let output = context.run_ui(input, |ui| picture = interface.show(ui, is_full_screen));
        self.input.handle_platform_output(window, output.platform_output);

        self.laid_out_at = Instant::now();
        let wait = output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay);
        let wait = if self.backlog.is_empty() { wait } else { Some(Duration::ZERO) };
        self.due = wait.and_then(|wait| self.laid_out_at.checked_add(wait.max(FRAME_TIME)));

        let scale = output.pixels_per_point / fit.zoom as f32;
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let covered = Vec::from_iter(meshes.iter().filter_map(|mesh| extent(mesh, scale)));
        let size = if covered.is_empty() { [1, 1] } else { fit.frame().map(|side| side as usize) };
        self.renderer.render_to_canvas(size[0], size[1], &meshes, &output.textures_delta, scale);
        self.picture = picture.map(|area| {
            let [left, top, width, height] = [area.left(), area.top(), area.width(), area.height()]
                .map(|it| (it * scale).round());
            Rect::new(left as i32, top as i32, width as u32, height as u32)
        });
        let before = std::mem::replace(&mut self.covered, covered);
        self.sheets
            .take_if(|it| it.shown.image.size() != fit.frame() || it.picture != self.picture);
        if self.covered.is_empty() {
            self.sheets = None;
            return;
        }
        let sheets = self.sheets.get_or_insert_with(|| Sheets::new(fit.frame(), self.picture));
        before.iter().chain(&self.covered).for_each(|&area| sheets.ground.damage.add(area));
    }

    pub(super) fn is_showing(&self) -> bool {
        self.sheets.is_some()
    }

    /// The scene with the controls over it, if there is anything to show. It takes the scene's
    /// damage.
    pub(super) fn over(&mut self, scene: Option<&mut Frame>) -> Option<&mut Frame> {
        let sheets = self.sheets.as_mut()?;
        scene.into_iter().for_each(|scene| sheets.take_in(scene));
        let Sheets { ground, shown, has_scene, picture, .. } = sheets;
        if !*has_scene && picture.is_none() {
            return None;
        }
        if !ground.damage.is_empty() {
            // The controls are blended in whole, so all that is under them is put back first.
            for area in ground.damage.rects().chain(self.covered.iter().copied()) {
                shown.image.copy_from(&ground.image, area);
            }
            let [width, height] = shown.image.size().map(|side| side as usize);
            let pixels = bytemuck::cast_slice_mut(shown.image.pixels_mut());
            self.renderer.blit_canvas_to_buffer(&mut BufferMutRef::new(pixels, width, height));
            shown.damage.merge(&ground.damage);
            ground.damage.clear();
        }
        Some(shown)
    }
}

impl Sheets {
    fn new([width, height]: [u32; 2], picture: Option<Rect>) -> Self {
        let [mut ground, shown] = [(); 2].map(|()| Frame::new(View::full(width, height)));
        ground.image.fill(ground.image.bounds(), colour::rgb([GROUND.r(), GROUND.g(), GROUND.b()]));
        Self { ground, shown, picture, scaling: None, has_scene: false }
    }

    fn take_in(&mut self, scene: &mut Frame) {
        if !std::mem::replace(&mut self.has_scene, true) {
            scene.damage.add_all();
        }
        match self.picture {
            None => scene
                .damage
                .rects()
                .for_each(|area| paste(&mut self.ground, &scene.image, area, [0, 0])),
            Some(area) if area.is_empty() || scene.damage.is_empty() => {}
            Some(area) => {
                let (from, to) = (scene.image.size(), [area.width(), area.height()]);
                self.scaling.take_if(|scaling| scaling.0 != from);
                let fresh = || (from, Scaler::bilinear(from, to), Image::new(to[0], to[1]));
                let (_, scaler, small) = self.scaling.get_or_insert_with(fresh);
                scaler.scale(&scene.image, small);
                paste(&mut self.ground, small, area, [area.left, area.top]);
            }
        }
        scene.damage.clear();
    }
}

/// Fills an area of a frame from an image that has its corner at this place.
fn paste(frame: &mut Frame, image: &Image, area: Rect, [left, top]: [i32; 2]) {
    let area = area.intersect(frame.image.bounds());
    if !area.is_empty() {
        let columns = (area.left - left) as usize..(area.right - left) as usize;
        for y in area.rows() {
            let row = &image.row((y as i32 - top) as usize)[columns.clone()];
            frame.image.row_mut(y)[area.columns()].copy_from_slice(row);
        }
        frame.damage.add(area);
    }
}

/// The pixels that a mesh can touch.
fn extent(mesh: &ClippedPrimitive, scale: f32) -> Option<Rect> {
    let epaint::Primitive::Mesh(triangles) = &mesh.primitive else { return None };
    let area = triangles.calc_bounds().intersect(mesh.clip_rect);
    let pixels = (area * scale).expand(2.0);
    area.is_positive()
        .then(|| Rect::around(pixels.left(), pixels.top(), pixels.right(), pixels.bottom()))
}

/// Takes the events up to the next press. In one frame, egui moves the focus only once, and a
/// slider misses a press that has already ended.
pub(crate) fn for_one_frame(backlog: &mut Vec<Event>) -> Vec<Event> {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Tab};
    let is_press = |event: &Event| match event {
        Event::Key {
            key: Tab | Enter | ArrowLeft | ArrowRight | ArrowUp | ArrowDown,
            pressed,
            ..
        }
        | Event::PointerButton { pressed, .. } => *pressed,
        _ => false,
    };
    let count = backlog.iter().position(is_press).map_or(backlog.len(), |press| press + 1);
    backlog.drain(..count).collect()
}
