//! What users of other terminal programs have reported.

use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::rig::{KITTY, PLAIN, PROGRAM, Rig, SILENT};

const LEAVES: &str = "\x1b[?1049l";

#[test]
fn keys_that_quit_restore_the_terminal() {
    for key in ["\x1b", "\x03", "\x1c", "\x1b[27u", "\x1b[99;5u"] {
        let mut rig = Rig::new("bugs --graphics blocks", KITTY);
        rig.until_drawn();
        rig.send(key);
        assert_eq!(rig.end(), Some(0), "{key:?}");
        rig.assert_restored();
        assert_eq!(rig.left_for_the_shell(), "");
    }
}

#[test]
fn signals_in_mid_frame_restore_the_terminal_and_keep_the_recording() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let mut rig = Rig::new("bugs --graphics blocks --save run.ron", KITTY);
        rig.until_sent("▄");
        rig.signal(signal);
        assert_eq!(rig.end(), Some(0), "{signal:?}");
        rig.assert_restored();
        assert!(rig.home.path().join("run.ron").exists());
    }
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build can be asked to panic")]
fn a_panic_in_mid_frame_restores_the_terminal_and_is_readable() {
    let mut rig = Rig::new("IDLEWILD_TEST_PANIC=1 bugs --graphics blocks --save run.ron", KITTY);
    rig.until_drawn();
    rig.send("?");
    assert_eq!(rig.end(), Some(1));
    rig.assert_restored();
    assert!(rig.text().lines().any(|line| line == "a test asked for this panic"), "{}", rig.text());
    assert!(rig.home.path().join("run.ron").exists());
}

#[test]
fn ctrl_z_gives_a_usable_shell_and_fg_a_full_redraw() {
    let mut rig = Rig::running("/bin/sh", "PS1=ready> -i", PLAIN);
    rig.until_shown("ready>");
    rig.send(&format!("'{PROGRAM}' bugs\n"));
    rig.until_drawn();
    // Paused, so that only a full redraw can fill the screen again.
    rig.send("p");
    rig.until_shown("Paused");
    rig.send("\x1a");
    rig.until("a second prompt", |rig| rig.text().matches("ready>").count() == 2);
    assert!(!rig.screen().alternate_screen() && !rig.screen().hide_cursor());
    rig.send("echo $((6 * 7))\n");
    rig.until_shown("\n42\n");
    rig.send("fg\n");
    rig.until_drawn();
    rig.send("\x03");
    rig.until("a last prompt", |rig| rig.text().matches("ready>").count() == 4);
    rig.send("exit\n");
    assert_eq!(rig.end(), Some(0));
    rig.assert_restored();
}

#[test]
fn ctrl_z_with_no_shell_to_go_back_to_carries_on() {
    let mut rig = Rig::new("bugs", PLAIN);
    rig.until_drawn();
    rig.send("\x1a");
    rig.until_sent(LEAVES);
    rig.until_drawn();
}

#[test]
fn it_ends_when_the_terminal_goes_away_even_while_it_rests() {
    for keys in ["?", "p?"] {
        let mut rig = Rig::new("bugs --save run.ron", PLAIN);
        rig.until_drawn();
        rig.send(keys);
        rig.until_shown("Hungry Bugs");
        rig.pty = None;
        assert_eq!(rig.end(), Some(0));
        assert!(rig.home.path().join("run.ron").exists());
    }
}

#[test]
fn it_recovers_from_one_cell_and_from_none() {
    let mut rig = Rig::new("bugs", PLAIN);
    for (columns, rows) in [(1, 1), (70, 20), (0, 0), (90, 30)] {
        rig.until_drawn();
        rig.resize(columns, rows);
    }
    rig.until_drawn();
}

#[test]
fn no_answer_does_not_hold_up_the_start_or_the_end() {
    let mut rig = Rig::new("bugs", SILENT);
    rig.until_drawn();
    rig.send("\x1b");
    assert_eq!(rig.end(), Some(0));
    rig.assert_restored();
}

#[test]
fn late_answers_in_pieces_are_no_keys_and_still_count() {
    // A saver ends at any key.
    let mut rig = Rig::new("bugs --saver", SILENT);
    rig.until_drawn();
    let (receipt, rest) = KITTY.split_first().unwrap();
    rig.send(receipt.1);
    for character in rest.iter().flat_map(|pair| pair.1.chars()) {
        rig.send(&character.to_string());
        rig.pump();
    }
    rig.answers = KITTY;
    rig.send(receipt.1);
    rig.until_sent("\x1b_Ga=T");
    assert_eq!(rig.status(), None);
}

#[test]
fn an_answer_that_comes_after_quitting_is_not_left_for_the_shell() {
    let mut rig = Rig::new("bugs", &PLAIN[..1]);
    rig.until_drawn();
    rig.send("\x03");
    rig.until_sent(LEAVES);
    for piece in ["\x1b", "[?62;", "22c"] {
        rig.pump();
        rig.send(piece);
    }
    assert_eq!(rig.end(), Some(0));
    assert_eq!(rig.left_for_the_shell(), "");
    assert_eq!(rig.text(), "", "nor was it echoed");
}

/// The parameters of every colour code that was sent.
fn colour_codes(rig: &Rig) -> BTreeSet<String> {
    let output = String::from_utf8_lossy(&rig.output);
    let code = |sequence: &str| {
        let end = sequence.find(|c: char| c.is_ascii_alphabetic())?;
        (end > 0 && sequence[end..].starts_with('m')).then(|| sequence[..end].to_owned())
    };
    output.split("\x1b[").filter_map(code).collect()
}

#[test]
fn only_colours_that_the_terminal_has_are_sent() {
    for (term, is_allowed) in [
        (
            "xterm-256color",
            (|code| matches!(code, [38 | 48, 5, _] | [38, 5, _, 48, 5, _])) as fn(&[u8]) -> bool,
        ),
        ("linux", |code| code.iter().all(|n| matches!(n, 30..=37 | 40..=47 | 90..=97 | 100..=107))),
    ] {
        let mut rig = Rig::new(&format!("TERM={term} COLORTERM= bugs --seed 1"), PLAIN);
        rig.until_drawn();
        let codes = colour_codes(&rig);
        assert!(codes.len() > 1, "{term}: {codes:?}");
        for code in codes {
            let numbers: Vec<u8> = code.split(';').map(|number| number.parse().unwrap()).collect();
            assert!(is_allowed(&numbers), "{term}: {code}");
        }
    }
}

#[test]
fn without_colour_characters_carry_the_picture() {
    for (line, is_ascii) in [
        ("NO_COLOR=1 bugs", false),
        ("NO_COLOR=1 LC_ALL=C bugs", true),
        ("bugs --graphics ascii", true),
    ] {
        let mut rig = Rig::new(&format!("{line} --seed 1"), KITTY);
        rig.until("light and shade", |rig| BTreeSet::from_iter(rig.text().chars()).len() > 5);
        rig.send("\x03");
        assert_eq!(rig.end(), Some(0));
        assert_eq!(colour_codes(&rig), BTreeSet::new(), "{line}");
        assert_eq!(rig.output.is_ascii(), is_ascii, "{line}");
    }
}

#[test]
fn without_unicode_colours_carry_the_picture() {
    let mut rig = Rig::new("LANG=de_DE.ISO-8859-1 bugs --seed 1", PLAIN);
    rig.until_drawn();
    assert!(rig.output.is_ascii());
    assert!(colour_codes(&rig).len() > 50);
}

#[test]
fn a_pipe_or_a_dumb_terminal_gets_one_line() {
    let piped = std::process::Command::new(PROGRAM).arg("bugs").env_clear().output().unwrap();
    assert_eq!((piped.status.code(), &piped.stdout[..]), (Some(2), &b""[..]));
    assert_eq!(piped.stderr, b"idlewild-term: the output is not a terminal\n");

    let mut rig = Rig::new("TERM=dumb bugs", PLAIN);
    assert_eq!(rig.end(), Some(2));
    assert_eq!(
        rig.output,
        b"idlewild-term: TERM is dumb: this terminal cannot move its cursor\r\n"
    );
}

#[test]
fn control_characters_in_names_are_shown_escaped() {
    const NAME: &str = "\x1b]0;x\x07\u{9b}";
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join(NAME);
    let line = format!("bugs --set picture={}", path.display());
    let mut refused = Rig::new(&line, PLAIN);
    assert_eq!(refused.end(), Some(2));

    let mut picture = png::Encoder::new(std::fs::File::create(&path).unwrap(), 1, 1);
    picture.set_color(png::ColorType::Rgb);
    picture.write_header().unwrap().write_image_data(&[200, 100, 50]).unwrap();
    let mut shown = Rig::new(&line, PLAIN);
    shown.until_drawn();
    shown.resize(120, 30);
    shown.send("?");
    shown.until_shown("]0;x");
    for rig in [refused, shown] {
        assert!(rig.has_sent("u{1b}]0;x") || rig.text().contains("\\u{1b}]0;x"));
        assert!(!rig.has_sent("\x1b]") && !rig.has_sent("\x07") && !rig.has_sent("\u{9b}"));
    }
}

#[test]
fn control_characters_in_a_figure_are_shown_escaped() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("\x1b]1\x07.ron");
    let segments = r#"(length: 0), (parent: 0, length: 50, name: "\u{1b}]2\u{7}")"#;
    std::fs::write(
        &path,
        format!("(segments: [{segments}], frames: [(frame: 1, angles: [0, 64])], version: 1)"),
    )
    .unwrap();
    let mut rig = Rig::new(&format!("edit {}", path.display()), PLAIN);
    rig.until_drawn();
    rig.resize(160, 40);
    rig.until_shown("\\u{1b}]1\\u{7}");
    // Down picks the next segment, whose name is then on the status line.
    rig.until("the segment's name", |rig| {
        rig.send("\x1b[B");
        rig.text().contains("\\u{1b}]2\\u{7}")
    });
    assert!(!rig.has_sent("\x1b]") && !rig.has_sent("\x07"));
}
