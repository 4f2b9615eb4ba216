/* Only the type, which libraries name in their platform headers. There is no clock. */
#ifndef LIBC_TIME_H
#define LIBC_TIME_H

#include <stddef.h>

typedef long long time_t;

#endif
