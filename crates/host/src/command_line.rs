//! Reading a command line, in the same way in all three programs.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, Parser};

use crate::{Error, atomic, manual, paths, program};

/// Followed by a prefix, has the manual page and completions written under it. It is for
/// `cargo xtask dist`, and is not offered to others.
const WRITE_MANUAL: &str = "--internal-write-manual";

/// Reads the words after the program's name. After help or a mistake, the process ends.
pub fn parse<C: Parser>(words: Vec<OsString>) -> C {
    if let [option, prefix] = &words[..]
        && option == WRITE_MANUAL
    {
        let Err(error) = write_manual(C::command(), prefix.as_ref()) else { std::process::exit(0) };
        program::tell(C::command().get_name(), &error);
        std::process::exit(error.status().into());
    }
    try_parse(words).unwrap_or_else(|error| error.exit())
}

/// Like [`parse`], with help and mistakes handed back.
pub fn try_parse<C: Parser>(mut words: Vec<OsString>) -> Result<C, clap::Error> {
    let takes_settings = |command: &Command| command.get_arguments().any(|it| it.get_id() == "set");
    let command = with_settings_help(C::command())
        .mut_subcommands(|it| if takes_settings(&it) { with_settings_help(it) } else { it });
    put_command_first(&command, &mut words);
    words.insert(0, command.get_name().into());
    C::from_arg_matches(&command.try_get_matches_from(words).map_err(without_controls)?)
}

/// A mistake repeats what was typed, which must not be able to drive the terminal.
fn without_controls(mut mistake: clap::Error) -> clap::Error {
    let texts = mistake.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if text.contains(char::is_control) => {
            Some((kind, Error::input(text).to_string()))
        }
        _ => None,
    });
    for (kind, text) in texts.collect::<Vec<_>>() {
        mistake.insert(kind, ContextValue::String(text));
        // Tips repeat it too.
        mistake.remove(ContextKind::Suggested);
    }
    mistake
}

fn with_settings_help(command: Command) -> Command {
    let keys = command.get_after_help().map_or(String::new(), |keys| format!("{keys}\n\n"));
    let command = command.after_help(format!("{keys}--help also lists the scenes and settings."));
    command.after_long_help(keys + &manual::settings_help())
}

/// Options may come before a command, where its name would otherwise be taken for a scene's.
fn put_command_first(command: &Command, words: &mut [OsString]) {
    let takes_value = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        let mut options = with_commands(command).flat_map(Command::get_opts);
        long.is_some() && options.any(|option| option.get_long() == long)
    };
    let mut at = 0;
    while let Some(word) = words.get(at).filter(|word| word.as_encoded_bytes().starts_with(b"-")) {
        at += 1 + usize::from(takes_value(word));
    }
    if words.get(at).is_some_and(|word| command.find_subcommand(word).is_some()) {
        words[..=at].rotate_right(1);
    }
}

fn with_commands(command: &Command) -> impl Iterator<Item = &Command> {
    [command].into_iter().chain(command.get_subcommands())
}

fn write_manual(command: Command, prefix: &Path) -> Result<(), Error> {
    manual::files(command).into_iter().try_for_each(|(path, bytes)| {
        let path = prefix.join(path);
        // If the folder cannot be made, writing says so.
        let _ = std::fs::create_dir_all(paths::folder_of(&path));
        atomic::write(&path, &bytes)
    })
}

/// For tests of frozen command lines: the options and choices that none of these lines has.
pub fn left_out<C: Parser>(lines: &str) -> Vec<String> {
    let (command, mut missing) = (C::command(), Vec::new());
    let named = |line: &str| line.split(' ').find_map(|word| command.find_subcommand(word));
    for part in with_commands(&command) {
        let name = part.get_name();
        let own = lines.lines().filter(|line| named(line).unwrap_or(&command).get_name() == name);
        let own: String = own.map(|line| format!(" {line} ")).collect();
        let uses = part.get_arguments().flat_map(uses_of);
        missing.extend(uses.filter(|it| !own.contains(it)).map(|it| format!("{name}{it}")));
        missing.extend(own.is_empty().then(|| name.into()));
    }
    missing
}

fn uses_of(argument: &Arg) -> Vec<String> {
    let Some(long) = argument.get_long() else { return Vec::new() };
    let choices = argument.get_possible_values().into_iter();
    let choices = choices.filter(|_| argument.get_action().takes_values());
    let choices = choices.map(|choice| format!(" --{long} {} ", choice.get_name()));
    choices.chain([format!(" --{long} ")]).collect()
}
