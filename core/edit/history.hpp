#pragma once

#include "core/edit/selection.hpp"
#include "core/map/map.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace gulch {

// Undo as a list of maps. They share all that an edit did not touch.
class History {
public:
    static constexpr std::size_t max_steps = 10'000;

    struct Step {
        std::string label;
        Map map;
        CellSelection selection_before;
        CellSelection selection_after;
        std::uint64_t id = 0;       // Never used twice in one history.
        std::size_t amendments = 0; // How many of them it has had.
        // The id of the step that last changed the map's own file, and not merely a tileset's or the project's.
        std::uint64_t own_edit = 0;
    };

    explicit History(Map first);

    const std::deque<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    const Step& current() const { return steps_[position_]; }
    bool can_undo() const { return position_ > 0; }
    bool can_redo() const { return position_ + 1 < steps_.size(); }

    // Drops the steps that were undone, and the oldest beyond max_steps.
    void push(Step step);
    void go_to(std::size_t position);
    // A change that undo must not take back, such as a reloaded image. Other steps get it when they are visited.
    void amend(std::function<void(Map&)> change);

private:
    void catch_up();

    std::deque<Step> steps_;
    std::vector<std::function<void(Map&)>> amendments_;
    std::size_t position_ = 0;
    std::uint64_t last_id_ = 0;
};

} // namespace gulch
