//! When the saver starts and ends. It reads no clock and touches nothing.

use std::time::{Duration, Instant};

/// The wait after a first crash. It doubles with each one that follows.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LAST_RETRY: Duration = Duration::from_secs(600);
/// A saver that has run for this long was not crashing at its start.
const STEADY: Duration = Duration::from_secs(60);

/// Why the saver may not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Locked,
    DisplayOff,
    /// Another user's session is on the screen.
    SwitchedAway,
    /// A locker or a menu holds the keyboard or the pointer.
    Grabbed,
    /// The only one that lets a saver go on, once it has started.
    Inhibited,
}

/// What has happened.
#[derive(Clone, Copy, Debug)]
pub(super) enum News {
    /// The count has run out.
    Idle,
    /// Someone has come back, or has ended the saver.
    Input,
    /// What now stands in the way, of the things that say when they come and go.
    Obstacle(Option<Obstacle>),
    /// Whatever was counted no longer counts.
    Afresh,
    /// The time to wait is now this.
    Time(Duration),
    /// The saver has failed, or could not be started.
    Crashed,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Has the desktop count this much idle time, in place of any earlier count.
    Count(Duration),
    Start,
    End,
    /// Waits for news, but no longer than until this time.
    Wait(Option<Instant>),
}

pub(super) struct Policy {
    time: Duration,
    /// The time that the desktop is counting, if that count still holds.
    counting: Option<Duration>,
    /// Some desktops count from the last input, however long ago, so we keep our own start.
    counted_from: Instant,
    is_away: bool,
    obstacle: Option<Obstacle>,
    showing_since: Option<Instant>,
    /// The last wait after a crash, and when it ends.
    retry: Option<(Duration, Instant)>,
}

impl Policy {
    pub(super) fn new(time: Duration, now: Instant) -> Self {
        Self {
            time,
            counting: None,
            counted_from: now,
            is_away: false,
            obstacle: None,
            showing_since: None,
            retry: None,
        }
    }

    pub(super) fn note(&mut self, news: News, now: Instant) {
        match news {
            News::Idle => self.is_away = true,
            News::Input => {
                self.retry = None;
                self.start_afresh(now);
            }
            News::Obstacle(obstacle) => {
                let has_gone = std::mem::replace(&mut self.obstacle, obstacle) != obstacle
                    && obstacle.is_none();
                if has_gone && self.showing_since.is_none() {
                    self.start_afresh(now);
                }
            }
            News::Afresh => self.start_afresh(now),
            News::Time(time) => self.time = time,
            News::Crashed => {
                let was_steady = self.showing_since.take().is_some_and(|at| now >= at + STEADY);
                let last = self.retry.filter(|_| !was_steady);
                let wait = last.map_or(FIRST_RETRY, |(wait, _)| LAST_RETRY.min(2 * wait));
                self.retry = Some((wait, now + wait));
            }
        }
    }

    fn start_afresh(&mut self, now: Instant) {
        (self.is_away, self.counting, self.counted_from) = (false, None, now);
    }

    /// The next step, which is taken as done.
    pub(super) fn next(&mut self, now: Instant) -> Step {
        if self.showing_since.is_some() {
            // A new time waits too: a new count would not tell of input until it had run out.
            if self.is_away && matches!(self.obstacle, None | Some(Obstacle::Inhibited)) {
                return Step::Wait(None);
            }
            self.showing_since = None;
            return Step::End;
        }
        if self.counting.replace(self.time) != Some(self.time) {
            self.is_away = false;
            return Step::Count(self.time);
        }
        if !self.is_away || self.obstacle.is_some() {
            return Step::Wait(None);
        }
        let counted = self.counted_from + self.time;
        let due = self.retry.map_or(counted, |(_, at)| at.max(counted));
        if now < due {
            return Step::Wait(Some(due));
        }
        self.showing_since = Some(now);
        Step::Start
    }
}

#[cfg(test)]
mod tests;
