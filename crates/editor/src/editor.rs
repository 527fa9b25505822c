//! The editor's own state, and what its owner may ask and tell it.

use raster::View;
use render::Look;
use skeleton_tree::{Figure, State};

use crate::buttons::Tool;
use crate::controls::{Controls, Drag, Framing, Message};
use crate::layout::Layout;
use crate::screen::Screen;

/// What is to be done with files, once the next step's edits are in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Requests {
    /// The figure is to be saved.
    pub save: bool,
    /// The offered work has been taken or refused, and need not be offered again.
    pub forget_offer: bool,
}

/// Turns gestures into a troupe's commands, and draws the troupe's lead for editing.
#[derive(Clone, Debug)]
pub struct Editor {
    pub(crate) screen: Screen,
    /// An earlier run's unsaved work. It stays once answered, since controls may open it again.
    pub(crate) offer: Option<Figure>,
    pub(crate) pointer: Option<[f32; 2]>,
    pub(crate) drag: Option<Drag>,
    pub(crate) ctrl: bool,
    pub(crate) shift: bool,
    pub(crate) requests: Requests,
    pub(crate) wants_quit: bool,
}

impl Editor {
    /// An editor for the lead. `offer` is an earlier run's unsaved work, and `is_new` says that
    /// the figure's file has yet to be written.
    pub fn new(
        state: &State<'_>,
        view: View,
        title: &str,
        offer: Option<Figure>,
        is_new: bool,
    ) -> Self {
        let layout = Layout::new(view);
        let screen = Screen {
            camera: layout.fit(state.lead().bounds),
            layout,
            look: Look::Modern,
            title: title.into(),
            unsaved: false,
            tool: Tool::default(),
            shows_help: false,
            offers_work: offer.is_some(),
            message: None,
        };
        let mut editor = Self {
            screen,
            offer,
            pointer: None,
            drag: None,
            ctrl: false,
            shift: false,
            requests: Requests::default(),
            wants_quit: false,
        };
        if is_new {
            editor.say(state, "This is a new figure. Ctrl+S writes its file.");
        }
        editor
    }

    /// The same in a look, which moves nothing.
    pub fn in_look(mut self, look: Look) -> Self {
        self.screen.look = look;
        self
    }

    /// Catches up with the step just taken.
    pub fn settle(&mut self, state: &State<'_>) {
        self.screen.message.take_if(|message| message.ends.is_some_and(|end| state.tick >= end));
        if self.drag.is_none() {
            self.keep_in_view(state);
        }
    }

    /// The view holds still unless the figure has left it, or shrunk to a speck.
    fn keep_in_view(&mut self, state: &State<'_>) {
        let (Screen { layout, camera, .. }, bounds) = (&mut self.screen, state.lead().bounds);
        let corners = [[bounds[0], bounds[1]], [bounds[2], bounds[3]]].map(|at| camera.pixel(at));
        let fitted = layout.fit(bounds);
        let is_shown =
            corners.iter().all(|&[x, y]| layout.figure_area.contains(x as i32, y as i32));
        if !is_shown || fitted.scale > 5.0 * camera.scale {
            *camera = fitted;
        }
    }

    /// What has been asked for since the last call.
    pub fn take_requests(&mut self) -> Requests {
        std::mem::take(&mut self.requests)
    }

    /// Whether a drag is in progress, so that the figure may yet go back to what it was.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether Quit has been pressed.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, state: &State<'_>, text: impl Into<String>) {
        self.screen.message = Some(Message::passing(text, state.tick));
    }

    /// Shows trouble, until the user does something.
    pub fn complain(&mut self, text: impl Into<String>) {
        self.screen.message = Some(Message::trouble(text));
    }

    /// Sets the name in the title bar, which also colours a figure that is no person.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.screen.title);
    }

    /// Says whether the figure differs from its file.
    pub fn set_unsaved(&mut self, unsaved: bool) {
        self.screen.unsaved = unsaved;
    }

    /// What a recording needs besides the commands and the resizes.
    pub fn controls(&self) -> Controls {
        Controls {
            tool: self.screen.tool,
            camera: Some(Framing::of(self.screen.camera)),
            pointer: self.pointer,
            drag: self.drag,
            ctrl: self.ctrl,
            shift: self.shift,
            help: self.screen.shows_help,
            message: self.screen.message.clone(),
            offer_answered: self.offer.is_some() && !self.screen.offers_work,
        }
    }

    /// Takes up where the editor that gave these controls was. It makes no request.
    pub fn restore(&mut self, controls: Controls) {
        let Controls { tool, camera, pointer, drag, ctrl, shift, help, message, offer_answered } =
            controls;
        (self.pointer, self.drag, self.ctrl, self.shift) = (pointer, drag, ctrl, shift);
        let screen = &mut self.screen;
        (screen.tool, screen.shows_help, screen.message) = (tool, help, message);
        screen.camera = camera.and_then(Framing::camera).unwrap_or(screen.camera);
        screen.offers_work = self.offer.is_some() && !offer_answered;
    }
}
