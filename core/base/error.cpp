#include "core/base/error.hpp"

#include "core/base/text.hpp"

namespace gulch {

std::string describe(const Error& error, std::string_view label) {
    std::string text = to_utf8(error.file);
    if (error.line > 0) text += formatted("{}{}", text.empty() ? "line " : ":", error.line);
    if (!text.empty()) text += ": ";
    if (!label.empty()) text += formatted("{}: ", label);
    return text + error.cause;
}

} // namespace gulch
