//! The JavaScript package, and the page on it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cross::{enable_simd128, require_target};
use crate::platforms::WASM32;
use crate::process::{self, cargo, root, target_directory};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Step {
    /// Build the package, in js/
    Package,
    /// Build the page too, in web/dist/
    Build,
    /// Build the page, and serve it on localhost
    Serve,
    /// Build, lint and test both, in node and in Chromium
    Test,
    /// Do the same, and then test the page in Firefox
    TestAll,
}

pub fn run(step: Step) -> Result<()> {
    build_package()?;
    match step {
        Step::Package => Ok(()),
        Step::Build => build_page(),
        Step::Serve => build_page().and_then(|()| npm("run --silent serve --workspace web")),
        Step::Test => test(),
        Step::TestAll => test().and_then(|()| npm("run test:firefox")),
    }
}

fn test() -> Result<()> {
    build_page()?;
    npm("run lint")?;
    npm("test")
}

pub fn build_package() -> Result<()> {
    process::require("npm", "apt-get install nodejs npm")?;
    require_target(&WASM32)?;
    let changed =
        |path: &str| fs::metadata(root().join(path)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm("ci --ignore-scripts --no-audit --no-fund --loglevel error")?;
    }
    let mut build = cargo("build --quiet --locked --profile web --package nimfield-js --target");
    process::run(enable_simd128(build.arg(WASM32.triple)))?;
    let module = target_directory().join(WASM32.triple).join("web/nimfield_js.wasm");
    let mut bindgen = cargo("run --quiet --profile test --package nimfield-bindgen --");
    process::run(bindgen.arg(module).arg("js/wasm"))?;
    // npm packs no links.
    copy_into("js", &["LICENSE-APACHE", "LICENSE-MIT"])?;
    npm("run --silent build --workspace js")
}

fn build_page() -> Result<()> {
    npm("run --silent build --workspace web")?;
    copy_into(
        "web/dist",
        &["web/static/index.html", "web/static/icon.svg", "js/wasm/nimfield_bg.wasm"],
    )
}

fn copy_into(folder: &str, files: &[&str]) -> Result<()> {
    for file in files.iter().map(Path::new) {
        let name = file.file_name().unwrap_or_default();
        fs::copy(root().join(file), root().join(folder).join(name))?;
    }
    Ok(())
}

fn npm(arguments: &str) -> Result<()> {
    let mut command = Command::new("npm");
    // Inside `npm pack`, its own settings would reach these commands through the environment.
    for inherited in ["npm_config_workspace", "npm_config_workspaces", "npm_config_dry_run"] {
        command.env_remove(inherited);
    }
    process::run(command.current_dir(root()).args(arguments.split(' ')))
}
