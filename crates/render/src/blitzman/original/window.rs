//! The window: its place, its four colours, its title bar and its sixteen boxes.

use raster::colour::{self, Colour, hexes};
use raster::{Canvas, Rect, View};
use sim_kit::TICKS_PER_SECOND;
use skeleton_tree::Figure;

use crate::cycle::wave;

/// The paper, the ink, the shade and the highlight. An Amiga has four bits to a channel.
const PALETTES: [[Colour; 4]; 4] = [
    hexes([0x00_55aa, 0xff_ffff, 0x00_0022, 0xff_8800]),
    hexes([0x33_1155, 0xff_dd88, 0x11_0022, 0xff_4499]),
    hexes([0x00_4444, 0xaa_ffdd, 0x00_1111, 0xff_cc00]),
    hexes([0x55_1111, 0xff_eecc, 0x22_0000, 0x44_bbff]),
];
/// The colours change, and the window moves a little, this often, so that nothing burns in.
const PALETTE_TICKS: u64 = 240 * TICKS_PER_SECOND as u64;
const PLACE_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
const TITLE_HEIGHT: i32 = 11;
/// The letters of "BlitzMan", each seven rows from the top, with the leftmost pixel highest.
#[rustfmt::skip]
const TITLE: [[u8; 7]; 8] = [
    [0xf8, 0xcc, 0xcc, 0xf8, 0xcc, 0xcc, 0xf8], [0x70, 0x30, 0x30, 0x30, 0x30, 0x30, 0x78],
    [0x30, 0x00, 0x70, 0x30, 0x30, 0x30, 0x78], [0x60, 0x60, 0xf8, 0x60, 0x60, 0x6c, 0x38],
    [0x00, 0x00, 0xfc, 0x18, 0x30, 0x60, 0xfc], [0xc6, 0xee, 0xfe, 0xd6, 0xc6, 0xc6, 0xc6],
    [0x00, 0x00, 0x78, 0x0c, 0x7c, 0xcc, 0x7c], [0x00, 0x00, 0xf8, 0xcc, 0xcc, 0xcc, 0xcc],
];

/// The window at one tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Window {
    outline: Rect,
    /// It is empty on a screen too small for it.
    title_bar: Rect,
    /// Where the figures stand.
    pub(super) stage: Rect,
    /// From one box to the next.
    pitch: i32,
    pub(super) paper: Colour,
    pub(super) ink: Colour,
    pub(super) shade: Colour,
    pub(super) highlight: Colour,
}

impl Window {
    pub(super) fn at(tick: u64, view: View) -> Self {
        let is_roomy = view.width.min(view.height) >= 120;
        let margin = view.width.min(view.height) as i32 / if is_roomy { 14 } else { 24 };
        let placed_at = tick / PLACE_TICKS * PLACE_TICKS;
        let [x, y] = [47_000, 31_000]
            .map(|ticks| (0.9 * margin as f32 * wave(placed_at, ticks, 0.0)) as i32);
        let outline = Rect::new(x, y, view.width, view.height).inset(margin, margin);
        let title_bar =
            Rect { bottom: outline.top + if is_roomy { TITLE_HEIGHT } else { 0 }, ..outline };
        let inside = Rect { top: title_bar.bottom, ..outline }.inset(2, 2);
        let pitch = (inside.height() as i32 / 8).min(inside.width() as i32 / 7);
        let stage = Rect { right: inside.right - 2 * pitch, ..inside };
        let [paper, ink, shade, highlight] =
            PALETTES[(tick / PALETTE_TICKS) as usize % PALETTES.len()];
        // In a terminal with few colours, strong paper would hide the lines on it.
        let (paper, shade) = if view.is_coarse() { (shade, paper) } else { (paper, shade) };
        Self { outline, title_bar, stage, pitch, paper, ink, shade, highlight }
    }

    /// Two columns of eight, read across.
    pub(super) fn frame_box(&self, frame: usize) -> Rect {
        let (column, row) = (frame as i32 % 2, frame as i32 / 2);
        let top = self.stage.top + (self.stage.height() as i32 - 8 * self.pitch) / 2;
        let side = (self.pitch - if self.pitch > 12 { 2 } else { 1 }).max(0) as u32;
        Rect::new(
            self.stage.right + column * self.pitch + 1,
            top + row * self.pitch + 1,
            side,
            side,
        )
    }

    /// Draws all the screen, with the boxes empty.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.fill(canvas.clip(), colour::BLACK);
        canvas.fill(self.outline, self.ink);
        canvas.fill(self.outline.inset(1, 1), self.paper);
        for area in (0..Figure::FRAMES).map(|frame| self.frame_box(frame)) {
            let is_large = self.pitch > 8;
            canvas.fill(area, if is_large { self.ink } else { self.shade });
            canvas.fill(area.inset(1, 1), if is_large { self.shade } else { self.paper });
        }
        if !self.title_bar.is_empty() {
            self.draw_title_bar(&mut canvas.reborrow().within(self.title_bar));
        }
    }

    /// A gadget to close it, the name, a bar to drag, and two gadgets for its depth.
    fn draw_title_bar(&self, canvas: &mut Canvas<'_>) {
        let Rect { left, top, right, .. } = self.title_bar;
        canvas.fill(self.title_bar, self.ink);
        let mut block = |x: i32, y: i32, width: i32, height: u32, colour| {
            canvas.fill(Rect::new(x, top + y, width.max(0) as u32, height), colour);
        };
        for (index, rows) in (0..).zip(TITLE) {
            for (x, y) in (0..8).flat_map(|x| (0..7).map(move |y| (x, y))) {
                let is_set = rows[y as usize] << x & 0x80 != 0;
                block(left + 19 + 8 * index + x, 2 + y, is_set.into(), 1, self.paper);
            }
        }
        for y in [2, 6] {
            block(left + 87, y, right - left - 87 - 32, 2, self.paper);
        }
        for x in [left + 14, right - 29, right - 15] {
            block(x, 0, 1, TITLE_HEIGHT as u32, self.paper);
        }
        block(left + 3, 2, 9, 7, self.paper);
        block(left + 4, 3, 7, 5, self.ink);
        block(left + 6, 4, 3, 3, self.shade);
        for (x, [behind, before]) in
            [(right - 26, [self.paper, self.shade]), (right - 12, [self.shade, self.paper])]
        {
            block(x, 2, 6, 5, behind);
            block(x + 3, 4, 6, 5, before);
        }
    }
}
