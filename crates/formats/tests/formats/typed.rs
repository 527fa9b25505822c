//! Settings and inputs, as people really type and save them.

use formats::notation::{self, Document};
use formats::{inputs, settings, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stage::{Cue, Error, Event, Key};

fn document(bytes: impl AsRef<[u8]>) -> Result<Document, Error> {
    Document::new("f.ron", &text::decode(bytes.as_ref(), "f.ron")?)
}

/// The playlist, the general settings and those of bugs, on one line.
fn settings(bytes: impl AsRef<[u8]>) -> Result<String, Error> {
    let document = settings::document("f.ron", &text::decode(bytes.as_ref(), "f.ron")?)?;
    let read = settings::parse(&document, &|path| path.replace('\\', "/"), &mut Err)?;
    let bugs = read.values(stage::find_scene("bugs")?);
    let values =
        read.general.iter().chain(bugs.iter()).map(|(key, value)| format!("{key}={value}"));
    let scenes = read.playlist.iter().map(|scene| scene.name.into());
    let doubts = read.doubts.iter().map(Error::to_string);
    Ok(scenes.chain(values).chain(doubts).collect::<Vec<_>>().join(" "))
}

fn cues(bytes: impl AsRef<[u8]>) -> Result<Vec<Cue>, Error> {
    inputs::parse(&document(bytes)?)
}

const CLEAN: &str = "(\nscene: \"bugs\",\ncycle: 2.0,\nbugs: (after: \"blank\", picture: \"/é/new tree.png\", red: 40)\n)";

#[test]
fn every_way_of_saving_a_file_means_the_same() {
    let expected = "bugs cycle=2 after=blank picture=/é/new tree.png red=40";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{CLEAN}");
    let variants: [Vec<u8>; 12] = [
        CLEAN.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', " // it's \"odd\" (\r").into(),
        CLEAN.replace(": ", ":\u{a0}/* a /* b */ \" */ ").replace("40)", "40.0,),").into(),
        CLEAN
            .replace("\"blank\"", "BLANK")
            .replace("\"bugs\"", "[Bugs]")
            .replace("2.0", "2")
            .into(),
        CLEAN.replace('/', "\\").into(),
        CLEAN.replace('/', "\\\\").into(),
        format!(
            "// top\n\n{}// end",
            CLEAN.replace("\"/é/new tree.png\"", r#"r"\é\new tree.png""#)
        )
        .into(),
    ];
    for variant in variants {
        assert_eq!(
            settings(&variant).as_deref(),
            Ok(expected),
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_file_with_nothing_in_it_sets_nothing() {
    for empty in ["", "\n", "// later", "()", "(version: 1, scene: [], bugs: ())"] {
        assert_eq!(settings(empty).as_deref(), Ok(""), "{empty:?}");
    }
}

#[test]
fn an_everyday_slip_gives_the_clean_result() {
    for (typed, clean) in [
        ("(cycle: 2,5)", "cycle=2.5"),
        ("cycle = 3", "cycle=3"),
        ("# mine\n(cycle: 3) # too", "cycle=3"),
        ("cycle: 3\nfps: 20; scene: bugs, cave", "bugs cave cycle=3 fps=20"),
        ("(cycle: 3 fps: 20))\nblank_after: 1 // more", "blank_after=1 cycle=3 fps=20"),
        ("(bugs: (after: blank)", "after=blank"),
        ("(bugs.after: blank, bugs.red: 1, bugs: (blue: 2))", "after=blank blue=2 red=1"),
        ("[bugs]\nscouts = 10%\nmax-bugs = 20,000", "max_bugs=20000 scouts=10"),
        ("(bugs: (picture: ~/My Pictures (old), red: 1))", "picture=~/My Pictures (old) red=1"),
        ("(bugs: (picture: C:\\new\\a.png))", "picture=C:/new/a.png"),
        ("(scene: ['bugs', “cave”], bugs: (picture: 'a, b'))", "bugs cave picture=a, b"),
        ("{\"fps\": 20, \"bugs\": {\"red\": 1}}", "fps=20 red=1"),
        (
            "Settings(fps: Some(30), bugs: Bugs(red: 0x1e, blue: 30u32, cell: None))",
            "fps=30 blue=30 cell=auto red=30",
        ),
        ("(bugs: (max_bugs: 1.000.000, speed: 1.500))", "max_bugs=1000000 speed=1.5"),
        (
            "(bugs: (max_bugs: 20.000))",
            "max_bugs=20 f.ron: line 1: max_bugs: 20.000 is taken for 20; type 20000 if you meant that",
        ),
    ] {
        assert_eq!(settings(typed).as_deref(), Ok(clean), "{typed}");
    }
    let colour = settings::document("f.ron", "(climber: (shirt: #D94f30))").unwrap();
    let read = settings::parse(&colour, &str::to_owned, &mut Err).unwrap();
    assert_eq!(read.values(stage::find_scene("climber").unwrap()).get("shirt"), Some("#d94f30"));
}

#[test]
fn anything_doubtful_gets_its_line_and_cause() {
    let deep = format!("(\nbugs: {}", "(".repeat(100_000));
    for (typed, cause) in [
        ("(bugs: (red: 1,\nRed: 2))", "twice"),
        ("(bugs: (red: 1),\nbugs: (blue: 2))", "twice"),
        ("(\nred: 1)", "bugs: (red: ...)"),
        ("(\nbgs: ())", "\"bugs\""),
        ("(\nscene: \"bug\")", "\"bugs\""),
        ("(wings: 2,\nversion: 2)", "newer"),
        ("(bugs: (\nred: (1, 2)))", "one value"),
        ("(bugs: (\nred: 0.5))", "whole number"),
        ("(bugs: (\nred: æ1))", "whole number"),
        ("(cycle: 1\nfps 2)", "a colon"),
        ("(\ncycle: 1,500)", "type 1500 or 1.500"),
        ("(\ncycle: 10%)", "expected a number"),
        ("(\ncycle: )", "no value"),
        ("bugs.red: 1\nbugs: (red: 2)", "twice"),
        ("\nbugs:\n  red: 2", "go in brackets"),
        ("(bugs: (\npicture: \"a.png))\n\n", "never closed"),
        ("(\n\0\0\0\0", "NUL"),
        (&deep, "expected a setting"),
    ] {
        let message = settings(typed).unwrap_err().to_string();
        assert!(
            message.starts_with("f.ron: line 2: ") && message.contains(cause),
            "{cause}: {message}"
        );
    }
}

#[test]
fn inputs_come_in_order_of_tick() {
    let key = Key::new("w").unwrap();
    assert_eq!(
        cues(
            "[(9.0, Resize(0, 600.0)), (2, KeyDown(\"W\")), /* then */ (2, PointerMove(1, 2.5)),]"
        ),
        Ok(vec![
            (2, Event::KeyDown(key)),
            (2, Event::PointerMove(1.0, 2.5)),
            (9, Event::Resize(1, 600))
        ])
    );
    for wrong in
        ["(1, Jump)", "(-1, PointerUp)", "(1, Resize(99999, 1))", "(1, PointerMove(NaN, 1))", "7"]
    {
        let message = cues(format!("[\n(0, PointerUp),\n{wrong}\n]")).unwrap_err().to_string();
        assert!(message.starts_with("f.ron: line 3: "), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn quoted_text_reads_back_exactly(text in "(\\\\|\"|'|u\\{|\r|\n|\t|n|//|\\x00|“|.){0,20}") {
        let document = document(format!("(key: {})", notation::quote(&text))).unwrap();
        prop_assert_eq!(document.root().unwrap().entries().unwrap()[0].1.word().unwrap(), text);
    }
}
