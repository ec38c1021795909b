// The bounded forms of memcpy and its kin (securec.h).
#ifndef ASCCPU_COMPAT_COMMON_SECURE_H
#define ASCCPU_COMPAT_COMMON_SECURE_H

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>

using errno_t = int;
#define EOK 0

inline errno_t memset_s(void *dst, size_t room, int byte, size_t count)
{
    if (!dst)
        return EINVAL;
    std::memset(dst, byte, count < room ? count : room);
    return room && count <= room ? EOK : ERANGE;
}

inline errno_t memmove_s(void *dst, size_t room, const void *src, size_t count)
{
    if (!dst || !src)
        return EINVAL;
    if (!room || count > room)
        return ERANGE;
    std::memmove(dst, src, count);
    return EOK;
}

inline errno_t memcpy_s(void *dst, size_t room, const void *src, size_t count)
{
    return memmove_s(dst, room, src, count);
}

inline errno_t strcpy_s(char *dst, size_t room, const char *src)
{
    return src ? memmove_s(dst, room, src, std::strlen(src) + 1) : EINVAL;
}

inline errno_t strncpy_s(char *dst, size_t room, const char *src, size_t most)
{
    if (!dst || !src)
        return EINVAL;
    const size_t length = strnlen(src, most);
    if (length >= room)
        return ERANGE;
    dst[length] = '\0';
    return memmove_s(dst, room, src, length);
}

inline errno_t strcat_s(char *dst, size_t room, const char *src)
{
    const size_t used = dst ? strnlen(dst, room) : 0;
    return dst ? strcpy_s(dst + used, room - used, src) : EINVAL;
}

inline int vsprintf_s(char *dst, size_t room, const char *format, va_list values)
{
    const int length = std::vsnprintf(dst, room, format, values);
    return static_cast<size_t>(length) < room ? length : -1;
}

inline int vsnprintf_s(char *dst, size_t room, size_t most, const char *format, va_list values)
{
    return vsprintf_s(dst, most < room ? most + 1 : room, format, values);
}

template <typename... Values>
int sprintf_s(char *dst, size_t room, const char *format, Values... values)
{
    const int length = std::snprintf(dst, room, format, values...);
    return static_cast<size_t>(length) < room ? length : -1;
}

template <typename... Values>
int snprintf_s(char *dst, size_t room, size_t most, const char *format, Values... values)
{
    return sprintf_s(dst, most < room ? most + 1 : room, format, values...);
}

#endif
