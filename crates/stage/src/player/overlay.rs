//! Text over a scene: the help, and short notices.

use raster::colour::{Weight, hex};
use raster::{Colour, Frame, Rect};

use crate::Run;

const VIEWER_KEYS: [(&str, &str); 8] = [
    ("Escape", "quit"),
    ("Tab", "next scene"),
    ("F5", "start afresh"),
    ("P", "pause"),
    (".", "step one tick"),
    ("F11", "full screen"),
    ("F12", "save a picture"),
    ("F1 or ?", "this help"),
];
/// With more in a column, the text would have to be tiny.
const MOST_ROWS: usize = 24;
const INK: Colour = hex(0xe8_ecf4);
const ACCENT: Colour = hex(0xff_c861);
const PANEL: Colour = hex(0x10_131c);

/// Draws the keys, the seed and the settings in force.
pub(super) fn help(frame: &mut Frame, run: &Run) {
    let (info, start) = (run.info(), run.start());
    let keys = VIEWER_KEYS
        .iter()
        .chain(run.scene().working_keys(info.keys))
        .map(|&(key, does)| (key, does.to_owned()));
    let settings = info.settings().into_iter().map(|setting| {
        let value = start.values.get(setting.key).unwrap_or(&setting.default);
        // Spelled out here, so that the next column leaves room for it.
        let spelled =
            |it: char| if it.is_control() { it.escape_unicode().to_string() } else { it.into() };
        (setting.key, tail(value, 20).chars().map(spelled).collect())
    });
    let seed = ("seed", start.seed.to_string());
    let (keys, settings): (Vec<_>, Vec<_>) =
        (keys.collect(), [seed].into_iter().chain(settings).collect());
    // A long list goes on in another column. A terminal's text cannot shrink to fit.
    let view = frame.view();
    let room =
        if view.is_coarse() { (view.height as usize / 2).saturating_sub(2) } else { MOST_ROWS };
    let columns: Vec<_> =
        [&keys[..]].into_iter().chain(settings.chunks(room.max(keys.len()))).collect();

    let widths = columns.iter().map(|lines| {
        let widest = |part: fn(&(&str, String)) -> usize| lines.iter().map(part).max().unwrap_or(0);
        [widest(|line| line.0.chars().count()) + 1, widest(|line| line.1.chars().count()) + 2]
    });
    let widths: Vec<_> = widths.collect();
    let rows = columns[0].len().max(columns[1].len()) + 2;
    let panel = TextPanel::new(frame, [widths.as_flattened().iter().sum::<usize>() - 2, rows], 0.5);
    panel.write(frame, [0, 0], INK, info.title);
    let mut left = 0;
    for (lines, [name_width, value_width]) in columns.iter().zip(widths) {
        for (row, (name, value)) in (2..).zip(*lines) {
            panel.write(frame, [left, row], ACCENT, name);
            panel.write(frame, [left + name_width, row], INK, value);
        }
        left += name_width + value_width;
    }
}

/// Draws a message near the bottom.
pub fn notice(frame: &mut Frame, message: &str) {
    let view = frame.view();
    let line_length =
        if view.is_coarse() { (view.width as usize).saturating_sub(2).max(1) } else { 90 };
    let characters: Vec<_> = message.chars().collect();
    let lines = characters.chunks(line_length).take(4);
    let panel = TextPanel::new(frame, [characters.len().min(line_length), lines.len()], 0.94);
    for (row, line) in lines.enumerate() {
        panel.write(frame, [0, row], INK, &String::from_iter(line));
    }
}

/// The end of a long value, which for a path is the part that tells most.
fn tail(value: &str, most: usize) -> String {
    match value.chars().count().checked_sub(most + 1) {
        Some(over) => "...".chars().chain(value.chars().skip(over + 4)).collect(),
        None => value.into(),
    }
}

/// A dark panel with a grid of characters on it.
struct TextPanel {
    corner: [f32; 2],
    cell: [f32; 2],
    size: f32,
}

impl TextPanel {
    /// Lays the panel, with `height` of the frame's spare room above it.
    fn new(frame: &mut Frame, grid: [usize; 2], height: f32) -> Self {
        let view = frame.view();
        let room = [view.width as f32, view.height as f32];
        let spacing = if view.is_coarse() { 1.0 } else { 1.3 };
        let cell_at = |size| [view.character(size)[0], view.character(size)[1] * spacing];
        let fitting = |axis: usize| room[axis] / ((grid[axis] + 4) as f32 * cell_at(1.0)[axis]);
        let size = (room[1] / 44.0).max(15.0).min(fitting(0)).min(fitting(1));
        let cell = cell_at(size);
        let extent = [0, 1].map(|axis| grid[axis] as f32 * cell[axis]);
        let place = |axis: usize, share: f32| {
            (((room[axis] - extent[axis]) * share / cell[axis]).floor() * cell[axis]).max(0.0)
        };
        let corner = [place(0, 0.5), place(1, height)];
        let margin = if view.is_coarse() { cell } else { [size; 2] };
        let [left, top] = [0, 1].map(|axis| (corner[axis] - margin[axis]) as i32);
        let [width, height] = [0, 1].map(|axis| (extent[axis] + 2.0 * margin[axis]) as u32);
        frame.canvas().tint(Rect::new(left, top, width, height), PANEL, Weight::new(232));
        if view.is_coarse() {
            // A scene's own text would otherwise show through.
            let rows = top / 2..(top + height as i32) / 2;
            frame.labels.shown.retain(|label| !rows.contains(&label.row));
        }
        Self { corner, cell, size }
    }

    fn write(&self, frame: &mut Frame, place: [usize; 2], colour: Colour, text: &str) {
        let at = [0, 1].map(|axis| self.corner[axis] + place[axis] as f32 * self.cell[axis]);
        frame.canvas().text(at, self.size, colour, text);
    }
}
