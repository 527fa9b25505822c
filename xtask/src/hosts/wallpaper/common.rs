//! What a wallpaper must do on every desktop.

use anyhow::{Result, ensure};

use crate::hosts::check::{PICTURE_COLOUR, WINDOW, WINDOW_COLOUR, is_being_eaten, wait_for_screen};
use crate::rig::{Desktop, Process, Rig, Running, Screenshot, pause};

/// The bugs eat slowly, so that their picture outlasts a check.
pub(super) const WALLPAPER: &str = "idlewild wallpaper --set max_bugs=20";

/// A desktop that is being checked.
pub(super) struct Trial<'a> {
    pub name: &'static str,
    pub rig: &'a Rig,
    pub desktop: &'a Desktop,
}

impl Trial<'_> {
    pub(super) fn sees(
        &self,
        what: &str,
        test: impl Fn(&Screenshot) -> bool,
    ) -> Result<Screenshot> {
        let name = format!("wallpaper-{}-{what}", self.name);
        wait_for_screen(&name, || self.desktop.screen(self.rig), test)
    }

    /// Waits until both monitors show the bugs, and both have moved.
    pub(super) fn sees_it_move(&self, what: &str) -> Result<()> {
        let is_shown = |shot: &Screenshot| {
            Desktop::monitors(shot).iter().all(|it| is_being_eaten(it, PICTURE_COLOUR))
        };
        let before = Desktop::monitors(&self.sees(what, is_shown)?);
        let has_moved = |shot: &Screenshot| {
            Desktop::monitors(shot).iter().zip(&before).all(|(now, before)| now != before)
        };
        self.sees(what, |shot| is_shown(shot) && has_moved(shot)).map(drop)
    }

    /// Starts the wallpaper after a window, sees it go under that, and covers it with another.
    pub(super) fn run(&self, wallpaper: &str) -> Result<(Running, String)> {
        let window = self.rig.start(WINDOW)?;
        let alone = self.sees("window", |shot| shot.share(WINDOW_COLOUR) > 0.05)?;
        let wallpaper = self.rig.start(wallpaper)?;
        self.sees("under-a-window", |shot| {
            shot.share(PICTURE_COLOUR) > 0.3
                && shot.share(WINDOW_COLOUR) > 0.9 * alone.share(WINDOW_COLOUR)
        })?;
        drop(window);
        self.sees_it_move("alone")?;
        let [showing] = Process::loads([wallpaper.process()], 2.0)?;

        let full_screen = self.rig.start(&format!("{WINDOW} --saver"))?;
        self.sees("covered", |shot| shot.share(WINDOW_COLOUR) > 0.9)?;
        let covered = check_rest(&wallpaper)?;
        drop(full_screen);
        self.sees_it_move("uncovered")?;
        Ok((wallpaper, format!("CPU showing {showing:.1}%, covered {covered}")))
    }

    /// Ends the wallpaper, and sees it go.
    pub(super) fn end(&self, mut wallpaper: Running) -> Result<()> {
        wallpaper.process().signal("TERM")?;
        wallpaper.ends()?;
        self.sees("gone", |shot| shot.share(PICTURE_COLOUR) == 0.0).map(drop)
    }
}

pub(super) fn check_rest(wallpaper: &Running) -> Result<String> {
    pause(3.0);
    let [load] = Process::loads([wallpaper.process()], 5.0)?;
    ensure!(load < 0.2, "it takes {load:.2}% of a core while it is covered");
    Ok(format!("{load:.3}%"))
}
