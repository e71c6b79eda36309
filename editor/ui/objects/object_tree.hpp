#pragma once

#include "core/map/map.hpp"

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What the Objects panel lists, apart from how it is drawn.
namespace gulch::ui {

struct ListedObject {
    ObjectKey key;
    int id = 0;
    Shape shape = Shape::rectangle;
    bool is_tile = false;
    std::size_t layer = 0; // In ObjectList::layers.
    std::string name;
    std::string class_name;
    PointF position;
    std::string words; // All that it can be found by, in lower case.
};

// The objects of one map: its topmost layer first, and each layer's in file order.
struct ObjectList {
    std::string title;
    Path file;
    std::uint64_t document = 0; // The id of its tab, if it is open.
    std::vector<std::string> layers;
    std::vector<ListedObject> objects;
    std::string problem; // Why the map could not be read.
};
using ObjectLists = std::vector<std::shared_ptr<const ObjectList>>;

// With what objects inherit from their templates, tiles and classes.
ObjectList list_objects(const Map& map);

enum class Grouping { layer, class_name };

struct TreeQuery {
    std::string search; // Each of its words must occur in the name, the class, "#id" or a "property=value".
    Grouping grouping = Grouping::layer;
    bool shows_maps = false;
    std::set<std::string> flipped; // The branches that the designer opened or closed.

    friend bool operator==(const TreeQuery&, const TreeQuery&) = default;
};

// It points into the lists.
struct ObjectTree {
    struct Branch {
        std::string path; // For TreeQuery::flipped.
        std::string label;
        std::size_t count = 0;
        bool is_open = false;
        std::string folder; // Of a map.
    };
    struct Row {
        const ObjectList* list = nullptr;
        const ListedObject* object = nullptr; // Null for a branch.
        std::size_t branch = 0;
        int depth = 0;
    };
    std::vector<Branch> branches;
    std::vector<Row> rows; // Those that are not in a closed branch.
};
// Maps start closed, unless something is searched for. Other branches start open.
ObjectTree grow_tree(const ObjectLists& lists, const TreeQuery& query);

} // namespace gulch::ui
