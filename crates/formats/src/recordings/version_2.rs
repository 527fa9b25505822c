//! Recordings of version 2: plain RON, with every setting, and what reached the core.

use std::collections::BTreeMap;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};
use stage::{
    Course, Edition, Error, Log, MOST_TICKS, NeededFile, Recording, Start, Stored, Values,
};

use crate::settings::{self, Paths};
use crate::size;

pub(super) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording", deny_unknown_fields)]
struct File {
    version: u32,
    scene: String,
    rules: u32,
    seed: u64,
    size: [u32; 2],
    coarse: bool,
    settings: BTreeMap<String, String>,
    files: Vec<StoredFile>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    reads_as_version_1: bool,
    texts: BTreeMap<String, String>,
    inputs: Vec<(u64, Stored)>,
    sizes: Vec<(u64, [u32; 2])>,
    hashes: Vec<(u64, Hash)>,
    controls: Option<Stored>,
    scripted: Vec<u32>,
    ticks: u64,
    hash: Hash,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFile {
    path: String,
    hash: Hash,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rounds: Vec<u32>,
}

/// In hexadecimal, as reports have it.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct Hash(u64);

impl From<Hash> for String {
    fn from(Hash(hash): Hash) -> Self {
        format!("{hash:016x}")
    }
}

impl TryFrom<String> for Hash {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self).map_err(|_| "a hash is 16 hexadecimal digits")
    }
}

/// The file of a recording that [`Recording::of`] has made.
pub fn to_text(recording: Recording, paths: Paths<'_>) -> Result<String, Error> {
    let Recording { scene, rules, start, files, texts, course, scripted, ticks, hash, .. } =
        recording;
    let Course::Inputs(Log { inputs, sizes, hashes }, controls) = course else {
        return Err(Error::failure("keys and clicks must be replayed before they can be saved"));
    };
    let settings = scene.settings().into_iter().filter_map(|setting| {
        let value = start.values.get(setting.key)?;
        let is_path = settings::is_path(&setting, value);
        Some((setting.key.into(), if is_path { paths(value) } else { value.into() }))
    });
    let stored = |NeededFile { path, hash, rounds }| StoredFile {
        path: paths(&path),
        hash: Hash(hash),
        rounds,
    };
    let file = File {
        version: VERSION,
        scene: scene.name.into(),
        rules,
        seed: start.seed,
        size: start.view.size(),
        coarse: start.view.is_coarse(),
        settings: settings.collect(),
        files: files.into_iter().map(stored).collect(),
        reads_as_version_1: recording.reads_as_first_release,
        texts,
        inputs,
        sizes,
        hashes: hashes.into_iter().map(|(tick, hash)| (tick, Hash(hash))).collect(),
        controls,
        scripted,
        ticks,
        hash: Hash(hash),
    };
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    Ok(ron::ser::to_string_pretty(&file, layout).map_err(Error::failure)? + "\n")
}

pub(super) fn parse(name: &str, text: &str, paths: Paths<'_>) -> Result<Recording, Error> {
    let file = ron::from_str::<File>(text)
        .map_err(|error| Error::input(error.code).at(format!("line {}", error.span.end.line)));
    file.and_then(|file| file.checked(paths)).map_err(|error| error.at(name))
}

impl File {
    fn checked(self, paths: Paths<'_>) -> Result<Recording, Error> {
        let scene = stage::find_scene(&self.scene)?;
        let (declared, mut values) = (scene.settings(), Values::default());
        for (key, value) in &self.settings {
            let set = Values::find(&declared, key)
                .and_then(|setting| settings::set(&mut values, setting, value, paths));
            set.map_err(|error| error.at("its settings are mistyped, or from a newer idlewild"))?;
        }
        // A setting that is newer than the file did not exist in any edition, which is its default.
        values.fill(&declared, Edition::Standard);

        for [width, height] in self.sizes.iter().map(|entry| entry.1).chain([self.size]) {
            size::check(width.into(), height.into())?;
        }
        if self.ticks > MOST_TICKS {
            let cause = format!("ticks: expected at most {MOST_TICKS}, but got {}", self.ticks);
            return Err(Error::input(cause));
        }
        let needed = |StoredFile { path, hash, rounds }| NeededFile {
            path: paths(&path),
            hash: hash.0,
            rounds,
        };
        let hashes = self.hashes.into_iter().map(|(tick, Hash(hash))| (tick, hash)).collect();
        let log = Log {
            inputs: in_order("inputs", self.inputs)?,
            sizes: in_order("sizes", self.sizes)?,
            hashes: in_order("hashes", hashes)?,
        };
        Ok(Recording {
            scene,
            rules: self.rules,
            start: Start { seed: self.seed, view: size::view(self.size, self.coarse), values },
            files: self.files.into_iter().map(needed).collect(),
            reads_as_first_release: self.reads_as_version_1,
            texts: self.texts,
            course: Course::Inputs(log, self.controls),
            scripted: self.scripted,
            ticks: self.ticks,
            hash: self.hash.0,
        })
    }
}

fn in_order<T>(key: &str, list: Vec<(u64, T)>) -> Result<Vec<(u64, T)>, Error> {
    match list.windows(2).find(|pair| pair[0].0 > pair[1].0) {
        Some(pair) => {
            Err(Error::input(format!("{key}: tick {} comes after tick {}", pair[1].0, pair[0].0)))
        }
        None => Ok(list),
    }
}
