//! Starts the real screen saver hosts, and checks by screenshot that we show up and go away.

mod check;
#[cfg(target_os = "linux")]
mod idle;
mod wallpaper;
mod wayland;
mod windows;
mod x11;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::check::{PICTURE_COLOUR, SETTINGS, WELCOMED, WINDOW_COLOUR};
use crate::rig::{Rig, Screenshot};
use crate::shell::{build, target};

/// A family of hosts.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum System {
    /// Full screen, XScreenSaver, xsecurelock and MATE's way, under Xvfb
    X11,
    /// The saver, the viewer and the bugs' food on sway, Mutter and KWin
    Wayland,
    /// `idlewild wallpaper` on X11, sway, KWin and Mutter
    Wallpaper,
    /// The .scr under Wine
    Windows,
    /// `idlewild watch` on Mutter
    #[cfg(target_os = "linux")]
    Gnome,
    /// `idlewild watch` on KWin
    #[cfg(target_os = "linux")]
    Kde,
    /// `idlewild watch` on sway
    #[cfg(target_os = "linux")]
    Sway,
    /// `idlewild watch` on X11 with no window manager
    #[cfg(target_os = "linux")]
    PlainX11,
}

/// What `cargo xtask hosts` takes.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these families of hosts
    systems: Vec<System>,
    /// Only the checks with this in their names
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Leaves out the checks with this in their names; may be repeated
    #[arg(long, value_name = "TEXT")]
    skip: Vec<String>,
    /// Tries this program, in place of a dev build
    #[arg(long, value_name = "FILE", requires = "systems")]
    program: Option<PathBuf>,
    /// A Rust installation that can build for Windows, if the usual one cannot
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

impl Options {
    fn wants(&self, check: &str) -> bool {
        check.contains(&self.only) && !self.skip.iter().any(|text| check.contains(text))
    }
}

/// Runs each check in a home of its own, and leaves the screenshots in `target/hosts`.
pub(crate) fn run(options: Options) -> Result<()> {
    let mut failed = Vec::new();
    for (system, checks) in [
        (System::X11, x11::CHECKS),
        (System::Wayland, wayland::CHECKS),
        (System::Wallpaper, wallpaper::CHECKS),
        (System::Windows, windows::CHECKS),
        #[cfg(target_os = "linux")]
        (System::Gnome, &idle::checks::<idle::Gnome>()),
        #[cfg(target_os = "linux")]
        (System::Kde, &idle::checks::<idle::Kde>()),
        #[cfg(target_os = "linux")]
        (System::Sway, &idle::checks::<idle::Sway>()),
        #[cfg(target_os = "linux")]
        (System::PlainX11, &idle::checks::<idle::PlainX11>()),
    ] {
        if !options.systems.is_empty() && !options.systems.contains(&system) {
            continue;
        }
        let program = match &options.program {
            Some(program) => program.clone(),
            None if system == System::Windows => windows::build(options.toolchain.as_deref())?,
            None => build("idlewild", false)?,
        };
        for &(name, check) in checks.iter().filter(|check| options.wants(check.0)) {
            let family = system.to_possible_value().unwrap_or_default();
            let (name, began) = (format!("{}: {name}", family.get_name()), Instant::now());
            let mut rig = Rig::new("hosts")?;
            match system {
                System::Windows => rig.write("idlewild.exe", std::fs::read(&program)?)?,
                _ => rig.install(&program)?,
            }
            rig.write("food.bmp", Screenshot::plain(64, PICTURE_COLOUR).to_bmp())?;
            rig.write("window.bmp", Screenshot::plain(64, WINDOW_COLOUR).to_bmp())?;
            // The checks count exact colours, and the modern look dims its picture.
            rig.write(
                SETTINGS,
                r#"(scene: "bugs", bugs: (picture: "../../food.bmp", fit: cover, look: original))"#,
            )?;
            rig.write(WELCOMED, "")?;
            match check(&mut rig) {
                Ok(figures) => println!("ok      {name} ({:.0?})  {figures}", began.elapsed()),
                Err(error) => {
                    println!("FAILED  {name}: {error:#}\n{}", rig.log());
                    failed.push(name);
                }
            }
        }
    }
    println!("The screenshots are in {}", target().join("hosts").display());
    ensure!(failed.is_empty(), "failed: {}", failed.join("; "));
    Ok(())
}
