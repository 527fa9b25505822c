//! The studio's own state, and what its owner may ask and tell it.

use raster::View;
use render::Look;
use render::blitzman::Camera;
use skeleton_tree::{Animation, State};

use super::buttons::{Button, Tool};
use super::camera;
use super::controls::StudioControls;
use super::dialog::Dialog;
use super::exporting::ExportChoice;
use super::layout::Layout;
use super::requests::Request;
use super::seen::Seen;
use crate::controls::{Framing, Message};

/// Turns gestures into a troupe's commands, and draws its animation for editing.
#[derive(Clone, Debug)]
pub struct Studio {
    pub(super) layout: Layout,
    pub(super) look: Look,
    pub(super) camera: Camera,
    pub(super) controls: StudioControls,
    /// The file's name, or a built-in figure's.
    pub(super) title: String,
    /// Whether the animation differs from its file.
    pub(super) unsaved: bool,
    /// An earlier run's unsaved work. It stays once answered, since controls may open it again.
    pub(super) offer: Option<Animation>,
    pub(super) dialog: Option<Dialog>,
    pub(super) export: ExportChoice,
    /// The button whose work goes on once the animation is saved.
    pub(super) after_save: Option<Button>,
    /// Whether the view is to be fitted once the next step's edits are in.
    pub(super) must_fit: bool,
    /// The frame that the strip last scrolled to.
    pub(super) followed: usize,
    pub(super) requests: Vec<Request>,
    pub(super) wants_quit: bool,
}

impl Studio {
    /// A studio that has yet to be told what it is [working on](Self::begin).
    pub fn new(view: View, look: Look) -> Self {
        Self {
            layout: Layout::new(view),
            look,
            camera: Camera { origin: glam::Vec2::ZERO, scale: 1.0 },
            controls: StudioControls::default(),
            title: String::new(),
            unsaved: false,
            offer: None,
            dialog: None,
            export: ExportChoice::default(),
            after_save: None,
            must_fit: false,
            followed: 0,
            requests: Vec::new(),
            wants_quit: false,
        }
    }

    /// Turns to an animation. `offer` is an earlier run's unsaved work on it.
    pub fn begin(&mut self, animation: &Animation, title: &str, offer: Option<Animation>) {
        (self.title, self.unsaved, self.offer, self.dialog) = (title.into(), false, offer, None);
        let is_bare = animation.actors().iter().all(|actor| actor.segments.len() == 1);
        self.controls.tool = if is_bare { Tool::Draw } else { Tool::Pose };
        (self.controls.offer_answered, self.controls.first, self.controls.drag) = (false, 0, None);
        self.fit(animation, 0);
    }

    pub(super) fn fit(&mut self, animation: &Animation, picked: usize) {
        let Layout { stage, view, .. } = self.layout;
        self.camera = camera::fit(animation, picked, stage, view.is_coarse());
        self.controls.is_fitted = true;
    }

    pub(super) fn look_through(&mut self, camera: Camera) {
        (self.camera, self.controls.is_fitted) = (camera, false);
    }

    pub(super) fn offers_work(&self) -> bool {
        self.offer.is_some() && !self.controls.offer_answered
    }

    /// The furthest that the strip scrolls. It has a cell after the last frame, for adding one.
    pub(super) fn last_first(&self, seen: Seen<'_>) -> usize {
        (seen.frames() + 1).saturating_sub(self.layout.cells())
    }

    /// What has been asked for since the last call, in order.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether a drag is in progress, so that the animation may yet go back to what it was.
    pub fn is_dragging(&self) -> bool {
        self.controls.drag.is_some()
    }

    /// Whether Quit has been pressed.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// Shows a message for a few seconds.
    pub fn say(&mut self, state: &State<'_>, text: impl Into<String>) {
        self.controls.message = Some(Message::passing(text, state.tick));
    }

    /// Shows a message until the user does something.
    pub fn remind(&mut self, text: &str) {
        self.controls.message = Some(Message { text: text.into(), trouble: false, ends: None });
    }

    /// Sets the name in the title bar.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.title);
    }

    /// Says whether the animation differs from its file.
    pub fn set_unsaved(&mut self, unsaved: bool) {
        self.unsaved = unsaved;
    }

    /// What a recording needs besides the commands and the resizes.
    pub fn controls(&self) -> StudioControls {
        StudioControls { camera: Some(Framing::of(self.camera)), ..self.controls.clone() }
    }

    /// Takes up where the studio that gave these controls was. It makes no request.
    pub fn restore(&mut self, mut controls: StudioControls) {
        self.camera = controls.camera.take().and_then(Framing::camera).unwrap_or(self.camera);
        controls.onion = controls.onion.min(2);
        controls.first = controls.first.min(Animation::MAX_FRAMES);
        self.controls = controls;
    }
}
