#include "editor/app/fuzzy_match.hpp"

#include "core/base/text.hpp"

#include <ranges>

namespace gulch::app {
namespace {

// How many runs of the text the word is spread over.
std::optional<int> runs_in(std::string_view word, std::string_view text) {
    if (text.contains(word)) return text.starts_with(word) ? 0 : 1;
    int runs = 1;
    for (std::size_t from = 0; const char letter : word) {
        const std::size_t found = text.find(letter, from);
        if (found == std::string_view::npos) return std::nullopt;
        runs += found > from ? 1 : 0;
        from = found + 1;
    }
    return runs;
}

} // namespace

std::optional<int> match_cost(std::string_view typed, std::string_view path) {
    constexpr int outside_the_name = 100;
    const std::string words = lowered(typed), whole = lowered(path), name = whole.substr(whole.rfind('/') + 1);
    int cost = 0;
    for (const auto part : std::views::split(words, ' ')) {
        const std::string_view word(part);
        const std::optional<int> in_name = runs_in(word, name), in_path = runs_in(word, whole);
        if (!in_path) return std::nullopt;
        cost += in_name.value_or(outside_the_name + *in_path);
    }
    return cost;
}

} // namespace gulch::app
