#include "core/formats/tiled/writing.hpp"

#include "core/base/letter_case.hpp"
#include "core/base/text.hpp"
#include "core/formats/tiled/packed_objects.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace gulch::tiled {
namespace {

// Something new or kept, and the place among the old ones at which it goes: from 1, and 0 for before them all.
template <class T>
struct Placed {
    std::size_t place = 0;
    T* item = nullptr;
};

template <class T>
std::vector<T> in_order(std::vector<Placed<T>> placed) {
    std::ranges::stable_sort(placed, {}, &Placed<T>::place);
    std::vector<T> items;
    items.reserve(placed.size());
    for (const Placed<T>& entry : placed)
        items.push_back(std::move(*entry.item));
    return items;
}

// 0 if `child` is not one of them.
std::size_t place_among(const std::vector<Node>& children, const Node* child) {
    const std::less<const Node*> before;
    if (before(child, children.data()) || !before(child, children.data() + children.size())) return 0;
    return static_cast<std::size_t>(child - children.data()) + 1;
}

bool same_list(const Node& a, const Node& b) {
    return a.name == b.name || (a.is_layer() && b.is_layer());
}

// Places one list of like children, such as the layers. Each new one follows the one before it.
void place_list(std::span<Placed<Node>> list, const std::vector<Node>& old, std::size_t first_place) {
    std::vector<std::size_t> places;
    for (const Placed<Node>& entry : list) {
        const std::size_t own = place_among(old, entry.item->source);
        places.push_back(own != 0 ? own : places.empty() ? first_place : places.back());
    }
    // The model keeps these two by id, so the file's order stands. For the rest, the model's order does.
    if (const std::string& name = list.front().item->name; name != "tile" && name != "wangtile")
        std::ranges::sort(places);
    for (std::size_t index = 0; index < list.size(); ++index)
        list[index].place = places[index];
}

} // namespace

const Node* Writing::old(const Origin& origin, std::string_view name) const {
    if (plain || !origin.verbatim) return nullptr;
    const PackedObjects* text = origin.verbatim->packed;
    const Node* node = unpacked && unpacked->text == text ? unpacked->by_number[origin.part] : node_of(origin);
    return node->name == name ? node : nullptr;
}

std::string Writing::text_of(const FileRef& file) const {
    auto& [known, text] = texts[file.written];
    if (known == file) return text;
    known = file;
    const Path named = FileRef::parse(file.written, folder).path;
    const bool kept = !is_conversion() && (named == file.path || with_real_case(named) == file.path);
    return text = kept ? file.written : file.text_from(folder);
}

NodeWriter::NodeWriter(const Writing& writing, std::string_view name, const Node* old)
    : writing_(writing), old_(old), taken_(old ? old->attributes.size() : 0) {
    node_.name = name;
    node_.source = old;
    node_.attributes.reserve(taken_.size());
}

void NodeWriter::field(std::string_view name, const FileRef& value) {
    field(name, value.empty() ? std::string() : writing_.text_of(value));
}

void NodeWriter::choice(std::string_view name, bool value, std::string_view off, std::string_view on) {
    if (had(name) && (old_->value(name) == on) == value) return keep(*take(name));
    field(name, std::string(value ? on : off), std::string(off));
}

void NodeWriter::class_field(const std::string& value, const std::string& fallback, Stated stated) {
    const bool as_class = had("class") && (!old_->value("class").empty() || !had("type"));
    field(as_class ? "class" : "type", value, fallback, stated);
    if (as_class && value != old_->value("class")) drop("type");
}

void NodeWriter::add_copy(const Node& child) {
    node_.children.emplace_back(child).source = &child;
}

void NodeWriter::set_text(std::string text) {
    node_.text = std::move(text);
    has_content_ = true;
}

void NodeWriter::set_cells(CellBlock block) {
    node_.cells = std::make_shared<const CellBlock>(std::move(block));
    has_content_ = true;
}

Node NodeWriter::finish() {
    if (!old_) return std::move(node_);
    merge_attributes();
    merge_children();
    if (old_->children.empty() && !old_->cells) node_.has_end_tag = old_->has_end_tag;
    const bool only_spaces = trimmed(old_->text).empty();
    if (!has_content_ && !old_->cells && (node_.children.empty() || !only_spaces)) node_.text = old_->text;
    return std::move(node_);
}

const Attribute* NodeWriter::take(std::string_view name) {
    const Attribute* attribute = old_ ? old_->find(name) : nullptr;
    if (attribute) taken_[attribute - old_->attributes.data()] = true;
    return attribute;
}

bool NodeWriter::is_due(Stated stated, bool was_stated) const {
    return stated == Stated::always || (stated == Stated::usually && is_fresh()) ||
           (stated != Stated::unless_default && was_stated);
}

void NodeWriter::put(std::string_view name, std::string value) {
    node_.attributes.emplace_back(std::string(name), std::move(value));
}

void NodeWriter::merge_attributes() {
    const std::vector<Attribute>& old = old_->attributes;
    if (std::ranges::equal(node_.attributes, old, {}, &Attribute::name, &Attribute::name)) return;
    const bool old_order = !is_fresh();
    std::vector<Placed<Attribute>> placed;
    std::size_t place = 0;
    for (Attribute& attribute : node_.attributes) {
        if (const Attribute* before = old_->find(attribute.name); before && old_order) place = before - old.data() + 1;
        placed.push_back({place, &attribute});
    }
    std::vector<Attribute> others;
    others.reserve(old.size());
    for (std::size_t index = 0; index < old.size(); ++index)
        if (!taken_[index]) placed.push_back({index + 1, &others.emplace_back(old[index])});
    node_.attributes = in_order(std::move(placed));
}

void NodeWriter::merge_children() {
    const std::vector<Node>& old = old_->children;
    if (old.empty()) return;
    std::vector<Placed<Node>> placed;
    placed.reserve(node_.children.size());
    for (Node& child : node_.children)
        placed.push_back({0, &child});
    std::size_t furthest = 0;
    for (auto first = placed.begin(); first != placed.end();) {
        const auto end =
            std::find_if(first, placed.end(), [&](const auto& entry) { return !same_list(*first->item, *entry.item); });
        place_list({first, end}, old, furthest);
        for (; first != end; ++first)
            furthest = std::max(furthest, first->place);
    }
    std::vector<Node> others;
    others.reserve(static_cast<std::size_t>(std::ranges::count(old, false, &Node::understood)));
    for (std::size_t index = 0; index < old.size(); ++index)
        if (!old[index].understood) placed.push_back({index + 1, &others.emplace_back(old[index])});
    if (others.empty() && std::ranges::is_sorted(placed, {}, &Placed<Node>::place)) return;
    node_.children = in_order(std::move(placed));
}

} // namespace gulch::tiled
