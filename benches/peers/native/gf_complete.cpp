// gf-complete's region multiply with XOR, w = 64. It builds its tables inside each call.
extern "C" {
#include <gf_complete.h>
}

#include "serve.hpp"

int main() {
    gf_t standard, split;
    // The manual's fastest region method for w = 64, short of a non-standard memory layout.
    const bool ready = gf_init_easy(&standard, 64) &&
                       gf_init_hard(&split, 64, GF_MULT_SPLIT_TABLE, GF_REGION_DEFAULT,
                                    GF_DIVIDE_DEFAULT, 0, 64, 4, nullptr, nullptr);
    if (!ready) return 1;
    return serve([&](const Request &request) {
        gf_t *field = request.mode == "split" ? &split : &standard;
        const int bytes = request.length * 8;
        const Buffers buffers(bytes);
        std::uint64_t constant = 0x9e3779b97f4a7c15;
        return request.time([&] {
            // A new constant each time, or the library would keep the last one's tables.
            field->multiply_region.w64(field, buffers.source, buffers.target, ++constant, bytes, 1);
        });
    });
}
