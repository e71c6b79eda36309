#include "core/base/user_folders.hpp"

#include <cstdlib>

#ifdef __APPLE__
#include <array>
#include <climits>
#include <mach-o/dyld.h>
#endif

namespace gulch {
namespace {

Path from_environment(const char* variable, const Path& otherwise) {
    const char* value = std::getenv(variable);
    return value && Path(value).is_absolute() ? Path(value) : otherwise;
}

} // namespace

Path home_folder() {
    return from_environment("HOME", from_environment("USERPROFILE", absolute_path(".")));
}

Path config_folder() {
    return from_environment("XDG_CONFIG_HOME", from_environment("APPDATA", home_folder() / ".config")) / "gulch";
}

Path state_folder() {
    return from_environment("XDG_STATE_HOME", from_environment("LOCALAPPDATA", home_folder() / ".local/state")) /
           "gulch";
}

Path program_folder() {
#if defined(_WIN32)
    wchar_t* program = nullptr;
    _get_wpgmptr(&program);
#elif defined(__APPLE__)
    std::array<char, PATH_MAX> buffer{};
    std::uint32_t size = buffer.size();
    _NSGetExecutablePath(buffer.data(), &size);
    const char* program = buffer.data();
#else
    const char* program = "/proc/self/exe";
#endif
    std::error_code ignored;
    return std::filesystem::canonical(program, ignored).parent_path();
}

} // namespace gulch
