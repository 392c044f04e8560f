// Random arrays of any element type, and ways to compare them.
// Every array is an allocation of its exact size, so AddressSanitizer sees a step outside it.
#pragma once

#include <nimfield.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <random>
#include <vector>

#include "reference.hpp"

using std::vector;
__extension__ typedef unsigned __int128 Wide;

#define OK(call) CHECK_STATUS(call, OK)
// Makes a C function a member, so that templates can name it.
#define FUNCTION(prefix, name) static constexpr auto name = prefix##_##name;

inline Wide wide(uint64_t x) { return x; }
inline Wide wide(nimfield_uint128 x) { return Wide{x.high} << 64 | x.low; }

template <class T> static T narrowed(Wide x) { return T(x); }
template <> inline nimfield_uint128 narrowed(Wide x) {
    nimfield_uint128 halves;
    halves.low = uint64_t(x);
    halves.high = uint64_t(x >> 64);
    return halves;
}

static std::mt19937_64 random_bits(1);

template <class T> static vector<T> samples(size_t len) {
    vector<T> xs(len);
    for (T &x : xs) x = narrowed<T>(Wide{random_bits()} << 64 | random_bits());
    return xs;
}

template <class T> static std::unique_ptr<T[]> uninitialised(size_t len) {
    return std::unique_ptr<T[]>(new T[len]);
}

template <class T, class Element> static bool each_is(const T *xs, size_t len, Element element) {
    for (size_t i = 0; i < len; i++) {
        if (wide(xs[i]) != element(i)) return false;
    }
    return true;
}

template <class T> static bool equal(const T *xs, const vector<T> &expected) {
    return each_is(xs, expected.size(), [&](size_t i) { return wide(expected[i]); });
}
