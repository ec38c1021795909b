// The bodies of tiling_data.h.
#include "tiling_data.h"

#include <algorithm>
#include <stdexcept>

namespace asc_compat {

constexpr size_t TILING_STRUCT_ALIGNMENT = 8;

struct TilingClasses {
    std::vector<std::string> names;
    std::string declarations;                 // a line each, after those that it contains
    std::map<std::string, std::string> of_op; // their names
    std::string last_saved;                   // its fields, in words
    std::map<const optiling::TilingDef *, void *> data_of;
};

ASC_COMPAT_SUPPORT TilingClasses &tiling_classes()
{
    static TilingClasses all;
    return all;
}

ASC_COMPAT_SUPPORT bool register_tiling_class(const char *op, const char *name)
{
    tiling_classes().of_op[op] = name;
    return true;
}

ASC_COMPAT_SUPPORT std::string kernel_type(const TilingField &field)
{
    if (field.kind == TilingField::BOOL)
        return "bool";
    if (field.kind == TilingField::FLOAT)
        return field.element_bytes == sizeof(float) ? "float" : "double";
    return join(field.kind == TilingField::SIGNED ? "int" : "uint", 8 * field.element_bytes, "_t");
}

ASC_COMPAT_SUPPORT std::string element_text(const TilingField &field, const char *element)
{
    if (field.kind == TilingField::FLOAT)
        return field.element_bytes == sizeof(float)
                   ? join(*reinterpret_cast<const float *>(element))
                   : join(*reinterpret_cast<const double *>(element));
    uint64_t bits = 0;
    std::memcpy(&bits, element, std::min(field.element_bytes, sizeof bits));
    const size_t unused = 64 - 8 * std::min(field.element_bytes, sizeof bits);
    return field.kind == TilingField::SIGNED ? join(static_cast<int64_t>(bits << unused) >> unused)
                                             : join(bits);
}

ASC_COMPAT_SUPPORT std::string field_text(const TilingField &field, const char *value)
{
    if (!field.count)
        return element_text(field, value);
    size_t shown = field.count;
    while (shown > 8 && element_text(field, value + (shown - 1) * field.element_bytes) == "0")
        shown--;
    std::string text;
    for (size_t i = 0; i < shown; i++)
        text += (i ? ", " : "") + element_text(field, value + i * field.element_bytes);
    return "[" + text + (shown < field.count ? ", 0...]" : "]");
}

} // namespace asc_compat

namespace optiling {

ASC_COMPAT_SUPPORT TilingDef::TilingDef(const char *name, bool is_toolkits)
    : name_(name), is_toolkits_(is_toolkits)
{
}
ASC_COMPAT_SUPPORT TilingDef::TilingDef(const TilingDef &) = default;
ASC_COMPAT_SUPPORT TilingDef &TilingDef::operator=(const TilingDef &) = default;

ASC_COMPAT_SUPPORT TilingDef::~TilingDef()
{
    if (const auto bound = asc_compat::tiling_classes().data_of.extract(this))
        SaveToBuffer(bound.mapped(), GetDataSize());
}

ASC_COMPAT_SUPPORT void TilingDef::SetDataPtr(void *data)
{
    asc_compat::tiling_classes().data_of[this] = data;
}

ASC_COMPAT_SUPPORT void TilingDef::asc_save_all()
{
    for (const auto &[object, data] : asc_compat::tiling_classes().data_of)
        object->SaveToBuffer(data, object->GetDataSize());
    asc_compat::tiling_classes().data_of.clear();
}

ASC_COMPAT_SUPPORT size_t TilingDef::GetDataSize() const
{
    return Ops::Base::CeilAlign(bytes_, asc_compat::TILING_STRUCT_ALIGNMENT);
}

ASC_COMPAT_SUPPORT void TilingDef::SaveToBuffer(void *buffer, size_t capacity) const
{
    if (capacity < GetDataSize())
        throw std::length_error(asc_compat::join("SaveToBuffer: ", name_, " takes ", GetDataSize(),
                                                 " bytes, and the buffer has ", capacity));
    std::memset(buffer, 0, GetDataSize());
    asc_compat::TilingClasses &all = asc_compat::tiling_classes();
    all.last_saved.clear();
    for (const asc_compat::TilingField &field : fields_) {
        const char *value = reinterpret_cast<const char *>(this) + field.member;
        std::memcpy(static_cast<char *>(buffer) + field.offset, value,
                    field.element_bytes * std::max<size_t>(field.count, 1));
        if (asc_compat::is_explaining)
            all.last_saved += field.name + " = " + field_text(field, value) + "\n";
    }
}

ASC_COMPAT_SUPPORT bool TilingDef::asc_declare() const
{
    asc_compat::TilingClasses &all = asc_compat::tiling_classes();
    if (is_toolkits_ || std::count(all.names.begin(), all.names.end(), name_))
        return true;
    all.names.emplace_back(name_);
    all.declarations += asc_compat::join(
        name_, " struct alignas(", asc_compat::TILING_STRUCT_ALIGNMENT, ") ", name_, " {", members_,
        " }; namespace optiling { using ::", name_, "; }\n");
    return true;
}

ASC_COMPAT_SUPPORT bool TilingDef::add(const char *name, const void *member,
                                       asc_compat::TilingField::Kind kind, size_t element_bytes,
                                       size_t count)
{
    bytes_ = Ops::Base::CeilAlign(bytes_, element_bytes);
    fields_.push_back({name, place_of(member), bytes_, kind, element_bytes, count});
    bytes_ += element_bytes * std::max<size_t>(count, 1);
    members_ += " " + kernel_type(fields_.back()) + " " + name +
                (count ? asc_compat::join("[", count, "];") : ";");
    return true;
}

ASC_COMPAT_SUPPORT bool TilingDef::asc_add_struct(const char *name, const TilingDef &inner)
{
    bytes_ = GetDataSize();
    for (asc_compat::TilingField field : inner.fields_) {
        field.name = name + ("." + field.name);
        field.member += place_of(&inner);
        field.offset += bytes_;
        fields_.push_back(field);
    }
    bytes_ += inner.GetDataSize();
    members_ += asc_compat::join(" alignas(", asc_compat::TILING_STRUCT_ALIGNMENT, ") ",
                                 inner.name_, " ", name, ";");
    return inner.asc_declare();
}

ASC_COMPAT_SUPPORT ptrdiff_t TilingDef::place_of(const void *member) const
{
    return static_cast<const char *>(member) - reinterpret_cast<const char *>(this);
}

} // namespace optiling
