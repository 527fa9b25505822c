//! Packages: a `.deb`, a tarball and a zip for Windows.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::rig;
use crate::shell::{Checked, cargo, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROGRAMS: [&str; 3] = ["idlewild", "idlewild-term", "idlewild-harness"];
const PAPERS: [&str; 3] = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"];
const WINDOWS: &str = "x86_64-pc-windows-gnu";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only the packages for one system [default: both]
    only: Option<System>,
    /// Packs development builds, which are slow, to try the packaging itself
    #[arg(long)]
    debug: bool,
    /// A Rust installation that can build for Windows, if the usual one cannot
    #[arg(long, value_name = "FOLDER")]
    toolchain: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum System {
    Linux,
    Windows,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let out = rig::target().join("dist");
    let (flag, profile) = if options.debug { ("", "debug") } else { ("--release", "release") };
    let build = format!("build --locked {flag} --package {}", PROGRAMS.join(" --package "));
    if options.only != Some(System::Windows) {
        cargo(&build).run()?;
        linux(&rig::target().join(profile), &out)?;
    }
    if options.only != Some(System::Linux) {
        crate::cross::cargo(&build, WINDOWS, options.toolchain.as_deref())?.run()?;
        windows(&rig::target().join(WINDOWS).join(profile), &out)?;
    }
    println!("The packages are in {}", out.display());
    Ok(())
}

fn put(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().context("a path with no folder")?)?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a path with no folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

fn said(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

fn linux(built: &Path, out: &Path) -> Result<()> {
    let tree = out.join("linux");
    let _ = fs::remove_dir_all(&tree);
    let usr = tree.join("usr");
    let mut install = Command::new(built.join("idlewild"));
    install.args(["install", "--prefix"]).arg(&usr).stdout(std::process::Stdio::null()).run()?;

    let list: serde_json::Value =
        said(Command::new(built.join("idlewild-harness")).arg("list"))?.parse()?;
    let scenes: Vec<_> =
        list.as_array().into_iter().flatten().filter_map(|scene| scene["name"].as_str()).collect();
    for (name, commands) in
        [("idlewild-term", &["edit"][..]), ("idlewild-harness", &["list", "run", "export"])]
    {
        copy(&built.join(name), &usr.join("bin").join(name))?;
        document(&usr, name, commands, &scenes)?;
    }
    for paper in PAPERS {
        copy(&root().join(paper), &usr.join("share/doc/idlewild").join(paper))?;
    }
    copy(&root().join("packaging/NOTICES"), &usr.join("share/doc/idlewild/copyright"))?;
    Command::new("gzip").arg("-9nr").arg(usr.join("share/man")).run()?;
    Command::new("strip").args(PROGRAMS.map(|name| usr.join("bin").join(name))).run()?;

    let name = format!("idlewild-{VERSION}-{}-linux", std::env::consts::ARCH);
    let mut tar = Command::new("tar");
    tar.args([
        "--owner=0",
        "--group=0",
        "--sort=name",
        &format!("--transform=s,^usr,{name},"),
        "-czf",
    ]);
    tar.arg(out.join(format!("{name}.tar.gz"))).arg("-C").arg(&tree).arg("usr").run()?;
    debian(&tree, out)
}

/// Writes a manual page and completions from what a program's `--help` says.
fn document(usr: &Path, name: &str, commands: &[&str], scenes: &[&str]) -> Result<()> {
    let help = |words: &[&str]| {
        said(Command::new(usr.join("bin").join(name)).args(words).env("COLUMNS", "72"))
    };
    let overview = help(&["--help"])?;
    let summary = overview.split("\n\n").next().unwrap_or_default().replace('\n', " ");
    let mut sections = vec![("DESCRIPTION".to_owned(), overview)];
    for command in commands {
        // The settings are in the overview already.
        let text = help(&[command, "-h"])?;
        sections.push((
            command.to_uppercase(),
            text.split("General settings:").next().unwrap_or_default().into(),
        ));
    }
    let mut page = format!(
        ".TH {} 6 \"\" \"idlewild {VERSION}\"\n.SH NAME\n{name} \\- {summary}\n",
        name.to_uppercase()
    );
    for (heading, text) in &sections {
        let lines = text
            .lines()
            .map(|line| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-")));
        page += &format!(".SH {heading}\n.nf\n{}.fi\n", lines.collect::<String>());
    }
    put(&usr.join(format!("share/man/man6/{name}.6")), page + ".SH SEE ALSO\n.BR idlewild (6)\n")?;

    let all_words = sections.iter().flat_map(|section| section.1.split_whitespace());
    let is_option =
        |word: &&str| word.starts_with("--") && word.chars().all(|c| c == '-' || c.is_alphabetic());
    let mut words: Vec<_> =
        all_words.filter(is_option).chain(commands.iter().chain(scenes).copied()).collect();
    words.sort_unstable();
    words.dedup();
    let words = words.join(" ");
    for (path, script) in [
        (
            format!("bash-completion/completions/{name}"),
            format!("complete -o default -W '{words}' {name}"),
        ),
        (
            format!("zsh/site-functions/_{name}"),
            format!("#compdef {name}\ncompadd -- {words}\n_files"),
        ),
        (
            format!("fish/vendor_completions.d/{name}.fish"),
            format!("complete -c {name} -a '{words}'"),
        ),
    ] {
        put(&usr.join("share").join(path), script + "\n")?;
    }
    Ok(())
}

fn debian(tree: &Path, out: &Path) -> Result<()> {
    let architecture = said(Command::new("dpkg").arg("--print-architecture"))?;
    let libc = said(Command::new("getconf").arg("GNU_LIBC_VERSION"))?;
    let control = fs::read_to_string(root().join("packaging/control"))?
        .replace("@VERSION@", VERSION)
        .replace("@ARCHITECTURE@", &architecture)
        .replace("@LIBC@", libc.trim_start_matches("glibc "));
    put(&tree.join("DEBIAN/control"), control)?;
    let package = out.join(format!("idlewild_{VERSION}_{architecture}.deb"));
    Command::new("dpkg-deb")
        .args(["--root-owner-group", "-Zgzip", "--build"])
        .args([tree, &package])
        .run()
}

fn windows(built: &Path, out: &Path) -> Result<()> {
    let tree = out.join("windows");
    let archive = out.join(format!("idlewild-{VERSION}-windows.zip"));
    let _ = (fs::remove_dir_all(&tree), fs::remove_file(&archive));
    for name in PROGRAMS.map(|name| format!("{name}.exe")) {
        copy(&built.join(&name), &tree.join(name))?;
    }
    copy(&built.join("idlewild.exe"), &tree.join("idlewild.scr"))?;
    for paper in PAPERS.into_iter().chain(["packaging/NOTICES", "docs/hosts/windows.md"]) {
        copy(&root().join(paper), &tree.join(paper.rsplit('/').next().unwrap_or(paper)))?;
    }
    Command::new("zip").args(["-qjr"]).args([archive, tree]).run()
}
