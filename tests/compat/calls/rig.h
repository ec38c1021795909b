// What the tests of the kernel's calls share: operands with random contents, and a plain model of
// masks, repeats and strides, written from their documented meaning.
#ifndef TESTS_COMPAT_CALLS_RIG_H
#define TESTS_COMPAT_CALLS_RIG_H

#include "tikicpulib.h"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

using namespace AscendC;

struct Test {
    Test(const char *called, const char *on, void (*body)()) : name(called), platform(on), run(body)
    {
        all().push_back(*this);
    }
    static std::vector<Test> &all()
    {
        static std::vector<Test> tests;
        return tests;
    }
    const char *name, *platform;
    void (*run)();
};

// The body runs on the host.
#define HOST_TEST(name, platform)                                                                  \
    static void name();                                                                            \
    static const Test name##_test(#name, platform, name);                                          \
    static void name()

// The body is a kernel of one block.
#define KERNEL_TEST(name, platform)                                                                \
    static void name();                                                                            \
    static const Test name##_test(#name, platform, [] { ICPU_RUN_KF(name, 1); });                  \
    static void name()

inline int failures;

inline void expect(bool holds, const char *what, ASC_CALLER)
{
    if (!holds && failures++ < 20)
        std::printf("%s:%u: %s\n", site.file, site.line, what);
}
#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__)

inline int run_tests(const char *only)
{
    for (const Test &test : Test::all()) {
        if (only && std::strcmp(only, test.name) != 0)
            continue;
        const int before = failures;
        setenv("ASC_PLATFORM", test.platform, 1);
        expect(asc_settings_reload() == ASC_OK, asc_last_error());
        try {
            test.run();
        } catch (const std::exception &error) {
            expect(false, error.what());
        }
        std::printf("%s %s\n", failures == before ? "ok  " : "FAIL", test.name);
    }
    return failures > 0;
}

inline uint32_t random_below(uint32_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<uint32_t>(state >> 33) % limit;
}

// Elements of any dtype as doubles, and what they should be.
class Values
{
  public:
    template <typename T>
    Values(T *data, int count)
        : size(sizeof(T)), wanted(count), data_(data),
          load_([](void *from, int i) { return static_cast<double>(static_cast<T *>(from)[i]); }),
          store_([](void *to, int i, double value) {
              static_cast<T *>(to)[i] = static_cast<T>(value);
          })
    {
        randomise(std::is_unsigned_v<T> ? 0 : -20, 20, std::is_integral_v<T> ? 1 : 4);
    }
    // Multiples of 1 / `parts`, which every dtype holds exactly.
    void randomise(int least, int most, int parts)
    {
        for (size_t i = 0; i < wanted.size(); i++)
            set(i, least + static_cast<double>(random_below((most - least) * parts)) / parts);
    }
    void set(int i, double value)
    {
        store_(data_, i, value);
        wanted[i] = load_(data_, i);
    }
    double at(int i) const
    {
        return wanted.at(i);
    }
    void want(int i, double value)
    {
        uint64_t element;
        store_(&element, 0, value);
        wanted.at(i) = load_(&element, 0);
    }
    // Compares every element, so that one written by mistake is noticed too.
    void verify(const char *call, double tolerance = 0, ASC_CALLER)
    {
        bool agrees = true;
        for (size_t i = 0; i < wanted.size(); i++) {
            const double got = load_(data_, i), want = wanted[i];
            if (agrees && got != want && !(std::fabs(got - want) <= tolerance * std::fabs(want))) {
                char text[128];
                std::snprintf(text, sizeof text, "%s: element %zu is %g, not %g", call, i, got,
                              want);
                expect(agrees = false, text, site);
            }
            wanted[i] = got;
        }
    }

    const int size;

  private:
    std::vector<double> wanted;
    void *data_;
    double (*load_)(void *, int);
    void (*store_)(void *, int, double);
};

template <typename T> LocalTensor<T> local(TPipe &pipe, uint32_t count)
{
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, count * sizeof(T));
    return buffer.Get<T>();
}

template <typename T> struct Local : Values {
    explicit Local(TPipe &pipe, int count = 1536) : Local(local<T>(pipe, count), count)
    {
    }
    Local(LocalTensor<T> made, int count) : Values(made.GetPhyAddr(), count), tensor(made)
    {
    }
    LocalTensor<T> tensor;
};

template <typename T> struct Global : Values {
    explicit Global(int count = 512) : Global(static_cast<T *>(GmAlloc(count * sizeof(T))), count)
    {
    }
    Global(T *memory, int count) : Values(memory, count), data(memory)
    {
        tensor.SetGlobalBuffer(memory, count);
    }
    Global(const Global &) = delete;
    ~Global()
    {
        GmFree(data);
    }
    T *data;
    GlobalTensor<T> tensor;
};

// How a call is told its elements. KEPT and COUNTER set the mask beforehand.
enum Form { COUNT, LANES, BITS, KEPT, COUNTER, FORMS };

struct Shape {
    // `lanes` are those of a repeat. Rows of dst never fall on each other.
    Shape(Form of, int per_repeat) : form(of), lanes(per_repeat)
    {
        count = 1 + random_below(form == COUNT || form == COUNTER ? 3 * lanes : lanes);
        repeats =
            form == COUNT || form == COUNTER ? (count + lanes - 1) / lanes : 1 + random_below(3);
        for (int lane = 0; lane < lanes; lane++)
            if (form == BITS || form == KEPT ? lane == 0 || random_below(2) : lane < count)
                bits[lane / 64] |= uint64_t{1} << lane % 64;
        for (int i = 0; i < 3 && form != COUNT; i++) {
            block[i] = i ? random_below(3) : 1 + random_below(2);
            repeat[i] = i ? random_below(12) : 8 * block[i] + random_below(3);
        }
    }
    void each(const std::function<void(int repeat, int lane)> &visit) const
    {
        for (int r = 0; r < repeats; r++)
            for (int lane = 0; lane < lanes; lane++)
                if (form == COUNT || form == COUNTER ? r * lanes + lane < count
                                                     : bits[lane / 64] >> lane % 64 & 1)
                    visit(r, lane);
    }
    // `operand` is 0 for dst, and then 1 and 2.
    int index(int operand, const Values &values, int r, int lane) const
    {
        const int per_block = 32 / values.size;
        if (form == COUNT)
            return r * lanes + lane;
        return (r * repeat[operand] + lane / per_block * block[operand]) * per_block +
               lane % per_block;
    }
    UnaryRepeatParams unary() const
    {
        return {block[0], block[1], repeat[0], repeat[1]};
    }
    BinaryRepeatParams binary() const
    {
        return {block[0], block[1], block[2], repeat[0], repeat[1], repeat[2]};
    }
    // Calls `plain(count)`, `plain(mask, repeats, params...)` or `kept` with the latter.
    template <typename Plain, typename Kept, typename... Params>
    void call(Plain plain, Kept kept, Params... params) const
    {
        if (form == COUNT)
            plain(count);
        else
            call_repeats(plain, kept, params...);
    }
    template <typename Plain, typename Kept, typename... Params>
    void call_repeats(Plain plain, Kept kept, Params... params) const
    {
        if (form == LANES || form == BITS) {
            plain(form == LANES ? asc_compat::Mask(count) : asc_compat::Mask(bits), repeats,
                  params...);
            return;
        }
        if (form == COUNTER) {
            SetVectorMask<half, MaskMode::COUNTER>(count);
            SetMaskCount();
        } else {
            SetVectorMask<half>(bits[1], bits[0]);
        }
        kept(MASK_PLACEHOLDER, form == COUNTER ? 1 : repeats, params...);
        SetMaskNorm();
        ResetMask();
    }

    Form form;
    int lanes, count, repeats;
    uint64_t bits[2] = {};
    int block[3] = {1, 1, 1}, repeat[3] = {8, 8, 8};
};

// Three random shapes of each form from `first` up to `end`.
inline void each_shape(int lanes, const std::function<void(const Shape &)> &visit,
                       Form first = COUNT, Form end = FORMS)
{
    for (int i = 3 * first; i < 3 * end; i++)
        visit(Shape(static_cast<Form>(i / 3), lanes));
}

// Two callables for Shape::call: `name` with these arguments first, without and with its template
// arguments, to which isSetMask = false is added.
#define BOTH(name, types, ...)                                                                     \
    [&](auto... rest) { name(__VA_ARGS__, rest...); },                                             \
        [&](auto... rest) { name<ASC_COMPAT_SPLICE types, false>(__VA_ARGS__, rest...); }

#endif
