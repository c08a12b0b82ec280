//! Requests and responses on kept-alive connections, with limits on both.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const LONGEST_HEAD: u64 = 64 << 10;
const LONGEST_BODY: u64 = 1 << 20;
const MOST_CONNECTIONS: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// The page runs only its own scripts, talks only to this server, and cannot be framed or embedded.
const POLICY: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; img-src data:; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store";

pub struct Request {
    pub method: String,
    pub path: String,
    pub body: Vec<u8>,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

#[derive(Clone, Copy)]
pub enum Status {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    Unprocessable = 422,
    Unavailable = 503,
}

pub struct Response {
    pub status: Status,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub fn text(status: Status, text: impl Into<String>) -> Self {
        Self { status, media_type: "text/plain; charset=utf-8", body: text.into().into_bytes() }
    }

    fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let head = format!(
            "HTTP/1.1 {} \r\nContent-Type: {}\r\nContent-Length: {}\r\n{POLICY}\r\n\r\n",
            self.status as u16,
            self.media_type,
            self.body.len()
        );
        stream.write_all(&[head.as_bytes(), &self.body].concat())
    }
}

pub fn serve(
    listener: &TcpListener,
    is_stopping: &AtomicBool,
    answer: impl Fn(&Request) -> Response + Send + Sync + 'static,
) {
    let answer = Arc::new(answer);
    for stream in listener.incoming().take_while(|_| !is_stopping.load(Ordering::Relaxed)).flatten() {
        if Arc::strong_count(&answer) <= MOST_CONNECTIONS {
            let answer = answer.clone();
            std::thread::spawn(move || converse(&stream, &*answer));
        }
    }
}

fn converse(stream: &TcpStream, answer: &impl Fn(&Request) -> Response) -> io::Result<()> {
    // Otherwise the end of each frame would wait for the browser to acknowledge its start.
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(LONGEST_SILENCE))?;
    stream.set_write_timeout(Some(LONGEST_SILENCE))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        match read(&mut reader) {
            Ok(request) => answer(&request).write(stream)?,
            Err(problem) => return Response::text(Status::BadRequest, problem.to_string()).write(stream),
        }
    }
    Ok(())
}

fn read(reader: &mut impl BufRead) -> io::Result<Request> {
    let (mut head, mut limited) = (Vec::new(), reader.by_ref().take(LONGEST_HEAD));
    while limited.read_until(b'\n', &mut head)? > b"\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    if parsed.parse(&head).map_err(io::Error::other)?.is_partial() {
        return Err(io::Error::other("the request's head is cut short or too long"));
    }
    let text = |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
    let mut request = Request {
        method: parsed.method.unwrap_or_default().to_owned(),
        path: parsed.path.unwrap_or_default().to_owned(),
        headers: parsed.headers.iter().map(text).collect(),
        body: Vec::new(),
    };
    let length = request.header("Content-Length").map_or(Ok(0), str::parse).map_err(io::Error::other)?;
    if length > LONGEST_BODY || request.header("Transfer-Encoding").is_some() {
        return Err(io::Error::other("a body must state its length, which is at most 1 MiB"));
    }
    request.body.resize(length as usize, 0);
    reader.read_exact(&mut request.body)?;
    Ok(request)
}
