//! The build, through its public interface.

mod budget;
mod cache;
mod disk;
mod engines;
mod faults;
mod fixture;
mod manifest;
mod rom;
