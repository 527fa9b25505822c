//! Arguments, graphics, keys and the mouse.

use crate::rig::{KITTY, PLAIN, PROGRAM, Rig, VT340};

#[test]
fn wrong_arguments_come_before_the_terminal_is_touched_or_checked() {
    for (line, complaint) in [
        ("bgus", "\"bugs\""),
        ("bugs --set sustenace=3", "\"sustenance\""),
        ("bugs --set picture=missing.png", "missing.png"),
        ("bugs --fps 0", "1..=240"),
        ("bugs --graphics sixl", "sixel"),
        ("bugs cave", "'cave'"),
        ("edit --saver", "--saver"),
    ] {
        let mut rig = Rig::new(&format!("NO_COLOR=1 {line}"), PLAIN);
        assert_eq!(rig.end(), Some(2), "{line}");
        assert!(rig.has_sent(complaint) && !rig.has_sent("\x1b"), "{line}: {}", rig.text());
        let piped = std::process::Command::new(PROGRAM).args(line.split(' ')).env_clear().output();
        assert!(String::from_utf8(piped.unwrap().stderr).unwrap().contains(complaint), "{line}");
    }
}

#[test]
fn a_saver_ends_at_any_key_but_not_at_a_change_of_focus() {
    for key in ["x", "\r", "\x1a", "\x1b[A", "\x1b[34~", "é"] {
        let mut rig = Rig::new("bugs --saver", PLAIN);
        rig.until_drawn();
        rig.send("\x1b[O\x1b[I");
        rig.resize(50, 12);
        rig.until_drawn();
        rig.send(key);
        assert_eq!(rig.end(), Some(0), "{key:?}");
        rig.assert_restored();
        assert_eq!(rig.left_for_the_shell(), "");
    }
}

#[test]
fn a_saver_goes_black_and_warns_only_once_the_screen_is_back() {
    let mut rig = Rig::new("bugs --saver --set picture=gone.png --set blank_after=0.005", PLAIN);
    rig.until_drawn();
    rig.until("black", |rig| {
        let is_black = |cell: &vt100::Cell| cell.bgcolor() == vt100::Color::Rgb(0, 0, 0);
        rig.text().trim().is_empty() && rig.screen().cell(8, 30).is_some_and(is_black)
    });
    assert!(!rig.has_sent("gone.png"));
    rig.send(" ");
    assert_eq!(rig.end(), Some(0));
    assert!(rig.text().contains("gone.png"), "{}", rig.text());
}

#[test]
fn kitty_gets_pixels_in_synchronized_updates_and_is_left_with_none() {
    let mut rig = Rig::new("bugs", KITTY);
    rig.until_sent("\x1b_Ga=T");
    rig.until_sent("\x1b\\\x1b[?2026l");
    rig.send("\x03");
    assert_eq!(rig.end(), Some(0));
    rig.assert_restored();
    let output = String::from_utf8_lossy(&rig.output);
    assert!(output.rfind("_Ga=T") < output.rfind("_Ga=d,d=A"));
}

#[test]
fn a_vt340_is_asked_for_more_colours_and_gets_its_own_back() {
    let mut rig = Rig::new("bugs --seed 1", VT340);
    rig.until_sent("#17;2;");
    rig.send("\x03");
    assert_eq!(rig.end(), Some(0));
    assert!(rig.has_sent("\x1b[?1;3;16S") && !rig.has_sent("?2026h"));
    assert_eq!(rig.left_for_the_shell(), "");
}

#[test]
fn tmux_without_passthrough_gets_blocks_and_a_reason() {
    let mut rig = Rig::new("TERM=tmux-256color bugs --graphics kitty", PLAIN);
    rig.until_drawn();
    rig.send("\x03");
    assert_eq!(rig.end(), Some(0));
    assert!(rig.has_sent("allow-passthrough") && !rig.has_sent("\x1b_G"));
}

#[test]
fn frames_are_dropped_while_the_terminal_is_behind_and_keys_still_act() {
    let mut rig = Rig::new("bugs --fps 240", PLAIN);
    rig.until_drawn();
    rig.answers = &[];
    rig.until("a pause in the frames", |rig| (0..20).all(|_| !rig.pump()));
    rig.send("\x03");
    rig.until_sent("\x1b[?1049l");
    assert!(!rig.has_sent("\x1b[2J"), "the screen is never cleared");
}

#[test]
fn a_recording_goes_on_where_it_ended() {
    let mut first = Rig::new("bugs --seed 987654321 --save run.ron", PLAIN);
    first.until_drawn();
    first.send("\x03");
    assert_eq!(first.end(), Some(0));
    let mut second =
        Rig::new(&format!("--load {}", first.home.path().join("run.ron").display()), PLAIN);
    second.until_drawn();
    second.resize(120, 30);
    second.send("?");
    second.until_shown("987654321");
}

/// Ends the program, and gives the recording that it was asked for, without white space.
fn recording(mut rig: Rig, quit: &str) -> String {
    rig.send(quit);
    assert_eq!(rig.end(), Some(0));
    rig.assert_restored();
    std::fs::read_to_string(rig.home.path().join("run.ron")).unwrap().split_whitespace().collect()
}

#[test]
fn the_editor_takes_the_mouse_and_ctrl_z_and_gives_the_mouse_back() {
    let mut rig = Rig::new("edit --set editor=classic --save run.ron", PLAIN);
    rig.until_sent("\x1b[?1006h");
    rig.send("\x1b[<0;21;10M\x1b[<32;26;10M\x1b[<0;26;10m\x1a");
    let recording = recording(rig, "\x11");
    let mut rest = recording.as_str();
    for part in ["begin_drag", "turn(", "end_drag", "undo", "pointer:Some((25.5,19.0))"] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {recording}")).1;
    }
}

#[test]
fn ctrl_c_in_the_editor_loses_no_work() {
    let mut rig = Rig::new("edit", PLAIN);
    rig.until_drawn();
    rig.send("a\x03");
    assert_eq!(rig.end(), Some(0));
    let mut again = Rig::new(&format!("HOME={} edit", rig.home.path().display()), PLAIN);
    again.until("an offer of the work", |rig| rig.text().to_lowercase().contains("restore"));
}

#[test]
fn keys_come_up_whether_or_not_the_terminal_says_so() {
    for (answers, typed) in [(PLAIN, "ws"), (KITTY, "\x1b[119u\x1b[119;1:3u")] {
        let mut rig = Rig::new("cave --graphics blocks --save run.ron", answers);
        rig.until_drawn();
        rig.send(typed);
        let recording = recording(rig, "\x03");
        let held = recording.split_once("held:[").and_then(|(_, rest)| rest.split_once(']'));
        assert!(recording.contains("forward:true"), "{recording}");
        assert!(held.is_some_and(|(keys, _)| !keys.contains("\"w\"")), "{recording}");
    }
}
