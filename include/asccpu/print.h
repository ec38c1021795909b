/* Inside a kernel: printing to standard output. Each line starts with "[block N] ", and one call's
 * lines stay together. */
#ifndef ASCCPU_PRINT_H
#define ASCCPU_PRINT_H

#include <asccpu/scalar.h>

#include <stdarg.h>

/* Ends the last line if the format does not. */
ASC_API __attribute__((format(printf, 2, 3))) void asc_printf_at(asc_site site, const char *format,
                                                                 ...);
ASC_API __attribute__((format(printf, 2, 0))) void asc_vprintf_at(asc_site site, const char *format,
                                                                  va_list arguments);
#define asc_printf(...) asc_printf_at(ASC_HERE, __VA_ARGS__)

/* Likewise, but a value of another type than its conversion's is converted. A pointer is given by
 * asc_scalar_bits. */
ASC_API void asc_print_values_at(asc_site site, const char *format, const asc_scalar *values,
                                 size_t count);

/* DumpTensor: the first `count` elements, under a heading with `label` and the call's line. */
ASC_API void asc_local_dump_at(asc_site site, const char *label, asc_local tensor, uint64_t count);
ASC_API void asc_global_dump_at(asc_site site, const char *label, asc_global tensor,
                                uint64_t count);
#define asc_local_dump(...) asc_local_dump_at(ASC_HERE, __VA_ARGS__)
#define asc_global_dump(...) asc_global_dump_at(ASC_HERE, __VA_ARGS__)

/* A steady clock, for time stamps. */
ASC_API uint64_t asc_nanoseconds(void);

/* ASSERT and Trap: ends the block and fails the launch with this message. */
ASC_API __attribute__((format(printf, 2, 3))) void asc_trap_at(asc_site site, const char *format,
                                                               ...);
#define asc_trap(...) asc_trap_at(ASC_HERE, __VA_ARGS__)

#endif
