//! Hearing on the buses that an obstacle may have come or gone.

use host::Error;

use super::event::{Event, Events};
use super::inhibitors::Holders;
use crate::desktop::bus::{
    self, BUS, Bus, GNOME_SESSION, KDE_POWER, LOCKS, LOGIND, MUTTER_DISPLAYS,
};

fn deaf(error: zbus::Error) -> Error {
    Error::failure(format!("cannot listen on the message bus: {error}"))
}

/// Listens to the desktop's locks and inhibitors. The desktop ends with its bus.
pub(super) fn of_desktop(bus: &Bus, holders: Holders, events: &Events) -> Result<(), Error> {
    let rules = [
        BUS.signal("NameOwnerChanged"),
        GNOME_SESSION.signal("InhibitorAdded"),
        GNOME_SESSION.signal("InhibitorRemoved"),
        GNOME_SESSION.signal("PropertiesChanged"),
        KDE_POWER.signal("InhibitionsChanged"),
        KDE_POWER.signal("PropertiesChanged"),
        MUTTER_DISPLAYS.signal("PropertiesChanged"),
        bus::SCREEN_SAVER.signal("AboutToLock"),
    ];
    let locks = LOCKS.map(|lock| lock.signal("ActiveChanged"));
    let signals = bus.signals(rules.into_iter().chain(locks)).map_err(deaf)?;
    let matters = move |(name, _): (String, bool)| {
        let mut services = LOCKS.iter().chain(&[GNOME_SESSION, KDE_POWER]);
        services.any(|service| service.name == name) || holders.includes(&name)
    };
    events.feed(move |events| {
        for (member, signal) in signals {
            match member.as_str() {
                "NameOwnerChanged" if !bus::changed_name(&signal).is_some_and(&matters) => {}
                "WatchFired" => {}
                "AboutToLock" => events.send(Event::Afresh),
                _ => events.send(Event::Changed),
            }
        }
        events.send(Event::End);
    })
}

/// Listens to logind, for sleep, locking, switching users and its own inhibitors.
pub(super) fn of_logind(bus: &Bus, events: &Events) -> Result<(), Error> {
    let rules = ["PrepareForSleep", "Lock", "PropertiesChanged"].map(|it| LOGIND.signal(it));
    let session = bus.has(LOGIND.name).then(|| bus.login_session()).flatten();
    let signals = bus.signals(rules).map_err(deaf)?;
    events.feed(move |events| {
        for (member, signal) in signals {
            let is_ours = session.as_ref().is_none_or(|ours| signal.header().path() == Some(ours));
            match member.as_str() {
                "PrepareForSleep" => events.send(Event::Afresh),
                "Lock" if is_ours => events.send(Event::Afresh),
                "PropertiesChanged" => events.send(Event::Changed),
                _ => {}
            }
        }
    })
}
