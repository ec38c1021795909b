// The older style of tiling data: a class made by macros, with setters and SaveToBuffer. The kernel
// gets a plain struct of the same name, which is written from what the fields record here.
#ifndef ASCCPU_COMPAT_HOST_TILING_DATA_H
#define ASCCPU_COMPAT_HOST_TILING_DATA_H

#include "../common/arithmetic.h"
#include "fields.h"

#include <cstring>
#include <vector>

namespace asc_compat {

struct TilingField {
    enum Kind { BOOL, UNSIGNED, SIGNED, FLOAT };
    std::string name;
    ptrdiff_t member; // from the object, so that a copy of it needs no mending
    size_t offset;    // in the data
    Kind kind;
    size_t element_bytes, count; // 0 if it is no array
};

// `op` is "Op", or "Op_KEY" for one tiling key.
bool register_tiling_class(const char *op, const char *name);

} // namespace asc_compat

namespace optiling {

class TilingDef {
  public:
    TilingDef(const TilingDef &other);
    TilingDef &operator=(const TilingDef &other);
    ~TilingDef();

    size_t GetDataSize() const;
    void SaveToBuffer(void *buffer, size_t capacity) const;
    // From now on the fields stand for that memory. They reach it when the tiling function ends.
    void SetDataPtr(void *data);

    bool asc_declare() const;
    static void asc_save_all();

  protected:
    // A kernel knows the toolkit's own structs already.
    explicit TilingDef(const char *name, bool is_toolkits = false);

    template <typename T> bool asc_add_field(const char *name, const T &member)
    {
        using Element = std::remove_extent_t<T>;
        using Field = asc_compat::TilingField;
        return add(name, &member,
                   std::is_same_v<Element, bool>       ? Field::BOOL
                   : std::is_floating_point_v<Element> ? Field::FLOAT
                   : std::is_signed_v<Element>         ? Field::SIGNED
                                                       : Field::UNSIGNED,
                   sizeof(Element), std::extent_v<T>);
    }
    bool asc_add_struct(const char *name, const TilingDef &inner);

  private:
    bool add(const char *name, const void *member, asc_compat::TilingField::Kind kind,
             size_t element_bytes, size_t count);
    ptrdiff_t place_of(const void *member) const;

    const char *name_;
    bool is_toolkits_;
    std::vector<asc_compat::TilingField> fields_;
    std::string members_;
    size_t bytes_ = 0;
};

} // namespace optiling

#define ASC_COMPAT_PASTE(a, b) a##b
#define ASC_COMPAT_NUMBERED(name, number) ASC_COMPAT_PASTE(name, number)
#define ASC_COMPAT_AT_START(type)                                                                  \
    [[maybe_unused]] static type ASC_COMPAT_NUMBERED(asc_registered_, __COUNTER__)

// clang-format off
#define BEGIN_TILING_DATA_DEF(name)                                                                \
    class name;                                                                                    \
    template <typename T> static bool asc_declare_##name() { return T().asc_declare(); }           \
    ASC_COMPAT_AT_START(bool) = asc_declare_##name<name>();                                        \
    class name : public optiling::TilingDef {                                                      \
      public:                                                                                      \
        name() : TilingDef(#name) {}

#define TILING_DATA_FIELD_DEF(type, name)                                                          \
    void set_##name(type value) { asc_##name##_ = value; }                                         \
    type get_##name() const { return asc_##name##_; }                                              \
    type asc_##name##_{};                                                                          \
    bool asc_has_##name##_ = asc_add_field(#name, asc_##name##_);

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                               \
    void set_##name(const type *values) { std::memmove(asc_##name##_, values, sizeof asc_##name##_); } \
    type *get_##name() const { return const_cast<type *>(asc_##name##_); }                                               \
    type asc_##name##_[count]{};                                                                   \
    bool asc_has_##name##_ = asc_add_field(#name, asc_##name##_);

#define TILING_DATA_FIELD_DEF_STRUCT(type, name)                                                   \
    type name;                                                                                     \
    bool asc_has_##name##_ = asc_add_struct(#name, name);

#define END_TILING_DATA_DEF };
// clang-format on

#define REGISTER_TILING_DATA_CLASS(op, name)                                                       \
    ASC_COMPAT_AT_START(bool) = asc_compat::register_tiling_class(#op, #name);

#ifndef ASC_COMPAT_HOST_BUILD
#include "tiling_data.cpp"
#endif

#endif
