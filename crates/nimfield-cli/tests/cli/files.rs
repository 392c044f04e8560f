//! Files that the program writes appear whole or not at all.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::run::nimfield;

#[test]
fn a_failed_or_killed_write_leaves_the_old_file() {
    // Past the limit of size a write fails if the signal is ignored, and otherwise kills.
    for (trap, flag) in
        [("trap '' XFSZ;", "--output"), ("", "--output"), ("trap '' XFSZ;", "--png")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        fs::write(&path, "old").unwrap();
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$0\" table mul -s 256 {flag} table");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_nimfield")]).current_dir(&folder);
        assert!(!shell.output().unwrap().status.success());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert!(trap.is_empty() || fs::read_dir(&folder).unwrap().count() == 1);
    }
}

#[test]
fn a_link_and_the_permissions_survive_a_write() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("t.TSV"));
    symlink("file", &link).unwrap();
    let write =
        || nimfield(&["table", "add", "-s", "2", "-o", link.to_str().unwrap()], "").results();
    write();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write();
    assert_eq!(fs::read_to_string(&file).unwrap(), "0\t1\n1\t0\n");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
}

#[test]
fn devices_and_pipes_are_outputs_too() {
    let table = |path| nimfield(&["table", "add", "-s", "2", "--format", "csv", "-o", path], "");
    assert_eq!(table("/dev/stdout").results(), "0,1\n1,0\n");
    assert_eq!(table("/dev/null").results(), "");
}
