// The scalar and element-wise functions up to 64 bits, and the checks on pointers that all share.
#include <nimfield.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "reference.hpp"

template <class T> struct Scalars {
    T (*add)(T, T), (*mul)(T, T), (*square)(T), (*sqrt)(T), (*pow)(T, uint64_t);
    nimfield_status (*div)(T *, T, T), (*inverse)(T *, T);
};

template <class T> struct Arrays {
    using Binary = nimfield_status (*)(T *, const T *, const T *, size_t);
    Binary add, mul, dot;
    nimfield_status (*mul_assign)(T *, const T *, size_t), (*scale)(T *, T, size_t);
    nimfield_status (*add_scaled)(T *, const T *, T, size_t), (*invert)(T *, size_t);
};

// Samples repeat with this period, so that long arrays need few reference products.
constexpr size_t PERIOD = 37;

template <class T, class Element> static std::vector<T> periodic(size_t len, Element element) {
    std::vector<T> xs(len);
    for (size_t i = 0; i < len; i++) xs[i] = i < PERIOD ? T(element(i)) : xs[i - PERIOD];
    return xs;
}

template <class T> static std::vector<T> samples(size_t len) {
    static std::mt19937_64 random(1);
    return periodic<T>(len, [](size_t i) { return i % 9 == 8 ? i / 9 - 1 : random(); });
}

template <class T, class Product> static void scalars_are_right(Scalars<T> f, Product times) {
    const auto as = samples<T>(PERIOD), bs = samples<T>(PERIOD);
    T out = 0;
    for (size_t i = 0; i < PERIOD; i++) {
        const T a = as[i], b = bs[i];
        CHECK(f.add(a, b) == (a ^ b) && f.mul(a, b) == times(a, b));
        CHECK(f.square(a) == times(a, a) && f.sqrt(f.square(a)) == a);
        CHECK(f.pow(a, 0) == 1 && f.pow(a, 3) == times(a, times(a, a)));
        CHECK(f.pow(a, UINT64_MAX) == (a != 0));
        if (b == 0) continue;
        CHECK(f.div(&out, a, b) == NIMFIELD_STATUS_OK && times(out, b) == a);
        CHECK(f.inverse(&out, b) == NIMFIELD_STATUS_OK && times(out, b) == 1);
    }
    out = 7;
    CHECK_STATUS(f.div(&out, 1, 0), DIVISION_BY_ZERO);
    CHECK_STATUS(f.inverse(&out, 0), DIVISION_BY_ZERO);
    CHECK_STATUS(f.div(nullptr, 1, 1), NULL_POINTER);
    CHECK_STATUS(f.inverse(nullptr, 1), NULL_POINTER);
    CHECK(out == 7);
}

template <class T, class Product>
static void arrays_are_right_in_place_or_not(Arrays<T> f, Product times, size_t len) {
    const auto old = samples<T>(len), a = samples<T>(len), b = samples<T>(len);
    const T c = samples<T>(1)[0];
    auto xs = old;
    T *out = xs.data();
    const auto gives = [&](nimfield_status status, auto element) {
        const bool right = status == NIMFIELD_STATUS_OK && xs == periodic<T>(len, element);
        std::copy(old.begin(), old.end(), out);
        return right;
    };
    for (const bool a_is_out : {false, true}) {
        const T *p = a_is_out ? out : a.data(), *x = a_is_out ? old.data() : a.data();
        for (const bool b_is_out : {false, true}) {
            const T *q = b_is_out ? out : b.data(), *y = b_is_out ? old.data() : b.data();
            CHECK(gives(f.add(out, p, q, len), [&](size_t i) { return x[i] ^ y[i]; }));
            CHECK(gives(f.mul(out, p, q, len), [&](size_t i) { return times(x[i], y[i]); }));
        }
        CHECK(gives(f.mul_assign(out, p, len), [&](size_t i) { return times(old[i], x[i]); }));
        CHECK(gives(f.add_scaled(out, p, c, len), [&](size_t i) { return old[i] ^ times(x[i], c); }));
    }
    CHECK(gives(f.scale(out, c, len), [&](size_t i) { return times(old[i], c); }));

    CHECK_STATUS(f.invert(out, len), OK);
    for (size_t i = 0; i < len; i++) {
        if (i < PERIOD) CHECK(old[i] == 0 ? xs[i] == 0 : times(xs[i], old[i]) == 1);
        CHECK(xs[i] == xs[i % PERIOD]);
    }

    uint64_t sum = 0;
    for (T term : periodic<T>(len, [&](size_t i) { return times(a[i], b[i]); })) sum ^= term;
    xs = a;
    CHECK(f.dot(xs.data(), xs.data(), b.data(), len) == NIMFIELD_STATUS_OK && xs[0] == sum);
}

template <class T> static void bad_arrays_are_refused_before_any_write(Arrays<T> f) {
    const auto old = samples<T>(16);
    auto xs = old;
    T *const p = xs.data(), *const far = p + 12;
    const auto all_give = [&](nimfield_status status, T *bad, size_t len) {
        const std::set<nimfield_status> statuses{
            f.add(bad, p, p, len),        f.add(p, bad, p, len),        f.add(p, p, bad, len),
            f.mul(bad, p, p, len),        f.mul(p, bad, p, len),        f.mul(p, p, bad, len),
            f.mul_assign(bad, p, len),    f.mul_assign(p, bad, len),    f.scale(bad, 2, len),
            f.add_scaled(bad, p, 0, len), f.add_scaled(p, bad, 0, len), f.invert(bad, len)};
        return statuses == std::set<nimfield_status>{status};
    };
    CHECK(all_give(NIMFIELD_STATUS_OK, nullptr, 0));
    CHECK(all_give(NIMFIELD_STATUS_NULL_POINTER, nullptr, 4));
    CHECK(all_give(NIMFIELD_STATUS_TOO_LONG, p, PTRDIFF_MAX / sizeof(T) + 1));
    CHECK(all_give(NIMFIELD_STATUS_TOO_LONG, p, SIZE_MAX));
    if (alignof(T) > 1) {
        T *const odd = reinterpret_cast<T *>(reinterpret_cast<char *>(p + 8) + 1);
        CHECK(all_give(NIMFIELD_STATUS_MISALIGNED, odd, 4));
        CHECK_STATUS(f.dot(odd, p, p, 4), MISALIGNED);
    }
    CHECK_STATUS(f.dot(nullptr, p, p, 0), NULL_POINTER);
    CHECK_STATUS(f.dot(p, nullptr, p, 4), NULL_POINTER);
    CHECK_STATUS(f.dot(p, p, nullptr, 4), NULL_POINTER);
    CHECK_STATUS(f.dot(p, p, p, SIZE_MAX), TOO_LONG);
    for (const int shift : {-3, -1, 1, 3}) {
        T *const out = p + 4, *const near = out + shift;
        for (const auto binary : {f.add, f.mul}) {
            CHECK_STATUS(binary(out, near, far, 4), OVERLAP);
            CHECK_STATUS(binary(out, out, near, 4), OVERLAP);
        }
        CHECK_STATUS(f.mul_assign(out, near, 4), OVERLAP);
        CHECK_STATUS(f.add_scaled(out, near, 0, 4), OVERLAP);
    }
    CHECK(xs == old);

    // Neighbours do not overlap, and inputs may overlap each other.
    CHECK(f.add(p + 4, p, p + 8, 4) == NIMFIELD_STATUS_OK && p[7] == (old[3] ^ old[11]));
    CHECK(f.add(far, p, p + 1, 3) == NIMFIELD_STATUS_OK && *far == (old[0] ^ old[1]));
    CHECK(f.dot(p, nullptr, nullptr, 0) == NIMFIELD_STATUS_OK && *p == 0);
}

template <class T, class Product>
static void test_field(const char *name, Product times, Scalars<T> f, Arrays<T> slice, Arrays<T> bulk) {
    context = name;
    scalars_are_right(f, times);
    for (const auto &arrays : {slice, bulk}) {
        bad_arrays_are_refused_before_any_write(arrays);
        for (const size_t len : {1u, 31u, 1100u}) arrays_are_right_in_place_or_not(arrays, times, len);
    }
}

static void conversions_keep_products_and_undo_each_other() {
    context = "conversions";
    const auto nimbers = samples<uint64_t>(1100);
    const size_t len = nimbers.size();
    const auto polynomials =
        periodic<uint64_t>(len, [&](size_t i) { return nimfield_nim64_to_gf64(nimbers[i]); });
    for (size_t i = 0; i < PERIOD; i++) {
        const uint64_t product = polynomial_product(polynomials[i], polynomials[i + 1]);
        CHECK(nimfield_gf64_to_nim64(product) == nim_product(nimbers[i], nimbers[i + 1]));
    }
    std::vector<uint64_t> xs(len);
    uint64_t *const out = xs.data();
    CHECK(!nimfield_nim64_slice_to_gf64(out, nimbers.data(), len) && xs == polynomials);
    CHECK(!nimfield_gf64_slice_to_nim64(out, out, len) && xs == nimbers);
    CHECK(!nimfield_nim64_slice_to_gf64(out, out, len) && xs == polynomials);
    CHECK(!nimfield_gf64_slice_to_nim64(out, polynomials.data(), len) && xs == nimbers);
    CHECK_STATUS(nimfield_nim64_slice_to_gf64(out, out + 1, 2), OVERLAP);
}

static void each_status_has_its_own_message() {
    context = "messages";
    std::set<std::string> messages;
    for (int32_t status = -1; status <= NIMFIELD_STATUS_ZERO_POLYNOMIAL; status++) {
        CHECK(messages.insert(nimfield_status_message(status)).second);
    }
}

#define SCALARS(p) {p##_add, p##_mul, p##_square, p##_sqrt, p##_pow, p##_div, p##_inverse}
#define ARRAYS(p) {p##_add, p##_mul, p##_dot, p##_mul_assign, p##_scale, p##_add_scaled, p##_invert}
#define TEST_FIELD(T, p, times) test_field<T>(#p, times, SCALARS(p), ARRAYS(p##_slice), ARRAYS(p##_bulk))

int main() {
    const auto nim = [](uint64_t a, uint64_t b) { return nim_product(a, b); };
    TEST_FIELD(uint8_t, nimfield_nim8, nim);
    TEST_FIELD(uint16_t, nimfield_nim16, nim);
    TEST_FIELD(uint32_t, nimfield_nim32, nim);
    TEST_FIELD(uint64_t, nimfield_nim64, nim);
    TEST_FIELD(uint64_t, nimfield_gf64, polynomial_product);
    context = "arrays long enough for threads";
    arrays_are_right_in_place_or_not<uint64_t>(ARRAYS(nimfield_gf64_bulk), polynomial_product, 260003);
    conversions_keep_products_and_undo_each_other();
    each_status_has_its_own_message();
    CHECK(std::string(nimfield_version()) == EXPECTED_VERSION && *nimfield_backend() != '\0');
}
