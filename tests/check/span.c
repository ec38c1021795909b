/* Spans against a model that lists their bytes. */
#include "runtime/core/span.h"

#include "tests/support/test.h"

enum { SPACE = 128 };
__extension__ typedef unsigned __int128 byte_set;

static asc_span random_span(void)
{
    return asc_span_of_rows((uint64_t)test_between(0, 40), (uint64_t)test_between(1, 8),
                            (uint64_t)test_between(1, 6), (uint64_t)test_between(0, 12));
}

static byte_set bytes_of(const asc_span *span)
{
    byte_set set = 0;
    for (uint64_t row = 0; row < span->rows; row++)
        for (uint64_t i = 0; i < span->bytes; i++)
            set |= (byte_set)1 << (span->start + row * span->pitch + i) % SPACE;
    return set;
}

TEST(spans_meet_and_merge_as_their_bytes_do)
{
    int merged = 0;
    test_seed(1);
    for (int round = 0; round < 500000; round++) {
        asc_span a = random_span(), common;
        const asc_span b = random_span();
        const byte_set shared = bytes_of(&a) & bytes_of(&b), both = bytes_of(&a) | bytes_of(&b);
        const bool meet = asc_spans_meet(&a, &b, &common);
        EXPECT(meet == (shared != 0) && (!meet || !(bytes_of(&common) & ~shared)), "round %d",
               round);
        const byte_set before = bytes_of(&a);
        const bool absorbed = asc_span_absorb(&a, &b);
        EXPECT(bytes_of(&a) == (absorbed ? both : before), "round %d", round);
        merged += absorbed;
    }
    ck_assert_int_gt(merged, 10000);
}
