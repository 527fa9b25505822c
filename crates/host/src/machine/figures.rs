//! Figure files, and work on them that was never saved.

#[cfg(test)]
mod tests;

use std::path::Path;

use formats::figures::{LIMIT, parse, to_text};
use skeleton_tree::Figure;
use stage::outside::{FigureSource, Figures, Found, Outside};

use super::Machine;
use crate::unsaved_work::UnsavedWork;
use crate::{Error, atomic, files, paths};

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

impl Figures for Machine {
    fn figure(&mut self, path: &str) -> Result<Figure, Error> {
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
        let kept = self.carried("unsaved work", |machine| {
            let key = machine.edited.key();
            let Some(work) = &mut machine.edited.unsaved else { return Ok(String::new()) };
            let (text, damaged) = work.find(&key);
            damaged.into_iter().for_each(|error| machine.warn(error));
            Ok(text.unwrap_or_default())
        })?;
        let unsaved = (!kept.is_empty()).then(|| parse("unsaved work", &kept));
        Ok(Found { figure, unsaved: unsaved.transpose()? })
    }

    fn save_figure(&mut self, figure: &Figure) -> Result<String, Error> {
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
        let path = &self.edited.path;
        Ok(std::path::absolute(path).as_ref().unwrap_or(path).display().to_string())
    }

    fn keep_unsaved(&mut self, figure: Option<&Figure>) -> Result<(), Error> {
        let key = self.edited.key();
        match &mut self.edited.unsaved {
            Some(work) if self.replay.is_none() => work.keep(&key, figure),
            _ => Ok(()),
        }
    }

    fn forget_found(&mut self) {
        self.edited.unsaved.iter_mut().for_each(UnsavedWork::forget_found);
    }
}
