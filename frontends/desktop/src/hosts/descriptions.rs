//! The files from which XScreenSaver builds its dialogs, and MATE and Xfce their lists.

use stage::{General, Settings};

use super::Alias;
use super::controls::{control, escape};

/// General settings that mean nothing in a window that a host owns.
const UNHOSTED: [&str; 2] = ["idle_after", "monitors"];

fn about(alias: Alias) -> &'static str {
    alias.scene.map_or("All of idlewild's scenes, one after another.", |scene| scene.about)
}

/// The dialog of XScreenSaver and of Xfce.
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

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use clap::Parser;
    use roxmltree::Node;
    use stage::{Kind, Preferences, Setting};

    use super::*;
    use crate::cli::Cli;
    use crate::hosts::arguments::from_x11;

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

    /// Every command line that XScreenSaver makes from one control at an end of its range.
    fn as_xscreensaver_reads(control: Node, settings: &[Setting]) -> Vec<String> {
        let values = match control.tag_name().name() {
            "select" | "boolean" => return fixed_arguments(control),
            "number" => {
                let [low, high, default] =
                    ["low", "high", "default"].map(|name| control.attribute(name).unwrap());
                assert!(![low, high, default].concat().contains('.'), "{control:?}");
                vec![low, high]
            }
            "string" | "file" => {
                vec![&*setting_of(control.attribute("arg").unwrap(), settings).default]
            }
            _ => return Vec::new(),
        };
        values.iter().map(|value| control.attribute("arg").unwrap().replace('%', value)).collect()
    }

    /// The same for Xfce, which must be shown nothing that it gets wrong.
    fn as_xfce_reads(control: Node, settings: &[Setting]) -> Vec<String> {
        if control.attribute("id").is_none_or(str::is_empty) {
            return Vec::new();
        }
        match (control.tag_name().name().trim_start_matches('_'), control.attribute("type")) {
            ("select", _) => {
                assert!(!control.first_element_child().unwrap().has_attribute("arg-set"));
                fixed_arguments(control)
            }
            ("boolean", _) => vec![control.attribute("arg-set").unwrap().into()],
            ("file", Some("file")) => as_xscreensaver_reads(control, settings),
            _ => panic!("Xfce misreads {control:?}"),
        }
    }

    fn fixed_arguments(control: Node) -> Vec<String> {
        control.descendants().filter_map(|it| it.attribute("arg-set")).map(String::from).collect()
    }

    fn setting_of<'a>(option: &str, settings: &'a [Setting]) -> &'a Setting {
        let key = option.split(' ').next().unwrap().rsplit(['-', '.']).next().unwrap();
        settings.iter().find(|setting| setting.key == key).unwrap()
    }

    #[test]
    fn each_host_has_a_control_for_every_setting_and_its_arguments_are_understood() {
        for (alias, is_xfce) in Alias::all().flat_map(|alias| [(alias, false), (alias, true)]) {
            let mut settings = alias.scene.map_or_else(General::describe, |it| it.settings());
            settings.retain(|setting| !UNHOSTED.contains(&setting.key));
            let (text, mut reached) = (xml(alias), Vec::new());
            assert!(!text.contains("arg-unset"));
            let document = roxmltree::Document::parse(&text).unwrap();
            let columns = document.descendants().filter(|it| it.has_tag_name("vgroup"));
            let reads = if is_xfce { as_xfce_reads } else { as_xscreensaver_reads };
            for option in columns.flat_map(|it| it.children()).flat_map(|it| reads(it, &settings)) {
                let setting = setting_of(&option, &settings);
                let value = setting.normalize(option.split_once(' ').unwrap().1).unwrap();
                assert_eq!(understood(alias, &option), [(setting.key, value)]);
                reached.push(setting.key);
            }
            settings
                .retain(|it| !(reached.contains(&it.key) || is_xfce && it.kind == Kind::Colour));
            assert_eq!(settings, [], "in {}", alias.name());
        }
    }

    #[test]
    fn xfce_can_choose_a_fraction_and_a_zero() {
        let climber = xml(Alias::named("idlewild-climber").unwrap());
        for value in ["0", "0.75"] {
            assert!(climber.contains(&format!(r#"arg-set="--climber.difficulty {value}""#)));
        }
    }
}
