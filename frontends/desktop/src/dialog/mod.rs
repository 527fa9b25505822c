//! The settings, in a panel beside the running scene.

mod controls;
mod draft;
mod idle;
mod playlist;
mod rows;

pub(crate) use draft::Draft;
use egui::{Align, Button, Frame, Id, Layout, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use idle::Idle;
use playlist::Playlist;
use rows::Rows;
use stage::{SceneInfo, Values};

use crate::install;
use crate::widgets::theme::{ACCENT, CONTROL, GROUND, PANEL, TROUBLE, WEAK};
use crate::widgets::{Icon, Thumbnails};

const WIDTH: f32 = 420.0;
/// It is shown with the switch that it belongs to.
const IDLE_TIME: &str = "idle_after";

/// What the dialog asks of its window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Kept,
    Close,
    CopyCommand,
}

pub(crate) struct Dialog {
    pub draft: Draft,
    /// The scene whose settings it has. That is the one on show, unless it could not start.
    pub scene: &'static SceneInfo,
    pub shows_general: bool,
    /// Whether it is all that the program is for, and so has OK and Cancel.
    pub stands_alone: bool,
    rows: Rows,
    playlist: Playlist,
    idle: Idle,
    /// Saving waits for any file that is being checked.
    wants_saving: bool,
    save_error: Option<host::Error>,
    last_focus: Option<Id>,
}

impl Dialog {
    pub(crate) fn new(draft: Draft, stands_alone: bool) -> Self {
        Self {
            scene: draft.chosen().playlist.first().unwrap_or(&stage::SCENES[0]),
            shows_general: stands_alone && draft.chosen().only_scene().is_none(),
            draft,
            stands_alone,
            rows: Rows::default(),
            playlist: Playlist::default(),
            idle: Idle::default(),
            wants_saving: false,
            save_error: None,
            last_focus: None,
        }
    }

    /// Whether the real saver is running over it.
    pub(crate) fn is_trying_saver(&self) -> bool {
        self.idle.is_trying()
    }

    /// Whether ending the program now could leave the system half set up.
    pub(crate) fn is_installing(&self) -> bool {
        self.idle.is_working()
    }

    /// Sees to slow work, whether or not it is open. It comes after [`Dialog::show`], so that text
    /// which was still being typed is saved too.
    pub(crate) fn poll(&mut self, context: &egui::Context) -> Option<Outcome> {
        self.rows.poll(context, &mut self.draft);
        self.idle.poll(context, &self.draft);
        self.wants_saving &= !std::mem::take(&mut self.rows.has_refused);
        if self.rows.is_checking() || !std::mem::take(&mut self.wants_saving) {
            return None;
        }
        let saved = self.draft.save().and_then(|minutes| minutes.map_or(Ok(()), install::set_wait));
        self.save_error = saved.err();
        context.request_repaint();
        self.save_error.is_none().then_some(Outcome::Kept)
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails) -> Option<Outcome> {
        let margin =
            |top, bottom| Frame::NONE.inner_margin(Margin { left: 18, right: 18, top, bottom });
        let panel = Panel::right("settings").frame(Frame::NONE.fill(PANEL)).resizable(false);
        let panel = panel.exact_size(WIDTH.min(ui.available_width()));
        let contents = |ui: &mut Ui| {
            let closes = margin(12, 6).show(ui, |ui| self.tabs(ui)).inner;
            // The buttons come last, since the keyboard goes through things in that order.
            let (whole, height) = (ui.available_rect_before_wrap(), self.foot_height(ui));
            let (page, foot) =
                whole.split_top_bottom_at_y((whole.bottom() - height).max(whole.top()));
            let scroll = ScrollArea::vertical().id_salt(self.title()).auto_shrink(false);
            scroll.max_height(page.height()).show(ui, |ui| {
                margin(6, 12).show(ui, |ui| self.page(ui, thumbnails));
                self.reveal_focus(ui);
            });
            ui.painter().hline(foot.x_range(), foot.top(), (1.0, CONTROL));
            let mut foot = ui.new_child(egui::UiBuilder::new().max_rect(foot));
            let outcome = margin(12, 12).show(&mut foot, |ui| self.foot(ui)).inner;
            outcome.or(closes.then_some(Outcome::Close))
        };
        panel.show_inside(ui, contents).inner
    }

    fn title(&self) -> &'static str {
        if self.shows_general { "Screen saver" } else { self.scene.title }
    }

    /// Returns whether it is to close.
    fn tabs(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            for (is_general, title) in [(false, self.scene.title), (true, "Screen saver")] {
                let is_open = self.shows_general == is_general;
                let text = RichText::new(title).size(17.0);
                let text = if is_open { text } else { text.color(WEAK) };
                let tab = Button::new(text).frame_when_inactive(false).min_size(vec2(124.0, 32.0));
                let tab = ui.add(tab);
                if is_open {
                    let under = tab.rect.shrink2(vec2(10.0, 0.0));
                    ui.painter().hline(under.x_range(), under.bottom() + 1.0, (2.0, ACCENT));
                }
                if tab.clicked() {
                    self.shows_general = is_general;
                }
            }
            let close = |ui: &mut Ui| !self.stands_alone && Icon::Cross.button(ui, false).clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), close).inner
        });
        row.inner
    }

    fn page(&mut self, ui: &mut Ui, thumbnails: &mut Thumbnails) {
        ui.push_id(self.title(), |ui| {
            if !self.shows_general {
                ui.weak(self.scene.about);
                ui.add_space(12.0);
                return self.rows.show(ui, &mut self.draft, Some(self.scene), "");
            }
            self.playlist.show(ui, &mut self.draft, thumbnails);
            ui.add(egui::Separator::default().spacing(16.0));
            self.idle.show(ui, &self.draft);
            ui.add_space(6.0);
            self.rows.show_one(ui, &mut self.draft, IDLE_TIME);
            self.rows.show(ui, &mut self.draft, None, IDLE_TIME);
        });
    }

    /// Scrolls to the control that the keyboard has come to, if it is on the page.
    fn reveal_focus(&mut self, ui: &Ui) {
        let focus = ui.memory(|memory| memory.focused());
        if std::mem::replace(&mut self.last_focus, focus) != focus
            && let Some(control) = focus.and_then(|id| ui.ctx().read_response(id))
            && control.layer_id == ui.layer_id()
            && ui.min_rect().contains_rect(control.rect)
            && control.interact_rect != control.rect
        {
            ui.scroll_to_rect(control.rect, Some(Align::Center));
        }
    }

    fn remark(&self) -> Option<String> {
        let Draft { load_error, unknown, .. } = &self.draft;
        (load_error.as_ref().map(|error| format!("{error}. Mend or delete the file.")))
            .or(self.save_error.as_ref().map(|error| format!("Not kept: {error}")))
            .or(unknown.as_ref().map(|error| format!("{error} It is kept as it is.")))
    }

    fn foot_height(&self, ui: &Ui) -> f32 {
        let font = egui::TextStyle::Small.resolve(ui.style());
        let lines = |text| ui.painter().layout(text, font, TROUBLE, ui.available_width() - 36.0);
        54.0 + self.remark().map_or(0.0, |text| lines(text).size().y + 4.0)
    }

    fn foot(&mut self, ui: &mut Ui) -> Option<Outcome> {
        self.remark().map(|remark| ui.label(RichText::new(remark).small().color(TROUBLE)));
        let button = |title| Button::new(title).min_size(vec2(68.0, 30.0));
        let mut outcome = None;
        ui.horizontal(|ui| {
            let defaults = ui.add(button(RichText::new("Defaults")));
            if defaults.on_hover_text("Resets the settings on this page").clicked() {
                self.reset_page();
            }
            let copy = ui.add(button(RichText::new("Copy command")));
            if copy.on_hover_text("Copies a command line that gives this very run").clicked() {
                outcome = Some(Outcome::CopyCommand);
            }
            let others = if self.stands_alone { 2.0 * 68.0 + 8.0 } else { 68.0 };
            ui.add_space((ui.available_width() - others).max(0.0));
            if self.stands_alone && ui.add(button(RichText::new("Cancel"))).clicked() {
                outcome = Some(Outcome::Close);
            }
            let title = RichText::new(if self.stands_alone { "OK" } else { "Keep" });
            let keep = match self.draft.is_saved() {
                true => button(title),
                false => button(title.color(GROUND)).fill(ACCENT),
            };
            let keep = ui.add_enabled(self.draft.load_error.is_none(), keep);
            self.wants_saving |=
                keep.on_hover_text("Saves these settings, for the saver too").clicked();
        });
        outcome
    }

    fn reset_page(&mut self) {
        *self.draft.values_mut((!self.shows_general).then_some(self.scene)) = Values::default();
        self.rows.forget_problem();
        if self.shows_general {
            self.draft.set_playlist(Vec::new());
            self.playlist = Playlist::default();
        }
    }
}
