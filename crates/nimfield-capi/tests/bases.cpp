// Gf128 and other libraries' bases, against their definitions and published products.
#include "samples.hpp"

// Wiedemann's tower: X X = Y X + 1, where Y is the X of the level below, or at first 1.
static Wide tower_product(Wide a, Wide b, int bits) {
    if (a < 2 || b < 2) return a * b;
    const int half = bits / 2;
    const Wide mask = (Wide{1} << half) - 1, y = Wide{1} << half / 2;
    const auto times = [half](Wide p, Wide q) { return tower_product(p, q, half); };
    const Wide high = times(a >> half, b >> half), sum = times(a & mask, b & mask) ^ high;
    const Wide cross = times((a & mask) ^ a >> half, (b & mask) ^ b >> half) ^ sum;
    return (cross ^ times(high, y)) << half ^ sum;
}

#define BASIS(Name, C, M, p) \
    struct Name { \
        using T = C; \
        using Modulus = M; \
        using Basis = p; \
        FUNCTION(p, polynomial) FUNCTION(p, wiedemann) FUNCTION(p, free) FUNCTION(p, to_nimber) \
        FUNCTION(p, from_nimber) FUNCTION(p, to_nimbers) FUNCTION(p, from_nimbers) \
    };
BASIS(Nim8, uint8_t, uint64_t, nimfield_nim8_basis)
BASIS(Nim16, uint16_t, uint64_t, nimfield_nim16_basis)
BASIS(Nim32, uint32_t, uint64_t, nimfield_nim32_basis)
BASIS(Nim64, uint64_t, uint64_t, nimfield_nim64_basis)
BASIS(Nim128, nimfield_uint128, nimfield_uint128, nimfield_nim128_basis)

template <class F, class Product, class T = typename F::T>
static void conversions_keep_products(const typename F::Basis *basis, Product times) {
    // Longer than the pieces in which outputs are zeroed and inputs copied.
    const size_t len = 8192 / sizeof(T) + 67;
    const auto integers = samples<T>(len);
    const auto fresh = uninitialised<T>(len);
    T *const xs = fresh.get(), one;
    OK(F::to_nimbers(basis, xs, integers.data(), len));
    for (size_t i = len - 1; i < len; i -= 101) {
        CHECK(!F::to_nimber(basis, &one, integers[i]) && wide(one) == wide(xs[i]));
        OK(F::from_nimber(basis, &one, narrowed<T>(nim_product(wide(xs[i]), wide(xs[0])))));
        CHECK(wide(one) == times(wide(integers[i]), wide(integers[0])));
    }
    CHECK_STATUS(F::to_nimbers(basis, xs, xs + 1, 2), OVERLAP);
    CHECK_STATUS(F::from_nimbers(basis, xs, nullptr, 2), NULL_POINTER);
    CHECK_STATUS(F::from_nimbers(nullptr, xs, xs, 2), NULL_POINTER);
    CHECK_STATUS(F::to_nimber(basis, nullptr, one), NULL_POINTER);
    OK(F::from_nimbers(basis, xs, xs, len));
    CHECK(equal(xs, integers));
}

// x^bits + `tail` is irreducible.
template <class F> static void test_bases(Wide tail) {
    const int bits = 8 * sizeof(typename F::T);
    context = std::to_string(bits) + " bits";
    typename F::Basis *basis = nullptr;
    CHECK_STATUS(F::polynomial(&basis, narrowed<typename F::Modulus>(1)), REDUCIBLE_MODULUS);
    CHECK_STATUS(F::wiedemann(nullptr), NULL_POINTER);
    CHECK(basis == nullptr);
    F::free(basis);
    OK(F::polynomial(&basis, narrowed<typename F::Modulus>(tail)));
    conversions_keep_products<F>(basis, [&](Wide a, Wide b) { return product_modulo(tail, bits, a, b); });
    F::free(basis);
    OK(F::wiedemann(&basis));
    conversions_keep_products<F>(basis, [&](Wide a, Wide b) { return tower_product(a, b, bits); });
    F::free(basis);
}

static void the_field_of_aes_has_the_product_of_fips_197() {
    context = "AES";
    nimfield_nim8_basis *aes;
    CHECK_STATUS(nimfield_nim8_basis_polynomial(&aes, 0x21b), MODULUS_DEGREE);
    OK(nimfield_nim8_basis_polynomial(&aes, 0x11b));
    uint8_t xs[] = {0x57, 0x83}, product;
    OK(nimfield_nim8_basis_to_nimbers(aes, xs, xs, 2));
    CHECK(!nimfield_nim8_basis_from_nimber(aes, &product, nimfield_nim8_mul(xs[0], xs[1])) && product == 0xc1);
    nimfield_nim8_basis_free(aes);
}

// GCM writes the coefficient of 1 first.
static nimfield_uint128 block(uint64_t first, uint64_t second) {
    Wide bits = Wide{first} << 64 | second, reversed = 0;
    for (int i = 0; i < 128; i++, bits >>= 1) reversed = reversed << 1 | (bits & 1);
    return narrowed<nimfield_uint128>(reversed);
}

static void gf128_has_the_product_of_gcms_second_test_case() {
    context = "GHASH";
    const vector<nimfield_uint128> factors = {block(0x66e94bd4ef8a2c3b, 0x884cfa59ca342b2e),
                                              block(0x0388dace60b6a392, 0xf328c2b971b2fe78)};
    const Wide product = wide(block(0x5e2ec74691706288, 0x2c85b0685353deb7));
    CHECK(wide(nimfield_gf128_mul(factors[0], factors[1])) == product);
    nimfield_uint128 xs[2];
    OK(nimfield_gf128_slice_to_nim128(xs, factors.data(), 2));
    CHECK(wide(xs[1]) == wide(nimfield_gf128_to_nim128(factors[1])));
    CHECK(wide(nimfield_nim128_to_gf128(nimfield_nim128_mul(xs[0], xs[1]))) == product);
    CHECK(!nimfield_nim128_slice_to_gf128(xs, xs, 2) && equal(xs, factors));
}

int main() {
    test_bases<Nim8>(0x1d);
    test_bases<Nim16>(0x2d);
    test_bases<Nim32>(0x8d);
    test_bases<Nim64>(0x1b);
    test_bases<Nim128>(0x87);
    the_field_of_aes_has_the_product_of_fips_197();
    gf128_has_the_product_of_gcms_second_test_case();
}
