#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/cell_text.hpp"
#include "core/formats/tiled/losses.hpp"
#include "core/formats/tiled/xml.hpp"

#include <algorithm>
#include <utility>

namespace gulch::tiled {
namespace {

// Lays a tree out as Tiled does.
class XmlPrinter {
public:
    XmlPrinter(const FileLayout& layout, Losses& losses)
        : layout_(layout), losses_(losses), line_end_(layout.crlf ? "\r\n" : "\n") {}

    std::string print(const Node& root) {
        text_ = layout_.prolog;
        put_element(root, 0);
        flush();
        out_ += layout_.epilog;
        return out_.join();
    }

private:
    void start_line(std::string& text, std::string_view line_end, int depth) const {
        if (layout_.one_line) return;
        text += line_end;
        for (int level = 0; level < depth; ++level)
            text += layout_.indent;
    }

    void flush() {
        out_ += text_;
        text_.clear();
    }

    std::string_view escaped(char letter, bool in_attribute) {
        switch (letter) {
        case '&': return "&amp;";
        case '<': return "&lt;";
        case '>': return "&gt;";
        case '"': return "&quot;";
        case '\r': return "&#13;";
        case '\n': return in_attribute ? "&#10;" : line_end_;
        case '\t': return in_attribute ? "&#9;" : "\t";
        default: losses_.add("XML cannot hold control characters, so they were replaced"); return "\uFFFD";
        }
    }

    void put_text(std::string_view text, bool in_attribute) {
        const auto special = [](unsigned char letter) {
            return letter < ' ' || letter == '&' || letter == '<' || letter == '>' || letter == '"';
        };
        for (auto plain = text.begin();;) {
            const auto end = std::find_if(plain, text.end(), special);
            text_.append(plain, end);
            if (end == text.end()) return;
            text_ += escaped(*end, in_attribute);
            plain = end + 1;
        }
    }

    void put_attribute(const Attribute& attribute) {
        if (attribute.json) {
            losses_.add(formatted("XML has no place for the JSON key {}, so it was left out", excerpt(attribute.name)));
            return;
        }
        text_.append(" ").append(attribute.name).append("=\"");
        put_text(attribute.value, true);
        text_ += '"';
    }

    CellStyle usual_style(Encoding encoding, int depth) const {
        CellStyle style{.between_cells = ",", .between_rows = ","};
        if (layout_.one_line && encoding != Encoding::xml) return style;
        if (encoding == Encoding::csv) return {"\n", "\n", ",", ",\n"};
        if (encoding != Encoding::xml) return {"\n   ", "\n  "};
        start_line(style.before, "\n", depth + 1);
        start_line(style.after, "\n", depth);
        style.between_cells = style.before;
        return style;
    }

    void put_cells(const Node& node, int depth) {
        flush();
        const CellBlock& block = *node.cells;
        encode_cells(out_, node.cells, block.style ? *block.style : usual_style(block.encoding, depth), line_end_);
    }

    // It begins with the white space before its first object.
    void put_run(const PackedObjects& run) {
        flush();
        out_.add_later(run.size(), [&run](char* out) { run.copy_to(out); });
    }

    // Null unless the node was typed in a way of its own, and is still as deep as it was.
    static const Typing* typing_of(const Node& node, int depth) {
        const Typing* typing = (node.source ? *node.source : node).typing.get();
        return typing && typing->depth == depth ? typing : nullptr;
    }

    void put_gap(const Node& node, std::optional<std::string> Typing::* which, int depth) {
        if (const Typing* typing = typing_of(node, depth); typing && typing->*which)
            text_ += replaced(*(typing->*which), "\n", line_end_);
        else
            start_line(text_, line_end_, depth);
    }

    // White space may not be added next to text.
    void put_child(const Node& child, int depth, bool after_text) {
        if (!after_text && child.kind != Node::Kind::text) put_gap(child, &Typing::before, depth);
        switch (child.kind) {
        case Node::Kind::element: put_element(child, depth); break;
        case Node::Kind::text: put_text(child.text, false); break;
        case Node::Kind::markup: text_ += replaced(child.text, "\n", line_end_); break;
        }
    }

    void put_batch(const Batch<Node>& batch, int depth, bool after_text, bool among_text) {
        flush();
        out_.add_later([this, &batch, depth, after_text, among_text] mutable {
            XmlPrinter part(layout_, losses_);
            batch([&](const Node& child) { part.put_child(child, depth, std::exchange(after_text, among_text)); });
            part.flush();
            return part.out_.join();
        });
    }

    void put_children(const Node& node, int depth) {
        const bool has_text = !node.text.empty() || node.cells;
        bool after_text = has_text;
        for (const Node& child : node.children) {
            if (child.run)
                put_run(*child.run->text);
            else if (child.batch)
                put_batch(child.batch, depth + 1, after_text, has_text);
            else
                put_child(child, depth + 1, after_text);
            after_text = has_text || child.kind == Node::Kind::text;
        }
        if (!after_text && !node.children.empty()) put_gap(node, &Typing::before_end, depth);
    }

    void put_start_tag(const Node& node, int depth) {
        const auto same = [](const Attribute& a, const Attribute& b) { return a.name == b.name && a.value == b.value; };
        if (const Typing* typing = typing_of(node, depth);
            typing && !typing->start_tag.empty() &&
            (!node.source || std::ranges::equal(node.attributes, node.source->attributes, same))) {
            text_ += replaced(typing->start_tag, "\n", line_end_);
            return;
        }
        text_.append("<").append(node.name);
        for (const Attribute& attribute : node.attributes)
            put_attribute(attribute);
    }

    void put_element(const Node& node, int depth) {
        put_start_tag(node, depth);
        if (node.children.empty() && node.text.empty() && !node.cells && !node.has_end_tag) {
            text_ += "/>";
            return;
        }
        text_ += '>';
        if (node.cells) put_cells(node, depth);
        put_text(node.text, false);
        put_children(node, depth);
        text_.append("</").append(node.name).append(">");
        flush();
    }

    const FileLayout& layout_;
    Losses& losses_;
    std::string_view line_end_;
    std::string text_; // Since the last flush.
    TextBuilder out_;
};

} // namespace

std::string print_xml(const Node& root, Warnings& warnings) {
    const FileLayout layout = root.layout ? *root.layout : FileLayout{};
    Losses losses;
    std::string text = XmlPrinter(layout, losses).print(root);
    losses.report(warnings);
    return text;
}

} // namespace gulch::tiled
