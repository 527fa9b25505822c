use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use formats::figures::{parse, to_text};
use raster::View;
use skeleton_tree::Figure;
use stage::outside::{FigureSource, Figures};
use stage::{Event, Key, Run, Start, Values};

use crate::{Machine, RecordingFile};

const TABLE: &str = "2,0,0\n1,-64,40\n0,128,-12\n0,0,20\n";

fn read(file: &Path) -> Figure {
    parse("f", &fs::read_to_string(file).unwrap()).unwrap().to_figure().unwrap()
}

/// The editor on a file, with a person at it and its unsaved work beside the file.
struct Editor {
    machine: Machine,
    run: Run,
}

fn attended(file: &Path) -> Machine {
    let mut machine = Machine::unattended();
    machine.attended = true;
    machine.edited.unsaved_folder =
        file.ancestors().skip(1).find(|up| up.is_dir()).map(|up| up.join("unsaved"));
    machine
}

impl Editor {
    fn new(file: &Path) -> Self {
        Self::start(file, "classic").unwrap()
    }

    fn studio(file: &Path) -> Self {
        Self::start(file, "studio").unwrap()
    }

    fn start(file: &Path, editor: &str) -> Result<Self, crate::Error> {
        let (scene, mut values) = (stage::find_scene("blitzman").unwrap(), Values::default());
        for (key, value) in
            [("mode", "edit"), ("editor", editor), ("figure", file.to_str().unwrap())]
        {
            values.set(Values::find(&scene.settings(), key).unwrap(), value).unwrap();
        }
        let (mut machine, view) = (attended(file), View::full(640, 360));
        let run = Run::new(scene, Start { seed: 0, view, values }, true, &mut machine)?;
        Ok(Self { machine, run })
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

    /// Types a name, and presses Enter.
    fn enter(self, name: &str) -> Self {
        name.chars().fold(self, |editor, letter| editor.press(&letter.to_string())).press("enter")
    }

    fn segments(&self) -> usize {
        self.run.scene().state(false)["joints"].as_array().unwrap().len()
    }
}

fn segments_in(file: &Path) -> usize {
    read(file).segments().len()
}

#[test]
fn a_table_is_never_overwritten_and_neither_is_its_neighbour() {
    let folder = tempfile::tempdir().unwrap();
    let [table, taken, saved] = ["g.txt", "g.ron", "g-2.ron"].map(|name| folder.path().join(name));
    fs::write(&table, TABLE).unwrap();
    fs::write(&taken, TABLE).unwrap();
    Editor::new(&table).press("a ctrl+s a ctrl+s");
    Editor::new(&taken).press("ctrl+s");
    assert_eq!([table, taken].map(|path| fs::read_to_string(path).unwrap()), [TABLE; 2]);
    assert_eq!([saved, folder.path().join("g-3.ron")].map(|path| segments_in(&path)), [6, 4]);
}

#[test]
fn unsaved_work_is_offered_until_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("g.ron");
    fs::write(&file, to_text(&parse("f", TABLE).unwrap())).unwrap();
    // No editor here is finished: each ends as a killed process does.
    Editor::new(&file).press("a a");
    assert_eq!(Editor::new(&file).press("a").segments(), 5);
    assert_eq!(Editor::new(&file).press("r").segments(), 5);
    assert_eq!(Editor::new(&file).press("r ctrl+s").segments(), 5);
    assert_eq!(Editor::new(&file).press("r ctrl+s").segments(), 6, "the older work was kept too");
    assert_eq!(fs::read_dir(folder.path().join("unsaved")).unwrap().count(), 0);
}

#[test]
fn work_survives_a_failed_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().canonicalize().unwrap().join("missing").join("new.ron");
    let mut editor = Editor::new(&file).press("a ctrl+s");
    assert!(editor.machine.take_warnings()[0].to_string().starts_with("not saved: cannot write"));
    assert_eq!(Editor::new(&file).press("r").segments(), editor.segments());
}

#[test]
fn an_edit_replays_after_it_has_overwritten_its_file_and_the_replay_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [file, tape] = ["g.ron", "tape.ron"].map(|name| folder.path().join(name));
    fs::write(&file, to_text(&parse("f", TABLE).unwrap())).unwrap();
    Editor::new(&file).press("a");
    let editor = Editor::new(&file).press("r a right . ctrl+s space");
    RecordingFile::write(&tape, &editor.run, &editor.machine, Vec::new()).unwrap();
    Editor::new(&file).press("a ctrl+s");
    let replay =
        RecordingFile::read(&tape).unwrap().replay(&mut Machine::unattended(), |_| ()).unwrap();
    assert_eq!(replay.scene().hash(), editor.run.scene().hash());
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
        machine.begin_editing(FigureSource::File(&file)).unwrap();
        for figure in figures.iter().cycle().take(100_000) {
            machine.save_figure(&figure.clone().into()).unwrap();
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
        assert!(figures.contains(&read(&file)));
    }
}

#[test]
fn two_editors_on_one_file_both_keep_their_version() {
    for is_new in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let [file, beside] = ["mine.ron", "mine-2.ron"].map(|name| folder.path().join(name));
        if !is_new {
            Editor::new(&file).press("ctrl+s");
        }
        let (first, second) = (Editor::new(&file), Editor::new(&file));
        let start = first.segments();
        let (first, mut second) = (first.press("a ctrl+s"), second.press("a a a ctrl+s"));
        assert_eq!([&file, &beside].map(|it| segments_in(it) - start), [1, 3]);
        let warnings = second.machine.take_warnings();
        assert!(matches!(&warnings[..], [only] if only.to_string().contains("mine-2.ron")));

        // From then on each has a file of its own.
        let mut editors = [first.press("a ctrl+s"), second.press("a ctrl+s")];
        assert_eq!([&file, &beside].map(|it| segments_in(it) - start), [2, 4]);
        assert!(editors.iter_mut().all(|editor| editor.machine.take_warnings().is_empty()));
    }
}

#[test]
fn the_studio_saves_as_and_opens_in_any_folder_and_replaces_only_a_figure_when_told() {
    let folder = tempfile::tempdir().unwrap();
    let [first, table, inner] =
        ["a.ron", "table.ron", "in/b.ron"].map(|name| folder.path().join(name));
    fs::write(&table, TABLE).unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    let editor = Editor::studio(&first).press("ctrl+s a shift+s down down enter").enter("b");
    let editor = editor.press("a ctrl+s a shift+s").enter("../a");
    assert_eq!([&first, &inner].map(|it| segments_in(it)), [17, 19]);
    let editor = editor.press("enter shift+s").enter("table").press("enter escape");
    assert_eq!((segments_in(&first), &*fs::read_to_string(&table).unwrap()), (20, TABLE));

    let editor = editor.press("ctrl+o").enter("missing.ron").press("escape a ctrl+s");
    assert_eq!(segments_in(&first), 21);
    editor.press("ctrl+o").enter("in/b.ron").press("a a a a ctrl+s");
    assert_eq!([&first, &inner].map(|it| segments_in(it)), [21, 23]);
    assert_eq!(fs::read_dir(folder.path().join("unsaved")).unwrap().count(), 0);
}

#[test]
fn work_that_only_the_studio_can_hold_is_left_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("g.ron");
    Editor::studio(&file).press("ctrl+s a 3");
    assert_eq!(Editor::new(&file).press("r").segments(), 17);
    assert_eq!(Editor::studio(&file).press("r ctrl+s").segments(), 18);
    let refusal = Editor::start(&file, "classic").err().unwrap().to_string();
    assert!(refusal.ends_with("add --set editor=studio"), "{refusal}");
}

#[test]
fn a_replay_that_has_gone_on_to_another_figure_does_not_save_it_over_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let [file, tape] = ["g.ron", "tape.ron"].map(|name| folder.path().join(name));
    fs::write(&file, to_text(&parse("f", TABLE).unwrap())).unwrap();
    let editor = Editor::studio(&file).press("shift+n down down enter a");
    RecordingFile::write(&tape, &editor.run, &editor.machine, Vec::new()).unwrap();
    let mut machine = Machine::unattended();
    let run = RecordingFile::read(&tape).unwrap().replay(&mut machine, |_| ()).unwrap();
    Editor { machine, run }.press("ctrl+s enter");
    assert_eq!([file, folder.path().join("horse.ron")].map(|it| segments_in(&it)), [4, 13]);
}

#[test]
fn an_export_goes_beside_the_figure_and_asks_before_it_replaces_one() {
    let folder = tempfile::tempdir().unwrap();
    let [file, film] = ["g.ron", "g.gif"].map(|name| folder.path().join(name));
    fs::write(&film, "mine").unwrap();
    let editor = Editor::studio(&file).press("ctrl+e down left left left enter");
    assert_eq!(fs::read(&film).unwrap(), b"mine");
    editor.press("enter");
    assert_eq!(image::image_dimensions(&film).unwrap().1, 64);
}

#[test]
fn work_that_began_blank_is_pointed_out_and_offered_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("g.ron");
    assert!(!Editor::studio(&file).machine.has_unsaved("untitled"));
    Editor::studio(&file).press("shift+n enter a a");
    let mut editor = Editor::studio(&file);
    assert!(editor.machine.has_unsaved("untitled"));
    assert_eq!(editor.press("shift+n enter r").segments(), 3);
}
