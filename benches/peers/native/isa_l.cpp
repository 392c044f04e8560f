// ISA-L's multiply-accumulate in GF(2^8), with its table made beforehand.
#include <isa-l/erasure_code.h>

#include "serve.hpp"

int main(int argc, char **) {
    unsigned char constant = 0x35;
    alignas(32) unsigned char table[32];
    ec_init_tables(1, 1, &constant, table);
    return serve(argc, "", [&](const Request &request) {
        const Buffers buffers(request.length);
        return request.time(
            [&] { gf_vect_mad(request.length, 1, 0, table, buffers.source, buffers.target); });
    });
}
