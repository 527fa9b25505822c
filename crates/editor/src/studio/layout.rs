//! Where everything is in the studio. It is measured in characters, so that the same layout
//! serves a window and an 80x24 terminal.

use raster::{Rect, View, text};
use skeleton_tree::{Animation, Scope};

use super::buttons::Button::{self, *};
use super::buttons::{SWATCHES, Tool};

const TOOLS: [Tool; 6] =
    [Tool::Pose, Tool::Turn, Tool::Stretch, Tool::Draw, Tool::Move, Tool::Place];
const SCOPES: [Scope; 3] = [Scope::Segment, Scope::Limb, Scope::Figure];
/// The characters that the widest bar needs.
const COLUMNS: i32 = 82;
/// The headings and rows of buttons in the panel.
const PANEL_ROWS: i32 = 15;

/// The studio's parts, in pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    /// What it was laid out for.
    pub(super) view: View,
    pub(super) text_size: f32,
    /// A character's width, rounded up.
    pub(super) em: i32,
    /// The height of a bar of buttons.
    pub(super) bar: i32,
    pub(super) title: Rect,
    pub(super) toolbar: Rect,
    /// Where the figures are.
    pub(super) stage: Rect,
    /// Where unsaved work is offered back, over the top of that.
    pub(super) banner: Rect,
    pub(super) panel: Rect,
    pub(super) transport: Rect,
    pub(super) tempo: Rect,
    pub(super) hold: Rect,
    /// The thumbnails, with the scroll bar under them.
    pub(super) strip: Rect,
    pub(super) scroll_bar: Rect,
    pub(super) status: Rect,
    pub(super) headings: Vec<(&'static str, Rect)>,
    pub(super) buttons: Vec<(Button, Rect)>,
}

impl Layout {
    pub(super) fn new(view: View) -> Self {
        let ([width, height], coarse) = (view.size().map(|side| side as i32), view.is_coarse());
        let widest = (width / COLUMNS).max(1) as f32 / text::ADVANCE;
        let tallest = (height as f32 / 45.0).max(15.0).min(height as f32 / 33.0);
        let text_size = tallest.min(widest).max(2.0).floor();
        let em = view.character(text_size)[0].ceil() as i32;
        let lines =
            |count: f32, cells: i32| if coarse { cells } else { (count * text_size) as i32 };
        let band = |top: i32, bottom: i32| Rect { left: 0, top, right: width, bottom };

        let bar = lines(2.2, 2);
        let status = band(if coarse { height / 2 * 2 } else { height } - lines(1.7, 2), height);
        let strip = band(status.top - lines(6.4, (height / 12 * 2).clamp(10, 20)), status.top);
        let transport = band(strip.top - bar, strip.top);
        let body = band(2 * bar, transport.top.max(2 * bar));
        let panel =
            Rect { left: width - (if coarse { 27 } else { 31 } * em).min(width / 2), ..body };
        let stage = Rect { right: panel.left, ..body };
        let mut layout = Self {
            view,
            text_size,
            em,
            bar,
            title: band(0, bar),
            toolbar: band(bar, 2 * bar),
            banner: Rect { bottom: stage.top + bar, ..stage },
            scroll_bar: Rect { top: strip.bottom - lines(0.9, 1), ..strip },
            tempo: Rect::default(),
            hold: Rect::default(),
            headings: Vec::new(),
            buttons: Vec::new(),
            stage,
            panel,
            transport,
            strip,
            status,
        };
        layout.fill_bars();
        layout.fill_panel();
        layout
    }

    /// Whether no part lies over another, so that each can be drawn by itself.
    pub(super) fn is_roomy(&self) -> bool {
        self.view.width as i32 >= COLUMNS * self.em && self.text_size >= 8.0
    }

    /// What is left clear at the ends of a bar.
    pub(super) fn margin(&self) -> i32 {
        if self.view.is_coarse() { 0 } else { self.em / 2 }
    }

    fn fill_bars(&mut self) {
        let (margin, em) = (self.margin(), self.em);
        let gap = em * ((self.title.right / em - 76) / 6).clamp(1, 3);
        let files =
            self.row_from_right(&[Undo, Redo, Help, Quit], self.title, self.title.right - margin);
        self.row_from_right(&[New, Open, Save, SaveAs, Export], self.title, files - gap);
        self.row(&TOOLS.map(Button::Tool), self.toolbar, margin);
        let zoom =
            self.row_from_right(&[ZoomOut, Fit, ZoomIn], self.toolbar, self.toolbar.right - margin);
        self.row_from_right(&[Onion], self.toolbar, zoom - gap);
        self.row_from_right(&[Restore, Discard], self.banner, self.banner.right - margin);

        let bar = self.transport;
        let left = self.row(&[Play], bar, margin) + gap;
        self.tempo = self.dial([Slower, Faster], 8, left);
        let left = self.tempo.right + 3 * em + gap;
        let left = self.row(&[DuplicateFrame, InsertFrame, DeleteFrame], bar, left) + gap;
        self.hold = self.dial([HoldLess, HoldMore], 9, left);
        self.row(&[Ease, EaseAll], bar, self.hold.right + 3 * em + gap);
    }

    /// Two buttons with room for so many characters between them, which is returned.
    fn dial(&mut self, [less, more]: [Button; 2], characters: i32, left: i32) -> Rect {
        let left = self.row(&[less], self.transport, left);
        let right = left + (characters + i32::from(!self.view.is_coarse())) * self.em;
        self.row(&[more], self.transport, right);
        Rect { left, right, ..self.transport }
    }

    fn fill_panel(&mut self) {
        let swatches: Vec<_> = (0..=SWATCHES.len()).map(Swatch).collect();
        let figures: Vec<_> = (0..Animation::MAX_ACTORS).map(Figure).collect();
        let groups: [(&str, &[&[Button]]); 4] = [
            ("Pose", &[&[Pin, Bend, Swap], &[Mirror, Flip, Copy], &[SpinLeft, SpinRight, Paste]]),
            ("Limb", &[&[AddLimb, Twin, DeleteLimb], &[Longer, Shorter, Shape]]),
            (
                "Style",
                &[&SCOPES.map(Scope), &swatches, &[Thicker, Thinner, Colour], &[Front, Back, Fill]],
            ),
            ("Figures", &[&figures, &[AddFigure, CloneFigure, RemoveFigure]]),
        ];
        let inner = self.panel.inset(self.margin(), 0);
        let pitch = (inner.height() as i32 / PANEL_ROWS).min(self.bar).max(2);
        let mut rows = (0..).map(|row| inner.top + row * pitch);
        let mut next_row =
            || rows.next().map_or(inner, |top| Rect { top, bottom: top + pitch, ..inner });
        for (heading, lines) in groups {
            self.headings.push((heading, next_row()));
            for line in lines {
                let (row, count) = (next_row(), line.len() as i32);
                let edge = |place: i32| row.left + place * row.width() as i32 / count;
                for (place, &button) in (0..).zip(*line) {
                    self.buttons
                        .push((button, Rect { left: edge(place), right: edge(place + 1), ..row }));
                }
            }
        }
        // A terminal that is too low has only the keys for these.
        let (panel, is_in) = (self.panel, |area: Rect, panel: Rect| area.bottom <= panel.bottom);
        let first = self.buttons.iter().position(|entry| entry.0 == Pin).unwrap_or(0);
        let kept = self.buttons[first..].iter().take_while(|entry| is_in(entry.1, panel)).count();
        self.buttons.truncate(first + kept);
        self.headings.retain(|entry| is_in(entry.1, panel));
    }

    fn width_of(&self, button: Button) -> i32 {
        (button.label().len() as i32 + if button == Onion { 4 } else { 2 }) * self.em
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

    /// The same up to an edge. It returns where they start.
    fn row_from_right(&mut self, buttons: &[Button], bar: Rect, right: i32) -> i32 {
        let left = right - buttons.iter().map(|&button| self.width_of(button)).sum::<i32>();
        self.row(buttons, bar, left);
        left
    }

    pub(super) fn place_of(&self, button: Button) -> Rect {
        self.buttons.iter().find(|entry| entry.0 == button).map_or_else(Rect::default, |it| it.1)
    }

    /// How many thumbnails there is room for.
    pub(super) fn cells(&self) -> usize {
        let height = (self.scroll_bar.top - self.strip.top).max(4);
        ((self.strip.right - 2 * self.margin()) / (height + self.em)).max(1) as usize
    }

    /// One of them, counted from the left.
    pub(super) fn cell(&self, place: usize) -> Rect {
        let inner = self.strip.inset(self.margin(), 0);
        let edge =
            |place: usize| inner.left + (place * inner.width() as usize / self.cells()) as i32;
        Rect { left: edge(place), right: edge(place + 1), bottom: self.scroll_bar.top, ..inner }
    }

    /// The one that is nearest to an x.
    pub(super) fn cell_at(&self, x: f32) -> usize {
        (1..self.cells()).take_while(|&place| self.cell(place).left as f32 <= x).count()
    }

    /// How far the pointer may slip during a click, in pixels.
    pub(super) fn slack(&self) -> f32 {
        self.em as f32 / 3.0
    }

    /// How far from a joint a press still takes hold of it, in pixels.
    pub(super) fn reach(&self) -> f32 {
        if self.view.is_coarse() { 2.6 } else { 2.0 * self.em as f32 }
    }
}

pub(super) fn holds(area: Rect, [x, y]: [f32; 2]) -> bool {
    area.contains(x.floor() as i32, y.floor() as i32)
}
