// What `asccpu c++` rewrites launches and kernels into: see loader/rewrite/launches.c and
// kernels.c.
#ifndef ASCCPU_COMPAT_PROGRAM_LAUNCH_H
#define ASCCPU_COMPAT_PROGRAM_LAUNCH_H

#include "../acl/acl.h"
#include "../kernel/kernel.h"

#include <typeinfo>

namespace asc_program {

using asc_compat::Site;

// What stands between <<< and >>>. It is pending until the kernel's first statement takes it.
class __attribute__((visibility("default"))) Launch {
  public:
    explicit Launch(Site at = Site()) : site(at), outer_(pending) {}
    Launch(const Launch &) = delete;
    ~Launch()
    {
        if (pending == this)
            complain("launch", "the function is no __global__ one that asccpu c++ compiled");
        pending = outer_;
    }

    // The second is dynamic UB on the 950, and else a reserved pointer.
    void with(uint32_t block_dim, uint64_t bytes = 0, aclrtStream in = nullptr)
    {
        blocks = block_dim;
        shape.ub_bytes = bytes;
        stream = in;
        pending = this;
    }
    template <typename Reserved, typename = std::enable_if_t<!std::is_arithmetic_v<Reserved>>>
    void with(uint32_t block_dim, Reserved, aclrtStream in = nullptr)
    {
        with(block_dim, uint64_t{0}, in);
    }

#if __NPU_ARCH__ == 3510
    // A whole SIMT kernel. A grid too large to count is refused as one of no blocks.
    void with(dim3 grid, dim3 threads, uint64_t bytes, aclrtStream in)
    {
        const auto count = __uint128_t{grid.x} * grid.y * grid.z;
        shape = {0, true, grid, threads, site};
        with(count > UINT32_MAX ? 0 : uint32_t(count), bytes, in);
    }
#endif

    // A launch has no result, and few programs test that of the wait.
    void complain(const char *kernel, const char *cause) const
    {
        std::fprintf(stderr, "%s:%u: error: %s: %s\n", site.file, site.line, kernel, cause);
    }

    static inline ASC_THREAD_LOCAL Launch *pending; // each SIMT thread reads it
    static inline thread_local aclError last_status;

    Site site;
    uint32_t blocks = 0;
    struct {
        uint64_t ub_bytes;
#if __NPU_ARCH__ == 3510
        bool has_threads;
        dim3 grid, threads;
        Site site = Site();
#endif
    } shape{};
    aclrtStream stream = nullptr;

  private:
    Launch *outer_; // whose arguments are being evaluated
};

struct Kernel {
    const char *name, *argument_names;
    int cubes, vectors;
};

enum class Purpose { CUBE, CHECKER };

// A source is compiled again for the cube cores, and for the checker to see raw pointers. Those
// builds list their kernels here.
class __attribute__((visibility("hidden"))) OtherBuild {
  public:
    OtherBuild(Purpose purpose, uint64_t unit, const char *kernel, asc_kernel_fn run)
        : next_(first_), purpose_(purpose), unit_(unit), kernel_(kernel), run_(run)
    {
        first_ = this;
    }

    static asc_kernel_fn find(Purpose purpose, uint64_t unit, const char *kernel)
    {
        const OtherBuild *build = first_;
        while (build && (build->purpose_ != purpose || build->unit_ != unit ||
                         __builtin_strcmp(build->kernel_, kernel) != 0))
            build = build->next_;
        return build ? build->run_ : nullptr;
    }

  private:
    static inline const OtherBuild *first_;
    const OtherBuild *next_;
    Purpose purpose_;
    uint64_t unit_;
    const char *kernel_;
    asc_kernel_fn run_;
};

// `Name` is a type inside the kernel, so it tells overloads and instances apart.
template <uint64_t UNIT, typename Name, typename Call> struct Entry {
    static void run(void *call) { (*static_cast<Call *>(call))(); }
    static const char *name() { return typeid(Name *).name(); }
};

template <Purpose purpose, uint64_t UNIT, typename Own> struct Listed; // see listed.h

inline void start(const Launch &launch, const Kernel &kernel, asc_device_kernel task)
{
    task.site = launch.site;
    task.name = kernel.name;
    task.argument_names = kernel.argument_names;
    task.block_dim = launch.blocks;
    task.cubes = static_cast<uint16_t>(kernel.cubes);
    task.vectors = static_cast<uint16_t>(kernel.vectors);
    Launch::last_status = asc_stream_launch(launch.stream, &task);
    if (Launch::last_status != ACL_SUCCESS)
        launch.complain(kernel.name, asc_last_error());
}

// Out of line, so that a SIMT kernel is small enough to become the body of a loop.
template <uint64_t UNIT, typename Name, typename Function, typename... Values>
[[gnu::noinline, gnu::cold]] void submit(const Kernel &kernel, Function function, Values... values)
{
    // By value, as the layout of that closure is the same in both builds.
#if __NPU_ARCH__ == 3510
    auto call = [shape = Launch::pending->shape, function, values...]() mutable {
        asc_compat::dynamic_ub_bytes = shape.ub_bytes;
        if (shape.has_threads)
            asc_compat::simt_kernel(
                shape.grid, shape.threads, [=] { function(values...); }, shape.site);
        else
            function(values...);
    };
#else
    auto call = [function, values...]() mutable { function(values...); };
#endif
    using Own = Entry<UNIT, Name, decltype(call)>;
#ifdef ASC_COMPAT_CUBE_BUILD
    (void)&Listed<Purpose::CUBE, UNIT, Own>::build;
#elif defined(ASC_INSTRUMENTED)
    (void)&Listed<Purpose::CHECKER, UNIT, Own>::build;
#else
    const Launch &launch = *Launch::pending;
    Launch::pending = nullptr;
    const asc_device_argument arguments[] = {
        {(const void *)&values, sizeof values, std::is_pointer_v<Values>}..., {}};
    asc_device_kernel task{};
    task.run = Own::run;
    task.run_on_cube = kernel.cubes ? OtherBuild::find(Purpose::CUBE, UNIT, Own::name()) : nullptr;
    task.run_checked = OtherBuild::find(Purpose::CHECKER, UNIT, Own::name());
    task.args = &call;
    task.arguments = arguments;
    task.argument_count = sizeof...(values);
    start(launch, kernel, task);
#endif
}

} // namespace asc_program

#endif
