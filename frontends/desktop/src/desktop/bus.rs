//! The message bus, and the desktops' services on it.

use std::time::Duration;

use serde::Serialize;
use zbus::Message;
use zbus::blocking::connection::Builder;
use zbus::blocking::{Connection, MessageIterator};
use zbus::zvariant::{DynamicDeserialize, DynamicType, OwnedObjectPath, OwnedValue, Value};

/// How long a service may take to answer.
const PATIENCE: Duration = Duration::from_secs(5);
const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

/// An object on the bus, and the interface that we use on it.
#[derive(Clone, Copy)]
pub(crate) struct Service<'a> {
    pub name: &'a str,
    pub path: &'a str,
    pub interface: &'a str,
}

impl<'a> Service<'a> {
    /// One whose interface has its own name, as most do.
    pub(crate) const fn at(name: &'a str, path: &'a str) -> Self {
        Self { name, path, interface: name }
    }

    /// The rule that matches one of its signals.
    pub(crate) fn signal(self, member: &str) -> String {
        format!("type=signal,sender='{}',member='{member}'", self.name)
    }
}

pub(crate) const BUS: Service = Service::at("org.freedesktop.DBus", "/org/freedesktop/DBus");
pub(crate) const MUTTER_IDLE: Service =
    Service::at("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");
pub(crate) const MUTTER_DISPLAYS: Service =
    Service::at("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig");
pub(crate) const GNOME_SESSION: Service =
    Service::at("org.gnome.SessionManager", "/org/gnome/SessionManager");
pub(crate) const GNOME_SHELL: Service = Service::at("org.gnome.Shell", "/org/gnome/Shell");
pub(crate) const KDE_POWER: Service = Service::at(
    "org.kde.Solid.PowerManagement.PolicyAgent",
    "/org/kde/Solid/PowerManagement/PolicyAgent",
);
pub(crate) const KWIN_SCRIPTS: Service =
    Service { name: "org.kde.KWin", path: "/Scripting", interface: "org.kde.kwin.Scripting" };
pub(crate) const SCREEN_SAVER: Service =
    Service::at("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver");
pub(crate) const FILE_CHOOSER: Service = Service {
    name: "org.freedesktop.portal.Desktop",
    path: "/org/freedesktop/portal/desktop",
    interface: "org.freedesktop.portal.FileChooser",
};
pub(crate) const LOGIND: Service = Service {
    name: "org.freedesktop.login1",
    path: "/org/freedesktop/login1",
    interface: "org.freedesktop.login1.Manager",
};
/// The desktops' own lock screens. Each has `GetActive` and `ActiveChanged`.
pub(crate) const LOCKS: [Service; 6] = [
    SCREEN_SAVER,
    Service::at("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver"),
    Service {
        name: "org.gnome.Shell.ScreenShield",
        path: "/org/gnome/ScreenSaver",
        interface: "org.gnome.ScreenSaver",
    },
    Service::at("org.cinnamon.ScreenSaver", "/org/cinnamon/ScreenSaver"),
    Service::at("org.mate.ScreenSaver", "/org/mate/ScreenSaver"),
    Service::at("org.xfce.ScreenSaver", "/org/xfce/ScreenSaver"),
];

/// A connection to a bus.
#[derive(Clone)]
pub(crate) struct Bus(pub Connection);

impl Bus {
    pub(crate) fn session() -> Option<Self> {
        Builder::session().ok()?.method_timeout(PATIENCE).build().ok().map(Self)
    }

    pub(crate) fn system() -> Option<Self> {
        Builder::system().ok()?.method_timeout(PATIENCE).build().ok().map(Self)
    }

    /// Calls a method. That would start a service that is not running, so ask [`Bus::has`] first.
    pub(crate) fn call<T: for<'a> DynamicDeserialize<'a>>(
        &self,
        Service { name, path, interface }: Service,
        method: &str,
        arguments: impl Serialize + DynamicType,
    ) -> zbus::Result<T> {
        let reply = self.0.call_method(Some(name), path, Some(interface), method, &arguments)?;
        reply.body().deserialize()
    }

    pub(crate) fn property<T: TryFrom<OwnedValue>>(&self, of: Service, name: &str) -> Option<T> {
        let properties = Service { interface: PROPERTIES, ..of };
        self.call::<OwnedValue>(properties, "Get", (of.interface, name)).ok()?.try_into().ok()
    }

    pub(crate) fn set_property(&self, of: Service, name: &str, value: Value) -> zbus::Result<()> {
        let properties = Service { interface: PROPERTIES, ..of };
        self.call(properties, "Set", (of.interface, name, value))
    }

    /// Whether a name has an owner.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.call(BUS, "NameHasOwner", name).unwrap_or(false)
    }

    /// The process that owns a name.
    pub(crate) fn owner(&self, name: &str) -> Option<u32> {
        self.call(BUS, "GetConnectionUnixProcessID", name).ok()
    }

    /// On the system bus: the object of the login session that we belong to.
    pub(crate) fn login_session(&self) -> Option<OwnedObjectPath> {
        // A user's service is in no session, and `auto` then means the graphical one.
        let id = std::env::var("XDG_SESSION_ID").unwrap_or("auto".into());
        let by_process = |_| self.call(LOGIND, "GetSessionByPID", std::process::id());
        self.call(LOGIND, "GetSession", id).or_else(by_process).ok()
    }

    /// Asks for the signals that match `rules`, and returns every signal that comes, with its
    /// name, until the bus goes. They must be read without long pauses, or calls stall.
    pub(crate) fn signals(
        &self,
        rules: impl IntoIterator<Item = String>,
    ) -> zbus::Result<impl Iterator<Item = (String, Message)> + Send + 'static> {
        for rule in rules {
            self.call::<()>(BUS, "AddMatch", rule)?;
        }
        Ok(MessageIterator::from(&self.0).map_while(Result::ok).filter_map(|message| {
            let member = message.header().member()?.to_string();
            (message.message_type() == zbus::message::Type::Signal).then_some((member, message))
        }))
    }
}

/// The name that a `NameOwnerChanged` is about, and whether it now has an owner.
pub(crate) fn changed_name(signal: &Message) -> Option<(String, bool)> {
    let (name, _, owner): (String, String, String) = signal.body().deserialize().ok()?;
    Some((name, !owner.is_empty()))
}

/// Whether a call failed because its answer did not come in time.
pub(crate) fn is_silence(error: &zbus::Error) -> bool {
    matches!(error, zbus::Error::InputOutput(it) if it.kind() == std::io::ErrorKind::TimedOut)
}
