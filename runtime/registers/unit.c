/* The state that the inline calls read, and the control register behind part of it. */
#include "runtime/registers/unit.h"

#include "runtime/memory/operands.h"

#include <asccpu/vector.h>

#define BIT(n) (UINT64_C(1) << (n))
enum {
    ATOMIC_DTYPE = 6,
    ATOMIC_OP = 9,
    FLOATS_OVERFLOW = 48,
    KEEPS_NAN = 50,
    INTEGERS_WRAP = 59,
    OVERRULES_CALLS = 60
};
/* The device's runtime starts a kernel with infinities on. */
static const uint64_t at_start = BIT(FLOATS_OVERFLOW) | BIT(OVERRULES_CALLS);
static const uint64_t atomic_bits = BIT(ATOMIC_OP + 2) - BIT(ATOMIC_DTYPE);
static const uint64_t known_bits = atomic_bits | at_start | BIT(KEEPS_NAN) | BIT(INTEGERS_WRAP);

static const uint8_t atomic_dtypes[8] = {ASC_DTYPE_NONE, ASC_FLOAT32, ASC_FLOAT16, ASC_INT16,
                                         ASC_INT32,      ASC_INT8,    ASC_BFLOAT16};
static const uint8_t atomic_ops[4] = {ASC_ADD, ASC_MAX, ASC_MIN};

static void apply(asc_register_state *state)
{
    asc_reg_unit *unit = &state->unit;
    const bool overrules = state->control & BIT(OVERRULES_CALLS);
    const bool floats_saturate = !(state->control & BIT(FLOATS_OVERFLOW));
    unit->halves_saturate = overrules && floats_saturate;
    unit->fp8_keeps_nan = state->control & BIT(KEEPS_NAN);
    for (int asked = 0; asked < 2; asked++) {
        unit->cast_saturates[0][asked] = overrules ? !(state->control & BIT(INTEGERS_WRAP)) : asked;
        unit->cast_saturates[1][asked] =
            overrules && state->chose_overflow ? floats_saturate : asked;
    }
}

asc_register_state *asc_registers_of(asc_block *block)
{
    if (block->registers)
        return block->registers;
    asc_register_state *state = block->registers = asc_block_allocate(block, sizeof *state, NULL);
    const bool is_direct = !block->check && block == asc_current_vector_block &&
                           block->launch->chip->features & ASC_FEATURE_SIMT &&
                           block->ub_bytes >= 2 * ASC_REG_BYTES;
    state->unit.ub = (uintptr_t)block->ub;
    state->unit.ub_bytes = block->ub_bytes;
    state->unit.direct_bytes = is_direct ? block->ub_bytes - 2 * ASC_REG_BYTES + 1 : 0;
    state->control = at_start;
    for (int loop = 0; loop < 4; loop++)
        state->loops[loop / 2][loop % 2].turns = 1;
    apply(state);
    return state;
}

asc_reg_unit *asc_reg_unit_of_block(void)
{
    static _Thread_local asc_reg_unit outside_a_kernel;
    return asc_current_block ? &asc_registers_of(asc_current_block)->unit : &outside_a_kernel;
}

static uint64_t field_of(asc_block *block, uint32_t first, uint32_t last)
{
    asc_require_range(block, "the last bit", last, first, 63);
    return UINT64_MAX >> (63 - last) >> first << first;
}

/* The atomic mode is the one that SetAtomicAdd and its kin set. */
static uint64_t control_of(asc_block *block)
{
    uint64_t control = asc_registers_of(block)->control;
    if (!block->modes.atomic_op)
        return control & ~(7 * BIT(ATOMIC_DTYPE));
    control &= ~atomic_bits;
    for (uint64_t code = 0; code < ASC_COUNT_OF(atomic_dtypes); code++)
        control |= atomic_dtypes[code] == block->modes.atomic_dtype ? code << ATOMIC_DTYPE : 0;
    for (uint64_t code = 0; code < ASC_COUNT_OF(atomic_ops); code++)
        control |= atomic_ops[code] == block->modes.atomic_op ? code << ATOMIC_OP : 0;
    return control;
}

static void set_control(asc_block *block, uint64_t field, uint64_t bits)
{
    asc_register_state *state = asc_registers_of(block);
    const uint64_t before = control_of(block), control = (before & ~field) | (bits & field);
    if (control & ~known_bits)
        asc_fault(block, ASC_ERR_UNSUPPORTED,
                  "asccpu does not model bit %d of the control register",
                  __builtin_ctzll(control & ~known_bits));
    if ((before ^ control) & atomic_bits) {
        block->modes.atomic_dtype = atomic_dtypes[control >> ATOMIC_DTYPE & 7];
        block->modes.atomic_op =
            block->modes.atomic_dtype ? atomic_ops[control >> ATOMIC_OP & 3] : 0;
    }
    state->chose_overflow |=
        field == BIT(FLOATS_OVERFLOW) || (before ^ control) & BIT(FLOATS_OVERFLOW);
    state->control = control;
    apply(state);
}

void asc_control_set_at(asc_site site, uint32_t first, uint32_t last, uint64_t value)
{
    asc_block *block = asc_block_enter(site, "asc_control_set");
    if (block)
        set_control(block, field_of(block, first, last), value << first % 64);
}

void asc_control_reset_at(asc_site site, uint32_t first, uint32_t last)
{
    asc_block *block = asc_block_enter(site, "asc_control_reset");
    if (block)
        set_control(block, field_of(block, first, last), at_start);
}

uint64_t asc_control_get_at(asc_site site, uint32_t first, uint32_t last)
{
    asc_block *block = asc_block_enter(site, "asc_control_get");
    return block ? (control_of(block) & field_of(block, first, last)) >> first % 64 : 0;
}
