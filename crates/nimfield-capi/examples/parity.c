// Two parity blocks bring back any two lost data blocks, as in RAID 6.
#include <nimfield.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 4, SIZE = 16 };

static void check(nimfield_status status) {
    if (status != NIMFIELD_STATUS_OK) {
        fprintf(stderr, "nimfield: %s\n", nimfield_status_message(status));
        exit(EXIT_FAILURE);
    }
}

// Adds every block to p, and every block times its number to q.
static void add_parity(uint8_t *p, uint8_t *q, uint8_t data[BLOCKS][SIZE]) {
    for (uint8_t i = 0; i < BLOCKS; i++) {
        check(nimfield_nim8_slice_add(p, p, data[i], SIZE));
        check(nimfield_nim8_slice_add_scaled(q, data[i], i, SIZE));
    }
}

int main(void) {
    const char text[BLOCKS * SIZE] = "Any two of these four blocks can be lost and computed again.";
    uint8_t data[BLOCKS][SIZE], p[SIZE] = {0}, q[SIZE] = {0};
    memcpy(data, text, sizeof data);
    add_parity(p, q, data);

    const uint8_t i = 1, j = 3;
    memset(data[i], 0, SIZE);
    memset(data[j], 0, SIZE);

    // The survivors cancel, which leaves p = x + y and q = i x + j y for the lost x and y.
    // So x = (q + j p) / (i + j), and y = p + x.
    add_parity(p, q, data);
    uint8_t factor;
    check(nimfield_nim8_inverse(&factor, nimfield_nim8_add(i, j)));
    check(nimfield_nim8_slice_add_scaled(q, p, j, SIZE));
    check(nimfield_nim8_slice_add_scaled(data[i], q, factor, SIZE));
    check(nimfield_nim8_slice_add(data[j], p, data[i], SIZE));

    printf("%.*s\n", (int)sizeof data, (const char *)data);
    printf("nimfield %s on %s\n", nimfield_version(), nimfield_backend());
    return memcmp(data, text, sizeof data) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
