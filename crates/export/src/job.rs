//! An export in progress.

use skeleton_tree::Animation;

use crate::apng::Apng;
use crate::encoder::{Encoder, Exported, Failure};
use crate::gif::Gif;
use crate::options::{Format, Options};
use crate::plan::Plan;
use crate::sheet::Sheet;

/// Makes its pictures one at a time, so that an editor goes on answering meanwhile.
pub struct Export {
    plan: Plan,
    names: Vec<String>,
    encoder: Box<dyn Encoder>,
    done: u32,
}

impl Export {
    /// Starts on the format that the name asks for, or says why that cannot be done.
    pub fn new(animation: &Animation, name: &str, options: &Options) -> Result<Self, String> {
        let format = Format::of(name)?;
        let plan = Plan::new(animation, format, options)?;
        let encoder = || -> Result<Box<dyn Encoder>, Failure> {
            Ok(match format {
                Format::Gif => Box::new(Gif::new(&plan)?),
                Format::Apng => Box::new(Apng::new(&plan)?),
                Format::Sheet => Box::new(Sheet::new(&plan, name)?),
            })
        };
        let encoder = encoder().map_err(|failure| failure.to_string())?;
        Ok(Self { plan, names: format.names(name), encoder, done: 0 })
    }

    /// The files that it will make.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The pictures that have been made.
    pub fn done(&self) -> u32 {
        self.done
    }

    /// The pictures in all.
    pub fn pictures(&self) -> u32 {
        self.plan.pictures
    }

    /// Makes the next picture, and says whether there was one to make.
    pub fn step(&mut self) -> Result<bool, String> {
        if self.done == self.plan.pictures {
            return Ok(false);
        }
        let added = self.encoder.add(&self.plan, self.done, &self.plan.draw(self.done));
        self.done += 1;
        added.map(|()| true).map_err(|failure| failure.to_string())
    }

    /// Makes any pictures that are left, and gives the files.
    pub fn finish(mut self) -> Result<Vec<Exported>, String> {
        while self.step()? {}
        let contents = self.encoder.finish(&self.plan).map_err(|failure| failure.to_string())?;
        let files = self.names.into_iter().zip(contents);
        Ok(files.map(|(name, bytes)| Exported { name, bytes }).collect())
    }
}
