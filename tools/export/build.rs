fn main() {
    // `cargo xtask dist` names a folder with the built core, so that its archives need no compiler.
    println!("cargo::rerun-if-env-changed=CARTWRIGHT_EMBED_CORE");
    println!("cargo::rustc-check-cfg=cfg(embedded_core)");
    if std::env::var_os("CARTWRIGHT_EMBED_CORE").is_some() {
        println!("cargo::rustc-cfg=embedded_core");
    }
}
