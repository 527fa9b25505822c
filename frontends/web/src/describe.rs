//! What the page is told of scenes and runs, to make its controls from.

use serde_json::json;
use stage::{Content, Json, Kind, Player, Run, SCENES, Setting, in_words};

use crate::choice::Choice;
use crate::keys;

pub(crate) fn scenes() -> Json {
    let scenes = SCENES.iter();
    scenes.map(|it| json!({ "name": it.name, "title": it.title, "editor": it.editor })).collect()
}

/// The scene that opens a kind of file, and the setting that takes its name.
pub(crate) fn opener(content: Option<Content>) -> Json {
    json!(SCENES.iter().find_map(|scene| {
        Some((scene.name, scene.opens.iter().find(|opens| Some(opens.0) == content)?.1))
    }))
}

pub(crate) fn run(run: &Run, choice: &Choice) -> Json {
    let (info, scene, values) = (run.info(), run.scene(), choice.preferences.values(run.info()));
    let settings = info.settings().into_iter().map(|setting| {
        let usual = choice.preferences.default_in_force(info, setting.key, Player::EDITION);
        let mut described = kind(&setting);
        for (field, value) in [
            ("key", json!(setting.key)),
            ("label", json!(setting.label)),
            ("unit", json!(setting.unit)),
            ("about", json!(setting.about)),
            ("isFirst", json!(setting.is_first)),
            ("auto", json!(setting.auto)),
            ("usual", json!(usual)),
            ("chosen", json!(values.get(setting.key))),
            ("value", json!(run.start().values.get(setting.key))),
        ] {
            described[field] = value;
        }
        described
    });
    json!({
        "scene": info.name,
        "title": info.title,
        "about": info.about,
        "seed": choice.seed.to_string(),
        "size": choice.size,
        "isShaped": scene.is_shaped_by_frame(),
        "isEditor": scene.is_editor(),
        "isSteered": scene.has_keys_by_place(),
        "keys": keys::listed(scene.working_keys(info.keys)),
        "settings": settings.collect::<Json>(),
    })
}

fn kind(setting: &Setting) -> Json {
    let named = |names: &[&str]| names.iter().map(|it| json!([it, in_words(it)])).collect::<Json>();
    // As text, so that 0.1 is not widened to 0.10000000149.
    let (kind, choices, range) = match setting.kind {
        Kind::Flag => ("flag", json!([["true", "On"], ["false", "Off"]]), None),
        Kind::Whole { min, max } => ("whole", json!([]), Some([min, max].map(|it| it.to_string()))),
        Kind::Number { min, max } => {
            ("number", json!([]), Some([min, max].map(|it| it.to_string())))
        }
        Kind::Choice(names) => ("choice", named(names), None),
        Kind::Source(names) => ("file", named(names), None),
        Kind::Colour => ("colour", json!([]), None),
        _ => ("text", json!([]), None),
    };
    json!({ "kind": kind, "choices": choices, "range": range })
}
