/* Happens-before as a graph. Each step is issued by the scalar unit, in order, and then done by its
 * pipe, in order. A node keeps the set of all nodes before it. */
#include "tests/check/programs.h"

enum {
    MOST_NODES = 3 * MOST_BLOCKS * MOST_STEPS,
    WORDS = MOST_NODES / 64 + 1,
    PIPES = 8,
    MODES = 3
};

typedef struct {
    int count, nodes[MOST_STEPS];
} sequence;

static struct {
    int nodes, accesses;
    int next[MOST_BLOCKS], last[MOST_BLOCKS][PIPES];
    bool has_arrived[MOST_BLOCKS];
    sequence sets[MOST_BLOCKS][MODES], arrivals[MOST_BLOCKS][2], mail[MOST_BLOCKS];
    int taken[MOST_BLOCKS][MODES];
    struct {
        int node, block;
        const step *step;
    } access[MOST_BLOCKS * MOST_STEPS];
} m;
static uint64_t before[MOST_NODES][WORDS];

static void follow(int node, int earlier)
{
    for (int word = 0; word <= earlier / 64; word++)
        before[node][word] |= before[earlier][word];
    before[node][earlier / 64] |= UINT64_C(1) << earlier % 64;
}

static int add_node(int block, asc_pipe pipe)
{
    const int node = ++m.nodes;
    memset(before[node], 0, sizeof before[node]);
    follow(node, m.last[block][pipe]);
    follow(node, m.last[block][ASC_PIPE_S]);
    return m.last[block][pipe] = node;
}

static int drain(int block)
{
    const int node = add_node(block, ASC_PIPE_S);
    for (int pipe = 1; pipe < PIPES; pipe++)
        follow(node, m.last[block][pipe]);
    return node;
}

static void add(sequence *s, int node)
{
    s->nodes[s->count++] = node;
}

static bool is_cube(int block)
{
    return block % 3 == 0;
}

static bool sets_for(int setter, int waiter, int mode)
{
    const bool same_group = setter / 3 == waiter / 3,
               same_kind = is_cube(setter) == is_cube(waiter);
    return mode == 0 ? same_kind : same_group && same_kind == (mode == 1);
}

static bool try_wait(const program *p, int block, int mode)
{
    const int round = m.taken[block][mode];
    for (int setter = 0; setter < p->blocks; setter++)
        if (sets_for(setter, block, mode) && m.sets[setter][mode].count <= round)
            return false;
    const int node = add_node(block, ASC_PIPE_S);
    for (int setter = 0; setter < p->blocks; setter++)
        if (sets_for(setter, block, mode))
            follow(node, m.sets[setter][mode].nodes[round]);
    m.taken[block][mode]++;
    return true;
}

static bool try_barrier(const program *p, int block, bool with_cubes)
{
    if (!m.has_arrived[block])
        add(&m.arrivals[block][with_cubes], drain(block));
    m.has_arrived[block] = true;
    const int rounds = m.arrivals[block][with_cubes].count;
    for (int other = 0; other < p->blocks; other++)
        if ((with_cubes || !is_cube(other)) && m.arrivals[other][with_cubes].count < rounds)
            return false;
    const int node = add_node(block, ASC_PIPE_S);
    for (int other = 0; other < p->blocks; other++)
        if (with_cubes || !is_cube(other))
            follow(node, m.arrivals[other][with_cubes].nodes[rounds - 1]);
    m.has_arrived[block] = false;
    return true;
}

static bool try_mailbox(int block, sequence *turns, bool collects)
{
    if (turns->count % 2 != collects)
        return false;
    const int node = drain(block);
    if (turns->count)
        follow(node, turns->nodes[turns->count - 1]);
    add(turns, node);
    return true;
}

static bool try_step(const program *p, int block, const step *s)
{
    switch (s->verb) {
    case READ:
    case WRITE:
        m.access[m.accesses++] = (__typeof__(*m.access)){add_node(block, s->pipe), block, s};
        return true;
    case EVENT: {
        const int signal = add_node(block, s->pipe);
        follow(add_node(block, s->waiter), signal);
        return true;
    }
    case DRAIN:
        return drain(block);
    case SET:
        add(&m.sets[block][s->number], add_node(block, s->pipe));
        return true;
    case WAIT:
        return try_wait(p, block, s->number);
    case SYNC_VECTORS:
    case SYNC_CORES:
        return try_barrier(p, block, s->verb == SYNC_CORES);
    default:
        return try_mailbox(block, &m.mail[s->number], s->verb == COLLECT);
    }
}

static void find_races(verdict *v)
{
    for (int later = 0; later < m.accesses; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            const step *a = m.access[earlier].step, *b = m.access[later].step;
            const int node = m.access[earlier].node;
            if (a->number != b->number || (a->verb == READ && b->verb == READ) ||
                m.access[earlier].block == m.access[later].block ||
                before[m.access[later].node][node / 64] >> node % 64 & 1 ||
                lines_race(v, a->line, b->line))
                continue;
            const uint32_t low = asc_min_u32(a->line, b->line), high = a->line + b->line - low;
            v->racing[low][high / 8] |= (uint8_t)(1 << high % 8);
            v->races++;
        }
    }
}

void judge(const program *p, verdict *v)
{
    memset(&m, 0, sizeof m);
    memset(v, 0, sizeof *v);
    /* A block may only have arrived at a barrier, so it takes two idle rounds to be sure. */
    for (int idle = 0; idle < 2; idle++)
        for (int block = 0; block < p->blocks; block++)
            for (; m.next[block] < p->lengths[block] &&
                   try_step(p, block, &p->steps[block][m.next[block]]);
                 m.next[block]++)
                idle = -1;
    for (int block = 0; block < p->blocks; block++)
        v->hangs |= m.next[block] < p->lengths[block];
    find_races(v);
}
