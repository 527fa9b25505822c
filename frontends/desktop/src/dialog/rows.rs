//! A section's settings, all made from their declarations, and the checking of files.

use egui::{CollapsingHeader, Ui};
use formats::settings::is_path;
use host::Error;
use stage::{Kind, Player, Setting};

use super::controls::{Edit, Row};
use super::draft::{Draft, Section};
use crate::widgets::{Choice, Chooser, NO_CHOOSER, Task, typed_path};

/// A setting of one section.
#[derive(Clone)]
struct Place(Section, Setting);

impl Place {
    fn is(&self, section: Section, setting: &Setting) -> bool {
        self.0.map(|it| it.name) == section.map(|it| it.name) && self.1.key == setting.key
    }
}

#[derive(Default)]
pub(super) struct Rows {
    chooser: Chooser,
    choosing: Option<Place>,
    /// A file is tried before it becomes a value.
    check: Task<(Place, Result<String, Error>)>,
    /// The path that is being checked, or was refused.
    attempt: Option<(Place, String)>,
    problem: Option<(Place, String)>,
    wants_focus: bool,
    /// Whether something has been refused since this was last cleared.
    pub has_refused: bool,
}

impl Rows {
    pub(super) fn is_checking(&self) -> bool {
        self.check.is_running()
    }

    pub(super) fn forget_problem(&mut self) {
        (self.attempt, self.problem) = (None, None);
    }

    /// Takes in the file that was chosen, and the verdict on it.
    pub(super) fn poll(&mut self, context: &egui::Context, draft: &mut Draft) {
        if let Some(choice) = self.chooser.poll(context)
            && let Some(place) = self.choosing.take()
        {
            match choice {
                Choice::Path(path) => self.set(draft, place, &path.to_string_lossy()),
                Choice::NoChooser => {
                    (self.problem, self.wants_focus) = (Some((place, NO_CHOOSER.into())), true);
                }
                Choice::Cancelled => {}
            }
        }
        if let Some((place, verdict)) = self.check.poll(context) {
            let set = verdict.and_then(|value| draft.set(place.0, &place.1, &value));
            self.conclude(place, set);
        }
    }

    /// Shows those that matter first, less any that are shown elsewhere, and folds the rest away.
    pub(super) fn show(&mut self, ui: &mut Ui, draft: &mut Draft, section: Section, but: &str) {
        let rows = draft.rows(section).into_iter().filter(|row| row.0.key != but);
        let (first, rest): (Vec<_>, Vec<_>) = rows.partition(|row| row.0.is_first);
        first.iter().for_each(|row| self.row(ui, draft, section, row));
        let title = match rest.iter().filter(|row| row.2).count() {
            0 => "More settings".into(),
            changed => format!("More settings ({changed} changed)"),
        };
        CollapsingHeader::new(title).id_salt("more").show_unindented(ui, |ui| {
            ui.add_space(6.0);
            rest.iter().for_each(|row| self.row(ui, draft, section, row));
        });
    }

    pub(super) fn show_one(&mut self, ui: &mut Ui, draft: &mut Draft, key: &str) {
        for row in draft.rows(None).iter().filter(|row| row.0.key == key) {
            self.row(ui, draft, None, row);
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        draft: &mut Draft,
        section: Section,
        (setting, value, differs): &(Setting, String, bool),
    ) {
        let problem = self.problem.as_ref().filter(|problem| problem.0.is(section, setting));
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.0.is(section, setting));
        let row = Row {
            attempt: attempt.map(|attempt| attempt.1.as_str()),
            setting,
            value,
            differs_from_default: *differs,
            problem: problem.map(|problem| problem.1.as_str()),
            wants_focus: problem.is_some() && std::mem::take(&mut self.wants_focus),
        };
        let place = || Place(section, setting.clone());
        match ui.push_id(setting.key, |ui| row.show(ui)).inner {
            Some(Edit::Value(typed)) => self.set(draft, place(), &typed),
            Some(Edit::Browse { is_folder }) if self.chooser.open(&setting.label, is_folder) => {
                self.choosing = Some(place());
                ui.ctx().request_repaint();
            }
            _ => {}
        }
        ui.add_space(10.0);
    }

    fn set(&mut self, draft: &mut Draft, place: Place, typed: &str) {
        let Place(section, setting) = &place;
        let is_source = matches!(setting.kind, Kind::Source(_));
        let typed = if is_source { typed_path(typed) } else { typed.into() };
        self.forget_problem();
        let set = match (draft.read(*section, setting, &typed), *section) {
            (Ok(path), Some(scene)) if is_path(setting, &path) => {
                // Another file that is missing is no fault of this one.
                let mut values = draft.without_paths().values_in_edition(scene, Player::EDITION);
                self.attempt = Some((place.clone(), typed));
                return self.check.start(move || {
                    let set = values.set(&place.1, &path);
                    (place, set.and_then(|()| host::check_files(scene, values)).map(|()| path))
                });
            }
            (value, _) => value.and_then(|value| draft.set(*section, setting, &value)),
        };
        self.conclude(place, set);
    }

    fn conclude(&mut self, place: Place, set: Result<(), Error>) {
        self.has_refused |= set.is_err();
        self.attempt.take_if(|_| set.is_ok());
        self.problem = set.err().map(|error| (place, format!("Not used: {error}")));
    }
}
