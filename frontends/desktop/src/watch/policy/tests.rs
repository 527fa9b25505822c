use super::Step::{Count, End, Start};
use super::*;

const TIME: Duration = Duration::from_secs(300);
const FILM: News = News::Obstacle(Some(Obstacle::Inhibited));
const CLEAR: News = News::Obstacle(None);

/// A policy, and a clock of the test's own.
struct Trial(Policy, Instant);

impl Trial {
    fn waiting() -> Self {
        let now = Instant::now();
        let mut trial = Self(Policy::new(TIME, now), now);
        assert_eq!(trial.steps(), [Count(TIME)]);
        trial
    }

    fn showing() -> Self {
        let mut trial = Self::waiting();
        assert_eq!(trial.after(300, News::Idle), [Start]);
        trial
    }

    fn steps(&mut self) -> Vec<Step> {
        let steps = std::iter::repeat_with(|| self.0.next(self.1));
        steps.take_while(|step| !matches!(step, Step::Wait(_))).collect()
    }

    /// What is done about news that comes so many seconds later.
    fn after(&mut self, seconds: u64, news: News) -> Vec<Step> {
        self.1 += Duration::from_secs(seconds);
        self.0.note(news, self.1);
        self.steps()
    }

    /// The seconds until it starts with no more news, if it ever does.
    fn starts_in(&mut self) -> Option<u64> {
        let Step::Wait(Some(due)) = self.0.next(self.1) else { return None };
        let wait = due - std::mem::replace(&mut self.1, due);
        assert_eq!(self.steps(), [Start]);
        Some(wait.as_secs())
    }
}

#[test]
fn it_comes_after_the_time_goes_at_input_and_comes_again() {
    assert_eq!(Trial::waiting().starts_in(), None);
    let mut trial = Trial::showing();
    assert_eq!(trial.after(20, News::Input), [End, Count(TIME)]);
    assert_eq!(trial.starts_in(), None);
    assert_eq!(trial.after(300, News::Idle), [Start]);
}

#[test]
fn crashes_back_off_and_are_not_a_return() {
    let mut trial = Trial::showing();
    let mut crash = |after| {
        assert_eq!(trial.after(after, News::Crashed), []);
        trial.starts_in().unwrap()
    };
    assert_eq!([0; 12].map(&mut crash), [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600]);
    assert_eq!([3600, 0].map(&mut crash), [1, 2]);
}

#[test]
fn a_return_during_the_back_off_ends_it() {
    let mut trial = Trial::showing();
    assert_eq!(trial.after(0, News::Crashed), []);
    assert_eq!(trial.after(0, News::Input), [Count(TIME)]);
    assert_eq!(trial.starts_in(), None);
    assert_eq!(trial.after(300, News::Idle), [Start]);
    trial.after(0, News::Crashed);
    assert_eq!(trial.starts_in(), Some(1));
}

#[test]
fn it_starts_one_timeout_after_a_film_ends_with_nobody_there() {
    let mut trial = Trial::waiting();
    assert_eq!(trial.after(10, FILM), []);
    assert_eq!(trial.after(290, News::Idle), []);
    assert_eq!(trial.starts_in(), None);
    assert_eq!(trial.after(7200, CLEAR), [Count(TIME)]);
    // A desktop that counts from the last input answers at once.
    assert_eq!(trial.after(0, News::Idle), []);
    assert_eq!(trial.starts_in(), Some(300));
}

#[test]
fn news_that_nothing_is_in_the_way_does_not_restart_the_count() {
    let mut trial = Trial::waiting();
    assert_eq!(trial.after(200, CLEAR), []);
    assert_eq!(trial.after(100, News::Idle), [Start]);
}

#[test]
fn an_inhibitor_that_comes_late_leaves_the_saver_to_the_next_input() {
    let mut trial = Trial::showing();
    for news in [FILM, CLEAR, FILM] {
        assert_eq!(trial.after(1, news), []);
    }
    assert_eq!(trial.after(1, News::Input), [End, Count(TIME)]);
    assert_eq!(trial.after(300, News::Idle), []);
}

#[test]
fn a_lock_or_a_dark_display_ends_it_and_keeps_it_off() {
    for obstacle in [Obstacle::Locked, Obstacle::DisplayOff, Obstacle::SwitchedAway] {
        let mut trial = Trial::showing();
        assert_eq!(trial.after(1, News::Obstacle(Some(obstacle))), [End]);
        assert_eq!(trial.after(1, News::Input), [Count(TIME)]);
        assert_eq!(trial.after(900, News::Idle), []);
        assert_eq!(trial.starts_in(), None);
        assert_eq!(trial.after(1, CLEAR), [Count(TIME)]);
        assert_eq!(trial.after(300, News::Idle), [Start]);
    }
}

#[test]
fn waking_from_sleep_starts_the_count_afresh() {
    assert_eq!(Trial::showing().after(1, News::Afresh), [End, Count(TIME)]);
    let mut trial = Trial::waiting();
    assert_eq!(trial.after(290, News::Afresh), [Count(TIME)]);
    assert_eq!(trial.after(10, News::Idle), []);
    assert_eq!(trial.starts_in(), Some(290));
}

#[test]
fn a_new_time_is_counted_at_once_unless_the_saver_is_showing() {
    let (mut trial, minute) = (Trial::waiting(), Duration::from_secs(60));
    assert_eq!(trial.after(1, News::Time(TIME)), []);
    assert_eq!(trial.after(1, News::Time(minute)), [Count(minute)]);
    assert_eq!(trial.after(60, News::Idle), [Start]);
    assert_eq!(trial.after(1, News::Time(TIME)), []);
    assert_eq!(trial.after(1, News::Input), [End, Count(TIME)]);
}
