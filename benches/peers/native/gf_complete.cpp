// gf-complete's region multiply with XOR, w = 64. It builds its tables inside each call.
extern "C" {
#include <gf_complete.h>
}

#include "serve.hpp"

int main(int argc, char **) {
    gf_t standard, split, carry_free;
    // The manual's fastest region method for w = 64, short of a non-standard memory layout.
    const bool ready = gf_init_easy(&standard, 64) &&
                       gf_init_hard(&split, 64, GF_MULT_SPLIT_TABLE, GF_REGION_DEFAULT,
                                    GF_DIVIDE_DEFAULT, 0, 64, 4, nullptr, nullptr);
    if (!ready) return 1;
    // The library refuses this method unless both its build and the CPU have PCLMUL.
    const bool has_pclmul = gf_init_hard(&carry_free, 64, GF_MULT_CARRY_FREE, GF_REGION_DEFAULT,
                                         GF_DIVIDE_DEFAULT, 0, 0, 0, nullptr, nullptr);
    const char *build = has_pclmul ? "with PCLMUL" : "WITHOUT PCLMUL (not its best)";
    return serve(argc, build, [&](const Request &request) {
        gf_t *field = &standard;
        if (request.mode == "split") field = &split;
        if (request.mode == "carry_free" && has_pclmul) field = &carry_free;
        const int bytes = request.length * 8;
        const Buffers buffers(bytes);
        std::uint64_t constant = 0x9e3779b97f4a7c15;
        return request.time([&] {
            // A new constant each time, or the library would keep the last one's tables.
            field->multiply_region.w64(field, buffers.source, buffers.target, ++constant, bytes, 1);
        });
    });
}
