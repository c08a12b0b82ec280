use cartwright_build::build_script;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `ASSEMBLER=rgbds cargo build` uses the real RGBDS.
    println!("cargo::rerun-if-env-changed=ASSEMBLER");
    let assembler = std::env::var("ASSEMBLER").map_or(Ok(Default::default()), |name| name.parse())?;
    build_script("game", assembler)?;
    Ok(())
}
