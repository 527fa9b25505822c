//! A run, as an address or an element's attributes spell it.

use formats::settings::{doubt, is_path, parse_seed, set};
use serde_json::json;
use stage::{
    Error, Json, Kind, Preferences, SCENES, SceneInfo, Setting, Values, find_scene, nearest,
};

/// Names with their values, as typed. Of two with one name, the later counts.
pub(crate) type Pairs = Vec<(String, String)>;

/// Safari makes no larger canvas on a phone.
pub(crate) const MOST_PIXELS: u64 = 4096 * 4096;
const OWN_KEYS: [&str; 3] = ["scene", "seed", "size"];

/// All that was chosen and is right.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) scene: &'static SceneInfo,
    pub(crate) seed: u64,
    pub(crate) size: Option<[u32; 2]>,
    pub(crate) preferences: Preferences,
}

/// What is wrong with the rest.
#[derive(Default)]
pub(crate) struct Faults {
    /// Values that were refused.
    errors: Vec<Error>,
    /// Names that mean nothing, and values that may not mean what was meant.
    warnings: Vec<Error>,
}

impl Faults {
    pub(crate) fn to_json(&self) -> Json {
        let texts = |list: &[Error]| list.iter().map(Error::to_string).collect::<Json>();
        json!({ "errors": texts(&self.errors), "warnings": texts(&self.warnings) })
    }

    fn note<T>(&mut self, read: Result<T, Error>) -> Option<T> {
        read.map_err(|error| self.errors.push(error)).ok()
    }
}

/// With no scene named, the seed picks one.
pub(crate) fn read(pairs: &Pairs) -> (Choice, Faults) {
    let mut faults = Faults::default();
    let named = |name: &str| {
        pairs.iter().filter(|it| it.0.trim().eq_ignore_ascii_case(name)).collect::<Vec<_>>()
    };
    let typed = |name| named(name).into_iter().map(|pair| pair.1.trim());

    let seed = |text| {
        parse_seed(text).map_err(|why| Error::input(format!("seed: {why}, but got {text:?}")))
    };
    let seed = typed("seed").filter_map(|text| faults.note(seed(text))).last().unwrap_or(0);
    let size = typed("size").next_back().and_then(|text| faults.note(size(text)));
    let name = typed("scene").next_back().filter(|name| !name.eq_ignore_ascii_case("random"));
    let found = name.map(|name| faults.note(find_scene(name)));
    let scene = found.flatten().unwrap_or(SCENES[(seed % SCENES.len() as u64) as usize]);

    let (mut preferences, settings) = (Preferences::default(), scene.settings());
    let is_own = |key: &str| OWN_KEYS.iter().any(|own| own.eq_ignore_ascii_case(key.trim()));
    // The settings of a scene that was misspelt would all seem wrong.
    let is_lost = matches!(found, Some(None));
    for (key, text) in pairs.iter().filter(|pair| !is_lost && !is_own(&pair.0)) {
        let Ok(setting) = Values::find(&settings, key) else {
            let near = nearest(key, settings.iter().map(|it| it.key).chain(OWN_KEYS));
            let cause = format!("there is no setting {key:?}; did you mean {near:?}?");
            faults.warnings.push(Error::input(cause).at(scene.name));
            continue;
        };
        // A name by itself turns a flag on, as is usual in HTML.
        let is_bare = text.is_empty() && setting.kind == Kind::Flag;
        let text = if is_bare { "true" } else { text };
        let values = preferences.values_mut(scene);
        faults.note(
            check_name(setting, text).and_then(|()| set(values, setting, text, &str::to_owned)),
        );
        faults.warnings.extend(doubt(setting, text));
    }
    (Choice { scene, seed, size, preferences }, faults)
}

/// A word with no dot or slash is a slip for something built in, and not a file.
fn check_name(setting: &Setting, text: &str) -> Result<(), Error> {
    let is_file = setting.normalize(text).is_ok_and(|value| is_path(setting, &value));
    match setting.kind {
        Kind::Source(names @ [_, ..]) if is_file && !text.contains(['.', '/']) => {
            let near = nearest(text, names.iter().copied());
            Err(Error::input(format!("there is no {text:?}; did you mean {near:?}?"))
                .at(setting.key))
        }
        _ => Ok(()),
    }
}

fn size(text: &str) -> Result<[u32; 2], Error> {
    let [width, height] = formats::size::parse(text).map_err(|error| error.at("size"))?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Error::input(format!(
            "size: a browser's frame has at most {MOST_PIXELS} pixels, but it is {width}x{height}"
        )));
    }
    Ok([width, height])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(address: &str) -> (Choice, Json) {
        let pairs = address.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let (choice, faults) = read(&pairs.map(|(key, text)| (key.into(), text.into())).collect());
        (choice, faults.to_json())
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        let (choice, faults) =
            of("seed=1&Difficulty=0,8&SCENE= Climber&seed=-1&roped&dyno-reach=50");
        assert_eq!(faults, json!({ "errors": [], "warnings": [] }));
        assert_eq!((choice.scene.name, choice.seed), ("climber", u64::MAX));
        let values = choice.preferences.values(choice.scene);
        let expected = [("difficulty", "0.8"), ("dyno_reach", "50"), ("roped", "true")];
        assert_eq!(values.iter().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn each_fault_is_named_and_the_rest_is_kept() {
        let (choice, faults) = of("scene=climber&sead=7&difficulty=9&speed=2&size=8000x8000");
        assert_eq!(
            choice.preferences.values(choice.scene).iter().collect::<Vec<_>>(),
            [("speed", "2")]
        );
        let errors = [
            "size: a browser's frame has at most 16777216 pixels, but it is 8000x8000",
            "difficulty: expected a number from 0 to 1, but got \"9\"",
        ];
        let warnings = ["climber: there is no setting \"sead\"; did you mean \"seed\"?"];
        assert_eq!(faults, json!({ "errors": errors, "warnings": warnings }));
    }
}
