// LocalTensor and GlobalTensor.
#ifndef ASCCPU_COMPAT_KERNEL_TENSOR_H
#define ASCCPU_COMPAT_KERNEL_TENSOR_H

#include "shape_info.h"
#include "std.h"

namespace AscendC {

struct TBufHandle {
    asc_local asc;
};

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

enum class CacheMode { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_PERSISTENT };
enum class CacheRwMode { READ = 1, WRITE, RW };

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

template <typename T> inline constexpr int64_t per_unit = std::is_same_v<T, int4b_t> ? 2 : 1;

// C++ makes one conversion of a class at a time, so the way from a 16-bit float on is spelled out.
template <typename Element, typename T> struct Widening {};
template <typename Element, int FRACTION_BITS> struct Widening<Element, Float16<FRACTION_BITS>> {
    operator float() const
    {
        return static_cast<const Element &>(*this).operator Float16<FRACTION_BITS>();
    }
};

// What tensor(i) gives: reading it is GetValue, and assigning to it SetValue.
template <typename Tensor> struct Element : Widening<Element<Tensor>, typename Tensor::PrimType> {
    using T = typename Tensor::PrimType;
    Element(const Tensor &of, Index at) : tensor(of), index(at) {}
    Element(const Element &) = default;
    operator T() const { return tensor.GetValue(index.value, index.site); }
    Element &operator=(T value)
    {
        tensor.SetValue(index.value, value, index.site);
        return *this;
    }
    Element &operator=(Element other)
    {
        *this = T(other);
        return *this;
    }
    Element &operator+=(T value) { return *this = T(*this) + value; }
    Element &operator-=(T value) { return *this = T(*this) - value; }
    Element &operator*=(T value) { return *this = T(*this) * value; }

    Tensor tensor;
    Index index;
};

} // namespace asc_compat

namespace AscendC {

template <typename T> class LocalTensor : public asc_compat::WithShape {
  public:
    using PrimType = T;

    LocalTensor() = default;
    explicit LocalTensor(asc_local tensor)
        : asc(tensor), count_(asc_local_count(tensor) * asc_compat::per_unit<T>)
    {
    }
    LocalTensor(TPosition position, uint32_t offset, uint32_t count)
        : LocalTensor(asc_local_make_in(asc_compat::memory_of(position), offset, count * sizeof(T),
                                        asc_compat::dtype_of<T>()))
    {
    }

    template <typename Expression, typename = decltype(&Expression::template assign_to<T>)>
    LocalTensor &operator=(const Expression &expression)
    {
        expression.assign_to(*this);
        return *this;
    }

    LocalTensor operator[](int64_t first) const
    {
        LocalTensor rest;
        rest.asc = asc_local_slice(asc, first / asc_compat::per_unit<T>);
        rest.count_ = count_ - first;
        return rest;
    }
    template <typename U> LocalTensor<U> ReinterpretCast() const
    {
        LocalTensor<U> same(asc_local_as(asc, asc_compat::dtype_of<U>()));
        same.SetSize(count_ * sizeof(T) * asc_compat::per_unit<U> /
                     (sizeof(U) * asc_compat::per_unit<T>));
        return same;
    }

    T GetValue(int64_t index, ASC_CALLER) const
    {
        T value{};
        asc_local_read_at(site, asc, index, &value);
        return value;
    }
    void SetValue(int64_t index, T value, ASC_CALLER) const
    {
        asc_local_write_at(site, asc, index, &value);
    }
    template <typename U> void SetValue(int64_t index, U value, ASC_CALLER) const
    {
        SetValue(index, static_cast<T>(value), site);
    }
    asc_compat::Element<LocalTensor> operator()(asc_compat::Index index) const
    {
        return {*this, index};
    }
    T *GetPhyAddr(int64_t first = 0, ASC_CALLER) const
    {
        return static_cast<T *>(asc_local_pointer_at(site, (*this)[first].asc));
    }

    uint32_t GetSize() const { return count_; }
    void SetSize(uint32_t count) { count_ = count; }
    uint32_t GetLength() const { return count_ * sizeof(T) / asc_compat::per_unit<T>; }
    void SetBufferLen(uint32_t bytes) { count_ = bytes / sizeof(T) * asc_compat::per_unit<T>; }

    asc_local asc{};

  private:
    uint32_t count_ = 0;
};

template <typename T> class GlobalTensor : public asc_compat::WithShape {
  public:
    using PrimType = std::remove_cv_t<T>;

    // As on the device, the count bounds nothing.
    void SetGlobalBuffer(const T *data, uint64_t count = 0)
    {
        asc = asc_global_make(data, asc_compat::dtype_of<T>());
        count_ = count;
    }
    GlobalTensor operator[](int64_t first) const
    {
        GlobalTensor rest;
        rest.asc = asc_global_slice(asc, first / asc_compat::per_unit<T>);
        rest.count_ = count_ - first;
        return rest;
    }
    template <typename U> GlobalTensor<U> ReinterpretCast() const
    {
        GlobalTensor<U> same;
        same.asc = asc_global_as(asc, asc_compat::dtype_of<U>());
        same.count_ = count_ * sizeof(T) / sizeof(U);
        return same;
    }

    PrimType GetValue(int64_t index, ASC_CALLER) const
    {
        PrimType value{};
        asc_global_read_at(site, asc, index, &value);
        return value;
    }
    void SetValue(int64_t index, PrimType value, ASC_CALLER) const
    {
        asc_global_write_at(site, asc, index, &value);
    }
    asc_compat::Element<GlobalTensor> operator()(asc_compat::Index index) const
    {
        return {*this, index};
    }
    T *GetPhyAddr(int64_t first = 0, ASC_CALLER) const
    {
        return static_cast<T *>(asc_global_pointer_at(site, (*this)[first].asc));
    }
    uint64_t GetSize() const { return count_; }

    // A hint, which changes no result.
    template <CacheRwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode) {}

    asc_global asc{};

  private:
    template <typename> friend class GlobalTensor;
    uint64_t count_ = 0;
};

} // namespace AscendC

#endif
