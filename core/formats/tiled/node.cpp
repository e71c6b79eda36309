#include "core/formats/tiled/node.hpp"

#include <algorithm>
#include <utility>

namespace gulch {

const tiled::Attribute* Verbatim::find(std::string_view attribute) const {
    const auto found = std::ranges::find(attributes, attribute, &tiled::Attribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

const Verbatim* Verbatim::child(std::string_view element) const {
    const auto found = std::ranges::find(children, element, &Verbatim::name);
    return found == children.end() ? nullptr : &*found;
}

Verbatim* Verbatim::child(std::string_view element) {
    return const_cast<Verbatim*>(std::as_const(*this).child(element));
}

std::string_view Verbatim::value(std::string_view attribute) const {
    const tiled::Attribute* found = find(attribute);
    return found ? std::string_view(found->value) : std::string_view();
}

void Verbatim::set(std::string_view attribute, std::string new_value) {
    const auto found = std::ranges::find(attributes, attribute, &tiled::Attribute::name);
    if (found == attributes.end())
        attributes.push_back({std::string(attribute), std::move(new_value), line});
    else
        found->value = std::move(new_value);
}

Verbatim& Verbatim::add(std::string_view element) {
    return children.emplace_back(Verbatim{.name = std::string(element), .syntax = syntax, .line = line});
}

} // namespace gulch
