#include "core/formats/tiled/json.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/cell_text.hpp"
#include "core/map/limits.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>
#include <utility>

namespace gulch::tiled {
namespace {

// A file with its cells and objects taken out, and the lines that the JSON parser does not report.
struct Outline {
    std::string markup;
    std::deque<int> lines;              // Of each "{", "[" and ":".
    std::deque<std::string_view> bulks; // For each "{" and "[".
};

std::size_t end_of_string(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at)
        if (text[at] == '\\') ++at;
    return at;
}

// What follows a "[", if it is a flat array without strings.
std::string_view flat_array(std::string_view rest) {
    const std::size_t end = rest.find(']');
    const std::string_view inside = rest.substr(0, end);
    return end == std::string_view::npos || inside.contains('"') || inside.contains('[') ? std::string_view() : inside;
}

// Just past the bracket that closes the one at `at`.
std::size_t end_of_brackets(std::string_view text, std::size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == ' ') continue;
        if (letter == '"') at = end_of_string(text, at);
        if (letter == '{' || letter == '[') ++depth;
        if ((letter == '}' || letter == ']') && --depth == 0) return at + 1;
    }
    return std::string_view::npos;
}

// The whole objects with which `rest` begins.
std::string_view run_of_objects(std::string_view rest) {
    const auto find_next = [&](char letter, std::size_t from) {
        const std::size_t at = rest.find_first_not_of(" \t\r\n", from);
        return at != std::string_view::npos && rest[at] == letter ? at : std::string_view::npos;
    };
    std::size_t end = 0;
    for (std::size_t at = end_of_brackets(rest, 0); at != std::string_view::npos; at = end_of_brackets(rest, at)) {
        end = at;
        const std::size_t comma = find_next(',', end);
        if (end >= run_bytes || comma == std::string_view::npos) break;
        at = find_next('{', comma + 1);
    }
    return rest.substr(0, end);
}

// Follows the brackets that lead from a map to the objects of its layers.
class PathToObjects {
public:
    bool has_arrived() const { return arrived_ && depth_ == followed_; }

    void open(char bracket, std::string_view key) {
        const bool in_object = depth_ % 2 == 1;
        const bool arrives = in_object && depth_ > 1 && key == "objects";
        if (depth_++ != followed_ || arrived_ || bracket != (in_object ? '[' : '{')) return;
        if (in_object && !arrives && key != "layers") return;
        ++followed_;
        arrived_ = arrives;
    }

    void close() {
        if (depth_-- != followed_) return;
        --followed_;
        arrived_ = false;
    }

private:
    int depth_ = 0;
    int followed_ = 0;
    bool arrived_ = false;
};

Outline outline_json(std::string_view text, int line, bool with_runs) {
    Outline outline;
    PathToObjects path;
    std::string_view last_string;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == ' ') continue;
        if (letter == '\n') ++line;
        if (letter == '{' || letter == '[' || letter == ':') outline.lines.push_back(line);
        if (letter == '"') {
            const std::size_t start = std::exchange(at, end_of_string(text, at)) + 1;
            last_string = text.substr(start, at - start);
        }
        if (letter == '}' || letter == ']') path.close();
        if (letter != '{' && letter != '[') continue;
        const std::string_view key = std::exchange(last_string, {});
        std::string_view bulk, inside;
        if (letter == '[' && key == "data") bulk = inside = flat_array(text.substr(at + 1));
        if (letter == '{' && with_runs && path.has_arrived()) {
            bulk = run_of_objects(text.substr(at));
            if (!bulk.empty()) inside = bulk.substr(1, bulk.size() - 2);
        }
        path.open(letter, key);
        outline.bulks.push_back(bulk);
        if (inside.empty()) continue;
        const int line_ends = count_line_ends(inside);
        outline.markup.append(text.substr(copied, at + 1 - copied)).append(line_ends, '\n');
        line += line_ends;
        at += inside.size();
        copied = at + 1;
    }
    outline.markup += text.substr(copied);
    return outline;
}

// Receives the JSON parser's events.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, int first_line, bool with_runs)
        : outline_(outline_json(text, first_line, with_runs)), first_line_(first_line) {}

    Result<Json> run() {
        if (!nlohmann::json::sax_parse(outline_.markup, this)) return std::unexpected(error_);
        return std::move(top_.items.front());
    }

    bool null() { return add(Json::literal("null")); }
    bool boolean(bool value) { return add(Json::literal(value ? "true" : "false")); }
    bool number_integer(std::int64_t value) { return add(Json::literal(std::to_string(value))); }
    bool number_unsigned(std::uint64_t value) { return add(Json::literal(std::to_string(value))); }
    // The parser swaps the point for the locale's own.
    bool number_float(double, const std::string& digits) { return add(Json::literal(replaced(digits, ",", "."))); }
    bool string(std::string& text) { return add({Json::Kind::string, std::move(text)}); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open({.kind = Json::Kind::object, .bulk = take(outline_.bulks)}); }
    bool start_array(std::size_t) { return open({.kind = Json::Kind::array, .bulk = take(outline_.bulks)}); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        key_ = std::move(name);
        line_ = take(outline_.lines);
        return true;
    }

    bool parse_error(std::size_t place, const std::string&, const std::exception& reason) {
        const std::string_view markup = outline_.markup;
        const std::size_t fault = std::min(place, markup.size()) - 1;
        error_.line = count_line_ends(markup.substr(0, fault)) + first_line_;
        if (place > markup.size())
            error_.cause = "the file is cut short: a bracket or a quotation mark is still open";
        else if (std::string_view(reason.what()).contains("UTF-8"))
            error_.cause = "the text is not UTF-8; save the file as UTF-8";
        else
            error_.cause =
                "this is not valid JSON at " + excerpt(markup.substr(fault, markup.find('\n', fault) - fault));
        return false;
    }

private:
    template <class T>
    static T take(std::deque<T>& queue) {
        if (queue.empty()) return {};
        const T first = queue.front();
        queue.pop_front();
        return first;
    }

    bool add(Json value) {
        value.key = std::exchange(key_, {});
        value.line = line_;
        open_.back()->items.push_back(std::move(value));
        return true;
    }

    bool open(Json value) {
        line_ = take(outline_.lines);
        add(std::move(value));
        open_.push_back(&open_.back()->items.back());
        if (std::cmp_less_equal(open_.size(), limits::markup_depth)) return true;
        error_ = {formatted("values are nested deeper than the limit of {}", limits::markup_depth), {}, line_};
        return false;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    Outline outline_;
    int first_line_;
    Json top_;
    std::vector<Json*> open_{&top_};
    std::string key_;
    int line_ = 1;
    Error error_;
};

// Moves each `bulk` from a copy of `text` to the text itself.
void point_into(Json& value, const char* copy, std::string_view text) {
    if (!value.bulk.empty()) value.bulk = text.substr(value.bulk.data() - copy, value.bulk.size());
    for (Json& item : value.items)
        point_into(item, copy, text);
}

std::size_t json_indent(int depth) {
    return 4 * static_cast<std::size_t>(depth);
}

class JsonPrinter {
public:
    explicit JsonPrinter(const FileLayout& layout) : layout_(layout), line_end_(layout.crlf ? "\r\n" : "\n") {}

    std::string print(const Json& root) {
        put_value(root, 0);
        flush();
        out_ += layout_.epilog;
        return out_.join();
    }

private:
    void start_line(int depth) { text_.append(line_end_).append(json_indent(depth), ' '); }

    void flush() {
        out_ += text_;
        text_.clear();
    }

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
        flush();
        CellStyle style{"\"", "\""};
        if (block->encoding == Encoding::csv) {
            style = block->style.value_or(CellStyle{"", "", ", ", ",\n" + std::string(json_indent(depth), ' ')});
            style.before.insert(0, "[");
            style.after += ']';
        }
        encode_cells(out_, block, style, line_end_);
    }

    void put_run(const PackedObjects& run, int depth) {
        start_line(depth);
        flush();
        out_.add_later(run.size(), [&run](char* out) { run.copy_to(out); });
    }

    void put_batch(const Batch<Json>& batch, int depth) {
        flush();
        out_.add_later([this, &batch, depth] {
            JsonPrinter part(layout_);
            bool first = true;
            batch([&](const Json& item) {
                if (!std::exchange(first, false)) part.text_ += ", ";
                part.put_value(item, depth);
            });
            part.flush();
            return part.out_.join();
        });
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
        if (value.batch) return put_batch(value.batch, depth);
        if (value.run) return put_run(*value.run, depth);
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
    std::string text_; // Since the last flush.
    TextBuilder out_;
};

} // namespace

const Json* Json::find(std::string_view name) const {
    if (kind != Kind::object) return nullptr;
    const auto found = std::ranges::find(items, name, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

Json* Json::find(std::string_view name) {
    return const_cast<Json*>(std::as_const(*this).find(name));
}

std::string_view Json::text_of(std::string_view name) const {
    const Json* member = find(name);
    return member ? std::string_view(member->text) : std::string_view();
}

Json& Json::set(std::string_view name, Json value) {
    value.key = name;
    if (Json* member = find(name)) return *member = std::move(value);
    return items.emplace_back(std::move(value));
}

Result<Json> parse_json(std::string_view text) {
    return TreeBuilder(text, 1, false).run();
}

Result<Json> parse_json_with_runs(std::string_view text) {
    Result<Json> root = TreeBuilder(text, 1, true).run();
    if (root) return root;
    return parse_json(text); // A stray bracket in a run only shows further on, and this finds its place.
}

Result<std::vector<Json>> parse_json_run(std::string_view text, int depth, int line) {
    const std::string nested = std::string(depth, '[').append(text).append("\n").append(depth, ']');
    GULCH_LET(root, TreeBuilder(nested, line, false).run());
    Json* list = &root;
    for (int level = 1; level < depth; ++level)
        list = &list->items.front();
    point_into(*list, nested.data() + depth, text);
    return std::move(list->items);
}

std::string json_object_start(int depth, const FileLayout& layout) {
    return (layout.crlf ? "{\r\n" : "{\n") + std::string(json_indent(depth), ' ') + " \"";
}

std::string print_json(const Json& root, const FileLayout& layout) {
    return JsonPrinter(layout).print(root);
}

} // namespace gulch::tiled
