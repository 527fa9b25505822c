//! Starts the real screen saver hosts, and checks by screenshot that we show up and go away.

mod wayland;
mod windows;
mod x11;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::rig::{self, Rig, Shot, wait_for};
use crate::shell::{build, target};

/// The colour of the picture that the bugs are given, by which our windows are known.
const FOOD: u32 = 0x20_c0_a0;
const SETTINGS: &str = ".config/idlewild/settings.ron";

/// A family of hosts.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum System {
    /// Full screen, XScreenSaver, xsecurelock and MATE's way, under Xvfb
    X11,
    /// sway with swayidle
    Wayland,
    /// The .scr under Wine
    Windows,
}

/// What `cargo xtask hosts` takes.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only this family of hosts
    system: Option<System>,
    /// Only the checks with this in their names
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Tries this program, in place of a dev build
    #[arg(long, value_name = "FILE", requires = "system")]
    program: Option<PathBuf>,
    /// A Rust installation that can build for Windows, if the usual one cannot
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

/// A check and its name. It returns any figures worth printing.
type Check = (&'static str, fn(&mut Rig) -> Result<String>);

/// Runs each check in a home of its own, and leaves the screenshots in `target/hosts`.
pub(crate) fn run(options: Options) -> Result<()> {
    let mut failed = Vec::new();
    for (system, checks) in [
        (System::X11, x11::CHECKS),
        (System::Wayland, wayland::CHECKS),
        (System::Windows, windows::CHECKS),
    ] {
        if options.system.is_some_and(|only| only != system) {
            continue;
        }
        let program = match &options.program {
            Some(program) => program.clone(),
            None if system == System::Windows => windows::build(options.toolchain.as_deref())?,
            None => build("idlewild", false)?,
        };
        for &(name, check) in checks.iter().filter(|check| check.0.contains(&options.only)) {
            let mut rig = Rig::new("hosts")?;
            match system {
                System::Windows => rig.write("idlewild.exe", std::fs::read(&program)?)?,
                _ => rig.install(&program)?,
            }
            rig.write("food.bmp", Shot::plain(64, FOOD).to_bmp())?;
            rig.write(SETTINGS, r#"(scene: "bugs", bugs: (picture: "../../food.bmp"))"#)?;
            match check(&mut rig) {
                Ok(figures) => println!("ok      {name}  {figures}"),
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

/// Waits for a screen that passes a test. The last one is kept under this name, either way.
fn see(name: &str, take: impl Fn() -> Result<Shot>, test: impl Fn(&Shot) -> bool) -> Result<Shot> {
    let seen = wait_for(name, || Ok(Some(take()?).filter(&test)));
    let folder = target().join("hosts");
    std::fs::create_dir_all(&folder)?;
    let bmp = seen.as_ref().map(Shot::to_bmp).or_else(|_| take().map(|shot| shot.to_bmp()))?;
    std::fs::write(folder.join(format!("{name}.bmp")), bmp)?;
    seen
}

/// Whether a picture of one colour fills the shot, and the bugs have begun on it.
fn is_being_eaten(shot: &Shot, colour: u32) -> bool {
    (0.6..0.9995).contains(&shot.share(colour))
}

/// Checks that a process takes next to no CPU.
fn rests(process: rig::Process) -> Result<String> {
    rig::pause(1.5);
    let [load] = rig::Process::loads([process], 2.0)?;
    ensure!(load < 0.3, "it takes {load:.2}% of a core when it should rest");
    Ok(format!("{load:.2}%"))
}
