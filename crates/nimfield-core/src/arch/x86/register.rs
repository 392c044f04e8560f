//! The operations of a register, which differ between widths only in the intrinsics' names.

macro_rules! register {
    (
        $(#[$doc:meta])*
        $name:ident($raw:ty),
        xor: $xor:ident,
        and: $and:ident,
        shifts: [$left:ident, $right:ident],
        zips: [$($unit:literal => $low:expr, $high:expr;)+]
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name($raw);

        bitwise!($name: BitXor::bitxor = $xor, BitAnd::bitand = $and);

        impl Vector for $name {
            const BYTES: usize = size_of::<$raw>();
            type Bytes = [u8; size_of::<$raw>()];
            type Aligned = $raw;

            #[inline(always)]
            fn store(self, bytes: &mut Self::Bytes) {
                *bytes = bytemuck::must_cast(self.0);
            }

            #[inline(always)]
            fn zip<const UNIT: usize>(self, other: Self) -> [Self; 2] {
                // SAFETY: a register exists only where the CPU has its instructions.
                unsafe {
                    match UNIT {
                        $($unit => [Self($low(self.0, other.0)), Self($high(self.0, other.0))],)+
                        _ => unreachable!("no zip has units of {UNIT} bytes"),
                    }
                }
            }

            #[inline(always)]
            fn shift_left(self, bits: i32) -> Self {
                // SAFETY: a register exists only where the CPU has its instructions.
                Self(unsafe { $left(self.0, _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn shift_right(self, bits: i32) -> Self {
                // SAFETY: a register exists only where the CPU has its instructions.
                Self(unsafe { $right(self.0, _mm_cvtsi32_si128(bits)) })
            }
        }
    };
}
