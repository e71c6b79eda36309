#include "core/formats/carts/merge.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/user_folders.hpp"
#include "core/formats/carts/sha1.hpp"

#include <algorithm>
#include <ranges>
#include <system_error>
#include <utility>

namespace gulch::carts {
namespace {

// A journal's file holds these one after another, each as long as the base.
enum class Part { base, found, agreed_before, agreed_after, count };

Path journal_file(const Path& cart, std::string_view map_id) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(absolute_path(cart), error);
    const std::string key = formatted("{}\n{}", to_utf8(error ? absolute_path(cart) : real), map_id);
    std::string name;
    for (const int byte : sha1(Bytes(key.begin(), key.end())))
        name += formatted("{:02x}", byte);
    return state_folder() / "carts" / name;
}

} // namespace

Merge merge(const Bytes& last, const Bytes& ours, const Bytes& theirs, const std::function<int(int)>& unit_of) {
    struct Changes {
        bool by_us = false;
        bool by_them = false;
        bool differ = false;
    };
    std::vector<Changes> units(last.size());
    for (int address = 0; address < std::ssize(last); ++address) {
        Changes& unit = units[unit_of(address)];
        unit.by_us |= ours[address] != last[address];
        unit.by_them |= theirs[address] != last[address];
        unit.differ |= ours[address] != theirs[address];
    }
    Merge result{.bytes = theirs};
    for (int address = 0; address < std::ssize(last); ++address) {
        if (units[unit_of(address)].by_us) result.bytes[address] = ours[address];
        if (const auto [by_us, by_them, differ] = units[address]; differ)
            (!by_us ? result.kept : by_them ? result.clashes : result.written).push_back(address);
    }
    return result;
}

std::string list_of(const std::vector<Point>& cells) {
    constexpr std::size_t most_listed = 12;
    std::string text = count_of(cells.size(), "cell");
    for (const Point& cell : cells | std::views::take(most_listed))
        text += formatted("{} [{}, {}]", &cell == &cells.front() ? ":" : ",", cell.x, cell.y);
    return cells.size() > most_listed ? text + " and more" : text;
}

Journal::Journal(const Path& cart, std::string_view map_id, Bytes base)
    : file_(journal_file(cart, map_id)), base_(std::move(base)) {}

std::optional<Bytes> Journal::last(const Bytes& theirs) const {
    const auto stored = read_file(file_);
    if (!stored || stored->size() != base_.size() * std::to_underlying(Part::count)) return std::nullopt;
    const auto part = [&](Part which) {
        const std::string_view bytes =
            std::string_view(*stored).substr(base_.size() * std::to_underlying(which), base_.size());
        return Bytes(bytes.begin(), bytes.end());
    };
    Bytes agreed = part(part(Part::found) == theirs ? Part::agreed_before : Part::agreed_after);
    // Where the map has taken in the cart's changes since, its own memory is the newer.
    const Bytes old_base = part(Part::base);
    for (std::size_t address = 0; address < base_.size(); ++address)
        if (old_base[address] != base_[address]) agreed[address] = base_[address];
    return agreed;
}

void Journal::record(const Bytes& last, const Bytes& ours, const Bytes& theirs, Warnings& warnings) const {
    // An export that writes nothing cannot fail to, so it holds for the cart as found.
    const bool writes = merge(last, ours, theirs, std::identity()).bytes != theirs;
    std::string stored;
    for (const Bytes* part : {&base_, &theirs, writes ? &last : &ours, &ours})
        stored.append(part->begin(), part->end());
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    if (const auto written = write_file(file_, stored); !written)
        warnings.push_back({"a later export may take these changes for an artist's: " + describe(written.error())});
}

} // namespace gulch::carts
