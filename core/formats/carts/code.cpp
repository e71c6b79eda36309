#include "core/formats/carts/code.hpp"

#include "core/base/text.hpp"

namespace gulch::embedded {
std::string_view pico8_viewer_lua();
} // namespace gulch::embedded

namespace gulch::carts {
namespace {

constexpr std::string_view signature = "-- made with gulch";

} // namespace

std::string code_for(const Plan& plan, const std::optional<Stitching>& stitching) {
    if (stitching) return formatted("{}\n\n{}", signature, stitching->code(plan.cut));
    return formatted("{}\n\nmap_w,map_h={},{}\n\n{}", signature, plan.size.width * plan.cut.group,
                     plan.size.height * plan.cut.group, embedded::pico8_viewer_lua());
}

bool is_our_code(std::string_view code) {
    return code.contains(signature);
}

} // namespace gulch::carts
