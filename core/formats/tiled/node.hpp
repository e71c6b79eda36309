#pragma once

#include "core/base/paths.hpp"
#include "core/map/layer.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Both of Tiled's syntaxes are parsed into one tree, shaped as TMX is, and printed from it. So the model is read
// from a tree, and written to one, in a single place. The tree that was read lives on in the model's Origins.
namespace gulch::tiled {

struct Json;
struct ObjectRun;
class PackedObjects;

} // namespace gulch::tiled

// A Node, or a run of packed ones.
struct gulch::Verbatim {
    const tiled::PackedObjects* packed = nullptr;
};

namespace gulch::tiled {

enum class Syntax { xml, json };

struct Attribute {
    std::string name;
    std::string value;
    int line = 0;
    std::shared_ptr<const Json> json; // In place of `value`: a JSON member that no XML attribute can stand for.
};

// How a file is laid out around and between its elements.
struct FileLayout {
    std::string prolog = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    std::string epilog = "\n";
    std::string indent = " ";
    bool crlf = false;
    bool one_line = false;
    Path folder; // Where its references start.
};

// How a node was typed, where that is not as its file's layout would have it. "\n" stands for the end of a line.
struct Typing {
    int depth = 0;
    std::optional<std::string> before;     // The white space before it.
    std::optional<std::string> before_end; // And before its end tag.
    std::string start_tag;                 // Without its closing ">" or "/>".
};

// The white space around and between cells, with "\n" for the end of a line.
struct CellStyle {
    std::string before;
    std::string after;
    std::string between_cells;
    std::string between_rows;
    bool spells_zero = false; // <tile gid="0"/> rather than <tile/>.
};

// The content of one <data> or <chunk>.
struct CellBlock {
    Rect area;
    Encoding encoding = Encoding::csv;
    std::optional<CellStyle> style; // Nothing for Tiled's own.
    Shared<std::string> packed;     // Compressed cells as they were read. No two compressors agree on the bytes.
    CellGrid cells;                 // To be written. Of a block that was read, only those beyond the map's edge.
    Size map_size;                  // When it was read.
    bool was_clear = false;         // A chunk that held nothing when it was read.
    int compression_level = -1;
};

// Stands for some objects, which are too many to hold at once. It makes each in turn and hands it over, on any thread.
template <class T>
using Batch = std::function<void(const std::function<void(const T&)>&)>;

struct Node : Verbatim {
    enum class Kind { element, text, markup }; // Markup is printed as it is: a comment, for one.

    std::string name;
    std::vector<Attribute> attributes;
    std::vector<Node> children;
    std::string text;
    Kind kind = Kind::element;
    Syntax syntax = Syntax::xml;
    int line = 0;
    bool has_end_tag = false; // Even when empty.
    bool understood = false;  // The model stands for it. All else is copied through a save.

    std::string_view bulk; // Cells or a run of objects, left in the file's bytes. Only while it is being read.
    int bulk_line = 0;
    int number = 0; // Among the nodes of a run.
    std::shared_ptr<const CellBlock> cells;
    std::shared_ptr<const Typing> typing;
    std::shared_ptr<FileLayout> layout;   // On the root.
    std::shared_ptr<const ObjectRun> run; // The objects that it stands for.

    // In a tree to be written.
    const Node* source = nullptr; // The node that this one replaces.
    Batch<Node> batch;

    // Each is null if there is none.
    const Attribute* find(std::string_view attribute) const;
    const Node* child(std::string_view element) const;
    Node* child(std::string_view element);
    // Empty if there is none.
    std::string_view value(std::string_view attribute) const;
    std::string_view content() const { return bulk.empty() ? text : bulk; }

    void set(std::string_view attribute, std::string new_value);
    Node& add(std::string_view element);
    bool is_layer() const {
        return name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group";
    }
};

// Null for what was not read from a file.
const Node* node_of(const Origin& origin);
// Takes `bulk` out of the file's bytes, which the tree outlives.
void detach(Node& node);

} // namespace gulch::tiled
