// Sketches, against sums of powers.
#include "samples.hpp"

#define SKETCH(Name, C, p, header) \
    struct Name { \
        using T = C; \
        using Sketch = p; \
        static constexpr size_t HEADER = header; \
        static constexpr auto make = p##_new; \
        FUNCTION(p, from_bytes) FUNCTION(p, toggle) FUNCTION(p, merge) FUNCTION(p, decode) \
        FUNCTION(p, capacity) FUNCTION(p, size) FUNCTION(p, to_bytes) FUNCTION(p, free) \
    };
SKETCH(Sketch32, uint32_t, nimfield_sketch32, 16)
SKETCH(Sketch64, uint64_t, nimfield_sketch64, 16)
SKETCH(Minisketch32, uint32_t, nimfield_minisketch32, 0)
SKETCH(Minisketch64, uint64_t, nimfield_minisketch64, 0)

template <class S, class T = typename S::T> static void two_sets_are_reconciled(T tail) {
    context = std::to_string(8 * sizeof(T)) + " bits after " + std::to_string(S::HEADER);
    auto ids = samples<T>(100);
    std::sort(ids.begin(), ids.end());
    typename S::Sketch *ours = nullptr, *theirs = nullptr, *received = nullptr;
    CHECK_STATUS(S::make(&ours, SIZE_MAX / 64), OUT_OF_MEMORY);
    CHECK(!S::make(&ours, 9) && !S::make(&theirs, 6));
    CHECK(!S::toggle(ours, &ids[0], 98) && !S::toggle(theirs, &ids[2], 98));

    size_t size = 0, count = 0;
    CHECK(!S::size(theirs, &size) && size == S::HEADER + 6 * sizeof(T));
    const auto bytes = uninitialised<uint8_t>(size);
    CHECK_STATUS(S::to_bytes(theirs, bytes.get(), size - 1), NOT_A_SKETCH);
    OK(S::to_bytes(theirs, bytes.get(), size));
    const auto times = [&](T a, T b) { return product_modulo<T>(tail, 8 * sizeof(T), a, b); };
    T cubes = 0;
    for (size_t i = 2; i < 100; i++) cubes ^= times(ids[i], times(ids[i], ids[i]));
    CHECK(each_is(&bytes[S::HEADER + sizeof(T)], sizeof(T), [&](size_t i) { return Wide{cubes} >> 8 * i & 255; }));

    CHECK_STATUS(S::from_bytes(&received, bytes.get(), size - 1), NOT_A_SKETCH);
    CHECK(!S::from_bytes(&received, bytes.get(), size) && !S::merge(ours, received));
    CHECK(!S::capacity(ours, &count) && count == 6);
    const auto found = uninitialised<T>(4);
    CHECK_STATUS(S::decode(ours, found.get(), &count, 3), TOO_MANY_IDS);
    CHECK_STATUS(S::decode(theirs, found.get(), &count, 4), TOO_MANY_IDS);
    CHECK_STATUS(S::decode(ours, found.get(), nullptr, 4), NULL_POINTER);
    CHECK(count == 6 && !S::decode(ours, found.get(), &count, 4) && count == 4);
    CHECK(equal(found.get(), {ids[0], ids[1], ids[98], ids[99]}));

    const T zero = 0;
    CHECK_STATUS(S::toggle(nullptr, &zero, 1), NULL_POINTER);
    OK(S::merge(ours, ours));
    CHECK(S::toggle(ours, &zero, 1) == (S::HEADER ? NIMFIELD_STATUS_OK : NIMFIELD_STATUS_ZERO_ID));
    CHECK(!S::decode(ours, found.get(), &count, 4) && count == (S::HEADER ? 1 : 0));
    for (auto sketch : {ours, theirs, received}) S::free(sketch);
}

int main() {
    two_sets_are_reconciled<Sketch32>(0x8du);
    two_sets_are_reconciled<Sketch64>(uint64_t{0x1b});
    two_sets_are_reconciled<Minisketch32>(0x8du);
    two_sets_are_reconciled<Minisketch64>(uint64_t{0x1b});
    CHECK(nimfield_minisketch32_capacity_for(4, 64) == 6 && nimfield_minisketch64_capacity_for(4, 64) == 5);
}
