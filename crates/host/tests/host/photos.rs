//! Folders of photographs, as the bugs go through them.

use std::fs;
use std::path::Path;

use host::{Machine, RecordingFile, pictures};
use raster::{Image, View, colour};
use stage::outside::{Fit, Order, Pictures, WantedPicture};
use stage::{Run, Start, Values, find_scene};
use tempfile::TempDir;

/// Writes a picture that is known by its level of blue.
fn add(folder: &Path, name: impl AsRef<Path>, blue: u8) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    pictures::write_png(&path, &Image::from_fn(4, 4, |_, _| colour::rgb([0, 0, blue]))).unwrap();
}

fn wanted(path: &Path, order: Order, seed: u64, round: u32) -> WantedPicture {
    let path = path.to_str().unwrap().into();
    WantedPicture { path, seed, round, order, fit: None, size: [4, 4] }
}

fn shown(machine: &mut Machine, wanted: &WantedPicture) -> u8 {
    colour::channels(machine.picture(wanted).unwrap().unwrap().pixels()[0])[2]
}

fn first_rounds(folder: &TempDir, order: Order, seed: u64, count: u32) -> Vec<u8> {
    let mut machine = Machine::unattended();
    (0..count)
        .map(|round| shown(&mut machine, &wanted(folder.path(), order, seed, round)))
        .collect()
}

fn slides() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, blue) in
        [("Slide1", 1), ("slide2", 2), ("Slide3", 3), ("Slide10", 10), ("Slide11", 11)]
    {
        add(folder.path(), format!("{name}.png"), blue);
    }
    folder
}

#[test]
fn a_folder_goes_by_name_or_by_character_code() {
    assert_eq!(first_rounds(&slides(), Order::Name, 0, 6), [1, 2, 3, 10, 11, 1]);
    assert_eq!(first_rounds(&slides(), Order::Bytes, 0, 6), [1, 10, 11, 3, 2, 1]);
}

#[test]
fn a_shuffle_goes_by_the_seed_and_repeats_nothing_until_all_are_seen() {
    let (folder, mut firsts) = (slides(), std::collections::BTreeSet::new());
    for seed in 0..30 {
        let mut seen = first_rounds(&folder, Order::Shuffle, seed, 15);
        assert!(seen.windows(2).all(|pair| pair[0] != pair[1]), "{seen:?}");
        assert!(seed > 0 || seen == first_rounds(&slides(), Order::Shuffle, 0, 15));
        firsts.insert(seen[0]);
        seen.chunks_mut(5).for_each(<[u8]>::sort);
        assert_eq!(seen, [1, 2, 3, 10, 11].repeat(3));
    }
    assert_eq!(firsts.len(), 5);

    // A playlist's turns, and other monitors, are runs with other seeds. A mirror has the same.
    let mut machine = Machine::unattended();
    let mut seen = [7, 8, 9, 10, 11, 7]
        .map(|seed| shown(&mut machine, &wanted(folder.path(), Order::Shuffle, seed, 0)));
    assert_eq!(seen[0], seen[5]);
    seen[..5].sort();
    assert_eq!(seen[..5], [1, 2, 3, 10, 11]);
}

#[test]
fn photos_are_found_at_any_depth_past_what_is_hidden_looping_or_no_picture() {
    let (folder, mut machine) = (TempDir::new().unwrap(), Machine::unattended());
    for (name, blue) in
        [("2023/07/a.png", 1), ("2024/01/x/b.png", 2), (".trash/c.png", 3), ("black.png", 0)]
    {
        add(folder.path(), name, blue);
    }
    for number in 0..2100 {
        fs::write(folder.path().join(format!("{number}.xmp")), "notes").unwrap();
    }
    fs::write(folder.path().join("broken.jpg"), "notes").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("2023/loop")).unwrap();
    let seen =
        [0, 1, 2].map(|round| shown(&mut machine, &wanted(folder.path(), Order::Name, 0, round)));
    let warnings: Vec<_> = machine.take_warnings().iter().map(ToString::to_string).collect();
    assert_eq!(seen, [1, 2, 1]);
    assert!(matches!(&warnings[..], [a, b] if a.contains("all black") && b.contains("broken.jpg")));
    assert_eq!(
        machine.picture(&wanted(&folder.path().join("black.png"), Order::Name, 0, 0)),
        Ok(None)
    );
}

#[test]
fn a_picture_far_from_the_screens_shape_is_shown_whole() {
    let (folder, head) = (TempDir::new().unwrap(), colour::rgb([224, 172, 140]));
    let path = folder.path().join("photo");
    // The top left and right corners of each are marked.
    for (size, fit, shows_corners) in [
        ([300, 400], None, true),
        ([1200, 200], None, true),
        ([400, 300], None, false),
        ([400, 300], Some(Fit::Whole), true),
        ([300, 400], Some(Fit::Cover), false),
    ] {
        let marked =
            |x, y| if y < 24 && (x < 24 || x >= size[0] - 24) { head } else { colour::hex(0x40) };
        pictures::write_png(&path, &Image::from_fn(size[0], size[1], marked)).unwrap();
        let wanted = WantedPicture { fit, size: [320, 180], ..wanted(&path, Order::Name, 0, 0) };
        let picture = Machine::unattended().picture(&wanted).unwrap().unwrap();
        assert_eq!((picture.size(), picture.pixels().contains(&head)), ([320, 180], shows_corners));
        assert!(!picture.pixels().contains(&colour::BLACK));
    }
}

#[test]
fn a_large_jpeg_that_is_shrunk_as_it_is_read_looks_the_same() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("photo");
    fs::write(&path, crate::pictures::p3_jpeg()).unwrap();
    let [exact, thrifty] = [Some(Fit::Cover), None].map(|fit| {
        let wanted = WantedPicture { fit, size: [32, 16], ..wanted(&path, Order::Name, 0, 0) };
        let picture = Machine::unattended().picture(&wanted).unwrap().unwrap();
        [4, 28].map(|x| colour::channels(picture.row(8)[x])).concat()
    });
    assert!(exact.iter().zip(&thrifty).all(|(a, b)| a.abs_diff(*b) <= 3), "{exact:?} {thrifty:?}");
}

/// Rounds of about two seconds.
fn start(folder: &Path, machine: &mut Machine) -> Run {
    let (info, mut values) = (find_scene("bugs").unwrap(), Values::default());
    let chosen = [("picture", folder.to_str().unwrap()), ("order", "shuffle"), ("speed", "20")];
    for (key, value) in chosen {
        values.set(Values::find(&info.settings(), key).unwrap(), value).unwrap();
    }
    Run::new(info, Start { seed: 3, view: View::full(4, 4), values }, true, machine).unwrap()
}

#[test]
fn a_recording_keeps_its_photos_when_the_folder_changes_and_goes_on_as_its_run_did() {
    let (folder, kept, mut machine) = (slides(), TempDir::new().unwrap(), Machine::unattended());
    #[cfg(target_os = "linux")]
    for (name, blue) in [(b"caf\xe9/\xe9t\xe9.png", 40), (b"caf\xe9/\xe8t\xe9.png", 41)] {
        add(
            folder.path(),
            <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name),
            blue,
        );
    }
    let (mut run, saved) = (start(folder.path(), &mut machine), kept.path().join("run.ron"));
    let go_on = |run: &mut Run, machine: &mut Machine| (0..1200).for_each(|_| run.step(machine));
    go_on(&mut run, &mut machine);
    assert!(run.scene().state(true)["round"].as_u64() > Some(7));
    RecordingFile::write(&saved, &run, &machine, Vec::new()).unwrap();

    let (file, mut other) = (RecordingFile::read(&saved).unwrap(), Machine::unattended());
    let mut loaded = file.replay(&mut other, |_| {}).unwrap();
    go_on(&mut run, &mut machine);
    go_on(&mut loaded, &mut other);
    assert_eq!(loaded.scene().hash(), run.scene().hash());

    (0..20).for_each(|number| add(folder.path(), format!("{number}.png"), 99));
    assert_eq!(file.replay(&mut Machine::unattended(), |_| {}).unwrap().tick(), 1200);
}
