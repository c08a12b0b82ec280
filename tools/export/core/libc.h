// The part of the C library that SameBoy names. With this, the compiler needs no C library for WebAssembly, and the
// core holds no code under a third licence. Most of it is only declared: the linker drops the callers, which work on
// files, and fails if one is still in use.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))

typedef ptrdiff_t ssize_t;
typedef int64_t off_t;
typedef int64_t time_t;
typedef struct FILE FILE;

FROM_PAGE(sin) double sin(double);
FROM_PAGE(cos) double cos(double);
FROM_PAGE(pow) double pow(double, double);
FROM_PAGE(seconds) double seconds_since_1970(void);
#define time(unused) ((time_t)seconds_since_1970())

#define M_PI 3.14159265358979323846
#define abs __builtin_abs
#define ceil __builtin_ceil
#define fabs __builtin_fabs
#define floor __builtin_floor
#define sqrt __builtin_sqrt
#define round(x) __builtin_trunc((x) + __builtin_copysign(0.5, (x)))

#define alloca __builtin_alloca
#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset
#define assert(condition) ((void)0)
#define static_assert _Static_assert

// Defined in libc.c.
extern int errno;
void *malloc(size_t);
void free(void *);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);

// SameBoy's log is discarded.
#define vasprintf(text, format, arguments) ((void)0)
#define printf(...) ((void)0)
// Only for the hum of a real console, which is turned off.
#define rand() 0

enum { EIO = 5, EINVAL = 22, SEEK_SET = 0, SEEK_CUR = 1, SEEK_END = 2, EOF = -1 };
void *realloc(void *, size_t);
int strcmp(const char *, const char *);
char *strcpy(char *, const char *);
char *strdup(const char *);
char *strerror(int);
FILE *fopen(const char *, const char *);
size_t fread(void *, size_t, size_t, FILE *);

// The APU can record to a file. It is never told to, but the linker cannot know that.
#define fwrite(...) ((size_t)0)
#define fseek(...) (-1)
#define ftell(file) (-1L)
#define fclose(file) EOF
