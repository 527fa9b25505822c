//! The studio with its document: hands it gestures, and meets its requests for files.

use editor::{ExportChoice, Gesture, Request, Studio, StudioControls};
use export::{Background, Export, Options, Size};
use raster::{Frame, View};
use render::Look;
use serde::{Deserialize, Serialize};
use skeleton_tree::{Animation, Command, Input, State, Troupe};

use super::document::{Document, UNTITLED};
use crate::outside::{FigureSource, Outside};
use crate::scene::json;
use crate::{Error, Json, Stored};

/// An export with no more pictures than this to go is finished before the program ends.
const LAST_PICTURES: u32 = 600;

pub(super) struct InStudio {
    studio: Studio,
    document: Document,
    /// The core's count of edits, as last seen.
    revision: u64,
    /// The troupe after so many of the commands that wait, once a tick has had several presses.
    ahead: Option<(Troupe, usize)>,
    export: Option<Export>,
    /// Whether the document is one that the core will not have until its next step.
    is_switching: bool,
    /// Whether the document is not the one that the run started on.
    has_switched: bool,
}

/// What a recording stores beyond the commands.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Lasting {
    studio: StudioControls,
    /// The name of another document than the first.
    switched_to: Option<String>,
    is_saved: bool,
}

impl InStudio {
    pub(super) fn new(
        mut document: Document,
        state: &State<'_>,
        (view, look): (View, Look),
        outside: &mut dyn Outside,
    ) -> Self {
        let (mut studio, offer) = (Studio::new(view, look), document.offer.take());
        studio.begin(document.saved(), document.title(), offer);
        if document.is_new {
            studio.say(state, "This is a new figure. Ctrl+S writes its file.");
        }
        // No command line leads back to a figure that began blank.
        if outside.has_unsaved(UNTITLED) {
            studio.remind("A figure that began blank was not saved. New, blank offers it back.");
        }
        Self {
            studio,
            document,
            revision: 0,
            ahead: None,
            export: None,
            is_switching: false,
            has_switched: false,
        }
    }

    /// A press acts on what the presses before it in the same tick will have made.
    pub(super) fn handle(
        &mut self,
        gesture: Gesture<'_>,
        troupe: &Troupe,
        commands: &mut Vec<Command>,
    ) {
        let mut troupe = troupe;
        let is_press =
            matches!(gesture, Gesture::KeyDown(_) | Gesture::PointerDown | Gesture::PointerUp);
        if !commands.is_empty() && is_press {
            let (ahead, done) = self.ahead.get_or_insert_with(|| (troupe.clone(), 0));
            let mut input = Input::default();
            input.commands = commands[std::mem::replace(done, commands.len())..].to_vec();
            ahead.step(&input);
            if let Some(now) = ahead.state().studio {
                self.studio.set_unsaved(now.animation != self.document.saved());
            }
            troupe = ahead;
        }
        self.studio.handle(gesture, &troupe.state(), commands);
    }

    /// Catches up with the step just taken. Any commands are for the next.
    pub(super) fn settle(
        &mut self,
        state: &State<'_>,
        commands: &mut Vec<Command>,
        outside: &mut dyn Outside,
    ) {
        let (Some(editing), Some(studio)) = (state.editing, state.studio) else { return };
        (self.ahead, self.is_switching) = (None, false);
        self.studio.settle(state, commands);
        if std::mem::replace(&mut self.revision, editing.revision) != editing.revision {
            self.document.must_keep = true;
            self.studio.set_unsaved(studio.animation != self.document.saved());
        }
        let chosen = outside.take_chosen_figure().map(Request::Open);
        for request in self.studio.take_requests().into_iter().chain(chosen) {
            // What follows would be done to the old animation under the new one's name.
            if !self.is_switching {
                let met = self.meet(request, (state, studio.animation), commands, outside);
                self.tell(met, outside);
            }
        }
        let exported = self.go_on_exporting(state, outside);
        self.tell(exported, outside);
        if self.document.is_due(state.tick) && !self.studio.is_dragging() {
            let kept = self.keep(state, outside);
            self.tell(kept, outside);
        }
    }

    fn tell(&mut self, outcome: Result<(), Error>, outside: &mut dyn Outside) {
        if let Err(error) = outcome
            && !self.studio.complain(error.to_string())
        {
            outside.warn(error);
        }
    }

    fn meet(
        &mut self,
        request: Request,
        (state, animation): (&State<'_>, &Animation),
        commands: &mut Vec<Command>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        match request {
            Request::New(name) => {
                self.switch(FigureSource::BuiltIn(name.unwrap_or(UNTITLED)), commands, outside)?;
                if name.is_none() {
                    self.studio.say(state, "Drag limbs out of the point. It is where the hips go.");
                }
            }
            Request::Open(name) => self.switch(FigureSource::File(&name), commands, outside)?,
            Request::Choose if outside.ask_for_figure() => self.studio.cancel(),
            Request::Choose => self.browse(None, outside)?,
            Request::Browse(folder) => self.browse(folder.as_deref(), outside)?,
            Request::Save if self.document.needs_name => self.studio.ask_for_name(),
            Request::Save => self.save(None, (state, animation), outside)?,
            Request::SaveAs { name, replace: false } if outside.exists(&name) => {
                self.studio.ask_to_replace(&name);
            }
            Request::SaveAs { name, .. } => self.save(Some(&name), (state, animation), outside)?,
            Request::Export { name, replace, choice } => {
                let export =
                    Export::new(animation, &name, &options(choice)).map_err(Error::input)?;
                match export.names().iter().find(|name| !replace && outside.exists(name)) {
                    Some(taken) => self.studio.ask_to_replace(taken),
                    None => self.export = Some(export),
                }
            }
            Request::StopExport => self.export = None,
            Request::ForgetOffer => self.document.must_forget_offer = true,
        }
        Ok(())
    }

    fn browse(&mut self, folder: Option<&str>, outside: &mut dyn Outside) -> Result<(), Error> {
        outside.browse(folder).map(|listing| self.studio.list(&listing.folder, listing.names))
    }

    fn switch(
        &mut self,
        source: FigureSource<'_>,
        commands: &mut Vec<Command>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        self.document = Document::next(source, outside)?;
        let offer = self.document.offer.take();
        self.studio.begin(self.document.saved(), self.document.title(), offer);
        commands.push(Command::Open(self.document.saved().clone()));
        (self.is_switching, self.has_switched) = (true, true);
        Ok(())
    }

    fn save(
        &mut self,
        name: Option<&str>,
        (state, animation): (&State<'_>, &Animation),
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        let message = self.document.save(animation, name, outside)?;
        self.has_switched |= name.is_some();
        self.studio.set_title(self.document.title());
        self.studio.set_unsaved(false);
        self.studio.conclude(state, message);
        Ok(())
    }

    /// Makes one more picture, or hands over the files.
    fn go_on_exporting(
        &mut self,
        state: &State<'_>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        let Some(mut export) = self.export.take() else { return Ok(()) };
        if export.step().map_err(Error::failure)? {
            self.studio.show_progress(&export.names()[0], export.done(), export.pictures());
            self.export = Some(export);
        } else {
            let path = hand_over(export, outside)?;
            self.studio.conclude(state, format!("Exported {path}"));
        }
        Ok(())
    }

    fn keep(&mut self, state: &State<'_>, outside: &mut dyn Outside) -> Result<(), Error> {
        let studio = state.studio.filter(|_| !self.is_switching);
        studio.map_or(Ok(()), |studio| self.document.keep(studio.animation, state.tick, outside))
    }

    /// Keeps unsaved work, and sees an export through if it is nearly done.
    pub(super) fn finish(
        &mut self,
        state: &State<'_>,
        outside: &mut dyn Outside,
    ) -> Result<(), Error> {
        self.keep(state, outside)?;
        match self.export.take() {
            Some(export) if export.pictures() - export.done() > LAST_PICTURES => {
                outside.warn(Error::failure("the export was stopped").at(&export.names()[0]));
                Ok(())
            }
            export => export.map_or(Ok(()), |export| hand_over(export, outside).map(drop)),
        }
    }

    pub(super) fn wants_quit(&self) -> bool {
        self.studio.wants_quit()
    }

    pub(super) fn draw(&self, state: &State<'_>, frame: &mut Frame) {
        self.studio.draw(state, frame);
    }

    /// What a script needs to work the studio.
    pub(super) fn report(&self, state: &State<'_>) -> Json {
        json(self.studio.report(state))
    }

    pub(super) fn controls(&self, state: &State<'_>) -> Stored {
        Stored::of(&Lasting {
            studio: self.studio.controls(),
            switched_to: self.has_switched.then(|| self.document.title().into()),
            is_saved: state.studio.is_some_and(|it| it.animation == self.document.saved()),
        })
    }

    pub(super) fn restore(&mut self, controls: &Stored, state: &State<'_>) -> Result<(), Error> {
        let Lasting { studio, switched_to, is_saved } = controls.read()?;
        self.studio.restore(studio);
        if let Some(title) = switched_to {
            // A replay opens no file, so a plain save would go over the one that it started on.
            (self.document.needs_name, self.has_switched) = (true, true);
            self.studio.set_title(&title);
            self.document.rename(title);
        }
        if let Some(now) = state.studio.filter(|_| is_saved) {
            self.document.note_saved(now.animation.clone());
            self.studio.set_unsaved(false);
        }
        Ok(())
    }
}

fn options(choice: ExportChoice) -> Options {
    let background = Background(choice.background());
    Options { size: Size::Longest(choice.size()), fps: choice.fps(), background }
}

fn hand_over(export: Export, outside: &mut dyn Outside) -> Result<String, Error> {
    let files = export.finish().map_err(Error::failure)?;
    outside.export(&files).map_err(|error| error.at("not exported"))
}
