//! The window's own controls over a running session. They need no display, only egui's input.

mod action;
mod bar;
mod command;
mod notices;
mod sheet;
#[cfg(test)]
mod tests;

use std::path::Path;

use action::Action;
use bar::Bar;
pub(crate) use bar::LEAST_ROOM;
use egui::{Context, CursorIcon, Order, Pos2, Rect, Ui, vec2};
use host::{Command, Error, Launch, News, OnShow, Session};
use notices::Notices;
use raster::View;
use sheet::Sheet;
use stage::{Edition, Request, Role};

use crate::dialog::{self, Dialog, Draft};
use crate::widgets::{Choice, Chooser, Thumbnails, theme};

/// While a slider is dragged, the scene hears of it this often, in seconds.
const DRAG_INTERVAL: f64 = 0.2;

/// What a window is opened for.
pub(crate) struct Purpose {
    pub launch: Launch,
    pub dialog: Dialog,
}

impl Purpose {
    /// Showing scenes. `file` is the settings file, if it is not the user's own.
    pub(crate) fn scenes(launch: Launch, file: Option<&Path>) -> Self {
        Self { dialog: Dialog::new(Draft::open(file).over(&launch.preferences), false), launch }
    }

    /// Changing a settings file. Whoever started it from a menu has no other way to know what is
    /// wrong with the file or with those that it names, so it opens whatever is.
    pub(crate) fn settings(file: Option<&Path>) -> Self {
        let dialog = Dialog::new(Draft::open(file), true);
        let mut launch = Launch::with(dialog.draft.without_paths(), Role::Viewer);
        (launch.preferences.playlist, launch.muted) = (vec![dialog.scene], true);
        Self { launch, dialog }
    }
}

pub(crate) struct Interface {
    pub session: Session,
    pub context: Context,
    pub dialog: Dialog,
    /// Whether the settings are open, and whether the user has since clicked on the scene.
    is_open: bool,
    scene_has_keys: bool,
    bar: Bar,
    sheet: Option<Sheet>,
    notices: Notices,
    thumbnails: Thumbnails,
    chooser: Chooser,
    /// What was on show when the session was last asked.
    seen: OnShow,
    /// When the session was last given the settings.
    sent_at: f64,
    /// Where the scene is, if it does not fill the window.
    picture: Option<Rect>,
    is_closing: bool,
    request: Option<Request>,
}

impl Interface {
    pub(crate) fn start(purpose: Purpose, view: View, fps: u32) -> Result<Self, Error> {
        let Purpose { mut launch, mut dialog } = purpose;
        launch.has_own_notices = true;
        let (session, context) = (launch.start(view, fps, None)?, Context::default());
        theme::apply(&context);
        let stands_alone = dialog.stands_alone;
        dialog.draft.is_touched = stands_alone;
        let mut interface = Self {
            session,
            context,
            dialog,
            is_open: false,
            scene_has_keys: false,
            bar: Bar::default(),
            sheet: None,
            notices: Notices::default(),
            thumbnails: Thumbnails::default(),
            chooser: Chooser::default(),
            seen: OnShow::default(),
            sent_at: 0.0,
            picture: None,
            is_closing: false,
            request: None,
        };
        if stands_alone {
            interface.open_settings(true);
        }
        Ok(interface)
    }

    /// Has the bar point itself out.
    pub(crate) fn welcome(&mut self) {
        self.bar.welcomes = true;
    }

    /// What it asks of the window.
    pub(crate) fn take_request(&mut self) -> Option<Request> {
        if self.is_closing && !self.dialog.is_installing() {
            return Some(Request::Quit);
        }
        self.request.take()
    }

    /// Whether keys are for the controls, and not for the scene.
    pub(crate) fn has_keys(&self) -> bool {
        self.sheet.is_some() || self.bar.has_keys || self.is_open && !self.scene_has_keys
    }

    /// Acts on a key, by the stage's name for it. Returns whether it was one of the window's.
    pub(crate) fn press(&mut self, key: &str) -> bool {
        let is_typing = self.has_keys() && self.context.text_edit_focused();
        // The editor has every key but the one that leads out of it.
        let is_editing = self.seen.is_editor && !self.has_keys();
        match Action::of_key(key) {
            _ if key == "escape" && !is_editing => return self.go_back(is_typing),
            Some(action @ Action::Bar) => self.act(action),
            _ if is_editing || is_typing && key.chars().count() == 1 => return false,
            // A scene may have its own use for these.
            Some(Action::NewSeed | Action::Pause) if !self.has_keys() => return false,
            Some(action) => self.act(action),
            None => return false,
        }
        true
    }

    /// Closes the last thing that was opened. Menus and fields see to themselves.
    fn go_back(&mut self, is_typing: bool) -> bool {
        if self.sheet.is_some() {
            self.sheet = None;
        } else if is_typing || self.context.any_popup_open() {
            return false;
        } else if self.bar.has_keys {
            self.bar.take_keys(false);
        } else if self.is_open {
            self.open_settings(false);
        } else {
            return false;
        }
        true
    }

    /// Notes a press of the pointer's button. Returns whether it is for the scene.
    pub(crate) fn press_at(&mut self, at: Pos2) -> bool {
        let is_on_scene = self.is_on_scene(at) && !self.context.any_popup_open();
        if is_on_scene {
            self.bar.take_keys(false);
        }
        self.scene_has_keys = is_on_scene;
        is_on_scene
    }

    pub(crate) fn is_on_scene(&self, at: Pos2) -> bool {
        let is_covered =
            self.context.layer_id_at(at).is_some_and(|it| it.order != Order::Background);
        !is_covered && self.sheet.is_none() && self.picture.is_none_or(|area| area.contains(at))
    }

    /// Takes in what the session has to tell. Returns its warnings, and whether there is anything
    /// new to show.
    pub(crate) fn follow_session(&mut self) -> (Vec<Error>, bool) {
        let (warnings, news) = (self.session.take_warnings(), self.session.take_news());
        let (old, new) = (self.seen, self.session.on_show());
        let shown = |it: OnShow| (it.scene.map(|it| it.name), it.seed, it.is_paused, it.filming);
        let has_changed = shown(old) != shown(new) || !warnings.is_empty() || !news.is_empty();
        if shown(old).0 != shown(new).0 {
            self.dialog.scene = new.scene.unwrap_or(self.dialog.scene);
        }
        self.seen = new;
        warnings.iter().for_each(|warning| self.notices.warn(warning));
        for news in news {
            match news {
                News::Saved(path) => self.notices.say(format!("Saved {}", path.display())),
                News::Opened(scene, values) => *self.dialog.draft.values_mut(Some(scene)) = values,
            }
        }
        (warnings, has_changed)
    }

    /// Lays everything out, and returns where the scene goes if it does not fill the window.
    pub(crate) fn show(&mut self, ui: &mut Ui, is_full_screen: bool) -> Option<Rect> {
        let (context, whole) = (self.context.clone(), ui.max_rect());
        let has_room = whole.width() >= 240.0 && whole.height() >= 160.0;
        let is_open = self.is_open && has_room;
        if !self.has_keys() && !is_open {
            context.memory_mut(egui::Memory::stop_text_input);
        }
        let outcome = is_open.then(|| self.dialog.show(ui, &mut self.thumbnails)).flatten();
        let area = ui.available_rect_before_wrap();
        let has_bar = has_room && area.width() >= LEAST_ROOM;
        let opacity = self.bar.opacity(&context, self.seen, is_open);
        let mut action = None;
        if has_bar && opacity > 0.0 {
            let state = (self.seen, &self.dialog, is_open);
            action = self.bar.show(&context, (area, opacity), state, &mut self.thumbnails);
        } else if is_full_screen && !self.has_keys() && !self.seen.uses_pointer {
            context.set_cursor_icon(CursorIcon::None);
        }
        self.picture = is_open.then(|| picture_in(area, whole.aspect_ratio(), has_bar));
        if has_room {
            self.notices.show(&context, if has_bar { area } else { whole }, self.seen);
            self.show_sheet();
        }
        let outcomes = [outcome, self.dialog.poll(&context)];
        self.send_settings();
        outcomes.into_iter().flatten().for_each(|outcome| self.conclude(outcome));
        action.into_iter().for_each(|action| self.act(action));
        self.picture
    }

    fn show_sheet(&mut self) {
        match self.chooser.poll(&self.context) {
            Some(Choice::Path(path)) => self.session.open(&path),
            Some(Choice::NoChooser) => self.sheet = Some(Sheet::Path(String::new())),
            Some(Choice::Cancelled) | None => {}
        }
        let Some(outcome) = self.sheet.as_mut().and_then(|it| it.show(&self.context, self.seen))
        else {
            return;
        };
        if let sheet::Outcome::Open(path) = outcome {
            self.session.open(&path);
        }
        self.sheet = None;
        self.context.request_repaint();
    }

    fn send_settings(&mut self) {
        if !self.dialog.draft.is_touched {
            return;
        }
        self.context.request_repaint();
        let (now, is_dragging) = self.context.input(|input| (input.time, input.pointer.any_down()));
        if is_dragging && now < self.sent_at + DRAG_INTERVAL {
            return;
        }
        (self.dialog.draft.is_touched, self.sent_at) = (false, now);
        self.session.command(Command::Prefer(Box::new(self.dialog.draft.for_player())));
        // Its scene may have been unable to start until now.
        if self.is_open && self.seen.scene.is_some_and(|it| it.name != self.dialog.scene.name) {
            self.session.command(Command::GoTo(self.dialog.scene));
        }
    }

    fn conclude(&mut self, outcome: dialog::Outcome) {
        match outcome {
            dialog::Outcome::Kept if !self.dialog.stands_alone => {
                self.notices.say(format!("Kept in {}", self.dialog.draft.file_name()));
            }
            dialog::Outcome::Kept | dialog::Outcome::Close => self.open_settings(false),
            dialog::Outcome::CopyCommand => {
                match (self.session.start_of_run(), self.session.on_show().scene) {
                    (Some(start), Some(scene)) => {
                        let line = command::for_run(scene, &start);
                        self.notices.say(format!("Copied: {line}"));
                        self.context.copy_text(line);
                    }
                    _ => self
                        .notices
                        .warn(&Error::failure("The scene is busy. Try again in a moment.")),
                }
            }
        }
        self.context.request_repaint();
    }

    fn open_settings(&mut self, is_open: bool) {
        if self.dialog.stands_alone && !is_open {
            self.is_closing = true;
            return;
        }
        (self.is_open, self.scene_has_keys) = (is_open, false);
        self.dialog.scene = self.seen.scene.unwrap_or(self.dialog.scene);
        self.bar.take_keys(false);
        self.session.command(Command::Stay(is_open));
    }

    fn act(&mut self, action: Action) {
        self.context.request_repaint();
        match action {
            Action::Scene(scene) => {
                if self.is_open {
                    (self.dialog.scene, self.dialog.shows_general) = (scene, false);
                }
                self.session.command(Command::GoTo(scene));
            }
            Action::Edition => {
                let is_original = self.dialog.draft.edition(self.dialog.scene) == Edition::Original;
                self.dialog.draft.set_edition(if is_original {
                    Edition::Modern
                } else {
                    Edition::Original
                });
                self.send_settings();
            }
            Action::Pause => self.session.command(Command::TogglePause),
            Action::NewSeed => self.session.command(Command::NewSeed),
            Action::Open => _ = self.chooser.open("Open a file", false),
            Action::Picture => self.session.command(Command::SavePicture),
            Action::Clip => self.session.command(Command::ToggleClip),
            Action::Settings if self.dialog.stands_alone => self.scene_has_keys = false,
            Action::Settings => self.open_settings(!self.is_open),
            Action::FullScreen => self.request = Some(Request::FullScreen),
            Action::Help => self.sheet = self.sheet.is_none().then_some(Sheet::Help),
            Action::Bar => self.bar.take_keys(!self.bar.has_keys),
        }
    }
}

/// The whole scene, made smaller. It keeps its own size, since a run depends on that.
fn picture_in(area: Rect, aspect: f32, has_bar: bool) -> Rect {
    let bottom = area.bottom() - if has_bar { bar::HEIGHT } else { 16.0 };
    let room =
        Rect::from_min_max(area.min + vec2(16.0, 16.0), egui::pos2(area.right() - 16.0, bottom));
    let width = room.width().min(room.height() * aspect).max(0.0);
    Rect::from_center_size(room.center(), vec2(width, width / aspect))
}
