// The contender's side of the protocol that src/lib.rs describes.
#pragma once

#include <chrono>
#include <cstdint>
#include <iostream>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

struct Request {
    std::string operation, element, mode;
    std::size_t length;
    std::uint64_t repetitions;

    template <class Work> std::chrono::nanoseconds time(Work work) const {
        if (repetitions > 1) work();
        const auto start = std::chrono::steady_clock::now();
        for (std::uint64_t i = 0; i < repetitions; i++) work();
        return std::chrono::steady_clock::now() - start;
    }
};

template <class Answer> int serve(int argc, const std::string &build, Answer answer) {
    if (argc > 1) {
        std::cout << build << std::endl;
        return 0;
    }
    Request r;
    while (std::cin >> r.operation >> r.element >> r.mode >> r.length >> r.repetitions) {
        std::cout << answer(r).count() << std::endl;
    }
    return 0;
}

// Two random buffers that start on cache lines and do not lie a multiple of 4 KiB apart.
struct Buffers {
    std::vector<unsigned char> pool;
    unsigned char *source, *target;

    explicit Buffers(std::size_t bytes) : pool(2 * bytes + 2048) {
        std::mt19937 random;
        for (unsigned char &byte : pool) byte = random();
        source = pool.data() + -reinterpret_cast<std::uintptr_t>(pool.data()) % 64;
        target = source + (bytes + 1024) / 64 * 64;
    }
};

// Random shards that start on cache lines, with one line between them.
struct Shards {
    std::vector<unsigned char> pool;
    std::vector<unsigned char *> shards;

    Shards(std::size_t count, std::size_t bytes) : pool(count * (bytes + 64) + 64) {
        std::minstd_rand random;
        for (unsigned char &byte : pool) byte = random() >> 8;
        unsigned char *first = pool.data() + -reinterpret_cast<std::uintptr_t>(pool.data()) % 64;
        for (std::size_t i = 0; i < count; i++) shards.push_back(first + i * (bytes + 64));
    }
};

// 256 MiB of stripes. Each request goes on where the last one stopped, so it finds nothing in a cache.
struct Stream {
    Shards all{1, 256 << 20};
    std::size_t place = 0;

    // The shards of a stripe for each call, as far as the pool has them.
    std::vector<unsigned char *> next(const Request &request, std::size_t count) {
        const std::size_t stride = request.length + 64, room = 256 << 20;
        const std::size_t shards = count * std::min(request.repetitions + 1, room / (count * stride));
        if (place + shards * stride > room) place = 0;
        std::vector<unsigned char *> list(shards);
        for (unsigned char *&shard : list) shard = all.shards[0] + std::exchange(place, place + stride);
        return list;
    }
};
