#include "core/modes/platformer/proof/rough_search.hpp"

#include "core/modes/platformer/rules/designer_units.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <queue>
#include <ranges>
#include <tuple>
#include <utility>

namespace gulch::platformer {
namespace {

constexpr int most_rise = 7;
constexpr int most_reach = 15;
constexpr std::size_t most_nodes = 4'000'000;

// The body's bottom left cell, and how many more cells the jump allows up and across.
struct Pose {
    Point cell;
    int rise = 0;
    int reach = 0;
};

enum class Action { stand, up, down, left, right };

struct Node {
    Pose pose;
    Action action = Action::stand; // That led here from the parent.
    int parent = -1;
    int edits = 0;
    int moves = 0;
};

class RoughSearch {
public:
    RoughSearch(const Level& level, const RoughQuestion& question)
        : level_(&level), question_(&question), body_{ceil_div(level.physics.body_width, level.tile.width),
                                                      ceil_div(level.physics.body_height, level.tile.height)} {
        const Jump jump = jump_of(level.physics, level.tile);
        rise_ = std::min(floor_to_int(jump.height), most_rise);
        pokes_higher_ = jump.height + static_cast<double>(level.physics.body_height) / level.tile.height > body_.height;
        reach_ = std::clamp(floor_to_int(jump.length * question.daring) + 1, 1, most_reach);
        if (is_careful()) {
            rise_ = std::min(rise_, 1);
            body_.width = level.physics.body_width / level.tile.width + 1; // A hole that just fits is hard to hit.
        }
        area_ =
            level.bounds.united({level.bounds.x, level.bounds.y - body_.height - 1, 1, 1}).intersected(question.area);
        settled_.resize(area(area_.size()) * (rise_ + 1), -1);
        push({{question.start, 0, is_careful() ? 0 : 1}});
        for (const Point foothold : question.footholds) {
            edits_.clear();
            if (const Point above = foothold - Point{0, 1}; clear(body_at(above)) && edits_.empty())
                push({{above, rise_, reach_}});
        }
    }

    std::vector<RoughHop> run(const Task& task) {
        for (std::size_t turn = 0; !queue_.empty() && nodes_.size() < most_nodes; ++turn) {
            if (turn % 4096 == 0 && task.should_stop()) break;
            const int index = std::get<2>(queue_.top());
            queue_.pop();
            const Node node = nodes_[index];
            if (is_settled(node.pose)) continue;
            settled_[key_of(node.pose)] = static_cast<std::int8_t>(node.pose.reach);
            if (node.edits > 0 && is_goal(node)) return hops_to(index);
            for (const Action action : {Action::stand, Action::up, Action::down, Action::left, Action::right})
                expand(node, index, action);
        }
        return {};
    }

private:
    bool is_careful() const { return question_->daring == by_steps; }
    Rect body_at(Point cell) const { return {cell.x, cell.y - body_.height + 1, body_.width, body_.height}; }
    std::size_t key_of(Pose pose) const {
        const Point cell = pose.cell - area_.origin();
        return (static_cast<std::size_t>(cell.y) * area_.width + cell.x) * (rise_ + 1) + pose.rise;
    }
    // Or outside the area.
    bool is_settled(Pose pose) const {
        return !area_.contains(Rect{pose.cell.x, pose.cell.y, body_.width, 1}) || settled_[key_of(pose)] >= pose.reach;
    }
    bool touches_exit(Point cell, Action action) const {
        const Rect body = body_at(cell);
        for (int y = action == Action::stand && pokes_higher_ ? body.y - 1 : body.y; y < body.bottom(); ++y)
            for (int x = body.x; x < body.right(); ++x)
                if (level_->at({x, y}).exit) return true;
        return false;
    }
    bool is_goal(const Node& node) const {
        return touches_exit(node.pose.cell, node.action) ||
               (node.action == Action::stand &&
                std::ranges::binary_search(question_->havens, node.pose.cell + Point{0, 1}));
    }

    void push(const Node& node) {
        queue_.emplace(node.edits, node.moves, static_cast<int>(nodes_.size()));
        nodes_.push_back(node);
    }

    std::optional<Pose> after(Pose pose, Action action) const {
        const auto [x, y] = pose.cell;
        switch (action) {
        case Action::stand: return Pose{pose.cell, rise_, reach_};
        case Action::up:
            if (pose.rise == 0) return std::nullopt;
            return Pose{{x, y - 1}, pose.rise - 1, is_careful() ? pose.reach : std::max(pose.reach - pose.rise % 2, 0)};
        case Action::down: return Pose{{x, y + 1}, 0, is_careful() ? 0 : std::min(pose.reach + (y & 1), reach_)};
        default:
            if (pose.reach == 0) return std::nullopt;
            return Pose{{action == Action::left ? x - 1 : x + 1, y}, is_careful() ? 0 : pose.rise, pose.reach - 1};
        }
    }

    // These three add to `edits_`, and are false if something that is in the way has to stay.
    // A hazard becomes a platform, which lets the body through.
    bool clear(Rect cells, bool from_above = false) {
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x) {
                const Cell cell = level_->at({x, y});
                const bool deadly = cell.hazard && !cell.exit;
                if (!deadly && !cell.solid && !(from_above && cell.platform)) continue;
                if ((deadly && from_above) || !question_->allowed(edits_.emplace_back(Point{x, y}, deadly)))
                    return false;
            }
        return true;
    }

    bool stand(Point cell) {
        for (int x = cell.x; x < cell.x + body_.width; ++x)
            if (level_->at({x, cell.y + 1}).holds_feet()) return true;
        const Edit support = edits_.emplace_back(cell + Point{0, 1}, true);
        return level_->bounds.contains(support.cell) && !level_->at(support.cell).exit && question_->allowed(support);
    }

    // `cell` is where the action leads.
    bool make_way(Action action, Point cell) {
        const Rect body = body_at(cell);
        switch (action) {
        case Action::stand: return stand(cell);
        case Action::up: return clear({body.x, body.y, body.width, 1});
        case Action::down: return clear({body.x, cell.y, body.width, 1}, true);
        default: return clear({action == Action::left ? body.x : body.right() - 1, body.y, 1, body.height});
        }
    }

    void expand(const Node& node, int index, Action action) {
        const std::optional<Pose> pose = after(node.pose, action);
        edits_.clear();
        if (!pose || is_settled(*pose) || !make_way(action, pose->cell)) return;
        const int total = node.edits + static_cast<int>(edits_.size());
        // The proof has shown that without an edit there is no new ground and no exit.
        if (total == 0 && (action == Action::stand || touches_exit(pose->cell, action))) return;
        push({*pose, action, index, total, node.moves + 1});
    }

    std::vector<RoughHop> hops_to(int last) {
        std::vector<const Node*> path;
        for (int index = last; index >= 0; index = nodes_[index].parent)
            path.push_back(&nodes_[index]);
        std::vector<RoughHop> hops;
        for (const Node* node : path | std::views::reverse) {
            edits_.clear();
            if (node->parent >= 0 && make_way(node->action, node->pose.cell)) hops.back().edits.append_range(edits_);
            if (node->action == Action::stand) hops.push_back({node->pose.cell + Point{0, 1}});
        }
        return hops;
    }

    using Entry = std::tuple<int, int, int>; // Edits, moves, node.

    const Level* level_;
    const RoughQuestion* question_;
    Size body_; // In cells.
    int rise_ = 0;
    int reach_ = 0;
    bool pokes_higher_ = false; // Even a jump of less than a cell may take the head into the row above.
    Rect area_;                 // The map and the air just above it.
    std::vector<Node> nodes_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::vector<std::int8_t> settled_; // By cell and rise: the most reach.
    std::vector<Edit> edits_;
};

} // namespace

std::vector<RoughHop> rough_way(const Level& level, const RoughQuestion& question, const Task& task) {
    return RoughSearch(level, question).run(task);
}

} // namespace gulch::platformer
