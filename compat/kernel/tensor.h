// LocalTensor and GlobalTensor.
#ifndef ASCCPU_COMPAT_KERNEL_TENSOR_H
#define ASCCPU_COMPAT_KERNEL_TENSOR_H

#include "address.h"
#include "shape_info.h"
#include "std.h"

#include <asccpu/print.h>
#include <asccpu/shortcuts.h>

#include <cstdio>

namespace AscendC {

enum class CacheMode { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_PERSISTENT };
enum class CacheRwMode { READ = 1, WRITE, RW };

} // namespace AscendC

namespace asc_compat {

template <typename T> inline constexpr int64_t per_unit = std::is_same_v<Given<T>, int4b_t> ? 2 : 1;

// The address of a temporary, so that the value itself can stay in a register.
template <typename T> [[gnu::always_inline]] inline const T &copy_of(const T &temporary)
{
    return temporary;
}

template <typename T>
using Bits =
    std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

template <typename T> T load_shared(const void *element)
{
    const Bits<T> word = __atomic_load_n(static_cast<const Bits<T> *>(element), __ATOMIC_ACQUIRE);
    T value{};
    __builtin_memcpy(static_cast<void *>(&value), &word, sizeof word);
    return value;
}

template <typename T> void store_shared(void *element, T value)
{
    __atomic_store_n(static_cast<Bits<T> *>(element), Bits<T>(bits_of(value)), __ATOMIC_RELEASE);
}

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

// On the device an element is a reference, and a local address an integer. The checker sees less of
// those, so the loader asks for them only if a kernel does not compile otherwise.
#ifdef ASC_COMPAT_PLAIN_ELEMENTS
template <typename Tensor> auto &element_of(const Tensor &tensor, Index index)
{
    return *(typename Tensor::PrimType *)tensor.GetPhyAddr(index.value, index.site);
}
#else
template <typename Tensor> Element<Tensor> element_of(const Tensor &tensor, Index index)
{
    return {tensor, index};
}
#endif
#ifdef ASC_COMPAT_INTEGER_ADDRESSES
template <typename T> using LocalAddress = uint64_t;
#else
template <typename T> using LocalAddress = T *;
#endif

} // namespace asc_compat

namespace AscendC {

template <typename T> class LocalTensor : public asc_compat::WithShape {
  public:
    using PrimType = T;

    LocalTensor() = default;
    explicit LocalTensor(asc_local tensor)
        : asc(tensor), count_(asc_local_count_sized(tensor, sizeof(T)) * asc_compat::per_unit<T>)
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
        asc_local_slice_sized(&rest.asc, &asc, first / asc_compat::per_unit<T>, sizeof(T));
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
        if (const void *element = asc_local_element(asc, index, sizeof(T)))
            return *static_cast<const T *>(element);
        T value{};
        asc_local_read_at(site, asc, index, &value);
        return value;
    }
    void SetValue(int64_t index, T value, ASC_CALLER) const
    {
        if (void *element = asc_local_element(asc, index, sizeof(T)))
            *static_cast<T *>(element) = value;
        else
            asc_local_write_at(site, asc, index, &asc_compat::copy_of(T(value)));
    }
    template <typename U> void SetValue(int64_t index, U value, ASC_CALLER) const
    {
        SetValue(index, static_cast<T>(value), site);
    }
    decltype(auto) operator()(asc_compat::Index index) const
    {
        return asc_compat::element_of(*this, index);
    }
    asc_compat::LocalAddress<T> GetPhyAddr(int64_t first = 0, ASC_CALLER) const
    {
        return asc_compat::LocalAddress<T>(
            static_cast<T *>(asc_local_pointer_at(site, (*this)[first].asc)));
    }

    uint32_t GetSize() const { return count_; }
    void SetSize(uint32_t count) { count_ = count; }
    uint32_t GetLength() const { return count_ * sizeof(T) / asc_compat::per_unit<T>; }
    void SetBufferLen(uint32_t bytes) { count_ = bytes / sizeof(T) * asc_compat::per_unit<T>; }

    int32_t GetPosition() const { return int32_t(asc_compat::position_of(asc)); }
    TBufHandle GetBufferHandle() const { return {asc}; }
    void SetAddr(const TBuffAddr &address)
    {
        *this = LocalTensor(asc_local_as(address.asc, asc_compat::dtype_of<T>()));
    }
    template <typename U> void SetAddrWithOffset(const LocalTensor<U> &base, uint32_t first)
    {
        *this = base[first].template ReinterpretCast<T>();
    }
    // In the memory that `address_` names, now or later.
    void InitBuffer(uint32_t offset, uint32_t count)
    {
        *this = LocalTensor(asc_compat::position_of(asc), offset, count);
    }
    void SetUserTag(TTagType tag, ASC_CALLER) const { *asc_buffer_tag_at(site, asc) = tag; }
    TTagType GetUserTag(ASC_CALLER) const { return *asc_buffer_tag_at(site, asc); }

    void Print(uint32_t count = UINT32_MAX, ASC_CALLER) const
    {
        asc_local_dump_at(site, "Print", asc, count < count_ ? count : count_);
    }
    int32_t ToFile(const char *path, ASC_CALLER) const
    {
        std::FILE *file = std::fopen(path, "wb");
        const bool is_whole = file && std::fwrite(asc_local_pointer_at(site, asc), 1, GetLength(),
                                                  file) == GetLength();
        return file && std::fclose(file) == 0 && is_whole ? 0 : -1;
    }
    template <typename String>
    auto ToFile(const String &path, ASC_CALLER) const -> decltype(path.c_str(), 0)
    {
        return ToFile(path.c_str(), site);
    }

    union {
        asc_local asc{};
        asc_compat::Address address_;
    };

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
        rest.asc = asc_global_slice_sized(asc, first / asc_compat::per_unit<T>, sizeof(T));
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
        if constexpr (sizeof(T) <= sizeof(uint64_t))
            if (void *element = asc_global_element(site, asc, index, sizeof(T)))
                return asc_compat::load_shared<PrimType>(element);
        PrimType value{};
        asc_global_read_at(site, asc, index, &value);
        return value;
    }
    void SetValue(int64_t index, PrimType value, ASC_CALLER) const
    {
        if constexpr (sizeof(T) <= sizeof(uint64_t))
            if (void *element = asc_global_element(site, asc, index, sizeof(T)))
                return asc_compat::store_shared(element, value);
        asc_global_write_at(site, asc, index, &asc_compat::copy_of(PrimType(value)));
    }
    decltype(auto) operator()(asc_compat::Index index) const
    {
        return asc_compat::element_of(*this, index);
    }
    T *GetPhyAddr(int64_t first = 0, ASC_CALLER) const
    {
        return static_cast<T *>(asc_global_pointer_at(site, (*this)[first].asc));
    }
    uint64_t GetSize() const { return count_; }

    // A hint, which changes no result.
    template <CacheRwMode = CacheRwMode::RW> void SetL2CacheHint(CacheMode) {}

    union {
        asc_global asc{};
        T *address_;
    };

  private:
    template <typename> friend class GlobalTensor;
    uint64_t count_ = 0;
};

} // namespace AscendC

#endif
