// Slices, algebra and back ends, against the definitions.
#include "samples.hpp"

// A product is linear in each factor, so those of single bits give all the others, and quickly.
struct Reference {
    vector<vector<Wide>> of_bits;

    template <class Product> Reference(size_t bits, Product times) : of_bits(bits, vector<Wide>(bits)) {
        for (size_t i = 0; i < bits; i++) {
            for (size_t j = 0; j <= i; j++) of_bits[i][j] = of_bits[j][i] = times(Wide{1} << i, Wide{1} << j);
        }
    }

    Wide operator()(Wide a, Wide b) const {
        Wide product = 0;
        for (const vector<Wide> *row = of_bits.data(); a != 0; a >>= 1, row++) {
            const Wide *term = row->data();
            for (Wide rest = a & 1 ? b : 0; rest != 0; rest >>= 1, term++) product ^= *term & -(rest & 1);
        }
        return product;
    }

    template <class T> Wide evaluate(const vector<T> &coefficients, Wide x) const {
        Wide value = 0;
        for (size_t i = coefficients.size(); i-- > 0;) value = (*this)(x, value) ^ wide(coefficients[i]);
        return value;
    }
};

#define ARRAYS(p) \
    FUNCTION(p, add) FUNCTION(p, add_assign) FUNCTION(p, mul) FUNCTION(p, mul_assign) FUNCTION(p, mul_add) \
    FUNCTION(p, scale) FUNCTION(p, add_scaled) FUNCTION(p, combine) FUNCTION(p, fold) FUNCTION(p, invert) \
    FUNCTION(p, square) FUNCTION(p, sqrt) FUNCTION(p, pow) FUNCTION(p, powers) FUNCTION(p, dot) \
    FUNCTION(p, sum) FUNCTION(p, product) FUNCTION(p, evaluate) FUNCTION(p, evaluate_bytes)
#define FIELD(Name, C, p) \
    struct Name { \
        using T = C; \
        static constexpr const char *name = #p; \
        struct Slice { ARRAYS(p##_slice) }; \
        struct Bulk { ARRAYS(p##_bulk) }; \
        FUNCTION(p, matrix_mul) FUNCTION(p, matrix_inverse) FUNCTION(p, matrix_solve) \
        FUNCTION(p, matrix_rank) FUNCTION(p, matrix_determinant) FUNCTION(p, poly_roots) \
        FUNCTION(p, poly_mul) FUNCTION(p, fft_forward) FUNCTION(p, fft_inverse) \
        FUNCTION(p, fft_from_monomial) FUNCTION(p, fft_to_monomial) FUNCTION(p, fft_forward_columns) \
        FUNCTION(p, fft_inverse_columns) FUNCTION(p, fft_extend_columns) \
    };
FIELD(Nim8, uint8_t, nimfield_nim8)
FIELD(Nim16, uint16_t, nimfield_nim16)
FIELD(Nim32, uint32_t, nimfield_nim32)
FIELD(Nim64, uint64_t, nimfield_nim64)
FIELD(Nim128, nimfield_uint128, nimfield_nim128)
FIELD(Gf64, uint64_t, nimfield_gf64)
FIELD(Gf128, nimfield_uint128, nimfield_gf128)

template <class T, class F> static void slices_follow_their_formulas(const Reference &times, size_t len) {
    const auto old = samples<T>(len), a = samples<T>(len), b = samples<T>(len), weights = samples<T>(2);
    const T c = weights[0];
    const auto mul = [&](T x, T y) { return times(wide(x), wide(y)); };
    auto xs = old;
    T *const p = xs.data();
#define GIVES(call, element) \
    std::copy(old.begin(), old.end(), p); \
    OK(call); \
    CHECK(each_is(p, len, [&](size_t i) { return element; }))
    GIVES(F::add_assign(p, b.data(), len), wide(old[i]) ^ wide(b[i]));
    GIVES(F::add_assign(p, p, len), wide(old[i]) ^ wide(old[i]));
    GIVES(F::mul_assign(p, b.data(), len), mul(old[i], b[i]));
    GIVES(F::mul_add(p, a.data(), b.data(), len), wide(old[i]) ^ mul(a[i], b[i]));
    GIVES(F::mul_add(p, a.data(), p, len), wide(old[i]) ^ mul(a[i], old[i]));
    GIVES(F::scale(p, c, len), mul(old[i], c));
    GIVES(F::add_scaled(p, a.data(), c, len), wide(old[i]) ^ mul(a[i], c));
    GIVES(F::fold(p, a.data(), c, len), wide(old[i]) ^ times(wide(old[i]) ^ wide(a[i]), wide(c)));
    GIVES(F::fold(p, p, c, len), wide(old[i]));
    GIVES(F::pow(p, 3, len), times(mul(old[i], old[i]), wide(old[i])));
    const T *const terms[] = {a.data(), b.data()};
    GIVES(F::combine(p, terms, weights.data(), 2, len), wide(old[i]) ^ mul(a[i], c) ^ mul(b[i], weights[1]));
    GIVES(F::square(p, len), mul(old[i], old[i]));
    OK(F::sqrt(p, len));
    CHECK(equal(p, old));
    OK(F::invert(p, len));
    for (size_t i = 0; i < len; i++) CHECK(mul(p[i], old[i]) == (wide(old[i]) != 0));

    const auto fresh = uninitialised<T>(len);
    T *const out = fresh.get();
    OK(F::mul(out, a.data(), b.data(), len));
    CHECK(each_is(out, len, [&](size_t i) { return mul(a[i], b[i]); }));
    Wide dot = 0, sum = 0, product = 1;
    for (size_t i = 0; i < len; i++) dot ^= wide(out[i]), sum ^= wide(a[i]), product = times(product, wide(a[i]));
    OK(F::add(out, a.data(), b.data(), len));
    CHECK(each_is(out, len, [&](size_t i) { return wide(a[i]) ^ wide(b[i]); }));
    OK(F::powers(out, c, len));
    CHECK(each_is(out, len, [&](size_t i) { return i == 0 ? 1 : mul(out[i - 1], c); }));

    T result;
    CHECK(!F::dot(&result, a.data(), b.data(), len) && wide(result) == dot);
    CHECK(!F::sum(&result, a.data(), len) && wide(result) == sum);
    CHECK(!F::product(&result, a.data(), len) && wide(result) == product);
    CHECK(!F::evaluate(&result, a.data(), c, len) && wide(result) == times.evaluate(a, wide(c)));
    const auto bytes = samples<uint8_t>(len);
    vector<T> packed((len + sizeof(T) - 1) / sizeof(T));
    for (size_t i = 0; i < len; i++) {
        T &element = packed[i / sizeof(T)];
        element = narrowed<T>(wide(element) | wide(bytes[i]) << i % sizeof(T) * 8);
    }
    CHECK(!F::evaluate_bytes(&result, bytes.data(), c, len) && wide(result) == times.evaluate(packed, wide(c)));
}

template <class T, class S, class Embed>
static void subfield_operands_are_embedded(nimfield_status (*dot)(T *, const T *, const S *, size_t),
                                           nimfield_status (*add_scaled)(T *, const S *, T, size_t),
                                           const Reference &times, Embed embed) {
    const size_t len = 67;
    const auto old = samples<T>(len);
    const auto narrow = samples<S>(len);
    Wide sum = 0;
    for (size_t i = 0; i < len; i++) sum ^= times(embed(narrow[i]), wide(old[i]));
    T result;
    CHECK(!dot(&result, old.data(), narrow.data(), len) && wide(result) == sum);
    auto xs = old;
    CHECK_STATUS(add_scaled(xs.data(), reinterpret_cast<S *>(&xs[len - 1]), old[0], len), OVERLAP);
    OK(add_scaled(xs.data(), narrow.data(), old[0], len));
    CHECK(each_is(xs.data(), len, [&](size_t i) { return wide(old[i]) ^ times(embed(narrow[i]), wide(old[0])); }));
}

template <class F, class T = typename F::T> static void matrices_multiply_invert_and_solve(const Reference &times) {
    const size_t rows = 3, inner = 5, columns = 7;
    const auto a = samples<T>(rows * inner), b = samples<T>(inner * columns);
    const auto out = uninitialised<T>(rows * columns);
    OK(F::matrix_mul(out.get(), a.data(), b.data(), rows, inner, columns));
    CHECK(each_is(out.get(), rows * columns, [&](size_t i) {
        Wide sum = 0;
        for (size_t k = 0; k < inner; k++) sum ^= times(wide(a[i / columns * inner + k]), wide(b[k * columns + i % columns]));
        return sum;
    }));
    OK(F::matrix_mul(out.get(), nullptr, nullptr, rows, 0, columns));
    CHECK(equal(out.get(), vector<T>(rows * columns)));
    OK(F::matrix_mul(nullptr, nullptr, nullptr, 0, SIZE_MAX, 0));
    OK(F::matrix_inverse(nullptr, nullptr, 0));
    CHECK_STATUS(F::matrix_mul(out.get(), a.data(), b.data(), 2, SIZE_MAX / 2 + 1, 2), TOO_LONG);

    // A Vandermonde matrix has an inverse, and its system is interpolation.
    const size_t size = 17;
    const auto coefficients = samples<T>(size);
    vector<T> matrix(size * size), values(size);
    for (size_t i = 0; i < size; i++) {
        OK(F::Slice::powers(&matrix[i * size], narrowed<T>(i), size));
        values[i] = narrowed<T>(times.evaluate(coefficients, i));
    }
    OK(F::matrix_solve(values.data(), matrix.data(), values.data(), size));
    CHECK(equal(values.data(), coefficients));
    const auto square = uninitialised<T>(size * size);
    OK(F::matrix_inverse(square.get(), matrix.data(), size));
    OK(F::matrix_mul(square.get(), square.get(), matrix.data(), size, size, size));
    CHECK(each_is(square.get(), size * size, [&](size_t i) { return Wide{i % (size + 1) == 0}; }));

    Wide differences = 1;
    for (size_t i = 0; i < size * size; i++) differences = times(differences, i / size < i % size ? i / size ^ i % size : 1);
    CHECK(!F::matrix_determinant(square.get(), matrix.data(), size) && wide(square[0]) == differences);

    std::copy_n(&matrix[size], size, &matrix[0]);
    size_t rank = 0;
    CHECK(!F::matrix_rank(&rank, matrix.data(), size, size) && rank == size - 1);
    CHECK(!F::matrix_rank(&rank, matrix.data(), 3, size) && rank == 2);
    CHECK_STATUS(F::matrix_rank(nullptr, matrix.data(), 3, size), NULL_POINTER);
    const auto singular = matrix;
    CHECK_STATUS(F::matrix_inverse(matrix.data(), matrix.data(), size), SINGULAR);
    CHECK_STATUS(F::matrix_solve(values.data(), matrix.data(), values.data(), size), SINGULAR);
    CHECK(equal(matrix.data(), singular) && equal(values.data(), coefficients));
}

template <class F, class T = typename F::T> static void polynomials_multiply(const Reference &times) {
    auto a = samples<T>(40), b = samples<T>(23);
    b.back() = narrowed<T>(0);
    auto product = samples<T>(62);
    OK(F::poly_mul(product.data(), a.data(), b.data(), a.size(), b.size()));
    CHECK(each_is(product.data(), product.size(), [&](size_t n) {
        Wide sum = 0;
        for (size_t j = 0; j < b.size(); j++) sum ^= n - j < a.size() ? times(wide(a[n - j]), wide(b[j])) : 0;
        return sum;
    }));
    OK(F::poly_mul(nullptr, a.data(), nullptr, a.size(), 0));
    CHECK_STATUS(F::poly_mul(product.data(), a.data(), b.data(), SIZE_MAX, 2), TOO_LONG);

    // x^2 (x + 5) (x + 9), with a leading zero.
    vector<T> split(6);
    size_t count = 0;
    CHECK_STATUS(F::poly_roots(a.data(), &count, split.data(), split.size()), ZERO_POLYNOMIAL);
    split[2] = narrowed<T>(times(5, 9)), split[3] = narrowed<T>(5 ^ 9), split[4] = narrowed<T>(1);
    CHECK(!F::poly_roots(split.data(), &count, split.data(), split.size()) && count == 3);
    CHECK(equal(split.data(), {narrowed<T>(0), narrowed<T>(5), narrowed<T>(9)}));
}

template <class F, class T = typename F::T> static void transforms_evaluate(const Reference &times) {
    const size_t len = 64;
    const auto coefficients = samples<T>(len);
    const T offset = narrowed<T>(128);
    auto xs = coefficients;
    T *const p = xs.data();
    for (const size_t bad : {0u, 3u}) {
        CHECK_STATUS(F::fft_forward(p, offset, bad), TRANSFORM_LENGTH);
        CHECK_STATUS(F::fft_from_monomial(p, bad), TRANSFORM_LENGTH);
        CHECK_STATUS(F::fft_to_monomial(p, bad), TRANSFORM_LENGTH);
    }
    CHECK_STATUS(F::fft_inverse(p, narrowed<T>(32), len), TRANSFORM_OFFSET);
    OK(F::fft_from_monomial(p, len));
    OK(F::fft_forward(p, offset, len));
    CHECK(each_is(p, len, [&](size_t i) { return times.evaluate(coefficients, 128 + i); }));
    OK(F::fft_inverse(p, offset, len));
    OK(F::fft_to_monomial(p, len));
    CHECK(equal(p, coefficients));
}

template <class F, class T = typename F::T> static void each_column_is_transformed(const Reference &times) {
    const size_t rows = 8, columns = 3, len = rows * columns;
    vector<vector<T>> polynomials;
    vector<T> coefficients(len);
    for (size_t j = 0; j < columns; j++) {
        auto column = polynomials.emplace_back(samples<T>(rows));
        OK(F::fft_from_monomial(column.data(), rows));
        for (size_t i = 0; i < rows; i++) coefficients[i * columns + j] = column[i];
    }
    const auto value = [&](size_t i) { return times.evaluate(polynomials[i % columns], i / columns); };
    auto xs = coefficients;
    T *const p = xs.data();
    const T offset = narrowed<T>(16);
    OK(F::fft_forward_columns(p, offset, rows, columns));
    CHECK(each_is(p, len, [&](size_t i) { return value(16 * columns + i); }));
    OK(F::fft_inverse_columns(p, offset, rows, columns));
    OK(F::fft_forward_columns(nullptr, offset, rows, 0));
    CHECK_STATUS(F::fft_forward_columns(p, offset, columns, rows), TRANSFORM_LENGTH);
    CHECK_STATUS(F::fft_inverse_columns(p, narrowed<T>(4), rows, columns), TRANSFORM_OFFSET);
    CHECK_STATUS(F::fft_forward_columns(p, offset, rows, SIZE_MAX / 4), TOO_LONG);
    CHECK(equal(p, coefficients));

    const auto out = uninitialised<T>(4 * len);
    OK(F::fft_extend_columns(out.get(), p, 4, rows, columns));
    CHECK_STATUS(F::fft_extend_columns(out.get(), p, 3, rows, columns), TRANSFORM_LENGTH);
    CHECK_STATUS(F::fft_extend_columns(out.get(), p, 0, rows, columns), TRANSFORM_LENGTH);
    CHECK_STATUS(F::fft_extend_columns(out.get(), p, 2, columns, rows), TRANSFORM_LENGTH);
    CHECK_STATUS(F::fft_extend_columns(out.get(), p, SIZE_MAX, rows, columns), TOO_LONG);
    CHECK_STATUS(F::fft_extend_columns(out.get(), out.get(), 4, rows, columns), OVERLAP);
    CHECK_STATUS(F::fft_extend_columns(out.get(), nullptr, 4, rows, columns), NULL_POINTER);
    CHECK(each_is(out.get(), 4 * len, value));
}

template <class F, class T = typename F::T> static void test_field(const Reference &times) {
    context = F::name;
    for (const size_t len : {0u, 1u, 67u}) {
        slices_follow_their_formulas<T, typename F::Slice>(times, len);
        slices_follow_their_formulas<T, typename F::Bulk>(times, len);
    }
    matrices_multiply_invert_and_solve<F>(times);
    polynomials_multiply<F>(times);
    transforms_evaluate<F>(times);
    each_column_is_transformed<F>(times);
}

static void nim128_is_a_native_integer(const Reference &times) {
    context = "nim128";
    static_assert(sizeof(nimfield_uint128) == 16 && alignof(nimfield_uint128) == 16);
    auto xs = samples<nimfield_uint128>(3);
    const nimfield_uint128 a = xs[0], b = xs[1];
    Wide bytes;
    std::memcpy(&bytes, &a, sizeof a);
    CHECK(bytes == wide(a));
    CHECK(wide(nimfield_nim128_add(a, b)) == (wide(a) ^ wide(b)));
    CHECK(wide(nimfield_nim128_mul(a, b)) == nim_product(wide(a), wide(b)));
    CHECK(wide(nimfield_nim128_pow(a, 2)) == times(wide(a), wide(a)));
    CHECK(wide(nimfield_nim128_sqrt(nimfield_nim128_square(a))) == wide(a));
    CHECK(!nimfield_nim128_div(&xs[2], a, b) && times(wide(xs[2]), wide(b)) == wide(a));
    CHECK(!nimfield_nim128_inverse(&xs[2], b) && times(wide(xs[2]), wide(b)) == 1);
    void *const odd = reinterpret_cast<char *>(xs.data()) + 4;
    CHECK_STATUS(nimfield_nim128_slice_square(static_cast<nimfield_uint128 *>(odd), 1), MISALIGNED);
}

static void threads_fill_every_share_of_a_new_array() {
    context = "threads";
    const size_t len = 200003;
    const auto a = samples<nimfield_uint128>(len), b = samples<nimfield_uint128>(len);
    const auto out = uninitialised<nimfield_uint128>(len);
    OK(nimfield_nim128_bulk_mul(out.get(), a.data(), b.data(), len));
    for (size_t i = len - 1; i < len; i -= 997) CHECK(wide(out[i]) == wide(nimfield_nim128_mul(a[i], b[i])));
}

static void bad_operands_are_refused() {
    context = "refusals";
    const auto old = samples<uint8_t>(512);
    auto xs = old;
    uint8_t *const p = xs.data();
    const uint8_t *const terms[] = {p + 8, p, nullptr};
    CHECK_STATUS(nimfield_nim8_slice_combine(p, terms, p + 16, 2, 4), OVERLAP);
    CHECK_STATUS(nimfield_nim8_slice_combine(p, terms, p + 3, 1, 4), OVERLAP);
    CHECK_STATUS(nimfield_nim8_slice_combine(p + 32, terms, p + 16, 3, 4), NULL_POINTER);
    CHECK_STATUS(nimfield_nim8_slice_combine(p, nullptr, p + 16, 1, 4), NULL_POINTER);
    CHECK_STATUS(nimfield_nim8_slice_mul_add(p, p + 8, p + 1, 4), OVERLAP);
    CHECK_STATUS(nimfield_nim8_slice_fold(p + 1, p, 2, 4), OVERLAP);
    CHECK_STATUS(nimfield_nim8_fft_forward(p, 0, 512), TRANSFORM_LENGTH);
    // Six times this product is more than an address space, so it is refused before any access.
    CHECK_STATUS(nimfield_nim8_matrix_mul(p, nullptr, nullptr, PTRDIFF_MAX / 2, 0, 1), OUT_OF_MEMORY);
    CHECK(xs == old);
}

static void each_back_end_can_be_chosen(const Reference &times) {
    const std::string best = nimfield_backend();
    for (size_t i = 0; const char *name = nimfield_available_backend(i); i++) {
        context = name;
        CHECK(!nimfield_set_backend(name) && nimfield_backend() == context);
        // Longer than the pieces in which outputs are zeroed and inputs copied.
        slices_follow_their_formulas<uint64_t, Nim64::Slice>(times, i == 0 ? 1100 : 67);
        slices_follow_their_formulas<uint16_t, Nim16::Bulk>(times, 131);
        transforms_evaluate<Nim16>(times);
    }
    CHECK_STATUS(nimfield_set_backend("abacus\xff"), UNKNOWN_BACKEND);
    CHECK(std::string(nimfield_backend()) == "portable");
    CHECK(!nimfield_set_backend(nullptr) && nimfield_backend() == best);
}

#define SUBFIELD(p, s, times, embed) \
    context = #s " in " #p; \
    subfield_operands_are_embedded(p##_slice_dot_##s, p##_slice_add_scaled_##s, times, embed); \
    subfield_operands_are_embedded(p##_bulk_dot_##s, p##_bulk_add_scaled_##s, times, embed)

int main() {
    const Reference nim(128, [](Wide a, Wide b) { return nim_product(a, b); });
    const Reference polynomial(64, [](Wide a, Wide b) { return polynomial_product(uint64_t(a), uint64_t(b)); });
    const Reference ghash(128, [](Wide a, Wide b) { return product_modulo<Wide>(0x87, 128, a, b); });
    test_field<Nim8>(nim);
    test_field<Nim16>(nim);
    test_field<Nim32>(nim);
    test_field<Nim64>(nim);
    test_field<Nim128>(nim);
    test_field<Gf64>(polynomial);
    test_field<Gf128>(ghash);
    const auto as_it_is = [](uint64_t x) { return x; };
    SUBFIELD(nimfield_nim16, nim8, nim, as_it_is);
    SUBFIELD(nimfield_nim32, nim16, nim, as_it_is);
    SUBFIELD(nimfield_nim64, nim8, nim, as_it_is);
    SUBFIELD(nimfield_nim128, nim64, nim, as_it_is);
    SUBFIELD(nimfield_gf64, nim32, polynomial, nimfield_nim64_to_gf64);
    const auto in_gf128 = [](uint64_t x) { return wide(nimfield_nim128_to_gf128(narrowed<nimfield_uint128>(x))); };
    SUBFIELD(nimfield_gf128, nim64, ghash, in_gf128);
    nim128_is_a_native_integer(nim);
    threads_fill_every_share_of_a_new_array();
    bad_operands_are_refused();
    each_back_end_can_be_chosen(nim);

    using std::to_string;
    CHECK(std::string(NIMFIELD_VERSION) == nimfield_version());
    CHECK(to_string(NIMFIELD_VERSION_MAJOR) + "." + to_string(NIMFIELD_VERSION_MINOR) + "." +
              to_string(NIMFIELD_VERSION_PATCH) == NIMFIELD_VERSION);
}
