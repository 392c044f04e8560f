// Slow arithmetic from the definitions, and the check that every test uses.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

static std::string context;

#define CHECK(...) \
    if (!(__VA_ARGS__)) { \
        std::fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, context.c_str(), #__VA_ARGS__); \
        std::exit(EXIT_FAILURE); \
    }
#define CHECK_STATUS(call, status) CHECK((call) == NIMFIELD_STATUS_##status)

// Conway's rules: with X = 2^half, X times anything smaller is a shift, and X X = X + X/2.
template <class Int> static Int nim_product(Int a, Int b, int half = 4 * sizeof(Int)) {
    if (a < 2 || b < 2) return a * b;
    const Int x = Int{1} << half, a0 = a & (x - 1), a1 = a >> half, b0 = b & (x - 1), b1 = b >> half;
    const auto times = [half](Int p, Int q) { return nim_product(p, q, half / 2); };
    const Int low = times(a0, b0);
    return (times(a0 ^ a1, b0 ^ b1) ^ low) << half ^ low ^ times(times(a1, b1), x >> 1);
}

// The product of polynomials of so many bits, modulo x^bits + `tail`.
template <class Int> static Int product_modulo(Int tail, int bits, Int a, Int b) {
    const Int top = Int{1} << (bits - 1);
    Int product = 0;
    for (; b != 0; b >>= 1, a = (a & ~top) << 1 ^ (a & top ? tail : 0)) product ^= a * (b & 1);
    return product;
}

inline uint64_t polynomial_product(uint64_t a, uint64_t b) { return product_modulo<uint64_t>(0x1b, 64, a, b); }
