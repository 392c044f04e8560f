//! Splits a file into k + m shards, and rebuilds it from any k of them.
//!
//! The file is a matrix of k rows over `Nim8`, and the shards are its product with the identity
//! stacked on a Cauchy matrix. Any k rows of that stack have an inverse.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_vec, pod_read_unaligned};
use clap::Parser;
use nimfield::{Matrix, Nim8};
use sha2::{Digest, Sha256};

/// Splits a file into k + m shards, and rebuilds it from any k of them
#[derive(Parser)]
enum Command {
    /// Write the shards of a file into a directory
    Split {
        /// How many shards it takes to rebuild the file
        #[arg(short)]
        k: u8,
        /// How many shards may be lost
        #[arg(short)]
        m: u8,
        file: PathBuf,
        directory: PathBuf,
    },
    /// Write the file that these shards came from
    Rebuild {
        #[arg(short, long)]
        output: PathBuf,
        #[arg(required = true)]
        shards: Vec<PathBuf>,
    },
}

/// What the shards of one file share. A shard is this, its number, its row, and their SHA-256.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Header {
    file_hash: [u8; 32],
    file_length: [u8; 8],
    k: u8,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Split { k, m, file, directory } => split(&file, k, m, &directory).map(drop),
        Command::Rebuild { output, shards } => rebuild(&shards, &output),
    }
}

/// The matrix that takes the file to the shards with these numbers.
fn encoder(k: u8, numbers: &[u8]) -> Result<Matrix<Nim8>> {
    Ok(Matrix::from_fn(numbers.len(), k.into(), |i, j| match (numbers[i], j as u8) {
        (number, j) if number < k => Nim8::new((number == j).into()),
        (number, j) => Nim8::ONE / (Nim8::new(number) + Nim8::new(j)),
    })?)
}

fn split(file: &Path, k: u8, m: u8, directory: &Path) -> Result<Vec<PathBuf>> {
    ensure!(k > 0, "k must be at least 1");
    let numbers = Vec::from_iter(0..=m.checked_add(k - 1).context("k + m must be at most 256")?);
    let mut bytes = fs::read(file).with_context(|| format!("cannot read {file:?}"))?;
    let file_length = (bytes.len() as u64).to_le_bytes();
    let header = Header { file_hash: Sha256::digest(&bytes).into(), file_length, k };
    let width = bytes.len().div_ceil(k.into());
    bytes.resize(width * usize::from(k), 0);
    let rows = encoder(k, &numbers)?.try_mul(&Matrix::new(k.into(), width, cast_vec(bytes))?)?;

    fs::create_dir_all(directory).with_context(|| format!("cannot create {directory:?}"))?;
    let write = |number: u8| {
        let path = directory.join(format!("{number}.shard"));
        let mut shard =
            [bytes_of(&header), &[number], cast_slice(rows.row(number.into()))].concat();
        shard.extend(Sha256::digest(&shard));
        write_new(&path, &shard).map(|()| path)
    };
    numbers.into_iter().map(write).collect()
}

fn rebuild(shards: &[PathBuf], output: &Path) -> Result<()> {
    let (mut first, mut rows) = (None, BTreeMap::new());
    for path in shards {
        match read_shard(path) {
            Ok((header, number, row)) => {
                let (expected, other) = *first.get_or_insert((header, path));
                ensure!(header == expected, "{other:?} and {path:?} come from different splits");
                rows.insert(number, row);
            }
            Err(error) => eprintln!("skipping {path:?}: {error}"),
        }
    }
    let (Header { file_hash, file_length, k }, _) = first.context("no shard is intact")?;
    ensure!(rows.len() >= k.into(), "{k} different shards are needed, but found {}", rows.len());

    let (numbers, rows): (Vec<u8>, Vec<Vec<u8>>) = rows.into_iter().take(k.into()).unzip();
    let rows = Matrix::new(k.into(), rows.first().map_or(0, Vec::len), cast_vec(rows.concat()))?;
    let mut bytes: Vec<u8> = cast_vec(encoder(k, &numbers)?.inverse()?.try_mul(&rows)?.into_vec());
    bytes.truncate(u64::from_le_bytes(file_length).try_into()?);
    ensure!(Sha256::digest(&bytes)[..] == file_hash, "the rebuilt file has the wrong checksum");
    write_new(output, &bytes)
}

fn read_shard(path: &Path) -> Result<(Header, u8, Vec<u8>)> {
    const HEADER: usize = size_of::<Header>();
    let bytes = fs::read(path)?;
    let (body, hash) = bytes.split_at(bytes.len().saturating_sub(32));
    ensure!(body.len() > HEADER && Sha256::digest(body)[..] == *hash, "damaged, or not a shard");
    Ok((pod_read_unaligned(&body[..HEADER]), body[HEADER], body[HEADER + 1..].to_vec()))
}

/// The file appears whole or not at all, and never in the place of another.
fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.persist_noclobber(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {path:?}"))
}

#[cfg(test)]
mod tests {
    use tempfile::{TempDir, tempdir};

    use super::*;

    const TEXT: &[u8] = include_bytes!("erasure_code.rs");

    fn three_plus_two(bytes: &[u8]) -> Result<(TempDir, Vec<PathBuf>)> {
        let directory = tempdir()?;
        let file = directory.path().join("file");
        fs::write(&file, bytes)?;
        let shards = split(&file, 3, 2, directory.path())?;
        Ok((directory, shards))
    }

    #[test]
    fn any_k_shards_rebuild_the_file_and_fewer_do_not() -> Result<()> {
        for bytes in [&[], &TEXT[..1], &TEXT[..300], TEXT] {
            let (directory, shards) = three_plus_two(bytes)?;
            for subset in 0..32 {
                let kept = (0..5).rev().filter(|i| subset >> i & 1 == 1);
                let kept = Vec::from_iter(kept.map(|i| shards[i].clone()));
                let output = directory.path().join(format!("copy{subset}"));
                assert_eq!(rebuild(&kept, &output).is_ok(), kept.len() >= 3);
                assert_eq!(fs::read(output).ok().as_deref(), (kept.len() >= 3).then_some(bytes));
            }
        }
        Ok(())
    }

    #[test]
    fn any_three_shards_that_the_release_wrote_rebuild_their_file() -> Result<()> {
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
        // The published package has this example, but not that folder.
        if !tests.exists() {
            return Ok(());
        }
        let fixture = tests.join("released-shards");
        let original = fs::read(fixture.join("original.txt"))?;
        let directory = tempdir()?;
        for subset in (0..32_u8).filter(|subset| subset.count_ones() == 3) {
            let kept = (0..5).filter(|i| subset >> i & 1 == 1);
            let kept = Vec::from_iter(kept.map(|i| fixture.join(format!("{i}.shard"))));
            let output = directory.path().join(format!("copy{subset}"));
            rebuild(&kept, &output).with_context(|| format!("from {kept:?}"))?;
            assert_eq!(fs::read(output)?, original);
        }
        Ok(())
    }

    #[test]
    fn a_damaged_shard_is_skipped_and_other_mistakes_are_named() -> Result<()> {
        let ((directory, shards), (_other, strangers)) =
            (three_plus_two(TEXT)?, three_plus_two(b"x")?);
        let output = directory.path().join("copy");
        let complaint = |shards: &[PathBuf]| rebuild(shards, &output).unwrap_err().to_string();
        let mut damaged = fs::read(&shards[0])?;
        damaged[100] ^= 1;
        fs::write(&shards[0], damaged)?;
        assert_eq!(complaint(&shards[..3]), "3 different shards are needed, but found 2");
        assert!(complaint(&[&shards[..], &strangers].concat()).ends_with("different splits"));
        rebuild(&shards, &output)?;
        assert_eq!(fs::read(&output)?, TEXT);
        assert!(complaint(&shards).starts_with("cannot write"));
        let too_many = split(&output, 200, 57, directory.path()).unwrap_err();
        assert_eq!(too_many.to_string(), "k + m must be at most 256");
        Ok(())
    }
}
