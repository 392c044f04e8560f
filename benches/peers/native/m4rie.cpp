// M4RIE's product and rank over GF(2^8) and GF(2^16). The mode names one of its methods.
//
// The sliced methods get their operands already sliced.
#include <m4rie/m4rie.h>

#include "serve.hpp"

static std::chrono::nanoseconds time_product(const Request &request, mzed_t *a, mzed_t *b) {
    if (request.mode == "packed") return request.time([&] { mzed_free(mzed_mul(nullptr, a, b)); });
    mzd_slice_t *x = mzed_slice(nullptr, a), *y = mzed_slice(nullptr, b);
    const auto time = request.time([&] {
        mzd_slice_free(request.mode == "sliced" ? mzd_slice_mul(nullptr, x, y)
                                                : mzd_slice_mul_blm(nullptr, x, y, nullptr));
    });
    mzd_slice_free(x), mzd_slice_free(y);
    return time;
}

// Like ours, each call works on a copy.
static std::chrono::nanoseconds time_rank(const Request &request, mzed_t *a) {
    mzp_t *rows = mzp_init(a->nrows), *columns = mzp_init(a->ncols);
    mzd_slice_t *sliced = mzed_slice(nullptr, a);
    const auto time = request.time([&] {
        // A small cutoff is faster than the default of `mzd_slice_ple`.
        if (request.mode == "sliced") {
            mzd_slice_t *copy = mzd_slice_copy(nullptr, sliced);
            _mzd_slice_ple(copy, rows, columns, 64);
            return mzd_slice_free(copy);
        }
        mzed_t *copy = mzed_copy(nullptr, a);
        request.mode == "packed" ? mzed_echelonize(copy, 0) : mzed_ple(copy, rows, columns);
        mzed_free(copy);
    });
    mzp_free(rows), mzp_free(columns), mzd_slice_free(sliced);
    return time;
}

int main(int argc, char **) {
    gf2e *bytes = gf2e_init(0x11b), *words = gf2e_init(0x1002b);
    return serve(argc, "", [&](const Request &request) {
        gf2e *field = request.element == "Nim8" ? bytes : words;
        const rci_t side = request.length;
        mzed_t *a = mzed_init(field, side, side), *b = mzed_init(field, side, side);
        mzed_randomize(a), mzed_randomize(b);
        const auto time =
            request.operation == "rank" ? time_rank(request, a) : time_product(request, a, b);
        mzed_free(a), mzed_free(b);
        return time;
    });
}
