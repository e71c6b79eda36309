#pragma once

#include "editor/tools/tools.hpp"

#include <string>

namespace gulch::tools {

// Places the picked template.
std::shared_ptr<Tool> make_insert_template_tool();

// The next objects on that layer will take this class.
void note_class_used(Document& document, LayerKey layer, std::string class_name);

} // namespace gulch::tools
