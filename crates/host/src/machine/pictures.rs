//! Pictures from a file, a folder or the desktop.

use std::sync::Arc;

use raster::Image;
use stage::outside::{Outside, Pictures, WantedPicture};

use super::Machine;
use crate::Error;
use crate::gallery::Errand;

impl Machine {
    fn errand(&self, wanted: &WantedPicture) -> Errand {
        Errand {
            wanted: wanted.clone(),
            recorded: self.replay.as_ref().and_then(|replay| replay.photo(wanted.round)).cloned(),
            as_first_release: self.taken.as_first_release,
            hurries: self.attended && wanted.round == 0,
        }
    }
}

impl Pictures for Machine {
    fn picture(&mut self, wanted: &WantedPicture) -> Result<Option<Image>, Error> {
        let underway = &mut self.pictures_underway;
        let own = underway.extract_if(.., |job| job.0.round <= wanted.round);
        let own = own.filter(|job| job.0 == *wanted).last().and_then(|job| job.1.join().ok());
        let (photo, skipped) = own.unwrap_or_else(|| self.gallery.fetch(&self.errand(wanted)));
        skipped.into_iter().for_each(|warning| self.warn(warning));
        let Some(photo) = photo? else { return Ok(None) };
        match photo.hash {
            Some(hash) => _ = self.taken.photos.entry(wanted.round).or_insert((photo.file, hash)),
            None => self.depend_on(&photo.file),
        }
        Ok(Some(photo.image))
    }

    fn prepare_picture(&mut self, wanted: &WantedPicture) -> bool {
        if !self.attended || self.replay.is_some() {
            return true;
        }
        // One for another size is let finish first, or a dragged window would start hundreds.
        let underway = &mut self.pictures_underway;
        underway
            .retain(|job| job.0.round != wanted.round || job.0 == *wanted || !job.1.is_finished());
        if let Some(job) = underway.iter().find(|job| job.0.round == wanted.round) {
            return job.0 == *wanted && job.1.is_finished();
        }
        let (gallery, errand) = (Arc::clone(&self.gallery), self.errand(wanted));
        let job = std::thread::Builder::new().spawn(move || gallery.fetch(&errand));
        job.map(|job| self.pictures_underway.push((wanted.clone(), job))).is_err()
    }

    fn desktop(&mut self) -> Option<Image> {
        self.desktop.take()?.into_image()
    }
}
