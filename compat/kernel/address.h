// Where a local tensor lies: its position, and the address that a kernel may set field by field.
#ifndef ASCCPU_COMPAT_KERNEL_ADDRESS_H
#define ASCCPU_COMPAT_KERNEL_ADDRESS_H

#include <asccpu/matrix_copy.h>
#include <asccpu/queue.h>

namespace AscendC {

enum class TPosition : uint8_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    C2PIPE2GM,
    C2PIPE2LOCAL,
    MAX
};
using QuePosition = TPosition;

struct TBufHandle {
    asc_local asc;
};
using TTagType = int32_t;

} // namespace AscendC

namespace asc_compat {

constexpr asc_memory memory_of(AscendC::TPosition position)
{
    using P = AscendC::TPosition;
    return position == P::A1 || position == P::B1 || position == P::C1 || position == P::TSCM
               ? ASC_L1
           : position == P::A2        ? ASC_L0A
           : position == P::B2        ? ASC_L0B
           : position == P::CO1       ? ASC_L0C
           : position == P::C2        ? ASC_BIAS_TABLE
           : position == P::C2PIPE2GM ? ASC_FIXPIPE_BUFFER
                                      : ASC_UB;
}

inline AscendC::TPosition position_of(asc_local tensor)
{
    using P = AscendC::TPosition;
    constexpr P of_queue[] = {P::MAX,  P::VECIN, P::VECOUT, P::VECIN, P::A1,  P::B1,       P::C1,
                              P::TSCM, P::A2,    P::B2,     P::C2,    P::CO1, P::C2PIPE2GM};
    constexpr P of_memory[] = {P::VECCALC, P::A1, P::A2, P::B2, P::CO1, P::C2, P::C2PIPE2GM};
    const asc_position queued = asc_local_position(tensor);
    return queued ? of_queue[queued] : of_memory[asc_local_memory(tensor)];
}

enum class Field { POSITION, OFFSET, BYTES };

// One field of an address, in a union with the whole. Setting one leaves the pipe's bookkeeping.
template <Field field> struct AddressField {
    operator uint32_t() const
    {
        return field == Field::POSITION ? uint32_t(position_of(asc))
               : field == Field::OFFSET ? asc_local_offset(asc)
                                        : asc.bytes;
    }
    explicit operator AscendC::TPosition() const { return position_of(asc); }
    void operator=(uint32_t value)
    {
        asc = asc_local_make_in(field == Field::POSITION ? memory_of(AscendC::TPosition(value))
                                                         : asc_local_memory(asc),
                                field == Field::OFFSET ? value : asc_local_offset(asc),
                                field == Field::BYTES ? value : asc.bytes, asc_local_dtype(asc));
    }
    template <typename T> void operator=(T *address)
    {
        *this = asc_local_offset(
            asc_local_of_address(asc_local_memory(asc), uintptr_t(address), ASC_UINT8));
    }
    // As a template, it leaves the union's own assignment trivial.
    template <typename = void> void operator=(AddressField &other) { *this = uint32_t(other); }
    void operator+=(uint32_t more) { *this = *this + more; }

    asc_local asc;
};

struct Address {
    union {
        asc_local asc;
        AscendC::TBufHandle bufferHandle;
        AddressField<Field::POSITION> logicPos;
        AddressField<Field::OFFSET> bufferAddr;
        AddressField<Field::BYTES> dataLen;
    };
};

} // namespace asc_compat

namespace AscendC {

struct TBuffAddr : asc_compat::Address {
    TBuffAddr(const asc_compat::Address &address = {}) : asc_compat::Address(address) {}
};

} // namespace AscendC

#endif
