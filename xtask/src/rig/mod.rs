//! Real displays and real hosts to try the desktop program in. It needs Linux.

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod desktops;
mod process;
mod screenshot;
mod wait;
mod wine;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
pub(crate) use desktops::{Desktop, OUTPUTS};
pub(crate) use process::{Process, Running};
pub(crate) use screenshot::Screenshot;
pub(crate) use wait::{pause, wait_for};

use crate::shell::Checked;

/// XScreenSaver's savers and helpers, on Debian.
pub(crate) const HACKS: &str = "/usr/libexec/xscreensaver";
/// The colour of the desktop.
pub(crate) const DESKTOP: u32 = 0x33_66_99;

/// A home folder with the program installed under it, and a user who is not root.
pub(crate) struct Rig {
    pub home: PathBuf,
    /// What the programs that are started have in their environment, and nothing else.
    pub environment: Vec<(&'static str, String)>,
    is_root: bool,
}

impl Rig {
    pub(crate) fn new(name: &str) -> Result<Self> {
        let home = std::env::temp_dir().join(format!("idlewild-{name}-{}", std::process::id()));
        fs::create_dir(&home)?;
        Command::new("chmod").arg("700").arg(&home).run()?;
        // The hosts refuse to run as root.
        let is_root = Command::new("id").arg("-u").printed()? == "0";
        if is_root {
            Command::new("chown").arg("65534:65534").arg(&home).run()?;
        }
        let (folder, search) = (home.display().to_string(), std::env::var("PATH")?);
        let environment = vec![
            (
                "PATH",
                format!("{folder}/usr/bin:{folder}/usr/libexec/xscreensaver:{HACKS}:{search}"),
            ),
            ("XDG_RUNTIME_DIR", folder.clone()),
            ("HOME", folder),
        ];
        Ok(Self { home, environment, is_root })
    }

    /// One of the variables that programs are given.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub(crate) fn variable(&self, name: &str) -> Result<&str> {
        let found = self.environment.iter().rfind(|pair| pair.0 == name);
        Ok(&found.with_context(|| format!("{name} is not set"))?.1)
    }

    /// Puts the program and its names for hosts on the search path.
    pub(crate) fn install(&self, program: &Path) -> Result<()> {
        let prefix = self.home.join("usr");
        Command::new(program).args(["install", "--prefix"]).arg(prefix).stdout(Stdio::null()).run()
    }

    /// A line for the shell, which becomes the program that it starts.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(if self.is_root { "setpriv" } else { "sh" });
        if self.is_root {
            command.args(["--reuid=65534", "--regid=65534", "--clear-groups", "sh"]);
        }
        command.arg("-c").arg(format!("exec {line}")).current_dir(&self.home).stdin(Stdio::null());
        command.env_clear().envs(self.environment.iter().cloned());
        command
    }

    /// Runs a line to its end, and returns what it wrote.
    pub(crate) fn output(&self, line: &str) -> Result<Vec<u8>> {
        let output = self.command(line).output().with_context(|| format!("cannot run {line}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{line}: {}: {complaint}", output.status);
        Ok(output.stdout)
    }

    /// Like [`Rig::output`], as text.
    pub(crate) fn run(&self, line: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.output(line)?).trim().into())
    }

    /// Starts a line. What it writes goes to the log.
    pub(crate) fn start(&self, line: &str) -> Result<Running> {
        let log = fs::File::options().create(true).append(true).open(self.home.join("log"))?;
        Ok(Running::new(self.command(line).stdout(log.try_clone()?).stderr(log).spawn()?))
    }

    /// What the programs have written so far.
    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.home.join("log")).unwrap_or_default()).into()
    }

    /// Writes a file in the home folder, as its user.
    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.run(&format!("install -D -m 644 /dev/null '{name}'"))?;
        Ok(fs::write(self.home.join(name), bytes)?)
    }

    /// Starts an X server with a plain desktop, which programs use from now on.
    pub(crate) fn x_server(&mut self, [width, height]: [u32; 2]) -> Result<Running> {
        let is_free = |number: &u32| !Path::new(&format!("/tmp/.X{number}-lock")).exists();
        // Runs that go on side by side can each be given ten numbers of their own.
        let first = std::env::var("XTASK_FIRST_DISPLAY").map_or(Ok(90), |text| text.parse())?;
        let display =
            format!(":{}", (first..first + 10).find(is_free).context("no display is free")?);
        let server = Command::new("Xvfb")
            .args([&display, "-screen", "0", &format!("{width}x{height}x24")])
            .args(["-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir"])
            .arg(&self.home)
            .stderr(Stdio::null())
            .spawn();
        let server = Running::new(server.context("cannot start Xvfb")?);
        self.environment.push(("DISPLAY", display));
        wait_for("the X server", || Ok(self.paint_desktop().ok()))?;
        Ok(server)
    }

    /// Paints the root window afresh.
    pub(crate) fn paint_desktop(&self) -> Result<()> {
        self.run(&format!("xsetroot -solid '#{DESKTOP:06x}'")).map(drop)
    }

    /// What the X server shows.
    pub(crate) fn x_screen(&self) -> Result<Screenshot> {
        Screenshot::from_xwd(&fs::read(self.home.join("Xvfb_screen0"))?)
            .context("an unreadable screen")
    }

    /// Whether the X server shows just one colour. This is quick enough to time things by.
    pub(crate) fn x_screen_is_plain(&self) -> Result<bool> {
        let file = fs::read(self.home.join("Xvfb_screen0"))?;
        let (_, pixels) = screenshot::xwd_pixels(&file).context("an unreadable screen")?;
        Ok(pixels[1..].as_flattened() == pixels[..pixels.len() - 1].as_flattened())
    }

    /// The X window with a name like this, once there is one.
    pub(crate) fn x_window(&self, name: &str) -> Result<u64> {
        let search = format!("xdotool search --onlyvisible --limit 1 --name '{name}'");
        wait_for(name, || Ok(self.run(&search).ok().and_then(|id| id.parse().ok())))
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.home);
    }
}
