//! What is in the dialog, all of it made from the declared settings.

use std::path::PathBuf;

use egui::{Align, Button, CentralPanel, Key, Layout, Panel, RichText, ScrollArea, Ui, vec2};
use host::{Error, paths, settings_file};
use raster::{Image, Rect};
use stage::{General, Player, Preferences, SCENES, SceneInfo, Settings, Values};

use super::controls::Controls;
use super::preview::Preview;
use crate::hosts::label;

const MARGIN: i8 = 14;
const PREVIEW_WIDTH: f32 = 384.0;
const LABEL_WIDTH: f32 = 140.0;

/// Larger and airier than egui's own.
pub(super) fn style(context: &egui::Context) {
    context.all_styles_mut(|style| {
        style.text_styles.values_mut().for_each(|font| font.size = (font.size * 1.12).max(12.0));
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.slider_width = 190.0;
        style.spacing.interact_size.y = 24.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.visuals.slider_trailing_fill = true;
        style.visuals.weak_text_alpha = 0.9;
    });
}

/// The settings as they were, and as the user has them now.
pub(super) struct Form {
    path: PathBuf,
    stored: Preferences,
    draft: Preferences,
    /// Why the file could not be read. It is then never written.
    load_error: Option<Error>,
    /// What went wrong last, or else a note on the file.
    message: Option<String>,
    /// The scene whose settings are shown; `None` shows the general ones.
    page: Option<&'static SceneInfo>,
    controls: Controls,
    preview: Preview,
    /// Whether a menu or a field is in use, which Escape then leaves in place of the dialog.
    is_busy: bool,
    is_done: bool,
}

impl Form {
    pub(super) fn open(path: PathBuf) -> Result<Self, Error> {
        // The dialog opens even so, since whoever started it from a menu has no other way to know.
        let opened = settings_file::open(&path);
        let load_error = opened.as_ref().err().cloned();
        let (stored, unknown) = opened.unwrap_or_default();
        let message =
            (load_error.as_ref().map(|error| format!("{error}. Mend or delete the file.")))
                .or(unknown.first().map(|error| format!("{error} It is kept as it is.")));
        Ok(Self {
            path,
            page: stored.only_scene(),
            draft: stored.clone(),
            stored,
            load_error,
            message,
            controls: Controls::default(),
            preview: Preview::new()?,
            is_busy: false,
            is_done: false,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    pub(super) fn load_error(&self) -> Result<(), Error> {
        self.load_error.clone().map_or(Ok(()), Err)
    }

    /// Draws the scene whose page is open.
    pub(super) fn preview(&mut self, on: &mut Image, area: Rect) {
        let scene = self.page.or(self.draft.playlist.first().copied()).unwrap_or(SCENES[0]);
        self.preview.draw(scene, self.draft.values_in_edition(scene, Player::EDITION), on, area);
    }

    /// Lays everything out, and returns the place that is left for the preview.
    pub(super) fn show(&mut self, ui: &mut Ui) -> egui::Rect {
        self.is_done |= !self.is_busy && ui.input(|input| input.key_pressed(Key::Escape));
        let clear = egui::Frame::NONE.inner_margin(MARGIN);
        let buttons = Panel::bottom("buttons").frame(clear).show_inside(ui, |ui| self.buttons(ui));
        let width = PREVIEW_WIDTH + 2.0 * f32::from(MARGIN);
        let scenes = Panel::left("scenes").frame(clear).resizable(false).exact_size(width);
        let hole = scenes.show_inside(ui, |ui| {
            let (_, hole) = ui.allocate_space(vec2(PREVIEW_WIDTH, PREVIEW_WIDTH * 9.0 / 16.0));
            ui.add_space(6.0);
            ScrollArea::vertical().show(ui, |ui| self.scenes(ui));
            hole
        });
        let accepted = CentralPanel::default().frame(clear).show_inside(ui, |ui| self.page(ui));
        // Last, so that text which was still being typed is in.
        if buttons.inner && accepted.inner {
            self.save();
        }
        self.is_busy = ui.memory(|memory| memory.focused().is_some()) || ui.ctx().any_popup_open();
        hole.inner
    }

    /// Returns whether OK was pressed.
    fn buttons(&mut self, ui: &mut Ui) -> bool {
        if let Some(message) =
            self.message.clone().or(self.preview.problem.as_ref().map(Error::to_string))
        {
            ui.colored_label(ui.visuals().warn_fg_color, message);
        }
        let button = |title| Button::new(title).min_size(vec2(88.0, 28.0));
        let row = ui.horizontal(|ui| {
            if ui
                .add(button("Defaults"))
                .on_hover_text("Resets the settings on this page")
                .clicked()
            {
                self.defaults();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_done |= ui.add(button("Cancel")).clicked();
                ui.add_enabled(self.load_error.is_none(), button("OK")).clicked()
            })
        });
        row.inner.inner
    }

    fn scenes(&mut self, ui: &mut Ui) {
        if ui.selectable_label(self.page.is_none(), "General settings").clicked() {
            self.page = None;
        }
        ui.separator();
        let mut is_random = self.draft.playlist.is_empty();
        if ui.checkbox(&mut is_random, "Every scene, in random order").changed() {
            self.draft.playlist = if is_random { Vec::new() } else { SCENES.to_vec() };
        }
        for &scene in SCENES {
            ui.horizontal(|ui| {
                let place = self.draft.playlist.iter().position(|it| it.name == scene.name);
                if ui.checkbox(&mut (is_random || place.is_some()), "").changed() {
                    self.toggle(scene);
                }
                let is_open = self.page.is_some_and(|page| page.name == scene.name);
                if ui.selectable_label(is_open, scene.title).clicked() {
                    self.page = Some(scene);
                }
                if let Some(place) = place.filter(|_| self.draft.playlist.len() > 1) {
                    ui.weak(format!("number {}", place + 1));
                }
            });
        }
    }

    /// Takes a scene out of the playlist, or puts it in last. One scene always stays.
    fn toggle(&mut self, scene: &'static SceneInfo) {
        let playlist = &mut self.draft.playlist;
        if playlist.is_empty() {
            playlist.extend(SCENES);
        }
        match playlist.iter().position(|listed| listed.name == scene.name) {
            Some(place) if playlist.len() > 1 => drop(playlist.remove(place)),
            Some(_) => {}
            None => playlist.push(scene),
        }
    }

    /// Returns whether every value that was given could be taken.
    fn page(&mut self, ui: &mut Ui) -> bool {
        let general = ("General settings", "For every scene.", General::describe());
        let (title, about, settings) =
            self.page.map_or(general, |scene| (scene.title, scene.about, scene.settings()));
        ui.label(RichText::new(title).heading().strong());
        ui.label(about);
        ui.separator();
        let edition =
            self.page.map_or(Player::EDITION, |scene| self.draft.edition(scene, Player::EDITION));
        let mut accepted = true;
        ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
            for setting in &settings {
                let default = setting.default_in(edition);
                let value = self.values().get(setting.key).unwrap_or(default).to_string();
                let row = |ui: &mut Ui| {
                    let name = ui.label(RichText::new(label(setting.key)).strong());
                    ui.add_space((LABEL_WIDTH - name.rect.width()).max(0.0));
                    self.controls.show(ui, setting, &value)
                };
                if let Some(text) =
                    ui.push_id((title, setting.key), |ui| ui.horizontal(row).inner).inner
                {
                    let text = if text.trim().is_empty() { default } else { &text };
                    let base = paths::folder_of(&self.path).to_owned();
                    let set = settings_file::set(self.values(), setting, text, &base);
                    accepted &= set.is_ok();
                    if self.load_error.is_none() {
                        self.message = set.err().map(|error| error.to_string());
                    }
                }
                ui.label(RichText::new(setting.about).small().weak());
                ui.add_space(6.0);
            }
        });
        accepted
    }

    fn values(&mut self) -> &mut Values {
        match self.page {
            Some(scene) => self.draft.values_mut(scene),
            None => &mut self.draft.general,
        }
    }

    fn defaults(&mut self) {
        *self.values() = Values::default();
        if self.page.is_none() {
            self.draft.playlist.clear();
        }
    }

    fn save(&mut self) {
        let saved = settings_file::save(&self.path, &self.stored, &self.draft);
        self.is_done = saved.is_ok();
        self.message = saved.err().map(|error| error.to_string());
    }
}

#[cfg(test)]
mod tests {
    use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Shape};

    use super::*;
    use crate::dialog::controls::Backlog;

    /// The dialog with no window, used by clicking on what it says.
    struct HeadlessDialog {
        form: Form,
        context: egui::Context,
        backlog: Backlog,
        file: tempfile::NamedTempFile,
    }

    impl HeadlessDialog {
        fn new(text: &str) -> Self {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            Self {
                form: Form::open(file.path().into()).unwrap(),
                context: Default::default(),
                backlog: Backlog::default(),
                file,
            }
        }

        /// Runs a frame, and returns each text with its middle.
        fn frame(&mut self, events: Vec<Event>) -> Vec<(String, Pos2)> {
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, vec2(980.0, 640.0)));
            let events = self.backlog.for_this_frame(events);
            let input = RawInput { events, screen_rect, ..Default::default() };
            let output = self.context.run_ui(input, |ui| _ = self.form.show(ui));
            let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
                Shape::Text(it) => {
                    Some((it.galley.text().into(), it.visual_bounding_rect().center()))
                }
                _ => None,
            });
            texts.collect()
        }

        fn find_all(&mut self, text: &str) -> Vec<Pos2> {
            self.frame(Vec::new());
            self.frame(Vec::new()).into_iter().filter(|it| it.0 == text).map(|it| it.1).collect()
        }

        fn find(&mut self, text: &str) -> Pos2 {
            *self.find_all(text).first().expect(text)
        }

        fn click(&mut self, text: &str) {
            let place = self.find(text);
            self.tap(place);
        }

        /// Moves, presses and lets go between two frames, as a touchpad does.
        fn tap(&mut self, pos: Pos2) {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
            self.frame(vec![Event::PointerMoved(pos), press(true), press(false)]);
            self.frame(Vec::new());
        }

        fn press(&mut self, key: Key) {
            let (physical_key, modifiers) = (None, Modifiers::NONE);
            self.frame(vec![Event::Key {
                key,
                physical_key,
                pressed: true,
                repeat: false,
                modifiers,
            }]);
        }

        fn saved(&self) -> String {
            std::fs::read_to_string(self.file.path()).unwrap()
        }
    }

    const FILE: &str = "(\n    cycle: 0.123456, // quick\n    fps: 17,\n    future: 1,\n)\n";

    #[test]
    fn looking_at_every_page_changes_nothing() {
        let mut dialog = HeadlessDialog::new(FILE);
        SCENES.iter().for_each(|scene| dialog.click(scene.title));
        dialog.click("OK");
        assert!(dialog.form.is_done());
        assert_eq!(dialog.saved(), FILE);
    }

    #[test]
    fn a_number_may_be_typed_as_anyone_writes_it_and_a_slip_changes_nothing() {
        for (key, old, typed, new) in [
            ("climber: (difficulty", "0.625", "0,35", "0.35"),
            ("climber: (difficulty", "0.625", "0;35", "0.625"),
            ("bugs: (sustenance", "123", "20.000", "20000"),
            ("bugs: (sustenance", "123", "20,000", "20000"),
        ] {
            let file =
                |value| format!("(scene: {}, {key}: {value}))\n", &key[..key.find(':').unwrap()]);
            let mut dialog = HeadlessDialog::new(&file(old));
            dialog.click(old);
            for letter in typed.chars() {
                dialog.frame(vec![Event::Text(letter.into())]);
            }
            dialog.press(Key::Enter);
            dialog.click("OK");
            assert_eq!(dialog.saved(), file(new), "{typed}");
        }
    }

    #[test]
    fn only_ok_saves() {
        for (button, saved) in [("Cancel", FILE.into()), ("OK", FILE.replace("    fps: 17,\n", ""))]
        {
            let mut dialog = HeadlessDialog::new(FILE);
            // The first "auto" is the edition's menu, and the second is beside the frame rate.
            let place = dialog.find_all("auto")[1];
            dialog.tap(place);
            assert_eq!(dialog.saved(), FILE);
            dialog.click(button);
            assert!(dialog.form.is_done());
            assert_eq!(dialog.saved(), saved);
        }
    }

    #[test]
    fn a_page_shows_its_editions_defaults_and_saves_what_differs_from_them() {
        let mut dialog = HeadlessDialog::new("(scene: climber, edition: original)\n");
        dialog.click("heels");
        dialog.click("toes");
        dialog.click("OK");
        assert_eq!(
            dialog.saved(),
            "(scene: climber, edition: original, climber: (feet: \"toes\"))\n"
        );
    }

    #[test]
    fn a_quick_tap_moves_a_slider() {
        let mut dialog = HeadlessDialog::new("(fps: 17)");
        let number = dialog.find("17");
        dialog.tap(number - vec2(45.0, 0.0));
        assert!(dialog.form.draft.general().fps.is_some_and(|fps| fps > 120));
    }

    #[test]
    fn defaults_resets_the_open_page_and_no_other() {
        let mut dialog = HeadlessDialog::new("(fps: 17, future: 1, bugs: (cell: 4))\n");
        dialog.click("Defaults");
        dialog.click("OK");
        assert_eq!(dialog.saved(), "(future: 1, bugs: (cell: 4))\n");
    }

    #[test]
    fn text_that_is_still_being_typed_is_saved_by_ok() {
        let mut dialog = HeadlessDialog::new("(scene: bugs, bugs: (picture: \"/old\"))\n");
        dialog.click(&std::path::Path::new("/old").to_string_lossy());
        let (key, modifiers) = (Key::A, Modifiers::COMMAND);
        let all = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        dialog.frame(vec![all, Event::Text("/new".into())]);
        dialog.click("OK");
        assert_eq!(dialog.saved(), "(scene: bugs, bugs: (picture: \"/new\"))\n");
    }

    #[test]
    fn escape_closes_an_open_menu_before_the_dialog() {
        let mut dialog = HeadlessDialog::new("(scene: bugs)");
        dialog.click("Choose…");
        for closes in [false, true] {
            dialog.frame(Vec::new());
            dialog.press(Key::Escape);
            assert_eq!(dialog.form.is_done(), closes);
        }
    }

    #[test]
    fn a_broken_file_is_named_and_cannot_be_saved_over() {
        let mut dialog = HeadlessDialog::new("(\nfps: lots)");
        dialog.click("auto");
        dialog.click("OK");
        assert!(dialog.frame(Vec::new()).iter().any(|text| text.0.contains("line 2")));
        assert!(!dialog.form.is_done() && dialog.form.load_error().is_err());
        assert_eq!(dialog.saved(), "(\nfps: lots)");
    }
}
