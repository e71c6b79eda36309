#include "core/formats/engines/export_records.hpp"

#include "core/base/text.hpp"
#include "core/base/user_folders.hpp"

#include <libdeflate.h>

#include <string>
#include <string_view>
#include <system_error>

namespace gulch::engines {
namespace {

std::string fingerprint(std::string_view bytes) {
    return formatted("{:08x}{:08x}-{}", libdeflate_crc32(0, bytes.data(), bytes.size()),
                     libdeflate_adler32(1, bytes.data(), bytes.size()), bytes.size());
}

// One record to a file, so that two programs never write the same one for different exports.
Path record_file(const Path& file) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(absolute_path(file), error);
    return state_folder() / "exports" / fingerprint(to_utf8(error ? absolute_path(file) : real));
}

} // namespace

OnDisk examine(const OutputFile& file) {
    const std::optional<FileStamp> stamp = stamp_of(file.path);
    if (!stamp) return OnDisk::replaceable;
    const auto recorded = read_file(record_file(file.path));
    if (!recorded && stamp->size != file.bytes.size()) return OnDisk::unknown;
    const auto found = read_file(file.path);
    if (found && (*found == file.bytes || recorded == fingerprint(*found))) return OnDisk::replaceable;
    return recorded ? OnDisk::changed : OnDisk::unknown;
}

Result<> record(const OutputFile& file) {
    const Path place = record_file(file.path);
    std::error_code ignored;
    std::filesystem::create_directories(place.parent_path(), ignored);
    return write_file(place, fingerprint(file.bytes));
}

} // namespace gulch::engines
