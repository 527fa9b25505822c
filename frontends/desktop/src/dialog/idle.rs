//! Having the saver start when the user is idle, and trying it now.

use std::process::{Command, Stdio};

use egui::{Align, Button, Checkbox, Layout, RichText, Ui};
use host::{Error, settings_file};
use stage::Preferences;

use super::draft::Draft;
use crate::install::{self, Status};
use crate::widgets::Task;
use crate::widgets::theme::TROUBLE;

#[derive(Default)]
pub(super) struct Idle {
    status: Option<Status>,
    /// The idle time that the status was last asked for.
    asked_for: Option<Option<f32>>,
    work: Task<(Result<(), Error>, Option<Status>)>,
    /// What the user asked for while other work went on.
    wanted: Option<bool>,
    trial: Task<Result<(), Error>>,
    problem: Option<Error>,
}

impl Idle {
    pub(super) fn is_trying(&self) -> bool {
        self.trial.is_running()
    }

    pub(super) fn is_working(&self) -> bool {
        self.work.is_running() || self.wanted.is_some()
    }

    pub(super) fn poll(&mut self, context: &egui::Context, draft: &Draft) {
        if let Some((done, status)) = self.work.poll(context) {
            (self.problem, self.status) = (done.err().or(self.problem.take()), status);
        }
        if let Some(done) = self.trial.poll(context) {
            self.problem = done.err();
        }
        if !self.work.is_running()
            && let Some(is_on) = self.wanted.take()
        {
            let minutes = draft.chosen().general().idle_after;
            self.problem = None;
            self.status.iter_mut().for_each(|status| status.is_on = is_on);
            self.work.start(move || {
                (install::start_when_idle(is_on, minutes), install::status(minutes))
            });
            context.request_repaint();
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, draft: &Draft) {
        let minutes = draft.chosen().general().idle_after;
        if !self.work.is_running() && self.asked_for.replace(minutes) != Some(minutes) {
            self.work.start(move || (Ok(()), install::status(minutes)));
            ui.ctx().request_repaint();
        }
        ui.horizontal(|ui| {
            let known = self.status.as_ref().map(|status| status.is_on);
            let mut is_on = self.wanted.or(known).unwrap_or(false);
            let switch = Checkbox::new(&mut is_on, "Start when I am idle");
            if ui.add_enabled(known.is_some(), switch).changed() {
                self.wanted = Some(is_on);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(Button::new("Try it now")).clicked() && !self.is_trying() {
                    let preferences = draft.with_whole_paths();
                    self.trial.start(move || try_saver(&preferences));
                }
            });
        });
        for note in self.status.iter().flat_map(|status| &status.notes) {
            ui.label(RichText::new(note).small().weak());
        }
        if let Some(problem) = &self.problem {
            ui.label(RichText::new(problem.to_string()).small().color(TROUBLE));
        }
    }
}

/// Runs the saver with these settings, which need not have been kept, until it is woken.
fn try_saver(preferences: &Preferences) -> Result<(), Error> {
    let failed =
        |error| Error::failure(format!("cannot start the saver: {}", host::atomic::cause(&error)));
    let folder = tempfile::tempdir().map_err(failed)?;
    let file = folder.path().join("settings.ron");
    host::atomic::write(&file, b"")?;
    settings_file::save(&file, &Preferences::default(), preferences)?;
    let mut saver = Command::new(std::env::current_exe().map_err(failed)?);
    saver.args(["--saver", "--config"]).arg(file).stdin(Stdio::null());
    let ended = saver.output().map_err(failed)?;
    match String::from_utf8_lossy(&ended.stderr).lines().last() {
        _ if ended.status.success() => Ok(()),
        Some(complaint) => Err(Error::failure(complaint)),
        None => Err(Error::failure(format!("the saver ended with {}", ended.status))),
    }
}
