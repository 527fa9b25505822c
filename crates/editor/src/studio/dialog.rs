//! A question in a box: a list, a line to type in, or both.

use raster::Rect;

use super::buttons::Button;
use super::layout::{Layout, holds};

/// The most rows that show at once.
const MOST_ROWS: usize = 10;
const LONGEST_TEXT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Help,
    New,
    AddFigure,
    Colour,
    Open,
    SaveAs,
    Export,
    Exporting,
    /// What becomes of unsaved work, before this button does its own.
    Unsaved(Button),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dialog {
    pub(super) purpose: Purpose,
    pub(super) title: &'static str,
    /// A line under the title.
    pub(super) note: String,
    pub(super) rows: Vec<String>,
    pub(super) chosen: Option<usize>,
    /// The first row that shows.
    pub(super) first: usize,
    /// What has been typed, if anything can be.
    pub(super) text: Option<String>,
    /// Whether that is still the suggestion, which typing replaces.
    pub(super) is_suggested: bool,
    /// Why the last answer would not do.
    pub(super) trouble: String,
    /// Whether that is because a file would be replaced, which the same answer again allows.
    pub(super) replaces: bool,
}

/// Something in a dialog to click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Row(usize),
    PageUp,
    PageDown,
    Accept,
    Cancel,
}

/// Where a dialog's parts are.
pub(super) struct Places {
    pub(super) whole: Rect,
    pub(super) title: Rect,
    pub(super) note: Rect,
    pub(super) text: Rect,
    pub(super) trouble: [Rect; 2],
    pub(super) parts: Vec<(Part, Rect)>,
}

impl Dialog {
    pub(super) fn new(purpose: Purpose, title: &'static str) -> Self {
        Self {
            purpose,
            title,
            note: String::new(),
            rows: Vec::new(),
            chosen: None,
            first: 0,
            text: None,
            is_suggested: true,
            trouble: String::new(),
            replaces: false,
        }
    }

    pub(super) fn with_rows(self, rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect(), chosen: Some(0), ..self }
    }

    pub(super) fn with_text(self, suggestion: impl Into<String>) -> Self {
        Self { text: Some(suggestion.into()), ..self }
    }

    pub(super) fn lists_files(&self) -> bool {
        matches!(self.purpose, Purpose::Open | Purpose::SaveAs)
    }

    /// The label of the button that says yes, if there is one.
    pub(super) fn accept_label(&self) -> Option<&'static str> {
        Some(match self.purpose {
            _ if self.replaces => "Replace",
            Purpose::Open => "Open",
            Purpose::SaveAs => "Save",
            Purpose::Export => "Export",
            Purpose::Colour => "Colour",
            _ => return None,
        })
    }

    /// Takes back what was said about the last answer.
    pub(super) fn reconsider(&mut self) {
        (self.trouble, self.replaces) = (String::new(), false);
    }

    /// Types a character, or with none rubs one out.
    pub(super) fn write(&mut self, character: Option<char>) {
        let Some(text) = &mut self.text else { return };
        if std::mem::take(&mut self.is_suggested) {
            text.clear();
        }
        match character {
            Some(character) if text.len() < LONGEST_TEXT => text.push(character),
            Some(_) => {}
            None => drop(text.pop()),
        }
        self.chosen = self.chosen.filter(|_| !self.lists_files());
        self.reconsider();
    }

    pub(super) fn choose(&mut self, row: usize) {
        let Some(last) = self.rows.len().checked_sub(1) else { return };
        let row = row.min(last);
        self.chosen = Some(row);
        self.first = self.first.clamp((row + 1).saturating_sub(MOST_ROWS), row);
        if self.lists_files() && !self.rows[row].ends_with('/') {
            (self.text, self.is_suggested) = (Some(self.rows[row].clone()), true);
        }
        self.reconsider();
    }

    pub(super) fn scroll(&mut self, rows: isize) {
        let last = self.rows.len().saturating_sub(MOST_ROWS);
        self.first = self.first.saturating_add_signed(rows).min(last);
    }

    pub(super) fn places(&self, layout: &Layout) -> Places {
        let (em, coarse) = (layout.em, layout.view.is_coarse());
        let line = if coarse { 2 } else { (1.7 * layout.text_size) as i32 };
        // A list of files keeps its height from one folder to the next.
        let has_files = self.lists_files() && !self.note.is_empty();
        let rows = if has_files { MOST_ROWS } else { self.rows.len().min(MOST_ROWS) } as i32;
        let (has_note, has_text) =
            (i32::from(!self.note.is_empty()), i32::from(self.text.is_some()));
        let lines = 1 + has_note + rows + 3 * has_text;
        let pad = if coarse { 2 } else { em };
        let (width, height) = (56 * em, lines * line + layout.bar + 4 * pad);
        let left = (layout.view.width as i32 - width) / 2;
        let top = (layout.view.height as i32 - height).max(0) / 5 * 2;
        let whole = Rect { left, top, right: left + width, bottom: top + height };

        let inner = whole.inset(em, pad);
        let mut top = inner.top;
        let mut take = |height: i32| {
            top += height;
            Rect { top: top - height, bottom: top, ..inner }
        };
        let (title, note) = (take(line), take(has_note * line));
        take(pad);
        let list = (self.first..).zip(0..rows).map(|(row, _)| (row, take(line)));
        let mut parts: Vec<_> =
            list.filter(|it| it.0 < self.rows.len()).map(|it| (Part::Row(it.0), it.1)).collect();
        take(pad);
        let [text, trouble @ ..] = [(); 3].map(|()| take(has_text * line));
        let bar = take(layout.bar);
        let from = |left: i32, characters: i32| Rect { left, right: left + characters * em, ..bar };
        parts.push((Part::Cancel, from(bar.right - 10 * em, 10)));
        parts.extend(self.accept_label().map(|_| (Part::Accept, from(bar.right - 22 * em, 11))));
        if self.rows.len() > MOST_ROWS {
            parts.push((Part::PageUp, from(bar.left, 6)));
            parts.push((Part::PageDown, from(bar.left + 7 * em, 6)));
        }
        Places { whole, title, note, text, trouble, parts }
    }

    pub(super) fn part_at(&self, layout: &Layout, pixel: [f32; 2]) -> Option<(Part, Rect)> {
        self.places(layout).parts.into_iter().find(|part| holds(part.1, pixel))
    }

    /// A page up or down.
    pub(super) fn page(down: bool) -> isize {
        (MOST_ROWS as isize - 1) * if down { 1 } else { -1 }
    }
}
