// Confines itself, and then becomes the program that it is given. It needs no privilege.
//
// confine FILTER MOST_ABI MEMORY_BYTES CPU_SECONDS FILE_BYTES [r:PATH | w:PATH]... -- PROGRAM...
//
// FILTER is a seccomp program. Without a PROGRAM, it prints the Landlock ABI that it used.
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { REFUSED = 125, OPEN_FILES = 256, FIRST_PATH = 6 };

// The kernel may be newer than its headers here, so what came after ABI 1 is spelt out.
struct ruleset {
    uint64_t files, network, scopes;
};
#define FILES_OF_ABI_1 ((1ull << 13) - 1)
#define REFER (1ull << 13)
#define TRUNCATE (1ull << 14)
#define IOCTL_DEV (1ull << 15)
#define BIND_AND_CONNECT 3ull
#define SOCKETS_AND_SIGNALS 3ull

#define FS(right) LANDLOCK_ACCESS_FS_##right
#define READ (FS(EXECUTE) | FS(READ_FILE) | FS(READ_DIR))
// No link, pipe, socket or device can be made, and nothing that was written can be executed.
#define WRITE                                                                                      \
    (FS(READ_FILE) | FS(READ_DIR) | FS(WRITE_FILE) | FS(MAKE_REG) | FS(MAKE_DIR) |                 \
     FS(REMOVE_FILE) | FS(REMOVE_DIR) | TRUNCATE)
#define OF_A_FILE (FS(EXECUTE) | FS(READ_FILE) | FS(WRITE_FILE) | TRUNCATE)

static void require(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s: %s\n", what, strerror(errno));
    exit(REFUSED);
}

static void limit(int resource, rlim_t soft, rlim_t hard) {
    struct rlimit bounds;
    require(!getrlimit(resource, &bounds), "getrlimit");
    if (hard < bounds.rlim_max) bounds.rlim_max = hard;
    bounds.rlim_cur = soft < bounds.rlim_max ? soft : bounds.rlim_max;
    require(!setrlimit(resource, &bounds), "setrlimit");
}

static void allow(int rules, const char *path, uint64_t rights) {
    struct stat status;
    const int place = open(path, O_PATH | O_CLOEXEC);
    if (place < 0) return;
    require(!fstat(place, &status), path);
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(status.st_mode) ? rights : rights & OF_A_FILE,
        .parent_fd = place,
    };
    require(!syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0), path);
    close(place);
}

static void restrict_files(long abi, char **grants, char **end) {
    const struct ruleset handled = {
        .files = FILES_OF_ABI_1 | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0) |
                 (abi >= 5 ? IOCTL_DEV : 0),
        .network = abi >= 4 ? BIND_AND_CONNECT : 0,
        .scopes = abi >= 6 ? SOCKETS_AND_SIGNALS : 0,
    };
    const int rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    require(rules >= 0, "Landlock");
    for (; grants < end; grants++)
        allow(rules, *grants + 2, (**grants == 'w' ? WRITE : READ) & handled.files);
    require(!syscall(SYS_landlock_restrict_self, rules, 0), "Landlock");
    close(rules);
}

int main(int count, char **arguments) {
    errno = EINVAL;
    require(count > FIRST_PATH, "confine");
    char **program = arguments + FIRST_PATH;
    while (*program && strcmp(*program, "--")) program++;
    require(*program != NULL, "confine");

    static struct sock_filter code[BPF_MAXINSNS];
    FILE *const file = fopen(arguments[1], "rbe");
    require(file != NULL, arguments[1]);
    const struct sock_fprog filter = {fread(code, sizeof *code, BPF_MAXINSNS, file), code};
    fclose(file);

    const rlim_t memory = atoll(arguments[3]), seconds = atoll(arguments[4]);
    limit(RLIMIT_AS, memory, memory);
    limit(RLIMIT_CPU, seconds, seconds + 1);
    limit(RLIMIT_FSIZE, atoll(arguments[5]), atoll(arguments[5]));
    limit(RLIMIT_NOFILE, OPEN_FILES, OPEN_FILES);
    limit(RLIMIT_CORE, 0, 0);

    // Under no_new_privs, not even root gets its capabilities back from exec.
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0, 0, 0}, {0, 0, 0}};
    require(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
    require(!syscall(SYS_capset, &header, none), "capset");
    require(!prctl(PR_SET_PDEATHSIG, SIGKILL), "prctl");

    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    require(abi >= 1, "Landlock");
    if (abi > atol(arguments[2])) abi = atol(arguments[2]);
    errno = ENOSYS;
    require(abi >= 1, "Landlock");
    restrict_files(abi, arguments + FIRST_PATH, program);
    require(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");

    // An emulated kernel may accept both and enforce neither.
    const int files_are_open = open("/", O_RDONLY) >= 0;
    const int sockets_are_open = socket(AF_UNIX, SOCK_STREAM, 0) >= 0;
    errno = ENOTSUP;
    require(!files_are_open, "Landlock");
    require(!sockets_are_open, "seccomp");

    if (!*++program) return printf("%ld\n", abi) < 0;
    execv(*program, program);
    require(0, *program);
}
