#pragma once

#include "core/formats/tiled/reading.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace gulch::tiled {

struct UnpackedRun;

// One file being written.
struct Writing {
    Path folder;
    Syntax syntax = Syntax::xml;
    bool plain = false; // Origins are ignored.
    std::optional<Encoding> encoding;
    const Map* map = nullptr; // Null for a tileset's own file.
    Warnings warnings;
    const UnpackedRun* unpacked = nullptr;                                // The run whose objects are being written.
    mutable std::map<std::string, std::pair<FileRef, std::string>> texts; // The last text_of each written path.

    // The node that a value was read from, if that was an element of this name.
    const Node* old(const Origin& origin, std::string_view name) const;
    // True for a map that is new or exported, and not saved in the syntax that it was read in.
    bool is_conversion() const {
        const Node* root = map ? old(map->origin, "map") : nullptr;
        return map && (!root || root->syntax != syntax);
    }
    // A saved map keeps backslashes and wrong letter case, as long as they lead Gulch to the same file.
    std::string text_of(const FileRef& file) const;
};

std::string print_document(Writing& writing, Node root);

// Builds an element from the model, changing as little as it can of the one that was read: the order and spelling
// of what has not changed, and all that the model does not hold. Calls come in the order in which Tiled writes.
class NodeWriter {
public:
    NodeWriter(const Writing& writing, std::string_view name, const Node* old);
    NodeWriter(const Writing& writing, std::string_view name, const Origin& origin)
        : NodeWriter(writing, name, writing.old(origin, name)) {}

    const Node* old() const { return old_; }
    const Node* old_child(std::string_view name) const { return old_ ? old_->child(name) : nullptr; }
    bool had(std::string_view attribute) const { return old_ && old_->find(attribute); }
    // Whether to write all that Tiled would, rather than follow an old node that did without some of it.
    bool is_fresh() const { return !old_ || old_->syntax != writing_.syntax; }

    template <class T>
    void field(std::string_view name, const T& value, const std::type_identity_t<T>& fallback = {},
               Stated stated = Stated::unless_default) {
        const Attribute* before = take(name);
        if (before) {
            T was = fallback;
            if (!before->json) parse(before->value, was);
            if (stated == Stated::nonblank && was == T{}) was = fallback;
            if (was == value) return keep(*before);
        }
        if (value != fallback || is_due(stated, before != nullptr)) put(name, spell(value));
    }
    void field(std::string_view name, const FileRef& value);
    void choice(std::string_view name, bool value, std::string_view off, std::string_view on);
    void class_field(const std::string& value, const std::string& fallback = {},
                     Stated stated = Stated::unless_default);
    void drop(std::string_view name) { take(name); }

    void add(Node child) { node_.children.push_back(std::move(child)); }
    // Adds a child of the old node as it was.
    void add_copy(const Node& child);
    void set_text(std::string text);
    void set_cells(CellBlock block);

    Node finish();

private:
    const Attribute* take(std::string_view name);
    bool is_due(Stated stated, bool was_stated) const;
    void keep(const Attribute& attribute) { node_.attributes.push_back(attribute); }
    void put(std::string_view name, std::string value);
    void merge_attributes();
    void merge_children();

    const Writing& writing_;
    const Node* old_;
    std::vector<bool> taken_; // For each old attribute.
    bool has_content_ = false;
    Node node_;
};

} // namespace gulch::tiled
