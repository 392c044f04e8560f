//! `nimfield-bindgen MODULE FOLDER`: wasm-bindgen, in the version that the lock file gives the module.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: nimfield-bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("nimfield").web(true)?.typescript(true);
    // The package embeds the module, and starts it afresh after a trap.
    bindgen.omit_default_module_path(true).reset_state_function(true);
    bindgen.remove_name_section(true).generate(folder)
}
