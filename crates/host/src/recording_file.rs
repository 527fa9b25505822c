//! Recordings as files, with the other files that they need.

use std::path::Path;

use formats::text::MIB;
use formats::{recordings, settings};
use stage::outside::Outside;
use stage::{Preferences, Recording, Run, Setting};

use crate::progress::Progress;
use crate::{Error, FileKind, Machine, Outputs, SceneOptions, atomic, files, needed_files, paths};

/// A recording, and where it was read from.
#[derive(Clone, Debug)]
pub struct RecordingFile {
    /// For messages.
    name: String,
    /// What it holds.
    pub recording: Recording,
}

impl RecordingFile {
    /// Reads a recording of any version.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut progress = Progress::new("reading the recording", 1);
        if std::fs::metadata(path).is_ok_and(|about| about.len() > MIB) {
            progress.show(0);
        }
        let (name, text) = (path.display().to_string(), files::read_text(path, recordings::LIMIT)?);
        let recording = recordings::parse(&name, &text, &paths::from(paths::folder_of(path)))?;
        Ok(Self { name, recording })
    }

    /// Takes the look that a command line asks for, and checks that it asks for nothing else that
    /// the recording has settled otherwise. `configured` is what the file named by `--config` says.
    pub fn fit_to(
        &mut self,
        options: &SceneOptions,
        mut configured: Preferences,
    ) -> Result<(), Error> {
        let Recording { scene, start, .. } = &mut self.recording;
        configured.playlist = vec![scene];
        options.apply(&mut configured)?;
        let (asked, settings) =
            (configured.values_in_edition(scene, start.values.edition()), scene.settings());
        let (looks, others): (Vec<_>, Vec<_>) = settings.iter().partition(|it| it.key == "look");
        for look in looks {
            asked.get(look.key).map_or(Ok(()), |value| start.values.set(look, value))?;
        }
        let differing = others.into_iter().find_map(|setting| {
            let (recorded, value) = (start.values.get(setting.key)?, asked.get(setting.key)?);
            (!means_the_same(setting, recorded, value)).then_some((setting.key, recorded, value))
        });
        let settled = if configured.only_scene().is_none_or(|only| only.name != scene.name) {
            format!("the scene {}, which cannot be changed", scene.name)
        } else if options.seed.is_some_and(|seed| seed != start.seed) {
            format!("the seed {}, which cannot be changed", start.seed)
        } else if let Some((key, recorded, value)) = differing {
            format!("{key}={recorded}, which --set and --config cannot change to {value}")
        } else {
            return Ok(());
        };
        Err(Error::input(format!("it was recorded with {settled}")).at(&self.name))
    }

    /// Repeats the run and checks its hashes. `stepped` is called at the start and after each step.
    pub fn replay(
        &self,
        machine: &mut Machine,
        stepped: impl FnMut(&mut Run),
    ) -> Result<Run, Error> {
        let Self { name, recording } = self;
        machine.replay = Some(needed_files::find(recording).map_err(|error| error.at(name))?);
        let run = recording.replay(machine, stepped);
        machine.replay = None;
        if !recording.has_todays_rules() {
            let (then, now) = (recording.rules, recording.scene.rules);
            let warning = format!(
                "it was made under rules {then}, not today's {now}, so the outcome may differ"
            );
            machine.warn(Error::input(warning).at(name));
        }
        run.map_err(|error| error.at(name))
    }

    /// Writes a recording of a run, which must have kept a log. See [`Recording::scripted`].
    pub fn write(
        path: &Path,
        run: &Run,
        machine: &Machine,
        scripted: Vec<u32>,
    ) -> Result<(), Error> {
        let recording =
            Recording::of(run).ok_or_else(|| Error::failure("the run was not recorded"))?;
        let recording = Recording {
            files: needed_files::list(&machine.taken)?,
            reads_as_first_release: machine.taken.as_first_release,
            texts: machine.taken.texts.clone(),
            scripted,
            ..recording
        };
        let whole = std::path::absolute(path).unwrap_or_default();
        let text = recordings::to_text(recording, &|file| {
            paths::portable(file.as_ref(), paths::folder_of(&whole))
        })?;
        // The name was free when the run began, but the editor may have saved a figure there since.
        if let Err(refusal) = Outputs::default().claim(path, FileKind::Recording) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let beside = paths::unused(paths::folder_of(path), &stem, "ron");
            atomic::write(&beside, text.as_bytes()).map_err(|_| refusal)?;
            let (path, beside) = (path.display(), beside.display());
            return Err(Error::failure(format!(
                "{path} now holds something else, so the recording is in {beside}"
            )));
        }
        atomic::write(path, text.as_bytes())?;
        if text.len() as u64 > recordings::LIMIT {
            let most = recordings::LIMIT / MIB;
            let cause = format!("it is written, but over the {most} MiB that can be loaded");
            return Err(Error::failure(cause).at(path.display()));
        }
        Ok(())
    }
}

fn means_the_same(setting: &Setting, recorded: &str, asked: &str) -> bool {
    let whole_path = |text: &str| std::fs::canonicalize(text).ok();
    recorded == asked
        || settings::is_path(setting, asked)
            && whole_path(recorded).is_some_and(|path| Some(path) == whole_path(asked))
}
