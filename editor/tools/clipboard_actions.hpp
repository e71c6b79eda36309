#pragma once

#include "core/edit/clipboard.hpp"
#include "editor/tools/tools.hpp"

namespace gulch::tools {

// The window puts its own functions here, among the editor's attachments.
struct SystemClipboard {
    std::function<std::string()> read = [] { return std::string(); };
    std::function<void(const std::string&)> write = [](const std::string&) {};
};

// What was pasted to make the document's stamp. Null once another stamp has been picked.
CopiedCells* pasted_stamp(Document& document);

} // namespace gulch::tools
