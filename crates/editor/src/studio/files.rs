//! The dialogs: what opens each, what its answers do, and what comes back from the files.

use raster::colour;
use sim_kit::settings::{self, Field};
use skeleton_tree::{Command, Figure, Pose, Segment, State};

use super::buttons::{Button, Tool};
use super::dialog::{Dialog, Part, Purpose};
use super::requests::Request;
use super::seen::Seen;
use super::state::Studio;
use crate::controls::Message;

/// A figure that is only a point to draw limbs from.
pub fn blank() -> Figure {
    let pose = Pose::new(vec![0.0], [0.0; 2]);
    Figure::new(vec![Segment::new(None, 0.0, "root")], vec![Some(pose)], 120.0)
        .expect("one point is a figure")
}

fn figure_list(purpose: Purpose, title: &'static str) -> Dialog {
    Dialog::new(purpose, title).with_rows(["blank"].iter().chain(Figure::BUILT_IN).copied())
}

impl Studio {
    fn stem(&self) -> &str {
        self.title.rsplit_once('.').map_or(&self.title, |parts| parts.0)
    }

    /// Starts on New or Open, asking first about any work that would be left behind.
    pub(super) fn leave_for(&mut self, button: Button, is_settled: bool) {
        self.dialog = Some(if !is_settled {
            let note = format!("{} has changes that are not saved.", self.title);
            let dialog = Dialog { note, ..Dialog::new(Purpose::Unsaved(button), "Save first?") };
            dialog.with_rows(["Save them", "Go on without saving"])
        } else if button == Button::New {
            figure_list(Purpose::New, "New animation")
        } else {
            self.requests.push(Request::Choose);
            Dialog::new(Purpose::Open, "Open").with_text("")
        });
    }

    pub(super) fn ask_which_figure(&mut self) {
        self.dialog = Some(figure_list(Purpose::AddFigure, "Add a figure"));
    }

    pub(super) fn ask_for_colour(&mut self, seen: Seen<'_>) {
        let now = seen.stroke().colour.map_or(render::blitzman::Sticks::INK, colour::rgb);
        let note = "Type its red, green and blue, such as #d94f30.".into();
        let dialog = Dialog { note, ..Dialog::new(Purpose::Colour, "Colour") };
        self.dialog = Some(dialog.with_text(format!("#{:06x}", now.word() & 0xff_ffff)));
    }

    /// Opens Save As.
    pub fn ask_for_name(&mut self) {
        self.dialog = Some(Dialog::new(Purpose::SaveAs, "Save as").with_text(self.stem()));
        self.requests.push(Request::Browse(None));
    }

    pub(super) fn ask_how_to_export(&mut self) {
        let dialog = Dialog::new(Purpose::Export, "Export one loop").with_rows(self.export.rows());
        self.dialog = Some(dialog.with_text(self.stem()));
        self.requests.push(Request::Browse(None));
    }

    pub(super) fn dialog_key(&mut self, key: &str, commands: &mut Vec<Command>) {
        let Some(dialog) = &mut self.dialog else { return };
        let (shift, chosen) = (self.controls.shift, dialog.chosen);
        match key {
            _ if dialog.purpose == Purpose::Help => self.cancel(),
            "escape" => self.cancel(),
            "enter" => self.accept(commands),
            "up" => dialog.choose(chosen.map_or(0, |row| row.saturating_sub(1))),
            "down" => dialog.choose(chosen.map_or(0, |row| row + 1)),
            "tab" => dialog.choose(chosen.map_or(0, |row| (row + 1) % dialog.rows.len().max(1))),
            "pageup" | "pagedown" => {
                let rows = Dialog::page(key == "pagedown");
                dialog.choose(chosen.unwrap_or(0).saturating_add_signed(rows));
            }
            "wheelup" => dialog.scroll(-3),
            "wheeldown" => dialog.scroll(3),
            "left" | "right" if dialog.purpose == Purpose::Export => {
                self.change_export(key == "right")
            }
            // As in any line of text, an arrow keeps the suggestion, to be added to.
            "left" | "right" | "end" => dialog.is_suggested = false,
            "backspace" | "delete" => dialog.write(None),
            "space" => dialog.write(Some(' ')),
            _ if key.chars().count() > 1 || self.controls.ctrl => {}
            _ if shift => {
                key.chars().flat_map(char::to_uppercase).for_each(|it| dialog.write(Some(it)))
            }
            _ => dialog.write(key.chars().next()),
        }
    }

    pub(super) fn dialog_press(&mut self, pixel: [f32; 2], commands: &mut Vec<Command>) {
        let Some(dialog) = &mut self.dialog else { return };
        match dialog.part_at(&self.layout, pixel) {
            _ if dialog.purpose == Purpose::Help => self.cancel(),
            Some((Part::Row(row), area)) => {
                dialog.choose(row);
                match dialog.purpose {
                    // The arrow that points back is 13 characters along.
                    Purpose::Export => {
                        self.change_export(pixel[0] > (area.left + 19 * self.layout.em) as f32);
                    }
                    Purpose::SaveAs if !dialog.rows[row].ends_with('/') => {}
                    _ => self.accept(commands),
                }
            }
            Some((Part::PageUp, _)) => dialog.scroll(Dialog::page(false)),
            Some((Part::PageDown, _)) => dialog.scroll(Dialog::page(true)),
            Some((Part::Accept, _)) => self.accept(commands),
            Some((Part::Cancel, _)) => self.cancel(),
            None => {}
        }
    }

    fn change_export(&mut self, forwards: bool) {
        let Some(dialog) = &mut self.dialog else { return };
        self.export.change(dialog.chosen.unwrap_or(0), forwards);
        dialog.rows = self.export.rows();
        dialog.reconsider();
    }

    /// Closes the dialog, as Escape does.
    pub fn cancel(&mut self) {
        self.after_save = None;
        if self.dialog.take().is_some_and(|dialog| dialog.purpose == Purpose::Exporting) {
            self.requests.push(Request::StopExport);
        }
    }

    fn accept(&mut self, commands: &mut Vec<Command>) {
        let Some(dialog) = &mut self.dialog else { return };
        let (row, replace) = (dialog.chosen.unwrap_or(0), dialog.replaces);
        let built_in = row.checked_sub(1).and_then(|place| Figure::BUILT_IN.get(place)).copied();
        let listed =
            dialog.chosen.filter(|_| dialog.lists_files()).and_then(|row| dialog.rows.get(row));
        let name = listed.or(dialog.text.as_ref()).map_or("", |name| name.trim()).to_string();
        let is_folder = name.ends_with(['/', '\\']) || matches!(&*name, "." | ".." | "~");
        let request = match dialog.purpose {
            Purpose::Help | Purpose::Exporting => return,
            Purpose::New => Request::New(built_in),
            Purpose::AddFigure => {
                commands.push(Command::AddActor(
                    built_in.and_then(Figure::built_in).unwrap_or_else(blank),
                ));
                self.controls.tool = if built_in.is_some() { Tool::Place } else { Tool::Draw };
                return (self.dialog, self.must_fit) = (None, true);
            }
            Purpose::Colour => {
                let typed =
                    settings::Colour::from_text(&format!("#{}", name.trim_start_matches('#')));
                let Some(typed) = typed else {
                    return dialog.trouble =
                        "A colour has six digits from 0 to 9 and a to f.".into();
                };
                commands.push(Command::Colour(
                    self.controls.scope,
                    Some(colour::channels(typed.into())),
                ));
                return self.dialog = None;
            }
            Purpose::Unsaved(button) if row > 0 => return self.leave_for(button, true),
            Purpose::Unsaved(button) => {
                (self.dialog, self.after_save) = (None, Some(button));
                Request::Save
            }
            _ if name.is_empty() => return dialog.trouble = "Type a name first.".into(),
            _ if is_folder => {
                if listed.is_none() {
                    dialog.text = Some(String::new());
                }
                Request::Browse(Some(name))
            }
            Purpose::Open => Request::Open(name),
            Purpose::SaveAs => {
                let has_ending = listed.is_some() || name.to_lowercase().ends_with(".ron");
                Request::SaveAs { name: name + if has_ending { "" } else { ".ron" }, replace }
            }
            Purpose::Export => {
                Request::Export { name: self.export.file_name(&name), replace, choice: self.export }
            }
        };
        self.requests.push(request);
    }

    /// Shows a folder that was asked for: its path, and its names with `/` after each folder's.
    pub fn list(&mut self, folder: &str, names: Vec<String>) {
        let Some(dialog) = &mut self.dialog else { return };
        dialog.note = if folder.is_empty() { String::new() } else { format!("In {folder}") };
        if dialog.lists_files() {
            (dialog.rows, dialog.chosen, dialog.first) = (names, None, 0);
        }
        dialog.reconsider();
    }

    /// Asks whether a file may go.
    pub fn ask_to_replace(&mut self, name: &str) {
        let Some(dialog) = &mut self.dialog else { return };
        (dialog.trouble, dialog.replaces) = (format!("{name} is there already. Replace it?"), true);
    }

    /// Shows how far an export has come.
    pub fn show_progress(&mut self, name: &str, done: u32, all: u32) {
        let note = format!("{name}: picture {done} of {all}");
        self.dialog = Some(Dialog { note, ..Dialog::new(Purpose::Exporting, "Exporting") });
    }

    /// Says that a save or an export has worked.
    pub fn conclude(&mut self, state: &State<'_>, message: String) {
        self.dialog = None;
        self.say(state, message);
        if let Some(button) = self.after_save.take() {
            self.leave_for(button, true);
        }
    }

    /// Shows trouble: where a name was typed, so that another can be tried, or else in the status
    /// bar. Says whether it was in a dialog.
    pub fn complain(&mut self, text: String) -> bool {
        if let Some(dialog) = self.dialog.as_mut().filter(|dialog| dialog.text.is_some()) {
            (dialog.trouble, dialog.replaces) = (text, false);
            return true;
        }
        self.cancel();
        self.controls.message = Some(Message::trouble(text));
        false
    }
}
