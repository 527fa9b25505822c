//! How long to wait, given the user's settings and the desktop's own timers.

use std::time::Duration;

use host::{Error, Launch, SceneOptions};
use stage::Role;

use crate::desktop::Desktop;
use crate::desktop::blanking::{self, Timer};

const USUAL: Duration = Duration::from_secs(300);
/// The time that the remedy for an early timer leaves the saver on show.
const SHOW: Duration = Duration::from_secs(600);

pub(crate) struct Timing {
    pub idle_after: Duration,
    /// What is wrong with the settings file, whose values were then not used.
    pub complaint: Option<Error>,
    /// The soonest comes first.
    timers: Vec<Timer>,
}

impl Timing {
    /// Reads the settings as the saver will.
    pub(crate) fn read(options: &SceneOptions, desktop: &Desktop) -> Result<Self, Error> {
        let launch = Launch::new(options, Role::Saver)?;
        let minutes = launch.preferences.general().idle_after;
        Ok(Self { complaint: launch.warning, ..Self::of(minutes, desktop) })
    }

    /// What this value of `idle_after` comes to on a desktop.
    pub(crate) fn of(minutes: Option<f32>, desktop: &Desktop) -> Self {
        Self::new(minutes, blanking::timers(desktop))
    }

    fn new(minutes: Option<f32>, timers: Vec<Timer>) -> Self {
        let auto = timers.first().map_or(USUAL, |timer| USUAL.min(timer.after / 5 * 3));
        let chosen = |minutes| Duration::from_millis((f64::from(minutes) * 60e3).round() as u64);
        let idle_after = minutes.map_or(auto, chosen);
        Self { idle_after, complaint: None, timers }
    }

    /// When the saver starts, and what follows it.
    pub(crate) fn summary(&self) -> String {
        let then = self.timers.first().filter(|timer| timer.after > self.idle_after);
        let then = then.map(|timer| format!(" {} after {}.", timer.deed, spoken(timer.after)));
        format!(
            "The saver starts after {} without input.{}",
            spoken(self.idle_after),
            then.unwrap_or_default()
        )
    }

    /// Any complaint, and a warning for each timer that would hide the saver before it started.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let early = self.timers.iter().filter(|timer| timer.after <= self.idle_after);
        let warning = |timer: &Timer| {
            format!(
                "{} after {}, so the saver would never be seen. Lower idle_after, or: {}",
                timer.deed,
                spoken(timer.after),
                timer.change_to(self.idle_after + SHOW),
            )
        };
        self.complaint.iter().map(Error::to_string).chain(early.map(warning)).collect()
    }
}

fn spoken(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (count, unit) =
        if seconds < 60.0 { (seconds, "second") } else { (seconds / 60.0, "minute") };
    let count = (count * 100.0).round() / 100.0;
    format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(minutes: Option<f32>, lock_minutes: f64) -> Timing {
        Timing::new(minutes, Vec::from_iter(Timer::new("It locks", lock_minutes, 60, "set".into())))
    }

    #[test]
    fn auto_is_five_minutes_or_three_fifths_of_the_desktops_time() {
        let seconds = |lock| timing(None, lock).idle_after.as_secs();
        assert_eq!([0.0, 60.0, 5.0, 1.0].map(seconds), [300, 300, 180, 36]);
        assert_eq!(
            timing(None, 1.0).summary(),
            "The saver starts after 36 seconds without input. It locks after 1 minute."
        );
    }

    #[test]
    fn a_chosen_time_is_kept_with_a_warning_if_the_desktop_is_first() {
        assert_eq!(timing(Some(0.05), 5.0).idle_after, Duration::from_secs(3));
        assert!(timing(Some(4.9), 5.0).warnings().is_empty());
        assert_eq!(
            timing(Some(7.5), 5.0).warnings(),
            [
                "It locks after 5 minutes, so the saver would never be seen. Lower idle_after, or: set 18"
            ]
        );
        assert_eq!(timing(Some(5.0), 5.0).warnings().len(), 1);
    }
}
