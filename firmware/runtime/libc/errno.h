#ifndef LIBC_ERRNO_H
#define LIBC_ERRNO_H

extern int errno;

#define EPERM 1
#define EIO 5
#define ENOMEM 12
#define EINVAL 22
#define EFBIG 27
#define EDOM 33
#define ERANGE 34
#define EBADMSG 77
#define ENOSYS 88
#define EILSEQ 138

#endif
