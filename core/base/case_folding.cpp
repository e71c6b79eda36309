#include "core/base/case_folding.hpp"

#include "core/base/text.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <memory>

namespace gulch {

std::string case_folded(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; })) return lowered(text);
    const std::string whole(text);
    const std::unique_ptr<FcChar8, decltype(&FcStrFree)> folded(
        FcStrDowncase(reinterpret_cast<const FcChar8*>(whole.c_str())), FcStrFree);
    return folded ? reinterpret_cast<const char*>(folded.get()) : whole;
}

} // namespace gulch
