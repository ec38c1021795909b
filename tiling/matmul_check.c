/* The rules that the chip sets for a Matmul tiling. Messages use Ascend C's names for the fields.
 */
#include "runtime/core/error.h"
#include "tiling/matmul.h"

#define REFUSE(...) asc_fail(ASC_ERR_ARGUMENT, "the tiling's " __VA_ARGS__)

/* No memory holds more, and products of three such numbers cannot overflow. */
enum { LARGEST_FIELD = 1 << 18 };

static bool is_width(unsigned bits)
{
    return bits == 4 || bits == 8 || bits == 16 || bits == 32;
}

asc_status asc_matmul_types_check(const asc_matmul_types *types)
{
    if (!is_width(types->a.bits) || !is_width(types->b.bits) || !is_width(types->c.bits))
        return asc_fail(ASC_ERR_ARGUMENT,
                        "matmul: A, B and C have elements of %u, %u and %u bits, not of 4, 8, 16 "
                        "or 32",
                        types->a.bits, types->b.bits, types->c.bits);
    if (!ASC_RESERVED_IS_ZERO(types))
        return asc_fail(ASC_ERR_ARGUMENT, "matmul: the types' reserved words are not zero");
    return ASC_OK;
}

int64_t asc_matmul_l1_bytes(const asc_matmul_tiling *tiling, const asc_matmul_types *types)
{
    int64_t bytes = tiling->has_bias ? (int64_t)tiling->base_n * types->bias_bits / 8 : 0;
    if (!types->a.in_l1)
        bytes += tiling->depth_a * asc_matmul_tile_bytes(types->a, tiling->base_m, tiling->base_k);
    if (!types->b.in_l1)
        bytes += tiling->depth_b * asc_matmul_tile_bytes(types->b, tiling->base_n, tiling->base_k);
    return bytes;
}

static asc_status check_fields(const asc_matmul_tiling *tiling, const asc_matmul_types *types)
{
    const int64_t c0 = asc_matmul_c0(types->a);
    const bool k_is_inner = !types->a.transposed && types->b.transposed;
    const struct {
        const char *name;
        int32_t value;
        int64_t unit;
    } fields[] = {
        {"baseM", tiling->base_m, ASC_FRACTAL_ROWS},
        {"baseN", tiling->base_n, ASC_FRACTAL_ROWS},
        {"baseK", tiling->base_k, k_is_inner ? c0 : asc_min_i64(c0, ASC_FRACTAL_ROWS)},
        {"depthA1", tiling->depth_a, 1},
        {"depthB1", tiling->depth_b, 1},
        {"stepM", tiling->step_m, 1},
        {"stepN", tiling->step_n, 1},
        {"stepKa", tiling->step_ka, 1},
        {"stepKb", tiling->step_kb, 1},
    };
    for (size_t i = 0; i < ASC_COUNT_OF(fields); i++) {
        if (fields[i].value < 1 || fields[i].value > LARGEST_FIELD)
            return REFUSE("%s is %d, outside 1 to %d", fields[i].name, fields[i].value,
                          LARGEST_FIELD);
        if (fields[i].value % fields[i].unit)
            return REFUSE("%s is %d, which is not a multiple of %" PRId64, fields[i].name,
                          fields[i].value, fields[i].unit);
    }
    return ASC_OK;
}

static asc_status check_room(const asc_matmul_tiling *tiling, const asc_matmul_types *types,
                             const asc_cube_space *space)
{
    const int64_t m = tiling->base_m, n = tiling->base_n, k = tiling->base_k;
    const struct {
        const char *what, *memory;
        int64_t bytes, room;
    } needs[] = {
        {"baseM x baseK x dbL0A", "L0A",
         asc_matmul_tile_bytes(types->a, m, k) * (tiling->l0a_buffers == 2 ? 2 : 1), space->l0a},
        {"baseN x baseK x dbL0B", "L0B",
         asc_matmul_tile_bytes(types->b, n, k) * (tiling->l0b_buffers == 2 ? 2 : 1), space->l0b},
        {"baseM x baseN x dbL0C", "L0C",
         m * n * ASC_ACCUMULATOR_BYTES * (tiling->l0c_buffers == 2 ? 2 : 1), space->l0c},
        {"baseN biases", "the bias table",
         tiling->has_bias && space->bias ? n * types->bias_bits / 8 : 0, space->bias},
        {"depthA1 + depthB1 tiles", "L1", asc_matmul_l1_bytes(tiling, types), space->l1},
    };
    for (size_t i = 0; i < ASC_COUNT_OF(needs); i++)
        if (needs[i].bytes > needs[i].room)
            return REFUSE("%s take %" PRId64 " bytes, and %s has %" PRId64, needs[i].what,
                          needs[i].bytes, needs[i].memory, needs[i].room);
    return ASC_OK;
}

/* The MDL config loads step x step_k tiles at once, and drops them as it moves along K. */
static asc_status check_bulk_loads(const asc_matmul_tiling *tiling, const asc_matmul_types *types)
{
    const int64_t k_tiles = asc_ceil_div_i64(tiling->core_k, tiling->base_k);
    if (!types->a.in_l1 && k_tiles > tiling->step_ka && tiling->step_m > 1)
        return REFUSE("stepM is %d, and must be 1 in the MDL config while stepKa x baseK is less "
                      "than K",
                      tiling->step_m);
    if (!types->b.in_l1 && k_tiles > tiling->step_kb && tiling->step_n > 1)
        return REFUSE("stepN is %d, and must be 1 in the MDL config while stepKb x baseK is less "
                      "than K",
                      tiling->step_n);
    return ASC_OK;
}

asc_status asc_matmul_tiling_check(const asc_matmul_tiling *tiling, const asc_matmul_types *types,
                                   const asc_cube_space *space)
{
    if (!tiling || !types || !space)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_matmul_tiling_check: a pointer is NULL");
    ASC_TRY(asc_matmul_types_check(types));
    ASC_TRY(check_fields(tiling, types));
    ASC_TRY(check_room(tiling, types, space));
    return types->bulk_loads ? check_bulk_loads(tiling, types) : ASC_OK;
}
