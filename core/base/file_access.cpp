#include "core/base/file_access.hpp"

#include "core/base/win32.hpp"

#include <string>
#include <tuple>

#ifdef _WIN32
#include <aclapi.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <copyfile.h>
#elifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

namespace gulch {

#ifdef _WIN32

void copy_access(const Path& from, const Path& to) {
    PACL list = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &list, nullptr,
                              &descriptor) != ERROR_SUCCESS)
        return;
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    GetSecurityDescriptorControl(descriptor, &control, &revision);
    // A protected list takes nothing from its folder.
    const SECURITY_INFORMATION inheriting =
        control & SE_DACL_PROTECTED ? PROTECTED_DACL_SECURITY_INFORMATION : UNPROTECTED_DACL_SECURITY_INFORMATION;
    SetNamedSecurityInfoW(to.wstring().data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheriting, nullptr, nullptr,
                          list, nullptr);
    LocalFree(descriptor);
}

#else

void copy_access(const Path& from, const Path& to) {
    struct stat old{};
    if (stat(from.c_str(), &old) != 0) return;
    // Only root may give a file away, but any member may give it to a group.
    if (chown(to.c_str(), old.st_uid, old.st_gid) != 0) std::ignore = chown(to.c_str(), -1, old.st_gid);
#ifdef __APPLE__
    copyfile(from.c_str(), to.c_str(), nullptr, COPYFILE_ACL);
#elifdef __linux__
    constexpr const char* access_list = "system.posix_acl_access";
    std::string list(XATTR_SIZE_MAX, '\0');
    if (const ssize_t size = getxattr(from.c_str(), access_list, list.data(), list.size()); size > 0)
        setxattr(to.c_str(), access_list, list.data(), size, 0);
    else
        removexattr(to.c_str(), access_list); // The one that it took from its folder.
#endif
    chmod(to.c_str(), old.st_mode & ALLPERMS);
}

#endif

} // namespace gulch
