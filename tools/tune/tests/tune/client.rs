//! Talks to a server as the page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use cartwright_tune::Server;
use serde_json::Value;

/// The status and the body of the answer from a port on loopback.
pub fn http(port: u16, method_and_path: &str, headers: &[String], body: &str) -> (u16, Vec<u8>) {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(240))).unwrap();
    let headers = headers.join("\r\n");
    let request =
        format!("{method_and_path} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    stream.write_all(request.as_bytes()).unwrap();
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(|line| line.unwrap().to_lowercase());
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length:")).unwrap();
    let mut body = vec![0; length.trim().parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    (head[0].split(' ').nth(1).unwrap().parse().unwrap(), body)
}

pub struct Client {
    pub port: u16,
    /// `Host`, then `Authorization`.
    pub headers: [String; 2],
}

impl Client {
    pub fn of(server: &Server) -> Self {
        let url = server.url();
        let (host, token) = url.trim_start_matches("http://").split_once("/#").unwrap();
        let headers = [format!("Host: {host}"), format!("Authorization: Bearer {token}")];
        Self { port: host.split_once(':').unwrap().1.parse().unwrap(), headers }
    }

    pub fn try_ask(&self, command: &Value) -> Result<Vec<u8>, String> {
        match http(self.port, "POST /api", &self.headers, &command.to_string()) {
            (200, body) => Ok(body),
            (_, body) => Err(String::from_utf8(body).unwrap()),
        }
    }

    #[track_caller]
    pub fn ask(&self, command: Value) -> Value {
        serde_json::from_slice(&self.try_ask(&command).unwrap()).unwrap()
    }

    /// The status that comes with a frame.
    pub fn frame(&self, watch: &[&str]) -> Value {
        let body = self.try_ask(&serde_json::json!({ "do": "frame", "watch": watch })).unwrap();
        let length = u32::from_le_bytes(body[..4].try_into().unwrap()) as usize;
        serde_json::from_slice(&body[4 + 2 * 160 * 144..][..length]).unwrap()
    }
}
