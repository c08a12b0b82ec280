//! Runs the build script of the frozen `rust-host` example, in that example's folder.

mod rust_host {
    include!("0.1.0/examples/rust-host/build.rs");

    pub fn build() -> Result<(), Box<dyn std::error::Error>> {
        std::env::set_current_dir("0.1.0/examples/rust-host")?;
        main()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rust_host::build()
}
