//! When to draw.

use std::time::{Duration, Instant};

use stage::Role;

/// How often a saver checks what no event tells it of.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// How often the battery is asked after.
const BATTERY_CHECK: Duration = Duration::from_secs(60);
/// Left to itself, a saver works for at most one part in this many of the time.
const SAVER_DUTY: u32 = 3;
/// However slow a frame was, the next comes within this time.
const LONGEST_REST: Duration = Duration::from_millis(500);
/// A saver slows down when its windows have more pixels than this: a 5K screen, or two of 4K.
const MANY_PIXELS: u64 = 12_000_000;

/// The timetable of frames.
pub(crate) struct Pace {
    role: Role,
    chosen: Option<u32>,
    is_large: bool,
    on_battery: bool,
    battery_checked: Option<Instant>,
    /// What frames have lately taken.
    work: Duration,
    /// When a frame that is not yet ready was begun.
    unfinished: Option<Instant>,
    due: Instant,
}

impl Pace {
    /// The first frame is due at once. `chosen` is the user's frame rate, which is never lowered.
    pub(crate) fn new(role: Role, chosen: Option<u32>, now: Instant) -> Self {
        let (battery_checked, work) = (None, Duration::ZERO);
        Self {
            role,
            chosen,
            is_large: false,
            on_battery: false,
            battery_checked,
            work,
            unfinished: None,
            due: now,
        }
    }

    /// Tells how many pixels of screen are being kept up.
    pub(crate) fn set_pixel_count(&mut self, pixels: u64) {
        self.is_large = pixels > MANY_PIXELS;
    }

    /// The frames a second that are aimed at.
    pub(crate) fn rate(&self) -> u32 {
        self.chosen.unwrap_or(match (self.role, self.on_battery, self.is_large) {
            (Role::Saver, false, false) => 30,
            (Role::Saver, true, true) => 15,
            (Role::Saver, ..) => 20,
            (_, true, _) => 30,
            (_, false, _) => 60,
        })
    }

    /// When the next frame is due.
    pub(crate) fn due(&self) -> Instant {
        self.due
    }

    /// Notes a try at a frame, from `began` until now. One that is not done stays due.
    pub(crate) fn frame_tried(&mut self, began: Instant, is_done: bool) {
        let began = self.unfinished.take().unwrap_or(began);
        if !is_done {
            self.unfinished = Some(began);
            return;
        }
        if self.battery_checked.is_none_or(|checked| began >= checked + BATTERY_CHECK) {
            (self.on_battery, self.battery_checked) = (crate::power::on_battery(), Some(began));
        }
        self.schedule(began, began.elapsed());
    }

    fn schedule(&mut self, began: Instant, work: Duration) {
        let mut period = Duration::from_secs(1) / self.rate();
        if self.role == Role::Saver && self.chosen.is_none() {
            // Smoothed, so that one slow frame causes no stutter.
            self.work = (self.work * 15 + work.min(LONGEST_REST / SAVER_DUTY)) / 16;
            period = period.max(self.work * SAVER_DUTY);
        }
        if began >= self.due + period {
            // Frames that were missed are dropped.
            self.due = began + period;
        } else if began >= self.due {
            self.due += period;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames drawn in ten seconds, if each takes `work` and starts a millisecond late.
    fn frames(mut pace: Pace, work: Duration) -> u32 {
        let (start, mut count) = (pace.due(), 0);
        while pace.due() < start + Duration::from_millis(9_999) {
            pace.schedule(pace.due() + Duration::from_millis(1), work);
            count += 1;
        }
        count
    }

    fn pace(role: Role, chosen: Option<u32>) -> Pace {
        Pace::new(role, chosen, Instant::now())
    }

    #[test]
    fn waking_late_does_not_lower_the_rate() {
        let quick = Duration::from_millis(2);
        assert_eq!(frames(pace(Role::Viewer, None), quick), 600);
        assert_eq!(frames(pace(Role::Saver, None), quick), 300);
        assert_eq!(frames(pace(Role::Saver, Some(7)), quick), 70);
    }

    #[test]
    fn the_battery_lowers_only_an_automatic_rate() {
        let unplugged = |role, chosen| Pace { on_battery: true, ..pace(role, chosen) }.rate();
        assert_eq!(unplugged(Role::Viewer, None), 30);
        assert_eq!(unplugged(Role::Saver, None), 20);
        assert_eq!(unplugged(Role::Saver, Some(60)), 60);
    }

    #[test]
    fn a_saver_on_a_5k_screen_slows_down_and_stays_under_half_a_core() {
        let mut large = pace(Role::Saver, None);
        large.set_pixel_count(5120 * 2880);
        assert_eq!(large.rate(), 20);
        let work = Duration::from_millis(60);
        assert!(work * frames(large, work) < Duration::from_secs(5));
    }

    #[test]
    fn frames_missed_in_a_suspend_are_not_made_up() {
        let mut pace = pace(Role::Saver, None);
        let morning = pace.due() + Duration::from_secs(8 * 3600);
        pace.schedule(morning, Duration::ZERO);
        assert_eq!(pace.due(), morning + Duration::from_secs(1) / 30);
    }
}
