// NTL's matrices and polynomials over GF2E modulo x^64 + x^4 + x^3 + x + 1, on one thread.
#include <NTL/GF2EX.h>
#include <NTL/mat_GF2E.h>
#include <NTL/version.h>

#include <stdexcept>

#include "serve.hpp"

using namespace NTL;

#ifdef NTL_HAVE_PCLMUL
const char *const BUILD = NTL_VERSION;
#else
const char *const BUILD = NTL_VERSION " WITHOUT PCLMUL (not its best)";
#endif

int main(int argc, char **) {
    GF2X modulus;
    for (long exponent : {64, 4, 3, 1, 0}) SetCoeff(modulus, exponent);
    GF2E::init(modulus);
    SetSeed(ZZ(1));
    return serve(argc, BUILD, [](const Request &request) {
        const long n = request.length;
        if (request.operation == "poly_mul") {
            const GF2EX a = random_GF2EX(n), b = random_GF2EX(n);
            GF2EX product;
            return request.time([&] { mul(product, a, b); });
        }
        const mat_GF2E a = random_mat_GF2E(n, n), b = random_mat_GF2E(n, n);
        if (request.operation == "matrix_mul") {
            mat_GF2E product;
            return request.time([&] { mul(product, a, b); });
        }
        if (request.operation == "determinant") {
            GF2E result;
            return request.time([&] { determinant(result, a); });
        }
        throw std::invalid_argument("cannot time " + request.operation);
    });
}
