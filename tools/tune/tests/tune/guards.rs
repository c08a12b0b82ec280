//! What the server refuses.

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
