// What `asccpu c++` rewrites launches and kernels into: see cli/cxx/launches.c and kernels.c.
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
        ub_bytes = bytes;
        stream = in;
        pending = this;
    }
    template <typename Reserved, typename = std::enable_if_t<!std::is_arithmetic_v<Reserved>>>
    void with(uint32_t block_dim, Reserved, aclrtStream in = nullptr)
    {
        with(block_dim, uint64_t{0}, in);
    }

    // A launch has no result, and few programs test that of the wait.
    void complain(const char *kernel, const char *cause) const
    {
        std::fprintf(stderr, "%s:%u: error: %s: %s\n", site.file, site.line, kernel, cause);
    }

    static inline thread_local Launch *pending;
    static inline thread_local aclError last_status;

    Site site;
    uint32_t blocks = 0;
    uint64_t ub_bytes = 0;
    aclrtStream stream = nullptr;

  private:
    Launch *outer_; // whose arguments are being evaluated
};

struct Kernel {
    const char *name, *argument_names;
    int cubes, vectors;
};

// A source is compiled again for the cube cores, and that build lists its kernels here.
class __attribute__((visibility("hidden"))) CubeBuild {
  public:
    CubeBuild(uint64_t unit, const char *kernel, asc_kernel_fn run)
        : next_(first_), unit_(unit), kernel_(kernel), run_(run)
    {
        first_ = this;
    }

    static asc_kernel_fn find(uint64_t unit, const char *kernel)
    {
        const CubeBuild *build = first_;
        while (build && (build->unit_ != unit || __builtin_strcmp(build->kernel_, kernel) != 0))
            build = build->next_;
        return build ? build->run_ : nullptr;
    }

  private:
    static inline const CubeBuild *first_;
    const CubeBuild *next_;
    uint64_t unit_;
    const char *kernel_;
    asc_kernel_fn run_;
};

// `Name` is a type inside the kernel, so it tells overloads and instances apart.
template <uint64_t UNIT, typename Name, typename Call> struct Entry {
    static void run(void *call) { (*static_cast<Call *>(call))(); }
    static const char *name() { return typeid(Name *).name(); }

    // Of the cube build's constructors, only those with a priority are kept.
    __attribute__((init_priority(101))) static inline CubeBuild cube_build{UNIT, name(), run};
};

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

template <uint64_t UNIT, typename Name, typename Function, typename... Values>
void submit(const Kernel &kernel, Function function, Values &...values)
{
    // By value, as the layout of that closure is the same in both builds.
    auto call = [function, values...]() mutable { function(values...); };
    using Own = Entry<UNIT, Name, decltype(call)>;
#ifdef ASC_COMPAT_CUBE_BUILD
    (void)&Own::cube_build;
#else
    const Launch &launch = *Launch::pending;
    Launch::pending = nullptr;
    const asc_device_argument arguments[] = {
        {(const void *)&values, sizeof values, std::is_pointer_v<Values>}..., {}};
    asc_device_kernel task{};
    task.run = Own::run;
    task.run_on_cube = kernel.cubes ? CubeBuild::find(UNIT, Own::name()) : nullptr;
    task.args = &call;
    task.arguments = arguments;
    task.argument_count = sizeof...(values);
    start(launch, kernel, task);
#endif
}

} // namespace asc_program

#endif
