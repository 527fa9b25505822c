use std::io::Read;
use std::process::Stdio;

use crate::TestHome;

#[test]
fn a_slip_gets_the_nearest_name_or_the_range() {
    let home = TestHome::new();
    home.refuses("run bgus", &["bgus", "\"bugs\""]);
    home.refuses("run bugs --set sustenence=3", &["sustenence", "\"sustenance\""]);
    home.refuses("run bugs --set red=201", &["red", "0 to 200"]);
    home.refuses("run bugs --set after=stop", &["restart, blank"]);
    home.refuses("run bugs --set red", &["KEY=VALUE"]);
    home.refuses("run bugs --size 0x5", &["1 to 16384"]);
    home.refuses("run bugs --size 16384x16384", &["at most"]);
    home.refuses("run", &["bugs"]);
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let home = TestHome::new();
    home.refuses("run bugs --set picture=gone.png", &["gone.png", "no such file"]);
    home.write("words.png", "hello");
    home.refuses("run bugs --set picture=words.png", &["words.png", "not a PNG"]);
    home.write("s.ron", "(\n  bugs: (\n    gren: 5,\n  ),\n)");
    home.refuses("run bugs --config s.ron", &["s.ron: line 3", "\"green\""]);
    home.write("i.ron", "[\n(0, KeyDown(\"w\")),\n(1, KeyDown(\"spcae\")),\n]");
    home.refuses("run bugs --input i.ron", &["i.ron: line 3", "\"space\""]);
}

#[test]
fn a_file_that_cannot_be_written_ends_with_status_1_and_leaves_nothing() {
    let home = TestHome::new();
    let output = home.output("run bugs --size 8x8 --png nowhere/out.png");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("nowhere"));
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["run bugs --trace 1", "export bugs --out -"] {
        let home = TestHome::new();
        let mut command = home.command(&format!("{arguments} --size 32x32 --ticks 999999999"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_commands_usage_names_the_program() {
    let help = TestHome::new().output("run -h").stdout;
    assert!(String::from_utf8_lossy(&help).contains("Usage: idlewild-harness run [OPTIONS]"));
}

#[test]
fn a_mistake_echoes_no_control_character_and_a_doubtful_number_gets_a_warning() {
    let home = TestHome::new();
    for typed in ["--seed \x1b[2J\x07", "--ticks 1\x1b[2J", "--\x1b[2J"] {
        let message = home.output(&format!("run bugs {typed}")).stderr;
        assert!(!message.contains(&0x1b) && !message.contains(&7), "{}", message.escape_ascii());
        assert!(
            String::from_utf8_lossy(&message).contains("\\u{1b}"),
            "{}",
            message.escape_ascii()
        );
    }
    let output = home.output("run escapist --ticks 0 --set runners=20.000");
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains("warning: runners: 20.000 is taken for 20")
    );
}

#[test]
fn a_report_has_its_seed_as_text_too() {
    let report = TestHome::new().report("run bugs --size 8x8 --ticks 0 --seed -1");
    assert_eq!(report["seed_text"], u64::MAX.to_string());
}
