//! A run on a canvas. The page does what a `stage::Player` would: it pauses, picks and explains.

use std::time::Duration;

use raster::{Frame, Image, View, colour};
use stage::outside::Sound;
use stage::{Clock, Error, Event, Player, Role, Run, Start};

use crate::browser::Browser;
use crate::choice::Choice;
use crate::keys::{Keyboard, Stroke};
use crate::mirror::Mirror;

/// Down to about this many frames a second, a run keeps its pace.
const SLOWEST_FPS: u32 = 15;

pub(crate) struct Showing {
    run: Run,
    choice: Choice,
    clock: Clock,
    keyboard: Keyboard,
    frame: Frame,
    mirror: Mirror,
}

impl Showing {
    pub(crate) fn new(
        choice: &Choice,
        size: [u32; 2],
        browser: &mut Browser,
    ) -> Result<Self, Error> {
        let [width, height] = choice.size.unwrap_or(size);
        let start = Start {
            seed: choice.seed,
            view: View::new(width, height, Role::Viewer.quality()),
            values: choice.preferences.values_in_edition(choice.scene, Player::EDITION),
        };
        Ok(Self {
            run: Run::new(choice.scene, start, false, browser)?,
            choice: choice.clone(),
            clock: Clock::new(SLOWEST_FPS),
            keyboard: Keyboard::default(),
            frame: Frame::new(View::full(1, 1)),
            mirror: Mirror::default(),
        })
    }

    pub(crate) fn run(&self) -> &Run {
        &self.run
    }

    pub(crate) fn choice(&self) -> &Choice {
        &self.choice
    }

    /// Lets real time pass. Beyond the `most` ticks, it is dropped.
    pub(crate) fn pass(&mut self, elapsed: Duration, most: u64, browser: &mut Browser) {
        let due = self.clock.ticks_for(elapsed);
        self.step(due.min(most), browser);
    }

    pub(crate) fn step(&mut self, ticks: u64, browser: &mut Browser) {
        for _ in 0..ticks {
            if let Some(pulse) = browser.heard() {
                self.run.feed(Event::Heard(pulse));
            }
            self.run.step(browser);
            self.run.advance();
        }
    }

    pub(crate) fn draw(&mut self, whole: bool) -> &Mirror {
        self.run.draw(&mut self.frame);
        if whole {
            self.frame.damage.add_all();
        }
        self.mirror.follow(&mut self.frame);
        &self.mirror
    }

    /// Unless it `reshapes`, the run stays the one that everybody else sees.
    pub(crate) fn resize(&mut self, size: [u32; 2], reshapes: bool, browser: &mut Browser) {
        self.run.rescale(size, browser);
        if reshapes {
            self.run.feed(Event::Resize(size[0], size[1]));
        }
    }

    /// Returns whether the scene took it.
    pub(crate) fn key(&mut self, stroke: &Stroke) -> bool {
        let event = self.keyboard.stroke(stroke, self.run.scene());
        event.map(|event| self.run.feed(event)).is_some()
    }

    pub(crate) fn modifiers(&mut self, held: [bool; 2]) {
        let events = self.keyboard.modifiers(held, self.run.scene());
        events.into_iter().for_each(|event| self.run.feed(event));
    }

    pub(crate) fn release_keys(&mut self) {
        let events = self.keyboard.release_all(self.run.scene());
        events.into_iter().for_each(|event| self.run.feed(event));
    }

    pub(crate) fn point(&mut self, event: Event) {
        if self.run.scene().uses_pointer() {
            self.run.feed(event);
        }
    }

    /// Has the picture downloaded.
    pub(crate) fn photograph(&self, browser: &mut Browser) -> Result<(), Error> {
        let run = &self.run;
        let name = format!("idlewild-{}-{}-{}.png", run.info().name, run.start().seed, run.tick());
        browser.download(&name, png(&run.picture().image).map_err(Error::failure)?);
        Ok(())
    }

    /// Lets an editor keep any unsaved work. It can go on afterwards.
    pub(crate) fn finish(&mut self, browser: &mut Browser) -> Result<(), Error> {
        // The last keys before leaving may be edits.
        if self.run.scene().is_editor() && self.run.has_waiting() {
            self.step(1, browser);
        }
        self.run.finish(browser)
    }
}

fn png(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let levels: Vec<u8> =
        image.pixels().iter().flat_map(|&pixel| colour::channels(pixel)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&levels)?;
    writer.finish()?;
    Ok(file)
}
