//! Bytes as text.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fault::Fault;

/// The text as UTF-8, without its byte-order mark.
pub fn decoded<'a>(reader: impl Read + 'a) -> Result<Box<dyn Read + 'a>, Fault> {
    let mut reader = BufReader::new(reader);
    // The decoder waits for three bytes, which a live pipe may never send. No mark starts in ASCII.
    Ok(match reader.fill_buf().map_err(Fault::Unreadable)? {
        [] => Box::new(std::io::empty()),
        [first, ..] if first.is_ascii() => Box::new(reader),
        _ => Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader),
        ),
    })
}
