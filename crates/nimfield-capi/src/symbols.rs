//! Gives a function its C name. Its doc comment becomes the header's.

/// Exports functions of values, which cannot fail.
macro_rules! export_total {
    ($prefix:tt $(
        $(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block
    )*) => { pastey::paste! { $(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub extern "C" fn [<nimfield_ $prefix _ $name>]($($argument: $type),*) -> $result $body
    )* } };
}
pub(crate) use export_total;

/// Exports functions of pointers, which give a status. A body refuses its arguments with `?`.
macro_rules! export {
    ($prefix:tt $(
        $(#[$doc:meta])* fn $name:tt($($argument:ident: $type:ty),*) $body:block
    )*) => { pastey::paste! { $(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn [<nimfield_ $prefix _ $name>]($($argument: $type),*) -> Status {
            $crate::status::guard(|| {
                let () = $body;
                Ok(())
            })
        }
    )* } };
}
pub(crate) use export;
