use std::collections::{BTreeMap, BTreeSet};
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::TestHome;

type Row = BTreeMap<String, String>;

impl TestHome {
    /// Sweeps into `runs.csv`, and returns what it said on standard error.
    fn sweep(&self, arguments: &str) -> String {
        let output = self.output(&format!("sweep {arguments} --out runs.csv"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{arguments}: {message}");
        message
    }

    /// The rows of `runs.csv`, which must all be as long as its header.
    fn rows(&self) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path("runs.csv")).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    fn start_sweep(&self, arguments: &str) -> Running {
        let mut command = self.command(&format!("sweep {arguments} --out runs.csv"));
        Running(command.stderr(Stdio::null()).spawn().unwrap())
    }

    fn wait_for_lines(&self, count: usize, sweep: &mut Running) {
        let read = || std::fs::read_to_string(self.path("runs.csv")).unwrap_or_default();
        while read().lines().count() < count {
            assert_eq!(sweep.0.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// A sweep that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn scalars(name: &str, value: &Value, found: &mut Row) {
    match value {
        Value::Object(parts) => {
            parts.iter().for_each(|(key, part)| scalars(&format!("{name}.{key}"), part, found));
        }
        Value::Array(_) | Value::Null => {}
        _ => _ = found.insert(name.into(), value.as_str().map_or(value.to_string(), Into::into)),
    }
}

/// What `run` says, as rows without their empty cells and their counts of 0.
fn rows_of_run(home: &TestHome, arguments: &str, key: &str, value: &str) -> Vec<Row> {
    let (mut rows, mut counts) = (Vec::new(), BTreeMap::<_, u32>::new());
    for report in home.reports(&format!("run {arguments} --set {key}={value}")) {
        for event in report["events"].as_array().unwrap() {
            *counts.entry(format!("events.{}", event["kind"].as_str().unwrap())).or_default() += 1;
        }
        let (mut row, mut state) = (Row::from([(key.into(), value.into())]), Row::new());
        ["seed", "tick", "hash"].iter().for_each(|name| scalars(name, &report[name], &mut row));
        scalars("state", &report["state"], &mut state);
        for (long, value) in state {
            let short = long["state.".len()..].to_owned();
            row.insert(if row.contains_key(&short) { long } else { short }, value);
        }
        row.extend(counts.iter().map(|(name, count)| (name.clone(), count.to_string())));
        rows.push(row);
    }
    rows.split_off(1)
}

#[test]
fn a_row_is_what_run_reports_in_every_scene() {
    let home = TestHome::new();
    for (scene, key, values) in [
        ("bugs --set max_bugs=30", "sustenance", ["1", "900"]),
        ("climber", "edition", ["standard", "modern"]),
        ("escapist --set runners=12", "edition", ["original", "modern"]),
        ("blitzman", "edition", ["standard", "modern"]),
        ("cave --set length=40", "edition", ["standard", "original"]),
    ] {
        let (common, list) = (format!("{scene} --size 96x54 --ticks 900"), values.join(","));
        home.sweep(&format!("{common} --vary {key}={list} --seeds 4..5 --every 300"));
        let mut rows = home.rows();
        for row in &mut rows {
            assert!(row.iter().all(|it| !it.0.starts_with("events.") || !it.1.is_empty()));
            row.retain(|name, cell| cell != if name.starts_with("events.") { "0" } else { "" });
            row.insert("hash".into(), row["hash"].replace('\'', ""));
        }
        let runs = [4, 5].into_iter().flat_map(|seed| values.map(|value| (seed, value)));
        let expected = runs.flat_map(|(seed, value)| {
            rows_of_run(&home, &format!("{common} --seed {seed} --trace 300"), key, value)
        });
        assert_eq!(rows, expected.collect::<Vec<_>>(), "{scene}");
    }
}

#[test]
fn the_grid_is_covered_for_one_seed_before_the_next_and_late_columns_are_filled_in() {
    let home = TestHome::new();
    let grid = "--vary Scouts=0..50:50 --vary bugs.sustenance=1,900";
    home.sweep(&format!("bugs --size 64x36 --ticks 60 {grid} --seeds 8,3"));
    let text = String::from_utf8(home.read("runs.csv")).unwrap();
    assert!(text.starts_with("scouts,sustenance,seed,tick,hash,state.tick,"), "{text}");
    let rows = home.rows();
    let places = rows
        .iter()
        .map(|row| ["seed", "scouts", "sustenance", "tick"].map(|it| &*row[it]).join(" "));
    let grid = ["0 1", "0 900", "50 1", "50 900"];
    let expected = [8, 3].map(|seed| grid.map(|place| format!("{seed} {place} 60"))).concat();
    assert_eq!(places.collect::<Vec<_>>(), expected);
    for row in &rows {
        assert_eq!(row["events.reseed"], row["reseeds"]);
        assert_eq!(row["events.reseed"] == "0", row["sustenance"] == "1");
        assert!(row.contains_key("state.scouts"));
    }
}

#[test]
fn the_files_are_the_same_for_any_number_of_threads() {
    let home = TestHome::new();
    let files = [1, 2, 7].map(|threads| {
        let grid = "--vary start_bugs=2000,1 --vary sustenance=1,900 --seeds 1..3 --every 1";
        let plot = "--plot runs.png --y population";
        home.sweep(&format!("bugs --size 96x54 --ticks 300 {grid} {plot} --threads {threads}"));
        (home.read("runs.csv"), home.read("runs.png"))
    });
    assert!(files.iter().all(|pair| *pair == files[0]));
    assert_eq!(home.rows().len(), 4 * 3 * 300);
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 2);
}

#[test]
fn bad_values_are_refused_before_the_first_run() {
    let home = TestHome::new();
    home.write("runs.csv", "old");
    home.paint("photo.png", [200, 100, 0]);
    // A sweep that began would never end.
    let endless = "sweep bugs --size 32x32 --ticks 999999999999";
    for (arguments, words) in [
        ("--vary scouts=0,101", "0 to 100"),
        ("--vary scouts=0..110:10", "\"110\""),
        ("--vary scouts=0..1:0.5", "\"0.5\""),
        ("--vary scouts=0;10", "\"0;10\""),
        ("--vary scuots=1", "\"scouts\""),
        ("--vary scouts", "KEY=A,B,C"),
        ("--vary scouts=", "empty"),
        ("--vary scouts=1,1.0", "twice"),
        ("--vary scouts=1 --vary Scouts=2", "twice"),
        ("--vary scouts=1 --set bugs.scouts=2", "--set"),
        ("--vary scouts=9..1", "smaller"),
        ("--vary scouts=1..9:0", "above 0"),
        ("--vary scouts=0..10:3", "stop at 9"),
        ("--vary speed=0...5:0.5", "FROM..TO:STEP"),
        ("--vary speed=0..inf", "FROM..TO:STEP"),
        ("--vary max_bugs=500,1,000", "1000"),
        ("--vary speed=0..1:1e-300", "at most 100000"),
        ("--vary red=0..200 --vary green=0..200 --vary blue=0..200", "at most 100000"),
        ("--vary picture=photo.png,gone.png", "gone.png"),
        ("--vary fps=30,60", "changes nothing"),
        ("--vary cave.length=50", "changes nothing"),
        ("--vary seed=1,2", "--seeds"),
        ("--seeds 1-30", "1..30"),
        ("--seeds 1..3,2", "twice"),
        ("--seeds 0..18446744073709551615", "at most 100000"),
        ("--every 9999999999999", "more than --ticks"),
        ("--every 0", "--every"),
        ("--plot p.png", "--y"),
        ("--y population", "--plot"),
        ("--plot p.pdf --y population", ".png"),
        ("--plot p.png --y populaton", "population"),
        ("--plot p.png --y hash", "no measured number"),
        ("--plot p.png --y scouts --vary scouts=1,2", "state.scouts"),
        ("--plot p.png --y born --vary scouts=0..36 --every 1", "room for 36"),
        ("--plot photo.png --y born --vary picture=hills,photo.png", "reads it"),
    ] {
        home.refuses(&format!("{endless} {arguments} --out runs.csv"), &[words]);
    }
    home.refuses("sweep bugs --ticks 0 --out runs.csv", &["at least 1"]);
    home.refuses(&format!("{endless} --out -"), &["a file"]);
    home.refuses(&format!("{endless} --out runs.xlsx"), &[".csv"]);
    home.refuses(&format!("{endless} --out photo.png"), &["holds a PNG"]);
    assert_eq!(home.read("runs.csv"), b"old");
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 2);
}

#[test]
fn a_killed_sweep_leaves_the_first_rows_of_the_whole_one() {
    let home = TestHome::new();
    let grid = "bugs --size 64x36 --vary sustenance=1,900 --ticks 200 --every 50";
    let mut sweep = home.start_sweep(&format!("{grid} --seeds 1..100000"));
    home.wait_for_lines(30, &mut sweep);
    drop(sweep);
    let kept = home.rows();
    home.sweep(&format!("{grid} --seeds 1..{}", kept.last().unwrap()["seed"]));
    let whole = home.rows();
    assert!(kept.len() >= 29 && whole.len() - kept.len() < 8);
    assert!(kept.iter().zip(&whole).all(|(row, same)| row.iter().all(|it| same[it.0] == *it.1)));
}

#[cfg(target_os = "linux")]
#[test]
fn rows_are_written_while_a_run_goes_on_and_memory_is_flat() {
    let home = TestHome::new();
    // The second run's rows have to wait for a turn that never comes.
    let endless = "--ticks 999999999999 --every 1 --seeds 1..9 --threads 2";
    let mut sweep = home.start_sweep(&format!("bugs --size 32x32 {endless} --plot p.png --y born"));
    let [early, late] = [3000, 30_000].map(|lines| {
        home.wait_for_lines(lines, &mut sweep);
        let status = std::fs::read_to_string(format!("/proc/{}/status", sweep.0.id())).unwrap();
        let kilobytes = status.split("RssAnon:").nth(1).unwrap().split_whitespace().next();
        kilobytes.unwrap().parse::<u32>().unwrap()
    });
    assert!(late < early + 1500, "from {early} kB to {late} kB");
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_a_pipe_does_not() {
    use std::io::Read;

    let (home, arguments) = (TestHome::new(), "escapist --seeds 1..4 --ticks 100");
    assert_eq!(home.sweep(arguments), "");
    let (mut terminal, its_end) = pty_process::blocking::open().unwrap();
    let command = pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_idlewild-harness"));
    let command = command.args(format!("sweep {arguments} --out runs.csv").split(' '));
    let mut sweep = command.current_dir(home.path("")).spawn(its_end).unwrap();
    let mut shown = Vec::new();
    // It ends with an error, when the other end is closed.
    let _ = terminal.read_to_end(&mut shown);
    assert!(sweep.wait().unwrap().success());
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.contains("sweeping 100%\r") && shown.ends_with("  \r"), "{shown:?}");
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let home = TestHome::new();
    ["=1+1.png", "a;b.png"].iter().for_each(|name| home.paint(name, [9, 99, 199]));
    let seed = u64::MAX;
    home.sweep(&format!(
        "bugs --size 8x8 --ticks 1 --vary picture==1+1.png,a;b.png --seeds {seed}"
    ));
    let rows = home.rows();
    assert_eq!([&rows[0]["picture"], &rows[1]["picture"]], ["'=1+1.png", "a;b.png"]);
    assert_eq!(rows[0]["seed"], format!("'{seed}"));

    home.sweep("escapist --ticks 5000 --every 1 --set runners=2");
    let hashes: Vec<_> = home.rows().into_iter().map(|row| row["hash"].clone()).collect();
    assert!(hashes.iter().all(|hash| hash.parse::<f64>().is_err()));
    assert!((1..50).contains(&hashes.iter().filter(|hash| hash.starts_with('\'')).count()));
}

#[test]
fn it_warns_once_of_an_automatic_setting_that_steers_the_outcome() {
    let home = TestHome::new();
    home.paint("dim.png", [60, 0, 0]);
    let said = |more: &str| home.sweep(&format!("bugs --size 32x32 --ticks 5 --seeds 1..3 {more}"));
    let warning = said("--vary scouts=0,50");
    assert!(warning.lines().count() == 1 && warning.contains("--set speed="), "{warning}");
    assert!(said("--vary speed=1,auto").contains("leave auto out"));
    for quiet in ["--vary scouts=0,50 --set speed=1", "--vary speed=1,2", "--set edition=original"]
    {
        assert_eq!(said(quiet), "");
    }
    // A sixth of 60 calories, and of twice that.
    let nutrition = "--set picture=dim.png --set speed=1 --vary red=100,200";
    assert!(said(nutrition).contains("sustenance differs between the combinations, from 10 to 20"));
    assert_eq!(said(&format!("{nutrition} --set sustenance=9 --set reproduction=99")), "");
}

#[test]
fn a_plot_has_a_line_and_a_band_for_each_combination_and_a_legend() {
    let home = TestHome::new();
    let grid = "bugs --size 160x90 --set speed=1 --vary scouts=0,100 --seeds 1..4 --ticks 200";
    home.sweep(&format!("{grid} --every 20 --plot p.png --y Eaten-Fraction"));
    let plot = image::open(home.path("p.png")).unwrap().into_rgb8();
    let columns_with = |colour: [u8; 3]| -> BTreeSet<u32> {
        let is_near = |pixel: [u8; 3]| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 8);
        plot.enumerate_pixels().filter(|it| is_near(it.2.0)).map(|it| it.0).collect()
    };
    for colour in [[0, 114, 178], [213, 94, 0]] {
        let line = columns_with(colour);
        assert!(line.len() > 400 && line.last() > Some(&850), "{colour:?}");
    }
    let pale_orange = [213, 94, 0].map(|level: u8| 255 - (f32::from(255 - level) * 0.18) as u8);
    assert!(columns_with(pale_orange).len() > 400);

    assert!(home.sweep(&format!("{grid} --plot p.png --y events.flood")).contains("0 throughout"));
    home.refuses(&format!("sweep {grid} --out runs.csv --plot p.png --y state.mood"), &["no plot"]);
    assert_eq!(home.rows().len(), 8);
}
