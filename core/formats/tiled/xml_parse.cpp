#include "core/formats/tiled/spelling.hpp"
#include "core/formats/tiled/xml.hpp"

#include <simdutf.h>
#include <tinyxml2.h>

#include <algorithm>
#include <span>

namespace gulch::tiled {
namespace {

class TreeBuilder {
public:
    explicit TreeBuilder(std::span<const XmlOutline::Bulk> bulks) : bulks_(bulks) {}

    void convert(const tinyxml2::XMLElement& element, Node& node) {
        node.name = element.Name();
        node.line = node.bulk_line = element.GetLineNum();
        node.has_end_tag = element.ClosingType() == tinyxml2::XMLElement::OPEN;
        add_attributes(element, node);
        if (++elements_; bulks_.empty() || bulks_.front().element != elements_) return add_children(element, node);
        node.bulk = bulks_.front().text;
        if (!node.attributes.empty()) node.bulk_line = node.attributes.back().line;
        bulks_ = bulks_.subspan(1);
    }

private:
    static void add_attributes(const tinyxml2::XMLElement& element, Node& node) {
        std::size_t count = 0;
        for (const auto* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next())
            ++count;
        node.attributes.reserve(count);
        for (const auto* attribute = element.FirstAttribute(); attribute; attribute = attribute->Next())
            node.attributes.emplace_back(attribute->Name(), attribute->Value(), attribute->GetLineNum());
    }

    void add_children(const tinyxml2::XMLElement& element, Node& node) {
        const bool leaf = element.FirstChildElement() == nullptr;
        node.children.reserve(static_cast<std::size_t>(element.ChildElementCount()));
        for (const tinyxml2::XMLNode* child = element.FirstChild(); child; child = child->NextSibling()) {
            if (child->ToElement())
                convert(*child->ToElement(), node.children.emplace_back());
            else if (!child->ToText())
                node.children.push_back({.text = markup_of(*child), .kind = Node::Kind::markup});
            else if (leaf)
                node.text += child->Value();
            else
                node.children.push_back({.text = child->Value(), .kind = Node::Kind::text});
        }
    }

    static std::string markup_of(const tinyxml2::XMLNode& node) {
        const std::string inside = node.Value();
        if (node.ToComment()) return "<!--" + inside + "-->";
        return (inside.starts_with('?') ? "<" : "<!") + inside + ">";
    }

    std::span<const XmlOutline::Bulk> bulks_;
    std::size_t elements_ = 0;
};

std::string_view cause_of(tinyxml2::XMLError error) {
    switch (error) {
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
        return "an attribute is given twice, or is not written as name=\"value\"";
    case tinyxml2::XML_ERROR_PARSING_ELEMENT: return "a tag is malformed";
    default: return "this is not well-formed XML";
    }
}

} // namespace

Result<Node> parse_xml(std::string_view text) {
    GULCH_LET(outline, outline_xml(text));
    const std::string_view markup = outline.markup;
    if (const auto checked = simdutf::validate_utf8_with_errors(markup.data(), markup.size()); checked.is_err())
        return fail("the text is not UTF-8; save the file as UTF-8", {},
                    count_line_ends(markup.substr(0, checked.count)) + 1);

    tinyxml2::XMLDocument document(true, tinyxml2::PEDANTIC_WHITESPACE);
    if (document.Parse(markup.data(), markup.size()) != tinyxml2::XML_SUCCESS || !document.RootElement())
        return fail(std::string(cause_of(document.ErrorID())), {}, document.ErrorLineNum());
    Node root;
    TreeBuilder(outline.bulks).convert(*document.RootElement(), root);
    root.layout = std::make_shared<const FileLayout>(std::move(outline.layout));
    return root;
}

} // namespace gulch::tiled
