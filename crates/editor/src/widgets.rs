//! What both layouts are drawn with.

use glam::Vec2;
use raster::colour::hex;
use raster::two_d::{Coat, Streak};
use raster::{Canvas, Colour, Frame, Rect};
use render::Look;

use crate::palette::Palette;

pub(crate) const SELECTION: Colour = hex(0xff_3d7f);
/// With more joints than this, their handles would hide the figure.
pub(crate) const MOST_HANDLES: usize = 500;
const HANDLE_RIM: Colour = hex(0x16_1026);

/// How a button stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub(crate) is_lit: bool,
    pub(crate) is_enabled: bool,
    pub(crate) is_hovered: bool,
}

pub(crate) struct Widgets<'a> {
    pub(crate) frame: &'a mut Frame,
    pub(crate) colours: &'a Palette,
    pub(crate) look: Look,
    pub(crate) text_size: f32,
    /// A character's width, rounded up.
    pub(crate) em: i32,
}

impl Widgets<'_> {
    pub(crate) fn is_coarse(&self) -> bool {
        self.frame.view().is_coarse()
    }

    pub(crate) fn character(&self) -> [f32; 2] {
        self.frame.view().character(self.text_size)
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: Colour) {
        self.frame.canvas().fill(area, colour);
    }

    pub(crate) fn plate(&mut self, area: Rect, colour: Colour) {
        if self.is_coarse() || area.is_empty() {
            return self.fill(area, colour);
        }
        if self.look == Look::Original {
            let rim = (self.em / 6).max(1);
            self.fill(area, if colour == self.colours.accent { colour } else { self.colours.text });
            return self.fill(area.inset(rim, rim), colour);
        }
        let edges = [area.left, area.top, area.right - area.left, area.bottom - area.top];
        let radius = 0.7 * self.em as f32;
        self.frame.canvas().paths(|pen| pen.rounded(edges.map(|edge| edge as f32), radius, colour));
    }

    pub(crate) fn text(&mut self, left: f32, area: Rect, colour: Colour, text: &str) {
        let top = (area.top + area.bottom) as f32 / 2.0 - self.character()[1] / 2.0;
        self.frame.canvas().text([left.floor(), top.floor()], self.text_size, colour, text);
    }

    pub(crate) fn centred(&mut self, area: Rect, colour: Colour, text: &str) {
        let width = text.chars().count() as f32 * self.character()[0];
        self.text(((area.left + area.right) as f32 - width) / 2.0, area, colour, text);
    }

    /// Writes from the left of an area. What is too long loses its middle.
    pub(crate) fn write(&mut self, area: Rect, colour: Colour, text: &str) {
        let margin = self.em * if self.is_coarse() { 1 } else { 2 };
        let room = ((area.width() as i32 - margin) as f32 / self.character()[0]) as usize;
        let mut letters: Vec<char> = text.chars().collect();
        if letters.len() > room {
            letters.splice(room / 3..letters.len() - (room - room / 3).saturating_sub(3), ['.'; 3]);
            letters.truncate(room);
        }
        self.text((area.left + margin) as f32, area, colour, &String::from_iter(letters));
    }

    /// `gap` is left clear above and below it, where there are pixels to spare.
    pub(crate) fn button(&mut self, (area, gap): (Rect, i32), label: &str, face: Face) {
        let (plate, ink) = match face {
            Face { is_lit: true, .. } => (self.colours.accent, self.colours.bar),
            Face { is_enabled: false, .. } => (self.colours.paper, self.colours.faint),
            Face { is_hovered: true, .. } => (self.colours.faint, self.colours.text),
            _ => (self.colours.raised, self.colours.text),
        };
        self.plate(if self.is_coarse() { area } else { area.inset(self.em / 4, gap) }, plate);
        // Without colour, a terminal still has to show which tool is in hand.
        let marked = self.is_coarse() && face.is_lit;
        self.centred(area, ink, &if marked { format!("[{label}]") } else { label.into() });
    }
}

/// What a joint is held by. `growth` is 1 for a plain one.
pub(crate) fn handle(
    at: Vec2,
    (size, growth): (f32, f32),
    colour: Colour,
    is_coarse: bool,
    canvas: &mut Canvas<'_>,
) {
    let mut dot =
        |at, radius, colour| canvas.draw(Streak::even(at, at, radius), Coat::paint(colour, 1.0));
    if is_coarse {
        dot(at.floor() + 0.5, 0.6 * growth, colour);
    } else {
        dot(at, size * (growth + 0.35), HANDLE_RIM);
        dot(at, size * growth, colour);
    }
}
