//! Stamps out the impls that differ between instruction sets only in an intrinsic's name.

/// Declares a CPU token. One list of features drives both detection and code generation.
macro_rules! token {
    ($name:ident, $detection:ident, $register:ident: $($feature:tt),+) => {
        cpufeatures::new!($detection, $($feature),+);

        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl crate::arch::Token for $name {
            const UNCHECKED: Self = Self(());

            #[inline]
            fn is_supported() -> bool {
                $detection::get()
            }
        }

        impl crate::kernel::Cpu for $name {
            #[inline(always)]
            fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
                    kernel()
                }
                // SAFETY: `self` proves that the CPU has these features.
                unsafe { with_features(kernel) }
            }
        }

        impl crate::kernel::vector::Simd for $name {
            type Vector = $register;

            #[inline(always)]
            fn load(self, bytes: &[u8]) -> $register {
                $register(bytemuck::pod_read_unaligned(&bytes[..$register::BYTES]))
            }

            #[inline(always)]
            fn broadcast(self, lane: &[u8; 16]) -> $register {
                $register(bytemuck::cast([*lane; $register::BYTES / 16]))
            }
        }
    };
}

/// Implements a register's bitwise operators by its intrinsics.
macro_rules! bitwise {
    ($register:ident: $($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl core::ops::$operator for $register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a register exists only where the CPU has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )+};
}

/// Implements a token's two-operand methods by their intrinsics.
macro_rules! binary {
    ($register:ident: $($method:ident = $intrinsic:expr),+) => {$(
        #[inline(always)]
        fn $method(self, a: $register, b: $register) -> $register {
            // SAFETY: `self` proves that the CPU has this instruction.
            $register(unsafe { $intrinsic(a.0, b.0) })
        }
    )+};
}
