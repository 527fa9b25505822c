//! What goes to standard output.

use std::io::{self, Write};

use serde_json::json;
use stage::{Edition, Json, Kind, Run, SCENES, Setting};

/// The scenes and their settings.
pub(crate) fn list() -> Json {
    let scenes = SCENES.iter().map(|scene| {
        let settings: Vec<_> = scene.settings().iter().map(describe).collect();
        json!({"name": scene.name, "about": scene.about, "rules": scene.rules, "settings": settings})
    });
    scenes.collect()
}

fn describe(setting: &Setting) -> Json {
    // By way of text, so that 0.1 is not widened to 0.10000000149.
    let typed = |text: String| text.parse().unwrap_or(Json::String(text));
    let (kind, limits) = match setting.kind {
        Kind::Flag => ("flag", vec![]),
        Kind::Whole { min, max } => ("whole", vec![("min", json!(min)), ("max", json!(max))]),
        Kind::Number { min, max } => {
            ("number", vec![("min", typed(min.to_string())), ("max", typed(max.to_string()))])
        }
        Kind::Choice(names) => ("choice", vec![("choices", json!(names))]),
        Kind::Source(names) => ("path", vec![("built_in", json!(names))]),
        Kind::Colour => ("colour", vec![]),
        _ => ("text", vec![]),
    };
    let default = typed(setting.default.clone());
    let mut described = json!({"key": setting.key, "default": default, "about": setting.about, "kind": kind, "auto": setting.auto});
    for (name, edition) in [
        ("original", Edition::Original),
        ("standard", Edition::Standard),
        ("modern", Edition::Modern),
    ] {
        described["editions"][name] = typed(setting.default_in(edition).into());
    }
    for (key, value) in limits {
        described[key] = value;
    }
    described
}

/// Gathers events, and writes them out with the next report.
pub(crate) struct Reporter {
    brief: bool,
    /// Already as JSON, which takes far less memory over a long run.
    events: String,
}

impl Reporter {
    pub(crate) fn new(brief: bool) -> Self {
        Self { brief, events: String::new() }
    }

    pub(crate) fn note_events(&mut self, run: &Run) {
        for event in run.scene().events(self.brief) {
            let comma = if self.events.is_empty() { "" } else { "," };
            // The tick goes in front of the event's own fields.
            self.events += &format!("{comma}{{\"tick\":{},{}", run.tick(), &event.to_string()[1..]);
        }
    }

    /// Writes a report, with `extra` fields at its end.
    pub(crate) fn report(
        &mut self,
        run: &Run,
        extra: &[(&str, f64)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (scene, seed, tick) = (run.info().name, run.start().seed, run.tick());
        let (hash, state) = (run.scene().hash(), run.scene().state(self.brief));
        write!(out, r#"{{"scene":"{scene}","seed":{seed},"tick":{tick},"hash":"{hash:016x}","#)?;
        // JavaScript and jq round a number of more than 15 digits.
        write!(out, r#""state":{state},"events":[{}],"seed_text":"{seed}""#, self.events)?;
        self.events.clear();
        for (key, value) in extra {
            write!(out, r#","{key}":{value:?}"#)?;
        }
        writeln!(out, "}}")?;
        out.flush()
    }
}
