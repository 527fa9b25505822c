//! Players and services that the checks play, on the rig's own bus.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::Result;
use zbus::blocking::Connection;
use zbus::blocking::connection::Builder;
use zbus::zvariant::{ObjectPath, Value};

use crate::rig::Rig;

pub(super) const SCREEN_SAVER: &str = "org.freedesktop.ScreenSaver";
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";
const GNOME: (&str, &str) = ("org.gnome.SessionManager", "/org/gnome/SessionManager");
const GNOME_LOCK: (&str, &str) = ("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver");
const KDE: (&str, &str) =
    ("org.kde.Solid.PowerManagement.PolicyAgent", "/org/kde/Solid/PowerManagement/PolicyAgent");
const LOGIND: (&str, &str) = ("org.freedesktop.login1", "/org/freedesktop/login1");
const SESSION: &str = "/org/freedesktop/login1/session/c1";

pub(super) fn connection(rig: &Rig) -> Result<Builder<'static>> {
    Ok(Builder::address(rig.variable("DBUS_SESSION_BUS_ADDRESS")?)?)
}

/// Something that is so, until this is called.
pub(super) type Undo<'a> = Box<dyn FnOnce() -> Result<()> + 'a>;

/// Inhibits as a player does. It then lets go, or else just leaves the bus.
pub(super) fn player(rig: &Rig, path: &'static str, lets_go: bool) -> Result<Undo<'static>> {
    let (bus, name) = (connection(rig)?.build()?, Some(SCREEN_SAVER));
    let reply = bus.call_method(name, path, name, "Inhibit", &("player", "a film"))?;
    let cookie: u32 = reply.body().deserialize()?;
    Ok(Box::new(move || {
        if !lets_go {
            return Ok(bus.close()?);
        }
        bus.call_method(name, path, name, "UnInhibit", &cookie)?;
        // It stays on the bus, so that only letting go can have ended it.
        std::mem::forget(bus);
        Ok(())
    }))
}

/// A stand-in's one fact.
#[derive(Clone, Default)]
struct Flag(Arc<AtomicBool>);

/// A service, which is on the bus for as long as this is kept.
pub(super) struct StandIn {
    bus: Connection,
    flag: Flag,
    announce: fn(&Connection, bool) -> zbus::Result<()>,
}

impl StandIn {
    fn new<I: zbus::object_server::Interface>(
        rig: &Rig,
        (name, path): (&'static str, &'static str),
        object: fn(Flag) -> I,
        announce: fn(&Connection, bool) -> zbus::Result<()>,
    ) -> Result<Self> {
        let flag = Flag::default();
        let bus = connection(rig)?.serve_at(path, object(flag.clone()))?.name(name)?.build()?;
        Ok(Self { bus, flag, announce })
    }

    /// Makes its fact so, and says so.
    pub(super) fn set(&self) -> Result<Undo<'_>> {
        let change = |is_so| {
            self.flag.0.store(is_so, SeqCst);
            Ok((self.announce)(&self.bus, is_so)?)
        };
        change(true)?;
        Ok(Box::new(move || change(false)))
    }

    /// gnome-session, whose fact is that a program inhibits.
    pub(super) fn gnome_session(rig: &Rig) -> Result<Self> {
        Self::new(rig, GNOME, GnomeSession, |bus, is_so| {
            changed(bus, GNOME.1, GNOME.0, "InhibitedActions", (8 * u32::from(is_so)).into())
        })
    }

    /// GNOME Shell's lock screen, whose fact is that it is up.
    pub(super) fn gnome_lock(rig: &Rig) -> Result<Self> {
        Self::new(rig, GNOME_LOCK, GnomeLock, |bus, is_so| {
            bus.emit_signal(None::<()>, GNOME_LOCK.1, GNOME_LOCK.0, "ActiveChanged", &is_so)
        })
    }

    /// PowerDevil, to which KDE's own locker passes each player's request.
    pub(super) fn powerdevil(rig: &Rig) -> Result<Self> {
        Self::new(rig, KDE, PowerDevil, |_, _| Ok(()))
    }

    /// logind, whose fact is that the session is locked.
    pub(super) fn logind(rig: &Rig) -> Result<Self> {
        let logind = Self::new(rig, (LOGIND.0, SESSION), LoginSession, |bus, is_so| {
            changed(bus, SESSION, "org.freedesktop.login1.Session", "LockedHint", is_so.into())
        })?;
        logind.bus.object_server().at(LOGIND.1, LoginManager)?;
        Ok(logind)
    }

    /// As logind, says that the computer has woken.
    pub(super) fn wake(&self) -> Result<()> {
        let manager = "org.freedesktop.login1.Manager";
        Ok(self.bus.emit_signal(None::<()>, LOGIND.1, manager, "PrepareForSleep", &false)?)
    }
}

fn changed(bus: &Connection, path: &str, owner: &str, key: &str, to: Value) -> zbus::Result<()> {
    let body = (owner, HashMap::from([(key, to)]), Vec::<String>::new());
    bus.emit_signal(None::<()>, path, PROPERTIES, "PropertiesChanged", &body)
}

struct GnomeSession(Flag);

#[zbus::interface(name = "org.gnome.SessionManager")]
impl GnomeSession {
    fn is_inhibited(&self, flags: u32) -> bool {
        self.inhibited_actions() & flags != 0
    }

    #[zbus(property)]
    fn inhibited_actions(&self) -> u32 {
        8 * u32::from(self.0.0.load(SeqCst))
    }
}

struct GnomeLock(Flag);

#[zbus::interface(name = "org.gnome.ScreenSaver")]
impl GnomeLock {
    fn get_active(&self) -> bool {
        self.0.0.load(SeqCst)
    }
}

struct PowerDevil(Flag);

impl PowerDevil {
    async fn change(&self, bus: &zbus::Connection, is_so: bool) {
        self.0.0.store(is_so, SeqCst);
        let lists = (Vec::<(String, String)>::new(), Vec::<String>::new());
        // If it is lost, the check that waits for it fails.
        let _ = bus.emit_signal(None::<()>, KDE.1, KDE.0, "InhibitionsChanged", &lists).await;
    }
}

#[zbus::interface(name = "org.kde.Solid.PowerManagement.PolicyAgent")]
impl PowerDevil {
    async fn add_inhibition(
        &self,
        policies: u32,
        _program: &str,
        _reason: &str,
        #[zbus(connection)] bus: &zbus::Connection,
    ) -> u32 {
        self.change(bus, policies & 4 != 0).await;
        1
    }

    async fn release_inhibition(&self, _cookie: u32, #[zbus(connection)] bus: &zbus::Connection) {
        self.change(bus, false).await;
    }

    fn has_inhibition(&self, policies: u32) -> bool {
        policies & 4 != 0 && self.0.0.load(SeqCst)
    }
}

struct LoginManager;

#[zbus::interface(name = "org.freedesktop.login1.Manager")]
impl LoginManager {
    fn get_session(&self, _id: &str) -> ObjectPath<'_> {
        ObjectPath::from_static_str_unchecked(SESSION)
    }
}

struct LoginSession(Flag);

#[zbus::interface(name = "org.freedesktop.login1.Session")]
impl LoginSession {
    #[zbus(property)]
    fn locked_hint(&self) -> bool {
        self.0.0.load(SeqCst)
    }
}
