#include "core/base/text.hpp"
#include "core/formats/tiled/cell_text.hpp"
#include "core/formats/tiled/json.hpp"

#include <algorithm>

namespace gulch::tiled {
namespace {

class JsonPrinter {
public:
    explicit JsonPrinter(const FileLayout& layout) : layout_(layout), line_end_(layout.crlf ? "\r\n" : "\n") {}

    std::string print(const Json& root) {
        put_value(root, 0);
        out_ += text_ + layout_.epilog;
        return out_.join();
    }

private:
    static std::size_t indent(int depth) { return 4 * static_cast<std::size_t>(depth); }

    void start_line(int depth) { text_.append(line_end_).append(indent(depth), ' '); }

    void put_string(std::string_view text) {
        constexpr std::string_view special = "\"\\/\n\r\t", codes = "\"\\/nrt";
        text_ += '"';
        for (const char letter : text) {
            if (static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\' && letter != '/')
                text_ += letter;
            else if (const std::size_t index = special.find(letter); index != std::string_view::npos)
                text_.append("\\").push_back(codes[index]);
            else
                text_ += formatted("\\u{:04x}", static_cast<int>(letter));
        }
        text_ += '"';
    }

    void put_cells(const std::shared_ptr<const CellBlock>& block, int depth) {
        out_ += text_;
        text_.clear();
        CellStyle style{"\"", "\""};
        if (block->encoding == Encoding::csv) {
            style = block->style.value_or(CellStyle{"", "", ", ", ",\n" + std::string(indent(depth), ' ')});
            style.before.insert(0, "[");
            style.after += ']';
        }
        encode_cells(out_, block, style, line_end_);
    }

    void put_array(const Json& array, int depth) {
        text_ += '[';
        for (const Json& item : array.items) {
            if (&item != array.items.data()) text_ += ", ";
            put_value(item, depth + 1);
        }
        text_ += ']';
    }

    void put_object(const Json& object, int depth) {
        std::vector<const Json*> members;
        members.reserve(object.items.size());
        for (const Json& member : object.items)
            members.push_back(&member);
        std::ranges::sort(members, [](const Json* a, const Json* b) { return a->key < b->key; });

        if (depth > 0) start_line(depth);
        text_ += '{';
        for (const Json* member : members) {
            if (member != members.front()) text_ += ',';
            if (member != members.front() || depth > 0) start_line(depth);
            text_ += ' ';
            put_string(member->key);
            text_ += ':';
            put_value(*member, depth + 1);
        }
        if (members.empty()) text_ += line_end_;
        start_line(depth);
        text_ += '}';
    }

    void put_value(const Json& value, int depth) {
        if (value.make) return put_value(value.make(), depth);
        if (value.cells) return put_cells(value.cells, depth);
        switch (value.kind) {
        case Json::Kind::literal: text_ += value.text; break;
        case Json::Kind::string: put_string(value.text); break;
        case Json::Kind::array: put_array(value, depth); break;
        case Json::Kind::object: put_object(value, depth); break;
        }
    }

    const FileLayout& layout_;
    std::string_view line_end_;
    std::string text_; // Since the last cells.
    TextBuilder out_;
};

} // namespace

std::string print_json(const Json& root, const FileLayout& layout) {
    return JsonPrinter(layout).print(root);
}

} // namespace gulch::tiled
