use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use render::View;
use skeleton_tree::{Figure, Pose, Segment};
use stage::outside::{Figures, Original};
use stage::{Event, Key, Run, Start, Values};

use super::{parse, stored};
use crate::{Machine, Recording, text};

const TABLE: &str = "\
.gibbet
  Data.w 2,0,0      ; root
    Data.w 1,-64,40 ; pole
      Data.w 0,128,-12 ; tête
    Data.w 0,0,20
";

fn gibbet() -> Figure {
    let rows = [
        (2, 0.0, 0.0, "root"),
        (1, -64.0, 40.0, "pole"),
        (0, 128.0, -12.0, "tête"),
        (0, 0.0, 20.0, ""),
    ];
    Figure::from_table(&rows).unwrap()
}

fn read(bytes: &[u8]) -> Result<Figure, String> {
    text::decode(bytes, "f").and_then(|text| parse("f", &text)).map_err(|error| error.to_string())
}

#[test]
fn a_table_reads_the_same_however_it_was_pasted() {
    let latin_1: Vec<u8> = TABLE.chars().map(|c| c as u8).collect();
    assert_eq!(read(&latin_1), Ok(gibbet()));
    for text in [
        TABLE.into(),
        TABLE.replace("Data.w", "DATA.W"),
        TABLE.replace("Data.w ", "data"),
        TABLE.replace("Data.w", ""),
        TABLE.replace('\n', "\r\n\r\n"),
        TABLE.replace([' ', ','], "\t"),
        TABLE.replace('-', "\u{2212}").replace(' ', "\u{a0}"),
        format!("\u{feff}; (a comment)\n{}", TABLE.trim_end()),
    ] {
        assert_eq!(read(text.as_bytes()), Ok(gibbet()), "{text}");
    }
    for text in [
        "2,0,0,1,-64,40,0,128,-12,0,0,20",
        ".gibbet: Data.w 2,0,0 : Data.w 1,-64,40\ndata.w 0, 128,\n-12, 0, 0, +20.0",
    ] {
        assert_eq!(read(text.as_bytes()).unwrap().joints(0), gibbet().joints(0), "{text}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let ron = stored::spell(&gibbet());
    for (text, start) in [
        (TABLE.replace("2,0,0", "1,0,0"), "f: line 5: this segment has no parent"),
        (TABLE.replace("2,0,0", "3,0,0"), "f: line 2: this segment's child count is 3"),
        (TABLE.replace("1,-64", "-1,-64"), "f: line 3: expected a child count"),
        (TABLE.replace("; pole", "pole"), "f: line 3: expected a child count"),
        (TABLE.replace("-64,", ""), "f: line 3: a length is missing"),
        (TABLE.replace("-12", "NaN"), "f: line 4: expected a length"),
        (TABLE.replace("-12", "1e9"), "f: line 4: the length is 1000000000"),
        ("1,0,1\n".repeat(1_000_001), "f: line 20001: a figure may have at most 20000"),
        (String::new(), "f: line 1: there are no segments"),
        (ron.replace("version: 1", "version: 2, wings: 2"), "f: line 2: this file is from a newer"),
        (ron.replace("tempo: 120", "tempo: 0"), "f: line 3: the tempo is 0"),
        (ron.replace("parent: 1", "parent: 2"), "f: line 7: the parent must be from 0 to 1"),
        (ron.replace("length: 40", "lenght: 40"), "f: line 6: there is no key \"lenght\""),
        (ron.replace("128, ", ""), "f: line 11: there are 3 angles for 4 segments"),
        (ron.replace("frame: 1", "frame: 17"), "f: line 11: frame: expected a whole number"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_version_1_file_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/frozen/figure-v1.ron");
    let figure = Machine::unattended().figure(path).unwrap();
    assert_eq!(figure.segments()[2], Segment::new(Some(1), -12.5, "the \"ball\""));
    assert_eq!(figure.joints(0).unwrap(), [[0.0, 0.0], [0.0, -40.0], [0.0, -52.5], [20.0, 0.0]]);
    assert_eq!(figure.frame(2), Some(&Pose::new(vec![64.0, -64.0, 128.0, 0.5], [5.0, -20.25])));
    assert_eq!((figure.frame(1), figure.tempo()), (None, 90.0));
}

fn any_figure() -> impl Strategy<Value = Figure> {
    let number =
        || prop_oneof![-1e5..1e5_f32, -1e-30..1e-30_f32, (-300..300).prop_map(|n| n as f32)];
    let name = prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter);
    let rows = prop::collection::vec((any::<usize>(), number(), name), 1..12);
    let figures = rows.prop_flat_map(move |rows| {
        let pose = (prop::collection::vec(number(), rows.len()), [number(), number()]);
        let pose = pose.prop_map(|(angles, shift)| Pose::new(angles, shift));
        (Just(rows), prop::collection::vec(prop::option::of(pose), 1..=16), 30.0..480.0_f32)
    });
    figures.prop_filter_map("a frame must be in use", |(rows, frames, tempo)| {
        let rows = rows.into_iter().enumerate();
        let segments =
            rows.map(|(index, row)| Segment::new(row.0.checked_rem(index), row.1, row.2));
        Figure::new(segments.collect(), frames, tempo).ok()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn save_then_load_is_exact(figure in any_figure()) {
        prop_assert_eq!(read(stored::spell(&figure).as_bytes()), Ok(figure));
    }
}

/// The editor on a file, with a person at it and a shelf beside the file.
struct Sitting {
    machine: Machine,
    run: Run,
}

fn attended(file: &Path) -> Machine {
    let mut machine = Machine::unattended();
    machine.attended = true;
    machine.workbench.shelf_folder =
        file.ancestors().skip(1).find(|up| up.is_dir()).map(|up| up.join("shelf"));
    machine
}

impl Sitting {
    fn new(file: &Path) -> Self {
        let (scene, mut values) = (stage::find_scene("blitzman").unwrap(), Values::default());
        for (key, value) in [("mode", "edit"), ("figure", file.to_str().unwrap())] {
            values.set(Values::find(&(scene.settings)(), key).unwrap(), value).unwrap();
        }
        let (mut machine, view) = (attended(file), View::exact(640, 360));
        let run = Run::new(scene, Start { seed: 0, view, values }, true, &mut machine).unwrap();
        Self { machine, run }
    }

    /// Presses keys such as `a` and `ctrl+s`, each for half a second.
    fn press(mut self, chords: &str) -> Self {
        for chord in chords.split(' ') {
            let keys = || chord.split('+').map(|name| Key::new(name).unwrap());
            keys()
                .map(Event::KeyDown)
                .chain(keys().map(Event::KeyUp))
                .for_each(|event| self.run.feed(event));
            (0..30).for_each(|_| self.run.step(&mut self.machine));
        }
        self
    }

    fn segments(&self) -> usize {
        self.run.scene().state(false)["joints"].as_array().unwrap().len()
    }
}

fn segments_in(file: &Path) -> usize {
    read(&fs::read(file).unwrap()).unwrap().segments().len()
}

#[test]
fn a_table_is_never_overwritten_and_neither_is_its_neighbour() {
    let folder = tempfile::tempdir().unwrap();
    let [table, taken, saved] = ["g.txt", "g.ron", "g-2.ron"].map(|name| folder.path().join(name));
    fs::write(&table, TABLE).unwrap();
    fs::write(&taken, TABLE).unwrap();
    Sitting::new(&table).press("a ctrl+s a ctrl+s");
    Sitting::new(&taken).press("ctrl+s");
    assert_eq!([table, taken].map(|path| fs::read_to_string(path).unwrap()), [TABLE; 2]);
    assert_eq!([saved, folder.path().join("g-3.ron")].map(|path| segments_in(&path)), [6, 4]);
}

#[test]
fn unsaved_work_is_offered_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("g.ron");
    fs::write(&file, stored::spell(&gibbet())).unwrap();
    // No sitting here is finished: each ends as a killed process does.
    Sitting::new(&file).press("a a");
    assert_eq!(Sitting::new(&file).press("a").segments(), 5);
    assert_eq!(Sitting::new(&file).press("r").segments(), 5);
    assert_eq!(Sitting::new(&file).press("r ctrl+s").segments(), 5);
    assert_eq!(Sitting::new(&file).press("r ctrl+s").segments(), 6, "the older work was kept too");
    assert_eq!(fs::read_dir(folder.path().join("shelf")).unwrap().count(), 0);
}

#[test]
fn work_survives_a_failed_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().canonicalize().unwrap().join("missing").join("new.ron");
    let mut sitting = Sitting::new(&file).press("a ctrl+s");
    assert!(sitting.machine.take_warnings()[0].to_string().starts_with("not saved: cannot write"));
    assert_eq!(Sitting::new(&file).press("r").segments(), sitting.segments());
}

#[test]
fn a_sitting_replays_after_it_has_overwritten_its_file_and_the_replay_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [file, tape] = ["g.ron", "tape.ron"].map(|name| folder.path().join(name));
    fs::write(&file, stored::spell(&gibbet())).unwrap();
    Sitting::new(&file).press("a");
    let sitting = Sitting::new(&file).press("r a right . ctrl+s space");
    Recording::write(&tape, &sitting.run, &sitting.machine).unwrap();
    Sitting::new(&file).press("a ctrl+s");
    let replay =
        Recording::read(&tape).unwrap().replay(&mut Machine::unattended(), |_| ()).unwrap();
    assert_eq!(replay.scene().hash(), sitting.run.scene().hash());
    assert_eq!(segments_in(&file), 7);
}

const SAVER: &str = "IDLEWILD_TEST_SAVE_FOR_EVER";

#[test]
fn a_kill_at_any_moment_of_a_save_leaves_a_whole_file() {
    let chain = |length| {
        let rows: Vec<_> =
            (0..300).map(|row| (usize::from(row < 299), 1.0, length, "link")).collect();
        Figure::from_table(&rows).unwrap()
    };
    let figures = [chain(1.0), chain(22.5)];
    if let Ok(file) = std::env::var(SAVER) {
        let mut machine = Machine::unattended();
        machine.begin_editing(Original::File(&file)).unwrap();
        for figure in figures.iter().cycle().take(100_000) {
            machine.save_figure(figure).unwrap();
            println!("saved");
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("chain.ron");
    for round in 0..20 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver
            .args(["--nocapture", "a_kill_at_any_moment"])
            .env(SAVER, &file)
            .stdout(Stdio::piped());
        let mut saver = saver.spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(Duration::from_micros(170 * round));
        saver.kill().unwrap();
        saver.wait().unwrap();
        assert!(figures.contains(&read(&fs::read(&file).unwrap()).unwrap()));
    }
}
