//! Mutter's `IdleMonitor`: GNOME. Its watches honour the session's inhibitors.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use host::Error;

use super::clock::{IdleClock, milliseconds};
use crate::desktop::bus::{self, BUS, Bus, MUTTER_IDLE};
use crate::program::tell;
use crate::watch::event::{Event, Events};

/// One thread handles these in order, so a watch cannot fire before its number is known.
enum Job {
    Count(u64, u32),
    Fired(u32),
    /// On X11, the shell can be restarted. The watches go with it.
    Restarted,
}

struct Mutter(Sender<Job>);

pub(super) fn connect(bus: &Bus, events: &Events) -> Option<Box<dyn IdleClock>> {
    bus.has(MUTTER_IDLE.name).then_some(())?;
    let signals =
        bus.signals([MUTTER_IDLE.signal("WatchFired"), BUS.signal("NameOwnerChanged")]).ok()?;
    let (jobs, queue) = mpsc::channel();
    let (bus, heard) = (bus.clone(), jobs.clone());
    let job = |(member, signal): (String, zbus::Message)| match member.as_str() {
        "WatchFired" => signal.body().deserialize().ok().map(Job::Fired),
        "NameOwnerChanged" => (bus::changed_name(&signal)? == (MUTTER_IDLE.name.into(), true))
            .then_some(Job::Restarted),
        _ => None,
    };
    events.feed(move |_| signals.filter_map(job).for_each(|job| drop(heard.send(job)))).ok()?;
    events.feed(move |events| work(&bus, &queue, &events)).ok()?;
    Some(Box::new(Mutter(jobs)))
}

impl IdleClock for Mutter {
    fn name(&self) -> &'static str {
        "Mutter's IdleMonitor"
    }

    fn count(&mut self, time: Duration, number: u32) -> Result<(), Error> {
        let sent = self.0.send(Job::Count(milliseconds(time).into(), number));
        sent.map_err(|_| Error::failure("lost Mutter's IdleMonitor"))
    }
}

fn work(bus: &Bus, jobs: &Receiver<Job>, events: &Events) {
    let (mut idle_watch, mut input_watch, mut count) = (None::<u32>, None::<u32>, (0, 0));
    for job in jobs {
        match job {
            Job::Count(time, number) => {
                for old in [idle_watch.take(), input_watch.take()].into_iter().flatten() {
                    let _ = bus.call::<()>(MUTTER_IDLE, "RemoveWatch", old);
                }
                count = (time, number);
                idle_watch = add_idle_watch(bus, time);
            }
            Job::Fired(watch) if Some(watch) == idle_watch && input_watch.is_none() => {
                input_watch = bus.call(MUTTER_IDLE, "AddUserActiveWatch", ()).ok();
                // Input may have come before there was a watch for it.
                let idle = bus.call::<u64>(MUTTER_IDLE, "GetIdletime", ());
                let is_away = input_watch.is_some() && idle.is_ok_and(|idle| idle >= count.0);
                events.send(if is_away { Event::Idle(count.1) } else { Event::Afresh });
            }
            Job::Fired(watch) if Some(watch) == input_watch => {
                // Mutter has removed it.
                input_watch = None;
                events.send(Event::Input(count.1));
            }
            Job::Fired(_) => {}
            Job::Restarted => {
                (idle_watch, input_watch) = (None, None);
                events.send(Event::Afresh);
            }
        }
    }
}

/// A shell that is busy, as at login, is asked until it answers.
fn add_idle_watch(bus: &Bus, time: u64) -> Option<u32> {
    loop {
        match bus.call(MUTTER_IDLE, "AddIdleWatch", time) {
            Ok(watch) => return Some(watch),
            Err(error) if bus::is_silence(&error) => {}
            Err(error) => {
                tell(format_args!("Mutter does not count idle time: {error}"));
                return None;
            }
        }
    }
}
