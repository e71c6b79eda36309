#include "core/edit/history.hpp"

#include <algorithm>

namespace gulch {
namespace {

bool same_own_file(const Map& before, Map after) {
    for (std::size_t index = 0; index < std::min(before.tilesets.size(), after.tilesets.size()); ++index)
        if (!after.tilesets[index].file.path.empty()) after.tilesets[index].tileset = before.tilesets[index].tileset;
    return before == after;
}

} // namespace

History::History(Map first) {
    steps_.push_back({.label = "Open", .map = std::move(first), .id = ++last_id_});
    steps_.back().own_edit = last_id_;
}

void History::push(Step step) {
    steps_.resize(position_ + 1);
    step.id = ++last_id_;
    step.own_edit = same_own_file(current().map, step.map) ? current().own_edit : step.id;
    step.amendments = amendments_.size();
    steps_.push_back(std::move(step));
    if (steps_.size() > max_steps) steps_.pop_front();
    position_ = steps_.size() - 1;
}

void History::go_to(std::size_t position) {
    position_ = std::min(position, steps_.size() - 1);
    catch_up();
}

void History::amend(std::function<void(Map&)> change) {
    amendments_.push_back(std::move(change));
    catch_up();
}

void History::catch_up() {
    Step& step = steps_[position_];
    while (step.amendments < amendments_.size())
        amendments_[step.amendments++](step.map);
}

} // namespace gulch
