//! Taking players' requests to keep the screen on, where the desktop takes none.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zbus::fdo;
use zbus::message::Header;
use zbus::zvariant::OwnedFd;

use super::event::{Event, Events};
use crate::desktop::bus::{BUS, Bus, GNOME_SESSION, KDE_POWER, LOGIND, SCREEN_SAVER};
use crate::desktop::{Desktop, processes, x11};
use crate::program::{PROGRAM, tell};

/// Owners of the name that hand each request to a service that we can ask.
const RELAYS: [&str; 4] = ["gsd-screensaver", "csd-screensaver", "kwin_wayland", "ksmserver"];
/// A player that asks at every frame and never lets go must not fill our memory.
const MOST_REQUESTS: usize = 4096;
/// `RequestName`'s flags: another may take the name from us, and we do not queue for it.
const POLITELY: u32 = 1 | 4;

#[derive(Default)]
struct Requests {
    last_cookie: u32,
    /// The bus connection that made each request.
    by_cookie: BTreeMap<u32, String>,
}

/// The requests that stand.
#[derive(Clone, Default)]
pub(super) struct Holders(Arc<Mutex<Requests>>);

impl Holders {
    fn requests(&self) -> MutexGuard<'_, Requests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn includes(&self, connection: &str) -> bool {
        self.requests().by_cookie.values().any(|holder| holder == connection)
    }

    /// Whether any stands, after dropping those whose connections have closed.
    fn any_left(&self, bus: &Bus) -> bool {
        loop {
            let Some(holder) = self.requests().by_cookie.values().next().cloned() else {
                return false;
            };
            if bus.has(&holder) {
                return true;
            }
            self.requests().by_cookie.retain(|_, other| *other != holder);
        }
    }
}

struct ScreenSaver(Holders, Events);

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl ScreenSaver {
    fn inhibit(
        &self,
        _application: &str,
        _reason: &str,
        #[zbus(header)] header: Header<'_>,
    ) -> fdo::Result<u32> {
        let mut requests = self.0.requests();
        let holder = header.sender().filter(|_| requests.by_cookie.len() < MOST_REQUESTS);
        let holder = holder.ok_or(fdo::Error::LimitsExceeded("too many inhibitors".into()))?;
        // Some players take 0 for a failure.
        let cookie = requests.last_cookie.wrapping_add(1).max(1);
        requests.last_cookie = cookie;
        requests.by_cookie.insert(cookie, holder.to_string());
        self.1.send(Event::Changed);
        Ok(cookie)
    }

    fn un_inhibit(&self, cookie: u32) {
        self.0.requests().by_cookie.remove(&cookie);
        self.1.send(Event::Changed);
    }

    fn simulate_user_activity(&self) {
        self.1.send(Event::Afresh);
    }
}

/// Our side of `org.freedesktop.ScreenSaver`.
pub(super) struct Inhibitors {
    pub holders: Holders,
    events: Events,
    is_serving: bool,
    warning: Option<String>,
    /// While requests stand: logind's inhibitor, if it gave us one.
    passed_on: Option<Option<OwnedFd>>,
}

impl Inhibitors {
    pub(super) fn new(events: Events) -> Self {
        let holders = Holders::default();
        Self { holders, events, is_serving: false, warning: None, passed_on: None }
    }

    /// Takes the name if it is free, and returns whether any request stands.
    pub(super) fn refresh(&mut self, desktop: &Desktop, system: Option<&Bus>) -> bool {
        let Some(bus) = &desktop.bus else { return false };
        if !bus.has(SCREEN_SAVER.name) && !desktop_takes_requests(bus) {
            self.serve(bus);
        }
        let warning = unheard(bus);
        if warning != self.warning {
            warning.iter().for_each(tell);
            self.warning = warning;
        }
        let is_held = self.holders.any_left(bus);
        // A player that has asked us asks nobody else, and the display must stay on for it.
        if is_held != self.passed_on.is_some() {
            desktop.x11.iter().for_each(|server| x11::suspend(server, is_held));
            let request = ("idle", PROGRAM, "A program is keeping the screen on", "block");
            let logind = system.filter(|bus| bus.has(LOGIND.name));
            self.passed_on = is_held.then(|| logind?.call(LOGIND, "Inhibit", request).ok());
        }
        is_held
    }

    fn serve(&mut self, bus: &Bus) {
        if !std::mem::replace(&mut self.is_serving, true) {
            // Players differ on the path.
            for path in [SCREEN_SAVER.path, "/ScreenSaver"] {
                let object = ScreenSaver(self.holders.clone(), self.events.clone());
                let _ = bus.0.object_server().at(path, object);
            }
        }
        // If another has just taken it, the warning names that one.
        let _ = bus.call::<u32>(BUS, "RequestName", (SCREEN_SAVER.name, POLITELY));
    }
}

fn desktop_takes_requests(bus: &Bus) -> bool {
    bus.has(GNOME_SESSION.name) || bus.has(KDE_POWER.name)
}

/// A warning, if players' requests go to a program that keeps them to itself.
pub(crate) fn unheard(bus: &Bus) -> Option<String> {
    let owner = bus.owner(SCREEN_SAVER.name).filter(|&owner| owner != std::process::id())?;
    let name = processes::name(owner).unwrap_or("another program".into());
    let advice = match RELAYS.contains(&name.as_str()) {
        _ if name == PROGRAM => return None,
        true if desktop_takes_requests(bus) => return None,
        true => "Start the desktop's power or session manager, to which it passes requests on",
        false => "End it, or have it start the saver in place of the watcher",
    };
    Some(format!(
        "{} (process {owner}) owns {}, so the saver may start during a film that tells only it. \
         {advice}.",
        name.escape_debug(),
        SCREEN_SAVER.name,
    ))
}
