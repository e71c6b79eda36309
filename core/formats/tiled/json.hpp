#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/node.hpp"

#include <functional>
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
    std::string_view bulk;                  // Read: the inside of a "data" array, left in the file's bytes.
    std::shared_ptr<const CellBlock> cells; // To be written.
    std::function<Json()> make;             // To be written: as in a Node.

    static Json literal(std::string text) { return {Kind::literal, std::move(text)}; }
    static Json string(std::string_view text) { return {Kind::string, std::string(text)}; }

    bool is_scalar() const { return kind == Kind::literal || kind == Kind::string; }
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
// Laid out as Tiled does, with the keys sorted.
std::string print_json(const Json& root, const FileLayout& layout);

} // namespace gulch::tiled
