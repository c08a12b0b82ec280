//! The routes of `cartwright tune`, and the keys of its answers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use super::{copy_of, frozen_text, lost_key};
use crate::{Running, cartwright};

const PAGE_FILES: &str = "index.html style.css main.js common.js controls.js game.js sound.js tables.js map.js sprites.js memory.js";
/// In the answer to `frame`, the status follows its own length and the screen.
const STATUS_OFFSET: usize = 4 + 2 * 160 * 144;

/// A client as one could write it for the release, which always gave a `Content-Length`.
struct Client<'a> {
    host: &'a str,
    token: &'a str,
}

impl Client<'_> {
    fn request(&self, route: &str, body: &str) -> Vec<u8> {
        let Self { host, token } = self;
        let mut stream = BufReader::new(TcpStream::connect(host).unwrap());
        stream.get_ref().set_read_timeout(Some(Duration::from_secs(240))).unwrap();
        let headers =
            format!("Host: {host}\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
        stream
            .get_mut()
            .write_all(format!("{route} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
            .unwrap();
        let head: Vec<_> =
            stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let mut fields = head.iter().filter_map(|line| line.split_once(": "));
        let (_, length) = fields.find(|(name, _)| name.eq_ignore_ascii_case("Content-Length")).unwrap();
        let mut answer = vec![0; length.parse().unwrap()];
        stream.read_exact(&mut answer).unwrap();
        assert!(
            head[0].contains(" 200 "),
            "{route} {body}: {}\n{}",
            head[0],
            String::from_utf8_lossy(&answer)
        );
        answer
    }

    fn ask(&self, command: &Value) -> Value {
        let mut answer = &self.request("POST /api", &command.to_string())[..];
        if command["do"] == "frame" {
            let length = u32::from_le_bytes(*answer.first_chunk().unwrap());
            answer = &answer[STATUS_OFFSET..][..length as usize];
        }
        serde_json::from_slice(answer).unwrap()
    }
}

/// Each line of `page.jsonl` has a request, how many `times` to send it, and the keys of the released answer. An
/// `edition` is given as its place in the answer before.
#[test]
fn the_released_requests_are_answered_with_the_released_keys() {
    let root = copy_of("templates/top-down+commands");
    let mut server = Running(cartwright(&root, "tune --port 0").stdout(Stdio::piped()).spawn().unwrap());
    let mut output = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let greeting = output.next().unwrap().unwrap();
    let address = greeting.split(' ').find_map(|word| word.strip_prefix("http://")).unwrap();
    let (host, token) = address.split_once("/#").unwrap();
    let client = Client { host, token };

    for name in PAGE_FILES.split(' ').chain([""]) {
        assert!(!client.request(&format!("GET /{name}"), "").is_empty(), "{name}");
    }
    let mut answer = Value::Null;
    while answer["game"].is_null() {
        std::thread::sleep(Duration::from_millis(20));
        answer = client.ask(&json!({ "do": "project" }));
        assert!(answer["errors"].is_null(), "{answer}");
    }
    for line in frozen_text("commands/page.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let mut command = released["ask"].clone();
        if let Some(place) = released["ask"]["edition"].as_str() {
            command["edition"] = answer.pointer(place).unwrap().clone();
        }
        for _ in 0..released["times"].as_u64().unwrap_or(1) {
            answer = client.ask(&command);
        }
        assert_eq!(lost_key(&released["answer"], &answer), None, "the answer to {command} has lost a key");
    }
}
