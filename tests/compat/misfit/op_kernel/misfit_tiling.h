#ifndef MISFIT_TILING_H
#define MISFIT_TILING_H

#include <cstdint>

enum Flaw : int32_t {
    NONE,
    NO_BLOCK_OFFSET,
    NO_EVENT,
    WILD_POINTER,
    FULL_STACK,
    EMPTY_QUEUE,
    CRASHING_TILING,
    UNWRITTEN,
    NO_ROOM_AND_NO_EVENT,
    NO_INIT_BUFFER,
    OVERRUN,
    ENDLESS_LOOP,
    PAST_AN_ARRAY,
    IDLE
};

constexpr uint32_t ROW = 8; // elements

struct MisfitTiling {
    uint32_t rows;
    struct {
        Flaw flaw;
        float weights[3];
    } given;
};

#endif
