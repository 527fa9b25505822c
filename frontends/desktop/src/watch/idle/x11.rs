//! Plain X11: the server's own idle time. It is asked only when the count could have run out.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use host::Error;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, EventMask, XIEventMask};

use super::clock::IdleClock;
use crate::watch::event::{Event, Events};
use crate::x11::X11;

/// While nobody is there, how often to look for a player's heartbeat, which sends no event.
const HEARTBEAT: Duration = Duration::from_secs(2);

enum Job {
    Count(Duration, u32),
    Input,
}

struct Server(Sender<Job>);

pub(super) fn connect(events: &Events) -> Result<Box<dyn IdleClock>, Error> {
    let x11 = Arc::new(X11::connect()?);
    idle_time(&x11).map_err(|error| {
        Error::failure(format!(
            "the X server does not tell of idle time (MIT-SCREEN-SAVER): {error}"
        ))
    })?;
    // From this version on, raw input is told of even during a grab. Without it, we just look.
    let _ = x11.connection.xinput_xi_query_version(2, 2).map(|cookie| cookie.reply());
    let (jobs, queue) = mpsc::channel();
    let (reader, heard) = (Arc::clone(&x11), jobs.clone());
    events.feed(move |events| {
        while reader.connection.wait_for_event().is_ok() {
            let _ = heard.send(Job::Input);
        }
        events.send(Event::End);
    })?;
    // It fails only when the server has gone, which the other thread reports.
    events.feed(move |events| drop(work(&x11, &queue, &events)))?;
    Ok(Box::new(Server(jobs)))
}

impl IdleClock for Server {
    fn name(&self) -> &'static str {
        "the X server"
    }

    fn count(&mut self, time: Duration, number: u32) -> Result<(), Error> {
        self.0.send(Job::Count(time, number)).map_err(|_| Error::failure("lost the X server"))
    }
}

fn idle_time(x11: &X11) -> Result<Duration, ReplyError> {
    let info = x11.connection.screensaver_query_info(x11.root)?.reply()?;
    Ok(Duration::from_millis(info.ms_since_user_input.into()))
}

/// Input wakes us only while nobody is there, so that typing and pointing cost nothing.
fn listen_for_input(x11: &X11, is_wanted: bool) {
    let all = XIEventMask::RAW_KEY_PRESS
        | XIEventMask::RAW_BUTTON_PRESS
        | XIEventMask::RAW_MOTION
        | XIEventMask::RAW_TOUCH_BEGIN;
    let mask = vec![if is_wanted { all } else { XIEventMask::default() }];
    let masks = [EventMask { deviceid: Device::ALL_MASTER.into(), mask }];
    let _ = x11.connection.xinput_xi_select_events(x11.root, &masks).map(|it| it.check());
}

fn work(x11: &X11, jobs: &Receiver<Job>, events: &Events) -> Result<(), ReplyError> {
    // While nobody is there, `away` has the idle time when it was last looked at.
    let (mut count, mut away, mut wait) = (None, None, Duration::MAX);
    loop {
        match jobs.recv_timeout(wait) {
            Ok(Job::Count(time, number)) => {
                (count, away) = (Some((time, number)), None);
                listen_for_input(x11, false);
            }
            Ok(Job::Input) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        let Some((time, number)) = count else { continue };
        let idle = idle_time(x11)?;
        match away {
            None if idle < time => wait = time - idle,
            None => {
                listen_for_input(x11, true);
                events.send(Event::Idle(number));
                (away, wait) = (Some(idle), HEARTBEAT);
            }
            Some(before) if idle >= before => away = Some(idle),
            Some(_) => {
                events.send(Event::Input(number));
                (count, wait) = (None, Duration::MAX);
            }
        }
    }
}
