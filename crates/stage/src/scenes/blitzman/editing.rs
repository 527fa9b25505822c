//! The classic editor with its document: hands it events, and saves and keeps what it makes.

use editor::{Controls, Editor, Gesture};
use raster::{Frame, View};
use render::Look;
use serde::{Deserialize, Serialize};
use skeleton_tree::{Animation, Command, Figure, State};

use super::document::Document;
use crate::outside::Outside;
use crate::scene::json;
use crate::{Error, Json, Stored};

pub(super) struct Editing {
    editor: Editor,
    document: Document,
    /// The core's count of edits, as last seen.
    revision: u64,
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
        // Work that only the studio can hold stays where it is, for the studio to offer.
        let offer = document.offer.take().and_then(|work| work.to_figure());
        let editor =
            Editor::new(state, view, document.title(), offer, document.is_new).in_look(look);
        Self { editor, document, revision: 0 }
    }

    pub(super) fn handle(
        &mut self,
        gesture: Gesture<'_>,
        state: &State<'_>,
        commands: &mut Vec<Command>,
    ) {
        self.editor.handle(gesture, state, commands);
    }

    /// Catches up with the step just taken.
    pub(super) fn settle(&mut self, state: &State<'_>, outside: &mut dyn Outside) {
        let Some(editing) = state.editing else { return };
        self.editor.settle(state);
        let requests = self.editor.take_requests();
        self.document.must_forget_offer |= requests.forget_offer;
        if requests.save {
            match self.document.save(&edited(state), None, outside) {
                Ok(message) => self.editor.say(state, message),
                Err(error) => self.complain(error, outside),
            }
            self.editor.set_title(self.document.title());
        }
        if requests.save || editing.revision != self.revision {
            (self.revision, self.document.must_keep) = (editing.revision, true);
            self.editor.set_unsaved(edited(state) != *self.document.saved());
        }
        if self.document.is_due(state.tick)
            && !self.editor.is_dragging()
            && let Err(error) = self.finish(state, outside)
        {
            self.complain(error, outside);
        }
    }

    fn complain(&mut self, error: Error, outside: &mut dyn Outside) {
        self.editor.complain(error.to_string());
        outside.warn(error);
    }

    /// Keeps unsaved work.
    pub(super) fn finish(
        &mut self,
        state: &State<'_>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        self.document.keep(&edited(state), state.tick, outside)
    }

    pub(super) fn wants_quit(&self) -> bool {
        self.editor.wants_quit()
    }

    pub(super) fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        self.editor.draw(state, frame);
    }

    /// What a script needs to work the editor.
    pub(super) fn report(&self, state: &State<'_>) -> Json {
        json(self.editor.report(state))
    }

    pub(super) fn controls(&self) -> Stored {
        Stored::of(&Lasting {
            editor: self.editor.controls(),
            saved: self.document.last_saved().and_then(Animation::to_figure),
        })
    }

    pub(super) fn restore(&mut self, controls: &Stored, state: &State<'_>) -> Result<(), Error> {
        let Lasting { editor, saved } = controls.read()?;
        self.editor.restore(editor);
        if let Some(figure) = saved {
            self.editor.set_unsaved(*state.lead().figure != figure);
            self.document.note_saved(figure.into());
        }
        Ok(())
    }
}

fn edited(state: &State<'_>) -> Animation {
    state.lead().figure.clone().into()
}
