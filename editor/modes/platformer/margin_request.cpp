#include "editor/modes/platformer/margin_request.hpp"

#include "core/modes/platformer/proof/margin.hpp"

#include <utility>
#include <variant>

namespace gulch::app {

const platformer::Facts* platformer_facts(const Document& document) {
    const Result<Report>* report = document.report();
    return report && *report ? std::get_if<platformer::Facts>(&(*report)->facts) : nullptr;
}

MarginRequest& MarginRequest::of(Document& document) {
    auto& request = document.attachments.get<MarginRequest>();
    if (request.revision_ != document.revision()) {
        request = {};
        request.revision_ = document.revision();
    }
    return request;
}

void MarginRequest::start(Jobs& jobs, const Map& map) {
    const auto work = [map](const Task& task) {
        return platformer::read_level(map).and_then(
            [&](const platformer::Level& level) { return find_margin(level, task); });
    };
    result_.reset();
    job_ = jobs.start("Finding the margin", work,
                      [this](Result<platformer::Margin> margin) { result_ = std::move(margin); });
}

} // namespace gulch::app
