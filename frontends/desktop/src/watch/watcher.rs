//! The loop that gives the policy its news, and takes its steps.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use host::{Error, SceneOptions};

use super::event::{Event, Events};
use super::idle::IdleClock;
use super::inhibitors::Inhibitors;
use super::policy::{News, Obstacle, Policy, Step};
use super::saver::{AFTER_THE_KEY, AT_ONCE, Saver};
use super::timing::Timing;
use super::{announcements, obstacles};
use crate::desktop::Desktop;
use crate::desktop::bus::Bus;
use crate::program::tell;

/// While the saver shows, how often to look for what hides it and says nothing.
const LOOK: Duration = Duration::from_secs(2);
/// If the calendar gains this much on the steady clock, the computer has slept.
const NAP: Duration = Duration::from_secs(2);

pub(super) struct Watcher {
    options: SceneOptions,
    desktop: Desktop,
    system: Option<Bus>,
    clock: Box<dyn IdleClock>,
    /// The number of the count that holds.
    count: u32,
    inhibitors: Inhibitors,
    policy: Policy,
    saver: Saver,
    /// Each is told once, for as long as it stays true.
    warnings: Vec<String>,
    last_awake: (Instant, SystemTime),
}

impl Watcher {
    pub(super) fn new(
        options: &SceneOptions,
        desktop: Desktop,
        clock: Box<dyn IdleClock>,
        timing: &Timing,
        events: &Events,
    ) -> Result<Self, Error> {
        let (inhibitors, system) = (Inhibitors::new(events.clone()), Bus::system());
        if let Some(bus) = &desktop.bus {
            announcements::of_desktop(bus, inhibitors.holders.clone(), events)?;
        }
        if let Some(bus) = &system {
            announcements::of_logind(bus, events)?;
        }
        let mut watcher = Self {
            options: options.clone(),
            desktop,
            system,
            clock,
            count: 0,
            inhibitors,
            policy: Policy::new(timing.idle_after, Instant::now()),
            saver: Saver::new(options)?,
            warnings: Vec::new(),
            last_awake: (Instant::now(), SystemTime::now()),
        };
        watcher.warn(timing.warnings());
        watcher.look();
        Ok(watcher)
    }

    pub(super) fn run(mut self, inbox: &Receiver<Event>) -> Result<(), Error> {
        loop {
            let until = match self.policy.next(Instant::now()) {
                Step::Wait(until) => until,
                step => {
                    self.take(step)?;
                    continue;
                }
            };
            let wait = match until {
                Some(time) => time.saturating_duration_since(Instant::now()),
                None if self.saver.is_running() => LOOK,
                None => Duration::MAX,
            };
            let mut events = Vec::from_iter(inbox.recv_timeout(wait));
            events.extend(inbox.try_iter());
            events.dedup();
            if events.contains(&Event::End) {
                return Ok(());
            }
            events.into_iter().for_each(|event| self.hear(event));
            let is_hidden = self.saver.is_running() && obstacles::hiding(&self.desktop).is_some();
            if self.has_slept() || is_hidden {
                self.note(News::Afresh);
            }
        }
    }

    fn note(&mut self, news: News) {
        self.policy.note(news, Instant::now());
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Idle(count) if count == self.count => self.note(News::Idle),
            Event::Input(count) if count == self.count => {
                self.saver.end(AFTER_THE_KEY);
                self.welcome_back();
            }
            Event::Child => match self.saver.ended() {
                Some(status) if status.success() => self.welcome_back(),
                Some(status) => self.crashed(format_args!("the saver failed ({status})")),
                None => {}
            },
            Event::Changed => _ = self.look(),
            Event::Afresh => self.note(News::Afresh),
            Event::Settings => self.read_settings(),
            Event::Idle(_) | Event::Input(_) | Event::End => {}
        }
    }

    fn take(&mut self, step: Step) -> Result<(), Error> {
        match step {
            Step::Count(time) => {
                self.count = self.count.wrapping_add(1);
                self.clock.count(time, self.count)?;
            }
            Step::Start => self.start(),
            Step::End => self.saver.end(AT_ONCE),
            Step::Wait(_) => {}
        }
        Ok(())
    }

    fn start(&mut self) {
        let announced = self.look();
        if announced.obstacle.is_none() {
            obstacles::close_overview(&self.desktop);
        }
        let findings = [announced, obstacles::unannounced(&self.desktop)];
        if findings.iter().any(|finding| finding.obstacle.is_some()) {
            return self.note(News::Afresh);
        }
        if let Err(error) = self.saver.start(!findings.iter().any(|it| it.is_in_doubt)) {
            self.crashed(error);
        }
    }

    fn welcome_back(&mut self) {
        self.note(News::Input);
        // Some of the desktop's timers are in no file, and some depend on the battery.
        self.read_settings();
    }

    fn crashed(&mut self, how: impl std::fmt::Display) {
        tell(how);
        self.note(News::Crashed);
    }

    /// Asks the buses what is in the way.
    fn look(&mut self) -> obstacles::Finding {
        let mut finding = obstacles::announced(&self.desktop, self.system.as_ref());
        let is_inhibited = self.inhibitors.refresh(&self.desktop, self.system.as_ref());
        finding.obstacle = finding.obstacle.or(is_inhibited.then_some(Obstacle::Inhibited));
        self.note(News::Obstacle(finding.obstacle));
        finding
    }

    /// A file that has been broken leaves the time as it was.
    fn read_settings(&mut self) {
        match Timing::read(&self.options, &self.desktop) {
            Ok(timing) => {
                if timing.complaint.is_none() {
                    self.note(News::Time(timing.idle_after));
                }
                self.warn(timing.warnings());
            }
            Err(error) => self.warn(vec![error.to_string()]),
        }
    }

    fn warn(&mut self, warnings: Vec<String>) {
        warnings.iter().filter(|warning| !self.warnings.contains(warning)).for_each(tell);
        self.warnings = warnings;
    }

    /// For systems with no logind to say so. The steady clock stands still during sleep.
    fn has_slept(&mut self) -> bool {
        let now = (Instant::now(), SystemTime::now());
        let (steady, calendar) = std::mem::replace(&mut self.last_awake, now);
        now.1.duration_since(calendar).is_ok_and(|passed| passed > now.0 - steady + NAP)
    }
}
