// The erasure code.
#include "samples.hpp"

struct Stripe {
    vector<std::unique_ptr<uint8_t[]>> owners;
    vector<uint8_t *> shards;

    Stripe(size_t data, size_t parity, size_t len) {
        for (size_t i = 0; i < data + parity; i++) {
            shards.push_back(owners.emplace_back(uninitialised<uint8_t>(len)).get());
            if (i < data) std::copy_n(samples<uint8_t>(len).data(), len, shards[i]);
        }
    }

    vector<uint8_t> bytes(size_t len) const {
        vector<uint8_t> all;
        for (const uint8_t *shard : shards) all.insert(all.end(), shard, shard + len);
        return all;
    }
};

static void codes_follow_their_format_and_rebuild(size_t data, size_t len) {
    nimfield_reed_solomon *code;
    OK(nimfield_reed_solomon_new(&code, data, 3));
    Stripe stripe(data, 3, len);
    uint8_t **const shards = stripe.shards.data(), **const parity = shards + data;
    OK(nimfield_reed_solomon_encode(code, parity, shards, len));
    const bool is_wide = data + 3 > 256;
    const auto last_symbol = [&](const uint8_t *shard) {
        return is_wide ? wide(shard[len - 1]) << 8 | shard[len - 2] : wide(shard[len - 1]);
    };
    for (size_t i = 0; i < 3; i++) {
        Wide sum = 0;
        for (size_t j = 0; j < data; j++) {
            uint16_t inverse;
            OK(nimfield_nim16_inverse(&inverse, uint16_t(((is_wide ? 65535 : 255) - i) ^ j)));
            sum ^= nim_product<Wide>(last_symbol(shards[j]), inverse);
        }
        CHECK(last_symbol(parity[i]) == sum);
    }

    const auto after = samples<uint8_t>(len);
    OK(nimfield_reed_solomon_update(code, parity, 1, shards[1], after.data(), len));
    CHECK_STATUS(nimfield_reed_solomon_verify(code, parity, shards, len), WRONG_PARITY);
    std::copy(after.begin(), after.end(), shards[1]);

    const size_t lost[] = {1, data + 1, 0, 2}, repeated[] = {1, 1}, absent[] = {1, data + 3};
    CHECK_STATUS(nimfield_reed_solomon_reconstruct(code, shards, lost, 4, len), TOO_MANY_LOST);
    CHECK_STATUS(nimfield_reed_solomon_reconstruct(code, shards, repeated, 2, len), REPEATED_SHARD);
    CHECK_STATUS(nimfield_reed_solomon_reconstruct(code, shards, absent, 2, len), NO_SUCH_SHARD);
    CHECK_STATUS(nimfield_reed_solomon_update(code, parity, data, shards[0], shards[1], len), NO_SUCH_SHARD);
    CHECK_STATUS(nimfield_reed_solomon_update(code, parity, 0, shards[0], parity[2], len), OVERLAP);
    CHECK_STATUS(nimfield_reed_solomon_encode(code, parity - 1, shards, len), OVERLAP);
    CHECK_STATUS(nimfield_reed_solomon_encode(code, parity, nullptr, len), NULL_POINTER);
    CHECK_STATUS(nimfield_reed_solomon_encode(nullptr, parity, shards, len), NULL_POINTER);
    if (is_wide) CHECK_STATUS(nimfield_reed_solomon_encode(code, parity, shards, len - 1), ODD_LENGTH);
    auto mixed = stripe.shards;
    mixed[0] = shards[2] + 1;
    CHECK_STATUS(nimfield_reed_solomon_reconstruct(code, mixed.data(), lost, 1, len - 2), OVERLAP);
    OK(nimfield_reed_solomon_verify(code, parity, shards, len));

    Stripe replacements(0, 3, len);
    mixed = stripe.shards;
    for (size_t i = 0; i < 3; i++) mixed[lost[i]] = replacements.shards[i];
    OK(nimfield_reed_solomon_reconstruct(code, mixed.data(), lost, 3, len));
    for (const size_t i : lost) CHECK(std::equal(shards[i], shards[i] + len, mixed[i]));
    nimfield_reed_solomon_free(code);
}

static void impossible_codes_are_refused() {
    nimfield_reed_solomon *code = nullptr;
    CHECK_STATUS(nimfield_reed_solomon_new(&code, 0, 1), SHARD_COUNT);
    CHECK_STATUS(nimfield_reed_solomon_new(&code, 65536, 1), SHARD_COUNT);
    CHECK_STATUS(nimfield_reed_solomon_new(&code, 2, SIZE_MAX), SHARD_COUNT);
    CHECK_STATUS(nimfield_reed_solomon_new(nullptr, 1, 1), NULL_POINTER);
    CHECK_STATUS(nimfield_reed_solomon_with_format(&code, -1, 2, 2), UNKNOWN_FORMAT);
    CHECK_STATUS(nimfield_reed_solomon_with_format(&code, NIMFIELD_FORMAT_LEOPARD + 1, 2, 2), UNKNOWN_FORMAT);
    CHECK_STATUS(nimfield_reed_solomon_with_format(&code, NIMFIELD_FORMAT_ZFEC, 200, 57), SHARD_COUNT);
    CHECK_STATUS(nimfield_reed_solomon_with_format(&code, NIMFIELD_FORMAT_BACKBLAZE, 2, 0), SHARD_COUNT);
    CHECK(code == nullptr);
    nimfield_reed_solomon_free(code);
}

static void parity_is_that_of_the_other_library(nimfield_format format, const vector<uint8_t> &expected) {
    nimfield_reed_solomon *code;
    OK(nimfield_reed_solomon_with_format(&code, format, 3, 2));
    const uint8_t bytes[] = "nimber", *const data[] = {bytes, bytes + 2, bytes + 4};
    const Stripe parity(0, 2, 2);
    OK(nimfield_reed_solomon_encode(code, parity.shards.data(), data, 2));
    if (format == NIMFIELD_FORMAT_LEOPARD) {
        CHECK_STATUS(nimfield_reed_solomon_encode(code, parity.shards.data(), data, 1), ODD_LENGTH);
        CHECK_STATUS(nimfield_reed_solomon_verify(code, parity.shards.data(), data, 1), ODD_LENGTH);
        CHECK_STATUS(nimfield_reed_solomon_encode(code, parity.shards.data(), data, 0), EMPTY_SHARDS);
    }
    CHECK(parity.bytes(2) == expected);
    nimfield_reed_solomon_free(code);
}

// The codes below have 3 data shards and 5 parity shards of this length.
constexpr size_t LEN = 70;

static void recover_writes_only_the_wanted_shards(const nimfield_reed_solomon *code, const Stripe &stripe) {
    const auto &shards = stripe.shards;
    const size_t known[] = {6, 1, 3}, missing[] = {7, 0}, absent[] = {7, 8};
    const uint8_t *const survivors[] = {shards[6], shards[1], shards[3]};
    const Stripe wanted(0, 2, LEN);
    uint8_t *const *const out = wanted.shards.data();
    uint8_t *const clashing[] = {out[0], shards[1]}, *const with_null[] = {out[0], nullptr};
    const auto recover = [&](uint8_t *const *to, const size_t *numbers, size_t survivor_count) {
        return nimfield_reed_solomon_recover(code, to, numbers, 2, survivors, known, survivor_count, LEN);
    };
    OK(recover(out, missing, 3));
    CHECK_STATUS(recover(out, missing, 2), TOO_MANY_LOST);
    CHECK_STATUS(recover(out, known, 3), REPEATED_SHARD);
    CHECK_STATUS(recover(out, absent, 3), NO_SUCH_SHARD);
    CHECK_STATUS(recover(out, nullptr, 3), NULL_POINTER);
    CHECK_STATUS(recover(with_null, missing, 3), NULL_POINTER);
    CHECK_STATUS(recover(clashing, missing, 3), OVERLAP);
    CHECK(std::equal(out[0], out[0] + LEN, shards[7]) && std::equal(out[1], out[1] + LEN, shards[0]));
}

static void correct_mends_and_names_the_wrong_shards(const nimfield_reed_solomon *code, const Stripe &stripe) {
    uint8_t *const *const shards = stripe.shards.data();
    const auto whole = stripe.bytes(LEN);
    const size_t lost[] = {2}, absent[] = {8}, repeated[] = {2, 2};
    size_t wrong[8], count = 99;
    const auto correct = [&](const size_t *numbers, size_t lost_count) {
        return nimfield_reed_solomon_correct_symbols(code, shards, wrong, &count, numbers, lost_count, LEN);
    };
    // Beside one lost shard, each position may have two wrong ones.
    std::fill_n(shards[2], LEN, 7);
    shards[0][5] ^= 1, shards[6][5] ^= 2, shards[4][60] ^= 3, shards[1][5] ^= 4;
    const auto damaged = stripe.bytes(LEN);
    CHECK_STATUS(correct(lost, 1), TOO_MANY_WRONG);
    CHECK_STATUS(correct(absent, 1), NO_SUCH_SHARD);
    CHECK_STATUS(correct(repeated, 2), REPEATED_SHARD);
    CHECK_STATUS(correct(nullptr, 1), NULL_POINTER);
    CHECK_STATUS(nimfield_reed_solomon_correct(code, shards, nullptr, &count, lost, 1, LEN), NULL_POINTER);
    CHECK_STATUS(nimfield_reed_solomon_correct(code, shards, wrong, wrong + 7, lost, 1, LEN), OVERLAP);
    size_t *const in_a_shard = reinterpret_cast<size_t *>(shards[3]);
    CHECK_STATUS(nimfield_reed_solomon_correct(code, shards, wrong, in_a_shard, lost, 1, LEN), OVERLAP);
    CHECK(stripe.bytes(LEN) == damaged && count == 99);

    shards[1][5] ^= 4;
    CHECK_STATUS(nimfield_reed_solomon_correct(code, shards, wrong, &count, lost, 1, LEN), TOO_MANY_WRONG);
    OK(correct(lost, 1));
    CHECK(stripe.bytes(LEN) == whole && vector<size_t>(wrong, wrong + count) == vector<size_t>{0, 4, 6});
    CHECK(!correct(nullptr, 0) && count == 0);

    shards[0][5] ^= 1, shards[4][60] ^= 3;
    OK(nimfield_reed_solomon_correct(code, shards, wrong, &count, lost, 1, LEN));
    CHECK(stripe.bytes(LEN) == whole && vector<size_t>(wrong, wrong + count) == vector<size_t>{0, 4});
}

static void accumulating_each_data_shard_encodes(const nimfield_reed_solomon *code, const Stripe &stripe) {
    const Stripe sums(0, 5, LEN);
    uint8_t *const *const parity = sums.shards.data();
    for (uint8_t *shard : sums.shards) std::fill_n(shard, LEN, 0);
    for (const size_t i : {2u, 0u, 1u}) OK(nimfield_reed_solomon_accumulate(code, parity, i, stripe.shards[i], LEN));
    CHECK_STATUS(nimfield_reed_solomon_accumulate(code, parity, 3, stripe.shards[0], LEN), NO_SUCH_SHARD);
    CHECK_STATUS(nimfield_reed_solomon_accumulate(code, parity, 0, nullptr, LEN), NULL_POINTER);
    for (const uint8_t *shard : sums.shards) {
        CHECK_STATUS(nimfield_reed_solomon_accumulate(code, parity, 0, shard, LEN), OVERLAP);
        CHECK_STATUS(nimfield_reed_solomon_accumulate(code, parity, 0, shard + 2, LEN - 2), OVERLAP);
    }
    OK(nimfield_reed_solomon_verify(code, parity, stripe.shards.data(), LEN));
}

static void prepared_repairs_serve_many_stripes_and_outlive_their_code(int32_t format) {
    nimfield_reed_solomon *code;
    OK(nimfield_reed_solomon_with_format(&code, format, 3, 5));
    const Stripe stripes[] = {{3, 5, LEN}, {3, 5, LEN}};
    for (const Stripe &s : stripes) OK(nimfield_reed_solomon_encode(code, &s.shards[3], s.shards.data(), LEN));
    const size_t lost[] = {7, 0}, known[] = {6, 1, 3}, absent[] = {8};
    nimfield_rebuild *rebuild = nullptr;
    nimfield_recovery *recovery = nullptr;
    CHECK_STATUS(nimfield_reed_solomon_prepare(code, &rebuild, absent, 1), NO_SUCH_SHARD);
    CHECK_STATUS(nimfield_reed_solomon_prepare_recovery(code, &recovery, lost, 2, known, 2), TOO_MANY_LOST);
    CHECK(!rebuild && !recovery);
    OK(nimfield_reed_solomon_prepare(code, &rebuild, lost, 2));
    OK(nimfield_reed_solomon_prepare_recovery(code, &recovery, lost, 2, known, 3));
    nimfield_reed_solomon_free(code);

    for (const Stripe &stripe : stripes) {
        const auto whole = stripe.bytes(LEN);
        uint8_t *const *const shards = stripe.shards.data();
        const uint8_t *const survivors[] = {shards[6], shards[1], shards[3]};
        uint8_t *const wanted[] = {shards[7], shards[0]}, *const clashing[] = {shards[7], shards[1]};
        for (uint8_t *shard : wanted) std::fill_n(shard, LEN, 7);
        OK(nimfield_rebuild_apply(rebuild, shards, LEN));
        CHECK(stripe.bytes(LEN) == whole);
        for (uint8_t *shard : wanted) std::fill_n(shard, LEN, 7);
        OK(nimfield_recovery_apply(recovery, wanted, survivors, LEN));
        CHECK_STATUS(nimfield_recovery_apply(recovery, clashing, survivors, LEN), OVERLAP);
        CHECK_STATUS(nimfield_recovery_apply(nullptr, wanted, survivors, LEN), NULL_POINTER);
        CHECK_STATUS(nimfield_rebuild_apply(nullptr, shards, LEN), NULL_POINTER);
        if (format == NIMFIELD_FORMAT_LEOPARD) {
            CHECK_STATUS(nimfield_rebuild_apply(rebuild, shards, LEN - 1), ODD_LENGTH);
            CHECK_STATUS(nimfield_recovery_apply(recovery, wanted, survivors, LEN - 1), ODD_LENGTH);
        }
        CHECK(stripe.bytes(LEN) == whole);
    }
    nimfield_rebuild_free(rebuild);
    nimfield_recovery_free(recovery);
}

static void a_matrix_code_repairs_from_a_local_group() {
    const uint8_t matrix[] = {1, 1, 0, 0, 0, 0, 1, 2};
    nimfield_reed_solomon *code = nullptr;
    CHECK_STATUS(nimfield_reed_solomon_with_matrix(&code, nullptr, 4, 2), NULL_POINTER);
    CHECK_STATUS(nimfield_reed_solomon_with_matrix(&code, matrix, 0, 2), SHARD_COUNT);
    CHECK_STATUS(nimfield_reed_solomon_with_matrix(&code, vector<uint8_t>(256).data(), 256, 1), SHARD_COUNT);
    OK(nimfield_reed_solomon_with_matrix(&code, matrix, 4, 2));
    uint8_t bytes[] = {3, 5, 0, 0x80, 0, 0}, copy = 99, *const wanted[] = {&copy};
    uint8_t *const shards[] = {bytes, bytes + 1, bytes + 2, bytes + 3, bytes + 4, bytes + 5};
    OK(nimfield_reed_solomon_encode(code, shards + 4, shards, 1));
    CHECK(bytes[4] == 6 && bytes[5] == 0x1d);

    const uint8_t *const group[] = {shards[1], shards[4]};
    const size_t known[] = {1, 4}, inside[] = {0}, outside[] = {2}, both[] = {0, 1};
    CHECK_STATUS(nimfield_reed_solomon_recover(code, wanted, outside, 1, group, known, 2, 1), UNDETERMINED);
    CHECK_STATUS(nimfield_reed_solomon_reconstruct(code, shards, both, 2, 1), UNDETERMINED);
    CHECK(copy == 99 && bytes[0] == 3 && bytes[1] == 5);
    OK(nimfield_reed_solomon_recover(code, wanted, inside, 1, group, known, 2, 1));
    CHECK(copy == 3);

    size_t wrong[6], count;
    bytes[0] ^= 1;
    CHECK_STATUS(nimfield_reed_solomon_correct(code, shards, wrong, &count, nullptr, 0, 1), NOT_CORRECTABLE);
    nimfield_reed_solomon_free(code);
}

int main() {
    for (size_t i = 0; const char *name = nimfield_available_backend(i); i++) {
        context = name;
        OK(nimfield_set_backend(name));
        codes_follow_their_format_and_rebuild(5, 131);
    }
    OK(nimfield_set_backend(nullptr));
    context = "codes";
    codes_follow_their_format_and_rebuild(300, 66);
    impossible_codes_are_refused();
    a_matrix_code_repairs_from_a_local_group();
    parity_is_that_of_the_other_library(NIMFIELD_FORMAT_BACKBLAZE, {0x66, 0x79, 0x4c, 0x6b});
    parity_is_that_of_the_other_library(NIMFIELD_FORMAT_ISA_L, {0x0c, 0x64, 0xb1, 0xf2});
    parity_is_that_of_the_other_library(NIMFIELD_FORMAT_ZFEC, {0x4c, 0x6b, 0xfa, 0xbd});
    parity_is_that_of_the_other_library(NIMFIELD_FORMAT_LEOPARD, {0x21, 0x80, 0x47, 0xf9});

    for (int32_t format = NIMFIELD_FORMAT_NIMFIELD; format <= NIMFIELD_FORMAT_LEOPARD; format++) {
        context = "format " + std::to_string(format);
        nimfield_reed_solomon *code;
        OK(nimfield_reed_solomon_with_format(&code, format, 3, 5));
        const Stripe stripe(3, 5, LEN);
        OK(nimfield_reed_solomon_encode(code, &stripe.shards[3], stripe.shards.data(), LEN));
        accumulating_each_data_shard_encodes(code, stripe);
        prepared_repairs_serve_many_stripes_and_outlive_their_code(format);
        recover_writes_only_the_wanted_shards(code, stripe);
        correct_mends_and_names_the_wrong_shards(code, stripe);
        nimfield_reed_solomon_free(code);
    }
}
