//! What each monitor plays, and when, whatever the display is.

use std::time::{Duration, Instant};

use host::{Error, Launch};
use raster::Frame;
use stage::Role;

use crate::capture;
use crate::pace::Pace;
use crate::present::Fit;
use crate::saver::layout;
use crate::saver::playback::Playback;

/// A still picture is shown again this often, as a compositor tells only then that it is hidden.
const LONGEST_STILL: Duration = Duration::from_secs(2);

/// A monitor's background.
pub(super) trait Surface {
    /// Its size in pixels, while the display would take a frame.
    fn ready_size(&self) -> Option<[u32; 2]>;
    /// Whether nobody can see it.
    fn is_hidden(&self) -> bool;
    /// Shows a frame's damage, or with `whole` all of it.
    fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error>;
}

/// A surface, and the run on it.
pub(super) struct Sheet<S> {
    pub surface: S,
    seed: u64,
    is_heard: bool,
    /// Started when the size is known.
    playback: Option<Playback>,
    /// When it last got a frame, and at what size, unless it has lost its pixels since.
    shown: Option<(Instant, Fit)>,
}

impl<S: Surface> Sheet<S> {
    /// Has the next frame shown whole.
    pub(super) fn expose(&mut self) {
        self.shown = None;
    }

    /// The size to draw at, if a frame is wanted. A hidden one gets only what it lacks.
    fn wanted(&self) -> Option<Fit> {
        let fit = Fit::new(self.surface.ready_size()?);
        let is_whole = self.shown.is_some_and(|shown| shown.1 == fit);
        (!self.surface.is_hidden() || !is_whole).then_some(fit)
    }

    /// Returns whether the picture was ready.
    fn draw(&mut self, launch: &Launch, fit: Fit, now: Instant) -> Result<bool, Error> {
        let playback = match &mut self.playback {
            Some(playback) => playback,
            none => {
                let mut launch = launch.clone();
                (launch.seed, launch.muted) = (Some(self.seed), launch.muted || !self.is_heard);
                let [width, height] = fit.frame();
                let picture = capture::wallpaper(&launch, width.max(height));
                let picture = picture.map(|picture| picture.cover(width, height));
                none.insert(Playback::start(&launch, fit, picture)?)
            }
        };
        playback.resize(fit);
        let Some(frame) = playback.frame(now) else { return Ok(false) };
        let whole = self.shown.is_none_or(|(at, was)| was != fit || now >= at + LONGEST_STILL);
        if whole || !frame.damage.is_empty() {
            self.surface.show(frame, fit, whole)?;
            self.shown = Some((now, fit));
            frame.damage.clear();
        }
        Ok(true)
    }
}

/// The sheets of all monitors. Each rests, comes and goes by itself.
pub(super) struct Show<S> {
    pub sheets: Vec<Sheet<S>>,
    launch: Launch,
    seed: u64,
    pace: Pace,
}

impl<S: Surface> Show<S> {
    pub(super) fn new(launch: Launch) -> Self {
        let pace = Pace::new(Role::Saver, launch.preferences.general().fps, Instant::now());
        let seed = launch.seed.unwrap_or_else(host::program::fresh_seed);
        Self { sheets: Vec::new(), launch, seed, pace }
    }

    pub(super) fn surfaces(&mut self) -> impl Iterator<Item = &mut S> {
        self.sheets.iter_mut().map(|sheet| &mut sheet.surface)
    }

    /// Has a sheet on each of these monitors that is to show a scene, the primary one first.
    pub(super) fn arrange<M>(
        &mut self,
        monitors: &[M],
        is_on: impl Fn(&S, &M) -> bool,
        mut open: impl FnMut(&M) -> Result<S, Error>,
    ) -> Result<(), Error> {
        let sharing = self.launch.preferences.general().monitors;
        let seeds = (0..).map_while(|place| layout::seed_for(place, sharing, self.seed));
        let wanted: Vec<_> = monitors.iter().zip(seeds).collect();
        self.sheets.retain(|sheet| wanted.iter().any(|it| is_on(&sheet.surface, it.0)));
        for (monitor, seed) in wanted {
            if !self.sheets.iter().any(|sheet| is_on(&sheet.surface, monitor)) {
                // One tune at a time is enough.
                let is_heard = !self.sheets.iter().any(|sheet| sheet.is_heard);
                let surface = open(monitor)?;
                self.sheets.push(Sheet { surface, seed, is_heard, playback: None, shown: None });
            }
        }
        Ok(())
    }

    /// Draws if a frame is due, and returns when the next is: never, until something changes.
    pub(super) fn draw(&mut self, now: Instant) -> Result<Option<Instant>, Error> {
        let wants_frame = |sheets: &[Sheet<S>]| sheets.iter().any(|it| it.wanted().is_some());
        if now >= self.pace.due() && wants_frame(&self.sheets) {
            let (mut pixels, mut is_done) = (0, true);
            for sheet in &mut self.sheets {
                if let Some(fit) = sheet.wanted() {
                    is_done &= sheet.draw(&self.launch, fit, now)?;
                    pixels += fit.pixels();
                }
            }
            self.pace.set_pixel_count(pixels);
            self.pace.frame_tried(now, is_done);
        }
        Ok(wants_frame(&self.sheets).then(|| self.pace.due()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::saver::tests::launch;

    #[derive(Default)]
    struct Fake {
        name: char,
        size: [u32; 2],
        is_hidden: bool,
        last_frame: [u32; 2],
    }

    impl Surface for Fake {
        fn ready_size(&self) -> Option<[u32; 2]> {
            Some(self.size)
        }

        fn is_hidden(&self) -> bool {
            self.is_hidden
        }

        fn show(&mut self, frame: &Frame, _: Fit, _: bool) -> Result<(), Error> {
            self.last_frame = frame.image.size();
            Ok(())
        }
    }

    fn plug_in(show: &mut Show<Fake>, names: &[char]) {
        let open = |&name: &char| Ok(Fake { name, size: [160, 90], ..Default::default() });
        show.arrange(names, |surface, &name| surface.name == name, open).unwrap();
    }

    /// Draws ten frames, and returns how far each run has come.
    fn ticks(show: &mut Show<Fake>) -> Vec<u64> {
        (0..10).for_each(|_| _ = show.draw(show.pace.due()).unwrap());
        show.sheets.iter().map(|sheet| sheet.playback.as_ref().unwrap().tick()).collect()
    }

    fn show_on(names: &[char], sharing: &str) -> Show<Fake> {
        let mut show = Show::new(launch(&["scene=escapist", "fps=30", sharing]));
        plug_in(&mut show, names);
        show
    }

    #[test]
    fn a_hidden_monitor_rests_while_another_goes_on_and_with_none_left_nothing_is_due() {
        let mut show = show_on(&['a', 'b'], "monitors=each");
        let before = ticks(&mut show);
        show.sheets[0].surface.is_hidden = true;
        let after = ticks(&mut show);
        assert!(after[0] == before[0] && after[1] > before[1], "{before:?} {after:?}");
        show.sheets[1].surface.is_hidden = true;
        assert_eq!(show.draw(show.pace.due()).unwrap(), None);
    }

    #[test]
    fn a_run_outlives_a_change_of_scale_and_of_the_other_monitors() {
        let mut show = show_on(&['a', 'b'], "monitors=each");
        let before = ticks(&mut show)[1];
        plug_in(&mut show, &['b', 'c']);
        show.sheets[0].surface.size = [207, 117];
        let after = ticks(&mut show);
        assert!(after[0] > before + after[1] / 2, "{before} {after:?}");
        assert_eq!(show.sheets[0].surface.last_frame, [207, 117]);
        assert_eq!(Vec::from_iter(show.sheets.iter().map(|sheet| sheet.is_heard)), [false, true]);
    }

    #[test]
    fn with_only_the_primary_the_others_are_left_alone() {
        let mut show = show_on(&['a', 'b'], "monitors=primary");
        assert_eq!(String::from_iter(show.surfaces().map(|surface| surface.name)), "a");
        plug_in(&mut show, &['b', 'a']);
        assert_eq!(String::from_iter(show.surfaces().map(|surface| surface.name)), "b");
    }
}
