//! A watcher on a desktop, and what can be seen of it.

use std::time::Instant;

use anyhow::{Result, ensure};

use crate::hosts::check::{PICTURE_COLOUR, is_being_eaten, wait_for_screen};
use crate::rig::{Desktop, Process, Rig, Running, Screenshot, pause, wait_for};

/// The idle time in these checks, in seconds.
pub(super) const TIME: f32 = 1.5;

pub(super) struct Trial<'a> {
    pub rig: &'a Rig,
    pub desktop: &'a Desktop,
    pub watcher: Running,
}

impl<'a> Trial<'a> {
    /// Starts a watcher that waits for [`TIME`].
    pub(super) fn start(rig: &'a Rig, desktop: &'a Desktop) -> Result<Self> {
        Self::with(rig, desktop, &format!("--set idle_after={}", TIME / 60.0))
    }

    pub(super) fn with(rig: &'a Rig, desktop: &'a Desktop, options: &str) -> Result<Self> {
        Ok(Self { rig, desktop, watcher: rig.start(&format!("idlewild watch {options}"))? })
    }

    pub(super) fn saver(&self) -> Option<Process> {
        // Until it has become another program, any child has its parent's name and arguments.
        let watcher = self.watcher.process();
        let is_child = |it: &Process| it.parent().is_some_and(|parent| parent.0 == watcher.0);
        watcher
            .descendant("idlewild")
            .filter(|it| is_child(it) && it.arguments().contains("--saver"))
    }

    pub(super) fn comes(&self) -> Result<Process> {
        wait_for("the saver", || Ok(self.saver()))
    }

    /// Checks that it comes, and no sooner than [`TIME`] after something began.
    pub(super) fn comes_after(&self, what: &str, deed: impl FnOnce() -> Result<()>) -> Result<f32> {
        let began = Instant::now();
        deed()?;
        self.comes()?;
        let waited = began.elapsed().as_secs_f32();
        ensure!(waited >= TIME, "the saver came only {waited:.2} s after {what}");
        Ok(waited)
    }

    /// Checks that something ends the saver.
    pub(super) fn goes_at<T>(&self, what: &str, deed: impl FnOnce() -> Result<T>) -> Result<T> {
        let (saver, done) = (self.comes()?, deed()?);
        wait_for(&format!("the saver to end at {what}"), || Ok((!saver.is_alive()).then_some(())))?;
        Ok(done)
    }

    pub(super) fn goes_at_a_key(&self) -> Result<()> {
        self.goes_at("a key", || self.desktop.press_a_key(self.rig))
    }

    /// Checks that it does not start, for well over [`TIME`].
    pub(super) fn stays_off(&self, what: &str) -> Result<()> {
        let began = Instant::now();
        while began.elapsed().as_secs_f32() < 1.7 * TIME {
            ensure!(self.saver().is_none(), "the saver started in spite of {what}");
            pause(0.05);
        }
        Ok(())
    }

    pub(super) fn sees(&self, name: &str, test: impl Fn(&Screenshot) -> bool) -> Result<()> {
        let on_both = |screen: &Screenshot| Desktop::monitors(screen).iter().all(&test);
        wait_for_screen(name, || self.desktop.screen(self.rig), on_both).map(drop)
    }

    pub(super) fn sees_bugs(&self, name: &str) -> Result<()> {
        self.sees(name, |monitor| is_being_eaten(monitor, PICTURE_COLOUR))
    }
}
