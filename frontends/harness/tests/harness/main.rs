//! The harness, run as people and scripts run it.

mod errors;
mod export;
mod figures;
mod frozen;
mod outputs;
mod recordings;
mod reports;
mod routes;
mod sweep;

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// A folder to run the harness in, which is also its home.
struct TestHome(tempfile::TempDir);

impl TestHome {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Saves a picture of one colour.
    fn paint(&self, name: &str, colour: [u8; 3]) {
        self.write(name, "");
        image::RgbImage::from_pixel(8, 6, image::Rgb(colour)).save(self.path(name)).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_idlewild-harness"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("HOME", self.0.path());
        command
    }

    fn output(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn reports(&self, arguments: &str) -> Vec<Value> {
        let output = self.output(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let lines = String::from_utf8(output.stdout).unwrap();
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn report(&self, arguments: &str) -> Value {
        self.reports(arguments).pop().unwrap()
    }

    /// Checks for status 2, no output, and a message that holds all of these.
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let output = self.output(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{arguments}: {message}"
        );
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
    }
}
