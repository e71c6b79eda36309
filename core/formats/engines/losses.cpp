#include "core/formats/engines/losses.hpp"

#include "core/base/text.hpp"

namespace gulch::engines {
namespace {

std::string place_of(const Layer& layer) {
    return formatted("layer {:?}", layer.name);
}

std::string place_of(const Layer& layer, Point cell) {
    return formatted("{}, cell [{}, {}]", place_of(layer), cell.x, cell.y);
}

} // namespace

Error cell_error(const Layer& layer, Point cell, std::string_view cause) {
    return {.cause = formatted("{}: {}", place_of(layer, cell), cause), .line = line_of_cell(layer, cell)};
}

void Losses::add(const Error& warning) {
    count({}, {.problem = warning});
}

void Losses::add(const Layer& layer, std::string_view cause) {
    count(layer.key, {{.cause = std::string(cause), .line = layer.origin.line}, place_of(layer)});
}

void Losses::add(const Layer& layer, const TileUse& cells, std::string_view cause) {
    count(layer.key, {{.cause = std::string(cause), .line = line_of_cell(layer, cells.first)},
                      place_of(layer, cells.first),
                      cells.count});
}

void Losses::add(const Layer& layer, const Object& object, std::string_view cause) {
    const std::string name = object.name.empty() ? std::to_string(object.id) : formatted("{:?}", object.name);
    count(layer.key, {{.cause = std::string(cause), .line = object.origin.line},
                      formatted("{}, object {}", place_of(layer), name),
                      1});
}

void Losses::count(LayerKey layer, Entry entry) {
    const auto [known, is_new] = index_.try_emplace({layer, entry.problem.cause}, entries_.size());
    if (is_new)
        entries_.push_back(std::move(entry));
    else
        entries_[known->second].count += entry.count;
}

Warnings Losses::warnings() const {
    Warnings warnings;
    for (const auto& [problem, place, count] : entries_) {
        Error& warning = warnings.emplace_back(problem);
        const std::string others = count > 1 ? formatted(" and {} more", with_commas(count - 1)) : "";
        if (!place.empty()) warning.cause = formatted("{}{}: {}", place, others, problem.cause);
    }
    return warnings;
}

} // namespace gulch::engines
