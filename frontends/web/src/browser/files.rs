//! The files that the script has delivered. A start that lacks some notes them, and is tried again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use formats::backdrop;
use raster::Image;
use serde::{Deserialize, Serialize};
use stage::Error;

/// What the script makes of a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    /// UTF-8. The limit is in bytes.
    Text,
    /// Red, green, blue and alpha. The limit is in pixels, and a larger picture is shrunk.
    Picture,
    /// Left and right in 16 bits. The limit is in seconds.
    Tune,
    /// Not a file, but the unsaved work that the browser has kept.
    Drafts,
}

/// A file's name, its form and its limit.
pub(crate) type Wanted = (String, Form, u64);

#[derive(Deserialize)]
pub(crate) struct Delivery {
    name: String,
    form: Form,
    /// A picture's width, or a tune's rate.
    measure: u32,
    /// Why it cannot be had.
    error: Option<String>,
    /// Whether that is because there is no such file.
    absent: bool,
}

pub(super) enum File {
    Text(Vec<u8>),
    Picture(Image),
    Tune(Arc<Vec<u8>>, u32),
}

pub(super) struct Lack {
    pub(super) error: Error,
    pub(super) is_absent: bool,
}

impl From<Lack> for Error {
    fn from(lack: Lack) -> Self {
        lack.error
    }
}

#[derive(Default)]
pub(crate) struct Files {
    delivered: BTreeMap<(String, Form), Result<File, Lack>>,
    /// Those that the newest run has asked for.
    asked: BTreeSet<(String, Form)>,
    wanted: Vec<Wanted>,
}

impl Files {
    pub(crate) fn deliver(&mut self, delivery: Delivery, bytes: Vec<u8>) {
        let Delivery { name, form, measure, error, absent } = delivery;
        let file = match (error, form) {
            (Some(why), _) => Err(Lack { error: Error::input(why).at(&name), is_absent: absent }),
            (None, Form::Picture) => Ok(File::Picture(opaque(&bytes, measure))),
            (None, Form::Tune) => Ok(File::Tune(Arc::new(bytes), measure)),
            (None, Form::Text | Form::Drafts) => Ok(File::Text(bytes)),
        };
        self.delivered.insert((name, form), file);
    }

    /// For when another file has taken its name. A model may know it by a longer one.
    pub(crate) fn forget(&mut self, name: &str) {
        let name = name.to_lowercase();
        self.delivered.retain(|file, _| !file.0.to_lowercase().ends_with(&name));
    }

    pub(super) fn get(&mut self, name: &str, form: Form, limit: u64) -> Result<&File, Lack> {
        let key = (name.to_owned(), form);
        let is_new = self.asked.insert(key.clone());
        match self.delivered.get(&key) {
            Some(Ok(file)) => Ok(file),
            Some(Err(lack)) => Err(Lack { error: lack.error.clone(), ..*lack }),
            None => {
                self.wanted.extend(is_new.then_some((key.0, form, limit)));
                Err(Lack { error: Error::input("it has not been read").at(name), is_absent: false })
            }
        }
    }

    pub(super) fn bytes(&mut self, name: &str, form: Form, limit: u64) -> Result<&[u8], Lack> {
        let File::Text(bytes) = self.get(name, form, limit)? else { return Ok(&[]) };
        Ok(bytes)
    }

    pub(super) fn picture(&mut self, name: &str, most_pixels: u64) -> Result<&Image, Lack> {
        match self.get(name, Form::Picture, most_pixels)? {
            File::Picture(image) => Ok(image),
            _ => unreachable!("a file is kept in the form that it is listed under"),
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.asked.clear();
        self.wanted.clear();
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub(crate) fn take_wanted(&mut self) -> Vec<Wanted> {
        std::mem::take(&mut self.wanted)
    }

    /// Keeps only what is slow to decode, and after a start only what that run uses.
    pub(super) fn tidy(&mut self, started: bool) {
        self.delivered.retain(|key, file| {
            matches!(file, Ok(File::Picture(_) | File::Tune(..)))
                && (!started || self.asked.contains(key))
        });
    }
}

fn opaque(rgba: &[u8], width: u32) -> Image {
    let (level, pixels) = (backdrop::level(rgba), rgba.as_chunks().0);
    let mut image = Image::new(width, pixels.len() as u32 / width.max(1));
    for (out, &pixel) in image.pixels_mut().iter_mut().zip(pixels) {
        *out = backdrop::over(pixel, level);
    }
    image
}
