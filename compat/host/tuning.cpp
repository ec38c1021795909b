// The toolkit's bank of tuned tilings, whose classes the repositories declare themselves. It is
// empty here, so that a tiling function always works its own out.
#include "contexts.h"

#include <functional>
#include <memory>
#include <stdexcept>

namespace tuningtiling {

class TuningTilingDef;
using Name = const ge::AscendString &;

struct TuningTilingClassFactory {
    static void RegisterTilingData(Name op, std::shared_ptr<TuningTilingDef> (*make)());
    static std::shared_ptr<TuningTilingDef> CreateTilingDataInstance(Name op);
};

[[gnu::weak]] void
TuningTilingClassFactory::RegisterTilingData(Name, std::shared_ptr<TuningTilingDef> (*)())
{
}
[[gnu::weak]] std::shared_ptr<TuningTilingDef>
TuningTilingClassFactory::CreateTilingDataInstance(Name)
{
    return nullptr;
}

using Key = std::shared_ptr<void>;
using MakeKey = const std::function<bool(const gert::TilingContext *, Key &, size_t &)> &;
using WriteKey = const std::function<bool(const Key &, size_t, ge::AscendString &)> &;
using ReadKey = const std::function<bool(Key &, size_t &, Name)> &;

#define ASC_COMPAT_KEY_REGISTRY(Registry)                                                          \
    struct Registry {                                                                              \
        Registry(Name op, MakeKey make);                                                           \
        Registry(Name op, WriteKey write, ReadKey read);                                           \
    };                                                                                             \
    [[gnu::weak]] Registry::Registry(Name, MakeKey) {}                                             \
    [[gnu::weak]] Registry::Registry(Name, WriteKey, ReadKey) {}
ASC_COMPAT_KEY_REGISTRY(OpBankKeyFuncRegistry)
ASC_COMPAT_KEY_REGISTRY(OpBankKeyFuncRegistryV2)

} // namespace tuningtiling

namespace optiling {
struct BatchmatmulCompileParas;
struct BatchmatmulRunParas;
struct CacheTilingData;
struct QuantBatchMatmulRunParas;
enum class QbmmType : uint32_t;
} // namespace optiling

// The toolkit's closed library of matmul tilings. A tiling function opens it whatever the shape,
// and asks it for only some.
namespace Ops::NN {

[[gnu::weak]] bool TilingPrepareForOpCache(gert::TilingContext *)
{
    return true;
}
[[gnu::weak]] bool TilingPrepareForOpCache(gert::TilingParseContext *)
{
    return true;
}
[[gnu::weak]] bool CheckSupportConditionQbmm(optiling::QbmmType,
                                             optiling::QuantBatchMatmulRunParas &, uint64_t, bool)
{
    return false;
}
// It throws because callers ignore its result, and would go on with an empty tiling.
[[gnu::weak]] bool GenTiling(const std::string &, const optiling::BatchmatmulCompileParas &,
                             optiling::BatchmatmulRunParas &, optiling::CacheTilingData &,
                             gert::TilingContext *)
{
    throw std::runtime_error("for this shape it asks the toolkit's closed tiling library "
                             "(GenTiling), which asccpu lacks");
}

} // namespace Ops::NN
