#pragma once

#include "core/base/error.hpp"
#include "core/base/task.hpp"
#include "core/formats/tiled/attribute_text.hpp"
#include "core/formats/tiled/node.hpp"
#include "core/map/map.hpp"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <type_traits>

namespace gulch::tiled {

// When an attribute stands in a file. NodeReader and NodeWriter take the same calls, so each node's attributes are
// listed once for both.
enum class Stated {
    unless_default,
    usually,  // Tiled writes it, but a file may do without.
    always,   // It is an error to leave it out.
    override, // Over a template: once stated, it stays.
    nonblank, // Likewise, but an empty or zero value counts as not stated.
};

struct Shelf;

// One load: a map or a tileset, and all the files that it refers to.
struct Load {
    Task task;
    Shelf* shelf = nullptr;     // Null if it shares nothing with other loads.
    std::optional<Error> error; // The first. Reading goes on after it, to no effect.
    Warnings warnings;
    std::map<std::pair<std::string, std::string>, std::shared_ptr<const Picture>> pictures; // By file and clear colour.
    std::map<std::string, std::shared_ptr<const ObjectTemplate>> templates;
    std::map<Path, Path> real_files; // By the path that was written.
};

// One file of a load.
struct Reading {
    Load& load;
    Path file;
    Path folder = absolute_path(file).parent_path();
    std::shared_ptr<Node> root;
    std::vector<Node*> tile_layers; // In the order of all_layers. Their cells are read last, side by side.
    int layer_count = 0;
    std::shared_ptr<const PackedObjects> packed; // While a run of objects is being read.
    std::map<const PackedObjects*, std::shared_ptr<ObjectRun>> runs;
    mutable std::map<std::string, Shared<FileRef>, std::less<>> references; // By what was written.

    void refuse(int line, std::string cause) const;
    void warn(int line, std::string cause) const;
    // A file that differs from `written` only in letter case is used, with a warning.
    Shared<FileRef> reference(std::string_view written, int line) const;
    // False, with a warning, if there is no such file. Anything else but a regular file is an error.
    bool reach(const FileRef& reference, std::string_view what, int line) const;
};

// Parses `bytes`, whose root must be `root_name`, and calls `read` on it.
void read_document(Load& load, const Path& file, std::string_view bytes, std::string_view root_name,
                   const std::function<void(Reading&)>& read);
// The same for a file that another one refers to.
void read_document(Load& load, const Path& file, std::string_view root_name, const std::function<void(Reading&)>& read);

class NodeReader {
public:
    NodeReader(Reading& reading, Node& node) : reading_(reading), node_(node) { node.understood = true; }

    Origin origin() const;

    template <class T>
    void field(std::string_view name, T& value, const std::type_identity_t<T>& fallback = {},
               Stated stated = Stated::unless_default) {
        value = fallback;
        const Attribute* attribute = stated_attribute(name, stated, std::is_same_v<T, std::string>);
        if (!attribute) return;
        if (!parse(attribute->value, value))
            reject(*attribute, value, stated);
        else if (std::is_same_v<T, double> && attribute->value.contains(','))
            warn_of_decimal_comma(*attribute);
        if (stated == Stated::nonblank && value == T{}) value = fallback;
    }
    void field(std::string_view name, FileRef& value);
    // A switch that is spelled with two words.
    void choice(std::string_view name, bool& value, std::string_view off, std::string_view on);
    // Of an object or a tile: `class` in Tiled 1.9, `type` before and after.
    void class_field(std::string& value, const std::string& fallback = {}, Stated stated = Stated::unless_default);

    // Refuses a value outside the range, and brings it inside.
    void limit(std::string_view name, int& value, int lowest, int highest);

private:
    const Attribute* stated_attribute(std::string_view name, Stated stated, bool may_be_empty) const;
    std::string subject(const Attribute& attribute) const;
    void warn_of_decimal_comma(const Attribute& attribute) const;

    // Numbers that are not numbers are errors. A word that Gulch does not know may be a newer Tiled's, and is kept.
    void reject(const Attribute& attribute, int, Stated) const;
    void reject(const Attribute& attribute, double, Stated) const;
    void reject(const Attribute& attribute, bool, Stated) const;
    void reject(const Attribute& attribute, Gid, Stated) const;
    void reject(const Attribute& attribute, const std::optional<Colour>&, Stated) const;
    void reject(const Attribute& attribute, const std::vector<PointF>&, Stated) const;
    void reject(const Attribute& attribute, const WangId&, Stated) const;
    void reject(const Attribute&, const std::string&, Stated) const {}
    void reject(const Attribute& attribute, TiledEnum auto value, Stated stated) const {
        reject_word(attribute, tiled_names(value), stated);
    }
    void reject_word(const Attribute& attribute, Names names, Stated stated) const;

    Reading& reading_;
    Node& node_;
};

} // namespace gulch::tiled
