//! A plain file server, for this computer alone.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

const TYPES: [(&str, &str); 6] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("svg", "image/svg+xml"),
    ("txt", "text/plain; charset=utf-8"),
    ("wasm", "application/wasm"),
];

/// The most that is read of a request.
const LONGEST_REQUEST: u64 = 1 << 20;

pub(super) fn serve(site: &Path, port: u16) -> Result<()> {
    let listener = TcpListener::bind(("127.0.0.1", port))
        .with_context(|| format!("cannot serve on port {port}; try another --port"))?;
    println!("Serving it at http://{}/ until Ctrl+C", listener.local_addr()?);
    // A thread each, since a browser opens some connections long before it uses them.
    std::thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            scope.spawn(move || answer(site, &connection).ok());
        }
    });
    Ok(())
}

fn answer(site: &Path, mut connection: &TcpStream) -> io::Result<()> {
    let lines = BufReader::new(connection.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let address = request.first().and_then(|line| line.strip_prefix("GET ")?.split(' ').next());
    let file = address.and_then(file_for).unwrap_or_default();
    let known = TYPES.iter().find(|it| file.extension().is_some_and(|own| own == it.0));
    let (status, kind, body) = match std::fs::read(site.join(&file)) {
        Ok(body) => ("200 OK", known.map_or("application/octet-stream", |known| known.1), body),
        Err(_) => ("404 Not Found", "text/plain", b"There is no such file.".into()),
    };
    let headers = format!("Content-Type: {kind}\r\nContent-Length: {}", body.len());
    write!(connection, "HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n")?;
    connection.write_all(&body)
}

/// The file within the site that an address means.
fn file_for(address: &str) -> Option<PathBuf> {
    let path = address.split('?').next()?.strip_prefix('/')?;
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    let file = PathBuf::from(format!("{path}{index}"));
    file.components().all(|part| matches!(part, Component::Normal(_))).then_some(file)
}

#[test]
fn only_files_within_the_site_are_served() {
    assert_eq!(file_for("/?scene=bugs"), Some("index.html".into()));
    assert_eq!(file_for("/lib/engine.js"), Some("lib/engine.js".into()));
    assert_eq!(["/../secret", "//secret", "/lib/../../secret"].map(file_for), [None, None, None]);
}
