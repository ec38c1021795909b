// The older style of tiling data: a class made by macros, with setters and SaveToBuffer. The kernel
// gets a plain struct of the same name, which is written from what the fields record here.
#ifndef ASCCPU_COMPAT_HOST_TILING_DATA_H
#define ASCCPU_COMPAT_HOST_TILING_DATA_H

#include "../common/arithmetic.h"
#include "fields.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace asc_compat {

struct TilingClasses {
    std::vector<std::string> names, declarations; // each after those that it contains
    std::map<std::string, std::string> of_op;     // "Op", or "Op_KEY" for one tiling key
    std::string last_saved;                       // its fields, in words
};

inline TilingClasses &tiling_classes()
{
    static TilingClasses all;
    return all;
}

template <typename T> std::string kernel_type()
{
    if constexpr (std::is_same_v<T, bool>)
        return "bool";
    else if constexpr (std::is_floating_point_v<T>)
        return sizeof(T) == sizeof(float) ? "float" : "double";
    else
        return join(std::is_signed_v<T> ? "int" : "uint", 8 * sizeof(T), "_t");
}

} // namespace asc_compat

namespace optiling {

class TilingDef {
  public:
    size_t GetDataSize() const { return Ops::Base::CeilAlign(bytes_, STRUCT_ALIGNMENT); }

    void SaveToBuffer(void *buffer, size_t capacity) const
    {
        if (capacity < GetDataSize())
            throw std::length_error(asc_compat::join("SaveToBuffer: ", name_, " takes ",
                                                     GetDataSize(), " bytes, and the buffer has ",
                                                     capacity));
        std::memset(buffer, 0, GetDataSize());
        std::string &text = asc_compat::tiling_classes().last_saved = "";
        for (const Field &field : fields_) {
            const char *value = reinterpret_cast<const char *>(this) + field.member;
            std::memcpy(static_cast<char *>(buffer) + field.offset, value, field.bytes);
            text += field.name + " = " + field.text(value) + "\n";
        }
    }

    bool asc_declare() const
    {
        asc_compat::TilingClasses &all = asc_compat::tiling_classes();
        if (!is_toolkits_ &&
            std::find(all.names.begin(), all.names.end(), name_) == all.names.end()) {
            all.names.push_back(name_);
            all.declarations.push_back(asc_compat::join("struct alignas(", STRUCT_ALIGNMENT, ") ",
                                                        name_, " {\n", members_, "};\n"));
        }
        return true;
    }

  protected:
    // A kernel knows the toolkit's own structs already.
    explicit TilingDef(const char *name, bool is_toolkits = false)
        : name_(name), is_toolkits_(is_toolkits)
    {
    }

    template <typename T> bool asc_add_field(const char *name, const T &member)
    {
        using Element = std::remove_extent_t<T>;
        bytes_ = Ops::Base::CeilAlign(bytes_, alignof(T));
        fields_.push_back({name, place_of(&member), bytes_, sizeof(T), [](const void *value) {
                               return asc_compat::value_text(*static_cast<const T *>(value));
                           }});
        bytes_ += sizeof(T);
        members_ += "    " + asc_compat::kernel_type<Element>() + " " + name +
                    (std::is_array_v<T> ? asc_compat::join("[", std::extent_v<T>, "];\n") : ";\n");
        return true;
    }

    bool asc_add_struct(const char *name, const TilingDef &inner)
    {
        bytes_ = GetDataSize();
        for (Field field : inner.fields_) {
            field.name = name + ("." + field.name);
            field.member += place_of(&inner);
            field.offset += bytes_;
            fields_.push_back(field);
        }
        bytes_ += inner.GetDataSize();
        members_ += asc_compat::join("    ", inner.name_, " ", name, ";\n");
        return inner.asc_declare();
    }

  private:
    static constexpr size_t STRUCT_ALIGNMENT = 8;

    struct Field {
        std::string name;
        ptrdiff_t member; // from `this`, so that a copy of the object needs no mending
        size_t offset, bytes;
        std::string (*text)(const void *value);
    };

    ptrdiff_t place_of(const void *member) const
    {
        return static_cast<const char *>(member) - reinterpret_cast<const char *>(this);
    }

    const char *name_;
    bool is_toolkits_;
    std::vector<Field> fields_;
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
    type *get_##name() { return asc_##name##_; }                                                   \
    type asc_##name##_[count]{};                                                                   \
    bool asc_has_##name##_ = asc_add_field(#name, asc_##name##_);

#define TILING_DATA_FIELD_DEF_STRUCT(type, name)                                                   \
    type name;                                                                                     \
    bool asc_has_##name##_ = asc_add_struct(#name, name);

#define END_TILING_DATA_DEF };
// clang-format on

#define REGISTER_TILING_DATA_CLASS(op, name)                                                       \
    ASC_COMPAT_AT_START(bool) = asc_compat::tiling_classes().of_op.emplace(#op, #name).second;

#endif
