/* What the loader has to tell its caller, besides a failure's one line. */
#ifndef ASC_LOADER_MESSAGES_H
#define ASC_LOADER_MESSAGES_H

/* Whole lines as they are, such as the compiler's errors. */
void loader_say(const char *text);

/* One remark, without a newline. */
__attribute__((format(printf, 1, 2))) void loader_note(const char *format, ...);

#endif
