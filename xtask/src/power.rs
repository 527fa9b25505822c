//! What the saver costs, beside XScreenSaver's gears on the same X server.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::rig::{HACKS, Process, Rig, Running, pause, wait_for};
use crate::shell::build;

/// Each scene, and the most that it may cost beside XScreenSaver's gears on software GL.
const BUDGETS: [(&str, f32); 5] =
    [("bugs", 0.1), ("climber", 0.1), ("escapist", 0.1), ("blitzman", 0.1), ("cave", 0.3)];
const MOST_MEMORY: f32 = 64.0;
const MOST_WAIT: Duration = Duration::from_millis(200);
/// Seconds that are left out of the count, at the start.
const WARM_UP: f32 = 3.0;

/// What `cargo xtask power` takes.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only these scenes
    scenes: Vec<String>,
    /// How long each is measured for
    #[arg(long, default_value_t = 60.0)]
    seconds: f32,
    /// The screen's width and height; the budgets are for the default
    #[arg(long, num_args = 2, default_values_t = [1920, 1080])]
    size: Vec<u32>,
    /// Measures this edition, in place of the usual one
    #[arg(long, value_parser = ["original", "standard", "modern"])]
    edition: Option<String>,
    /// Measures this program, in place of a release build
    #[arg(long, value_name = "FILE")]
    program: Option<std::path::PathBuf>,
}

struct Cost {
    /// Percent of a core: the saver's own, and the X server's.
    loads: [f32; 2],
    memory: f32,
    first_frame: Duration,
}

impl Cost {
    fn cpu(&self) -> f32 {
        self.loads.iter().sum()
    }

    fn print(&self, name: &str, verdict: &str) {
        let ([own, server], wait) = (self.loads, self.first_frame.as_millis());
        println!("| {name} | {own:.1} + {server:.1} | {:.0} | {wait} | {verdict} |", self.memory);
    }
}

fn measure(rig: &Rig, server: &Running, line: &str, seconds: f32) -> Result<Cost> {
    rig.paint_desktop()?;
    let (began, saver) = (Instant::now(), rig.start(line)?);
    let first_frame = wait_for("the first frame", || {
        ensure!(saver.process().is_alive(), "{line} ended: {}", rig.log());
        Ok((!rig.x_screen_is_plain()?).then(|| began.elapsed()))
    })?;
    pause(WARM_UP);
    let loads = Process::loads([saver.process(), server.process()], seconds)?;
    Ok(Cost { loads, memory: saver.process().peak_memory()?, first_frame })
}

/// The peak memory of a playlist that goes once round. The bugs come last, so the desktop's picture
/// waits through every other scene.
fn playlist_memory(rig: &Rig) -> Result<f32> {
    rig.run("xsetroot -mod 7 9 -fg orange -bg navy")?;
    let scenes = Vec::from_iter(BUDGETS.iter().rev().map(|budget| budget.0)).join(",");
    let saver = rig.start(&format!("idlewild --saver {scenes} --seed 1 --set cycle=0.1"))?;
    pause(6.0 * (BUDGETS.len() + 1) as f32);
    saver.process().peak_memory()
}

/// Prints a table, and fails if a budget is broken.
pub(crate) fn run(options: Options) -> Result<()> {
    ensure!(Path::new(HACKS).is_dir(), "XScreenSaver's savers are not in {HACKS}");
    for scene in &options.scenes {
        ensure!(BUDGETS.iter().any(|budget| budget.0 == scene), "{scene} has no budget");
    }
    let mut rig = Rig::new("power")?;
    rig.install(&options.program.map_or_else(|| build("idlewild", true), Ok)?)?;
    let server = rig.x_server([options.size[0], options.size[1]])?;
    println!("| saver | % of a core: own + X server | peak MiB | first frame, ms | CPU |");
    println!("| --- | --- | --- | --- | --- |");
    let (gears, mut over) = (measure(&rig, &server, "gears --root", options.seconds)?, Vec::new());
    gears.print("XScreenSaver's gears", "");
    for (scene, most) in BUDGETS {
        if !options.scenes.is_empty() && !options.scenes.iter().any(|only| only == scene) {
            continue;
        }
        let edition = options.edition.iter().map(|name| format!(" --set edition={name}"));
        let line = format!("idlewild --saver {scene} --seed 1{}", String::from_iter(edition));
        let line = line + if scene == "escapist" { " --set runners=12" } else { "" };
        let cost = measure(&rig, &server, &line, options.seconds)?;
        let ratio = cost.cpu() / gears.cpu();
        cost.print(scene, &format!("{ratio:.2} of gears; at most {most}"));
        let limits = [
            ("CPU", ratio <= most),
            ("memory", cost.memory < MOST_MEMORY),
            ("first frame", cost.first_frame <= MOST_WAIT),
        ];
        over.extend(limits.iter().filter(|it| !it.1).map(|it| format!("{scene} ({})", it.0)));
    }
    if options.scenes.is_empty() && options.edition.is_none() {
        let memory = playlist_memory(&rig)?;
        println!("| a playlist of them all | | {memory:.0} | | |");
        over.extend((memory >= MOST_MEMORY).then(|| "the playlist (memory)".into()));
    }
    ensure!(over.is_empty(), "over budget: {}", over.join(", "));
    Ok(())
}
