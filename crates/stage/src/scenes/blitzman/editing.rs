//! The editor with its document: hands it events, and saves and keeps what it makes.

use editor::{Controls, Editor, Gesture};
use raster::{Frame, View};
use render::Look;
use serde::{Deserialize, Serialize};
use skeleton_tree::{Command, Figure, State};

use super::document::Document;
use crate::outside::Outside;
use crate::scene::json;
use crate::{Error, Event, Json, Stored, TICKS_PER_SECOND};

/// While edits keep coming, unsaved work is written out no more often than this.
const KEEPING_TICKS: u64 = TICKS_PER_SECOND as u64 / 4;

pub(super) struct Editing {
    editor: Editor,
    document: Document,
    /// The core's count of edits, as last seen.
    revision: u64,
    /// Whether the figure has changed since it was last kept.
    must_keep: bool,
    /// Whether an earlier run's work was taken or refused, and has yet to be forgotten.
    must_forget_offer: bool,
    keep_from: u64,
}

/// What a recording stores beyond the commands.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lasting {
    editor: Controls,
    saved: Option<Figure>,
}

impl Editing {
    pub(super) fn new(mut document: Document, state: &State<'_>, view: View, look: Look) -> Self {
        let offer = document.offer.take();
        let editor =
            Editor::new(state, view, document.title(), offer, document.is_new).in_look(look);
        Self {
            editor,
            document,
            revision: 0,
            must_keep: false,
            must_forget_offer: false,
            keep_from: 0,
        }
    }

    pub(super) fn handle(&mut self, event: &Event, state: &State<'_>, commands: &mut Vec<Command>) {
        let gesture = match event {
            Event::KeyDown(key) => Gesture::KeyDown(key.name()),
            Event::KeyUp(key) => Gesture::KeyUp(key.name()),
            &Event::PointerMove(x, y) => Gesture::PointerMove([x, y]),
            Event::PointerDown => Gesture::PointerDown,
            Event::PointerUp => Gesture::PointerUp,
            Event::Resize(..) | Event::Heard(..) => return,
        };
        self.editor.handle(gesture, state, commands);
    }

    pub(super) fn resize(&mut self, view: View, state: &State<'_>, commands: &mut Vec<Command>) {
        self.editor.handle(Gesture::Resize(view), state, commands);
    }

    /// Catches up with the step just taken.
    pub(super) fn settle(&mut self, state: &State<'_>, outside: &mut dyn Outside) {
        let (Some(editing), figure) = (state.editing, state.lead().figure) else { return };
        self.editor.settle(state);
        let requests = self.editor.take_requests();
        self.must_forget_offer |= requests.forget_offer;
        if requests.save {
            match self.document.save(figure, outside).map(|path| format!("Saved {path}")) {
                Ok(message) => self.editor.say(state, message),
                Err(error) => self.complain(error.at("not saved"), outside),
            }
            self.editor.set_title(self.document.title());
        }
        if requests.save || editing.revision != self.revision {
            (self.revision, self.must_keep) = (editing.revision, true);
            self.editor.set_unsaved(figure != self.document.saved());
        }
        let is_due = requests.save || self.must_forget_offer || state.tick >= self.keep_from;
        if is_due && !self.editor.is_dragging() && (self.must_keep || self.must_forget_offer) {
            self.keep_from = state.tick + KEEPING_TICKS;
            if let Err(error) = self.finish(state, outside) {
                self.complain(error, outside);
            }
        }
    }

    fn complain(&mut self, error: Error, outside: &mut dyn Outside) {
        self.editor.complain(error.to_string());
        outside.warn(error);
    }

    /// Keeps unsaved work. Restored work is forgotten in its old place only once that is done.
    pub(super) fn finish(
        &mut self,
        state: &State<'_>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        self.must_keep = false;
        let forgets = std::mem::take(&mut self.must_forget_offer);
        self.document.keep(state.lead().figure, outside)?;
        if forgets {
            outside.forget_found();
        }
        Ok(())
    }

    pub(super) fn wants_quit(&self) -> bool {
        self.editor.wants_quit()
    }

    pub(super) fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        self.editor.draw(state, frame);
    }

    /// Adds what a script needs to work the editor.
    pub(super) fn report(&self, state: &State<'_>, report: &mut Json) {
        if let (Json::Object(report), Json::Object(own)) = (report, json(self.editor.report(state)))
        {
            report.extend(own);
        }
    }

    pub(super) fn controls(&self) -> Stored {
        Stored::of(&Lasting {
            editor: self.editor.controls(),
            saved: self.document.last_saved().cloned(),
        })
    }

    pub(super) fn restore(&mut self, controls: &Stored, state: &State<'_>) -> Result<(), Error> {
        let Lasting { editor, saved } = controls.read()?;
        self.editor.restore(editor);
        if let Some(figure) = saved {
            self.editor.set_unsaved(*state.lead().figure != figure);
            self.document.note_saved(figure);
        }
        Ok(())
    }
}
