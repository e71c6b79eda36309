#pragma once

#include "core/modes/platformer/proof/facts.hpp"
#include "editor/app/document.hpp"

#include <cstdint>
#include <optional>

namespace gulch::app {

// What the proof of the map as it is now has learned. Null while it runs, and for any other kind of map.
const platformer::Facts* platformer_facts(const Document& document);

// The margin of a document, worked out on request and forgotten at its next edit.
class MarginRequest {
public:
    static MarginRequest& of(Document& document);

    void start(Jobs& jobs, const Map& map);
    bool running() const { return job_.running(); }
    float progress() const { return job_.progress(); }
    const std::optional<Result<platformer::Margin>>& result() const { return result_; }

private:
    Job job_;
    std::uint64_t revision_ = 0;
    std::optional<Result<platformer::Margin>> result_;
};

} // namespace gulch::app
