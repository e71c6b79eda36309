#pragma once

#include "core/modes/platformer/rules/step.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace gulch::platformer {

// How many cells it is from each cell to the nearest of some goals, around walls but with no thought of gravity.
class Distances {
public:
    static constexpr int far = 100'000'000; // More than a level has cells.

    // The level must outlive this.
    explicit Distances(const Level& level);

    Point cell_of(const State& state) const {
        const Rect bounds = level_->bounds;
        return {std::clamp(level_->column_of(state.x), bounds.x, bounds.right() - 1),
                std::clamp(level_->row_of(state.y), bounds.y, bounds.bottom() - 1)};
    }
    std::size_t size() const { return distances_.size(); }
    std::size_t index_at(const State& state) const { return index_of(cell_of(state)); }
    int at(const State& state) const { return std::abs(distances_[index_at(state)]); }

    // Calls nearer(index, distance) for each cell that these goals bring nearer, within `reach` of them.
    template <class Nearer>
    void add(std::span<const Point> goals, int reach, Nearer nearer) {
        for (const Point goal : goals)
            if (level_->bounds.contains(goal) && std::exchange(distances_[index_of(goal)], 0) != 0) {
                nearer(index_of(goal), 0);
                front_.push_back(index_of(goal));
            }
        for (int distance = 1; distance <= reach && !front_.empty(); ++distance) {
            for (const std::size_t from : front_)
                for (const std::size_t index : {from + 1, from - 1, from + pitch_, from - pitch_})
                    if (distance < distances_[index]) {
                        nearer(index, distances_[index] = distance);
                        next_.push_back(index);
                    }
            front_.swap(next_);
            next_.clear();
        }
        front_.clear();
    }

private:
    std::size_t index_of(Point cell) const {
        return (cell.y - level_->bounds.y + 1) * pitch_ + (cell.x - level_->bounds.x + 1);
    }

    const Level* level_;
    std::size_t pitch_;
    std::vector<int> distances_; // With a rim of walls. A wall holds -far, which nothing is nearer than.
    std::vector<std::size_t> front_, next_;
};

} // namespace gulch::platformer
