use std::io::Read;
use std::process::Stdio;

use crate::Desk;

#[test]
fn a_slip_gets_the_nearest_name_or_the_range() {
    let desk = Desk::new();
    desk.refuses("run bgus", &["bgus", "\"bugs\""]);
    desk.refuses("run bugs --set sustenence=3", &["sustenence", "\"sustenance\""]);
    desk.refuses("run bugs --set red=201", &["red", "0 to 200"]);
    desk.refuses("run bugs --set after=stop", &["restart, blank"]);
    desk.refuses("run bugs --set red", &["KEY=VALUE"]);
    desk.refuses("run bugs --size 0x5", &["1 to 16384"]);
    desk.refuses("run bugs --size 16384x16384", &["at most"]);
    desk.refuses("run", &["bugs"]);
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let desk = Desk::new();
    desk.refuses("run bugs --set picture=gone.png", &["gone.png", "no such file"]);
    desk.write("words.png", "hello");
    desk.refuses("run bugs --set picture=words.png", &["words.png", "not a PNG"]);
    desk.write("s.ron", "(\n  bugs: (\n    gren: 5,\n  ),\n)");
    desk.refuses("run bugs --config s.ron", &["s.ron: line 3", "\"green\""]);
    desk.write("i.ron", "[\n(0, KeyDown(\"w\")),\n(1, KeyDown(\"spcae\")),\n]");
    desk.refuses("run bugs --input i.ron", &["i.ron: line 3", "\"space\""]);
}

#[test]
fn a_file_that_cannot_be_written_ends_with_status_1_and_leaves_nothing() {
    let desk = Desk::new();
    let output = desk.output("run bugs --size 8x8 --png nowhere/out.png");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("nowhere"));
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in ["run bugs --trace 1", "export bugs --out -"] {
        let desk = Desk::new();
        let mut command = desk.command(&format!("{arguments} --size 32x32 --ticks 999999999"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_commands_usage_names_the_program() {
    let help = Desk::new().output("run -h").stdout;
    assert!(String::from_utf8_lossy(&help).contains("Usage: idlewild-harness run [OPTIONS]"));
}
