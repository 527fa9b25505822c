//! All that surrounds the figure: bars, buttons, frame boxes and the help.

use raster::Rect;
use raster::colour::{self, BLACK, Weight};
use render::Look;
use skeleton_tree::{Editing, State};

use super::{figure, wireframe};
use crate::buttons::Button;
use crate::keys::KEYS;
use crate::palette::Palette;
use crate::screen::{Hover, Screen};
use crate::widgets::{Face, Widgets};

pub(super) struct Panels<'a> {
    pub(super) state: &'a State<'a>,
    pub(super) editing: Editing,
    pub(super) screen: &'a Screen,
    pub(super) colours: &'a Palette,
    pub(super) hover: Hover,
    pub(super) widgets: Widgets<'a>,
}

impl Panels<'_> {
    pub(super) fn draw(&mut self) {
        let layout = &self.screen.layout;
        self.widgets.fill(layout.panel, self.colours.panel);
        (0..layout.frame_boxes.len()).for_each(|index| self.frame_box(index));
        let bars = [
            (layout.title, self.colours.bar),
            (layout.toolbar, self.colours.panel),
            (layout.transport, self.colours.panel),
        ];
        bars.into_iter().for_each(|(area, colour)| self.widgets.fill(area, colour));
        self.title();
        for &(button, area) in &layout.buttons {
            if !matches!(button, Button::Restore | Button::Discard) {
                self.button(button, area);
            }
        }
        self.widgets.centred(
            layout.tempo,
            self.colours.text,
            &format!("{:.0} bpm", self.state.bpm),
        );
        self.status();
        if self.screen.shows_help {
            self.help();
        }
    }

    /// The offer of unsaved work, which lies over the figure.
    pub(super) fn draw_banner(&mut self) {
        if !self.screen.offers_work {
            return;
        }
        let layout = &self.screen.layout;
        self.widgets
            .fill(layout.banner, colour::mix(self.colours.paper, self.colours.accent, 0.25));
        let words = Rect { right: layout.place_of(Button::Restore).left, ..layout.banner };
        self.widgets.write(words, self.colours.text, "Unsaved work was found.");
        for button in [Button::Restore, Button::Discard] {
            self.button(button, layout.place_of(button));
        }
    }

    fn title(&mut self) {
        let Screen { layout, title, unsaved, .. } = self.screen;
        let area = Rect { right: layout.place_of(Button::Undo).left, ..layout.title };
        self.widgets.write(area, self.colours.accent, "BlitzMan");
        let name = format!("{title}{}", if *unsaved { " (unsaved)" } else { "" });
        self.widgets.write(Rect { left: 10 * layout.em, ..area }, self.colours.text, &name);
    }

    fn button(&mut self, button: Button, area: Rect) {
        let Editing { selected, picked, playing, .. } = self.editing;
        let figure = self.state.lead().figure;
        let is_enabled = match button {
            Button::Undo => self.editing.can_undo,
            Button::Redo => self.editing.can_redo,
            Button::Paste => self.editing.can_paste,
            Button::Delete => selected > 0,
            Button::Clear => figure.frame(picked).is_some() && self.editing.frame_before.is_some(),
            _ => true,
        };
        let (label, is_lit) = match button {
            Button::Play if playing => ("Stop", true),
            Button::Shape if figure.segments()[selected].length < 0.0 => ("Line", false),
            Button::Tool(tool) => (button.label(), tool == self.screen.tool),
            _ => (button.label(), button == Button::Restore),
        };
        let is_hovered = self.hover.button == Some(button);
        let gap = 2 * self.screen.layout.em / 3;
        self.widgets.button((area, gap), label, Face { is_lit, is_enabled, is_hovered });
    }

    fn frame_box(&mut self, index: usize) {
        let (lead, layout) = (self.state.lead(), &self.screen.layout);
        let area = layout.frame_boxes[index];
        let (is_shown, in_use) = (index == self.state.frame, lead.figure.frame(index).is_some());
        let mut paper = if in_use { self.colours.raised } else { self.colours.bar };
        if self.hover.button == Some(Button::Frame(index)) {
            paper = colour::mix(paper, self.colours.text, 0.1);
        }
        if is_shown && self.widgets.is_coarse() {
            paper = colour::mix(paper, self.colours.accent, 0.4);
        } else if is_shown {
            self.widgets.plate(area.inset(-(layout.em / 4), -(layout.em / 4)), self.colours.accent);
        }
        self.widgets.plate(area, paper);
        match self.screen.look {
            Look::Original => {
                wireframe::draw_thumbnail(&lead, index, self.screen, self.widgets.frame)
            }
            _ => figure::draw_thumbnail(&lead, index, self.screen, self.widgets.frame),
        }
        let (ink, number) = (
            if is_shown { self.colours.accent } else { self.colours.muted },
            (index + 1).to_string(),
        );
        let line = self.widgets.character()[1] as i32;
        if self.widgets.is_coarse() && !in_use {
            self.widgets.centred(Rect { bottom: area.bottom - 1, ..area }, ink, &number);
        } else if !self.widgets.is_coarse() && area.height() as i32 > 2 * line {
            let corner = Rect { bottom: area.top + 3 * line / 2, ..area };
            self.widgets.text((area.left + 2 * layout.em / 3) as f32, corner, ink, &number);
        }
    }

    fn status(&mut self) {
        let Screen { layout, message, tool, .. } = self.screen;
        self.widgets.fill(layout.status, self.colours.bar);
        if let Some(message) = message {
            let ink = if message.trouble { self.colours.trouble } else { self.colours.accent };
            return self.widgets.write(layout.status, ink, &message.text);
        }
        if let Some(button) = self.hover.button {
            return self.widgets.write(layout.status, self.colours.muted, button.hint());
        }
        let segments = self.state.lead().figure.segments();
        let index = self
            .hover
            .joint
            .filter(|&joint| joint < segments.len())
            .unwrap_or(self.editing.selected);
        let segment = &segments[index];
        let name =
            if segment.name.is_empty() { &format!("segment {index}") } else { &segment.name };
        let mut about = format!("Frame {}", self.state.frame + 1);
        if !self.editing.playing {
            let (angle, length) = (self.state.angles[index], segment.length);
            about = format!("{name}: angle {angle:.0}, length {length:.0}");
        }
        let split = layout.status.right * 11 / 20;
        self.widgets.write(
            Rect { right: split, ..layout.status },
            self.colours.muted,
            Button::Tool(*tool).hint(),
        );
        self.widgets.write(Rect { left: split, ..layout.status }, self.colours.text, &about);
    }

    fn help(&mut self) {
        let layout = &self.screen.layout;
        let whole = self.widgets.frame.image.bounds();
        let rows = KEYS.len() as i32 + 2;
        let line = if self.widgets.is_coarse() { 2 } else { (1.5 * layout.text_size) as i32 };
        let line = line.min(whole.bottom / rows).max(2);
        let (left, top) =
            ((whole.right - 60 * layout.em) / 2, (whole.bottom - rows * line) / 4 * 2);
        let list = Rect::new(left, top, 60 * layout.em as u32, (rows * line) as u32);
        self.widgets.frame.canvas().tint(whole, BLACK, Weight::new(140));
        self.widgets.frame.labels.clear();
        self.widgets.plate(list, self.colours.panel);
        for (index, (keys, action)) in KEYS.iter().enumerate() {
            let top = top + (index as i32 + 1) * line;
            let row = Rect { top, bottom: top + line, ..list };
            self.widgets.write(row, self.colours.accent, keys);
            self.widgets.write(
                Rect { left: left + 16 * layout.em, ..row },
                self.colours.text,
                action,
            );
        }
    }
}
