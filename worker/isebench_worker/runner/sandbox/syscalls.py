"""The system calls that a sandboxed process may make. Any other fails."""

import errno
import fcntl
import os
import termios
from pathlib import Path

# Landlock decides which paths these reach.
_FILES = """
    access chdir close close_range creat dup dup2 dup3 faccessat faccessat2 fadvise64 fchdir
    fdatasync fstat fstatfs fsync ftruncate getcwd getdents getdents64 lseek lstat mkdir mkdirat
    newfstatat pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink readlinkat readv
    rename renameat rmdir select stat statfs statx umask unlink unlinkat write writev
"""
_OF_ITSELF = """
    alarm arch_prctl brk clock_getres clock_gettime clock_nanosleep execve exit exit_group futex
    getegid geteuid getgid getgroups getpgrp getpid getppid getrandom getresgid getresuid getrlimit
    getrusage gettid gettimeofday getuid madvise mmap mprotect mremap munmap nanosleep pause
    restart_syscall rseq rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sched_getaffinity
    sched_yield set_robust_list set_tid_address setitimer setrlimit sigaltstack sysinfo time times
    uname wait4 waitid
"""
# make resets its children's ids. Without a capability, they can only stay as they are.
_IDS = "setgid setresgid setresuid setuid"
_FORKS = "clone fork vfork"
# All that is not listed fails as if the kernel lacked it, so that the C library falls back from
# clone3 or openat2, whose arguments a filter cannot see. These fail with a clearer cause.
_REFUSED = """
    chmod chown fchmod fchmodat fchown fchownat kill link linkat ptrace setpgid setsid socket
    socketpair symlink symlinkat tgkill tkill truncate utimensat
"""
# Not F_SETOWN or a lease, which send signals, nor a lock on a file that others use.
_FCNTLS = ("F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL")
_IOCTLS = ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONREAD")


def write_filter(path: Path, may_fork: bool) -> None:
    """Raises `RuntimeError` if libseccomp is missing."""
    import pyseccomp as seccomp  # Here, since it is slow to load and the filters are cached.

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))

    def add(action: int, names: str, *conditions: object) -> None:
        for name in names.split():
            # An architecture lacks some of them, and an older libseccomp may not know one.
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(action, name, *conditions)

    add(seccomp.ALLOW, _FILES + _OF_ITSELF + _IDS)
    add(seccomp.ERRNO(errno.EPERM), _REFUSED)
    add(seccomp.ALLOW if may_fork else seccomp.ERRNO(errno.EPERM), _FORKS)
    add(seccomp.ALLOW, "prlimit64", seccomp.Arg(0, seccomp.EQ, 0))
    for name in _FCNTLS:
        add(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, getattr(fcntl, name)))
    for name in _IOCTLS:
        add(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, getattr(termios, name)))
    # Before ABI 3, Landlock lets O_TRUNC empty a file that may only be read.
    for name, flags in (("open", 1), ("openat", 2)):
        add(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            add(seccomp.ALLOW, name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    with path.open("wb") as file:
        rules.export_bpf(file)
