#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/packed_objects.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gulch::tiled {

// A JSON value that knows its line and keeps the digits of its numbers.
struct Json {
    enum class Kind { literal, string, array, object }; // A literal is a number, true, false or null.

    Kind kind = Kind::literal;
    std::string text;
    std::vector<Json> items;
    std::string key; // In an object.
    int line = 0;
    std::string_view bulk; // Read: the inside of a "data" array, or a run of objects, in the file's bytes.
    std::shared_ptr<const CellBlock> cells; // To be written.
    const PackedObjects* run = nullptr;     // To be written.
    Batch<Json> batch;                      // To be written, in an array.

    static Json literal(std::string text) { return {Kind::literal, std::move(text)}; }
    static Json string(std::string_view text) { return {Kind::string, std::string(text)}; }

    bool is_scalar() const { return kind == Kind::literal || kind == Kind::string; }
    bool is_run() const { return kind == Kind::object && !bulk.empty(); }
    // Null if there is no such member.
    const Json* find(std::string_view name) const;
    Json* find(std::string_view name);
    // Empty if there is no such member.
    std::string_view text_of(std::string_view name) const;
    // Replaces a member of that name.
    Json& set(std::string_view name, Json value);
};

// `bulk` points into `text`.
Result<Json> parse_json(std::string_view text);
// The same, but in the "objects" of a map's layers one item stands for each run.
Result<Json> parse_json_with_runs(std::string_view text);
// The items of a run, which lie `depth` brackets deep and begin on `line`.
Result<std::vector<Json>> parse_json_run(std::string_view text, int depth, int line);
// How print_json begins an object that lies so deep, up to its first key.
std::string json_object_start(int depth, const FileLayout& layout);
// Laid out as Tiled does, with the keys sorted.
std::string print_json(const Json& root, const FileLayout& layout);

} // namespace gulch::tiled
