//! What the server refuses.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::client::http;
use crate::game::{Game, MANIFEST, MOVEMENT};

#[test]
fn only_its_own_page_with_the_token_is_answered() {
    let game = Game::start(&[]);
    let (port, [host, token]) = (game.client.port, game.client.headers.clone());
    let status = |request, headers: &[&str]| {
        let headers: Vec<_> = headers.iter().map(|&header| header.to_owned()).collect();
        http(port, request, &headers, r#"{"do":"project"}"#).0
    };
    assert_eq!(status("POST /api", &[&host, &token, &format!("Origin: http://localhost:{port}")]), 200);
    assert_eq!(status("POST /api", &[&host]), 403);
    assert_eq!(status("POST /api", &[&host, &token[..token.len() - 1]]), 403);
    assert_eq!(status("POST /api", &[&host, &format!("Authorization: Bearer {}", "0".repeat(32))]), 403);
    assert_eq!(status("POST /api", &[&format!("Host: other.test:{port}"), &token]), 403);
    for origin in ["null", "http://other.test", "http://127.0.0.1"] {
        assert_eq!(status("POST /api", &[&host, &token, &format!("Origin: {origin}")]), 403, "{origin}");
    }
    assert_eq!(status("GET /", &[&host]), 200);
    for request in ["GET /api", "GET /cartwright.toml", "GET /../Cargo.toml"] {
        assert_eq!(status(request, &[&host, &token]), 404, "{request}");
    }
    assert_eq!(http(port, "POST /api", &game.client.headers, "{").0, 400);
}

/// All that the server says before it closes the connection.
fn exchange(game: &Game, method_and_path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", game.client.port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let usual = game.client.headers.join("\r\n");
    let request = format!("{method_and_path} HTTP/1.1\r\n{usual}\r\n{headers}\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn head_has_no_body_and_connections_close_when_asked_or_past_a_limit() {
    let game = Game::open(&[]);
    let [get, head] = ["GET /", "HEAD /"].map(|request| exchange(&game, request, "Connection: close"));
    let length = format!("Content-Length: {}\r\n", get.split_once("\r\n\r\n").unwrap().1.len());
    assert!(
        head.starts_with("HTTP/1.1 200") && head.contains(&length) && head.ends_with("\r\n\r\n"),
        "{head}"
    );
    assert!(head.contains("Content-Security-Policy: default-src 'none'; script-src 'self';"), "{head}");
    for (headers, status) in [
        ("Content-Length: 1048577", "HTTP/1.1 400"),
        ("Transfer-Encoding: chunked", "HTTP/1.1 400"),
        (&["Note: again"; 200].join("\r\n"), "HTTP/1.1 431"),
    ] {
        let answer = exchange(&game, "POST /api", headers);
        assert!(answer.starts_with(status), "{answer}");
    }
}

#[test]
fn a_table_outside_the_project_is_not_written() {
    let elsewhere = tempfile::tempdir().unwrap();
    let path = elsewhere.path().join("movement.csv");
    std::fs::write(&path, MOVEMENT).unwrap();
    let relative = format!("../{}/movement.csv", elsewhere.path().file_name().unwrap().display());
    let game = Game::start(&[("cartwright.toml", &MANIFEST.replace("movement.csv", &relative))]);
    let cells = json!([{ "row": 0, "field": "run_speed", "text": "2" }]);
    let refusal = game
        .client
        .try_ask(&json!({ "do": "edit_table", "table": "movement", "edition": 0, "cells": cells }));
    assert!(refusal.unwrap_err().contains("outside the project"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), MOVEMENT);
}
