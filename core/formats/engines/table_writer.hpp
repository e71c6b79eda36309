#pragma once

#include "core/formats/tiled/text_builder.hpp"
#include "core/map/properties.hpp"

#include <concepts>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

namespace gulch::engines {

enum class Syntax { lua, python, json };

// Writes nested data as a literal of a language: out.key("size").table([&] { out.field("width", 3); }).
class TableWriter {
public:
    using Fill = std::function<void()>;

    TableWriter(Syntax syntax, TextBuilder& text) : syntax_(syntax), text_(text) {}

    // In a table, each value follows its key.
    TableWriter& key(std::string_view name);
    template <class T>
    void field(std::string_view name, const T& content) {
        key(name).value(content);
    }

    void value(std::string_view text);
    void value(double number);
    void value(std::integral auto number) { code(std::to_string(number)); }
    void value(std::same_as<bool> auto truth) = delete;
    void flag(std::string_view name, bool truth) { key(name).code(word_for(truth)); }
    // Text that is already in the language.
    void code(std::string_view text);

    void table(const Fill& fill);
    void list(const Fill& fill);
    // A list under `name`, with a table for each item.
    void tables(std::string_view name, auto&& items, const auto& fill_table) {
        key(name).list([&] {
            for (const auto& item : items)
                table([&] { fill_table(item); });
        });
    }
    // A table or a list on one line.
    void short_table(const Fill& fill);
    void short_list(const Fill& fill);
    void numbers(std::initializer_list<double> items);
    void point(PointF point);
    // A list of the gids of `area`, a row to a line.
    void cells(const CellGrid& cells, Rect area);

    // In the nearest type that the language has. A file is given from `folder`.
    void property(const Property& property, const Path& folder);
    // A table of values by name.
    void properties(const Properties& properties, const Path& folder);

private:
    std::string_view word_for(bool truth) const;
    std::string_view list_brackets() const { return syntax_ == Syntax::lua ? "{}" : "[]"; }
    std::string new_line() const { return "\n" + std::string(2 * static_cast<std::size_t>(depth_), ' '); }
    void nest(std::string_view brackets, bool one_line, const Fill& fill);

    Syntax syntax_;
    TextBuilder& text_;
    int depth_ = 0;
    bool one_line_ = false;
    bool is_first_ = true;
    bool after_key_ = false;
};

std::string json_of(const std::function<void(TableWriter&)>& write);

// A bool property as Tiled reads it.
bool is_true(const Property& property);

} // namespace gulch::engines
