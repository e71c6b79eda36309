#include "core/formats/export_records.hpp"

#include "core/base/text.hpp"
#include "core/base/user_folders.hpp"
#include "core/formats/marks.hpp"

#include <libdeflate.h>

#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace gulch {
namespace {

struct Checksum {
    std::uint32_t crc = 0;
    std::uint32_t adler = 1;
    std::size_t size = 0;

    void add(std::string_view bytes) {
        crc = libdeflate_crc32(crc, bytes.data(), bytes.size());
        adler = libdeflate_adler32(adler, bytes.data(), bytes.size());
        size += bytes.size();
    }
    std::string text() const { return formatted("{:08x}{:08x}-{}", crc, adler, size); }
};

std::string fingerprint(std::string_view bytes) {
    Checksum sum;
    sum.add(bytes);
    return sum.text();
}

// In pieces, since the new file is in memory already.
std::string fingerprint_of_file(const Path& file) {
    std::ifstream input(file, std::ios::binary);
    std::string piece(std::size_t{1} << 16, '\0');
    Checksum sum;
    while (input.read(piece.data(), std::ssize(piece)).gcount() > 0)
        sum.add({piece.data(), static_cast<std::size_t>(input.gcount())});
    return sum.text();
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
    if (!stamp || stamp->size == 0) return OnDisk::replaceable;
    const auto recorded = read_file(record_file(file.path));
    if (recorded && recorded == fingerprint_of_file(file.path)) return OnDisk::replaceable;
    const auto found = read_file(file.path);
    if (found && (*found == file.bytes || has_valid_mark(*found))) return OnDisk::replaceable;
    return recorded ? OnDisk::changed : OnDisk::unknown;
}

Result<> record(const OutputFile& file) {
    const Path place = record_file(file.path);
    std::error_code ignored;
    std::filesystem::create_directories(place.parent_path(), ignored);
    // Not flushed to the disk: a torn record only makes the next export ask.
    std::ofstream output(place, std::ios::binary);
    if (!(output << fingerprint(file.bytes)).flush()) return fail("cannot write", place);
    return {};
}

} // namespace gulch
