#pragma once

#include "core/edit/clipboard.hpp"
#include "editor/tools/tools.hpp"

namespace gulch::tools {

// What was pasted to make the document's stamp. Null once another stamp has been picked.
CopiedCells* pasted_stamp(Document& document);

} // namespace gulch::tools
