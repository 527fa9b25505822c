//! Figure files: classic tables, our own RON, and work that was never saved.

mod shelf;
mod stored;
mod table;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use skeleton_tree::Figure;
use stage::outside::{Figures, Found, Original, Outside};

use crate::{Error, Machine, atomic, paths, text};
use shelf::Shelf;

const LIMIT: u64 = 64 * text::MIB;

/// The figure being edited.
#[derive(Default)]
pub(crate) struct Workbench {
    /// Its file; for a built-in figure, the file that it would like.
    path: PathBuf,
    is_built_in: bool,
    shelf: Option<Shelf>,
    /// Where the shelf is, if not in the user's own folder.
    shelf_folder: Option<PathBuf>,
}

impl Workbench {
    /// What its unsaved work is filed under.
    fn key(&self) -> String {
        if self.is_built_in {
            return format!("built-in {}", self.path.display());
        }
        // The folder is resolved apart from the file, which may not exist yet.
        let whole = std::fs::canonicalize(&self.path).or_else(|_| {
            let folder = std::fs::canonicalize(Path::new(".").join(paths::folder_of(&self.path)));
            folder.map(|folder| folder.join(self.path.file_name().unwrap_or_default()))
        });
        let whole = whole.or_else(|_| std::path::absolute(&self.path));
        whole.as_ref().unwrap_or(&self.path).display().to_string()
    }

    /// Its own file if that is ours to overwrite, and otherwise a new one beside it.
    fn destination(&self) -> PathBuf {
        let is_table = |text: String| !is_blank(&text) && !stored::is_ron(&text);
        if !self.is_built_in && !text::read(&self.path, LIMIT).map_or(self.path.is_file(), is_table)
        {
            return self.path.clone();
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let suffixes = [String::new()].into_iter().chain((2..).map(|copy| format!("-{copy}")));
        let mut paths =
            suffixes.map(|suffix| self.path.with_file_name(format!("{stem}{suffix}.ron")));
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Reads either format, told apart by contents. `name` is for errors.
fn parse(name: &str, text: &str) -> Result<Figure, Error> {
    if stored::is_ron(text) { stored::parse(name, text) } else { table::parse(name, text) }
}

fn read(path: &Path) -> Result<String, Error> {
    text::read(path, LIMIT).map_err(|error| {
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

    fn begin_editing(&mut self, original: Original<'_>) -> Result<Found, Error> {
        let (Original::BuiltIn(name) | Original::File(name)) = original;
        let (path, is_built_in) =
            (paths::argument(Path::new(name)), matches!(original, Original::BuiltIn(_)));
        let mut figure = None;
        if !is_built_in {
            let text = self.carried("figure", |_| match path.try_exists() {
                Ok(false) => Ok(String::new()),
                _ => read(&path),
            })?;
            figure = (!is_blank(&text)).then(|| parse(name, &text)).transpose()?;
        }
        (self.workbench.path, self.workbench.is_built_in) = (path, is_built_in);

        let usual = || Some(paths::state_folder()?.join("unsaved"));
        let folder = self.workbench.shelf_folder.clone().or_else(usual).filter(|_| self.attended);
        self.workbench.shelf = folder.map(Shelf::new);
        let kept = self.carried("unsaved work", |machine| {
            let key = machine.workbench.key();
            let Some(shelf) = &mut machine.workbench.shelf else { return Ok(String::new()) };
            let (text, damaged) = shelf.find(&key);
            damaged.into_iter().for_each(|error| machine.warn(error));
            Ok(text.unwrap_or_default())
        })?;
        let unsaved = (!kept.is_empty()).then(|| stored::parse("unsaved work", &kept));
        Ok(Found { figure, unsaved: unsaved.transpose()? })
    }

    fn save_figure(&mut self, figure: &Figure) -> Result<String, Error> {
        if !self.replaying {
            let path = self.workbench.destination();
            atomic::write(&path, stored::spell(figure).as_bytes())?;
            (self.workbench.path, self.workbench.is_built_in) = (path, false);
        }
        let path = &self.workbench.path;
        Ok(std::path::absolute(path).as_ref().unwrap_or(path).display().to_string())
    }

    fn keep_unsaved(&mut self, figure: Option<&Figure>) -> Result<(), Error> {
        let key = self.workbench.key();
        match &mut self.workbench.shelf {
            Some(shelf) if !self.replaying => shelf.keep(&key, figure),
            _ => Ok(()),
        }
    }

    fn forget_found(&mut self) {
        self.workbench.shelf.iter_mut().for_each(Shelf::forget_found);
    }
}
