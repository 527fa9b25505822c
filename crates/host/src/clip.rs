//! A short film of what is on show, encoded on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use raster::Image;
use stage::TICKS_PER_SECOND;

use crate::{Error, Gif, atomic};

/// The longest that a clip lasts.
pub const CLIP_SECONDS: u64 = 8;
const FPS: u32 = 15;
/// The most pixels along its longer side. All its frames may have to wait in memory.
const LONGEST_SIDE: u32 = 640;
const FRAMES: u64 = CLIP_SECONDS * FPS as u64;

/// How far a clip has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filming {
    /// It has so many whole seconds.
    Recording(u64),
    /// It is being written.
    Saving,
}

pub(crate) struct Clip {
    /// Each picture, with the frames that it lasts for. It is closed at the end.
    pictures: Option<Sender<(Image, u64)>>,
    encoder: JoinHandle<Result<PathBuf, Error>>,
    size: [u32; 2],
    began: u64,
    frames: u64,
}

impl Clip {
    /// Begins with this picture, when so many ticks have been shown.
    pub(crate) fn start(path: PathBuf, first: &Image, ticks: u64) -> Result<Self, Error> {
        let longer = first.width().max(first.height()).max(LONGEST_SIDE);
        let size = first.size().map(|side| (side * LONGEST_SIDE / longer).max(1));
        let (pictures, coming) = mpsc::channel::<(Image, u64)>();
        let encode = move || {
            atomic::write_with(&path, |file| {
                let mut gif = Gif::new(file, size[0], size[1], FPS)?;
                for (picture, frames) in coming {
                    (0..frames).try_for_each(|_| gif.frame(&picture))?;
                }
                gif.finish()
            })
            .map(|()| path)
        };
        let encoder = std::thread::Builder::new().spawn(encode);
        let encoder =
            encoder.map_err(|error| Error::failure(format!("cannot start a clip: {error}")))?;
        let mut clip = Self { pictures: Some(pictures), encoder, size, began: ticks, frames: 0 };
        clip.shoot(first, ticks);
        Ok(clip)
    }

    /// Takes a picture if one is due. It stands for any that were missed, to keep the true speed.
    pub(crate) fn shoot(&mut self, picture: &Image, ticks: u64) {
        let due = 1 + (ticks - self.began) * u64::from(FPS) / u64::from(TICKS_PER_SECOND);
        let frames = due.min(FRAMES) - self.frames;
        if let Some(pictures) = self.pictures.as_ref().filter(|_| frames > 0) {
            // If the encoder has gone, `finish` says why.
            let _ = pictures.send((picture.cover(self.size[0], self.size[1]), frames));
            self.frames += frames;
        }
        if self.frames == FRAMES {
            self.stop();
        }
    }

    pub(crate) fn stop(&mut self) {
        self.pictures = None;
    }

    pub(crate) fn filming(&self) -> Filming {
        match self.pictures {
            Some(_) => Filming::Recording(self.frames / u64::from(FPS)),
            None => Filming::Saving,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.encoder.is_finished()
    }

    /// Waits until it is written, and says where.
    pub(crate) fn finish(mut self) -> Result<PathBuf, Error> {
        self.stop();
        self.encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[test]
fn a_clip_keeps_true_time_through_missed_frames_and_ends_by_itself() {
    use image::AnimationDecoder;

    let folder = tempfile::tempdir().unwrap();
    let picture = Image::new(1280, 8);
    let mut clip = Clip::start(folder.path().join("clip.gif"), &picture, 100).unwrap();
    (100..160).chain([400]).for_each(|ticks| clip.shoot(&picture, ticks));
    assert_eq!(clip.filming(), Filming::Recording(5));
    clip.shoot(&picture, 9000);
    assert_eq!(clip.filming(), Filming::Saving);
    let bytes = std::fs::read(clip.finish().unwrap()).unwrap();
    let film = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes)).unwrap();
    let frames = film.into_frames().collect_frames().unwrap();
    let length: std::time::Duration =
        frames.iter().map(|it| std::time::Duration::from(it.delay())).sum();
    assert_eq!((length.as_millis(), frames[0].buffer().dimensions()), (8000, (640, 4)));
}
