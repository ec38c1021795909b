// TensorTrait: an element type with a position and a layout, which a tensor may have in its place.
#ifndef ASCCPU_COMPAT_KERNEL_TENSOR_TRAIT_H
#define ASCCPU_COMPAT_KERNEL_TENSOR_TRAIT_H

#include "layout.h"
#include "tensor.h"

namespace AscendC {

template <typename T, TPosition at = TPosition::GM, typename L = Layout<Std::tuple<>, Std::tuple<>>>
struct TensorTrait {
    using LiteType = T;
    using LiteLayoutType = L;
    static constexpr TPosition tPos = at;

    constexpr TensorTrait(const L &layout = {}) : layout_(layout) {}
    constexpr L &GetLayout() { return layout_; }
    constexpr const L &GetLayout() const { return layout_; }
    void SetLayout(const L &layout) { layout_ = layout; }

  private:
    L layout_;
};

template <typename T, TPosition at, typename L> constexpr auto MakeTensorTrait(const L &layout)
{
    return TensorTrait<T, at, L>(layout);
}

template <typename T> constexpr bool is_tensorTrait_v = !std::is_same_v<T, PrimT<T>>;
template <typename T> using is_tensorTrait = std::bool_constant<is_tensorTrait_v<T>>;

} // namespace AscendC

namespace asc_compat {

template <typename T, AscendC::TPosition at, typename L>
struct Primitive<AscendC::TensorTrait<T, at, L>> {
    using type = T;
};

// The tensor of plain elements, with the trait beside it.
template <template <typename> class Tensor, typename Trait>
class WithTrait : public Tensor<typename Trait::LiteType> {
    using Plain = Tensor<typename Trait::LiteType>;

  public:
    using Plain::Plain;
    WithTrait() = default;
    WithTrait(const Plain &plain) : Plain(plain) {}

    Tensor<Trait> operator[](int64_t first) const
    {
        Tensor<Trait> rest;
        static_cast<Plain &>(rest) = Plain::operator[](first);
        rest.SetTensorTrait(trait_);
        return rest;
    }
    Trait &GetTensorTrait() { return trait_; }
    const Trait &GetTensorTrait() const { return trait_; }
    void SetTensorTrait(const Trait &trait) { trait_ = trait; }
    auto GetLayout() const { return trait_.GetLayout(); }
    auto GetShape() const { return GetLayout().GetShape(); }
    auto GetStride() const { return GetLayout().GetStride(); }

  private:
    Trait trait_;
};

} // namespace asc_compat

namespace AscendC {

template <typename T, TPosition at, typename L>
class LocalTensor<TensorTrait<T, at, L>>
    : public asc_compat::WithTrait<AscendC::LocalTensor, TensorTrait<T, at, L>> {
    using Base = asc_compat::WithTrait<AscendC::LocalTensor, TensorTrait<T, at, L>>;

  public:
    using Base::Base;
    LocalTensor() = default;
    explicit LocalTensor(uint32_t offset, const L &layout = {}) : Base(at, offset, layout.GetSize())
    {
        this->SetTensorTrait(layout);
    }
};

template <typename T, TPosition at, typename L>
class GlobalTensor<TensorTrait<T, at, L>>
    : public asc_compat::WithTrait<AscendC::GlobalTensor, TensorTrait<T, at, L>> {};

} // namespace AscendC

#endif
