// The bodies of log.h.
#include "log.h"

namespace asc_compat {

ASC_COMPAT_SUPPORT Word::Word(const char *words) : text(words ? words : "null") {}
ASC_COMPAT_SUPPORT Word::Word(const std::string &words) : text(words) {}
ASC_COMPAT_SUPPORT Word::~Word() = default;

ASC_COMPAT_SUPPORT Word::Word(long double number, bool has_fraction)
{
    char digits[32];
    std::snprintf(digits, sizeof digits, has_fraction ? "%Lg" : "%.0Lf", number);
    text = digits;
}

ASC_COMPAT_SUPPORT std::string joined(std::initializer_list<Word> words, const char *between)
{
    std::string text;
    for (const Word &word : words)
        text += (&word == words.begin() ? "" : between) + word.text;
    return text;
}

ASC_COMPAT_SUPPORT bool logs(int level)
{
    const char *least = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return level >= (least && *least ? std::atoi(least) : DLOG_WARN);
}

ASC_COMPAT_SUPPORT void log(int level, const char *file, int line, const char *format, ...)
{
    static const char *const names[] = {"debug", "info", "warning", "error"};
    va_list values;
    va_start(values, format);
    std::fprintf(stderr, "%s:%d: %s: ", file, line,
                 level >= DLOG_DEBUG && level <= DLOG_ERROR ? names[level] : "event");
    std::vfprintf(stderr, format, values);
    std::fputc('\n', stderr);
    va_end(values);
}

ASC_COMPAT_SUPPORT void log_invalid(const char *file, int line, const char *what,
                                    std::initializer_list<Word> words)
{
    if (logs(DLOG_ERROR))
        log(DLOG_ERROR, file, line, "invalid %s: %s", what, joined(words, "; ").c_str());
}

} // namespace asc_compat

ASC_COMPAT_SUPPORT int32_t CheckLogLevel(int32_t, int32_t level)
{
    return asc_compat::logs(level);
}

ASC_COMPAT_SUPPORT int32_t AlogCheckDebugLevel(uint32_t, int32_t level)
{
    return asc_compat::logs(level);
}
