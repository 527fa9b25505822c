//! Figure files, and the drafts that let work on them outlast a reload.

use std::path::Path;

use formats::figures::{LIMIT, parse, to_text};
use formats::text;
use serde_json::json;
use stage::Error;
use stage::outside::{Animation, Exported, FigureSource, Figures, Found, Outside};

use super::Browser;
use super::files::Form;

/// The figure that a run edits.
#[derive(Default)]
pub(super) struct Edited {
    name: String,
    /// Its text as last downloaded. A page never learns whether that reached the disk, and cannot
    /// open it again by itself, so it stays a draft.
    downloaded: Option<String>,
    /// The key of the draft that was offered back.
    found: Option<String>,
    /// The file that the user has picked in answer to Open, until the editor has heard of it.
    chosen: Option<String>,
}

impl Browser {
    /// Answers [`Figures::ask_for_figure`] with a file that has been delivered.
    pub(crate) fn choose(&mut self, name: String) {
        self.own.edited.chosen = Some(name);
    }

    /// The name and, if it is a file, what that holds.
    fn open(&mut self, source: FigureSource<'_>) -> Result<(String, Option<Animation>), Error> {
        match source {
            FigureSource::BuiltIn(name) => Ok((name.into(), None)),
            FigureSource::File(name) => Ok((name.into(), Some(self.figure(name)?))),
        }
    }
}

impl Figures for Browser {
    fn figure(&mut self, path: &str) -> Result<Animation, Error> {
        parse(path, &text::decode(self.files.bytes(path, Form::Text, LIMIT)?, path)?)
    }

    fn begin_editing(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let (name, figure) = self.open(source)?;
        // Each is its key, its figure's name and its text, with the likeliest first.
        let mut drafts: Vec<[String; 3]> =
            serde_json::from_slice(self.files.bytes("", Form::Drafts, LIMIT)?).unwrap_or_default();
        // After a reload any file that was open is gone, so a built-in figure offers every draft.
        drafts.retain(|draft| figure.is_none() || draft[1] == name);
        self.own.edited = Edited { name, ..Edited::default() };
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

    fn switch_to(&mut self, source: FigureSource<'_>) -> Result<Found, Error> {
        let (name, figure) = self.open(source)?;
        self.own.edited = Edited { name, ..Edited::default() };
        self.keep_unsaved(None)?;
        Ok(Found { figure, unsaved: None })
    }

    fn ask_for_figure(&mut self) -> bool {
        self.errands.push(json!(["choose", LIMIT]));
        true
    }

    fn take_chosen_figure(&mut self) -> Option<String> {
        self.own.edited.chosen.take()
    }

    fn save_figure(&mut self, figure: &Animation) -> Result<String, Error> {
        let name = Path::new(&self.own.edited.name).with_extension("ron");
        self.save_figure_as(&name.to_string_lossy(), figure)
    }

    fn save_figure_as(&mut self, name: &str, figure: &Animation) -> Result<String, Error> {
        let text = to_text(figure);
        let name = self.download(name, text.clone().into_bytes());
        (self.own.edited.name, self.own.edited.downloaded) = (name.clone(), Some(text));
        self.keep_unsaved(None)?;
        Ok(name)
    }

    fn export(&mut self, files: &[Exported]) -> Result<String, Error> {
        let names = files.iter().map(|file| self.download(&file.name, file.bytes.clone()));
        Ok(names.collect::<Vec<_>>().join(" and "))
    }

    fn keep_unsaved(&mut self, figure: Option<&Animation>) -> Result<(), Error> {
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
