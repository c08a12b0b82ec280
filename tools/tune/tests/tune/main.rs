mod browser;
mod client;
mod editing;
mod game;
mod guards;
mod playing;
