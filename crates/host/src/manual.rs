//! The help on settings, manual pages and shell completions, all made from a command line.

use std::io::{self, Write};

use clap::builder::Resettable;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use sim_kit::settings::Field;
use stage::{General, SCENES, Setting, Settings};

const PROGRAMS: [&str; 3] = ["idlewild", "idlewild-term", "idlewild-harness"];
const ENDING: &str = "With more than one scene, write --set SCENE.KEY=VALUE.";

/// Each heading, with its settings as a summary and a sentence.
fn sections() -> Vec<(String, Vec<(String, &'static str)>)> {
    let describe = |Setting { key, about, kind, default, editions, .. }| {
        let others =
            editions.iter().map(|(edition, own)| format!("; {}: {own}", edition.to_text()));
        (format!("{key}={default}  ({kind}{})", others.collect::<String>()), about)
    };
    let playlist = "The scenes to show: a name, names with commas between, or random.";
    let mut general = vec![("scene=random".into(), playlist)];
    general.extend(General::describe().into_iter().map(describe));
    let scenes = SCENES.iter().map(|scene| {
        let settings = scene.settings().into_iter().map(describe).collect();
        (format!("Scene {}: {}", scene.name, scene.about), settings)
    });
    [("General settings:".into(), general)].into_iter().chain(scenes).collect()
}

/// Every scene and setting, for the end of `--help`.
pub(crate) fn settings_help() -> String {
    let mut help = String::new();
    for (heading, settings) in sections() {
        let lines = settings.iter().map(|(summary, about)| format!("  {summary}\n      {about}\n"));
        help += &format!("{heading}\n{}\n", lines.collect::<String>());
    }
    help + ENDING
}

/// A program's manual page and completions, each with its path under a prefix such as `/usr`.
pub fn files(command: Command) -> Vec<(String, Vec<u8>)> {
    let name = command.get_name().to_owned();
    let page = page(command.clone()).expect("memory takes any write");
    let script = |shell| completions(&command, shell);
    vec![
        (format!("share/man/man6/{name}.6"), page),
        (format!("share/bash-completion/completions/{name}"), script(Shell::Bash)),
        (format!("share/zsh/site-functions/_{name}"), script(Shell::Zsh)),
        (format!("share/fish/vendor_completions.d/{name}.fish"), script(Shell::Fish)),
    ]
}

fn completions(command: &Command, shell: Shell) -> Vec<u8> {
    let (name, mut script) = (command.get_name(), Vec::new());
    clap_complete::generate(shell, &mut with_scenes_as_commands(command), name, &mut script);
    let script = String::from_utf8_lossy(&script);
    // Two slips in clap_complete 4.6: bash's commands are lost if the program's name has a dash,
    // and fish gives up on an option whose value is yet to be typed.
    let script = match shell {
        Shell::Bash => script.replace(&name.replace('-', "__subcmd__"), &name.replace('-', "__")),
        Shell::Fish => {
            script.replace("2>/dev/null\n    or return\n", "2>/dev/null\n    or return 0\n")
        }
        _ => script.into(),
    };
    script.into()
}

/// Shells complete commands well, but not a word that may stand in a command's place.
fn with_scenes_as_commands(command: &Command) -> Command {
    let is_scene = |argument: &&Arg| argument.get_value_names() == Some(&["SCENE".into()]);
    let options = || command.get_arguments().filter(|it| !is_scene(it)).cloned();
    let scenes = SCENES.iter().filter(|_| command.get_arguments().any(|it| is_scene(&it)));
    Command::new(command.get_name().to_owned())
        .about(command.get_about().cloned().unwrap_or_default())
        .version(Resettable::from(command.get_version().map(|it| it.to_owned().into())))
        .disable_help_subcommand(true)
        .args(options())
        .subcommands(command.get_subcommands().map(with_scenes_as_commands))
        .subcommands(scenes.map(|it| Command::new(it.name).about(it.about).args(options())))
}

/// One page for the program and all its commands.
fn page(command: Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let source = format!("idlewild {}", command.get_version().unwrap_or_default());
    // An empty date would shift the fields after it.
    let man = Man::new(command.clone()).section("6").date("\"\"").source(source);
    let (man, mut page) = (man.title(command.get_name().to_uppercase()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]).control("nf", []);
    for line in usage(&command).lines() {
        roff.text([roman(line.trim())]);
    }
    roff.control("fi", []).to_writer(&mut page)?;
    man.render_options_section(&mut page)?;

    Roff::new().control("SH", ["COMMANDS"]).to_writer(&mut page)?;
    for command in command.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SS", [&*usage(command)]).text([roman(about)]).to_writer(&mut page)?;
        let mut options = Vec::new();
        let without_help = command.clone().mut_args(|it| {
            let is_help = it.get_id() == "help";
            it.hide(is_help)
        });
        Man::new(without_help).render_options_section(&mut options)?;
        page.write_all(String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "").as_bytes())?;
    }

    let mut roff = Roff::new();
    if let Some(keys) = command.get_after_help() {
        roff.control("SH", ["KEYS"]).text([roman(keys.to_string())]);
    }
    roff.control("SH", ["SETTINGS"]).text([roman(ENDING)]);
    for (heading, settings) in sections() {
        roff.control("PP", []).text([bold(heading)]);
        for (summary, about) in settings {
            roff.control("TP", []).text([roman(summary)]).text([roman(about)]);
        }
    }
    let others = PROGRAMS.iter().filter(|&&name| name != command.get_name());
    let others: Vec<_> = others.map(|name| format!("{name}(6)")).collect();
    roff.control("SH", ["SEE ALSO"]).text([roman(others.join(", "))]).to_writer(&mut page)?;
    Ok(page)
}

fn usage(command: &Command) -> String {
    command.clone().render_usage().to_string().trim_start_matches("Usage: ").into()
}
