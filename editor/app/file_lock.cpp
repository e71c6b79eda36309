#include "editor/app/file_lock.hpp"

#include <cstdio>

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

namespace gulch::app {

FileLock try_lock(const Path& file) {
#ifdef _WIN32
    std::FILE* opened = _wfsopen(file.c_str(), L"a", _SH_DENYRW);
#else
    std::FILE* opened = std::fopen(file.c_str(), "ae");
#endif
    if (!opened) return nullptr;
    FileLock lock(opened, [](std::FILE* held) { std::fclose(held); });
#ifndef _WIN32
    if (flock(fileno(opened), LOCK_EX | LOCK_NB) != 0) return nullptr;
#endif
    return lock;
}

} // namespace gulch::app
