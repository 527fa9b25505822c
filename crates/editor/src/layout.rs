//! Where everything is in the editor. It is measured in characters, so that the same layout
//! serves a window and an 80x24 terminal.

use raster::{Rect, View};
use render::blitzman::Camera;
use skeleton_tree::Figure;

use crate::buttons::{Button, Tool};

const TOOLS: [Tool; 5] = [Tool::Turn, Tool::Follow, Tool::Stretch, Tool::Draw, Tool::Move];
const LIMB: [Button; 5] =
    [Button::Add, Button::Delete, Button::Longer, Button::Shorter, Button::Shape];
const FILE: [Button; 5] = [Button::Undo, Button::Redo, Button::Save, Button::Help, Button::Quit];
const FRAME: [Button; 3] = [Button::Copy, Button::Paste, Button::Clear];
const OFFER: [Button; 2] = [Button::Restore, Button::Discard];
/// The characters between the buttons that set the tempo.
const TEMPO_WIDTH: i32 = 9;

/// The editor's parts, in pixels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// Where the figure is.
    pub(crate) figure_area: Rect,
    /// One for each frame.
    pub(crate) frame_boxes: [Rect; Figure::FRAMES],
    /// What it was laid out for.
    pub(crate) view: View,
    pub(crate) text_size: f32,
    /// A character's width, rounded up.
    pub(crate) em: i32,
    pub(crate) title: Rect,
    pub(crate) toolbar: Rect,
    pub(crate) panel: Rect,
    pub(crate) transport: Rect,
    pub(crate) status: Rect,
    pub(crate) tempo: Rect,
    /// Where unsaved work is offered back, over the top of the figure area.
    pub(crate) banner: Rect,
    /// Every button but the frame boxes.
    pub(crate) buttons: Vec<(Button, Rect)>,
}

impl Layout {
    /// The layout for a view.
    pub(crate) fn new(view: View) -> Self {
        let (width, height) = (view.width as i32, view.height as i32);
        let text_size = (height as f32 / 42.0).max(14.0).min(width as f32 / 50.0).max(2.0).floor();
        let em = view.character(text_size)[0].ceil() as i32;
        let bar = if view.is_coarse() { 2 } else { (2.4 * text_size) as i32 };
        let strip =
            |top: i32, height: i32| Rect { left: 0, top, right: width, bottom: top + height };
        let foot = if view.is_coarse() { height / 2 * 2 - 2 } else { height - 3 * bar / 4 };
        let (title, toolbar) = (strip(0, bar), strip(bar, bar));
        let (transport, status) = (strip(foot - bar, bar), strip(foot, height - foot));
        let body = strip(2 * bar, (transport.top - 2 * bar).max(0));
        let panel_width =
            if view.is_coarse() { (width * 3 / 10 / 4 * 4 + 5).min(61) } else { 36 * em };
        let panel = Rect { left: width - panel_width.min(width / 2), ..body };
        let figure_area = Rect { right: panel.left, ..body };
        let mut layout = Self {
            frame_boxes: frame_boxes(panel, em, view.is_coarse()),
            banner: Rect { bottom: figure_area.top + bar, ..figure_area },
            tempo: Rect::default(),
            buttons: Vec::new(),
            figure_area,
            view,
            text_size,
            em,
            title,
            toolbar,
            panel,
            transport,
            status,
        };
        let margin = if view.is_coarse() { 0 } else { em };
        let after_tools = layout.row(&TOOLS.map(Button::Tool), toolbar, margin);
        layout.row(&LIMB, toolbar, after_tools + 2 * em);
        layout.row_from_right(&FILE, title, margin);
        layout.row_from_right(&FRAME, transport, margin);
        layout.row_from_right(&OFFER, layout.banner, margin);
        let after_play = layout.row(&[Button::Play], transport, margin);
        let left = layout.row(&[Button::Slower], transport, after_play + 2 * em);
        layout.tempo = Rect { left, right: left + TEMPO_WIDTH * em, ..transport };
        layout.row(&[Button::Faster], transport, layout.tempo.right);
        layout
    }

    fn width_of(&self, button: Button) -> i32 {
        (button.label().len() as i32 + 2) * self.em
    }

    /// Lines buttons up in a bar, and returns where they end.
    fn row(&mut self, buttons: &[Button], bar: Rect, mut left: i32) -> i32 {
        for &button in buttons {
            let right = left + self.width_of(button);
            self.buttons.push((button, Rect { left, right, ..bar }));
            left = right;
        }
        left
    }

    fn row_from_right(&mut self, buttons: &[Button], bar: Rect, margin: i32) {
        let width: i32 = buttons.iter().map(|&button| self.width_of(button)).sum();
        self.row(buttons, bar, bar.right - margin - width);
    }

    /// The button or frame box at a pixel. The banner's count only while it is shown.
    pub(crate) fn button_at(&self, [x, y]: [f32; 2], banner: bool) -> Option<Button> {
        let boxes = self.frame_boxes.iter().enumerate().map(|(i, &area)| (Button::Frame(i), area));
        let all = self.buttons.iter().copied().chain(boxes);
        let mut shown = all.filter(|(button, _)| banner || !OFFER.contains(button));
        shown.find(|(_, area)| area.contains(x.floor() as i32, y.floor() as i32)).map(|hit| hit.0)
    }

    /// Where a button is.
    pub(crate) fn place_of(&self, button: Button) -> Rect {
        match button {
            Button::Frame(frame) => self.frame_boxes[frame],
            _ => self
                .buttons
                .iter()
                .find(|entry| entry.0 == button)
                .map_or_else(Rect::default, |entry| entry.1),
        }
    }

    /// A camera that shows these bounds in the figure area, with room to pose the figure.
    pub(crate) fn fit(&self, bounds: [f32; 4]) -> Camera {
        let mut camera = Camera::fitting(
            bounds,
            self.figure_area,
            if self.view.is_coarse() { 0.86 } else { 0.7 },
        );
        camera.origin.y += 0.02 * self.figure_area.height() as f32;
        camera
    }

    /// How far a drag of one pixel turns a segment, in 256ths.
    pub(crate) fn turn_per_pixel(&self) -> f32 {
        4.0 / self.em as f32
    }

    /// How far the pointer may slip during a click, in pixels.
    pub(crate) fn slack(&self) -> f32 {
        self.em as f32 / 2.0
    }

    /// How far from a joint a press still takes hold of it, in pixels.
    pub(crate) fn reach(&self) -> f32 {
        (self.figure_area.height() as f32 / 4.0).max(4.0)
    }
}

/// Four rows of four.
fn frame_boxes(panel: Rect, em: i32, coarse: bool) -> [Rect; Figure::FRAMES] {
    let (gap, margin) = if coarse { (1, 1) } else { (2 * em / 3, em) };
    let across = (panel.width() as i32 - 2 * margin + gap) / 4;
    let down = if coarse {
        panel.height() as i32 / 8 * 2
    } else {
        (panel.height() as i32 - 2 * margin + gap) / 4
    };
    let top = panel.top + if coarse { 0 } else { margin };
    let [width, height] = [across, down].map(|pitch| (pitch - gap).max(0) as u32);
    std::array::from_fn(|frame| {
        let (column, row) = (frame as i32 % 4, frame as i32 / 4);
        Rect::new(panel.left + margin + column * across, top + row * down, width, height)
    })
}
