//! A window on every monitor, and what each of them plays.

use std::time::{Duration, Instant};

use host::{Error, Launch};
use raster::Image;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::desktop::Desktop;
use super::layout::Monitor;
use super::playback::Playback;
use crate::present::{Fit, Method};
use crate::screen::Screen;
use crate::{capture, display};

/// A window's size is believed once it has held for this long. Wayland tells it in steps.
const SETTLING: Duration = Duration::from_millis(120);
/// The playback of windows that show nothing.
const BLACK: usize = 0;

struct Pane {
    screen: Screen,
    origin: [i32; 2],
    /// Which playback it shows.
    playback: usize,
    /// The seed of a playback that starts when the window's size is known.
    pending_seed: Option<u64>,
    /// When its size will be believed, if it has just changed.
    settles_at: Option<Instant>,
}

/// The windows for one arrangement of monitors.
pub(super) struct WindowSet {
    pub monitors: Vec<Monitor>,
    panes: Vec<Pane>,
    /// Each with the seed and size that it started from, by which monitors share it.
    playbacks: Vec<(Option<(u64, Fit)>, Playback)>,
    /// For the playbacks that have no capture, until they have all started.
    wallpaper: Option<Image>,
}

impl WindowSet {
    /// Covers the monitors. `pictures` has what each showed before.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        desktop: &Desktop,
        monitors: Vec<Monitor>,
        mut pictures: Vec<Option<Image>>,
        seeds: &[Option<u64>],
        (launch, method): (&Launch, Method),
    ) -> Result<Self, Error> {
        pictures.resize(monitors.len(), None);
        let playbacks = vec![(None, Playback::black())];
        let uncaptured = (monitors.iter().zip(&pictures).zip(seeds))
            .filter(|((_, picture), seed)| picture.is_none() && seed.is_some());
        let sides = uncaptured.map(|((it, _), _)| it.area.width().max(it.area.height()));
        // Read now, as nothing may keep a saver that covers the screen from hearing the user.
        let wallpaper = sides.max().and_then(|side| capture::wallpaper(launch, side));
        let mut set = Self { monitors: monitors.clone(), panes: Vec::new(), playbacks, wallpaper };
        for ((monitor, picture), &seed) in monitors.iter().zip(pictures).zip(seeds) {
            let stated = [monitor.area.width(), monitor.area.height()];
            // Wayland states a monitor's size without its rotation or its scale.
            let size = (picture.as_ref().map(|picture| [picture.width(), picture.height()]))
                .or((!display::is_wayland(event_loop)).then_some(stated));
            let started = seed
                .zip(size)
                .map(|(seed, size)| set.playback_for(launch, seed, Fit::new(size), picture));
            set.panes.push(Pane {
                playback: started.transpose()?.unwrap_or(BLACK),
                screen: Screen::new(event_loop, desktop.window(monitor), method)?,
                origin: [monitor.area.left, monitor.area.top],
                pending_seed: seed.filter(|_| size.is_none()),
                settles_at: None,
            });
        }
        // The primary window is shown last, and so gets the focus.
        for (pane, monitor) in set.panes.iter_mut().zip(&monitors).rev() {
            desktop.reveal(&pane.screen.window, monitor);
            pane.settles_at = Some(Instant::now() + SETTLING);
        }
        Ok(set)
    }

    fn playback_for(
        &mut self,
        launch: &Launch,
        seed: u64,
        fit: Fit,
        picture: Option<Image>,
    ) -> Result<usize, Error> {
        let key = Some((seed, fit));
        if let Some(same) = self.playbacks.iter().position(|playback| playback.0 == key) {
            return Ok(same);
        }
        let mut launch = launch.clone();
        launch.seed = Some(seed);
        // One tune at a time is enough.
        launch.muted |= self.playbacks.len() > 1;
        let [width, height] = fit.frame().map(|side| side.max(1));
        let picture = picture.or_else(|| Some(self.wallpaper.as_ref()?.cover(width, height)));
        self.playbacks.push((key, Playback::start(&launch, fit, picture)?));
        Ok(self.playbacks.len() - 1)
    }

    /// Passes on a window's event, and returns the window's corner if it is one of these.
    pub(super) fn observe(&mut self, window: WindowId, event: &WindowEvent) -> Option<[i32; 2]> {
        let pane = self.panes.iter_mut().find(|pane| pane.screen.window.id() == window)?;
        pane.screen.observe(event);
        if matches!(event, WindowEvent::Resized(_)) {
            pane.settles_at = Some(Instant::now() + SETTLING);
        }
        Some(pane.origin)
    }

    /// The windows, the primary monitor's first.
    pub(super) fn ids(&self) -> impl Iterator<Item = WindowId> {
        self.panes.iter().map(|pane| pane.screen.window.id())
    }

    /// The pixels that are being kept up.
    pub(super) fn pixels(&self) -> u64 {
        let live = self.panes.iter().filter(|pane| pane.playback != BLACK);
        live.map(|pane| pane.screen.fit().pixels()).sum()
    }

    /// Whether there is anything to draw, and anywhere to see it.
    pub(super) fn wants_frame(&self) -> bool {
        self.panes.iter().any(|pane| {
            let moves = pane.pending_seed.is_some() || !self.playbacks[pane.playback].1.is_black();
            pane.screen.is_ready() && (moves || pane.screen.is_exposed())
        })
    }

    /// Brings every window up to date, and returns whether every picture was ready.
    pub(super) fn draw(&mut self, launch: &Launch, now: Instant) -> Result<bool, Error> {
        for index in 0..self.panes.len() {
            let pane = &mut self.panes[index];
            if pane.settles_at.take_if(|time| now >= *time).is_none() {
                continue;
            }
            let (fit, playback) = (pane.screen.fit(), pane.playback);
            if let Some(seed) = pane.pending_seed.take() {
                self.panes[index].playback = self.playback_for(launch, seed, fit, None)?;
            } else if self.panes[..index].iter().all(|earlier| earlier.playback != playback) {
                self.playbacks[playback].1.resize(fit);
            }
        }
        self.wallpaper.take_if(|_| self.panes.iter().all(|pane| pane.pending_seed.is_none()));
        let mut is_done = true;
        for (index, (_, playback)) in self.playbacks.iter_mut().enumerate() {
            if self.panes.iter().any(|pane| pane.playback == index && pane.screen.is_ready()) {
                let Some(frame) = playback.frame(now) else {
                    is_done = false;
                    continue;
                };
                let mut panes = self.panes.iter_mut().filter(|pane| pane.playback == index);
                panes.try_for_each(|pane| pane.screen.show(frame))?;
                frame.damage.clear();
            }
        }
        Ok(is_done)
    }

    /// Ends every scene. The first goes last, so that a recording is of that one.
    pub(super) fn go_black(&mut self) -> Result<(), Error> {
        for pane in &mut self.panes {
            (pane.playback, pane.pending_seed) = (BLACK, None);
            pane.screen.expose();
        }
        self.playbacks
            .iter_mut()
            .rev()
            .map(|playback| playback.1.go_black())
            .fold(Ok(()), Result::and)
    }
}
