//! Each recording in `fixtures/frozen/recordings` must reach its hash, and the state and picture
//! of its name in `fixtures/golden`. `cargo xtask bless` renews those two, and never the hash.

use std::fs;
use std::path::{Path, PathBuf};

use host::{Machine, RecordingFile, pictures};
use stage::{Json, Run};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures")
}

fn frozen_recordings() -> Vec<PathBuf> {
    let entries = fs::read_dir(fixtures().join("frozen/recordings")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
    paths.sort();
    paths
}

/// A value as RON, with a line for each part until the parts are short.
fn as_ron(value: &Json, indent: usize) -> String {
    let (brackets, parts): (_, Vec<_>) = match value {
        Json::Object(fields) => (
            "()",
            fields.iter().map(|(key, v)| format!("{key}: {}", as_ron(v, indent + 4))).collect(),
        ),
        Json::Array(items) => ("[]", items.iter().map(|item| as_ron(item, indent + 4)).collect()),
        Json::Null => return "None".into(),
        other => return other.to_string(),
    };
    let (open, close) = brackets.split_at(1);
    if indent > 0 && parts.iter().map(String::len).sum::<usize>() < 200 {
        return format!("{open}{}{close}", parts.join(", "));
    }
    let lines: String = parts.iter().map(|part| format!("{:indent$}    {part},\n", "")).collect();
    format!("{open}\n{lines}{:indent$}{close}", "")
}

fn readable_state(run: &Run) -> String {
    let full = as_ron(&run.scene().state(false), 0);
    (if full.len() < 16_000 { full } else { as_ron(&run.scene().state(true), 0) }) + "\n"
}

/// What differs between a run and its golden files.
fn differences(path: &Path, run: &Run) -> Vec<String> {
    let mut found = Vec::new();
    let expected = fs::read_to_string(path.with_extension("state.ron")).unwrap_or_default();
    let state = readable_state(run);
    if expected != state {
        let pairs = expected.lines().chain(std::iter::repeat("")).zip(state.lines());
        let lines = pairs.filter(|(old, new)| old != new).take(10);
        found.push(
            lines.fold("state:".into(), |all, (old, new)| format!("{all}\n  -{old}\n  +{new}")),
        );
    }
    let (expected, picture) =
        (pictures::read(&path.with_extension("png"), |size| size).ok(), run.picture().image);
    if expected.as_ref() != Some(&picture) {
        let stem = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path.file_name().unwrap());
        let [old, new] = ["expected.png", "actual.png"].map(|ending| stem.with_extension(ending));
        pictures::write_png(&new, &picture).unwrap();
        let changed = expected.map_or(picture.pixels().len(), |expected| {
            pictures::write_png(&old, &expected).unwrap();
            expected.pixels().iter().zip(picture.pixels()).filter(|(a, b)| a != b).count()
        });
        found.push(format!("{changed} pixels: compare {} with {}", old.display(), new.display()));
    }
    found
}

#[test]
fn every_golden_run_reaches_its_hash_state_and_picture() {
    let mut report = String::new();
    let mut scenes = Vec::new();
    for frozen in frozen_recordings() {
        let mut file = RecordingFile::read(&frozen).unwrap();
        if frozen.to_string_lossy().ends_with("-saver.ron") {
            file.recording.start.view.quality = stage::Role::Saver.quality();
        }
        let mut machine = Machine::unattended();
        let run = file.replay(&mut machine, Run::advance).unwrap();
        assert_eq!(machine.take_warnings(), [], "{}", frozen.display());
        let path = fixtures().join("golden").join(frozen.file_name().unwrap());
        scenes.push(file.recording.scene.name);
        if std::env::var_os("IDLEWILD_BLESS").is_some() {
            fs::write(path.with_extension("state.ron"), readable_state(&run)).unwrap();
            pictures::write_png(&path.with_extension("png"), &run.picture().image).unwrap();
        } else {
            let name = path.file_name().unwrap().display();
            report.extend(differences(&path, &run).iter().map(|d| format!("{name}: {d}\n")));
        }
    }
    assert!(report.is_empty(), "{report}If the change is meant, run `cargo xtask bless`.");
    for scene in stage::SCENES {
        assert!(scenes.contains(&scene.name), "{} has no golden run", scene.name);
    }
}
