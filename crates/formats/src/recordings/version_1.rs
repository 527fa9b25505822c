//! Recordings of version 1, which hold keys and clicks, and only the settings that were chosen.

use serde::Deserialize;
use stage::{Course, Edition, Error, MOST_TICKS, NeededFile, Recording, Start, Values};

use crate::notation::Node;
use crate::settings::{self, Paths};
use crate::{inputs, size};

const KEYS: [&str; 12] = [
    "version", "scene", "rules", "seed", "size", "coarse", "settings", "files", "texts", "inputs",
    "ticks", "hash",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFile {
    path: String,
    hash: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredText {
    name: String,
    text: String,
}

pub(super) fn parse(
    root: &Node<'_>,
    entries: &[(String, Node<'_>)],
    paths: Paths<'_>,
) -> Result<Recording, Error> {
    let find = |key: &str| {
        entries.iter().find(|entry| entry.0.eq_ignore_ascii_case(key)).map(|entry| entry.1)
    };
    let need = |key: &str| {
        find(key).ok_or_else(|| root.blame(Error::input(format!("a recording must have {key}"))))
    };
    if let Some((key, node)) =
        entries.iter().find(|entry| !KEYS.contains(&&*entry.0.to_lowercase()))
    {
        let near = stage::nearest(key, KEYS);
        return Err(
            node.blame(Error::input(format!("a recording has no {key:?}; did you mean {near:?}?")))
        );
    }

    let scene = need("scene")?;
    let scene = stage::find_scene(&scene.word()?).map_err(|error| scene.blame(error))?;
    let mut values = Values::default();
    if let Some(section) = find("settings") {
        settings::read_values(&section, &scene.settings(), paths, &mut values, &mut Err)?;
    }
    values.fill(&scene.settings(), Edition::Standard);
    let coarse = find("coarse").map_or(Ok(false), |node| node.parse())?;
    let view = size::view(size_of(&need("size")?)?, coarse);
    let files: Vec<StoredFile> = find("files").map_or(Ok(Vec::new()), |node| node.parse())?;
    let texts: Vec<StoredText> = find("texts").map_or(Ok(Vec::new()), |node| node.parse())?;
    let cues = find("inputs").map_or(Ok(Vec::new()), |node| inputs::parse_list(&node))?;
    Ok(Recording {
        scene,
        rules: whole(&need("rules")?, "rules", u32::MAX.into())? as u32,
        start: Start { seed: whole(&need("seed")?, "seed", u64::MAX)?, view, values },
        files: files
            .into_iter()
            .map(|file| NeededFile {
                path: paths(&file.path),
                hash: hash_of(&file.hash),
                rounds: Vec::new(),
            })
            .collect(),
        reads_as_first_release: true,
        texts: texts.into_iter().map(|stored| (stored.name, stored.text)).collect(),
        scripted: cues.iter().map(inputs::fingerprint).collect(),
        course: Course::Events(cues),
        ticks: whole(&need("ticks")?, "ticks", MOST_TICKS)?,
        hash: hash_of(&need("hash")?.word()?),
    })
}

/// What is no hash is taken for one that nothing has.
fn hash_of(digits: &str) -> u64 {
    u64::from_str_radix(digits, 16).unwrap_or_default()
}

fn whole(node: &Node<'_>, key: &str, most: u64) -> Result<u64, Error> {
    let word = node.word()?;
    let number = word.strip_suffix(".0").unwrap_or(&word).parse().ok().filter(|&n| n <= most);
    number.ok_or_else(|| {
        node.blame(Error::input(format!(
            "{key}: expected a whole number from 0 to {most}, but got {word}"
        )))
    })
}

fn size_of(node: &Node<'_>) -> Result<[u32; 2], Error> {
    let (width, height) = node.parse()?;
    let checked =
        || size::check(inputs::whole(width, "a width")?, inputs::whole(height, "a height")?);
    checked().map_err(|error| node.blame(error))
}
