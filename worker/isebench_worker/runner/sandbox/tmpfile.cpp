// The C library's tmpfile() ignores TMPDIR and takes /tmp, which the sandbox closes. The FST writer
// needs it, and would silently write nothing. Linked into a simulator, this one takes its place.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

static FILE *in_own_folder() {
    const char *const folder = std::getenv("TMPDIR");
    std::string name = std::string(folder ? folder : "/tmp") + "/fst-XXXXXX";
    const int file = mkstemp(name.data());
    if (file < 0) return nullptr;
    unlink(name.c_str());
    return fdopen(file, "w+b");
}

extern "C" FILE *tmpfile() { return in_own_folder(); }
extern "C" FILE *tmpfile64() { return in_own_folder(); }
