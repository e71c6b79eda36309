#include "core/formats/engines/table_writer.hpp"

#include "core/base/text.hpp"
#include "core/formats/engines/names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

namespace gulch::engines {
namespace {

std::string lua_key(std::string_view name) {
    constexpr std::array<std::string_view, 23> keywords{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "global", "goto", "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until",  "while"};
    if (is_identifier(name) && !std::ranges::contains(keywords, name)) return std::string(name);
    return formatted("[{}]", lua_string(name));
}

} // namespace

TableWriter& TableWriter::key(std::string_view name) {
    code(syntax_ == Syntax::lua ? lua_key(name) + " = " : json_string(name) + ": ");
    after_key_ = true;
    return *this;
}

void TableWriter::value(std::string_view text) {
    code(syntax_ == Syntax::lua ? lua_string(text) : json_string(text));
}

void TableWriter::value(double number) {
    // The shortest spelling of 100000 would be 1e+05, which is no whole number to a reader.
    const bool is_whole = number == std::trunc(number) && std::abs(number) < 0x1p53;
    code(is_whole ? std::to_string(static_cast<std::int64_t>(number)) : formatted("{}", number));
}

void TableWriter::code(std::string_view text) {
    if (!std::exchange(after_key_, false) && depth_ > 0) {
        if (!is_first_) text_ += one_line_ ? ", " : ",";
        if (!one_line_) text_ += new_line();
    }
    is_first_ = false;
    text_ += text;
}

void TableWriter::table(const Fill& fill) {
    nest("{}", one_line_, fill);
}

void TableWriter::list(const Fill& fill) {
    nest(list_brackets(), one_line_, fill);
}

void TableWriter::short_table(const Fill& fill) {
    nest("{}", true, fill);
}

void TableWriter::short_list(const Fill& fill) {
    nest(list_brackets(), true, fill);
}

void TableWriter::numbers(std::initializer_list<double> items) {
    short_list([&] {
        for (const double item : items)
            value(item);
    });
}

void TableWriter::point(PointF point) {
    short_table([&] {
        field("x", point.x);
        field("y", point.y);
    });
}

void TableWriter::cells(const CellGrid& cells, Rect area) {
    list([&] {
        if (area.empty()) return;
        code("");
        text_.add_cells(cells, area, ",", "," + new_line());
    });
}

void TableWriter::property(const Property& property, const Path& folder) {
    const auto whole = parse_integer(property.value);
    const auto real = parse_real(property.value);
    switch (property.type) {
    case PropertyType::string:
    case PropertyType::colour: return value(property.value);
    case PropertyType::integer: return whole ? value(*whole) : value(property.value);
    case PropertyType::real: {
        if (!real) return value(property.value);
        const std::string text = formatted("{}", *real);
        return code(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
    }
    case PropertyType::boolean: return code(word_for(is_true(property)));
    case PropertyType::file: return value(property.file->text_from(folder));
    case PropertyType::object: return short_table([&] { field("id", whole.value_or(0)); });
    case PropertyType::members: return properties(*property.children, folder);
    case PropertyType::list:
        return list([&] {
            for (const Property& item : *property.children)
                this->property(item, folder);
        });
    }
}

void TableWriter::properties(const Properties& properties, const Path& folder) {
    table([&] {
        for (const Property& item : properties)
            key(item.name).property(item, folder);
    });
}

std::string_view TableWriter::word_for(bool truth) const {
    if (syntax_ == Syntax::python) return truth ? "True" : "False";
    return truth ? "true" : "false";
}

void TableWriter::nest(std::string_view brackets, bool one_line, const Fill& fill) {
    code(brackets.substr(0, 1));
    const bool outer = std::exchange(one_line_, one_line);
    is_first_ = true;
    ++depth_;
    fill();
    --depth_;
    if (!is_first_ && !one_line) text_ += new_line();
    text_ += brackets.substr(1);
    one_line_ = outer;
    is_first_ = false;
}

std::string json_of(const std::function<void(TableWriter&)>& write) {
    TextBuilder text;
    TableWriter out(Syntax::json, text);
    write(out);
    return text.join();
}

bool is_true(const Property& property) {
    const std::string word = lowered(trimmed(property.value));
    return !word.empty() && word != "false" && word != "0";
}

} // namespace gulch::engines
