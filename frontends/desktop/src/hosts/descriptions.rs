//! The files from which XScreenSaver builds its dialogs, and MATE and Xfce their lists.

use stage::{General, Kind, Setting, Settings};

use super::{Alias, label};
use crate::program::PROGRAM;

/// General settings that mean nothing in a window that a host owns.
const UNHOSTED: [&str; 1] = ["monitors"];

/// Stands for a default that depends on the edition.
const BY_EDITION: &str = "by edition";

fn about(alias: Alias) -> &'static str {
    alias.scene.map_or("All of idlewild's scenes, one after another.", |scene| scene.about)
}

/// XScreenSaver's dialog.
pub(crate) fn xml(alias: Alias) -> String {
    let (prefix, settings) = match alias.scene {
        Some(scene) => (format!("{}.", scene.name), scene.settings()),
        None => (String::new(), General::describe()),
    };
    let controls: Vec<_> = settings
        .iter()
        .filter(|setting| alias.scene.is_some() || !UNHOSTED.contains(&setting.key))
        .map(|setting| control(setting, &format!("--{prefix}{}", setting.key)))
        .collect();
    // The dialog does not scroll, so a long list is set in columns.
    let columns =
        controls.chunks(controls.len().div_ceil(controls.len().div_ceil(9).max(1)).max(1));
    let columns: String =
        columns.map(|column| format!("    <vgroup>\n{}    </vgroup>\n", column.concat())).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="{}" _label="{}">
  <command arg="--root"/>
  <hgroup>
{columns}  </hgroup>
  <_description>
{}

Whatever is left at its default here follows idlewild's own settings, which "idlewild settings" changes.
  </_description>
</screensaver>
"#,
        alias.name(),
        escape(&alias.title()),
        escape(about(alias)),
    )
}

fn control(setting: &Setting, option: &str) -> String {
    let Setting { key, default, .. } = setting;
    let name = escape(&label(key));
    // A host passes only what differs from one fixed default. Where the editions disagree, that
    // has to be no value at all, so that any of them can be chosen in any edition.
    let varies = !setting.editions.is_empty();
    let default = if varies { BY_EDITION } else { default };
    let is_always_set = !setting.auto && !varies;
    let choice = |names: &[&str]| {
        let first = [varies.then_some(BY_EDITION), setting.auto.then_some("auto")];
        let options = first.iter().flatten().chain(names).map(|&value| {
            let sets = format!(r#" arg-set="{option} {value}""#);
            let sets = if value == default { "" } else { &sets };
            format!("        <option id=\"{value}\" _label=\"{name}: {value}\"{sets}/>\n")
        });
        format!("<select id=\"{key}\">\n{}      </select>", options.collect::<String>())
    };
    let takes = format!(r#"id="{key}" arg="{option} %""#);
    let control = match setting.kind {
        Kind::Flag if !is_always_set => choice(&["true", "false"]),
        Kind::Flag => {
            let (when, value) = if default == "true" { ("unset", false) } else { ("set", true) };
            format!(r#"<boolean id="{key}" _label="{name}" arg-{when}="{option} {value}"/>"#)
        }
        Kind::Choice(names) => choice(names),
        Kind::Whole { min, max } if is_always_set => format!(
            r#"<number {takes} type="spinbutton" _label="{name}" low="{min}" high="{max}" default="{default}"/>"#
        ),
        // Without a decimal point, a slider gives only whole numbers.
        Kind::Number { min, max } if is_always_set => format!(
            r#"<number {takes} type="slider" _label="{name}" _low-label="{min}" _high-label="{max}" low="{min:?}" high="{max:?}" default="{default}"/>"#
        ),
        Kind::Source(_) => format!(r#"<file {takes} _label="{name}"/>"#),
        // An empty field passes nothing, which is how `auto` is said.
        _ => format!(r#"<string {takes} _label="{name} ({})"/>"#, escape(default)),
    };
    format!("      {control}\n")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// The entry for MATE's and Xfce's lists. They look for the bare name in XScreenSaver's folder.
pub(crate) fn desktop_entry(alias: Alias) -> String {
    format!(
        "[Desktop Entry]\nType=Application\nName={}\nComment={}\nExec={} --root\n\
         StartupNotify=false\nTerminal=false\nCategories=Screensaver;\nOnlyShowIn=MATE;XFCE;\n",
        alias.title(),
        about(alias),
        alias.name(),
    )
}

/// The entry for the menu of applications.
pub(crate) fn launcher() -> String {
    format!(
        "[Desktop Entry]\nType=Application\nName=Idlewild\nComment={}\nExec={PROGRAM}\n\
         Icon={PROGRAM}\nTerminal=false\nCategories=Game;Amusement;\n\
         Actions=saver;settings;\n\n\
         [Desktop Action saver]\nName=Full screen\nExec={PROGRAM} --saver\n\n\
         [Desktop Action settings]\nName=Settings\nExec={PROGRAM} settings\n",
        env!("CARGO_PKG_DESCRIPTION"),
    )
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use clap::Parser;
    use stage::Preferences;

    use super::*;
    use crate::cli::Cli;
    use crate::hosts::arguments::from_x11;

    fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
        element.split_once(&format!(" {name}=\""))?.1.split('"').next()
    }

    /// What a command line from the dialog sets, as `(key, value)`.
    fn understood(alias: Alias, option: &str) -> Vec<(&'static str, String)> {
        let words = ["idlewild", "--root"].into_iter().chain(option.split(' '));
        let cli = Cli::try_parse_from(from_x11(words.map(OsString::from).collect())).unwrap();
        let mut preferences = Preferences::default();
        cli.show.scene.apply(&mut preferences).unwrap();
        let values = alias.scene.map_or(preferences.general.clone(), |it| preferences.values(it));
        values.iter().map(|(key, value)| (key, value.into())).collect()
    }

    #[test]
    fn where_editions_disagree_each_value_is_passed_on() {
        let climber = Alias::all().find(|alias| alias.name().ends_with("climber")).unwrap();
        for value in ["toes", "heels"] {
            assert!(xml(climber).contains(&format!(r#"arg-set="--climber.feet {value}""#)));
        }
    }

    #[test]
    fn every_setting_has_a_control_whose_arguments_are_understood() {
        for alias in Alias::all() {
            let mut settings = alias.scene.map_or_else(General::describe, |it| it.settings());
            settings.retain(|setting| !UNHOSTED.contains(&setting.key));
            let mut reached = Vec::new();
            for element in xml(alias).lines().filter(|line| !line.contains("<command")) {
                let fixed = attribute(element, "arg-set").or(attribute(element, "arg-unset"));
                let Some(option) = fixed.or(attribute(element, "arg")) else { continue };
                let key = option.split(' ').next().unwrap().rsplit(['-', '.']).next().unwrap();
                let setting = settings.iter().find(|setting| setting.key == key).unwrap();
                for end in ["low", "high"] {
                    let typed = attribute(element, end).unwrap_or(&setting.default);
                    let option = option.replace('%', typed);
                    let value = setting.normalize(option.split_once(' ').unwrap().1).unwrap();
                    assert_eq!(understood(alias, &option), [(setting.key, value)]);
                }
                reached.push(setting.key);
            }
            settings.retain(|setting| !reached.contains(&setting.key));
            assert_eq!(settings, [], "in {}", alias.name());
        }
    }
}
