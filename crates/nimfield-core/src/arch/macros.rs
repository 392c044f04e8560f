//! Stamps out the impls that differ between instruction sets only in an intrinsic's name.

/// Declares a token whose features are detected at run time, from the list that compiles them.
#[cfg(any(target_arch = "x86_64", carryless))]
macro_rules! detected_token {
    ($name:ident, $detection:ident, $register:ident: $($feature:tt),+ $(; $more:ident)?) => {
        cpufeatures::new!($detection, $($feature),+);
        token!($name, $register: $($feature),+ if $detection::get() $(; $more)?);
    };
}

/// A method of `Cpu` that calls a closure from a function with the token's features.
macro_rules! entry {
    ($method:ident, $inlining:meta, $($feature:literal),+) => {
        #[inline(always)]
        fn $method<R>(self, kernel: impl FnOnce() -> R) -> R {
            #[$inlining]
            $(#[target_feature(enable = $feature)])+
            fn with_features<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            // SAFETY: `self` proves that the CPU has these features.
            unsafe { with_features(kernel) }
        }
    };
}

/// Declares a CPU token. The condition must hold only where the CPU has the features.
macro_rules! token {
    ($name:ident, $register:ident: $($feature:literal),+ if $is_supported:expr $(; $more:ident)?) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl crate::arch::token::Token for $name {
            const UNCHECKED: Self = Self(());

            #[inline]
            fn is_supported() -> bool {
                $is_supported
            }
        }

        impl crate::kernel::cpu::Cpu for $name {
            // Not inlined, the kernels of each register width are compiled side by side.
            entry!(enter, inline(never), $($feature),+);
            entry!(compile_once, inline, $($feature),+);
            $($more!();)?
        }

        impl crate::kernel::cpu::Simd for $name {
            type Vector = $register;

            #[inline(always)]
            fn load(self, bytes: &[u8; $register::BYTES]) -> $register {
                $register(bytemuck::must_cast(*bytes))
            }

            #[inline(always)]
            fn broadcast(self, lane: &[u8; 16]) -> $register {
                // A repeat is a loop at first, and that hides a plain cast from the optimiser.
                let alone = bytemuck::try_cast(*lane);
                $register(alone.unwrap_or_else(|_| bytemuck::must_cast([*lane; $register::BYTES / 16])))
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
#[cfg(any(planes, target_arch = "x86_64"))]
macro_rules! binary {
    ($register:ident: $($method:ident = $intrinsic:expr),+) => {$(
        #[inline(always)]
        fn $method(self, a: $register, b: $register) -> $register {
            // SAFETY: `self` proves that the CPU has this instruction.
            $register(unsafe { $intrinsic(a.0, b.0) })
        }
    )+};
}
