#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/xml.hpp"

#include <simdutf.h>
#include <tinyxml2.h>

#include <memory>

namespace gulch::tiled {
namespace {

class TreeBuilder {
public:
    explicit TreeBuilder(const XmlOutline& outline) : outline_(outline) {}

    void convert(const tinyxml2::XMLElement& element, Node& node) {
        node.name = element.Name();
        node.line = node.bulk_line = element.GetLineNum();
        node.has_end_tag = element.ClosingType() == tinyxml2::XMLElement::OPEN;
        add_attributes(element, node);
        node.typing = next_typing();
        const auto bulk = outline_.bulks.find(count_);
        if (bulk == outline_.bulks.end()) return add_children(element, node);
        node.bulk = bulk->second;
        if (!node.attributes.empty()) node.bulk_line = node.attributes.back().line;
    }

private:
    std::shared_ptr<const Typing> next_typing() {
        const auto found = outline_.typings.find(++count_);
        return found == outline_.typings.end() ? nullptr : std::make_shared<const Typing>(found->second);
    }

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
                node.children.push_back(
                    {.text = markup_of(*child), .kind = Node::Kind::markup, .typing = next_typing()});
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

    const XmlOutline& outline_;
    std::size_t count_ = 0;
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
    TreeBuilder(outline).convert(*document.RootElement(), root);
    root.layout = std::make_shared<FileLayout>(std::move(outline.layout));
    return root;
}

} // namespace gulch::tiled
