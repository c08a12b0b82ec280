fn main() {
    // The compiler notices an edit to an embedded file, but not a file that is added.
    println!("cargo::rerun-if-changed=page");
}
