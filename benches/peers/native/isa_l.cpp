// ISA-L's multiply-accumulate and its encoder, with their tables made beforehand.
#include <isa-l.h>

#include <optional>

#include "serve.hpp"

#if defined(__x86_64__)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
// The mode `avx2` races the kernel for CPUs without GFNI or AVX-512.
static const auto encode_with_avx2 = ec_encode_data_avx2;
#else
static const auto encode_with_avx2 = ec_encode_data;
#endif

// The element is the shape, such as 10+4 or 10+4-cold.
static std::chrono::nanoseconds time_encoding(const Request &request) {
    const int k = std::stoi(request.element);
    const int m = std::stoi(request.element.substr(request.element.find('+')));
    const bool is_avx2 = request.mode == "avx2";
    std::vector<unsigned char> matrix((k + m) * k), tables(32 * k * m);
    gf_gen_cauchy1_matrix(matrix.data(), k + m, k);
#if ISAL_VERSION >= ISAL_MAKE_VERSION(2, 31, 0)
    (is_avx2 ? ec_init_tables_base : ec_init_tables)(k, m, &matrix[k * k], tables.data());
#else
    ec_init_tables(k, m, &matrix[k * k], tables.data());
#endif
    const bool is_cold = request.element.find("-cold") != std::string::npos;
    const Shards cached(k + m, is_cold ? 0 : request.length);
    static std::optional<Stream> stream;
    if (is_cold && !stream) stream.emplace();
    auto shards = is_cold ? stream->next(request, k + m) : cached.shards;
    const auto in_turn = [&](auto work) {
        std::size_t first = 0;
        return request.time([&] {
            work(&shards[first]);
            first = first + k + m == shards.size() ? 0 : first + k + m;
        });
    };
    if (request.operation == "accumulate") {
        return in_turn([&](unsigned char **stripe) {
            for (int i = 0; i < k; i++) {
                ec_encode_data_update(request.length, k, m, i, tables.data(), stripe[i], stripe + k);
            }
        });
    }
    const auto encode = is_avx2 ? encode_with_avx2 : ec_encode_data;
    return in_turn(
        [&](unsigned char **stripe) { encode(request.length, k, m, tables.data(), stripe, stripe + k); });
}

int main(int argc, char **) {
    unsigned char constant = 0x35;
    alignas(32) unsigned char table[32];
    ec_init_tables(1, 1, &constant, table);
    const std::string version =
        std::to_string(ISAL_MAJOR_VERSION) + "." + std::to_string(ISAL_MINOR_VERSION);
    return serve(argc, version, [&](const Request &request) {
        if (request.element.find('+') != std::string::npos) return time_encoding(request);
        const Buffers buffers(request.length);
        return request.time(
            [&] { gf_vect_mad(request.length, 1, 0, table, buffers.source, buffers.target); });
    });
}
