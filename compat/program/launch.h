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
struct __attribute__((visibility("default"))) CubeBuild {
    static inline const CubeBuild *first;

    static asc_kernel_fn find(uint64_t unit, const char *kernel)
    {
        const CubeBuild *build = first;
        while (build && (build->unit != unit || __builtin_strcmp(build->kernel, kernel) != 0))
            build = build->next;
        return build ? build->run : nullptr;
    }

    const CubeBuild *next;
    uint64_t unit;
    const char *kernel;
    asc_kernel_fn run;
};

// `Name` is a type inside the kernel, so it tells overloads and instances apart.
template <uint64_t UNIT, typename Name, typename Call> struct Entry {
    static void run(void *call) { (*static_cast<Call *>(call))(); }
    static const char *name() { return typeid(Name *).name(); }

#ifdef ASC_COMPAT_CUBE_BUILD
    // Of that build's constructors, only those with a priority are kept.
    __attribute__((constructor(101))) static void enlist()
    {
        static CubeBuild build;
        if (!build.run) {
            build = {CubeBuild::first, UNIT, name(), run};
            CubeBuild::first = &build;
        }
    }
#endif
};

struct Task {
    const Launch &launch;
    void *call;
    asc_kernel_fn on_vector, on_cube;

    static void run(void *erased)
    {
        const Task &task = *static_cast<const Task *>(erased);
        task.on_vector(task.call);
    }
};

inline void start(const Kernel &kernel, Task task, const asc_device_argument *arguments, size_t count)
{
    const asc_device_kernel described = {task.launch.site, kernel.name, Task::run, &task, task.launch.blocks,
                                         uint16_t(kernel.cubes), uint16_t(kernel.vectors),
                                         kernel.argument_names, arguments, count};
    Launch::last_status = asc_stream_launch(task.launch.stream, &described);
    if (Launch::last_status != ACL_SUCCESS)
        task.launch.complain(kernel.name, asc_last_error());
}

template <uint64_t UNIT, typename Name, typename Function, typename... Values>
void submit(const Kernel &kernel, Function function, Values &...values)
{
    // By value, as the layout of that closure is the same in both builds.
    auto call = [function, values...]() mutable { function(values...); };
    using Own = Entry<UNIT, Name, decltype(call)>;
#ifdef ASC_COMPAT_CUBE_BUILD
    Own::enlist();
#else
    const Launch &launch = *Launch::pending;
    Launch::pending = nullptr;
    const asc_device_argument arguments[] = {
        {(const void *)&values, sizeof values, std::is_pointer_v<Values>}..., {}};
    start(kernel, {launch, &call, Own::run, kernel.cubes ? CubeBuild::find(UNIT, Own::name()) : nullptr},
          arguments, sizeof...(values));
#endif
}

} // namespace asc_program

#endif
