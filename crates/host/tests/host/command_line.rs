//! What the three programs' command lines have in common.

use clap::{CommandFactory, Parser};
use host::{SceneOptions, command_line, manual};

/// Shows things
#[derive(Debug, Parser)]
#[command(name = "toy-box", version, args_conflicts_with_subcommands = true)]
struct Toy {
    #[command(flatten)]
    options: SceneOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Edits things
    Edit {
        #[command(flatten)]
        options: SceneOptions,
        /// Which hand to use
        #[arg(long, value_parser = ["left", "right"])]
        hand: Option<String>,
    },
}

fn parse(line: &str) -> Result<Toy, clap::Error> {
    command_line::try_parse(line.split(' ').map(Into::into).collect())
}

#[test]
fn options_may_come_before_a_command_and_a_value_is_never_taken_for_one() {
    let line = "--set a=1 --seed=-1 --hand left edit horse --set b=2";
    let Some(Command::Edit { options, hand }) = parse(line).unwrap().command else { panic!() };
    assert_eq!((options.seed, options.set.join(" ")), (Some(u64::MAX), "a=1 b=2".into()));
    assert_eq!([options.scene.unwrap(), hand.unwrap()], ["horse", "left"]);

    let toy = parse("--save edit cave").unwrap();
    assert!(toy.command.is_none() && toy.options.save == Some("edit".into()));
}

#[test]
fn only_the_long_help_lists_the_settings() {
    for (line, lists) in
        [("-h", false), ("--help", true), ("edit -h", false), ("edit --help", true)]
    {
        assert_eq!(parse(line).unwrap_err().to_string().contains("sustenance="), lists, "{line}");
    }
}

#[test]
fn the_manual_and_every_shell_know_the_commands_options_and_scenes() {
    let files = manual::files(Toy::command());
    assert_eq!(files.len(), 4);
    for (path, bytes) in files {
        let text = String::from_utf8(bytes).unwrap();
        assert!(["edit", "hand", "right", "blitzman"].iter().all(|it| text.contains(it)), "{path}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_after_a_command_or_a_scene() {
    let folder = tempfile::tempdir().unwrap();
    let script = manual::files(Toy::command()).into_iter().find(|it| it.0.contains("bash"));
    std::fs::write(folder.path().join("script"), script.unwrap().1).unwrap();
    for (typed, offered) in [("cl", "climber"), ("edit --hand r", "right"), ("cave --l", "--load")]
    {
        let line = format!(
            ". ./script; COMP_WORDS=(toy-box {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _toy__box toy-box ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[*]}}"
        );
        let bash =
            std::process::Command::new("bash").args(["-c", &line]).current_dir(&folder).output();
        assert_eq!(String::from_utf8(bash.unwrap().stdout).unwrap().trim(), offered, "{typed}");
    }
}

#[test]
fn an_option_counts_as_frozen_only_with_its_own_command() {
    let all = "--seed 1 --set a=1 --config a --save a --load a";
    let lines = format!("{all}\nedit --hand left {}", all.replace("--seed 1", ""));
    assert_eq!(command_line::left_out::<Toy>(&lines), ["edit --seed ", "edit --hand right "]);
}
