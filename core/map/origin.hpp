#pragma once

#include <memory>

namespace gulch {

struct Verbatim; // Defined by the Tiled reader and writer.

// How a node stood in its file: the text and order of its attributes, and whatever Gulch does not know. Edits carry
// it along untouched, and it never makes two values differ.
struct Origin {
    std::shared_ptr<const Verbatim> verbatim;
    int line = 0; // 0 for a node that was not read from a file.
    int part = 0; // Where `verbatim` stands for many nodes.

    friend bool operator==(const Origin&, const Origin&) { return true; }
};

} // namespace gulch
