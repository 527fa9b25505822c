//! No output costs anyone a file.

use crate::TestHome;

#[test]
fn an_output_replaces_no_input_and_no_file_of_another_kind() {
    let home = TestHome::new();
    home.write("s.ron", "// Mine\n(cycle: 3)");
    home.write("in.ron", "[(1, KeyDown(\"a\"))]");
    home.write("table.txt", "1,0,0\n0,64,20\n");
    home.write("tune.wav", b"RIFF\0\0\0\0WAVE");
    for name in ["photos/a.png", "photos/b.png", "photo.jpg", "photo.gif"] {
        home.paint(name, [9, 90, 200]);
    }
    home.report("run cave --set length=30 --ticks 0 --obj cave.obj --save run.ron");
    for (arguments, file, cause) in [
        ("run bugs --config s.ron --save ./s.ron", "s.ron", "reads it"),
        ("run bugs --input in.ron --save in.ron", "in.ron", "reads it"),
        ("run bugs --set picture=photos/a.png --png photos/a.png", "photos/a.png", "reads it"),
        ("run bugs --set picture=photos --png photos/b.png", "photos/b.png", "reads it"),
        ("export bugs --set picture=photo.gif --out photo.gif", "photo.gif", "reads it"),
        (
            "run blitzman --set mode=edit --set figure=table.txt --save table.txt",
            "table.txt",
            "reads it",
        ),
        ("run cave --set model=cave.obj --obj cave.obj", "cave.obj", "reads it"),
        ("run cave --set model=cave.obj --obj cave", "cave.mtl", "reads it"),
        ("run cave --set model=cave.obj --png cave-1.png", "cave-1.png", "reads it"),
        ("run bugs --save s.ron", "s.ron", "settings"),
        ("run bugs --save in.ron", "in.ron", "inputs"),
        ("run bugs --save table.txt", "table.txt", "a figure"),
        ("run bugs --save cave.obj", "cave.obj", "a model"),
        ("run bugs --save tune.wav", "tune.wav", "other data"),
        ("run bugs --png photo.jpg", "photo.jpg", "another format"),
        ("run --load run.ron --png run.ron", "run.ron", "a recording"),
    ] {
        let before = home.read(file);
        home.refuses(&format!("{arguments} --ticks 2"), &[file, cause]);
        assert_eq!(home.read(file), before, "{arguments}");
    }
    home.refuses("run bugs --png both --save both", &["another output"]);
    home.refuses("run blitzman --set mode=edit --set figure=new.ron --save new.ron", &["reads it"]);
}

#[test]
fn an_output_replaces_its_own_kind_and_a_recording_can_be_extended() {
    let home = TestHome::new();
    let outputs = "--ticks 5 --save run.ron --png last.png --obj cave.obj --out film.gif";
    home.write("last.png", "");
    home.report(&format!("export cave --size 32x18 --set length=30 {outputs}"));
    home.report(&format!("export --load run.ron {outputs}"));
    assert_eq!(home.report("run --load run.ron --ticks 0")["tick"], 10);
}

#[test]
fn a_recording_gives_way_to_a_figure_that_was_saved_under_its_name() {
    let home = TestHome::new();
    home.write("in.ron", r#"[(1, KeyDown("ctrl")), (1, KeyDown("s"))]"#);
    let output =
        home.output("run blitzman --set mode=edit --input in.ron --ticks 5 --save man.ron");
    assert!(String::from_utf8_lossy(&output.stderr).contains("the recording is in man-2.ron"));
    home.report("run blitzman --set figure=man.ron --ticks 0");
    assert_eq!(home.report("run --load man-2.ron --ticks 0")["tick"], 5);
}
