//! Recordings: all that it takes to repeat a run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use render::View;
use serde::Deserialize;
use sim_kit::StateHasher;
use stage::outside::Outside;
use stage::{Cue, Preferences, Run, SceneInfo, Start, Values};

use crate::notation::{Document, Node, quote};
use crate::{Error, Machine, SceneOptions, atomic, check_size, inputs, paths, settings_file, text};

const VERSION: u32 = 1;
/// A year. Replaying takes time, so a slip in this number must not look like a hang for ever.
const MOST_TICKS: u64 = 365 * 24 * 3600 * stage::TICKS_PER_SECOND as u64;
const KEYS: [&str; 12] = [
    "version", "scene", "rules", "seed", "size", "coarse", "settings", "files", "texts", "inputs",
    "ticks", "hash",
];

/// A run, as it is stored.
#[derive(Clone, Debug)]
pub struct Recording {
    /// Its file, for messages.
    name: String,
    /// Which scene it is of.
    pub scene: &'static SceneInfo,
    rules: u32,
    /// What the run started from.
    pub start: Start,
    files: Vec<(PathBuf, String)>,
    texts: BTreeMap<String, String>,
    /// The events, in order.
    pub inputs: Vec<Cue>,
    /// The tick at which it ends.
    pub ticks: u64,
    /// The state hash at that tick, in hexadecimal.
    pub hash: String,
}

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

impl Recording {
    /// Reads a recording from a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        Self::parse(&name, &text::read(path, inputs::LIMIT)?, paths::folder_of(path))
    }

    /// Reads a recording whose relative paths start from `base`. `name` is for errors.
    pub fn parse(name: &str, text: &str, base: &Path) -> Result<Self, Error> {
        let document = Document::new(name, text)?;
        let root =
            document.root().ok_or_else(|| Error::input("the recording is empty").at(name))?;
        let entries = root.entries()?;
        let find = |key: &str| {
            entries.iter().find(|entry| entry.0.eq_ignore_ascii_case(key)).map(|entry| entry.1)
        };
        let need = |key: &str| {
            find(key)
                .ok_or_else(|| root.blame(Error::input(format!("a recording must have {key}"))))
        };
        need("version")?.version(VERSION)?;
        if let Some((key, node)) =
            entries.iter().find(|entry| !KEYS.contains(&&*entry.0.to_lowercase()))
        {
            let near = stage::nearest(key, KEYS);
            return Err(node.blame(Error::input(format!(
                "a recording has no {key:?}; did you mean {near:?}?"
            ))));
        }

        let scene = need("scene")?;
        let scene = stage::find_scene(&scene.word()?).map_err(|error| scene.blame(error))?;
        let mut values = Values::default();
        if let Some(section) = find("settings") {
            settings_file::read_values(&section, &(scene.settings)(), base, &mut values, &mut Err)?;
        }
        let coarse = find("coarse").map_or(Ok(false), |node| node.parse())?;
        let view = View { coarse, ..view_of(&need("size")?)? };
        let files: Vec<StoredFile> = find("files").map_or(Ok(Vec::new()), |node| node.parse())?;
        let texts: Vec<StoredText> = find("texts").map_or(Ok(Vec::new()), |node| node.parse())?;
        Ok(Self {
            name: name.into(),
            scene,
            rules: whole(&need("rules")?, "rules", u32::MAX.into())? as u32,
            start: Start { seed: whole(&need("seed")?, "seed", u64::MAX)?, view, values },
            files: files
                .into_iter()
                .map(|file| (paths::resolve(&file.path, base), file.hash))
                .collect(),
            texts: texts.into_iter().map(|stored| (stored.name, stored.text)).collect(),
            inputs: find("inputs").map_or(Ok(Vec::new()), |node| inputs::parse(&node))?,
            ticks: whole(&need("ticks")?, "ticks", MOST_TICKS)?,
            hash: need("hash")?.word()?.to_lowercase(),
        })
    }

    /// Checks that a command line asks for nothing that the recording has settled otherwise.
    /// `configured` is what the file named by `--config` says.
    pub fn check_against(
        &self,
        options: &SceneOptions,
        mut configured: Preferences,
    ) -> Result<(), Error> {
        configured.playlist = vec![self.scene];
        options.apply(&mut configured)?;
        let (asked, settings) = (configured.values(self.scene), (self.scene.settings)());
        let whole_path = |text: &str| std::fs::canonicalize(text).ok();
        let differing = settings.iter().find_map(|setting| {
            let value = asked.get(setting.key)?;
            let recorded = self.start.values.get(setting.key).unwrap_or(&setting.default);
            let is_same_file = settings_file::is_path(setting, value)
                && whole_path(recorded).is_some_and(|path| Some(path) == whole_path(value));
            (recorded != value && !is_same_file).then_some((setting.key, recorded, value))
        });
        let settled = if configured.only_scene().is_none_or(|scene| scene.name != self.scene.name) {
            format!("the scene {}, which cannot be changed", self.scene.name)
        } else if options.seed.is_some_and(|seed| seed != self.start.seed) {
            format!("the seed {}, which cannot be changed", self.start.seed)
        } else if let Some((key, recorded, value)) = differing {
            format!("{key}={recorded}, which --set and --config cannot change to {value}")
        } else {
            return Ok(());
        };
        Err(Error::input(format!("it was recorded with {settled}")).at(&self.name))
    }

    /// Repeats the run and checks its hash. `stepped` is called at the start and after each step.
    pub fn replay(
        &self,
        machine: &mut Machine,
        stepped: impl FnMut(&mut Run),
    ) -> Result<Run, Error> {
        let run = self.replay_unchecked(machine, stepped)?;
        let reached = format!("{:016x}", run.scene().hash());
        if self.rules != self.scene.rules {
            let (then, now) = (self.rules, self.scene.rules);
            let warning = format!(
                "it was made under rules {then}, not today's {now}, so the outcome may differ"
            );
            machine.warn(Error::input(warning).at(&self.name));
        } else if reached != self.hash {
            let cause =
                format!("the replay reached hash {reached}, but the recording has {}", self.hash);
            return Err(Error::input(cause).at(&self.name));
        }
        Ok(run)
    }

    /// Like [`Recording::replay`], whatever hash it comes to.
    pub fn replay_unchecked(
        &self,
        machine: &mut Machine,
        mut stepped: impl FnMut(&mut Run),
    ) -> Result<Run, Error> {
        for (path, hash) in &self.files {
            let cause = match hash_of_file(path) {
                Ok(found) if found.eq_ignore_ascii_case(hash) => continue,
                Ok(_) => "has changed since it was recorded",
                Err(_) if !path.exists() => "is missing",
                Err(error) => return Err(error.at(&self.name)),
            };
            return Err(
                Error::input(format!("it needs {}, which {cause}", path.display())).at(&self.name)
            );
        }
        machine.texts.clone_from(&self.texts);
        machine.replaying = true;
        let run = Run::new(self.scene, self.start.clone(), true, machine).map(|mut run| {
            let mut cues = self.inputs.iter().peekable();
            stepped(&mut run);
            while run.tick() < self.ticks {
                while let Some((_, event)) = cues.next_if(|cue| cue.0 == run.tick()) {
                    run.feed(event.clone());
                }
                run.step(machine);
                stepped(&mut run);
            }
            run
        });
        machine.replaying = false;
        run.map_err(|error| error.at(&self.name))
    }

    /// Writes a recording of a run, which must have kept its inputs.
    pub fn write(path: &Path, run: &Run, machine: &Machine) -> Result<(), Error> {
        let (scene, Start { seed, view, values }) = (run.info(), run.start());
        let folder = std::path::absolute(path).unwrap_or_default();
        let portable = |file: &Path| portable(file, paths::folder_of(&folder));
        let settings = (scene.settings)();
        let settings = settings.iter().filter_map(|setting| {
            let value = values.get(setting.key)?;
            let is_path = settings_file::is_path(setting, value);
            let value = if is_path { portable(Path::new(value)) } else { value.into() };
            Some(format!("{}: {}", setting.key, settings_file::spell(setting, &value)))
        });
        let files = machine.files.iter().map(|file| {
            Ok(format!("(path: {}, hash: \"{}\")", quote(&portable(file)), hash_of_file(file)?))
        });
        let texts = machine.texts.iter();
        let texts =
            texts.map(|(name, text)| format!("(name: {}, text: {})", quote(name), quote(text)));

        let fields = [
            VERSION.to_string(),
            quote(scene.name),
            scene.rules.to_string(),
            seed.to_string(),
            format!("({}, {})", view.width, view.height),
            view.coarse.to_string(),
            block("()", settings.collect()),
            block("[]", files.collect::<Result<_, Error>>()?),
            block("[]", texts.collect()),
            block("[]", run.log().iter().map(inputs::spell).collect()),
            run.tick().to_string(),
            format!("\"{:016x}\"", run.scene().hash()),
        ];
        let lines = KEYS.iter().zip(fields).map(|(key, value)| format!("    {key}: {value},\n"));
        atomic::write(path, format!("(\n{})\n", lines.collect::<String>()).as_bytes())
    }
}

/// Items on lines of their own, between a pair of brackets.
fn block(brackets: &str, items: Vec<String>) -> String {
    let lines: String = items.iter().map(|item| format!("\n        {item},")).collect();
    let last = if items.is_empty() { "" } else { "\n    " };
    format!("{}{lines}{last}{}", &brackets[..1], &brackets[1..])
}

/// A path from `folder` if the file is within it, so that the two can be moved together.
fn portable(file: &Path, folder: &Path) -> String {
    let whole = std::path::absolute(file).unwrap_or_else(|_| file.into());
    // The dot keeps a file from being taken for built-in content of the same name.
    let path =
        whole.strip_prefix(folder).map_or(whole.clone(), |within| Path::new(".").join(within));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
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

fn view_of(size: &Node<'_>) -> Result<View, Error> {
    let (width, height) = size.parse()?;
    let checked =
        || check_size(inputs::whole(width, "a width")?, inputs::whole(height, "a height")?);
    let [width, height] = checked().map_err(|error| size.blame(error))?;
    Ok(View::exact(width, height))
}

/// The hash of a file's bytes, taken a mebibyte at a time.
fn hash_of_file(path: &Path) -> Result<String, Error> {
    let unreadable = |error| text::unreadable(path, &error);
    if !std::fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(Error::input(format!("{} is not a plain file", path.display())));
    }
    let mut file = File::open(path).map_err(unreadable)?;
    let (mut hasher, mut chunk) = (StateHasher::new(), Vec::new());
    while (&mut file).take(text::MIB).read_to_end(&mut chunk).map_err(unreadable)? > 0 {
        hasher.bytes(&chunk);
        chunk.clear();
    }
    Ok(format!("{:016x}", hasher.finish()))
}
