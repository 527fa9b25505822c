//! Figure files, and work on them that was never saved.

#[cfg(test)]
mod tests;

use std::path::Path;

use formats::figures::{LIMIT, is_table, parse, to_text};
use skeleton_tree::{Animation, Figure};
use stage::outside::{Exported, FigureSource, Figures, Found, Listing, Outside};

use super::Machine;
use crate::edited_file::{built_in_key, shown};
use crate::unsaved_work::UnsavedWork;
use crate::{Error, FileKind, Outputs, atomic, files, folders, paths};

fn read(path: &Path) -> Result<String, Error> {
    files::read_text(path, LIMIT).map_err(|error| {
        let typed = path.to_string_lossy();
        if path.exists() || typed.contains(['.', '/', '\\']) {
            return error;
        }
        let near = stage::nearest(&typed, Figure::BUILT_IN.iter().copied());
        Error::input(format!("{error}; did you mean the built-in figure {near:?}?"))
    })
}

fn kind_of_export(path: &Path) -> FileKind {
    match path {
        _ if folders::has_ending(path, "gif") => FileKind::Gif,
        _ if folders::has_ending(path, "json") => FileKind::OtherText,
        _ => FileKind::Png,
    }
}

fn parse_unsaved(text: &str) -> Result<Option<Animation>, Error> {
    (!text.is_empty()).then(|| parse("unsaved work", text)).transpose()
}

impl Machine {
    /// The text of the latest unsaved work on the edited figure, which is empty if there is none.
    fn find_unsaved(&mut self) -> String {
        let key = self.edited.key();
        let Some(work) = &mut self.edited.unsaved else { return String::new() };
        let (text, damaged) = work.find(&key);
        damaged.into_iter().for_each(|error| self.warn(error));
        text.unwrap_or_default()
    }
}

impl Figures for Machine {
    fn figure(&mut self, path: &str) -> Result<Animation, Error> {
        let file = paths::argument(Path::new(path));
        let figure = parse(path, &read(&file)?)?;
        self.depend_on(&file);
        Ok(figure)
    }

    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let (FigureSource::BuiltIn(name) | FigureSource::File(name)) = source;
        let (path, is_built_in) =
            (paths::argument(Path::new(name)), matches!(source, FigureSource::BuiltIn(_)));
        let mut figure = None;
        if !is_built_in {
            let text = self.carried("figure", |_| match path.try_exists() {
                Ok(false) => Ok(String::new()),
                _ => read(&path),
            })?;
            figure = (!text.trim().is_empty()).then(|| parse(name, &text)).transpose()?;
            self.edited.text = text;
        }
        (self.edited.path, self.edited.is_built_in) = (path, is_built_in);

        let usual = || Some(paths::state_folder()?.join("unsaved"));
        let folder = self.edited.unsaved_folder.clone().or_else(usual).filter(|_| self.attended);
        self.edited.unsaved = folder.map(UnsavedWork::new);
        let kept = self.carried("unsaved work", |machine| Ok(machine.find_unsaved()))?;
        Ok(Found { figure, unsaved: parse_unsaved(&kept)? })
    }

    /// A recording holds what is opened as a command, so it need not carry the text.
    fn switch_to(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let (path, text, figure) = match source {
            FigureSource::BuiltIn(name) => (name.into(), String::new(), None),
            FigureSource::File(name) => {
                let path = self.edited.named(name);
                // Opening a pipe would wait for its other end.
                if path.exists() && !path.is_file() {
                    return Err(Error::input(format!("{name} is not a plain file")));
                }
                let text = files::read_text(&path, LIMIT)?;
                let figure = parse(name, &text)?;
                (path, text, Some(figure))
            }
        };
        self.edited.unsaved.iter_mut().for_each(UnsavedWork::drop_own);
        (self.edited.path, self.edited.text, self.edited.is_built_in) =
            (path, text, figure.is_none());
        Ok(Found { figure, unsaved: parse_unsaved(&self.find_unsaved())? })
    }

    fn browse(&mut self, folder: Option<&str>) -> Result<Listing, Error> {
        self.edited.browse(folder)
    }

    fn exists(&mut self, name: &str) -> bool {
        self.edited.named(name).exists()
    }

    fn save_figure_as(&mut self, name: &str, figure: &Animation) -> Result<String, Error> {
        let (path, text) = (self.edited.named(name), to_text(figure));
        atomic::check_destination(&path)?;
        let is_a_saved_figure = |old: String| !is_table(&old) && parse(name, &old).is_ok();
        if FileKind::of(&path).is_some()
            && !files::read_text(&path, LIMIT).is_ok_and(is_a_saved_figure)
        {
            let cause = "it holds something other than a saved figure; choose another name";
            return Err(Error::input(cause).at(name));
        }
        atomic::write(&path, text.as_bytes())?;
        self.edited.unsaved.iter_mut().for_each(UnsavedWork::drop_own);
        (self.edited.path, self.edited.text, self.edited.is_built_in) = (path, text, false);
        Ok(shown(&self.edited.path))
    }

    fn export(&mut self, files: &[Exported]) -> Result<String, Error> {
        let mut outputs = Outputs::default();
        outputs.protect(self.files_read().chain([&self.edited.path]).filter(|path| path.is_file()));
        let paths: Vec<_> = files.iter().map(|file| self.edited.named(&file.name)).collect();
        paths.iter().try_for_each(|path| outputs.claim(path, kind_of_export(path)))?;
        paths.iter().zip(files).try_for_each(|(path, file)| atomic::write(path, &file.bytes))?;
        Ok(paths.first().map(|path| shown(path)).unwrap_or_default())
    }

    fn save_figure(&mut self, figure: &Animation) -> Result<String, Error> {
        let text = to_text(figure);
        if self.replay.is_none() {
            let (path, has_changed) = self.edited.destination();
            atomic::write(&path, text.as_bytes())?;
            if has_changed {
                let (theirs, ours) = (self.edited.path.display(), path.display());
                self.warn(Error::failure(format!(
                    "{theirs} was changed by something else, so this version is in {ours}"
                )));
            }
            (self.edited.path, self.edited.is_built_in) = (path, false);
        }
        self.edited.text = text;
        Ok(shown(&self.edited.path))
    }

    fn keep_unsaved(&mut self, figure: Option<&Animation>) -> Result<(), Error> {
        let key = self.edited.key();
        match &mut self.edited.unsaved {
            Some(work) if self.replay.is_none() => work.keep(&key, figure),
            _ => Ok(()),
        }
    }

    fn has_unsaved(&mut self, built_in: &str) -> bool {
        self.edited.unsaved.iter().any(|work| !work.files_of(&built_in_key(built_in)).is_empty())
    }

    fn forget_found(&mut self) {
        self.edited.unsaved.iter_mut().for_each(UnsavedWork::forget_found);
    }
}
