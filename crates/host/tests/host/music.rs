use host::Machine;
use stage::outside::{LiveSound, Outside, Sound, Tracking};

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
    machine.listen(LiveSound::Microphone, Tracking::Comb);
    let mut tune = machine.tune(file.path().to_str().unwrap(), 1.0, Tracking::Comb).unwrap();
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
    let error = Machine::unattended().tune(path, 1.0, Tracking::Comb).err().unwrap();
    assert!(error.to_string().starts_with(&format!("{path}: this is not an MP3")), "{error}");
    assert_eq!(error.status(), 2);
}

/// Ten seconds of 16-bit WAV, with clicks at this tempo and each channel multiplied by its gain.
fn clicks(bpm: u32, rate: u32, gains: &[i16]) -> Vec<u8> {
    let level = |at: u32| if at % (60 * rate / bpm) < rate / 200 { 20_000 } else { 0 };
    let data = (0..10 * rate)
        .flat_map(|at| gains.iter().flat_map(move |it| (it * level(at)).to_le_bytes()));
    let (channels, mut file) = (gains.len() as u32, b"RIFF\xff\xff\xff\xffWAVEfmt ".to_vec());
    let format = [16, 1 | channels << 16, rate, 2 * channels * rate, (2 * channels) | 16 << 16];
    file.extend(
        format.into_iter().flat_map(u32::to_le_bytes).chain(*b"data\xff\xff\xff\xff").chain(data),
    );
    file
}

/// The tempo late in each ten seconds, and the warnings.
fn tempos<const N: usize>(path: &std::path::Path) -> ([u64; N], Vec<host::Error>) {
    let mut machine = Machine::unattended();
    let mut tune = machine.tune(path.to_str().unwrap(), 1.0, Tracking::Comb).unwrap();
    let beats: Vec<u64> = (0..600 * N as u64).filter(|&tick| tune.pulse(tick).beat).collect();
    let tempo = |part: usize| {
        let before = beats.partition_point(|&tick| tick < 600 * part as u64 + 420);
        (3.0 * 3600.0 / (beats[before] - beats[before - 3]) as f64 / 10.0).round() as u64 * 10
    };
    (std::array::from_fn(tempo), machine.take_warnings())
}

#[test]
fn a_folder_or_a_playlist_plays_in_turn_and_round_again() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    };
    write("album/Disc 1/2 é.wav", &clicks(100, 8000, &[1]));
    write("album/Disc 1/10.wav", &clicks(140, 11_025, &[1, 1]));
    write("album/cover.jpg", b"\xff\xd8");
    assert_eq!(tempos(&folder.path().join("album")), ([100, 140, 100], vec![]));

    let address = format!("file://{}/album/Disc%201/2%20%C3%A9.wav", folder.path().display());
    let xspf = format!(
        "<playlist xmlns=\"http://xspf.org/ns/0/\"><trackList><track><location>album/Disc%201/10.wav\
         </location></track><track><location>{address}</location></track></trackList></playlist>"
    );
    for list in [
        write(
            "windows.m3u",
            b"#EXTINF:10,A\r\nALBUM\\Disc 1\\10.wav\r\n\r\nalbum\\Disc 1\\2 \xe9.wav",
        ),
        write(
            "list.pls",
            format!("[playlist]\nFile1=album/Disc 1/10.wav\nFile2={address}").as_bytes(),
        ),
        write("list.xspf", xspf.as_bytes()),
    ] {
        assert_eq!(tempos(&list), ([140, 100], vec![]), "{}", list.display());
    }
    let (tempo, warnings) = tempos(&write("gaps", b"\xef\xbb\xbf#EXTM3U\ngone.mp3\nalbum"));
    assert!(tempo == [100] && warnings[0].to_string().contains("gone.mp3"), "{warnings:?}");
    let empty = write("empty.m3u", b"#EXTM3U\n");
    let refusal =
        Machine::unattended().tune(empty.to_str().unwrap(), 1.0, Tracking::Comb).err().unwrap();
    assert!(refusal.to_string().contains("no music"), "{refusal}");
}

#[test]
fn the_beat_is_found_however_the_channels_were_mixed() {
    for gains in [&[1, -1][..], &[0, 1], &[0, 0, 0, 1, 0, 0], &[0, 0, 0, 0, 1, -1]] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, clicks(100, 8000, gains)).unwrap();
        assert_eq!(tempos(file.path()).0, [100], "{gains:?}");
    }
}
