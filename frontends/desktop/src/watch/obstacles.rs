//! Looking for what stands in the saver's way.

use super::policy::Obstacle;
use crate::desktop::bus::{
    self, Bus, GNOME_SESSION, GNOME_SHELL, KDE_POWER, LOGIND, MUTTER_DISPLAYS, Service,
};
use crate::desktop::{Desktop, processes, wayland, x11};

/// Lockers that say nothing on the bus.
const LOCKERS: [&str; 8] =
    ["swaylock", "hyprlock", "gtklock", "waylock", "i3lock", "slock", "xlock", "xsecurelock"];
/// GNOME's flag for an inhibitor of idleness.
const GNOME_IDLE: u32 = 8;
/// KDE's policy `ChangeScreenSettings`.
const KDE_SCREEN: u32 = 4;

/// What one look found.
#[derive(Default)]
pub(crate) struct Finding {
    pub obstacle: Option<Obstacle>,
    /// Whether the screen may be locked for all we know.
    pub is_in_doubt: bool,
}

/// What the buses say. These things tell when they come and go.
pub(crate) fn announced(desktop: &Desktop, system: Option<&Bus>) -> Finding {
    let mut finding = desktop.bus.as_ref().map(of_desktop).unwrap_or_default();
    let found = [finding.obstacle, system.and_then(of_logind)].into_iter().flatten();
    finding.obstacle = found.min_by_key(|&obstacle| obstacle == Obstacle::Inhibited);
    finding
}

fn of_desktop(bus: &Bus) -> Finding {
    let names: zbus::Result<Vec<String>> = bus.call(bus::BUS, "ListNames", ());
    let Ok(names) = names else { return Finding { obstacle: None, is_in_doubt: true } };
    let has = |service: &Service| names.iter().any(|name| name == service.name);
    // Whoever has no `GetActive`, as we have not, answers with an error and locks nothing.
    let locks = bus::LOCKS.into_iter().filter(has).map(|lock| bus.call(lock, "GetActive", ()));
    let locks: Vec<zbus::Result<bool>> = locks.collect();
    let says =
        |service, method, flag: u32| has(&service) && bus.call(service, method, flag) == Ok(true);
    let power_saving = || bus.property::<i32>(MUTTER_DISPLAYS, "PowerSaveMode");
    let obstacle = if locks.contains(&Ok(true)) {
        Some(Obstacle::Locked)
    } else if has(&MUTTER_DISPLAYS) && power_saving() > Some(0) {
        Some(Obstacle::DisplayOff)
    } else {
        let is_inhibited = says(GNOME_SESSION, "IsInhibited", GNOME_IDLE)
            || says(KDE_POWER, "HasInhibition", KDE_SCREEN);
        is_inhibited.then_some(Obstacle::Inhibited)
    };
    Finding {
        obstacle,
        is_in_doubt: locks.iter().any(|it| it.as_ref().is_err_and(bus::is_silence)),
    }
}

fn of_logind(bus: &Bus) -> Option<Obstacle> {
    bus.has(LOGIND.name).then_some(())?;
    if let Some(path) = bus.login_session() {
        let session =
            Service { path: &path, interface: "org.freedesktop.login1.Session", ..LOGIND };
        if bus.property(session, "LockedHint") == Some(true) {
            return Some(Obstacle::Locked);
        }
        if bus.property(session, "Active") == Some(false) {
            return Some(Obstacle::SwitchedAway);
        }
    }
    let blocked: String = bus.property(LOGIND, "BlockInhibited")?;
    blocked.split(':').any(|what| what == "idle").then_some(Obstacle::Inhibited)
}

/// What hides a saver and says nothing of it. This can be asked again and again.
pub(super) fn hiding(desktop: &Desktop) -> Option<Obstacle> {
    if desktop.x11.as_ref().is_some_and(x11::is_dark) {
        return Some(Obstacle::DisplayOff);
    }
    processes::running(&LOCKERS, desktop.display.as_ref()?).map(|_| Obstacle::Locked)
}

/// All that says nothing of itself. It is asked only just before a start: on wlroots, no other
/// program can turn a monitor off while we are asking whether it is on.
pub(crate) fn unannounced(desktop: &Desktop) -> Finding {
    let found = |obstacle| Finding { obstacle, is_in_doubt: false };
    if let Some(obstacle) = hiding(desktop) {
        return found(Some(obstacle));
    }
    let Some(server) = &desktop.x11 else {
        return found((wayland::is_dark() == Some(true)).then_some(Obstacle::DisplayOff));
    };
    match server.is_input_held() {
        Some(true) => found(Some(Obstacle::Grabbed)),
        Some(false) => found(x11::is_suspended(server).then_some(Obstacle::Inhibited)),
        None => Finding { obstacle: None, is_in_doubt: true },
    }
}

/// Closes GNOME's overview, which is open after each login. The saver would be a thumbnail in it.
pub(super) fn close_overview(desktop: &Desktop) {
    let Some(bus) = desktop.bus.as_ref().filter(|bus| bus.has(GNOME_SHELL.name)) else { return };
    let is_open = bus.property(GNOME_SHELL, "OverviewActive") == Some(true);
    if is_open && bus.set_property(GNOME_SHELL, "OverviewActive", false.into()).is_ok() {
        // On X11 it holds the keyboard until it has slid away.
        std::thread::sleep(std::time::Duration::from_secs(1));
    }
}
