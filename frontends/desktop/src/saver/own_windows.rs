//! The saver in windows of its own: full screen on every monitor, or inside Windows' dialog.

use std::time::{Duration, Instant};

use host::{Error, Launch};
use stage::Role;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, DeviceEvents};
use winit::window::WindowId;

use super::desktop::Desktop;
use super::layout::{self, Monitor};
use super::leaving::Leaving;
use super::wake::{self, Activity, WakeDetector};
use super::window_set::WindowSet;
use crate::pace::{POLL_INTERVAL, Pace};
use crate::present::Method;
use crate::program::tell;
use crate::signals::Stop;
use crate::{capture, display, instance};

/// How often a saver that waits for a menu to close tries again.
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// Runs until someone comes back. With no `desktop`, it is the one that the display has.
pub(super) fn run(launch: Launch, method: Method, desktop: Option<Desktop>) -> Result<(), Error> {
    let event_loop = display::connect()?;
    let claim = desktop.is_none().then(|| instance::claim("saver"));
    if let Some(Err(refusal)) = &claim {
        tell(refusal);
        return Ok(());
    }
    let now = Instant::now();
    let mut saver = Saver {
        pace: Pace::new(Role::Saver, launch.preferences.general().fps, now),
        blanks_at: launch.blanks_at(now),
        launch,
        // Sending what changed costs less than waking a GPU and uploading everything.
        method: if method == Method::Auto { Method::Cpu } else { method },
        desktop,
        windows: None,
        wake: WakeDetector::default(),
        leaving: Leaving::default(),
        has_focus: false,
        next_poll: now,
        is_asleep: false,
        is_blank: false,
        outcome: Ok(()),
    };
    let ran = display::run(event_loop, &mut saver);
    saver.desktop.iter_mut().for_each(Desktop::give_focus_back);
    let finished = saver.windows.map_or(Ok(()), |mut windows| windows.go_black());
    finished.and(ran).and(saver.outcome)
}

struct Saver {
    launch: Launch,
    method: Method,
    desktop: Option<Desktop>,
    windows: Option<WindowSet>,
    wake: WakeDetector,
    leaving: Leaving,
    /// Whether these windows have had the focus. It is taken only once, and never from a locker.
    has_focus: bool,
    pace: Pace,
    next_poll: Instant,
    blanks_at: Option<Instant>,
    is_asleep: bool,
    is_blank: bool,
    outcome: Result<(), Error>,
}

impl Saver {
    /// Checks what no event tells of: monitors that come, go or sleep.
    fn poll_monitors(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let desktop = self.desktop.get_or_insert_with(|| Desktop::of(event_loop));
        self.is_asleep = desktop.is_asleep();
        let Some(monitors) = desktop.monitors(event_loop) else {
            event_loop.exit();
            return Ok(());
        };
        if self.windows.as_ref().is_some_and(|windows| windows.monitors == monitors) {
            return Ok(());
        }
        // Under a menu, input would go to that. A locker is never covered or captured.
        if desktop.is_input_held() {
            return Ok(());
        }
        let seed = self.launch.seed.unwrap_or_else(host::program::fresh_seed);
        let sharing = self.launch.preferences.general().monitors;
        let seed_for = |place| layout::seed_for(place, sharing, seed).filter(|_| !self.is_blank);
        let seeds: Vec<_> = (0..monitors.len()).map(seed_for).collect();
        let picture = |(monitor, seed): (&Monitor, &Option<u64>)| {
            // Later on, a picture would be of our own windows.
            let is_wanted = seed.is_some() && self.windows.is_none();
            is_wanted.then(|| capture::desktop(&self.launch, || desktop.capture(monitor)))?
        };
        let pictures = monitors.iter().zip(&seeds).map(picture).collect();
        self.windows.as_mut().map_or(Ok(()), WindowSet::go_black)?;
        let how = (&self.launch, self.method);
        self.windows = Some(WindowSet::open(event_loop, desktop, monitors, pictures, &seeds, how)?);
        (self.wake, self.has_focus) = (WakeDetector::default(), false);
        Ok(())
    }

    /// Does whatever is due, and returns when more will be.
    fn run_due_work(&mut self, event_loop: &ActiveEventLoop) -> Result<Option<Instant>, Error> {
        if Instant::now() >= self.next_poll {
            self.poll_monitors(event_loop)?;
            let interval = if self.windows.is_some() { POLL_INTERVAL } else { RETRY_INTERVAL };
            self.next_poll = Instant::now() + interval;
        }
        let (Some(windows), Some(desktop)) = (&mut self.windows, &mut self.desktop) else {
            return Ok(Some(self.next_poll));
        };
        self.has_focus = self.has_focus || desktop.take_focus(windows.ids());
        let now = Instant::now();
        if self.blanks_at.take_if(|time| now >= *time).is_some() {
            self.is_blank = true;
            windows.go_black()?;
        }
        if !self.is_asleep && windows.wants_frame() && now >= self.pace.due() {
            let is_done = windows.draw(&self.launch, now)?;
            self.wake.shown(Instant::now());
            self.pace.set_pixel_count(windows.pixels());
            self.pace.frame_tried(now, is_done);
        }
        let frame = (!self.is_asleep && windows.wants_frame()).then(|| self.pace.due());
        let times = [frame, self.blanks_at, self.leaving.deadline(), Some(self.next_poll)];
        Ok(times.into_iter().flatten().min())
    }

    fn observe(&mut self, activity: Activity) {
        if self.windows.is_some() && !self.desktop.as_ref().is_some_and(Desktop::is_preview) {
            let now = Instant::now();
            self.leaving.observe(activity, self.wake.wakes(activity, now), now);
        }
    }
}

impl ApplicationHandler<Stop> for Saver {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        // On X11 and Windows, this tells of keys even when the focus has been kept from us.
        event_loop.listen_device_events(DeviceEvents::Always);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let Some(origin) =
            self.windows.as_mut().and_then(|windows| windows.observe(window, &event))
        else {
            return;
        };
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if let Some(activity) = wake::activity_of(&event, origin) {
            self.observe(activity);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Key(key) = event {
            let activity = if key.state.is_pressed() { Activity::KeyDown } else { Activity::KeyUp };
            self.observe(activity(key.physical_key));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _: Stop) {
        // An idle daemon sends this at the waking key, which may still be down.
        self.leaving.begin(Instant::now());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        #[cfg(free_desktop)]
        if crate::lost_server::is_lost() {
            event_loop.exit();
        }
        if self.leaving.is_due(Instant::now()) {
            event_loop.exit();
        }
        if !event_loop.exiting() {
            self.outcome =
                self.run_due_work(event_loop).map(|due| display::sleep_until(event_loop, due));
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }
}
