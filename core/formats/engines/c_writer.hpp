#pragma once

#include "core/base/colour.hpp"
#include "core/base/text.hpp"
#include "core/formats/engines/names.hpp"
#include "core/formats/tiled/text_builder.hpp"

#include <cmath>
#include <string>
#include <vector>

namespace gulch::engines {

// C code for a value. Initialisers go by position, which C and C++ both allow.
struct Code {
    std::string text;

    static Code raw(std::string text) { return {Raw{}, std::move(text)}; }
    Code(std::string_view words) : text(c_string(words)) {}
    Code(const std::string& words) : text(c_string(words)) {}
    Code(std::integral auto number) : text(std::to_string(number)) {}
    Code(Gid gid) : text(formatted("{}u", gid.bits)) {}
    Code(Colour colour) : text(formatted("0x{}u", to_hex_with_alpha(colour).substr(1))) {}
    Code(Point cell) : text(formatted("{{{}, {}}}", cell.x, cell.y)) {}
    Code(Rect area) : text(formatted("{{{}, {}, {}, {}}}", area.x, area.y, area.width, area.height)) {}
    Code(PointF point) : text(formatted("{{{}, {}}}", Code(point.x).text, Code(point.y).text)) {}
    // C++ refuses a whole number that a double might not hold.
    Code(double number) : text(formatted("{}", number)) {
        if (std::abs(number) > max_coordinate) text = formatted("{:.17e}", number);
    }

private:
    struct Raw {};
    Code(Raw, std::string code) : text(std::move(code)) {}
};

inline Code fields(const std::vector<Code>& values) {
    std::string text;
    for (const Code& value : values)
        text += (text.empty() ? "{" : ", ") + value.text;
    return Code::raw(text + "}");
}

// The declarations of a C header, whose names all begin with the level's.
class CWriter {
public:
    // A pointer and a count. C has no empty arrays.
    template <class Items, class Make>
    Code array(std::string_view type, const Items& items, const Make& make) {
        if (items.empty()) return Code::raw("NULL, 0");
        std::string rows;
        for (const auto& item : items)
            rows += formatted("    {},\n", Code(make(item)).text);
        const std::string name = new_name(type);
        text_ += formatted("\nstatic const gulch_{} {}[] = {{\n{}}};\n", type, name, rows);
        return Code::raw(formatted("{}, {}", name, items.size()));
    }

protected:
    std::string new_name(std::string_view what) { return formatted("{}_{}_{}", name_, what, next_number_++); }

    std::string name_;
    TextBuilder text_;
    int next_number_ = 0;
};

} // namespace gulch::engines
