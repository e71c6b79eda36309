#include "core/formats/tiled/packed_objects.hpp"

#include "core/formats/tiled/tmj.hpp"
#include "core/formats/tiled/xml.hpp"

#include <zstd.h>

#include <new>
#include <utility>

namespace gulch::tiled {
namespace {

constexpr int quick_zstd_level = -1;

void for_each_node(std::vector<Node>& nodes, const auto& visit) {
    for (Node& node : nodes) {
        visit(node);
        for_each_node(node.children, visit);
    }
}

// With room enough and its own data, zstd fails only for want of memory.
std::size_t zstd_size(std::size_t result) {
    if (ZSTD_isError(result)) throw std::bad_alloc();
    return result;
}

} // namespace

PackedObjects::PackedObjects(std::string_view text, RunPlace place)
    : Verbatim{this}, place_(std::move(place)),
      fit_to_copy_(place_.syntax == Syntax::xml || is_usual_tmj_run(text, place_)), size_(text.size()),
      compressed_(ZSTD_compressBound(size_), '\0') {
    compressed_.resize(
        zstd_size(ZSTD_compress(compressed_.data(), compressed_.size(), text.data(), size_, quick_zstd_level)));
    compressed_.shrink_to_fit();
}

Result<std::vector<Node>> PackedObjects::parse(std::string_view text, const RunPlace& place) {
    return place.syntax == Syntax::xml ? parse_xml_run(text, place) : parse_tmj_run(text, place);
}

void PackedObjects::number(std::vector<Node>& nodes) {
    int count = 0;
    for_each_node(nodes, [&](Node& node) { node.number = count++; });
    object_count_ = nodes.size();
    understood_.reserve(count);
}

void PackedObjects::note_understood(std::vector<Node>& nodes) {
    for_each_node(nodes, [&](const Node& node) { understood_.push_back(node.understood); });
}

UnpackedRun PackedObjects::unpack() const {
    std::string text(size_, '\0');
    copy_to(text.data());
    UnpackedRun run{this, parse(text, place_).value()};
    run.by_number.reserve(understood_.size());
    for_each_node(run.objects, [&](Node& node) {
        node.understood = understood_[run.by_number.size()];
        run.by_number.push_back(&node);
    });
    return run;
}

const Node& PackedObjects::node(int number) const {
    std::call_once(unpacking_, [this] { unpacked_ = unpack(); });
    return *unpacked_.by_number[number];
}

void PackedObjects::copy_to(char* out) const {
    zstd_size(ZSTD_decompress(out, size_, compressed_.data(), compressed_.size()));
}

} // namespace gulch::tiled
