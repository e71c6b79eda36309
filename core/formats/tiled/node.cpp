#include "core/formats/tiled/node.hpp"

#include "core/base/text.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/packed_objects.hpp"

#include <algorithm>
#include <utility>

namespace gulch::tiled {

const Attribute* Node::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

const Node* Node::child(std::string_view element) const {
    const auto found = std::ranges::find(children, element, &Node::name);
    return found == children.end() ? nullptr : &*found;
}

Node* Node::child(std::string_view element) {
    return const_cast<Node*>(std::as_const(*this).child(element));
}

std::string_view Node::value(std::string_view attribute) const {
    const Attribute* found = find(attribute);
    return found ? std::string_view(found->value) : std::string_view();
}

void Node::set(std::string_view attribute, std::string new_value) {
    const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
    if (found == attributes.end())
        attributes.push_back({std::string(attribute), std::move(new_value), line});
    else
        found->value = std::move(new_value);
}

Node& Node::add(std::string_view element) {
    return children.emplace_back(Node{.name = std::string(element), .syntax = syntax, .line = line});
}

const Node* node_of(const Origin& origin) {
    const Verbatim* verbatim = origin.verbatim.get();
    return verbatim && verbatim->packed ? &verbatim->packed->node(origin.part) : static_cast<const Node*>(verbatim);
}

void detach(Node& node) {
    if (!node.bulk.empty() && !node.cells) {
        std::string text = replaced(node.bulk, "\r\n", "\n");
        if (text.contains('<'))
            node.children.push_back({.text = std::string(trimmed(text)), .kind = Node::Kind::markup});
        else
            node.text = std::move(text);
    }
    node.bulk = {};
    for (Node& child : node.children)
        detach(child);
}

} // namespace gulch::tiled
