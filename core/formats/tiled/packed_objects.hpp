#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

// A map can have so many objects that their nodes would be most of its memory, and of the time to open and save it.
// So the parsers leave one node for each run of objects, with their text as its `bulk`.
namespace gulch::tiled {

// A run ends with the object that takes it past this many bytes.
inline constexpr std::size_t run_bytes = 1 << 15;

// Where a run stood in its file.
struct RunPlace {
    Syntax syntax = Syntax::xml;
    std::shared_ptr<const FileLayout> layout;
    int depth = 0; // Of its objects, in the tree.
    int line = 0;
};

struct UnpackedRun {
    const PackedObjects* text = nullptr;
    std::vector<Node> objects;
    std::vector<const Node*> by_number; // Their children too.
};

// The text of a run, compressed. The origins of all that was read from it point here.
class PackedObjects : public Verbatim {
public:
    PackedObjects(std::string_view text, RunPlace place);

    static Result<std::vector<Node>> parse(std::string_view text, const RunPlace& place);

    // While the run is read from `nodes`: before and after.
    void number(std::vector<Node>& nodes);
    void note_understood(std::vector<Node>& nodes);

    // Parses the text again.
    UnpackedRun unpack() const;
    // The first call unpacks the run for good. Any thread may make it.
    const Node& node(int number) const;

    const RunPlace& place() const { return place_; }
    // False if the text would look out of place in the file that a save writes.
    bool is_fit_to_copy() const { return fit_to_copy_; }
    std::size_t object_count() const { return object_count_; }
    std::size_t size() const { return size_; }
    void copy_to(char* out) const;

private:
    RunPlace place_;
    bool fit_to_copy_;
    std::size_t size_;
    std::size_t object_count_ = 0;
    std::string compressed_;
    std::vector<bool> understood_; // For each node, in file order.

    mutable UnpackedRun unpacked_;
    mutable std::once_flag unpacking_;
};

// What a layer's node knows of one of its runs.
struct ObjectRun {
    std::shared_ptr<const PackedObjects> text;
    std::vector<Shared<Object>> objects; // As they were read. An edit makes a copy, and so shows.
};

} // namespace gulch::tiled
