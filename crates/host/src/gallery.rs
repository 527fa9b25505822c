//! The user's pictures, round by round. Every run of one launch shares it, on any thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use raster::{Image, colour};
use stage::outside::{Fit, Order, WantedPicture};

use crate::album::Album;
use crate::pictures::{self, Reading};
use crate::{Error, files};

/// Enough for every monitor's present and coming picture.
const REMEMBERED: usize = 64;

/// A picture to find and read.
pub(crate) struct Errand {
    pub(crate) wanted: WantedPicture,
    /// The file that a recording says was chosen.
    pub(crate) recorded: Option<PathBuf>,
    pub(crate) as_first_release: bool,
    /// Whether somebody is waiting for a run to start.
    pub(crate) hurries: bool,
}

pub(crate) struct Photo {
    pub(crate) image: Image,
    pub(crate) file: PathBuf,
    /// That of the file, if it was chosen from a folder.
    pub(crate) hash: Option<u64>,
}

/// A photo, or none if all is black; and warnings of what was skipped.
pub(crate) type Fetched = (Result<Option<Photo>, Error>, Vec<Error>);

#[derive(Default)]
pub(crate) struct Gallery(Mutex<Choices>);

/// A folder and its order; with `bytes` also a run's seed, since each run starts from the top.
type AlbumName = (String, Order, Option<u64>);

#[derive(Default)]
struct Choices {
    albums: Vec<(AlbumName, Album)>,
    /// The latest, each with its folder, seed and round.
    made: VecDeque<((String, u64, u32), PathBuf)>,
}

impl Gallery {
    pub(crate) fn fetch(&self, errand: &Errand) -> Fetched {
        let (path, mut skipped) = (Path::new(&errand.wanted.path), Vec::new());
        let photo = if path.is_dir() {
            self.choose(errand, &mut skipped)
        } else {
            let image = read(path, errand, &mut skipped);
            image.map(|image| Some(Photo { image: image?, file: path.into(), hash: None }))
        };
        (photo, skipped)
    }

    fn choose(&self, errand: &Errand, skipped: &mut Vec<Error>) -> Result<Option<Photo>, Error> {
        let WantedPicture { path, seed, round, .. } = &errand.wanted;
        let (turn, mut choices) = ((path.clone(), *seed, *round), self.choices());
        let made = choices.made.iter().find(|made| made.0 == turn).map(|made| made.1.clone());
        let is_new = made.is_none();
        let (album, mut has_black) = (choices.album(errand), false);
        let chosen = if let Some(file) = errand.recorded.clone().or(made) {
            if is_new {
                album.note(&file);
            }
            has_black = true;
            read(&file, errand, skipped)?.map(|image| (file, image))
        } else {
            album.choose(errand.hurries, |file| {
                let image = read(file, errand, skipped);
                has_black |= matches!(image, Ok(None));
                image.map_err(|error| skipped.push(error.at("skipped"))).ok()?
            })
        };
        let Some((file, image)) = chosen else {
            let none = Error::input("this folder has no picture that can be read").at(path);
            return if has_black { Ok(None) } else { Err(none) };
        };
        if is_new {
            choices.made.push_front((turn, file.clone()));
            choices.made.truncate(REMEMBERED);
        }
        // It may be gone or edited by the time that a recording is written.
        Ok(Some(Photo { image, hash: Some(files::hash(&file)?), file }))
    }

    fn choices(&self) -> MutexGuard<'_, Choices> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Choices {
    fn album(&mut self, errand: &Errand) -> &mut Album {
        let WantedPicture { ref path, seed, order, .. } = errand.wanted;
        let name = (path.clone(), order, (order == Order::Bytes).then_some(seed));
        let found = self.albums.iter().position(|album| album.0 == name);
        let album = found.map(|place| self.albums.remove(place).1);
        let fresh = || Album::new(path.as_ref(), order, seed, errand.as_first_release);
        self.albums.insert(0, (name, album.unwrap_or_else(fresh)));
        self.albums.truncate(REMEMBERED / 4);
        &mut self.albums[0].1
    }
}

fn read(file: &Path, errand: &Errand, skipped: &mut Vec<Error>) -> Result<Option<Image>, Error> {
    let reading = match errand.wanted.fit {
        _ if errand.as_first_release => Reading::FirstRelease,
        Some(Fit::Cover) => Reading::Exact,
        _ => Reading::Thrifty,
    };
    let scaled = pictures::read_as(file, reading, &|size| errand.wanted.scaled_size(size))?;
    if !errand.as_first_release && scaled.pixels().iter().all(|&pixel| pixel == colour::BLACK) {
        let cause = Error::input("it is all black, so there is nothing to eat");
        skipped.push(cause.at(file.display()).at("skipped"));
        return Ok(None);
    }
    Ok(Some(errand.wanted.framed(scaled)))
}
