use host::Machine;
use stage::outside::{Outside, Sound};

/// Eight seconds of 8-bit WAV at 8 kHz, with a click every half second.
fn metronome() -> Vec<u8> {
    let header =
        b"RIFF\x24\xFA\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0\
        data\0\xFA\0\0";
    let clicks = (0..64_000).map(|at| if (2000..2040).contains(&(at % 4000)) { 255 } else { 128 });
    header.iter().copied().chain(clicks).collect()
}

#[test]
fn an_unattended_machine_finds_the_beat_and_touches_no_device() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, metronome()).unwrap();
    let mut machine = Machine::unattended();
    machine.begin_run();
    machine.listen();
    let mut tune = machine.tune(file.path().to_str().unwrap(), 1.0).unwrap();
    let beats: Vec<u64> = (0..600).filter(|&tick| tune.pulse(tick).beat && tick >= 120).collect();
    assert_eq!(beats.len(), 16, "{beats:?}");
    assert!(beats.iter().all(|tick| (tick % 30).abs_diff(15) <= 1), "{beats:?}");
    assert_eq!(machine.heard(), None);
    assert_eq!(machine.take_warnings(), []);
}

#[test]
fn a_file_that_is_not_music_is_refused_by_name() {
    let file = tempfile::NamedTempFile::with_suffix(".mp3").unwrap();
    std::fs::write(&file, "not music").unwrap();
    let path = file.path().to_str().unwrap();
    let error = Machine::unattended().tune(path, 1.0).err().unwrap();
    assert!(error.to_string().starts_with(&format!("{path}: this is not a MOD")), "{error}");
    assert_eq!(error.status(), 2);
}
