// The bodies of template_arguments.h.
#include "template_arguments.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace asc_compat {

// Unless they are a plain list, the words start with a number of ranges and the ends of each.
ASC_COMPAT_SUPPORT std::vector<int64_t> allowed_values(const TemplateParameter &parameter)
{
    std::vector<int64_t> words, values;
    for (const TemplateValue &word : parameter.words)
        words.push_back(word.value);
    size_t next = 0;
    const bool has_ranges = parameter.form >= 0 && parameter.form != ASCENDC_TPL_UI_LIST;
    for (int64_t ranges = has_ranges ? words.at(next++) : 0; ranges > 0; ranges--, next += 2)
        for (int64_t value = words.at(next); value <= words.at(next + 1); value++)
            values.push_back(value);
    values.insert(values.end(), words.begin() + next, words.end());
    return values;
}

// The fields lie from the low bit up.
ASC_COMPAT_SUPPORT uint64_t encode_key(std::initializer_list<TemplateParameter> parameters,
                                       std::initializer_list<TemplateValue> values)
{
    if (values.size() != parameters.size())
        throw std::invalid_argument(join("a tiling key is made of ", values.size(), " values, but ",
                                         parameters.size(), " template parameters are declared"));
    uint64_t key = 0;
    for (size_t i = parameters.size(); i-- > 0;) {
        const TemplateParameter &parameter = parameters.begin()[i];
        const int64_t value = values.begin()[i].value;
        const std::vector<int64_t> allowed = allowed_values(parameter);
        const auto found = std::find(allowed.begin(), allowed.end(), value);
        const uint64_t field = parameter.form >= 0 ? found - allowed.begin() : value;
        const bool from_port = !allowed.empty() && allowed[0] < 0;
        if ((found == allowed.end() && !from_port) || field >> (parameter.bits - 1) > 1)
            throw std::invalid_argument(
                join("template parameter ", parameter.name, " is not declared to hold ", value));
        key = key << (parameter.bits - 1) << 1 | field;
    }
    return key;
}

} // namespace asc_compat
