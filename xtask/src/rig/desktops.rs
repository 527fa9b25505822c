//! Real compositors with two monitors each, on a bus of their own.
//!
//! Mutter and KWin run in windows that fill an X server. With no display at all they would give
//! no screenshot and take no input; this way `Rig::x_screen` and xdotool reach them.

use anyhow::{Context, Result};

use super::process::{Process, Running};
use super::screenshot::Screenshot;
use super::wait::wait_for;
use super::{DESKTOP, Rig};

/// The size of each monitor. They lie side by side.
const MONITOR: [usize; 2] = [640, 480];
/// The names of sway's monitors.
pub(crate) const OUTPUTS: [&str; 2] = ["HEADLESS-1", "HEADLESS-2"];
const SOCKET: &str = "wayland-1";

/// A running desktop. Its parts end in the order of these fields.
pub(crate) struct Desktop {
    /// The compositor, or on plain X11 the server.
    display: Running,
    /// The X server that a compositor is shown on.
    _outer: Option<Running>,
    _bus: Running,
    is_headless: bool,
}

impl Desktop {
    /// The compositor, or on plain X11 the server.
    pub(crate) fn process(&self) -> Process {
        self.display.process()
    }

    /// What both monitors show, side by side.
    pub(crate) fn screen(&self, rig: &Rig) -> Result<Screenshot> {
        if self.is_headless { rig.grim("") } else { rig.x_screen() }
    }

    /// Each monitor's part of [`Desktop::screen`].
    pub(crate) fn monitors(screen: &Screenshot) -> [Screenshot; 2] {
        let [width, height] = MONITOR;
        [0, width].map(|left| screen.part([left, 0, width, height]))
    }

    /// Presses a key and lets it go.
    pub(crate) fn press_a_key(&self, rig: &Rig) -> Result<()> {
        let line = if self.is_headless { "wtype -s 300 -k F9 -s 100" } else { "xdotool key F9" };
        rig.run(line).map(drop)
    }
}

impl Rig {
    /// Starts a bus that is both the session's and the system's. It starts no services.
    pub(crate) fn bus(&mut self) -> Result<Running> {
        let address = format!("unix:path={}/bus", self.home.display());
        self.write(
            "bus.conf",
            format!(
                "<busconfig><type>session</type><listen>{address}</listen>\
                 <policy context='default'><allow user='*'/><allow own='*'/>\
                 <allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>"
            ),
        )?;
        let bus = self.start("dbus-daemon --config-file bus.conf")?;
        self.environment.push(("DBUS_SESSION_BUS_ADDRESS", address.clone()));
        self.environment.push(("DBUS_SYSTEM_BUS_ADDRESS", address));
        self.wait_for_name("org.freedesktop.DBus")?;
        Ok(bus)
    }

    /// Waits until a name on the bus has an owner.
    pub(crate) fn wait_for_name(&self, name: &str) -> Result<()> {
        let ask = "dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus";
        wait_for(name, || Ok(self.run(&format!("{ask}.GetNameOwner string:{name}")).ok().map(drop)))
    }

    /// Starts X11 with no window manager.
    pub(crate) fn plain_x11(&mut self) -> Result<Desktop> {
        let (bus, display) = (self.bus()?, self.wide_x_server()?);
        let [width, height] = MONITOR;
        for (name, left, output) in [("left", 0, "screen"), ("right", width, "none")] {
            self.run(&format!(
                "xrandr --setmonitor {name} {width}/160x{height}/120+{left}+0 {output}"
            ))?;
        }
        Ok(Desktop { display, _outer: None, _bus: bus, is_headless: false })
    }

    /// Starts a window manager on the X server.
    pub(crate) fn openbox(&self) -> Result<Running> {
        let manager = self.start("openbox")?;
        // It announces itself before it heeds anything, and may miss a window that opens meanwhile.
        let ask = "xdotool set_num_desktops 3 get_num_desktops";
        wait_for("the window manager", || Ok(self.run(ask).ok().filter(|count| count == "3")))?;
        Ok(manager)
    }

    /// Starts GNOME's compositor, with more options such as `--no-x11`.
    pub(crate) fn mutter(&mut self, options: &str) -> Result<Desktop> {
        let (bus, outer, [width, height]) = (self.bus()?, self.wide_x_server()?, MONITOR);
        self.environment.push(("GSETTINGS_BACKEND", "keyfile".into()));
        let display = self.start(&format!(
            "env MUTTER_DEBUG_NUM_DUMMY_MONITORS=2 MUTTER_DEBUG_DUMMY_MODE_SPECS={width}x{height} \
             mutter --nested --wayland --wayland-display {SOCKET} {options}"
        ))?;
        self.wait_for_name("org.gnome.Mutter.IdleMonitor")?;
        let [window] = self.windows_of(&display)?;
        self.run(&format!("xdotool windowfocus {window} mousemove 99 99"))?;
        self.enter("GNOME")?;
        Ok(Desktop { display, _outer: Some(outer), _bus: bus, is_headless: false })
    }

    /// Starts KDE's compositor, with more options such as `--no-lockscreen`.
    pub(crate) fn kwin(&mut self, options: &str) -> Result<Desktop> {
        let (bus, outer, [width, height]) = (self.bus()?, self.wide_x_server()?, MONITOR);
        // The installed file asks for a capability that containers lack, and a copy does not.
        self.run("cp \"$(command -v kwin_wayland)\" .")?;
        let display = self.start(&format!(
            "env KWIN_COMPOSE=Q ./kwin_wayland --x11-display $DISPLAY --socket {SOCKET} \
             --output-count 2 --width {width} --height {height} --no-global-shortcuts {options}"
        ))?;
        let [left, right] = self.windows_of(&display)?;
        self.run(&format!(
            "xdotool windowmove {right} {width} 0 windowfocus {left} mousemove 99 99"
        ))?;
        self.wait_for_name("org.kde.KWin")?;
        self.enter("KDE")?;
        Ok(Desktop { display, _outer: Some(outer), _bus: bus, is_headless: false })
    }

    /// Starts sway with no display, with more lines for its configuration.
    pub(crate) fn sway(&mut self, lines: &str) -> Result<Desktop> {
        let (bus, [width, height], [left, right]) = (self.bus()?, MONITOR, OUTPUTS);
        let config = format!(
            "xwayland disable\ndefault_border none\noutput * bg #{DESKTOP:06x} solid_color\n\
             output {left} mode {width}x{height} position 0 0\n\
             output {right} mode {width}x{height} position {width} 0\n{lines}\n"
        );
        self.write("sway.conf", config)?;
        self.environment.push(("SWAYSOCK", format!("{}/sway.sock", self.home.display())));
        // Headless outputs take any buffer for scan-out, and screenshots then show stale pixels.
        let display = self.start(
            "env WLR_BACKENDS=headless WLR_HEADLESS_OUTPUTS=2 WLR_RENDERER=pixman \
             WLR_LIBINPUT_NO_DEVICES=1 sway -D noscanout -c sway.conf",
        )?;
        wait_for("sway", || Ok(self.run("swaymsg -t get_version").ok()))?;
        self.enter("sway")?;
        Ok(Desktop { display, _outer: None, _bus: bus, is_headless: true })
    }

    /// What one of sway's monitors shows, in its own pixels.
    pub(crate) fn output_screen(&self, output: &str) -> Result<Screenshot> {
        self.grim(&format!("-o {output}"))
    }

    fn grim(&self, options: &str) -> Result<Screenshot> {
        let bytes = self.output(&format!("grim -t ppm {options} -"))?;
        Screenshot::from_ppm(&bytes).context("an unreadable screenshot")
    }

    /// The X windows that a compositor shows its monitors in, once they are all there.
    fn windows_of<const N: usize>(&self, compositor: &Running) -> Result<[String; N]> {
        let search =
            format!("xdotool search --onlyvisible --pid {} | sort -n", compositor.process().0);
        wait_for("the compositor's windows", || {
            Ok(Vec::from_iter(self.run(&search)?.lines().map(String::from)).try_into().ok())
        })
    }

    fn wide_x_server(&mut self) -> Result<Running> {
        self.x_server([2 * MONITOR[0] as u32, MONITOR[1] as u32])
    }

    /// Has programs use the compositor from now on.
    fn enter(&mut self, name: &str) -> Result<()> {
        self.environment.push(("XDG_CURRENT_DESKTOP", name.into()));
        self.environment.push(("WAYLAND_DISPLAY", SOCKET.into()));
        wait_for("the compositor", || Ok(self.home.join(SOCKET).exists().then_some(())))
    }
}
