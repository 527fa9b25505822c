//! Figure files, and the drafts that let work on them outlast a reload.

use formats::figures::{LIMIT, parse, to_text};
use formats::text;
use serde_json::json;
use stage::Error;
use stage::outside::{Figure, FigureSource, Figures, Found, Outside};

use super::Browser;
use super::files::Form;

/// The figure that a run edits.
#[derive(Default)]
pub(super) struct Edited {
    name: String,
    /// Its text as last downloaded. A page never learns whether that reached the disk, and cannot
    /// open it again by itself, so it stays a draft.
    downloaded: Option<String>,
    /// The draft that was offered back.
    found: Option<String>,
}

impl Figures for Browser {
    fn figure(&mut self, path: &str) -> Result<Figure, Error> {
        parse(path, &text::decode(self.files.bytes(path, Form::Text, LIMIT)?, path)?)
    }

    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let (FigureSource::BuiltIn(name) | FigureSource::File(name)) = source;
        let is_file = matches!(source, FigureSource::File(_));
        let figure = is_file.then(|| self.figure(name)).transpose()?;
        // Each is its key, its figure's name and its text, with the latest first.
        let drafts: Vec<[String; 3]> =
            serde_json::from_slice(self.files.bytes("", Form::Drafts, LIMIT)?).unwrap_or_default();
        // After a reload, a file that was open is gone, and a built-in figure takes its place.
        let drafts = drafts.into_iter().filter(|draft| !is_file || draft[1] == name);
        self.own.edited = Edited { name: name.into(), ..Edited::default() };
        for [key, name, text] in drafts {
            match parse(&name, &text) {
                Ok(unsaved) => {
                    self.own.edited.found = Some(key);
                    return Ok(Found { figure, unsaved: Some(unsaved) });
                }
                Err(error) => self.warn(error.at("some unsaved work cannot be offered back")),
            }
        }
        Ok(Found { figure, unsaved: None })
    }

    fn save_figure(&mut self, figure: &Figure) -> Result<String, Error> {
        let name = std::path::Path::new(&self.own.edited.name).with_extension("ron");
        let (name, text) =
            (name.file_name().unwrap_or_default().to_string_lossy(), to_text(figure));
        self.download(&name, text.clone().into_bytes());
        self.own.edited.downloaded = Some(text);
        self.keep_unsaved(None)?;
        Ok(name.into())
    }

    fn keep_unsaved(&mut self, figure: Option<&Figure>) -> Result<(), Error> {
        let Edited { name, downloaded, .. } = &self.own.edited;
        self.errands.push(json!([
            "keep",
            name,
            figure.map(to_text).or_else(|| downloaded.clone())
        ]));
        Ok(())
    }

    fn forget_found(&mut self) {
        self.errands.extend(self.own.edited.found.take().map(|key| json!(["discard", key])));
    }
}
