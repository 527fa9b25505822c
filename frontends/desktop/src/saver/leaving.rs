//! When a saver that is to end may go. A key that is still down would repeat in the window beneath.

use std::time::{Duration, Instant};

use winit::keyboard::PhysicalKey;

use super::wake::Activity;

/// A key that is down for longer is stuck, or its release was missed.
const LONGEST_HOLD: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Leaving {
    /// The keys that woke the saver, and any that joined them, while they are down.
    keys: Vec<PhysicalKey>,
    /// When it goes whatever is down, once it is to end.
    deadline: Option<Instant>,
}

impl Leaving {
    /// Notes that the saver is to end.
    pub(super) fn begin(&mut self, now: Instant) {
        self.deadline.get_or_insert(now + LONGEST_HOLD);
    }

    /// Notes what the user did, and whether that is a reason to end.
    pub(super) fn observe(&mut self, activity: Activity, wakes: bool, now: Instant) {
        match activity {
            Activity::KeyUp(key) => self.keys.retain(|&down| down != key),
            _ if !wakes => return,
            Activity::KeyDown(key) if self.keys.contains(&key) => {}
            Activity::KeyDown(key) => self.keys.push(key),
            // Whoever reaches for the mouse is not kept waiting by a stuck key.
            _ => self.keys.clear(),
        }
        if wakes {
            self.begin(now);
        }
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub(super) fn is_due(&self, now: Instant) -> bool {
        self.deadline.is_some_and(|deadline| self.keys.is_empty() || now >= deadline)
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode::{Enter, KeyA};

    use super::*;

    fn woken_by_enter() -> (Leaving, Instant) {
        let (mut leaving, now) = (Leaving::default(), Instant::now());
        leaving.observe(Activity::KeyDown(Enter.into()), true, now);
        (leaving, now)
    }

    #[test]
    fn it_stays_until_every_waking_key_is_up_even_if_it_is_told_to_stop() {
        let (mut leaving, now) = woken_by_enter();
        leaving.begin(now);
        assert!(!leaving.is_due(now + Duration::from_millis(900)));
        leaving.observe(Activity::KeyDown(KeyA.into()), true, now);
        leaving.observe(Activity::KeyUp(Enter.into()), false, now);
        assert!(!leaving.is_due(now));
        leaving.observe(Activity::KeyUp(KeyA.into()), false, now);
        assert!(leaving.is_due(now));
    }

    #[test]
    fn a_stuck_key_gives_way_to_the_mouse_and_to_time() {
        let (mut leaving, now) = woken_by_enter();
        assert!(leaving.is_due(now + LONGEST_HOLD));
        leaving.observe(Activity::Pointer([1.0; 2]), false, now);
        assert!(!leaving.is_due(now));
        leaving.observe(Activity::Press, true, now);
        assert!(leaving.is_due(now));
    }

    #[test]
    fn the_key_that_started_it_neither_ends_it_nor_delays_a_signal() {
        let (mut leaving, now) = (Leaving::default(), Instant::now());
        leaving.observe(Activity::KeyDown(Enter.into()), false, now);
        assert!(!leaving.is_due(now + LONGEST_HOLD));
        leaving.begin(now);
        assert!(leaving.is_due(now));
    }
}
