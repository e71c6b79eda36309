#pragma once

#include "core/base/task.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>

namespace gulch::tiled {

// Fewer cells than this are done before a thread has started.
inline constexpr std::int64_t cells_worth_threads = 1 << 16;

// parallel_for, if the work comes to that many cells.
inline void for_each_job(std::int64_t cells, std::size_t count, const std::function<void(std::size_t)>& work) {
    if (cells >= cells_worth_threads) return parallel_for(count, work);
    for (std::size_t index = 0; index < count; ++index)
        work(index);
}

} // namespace gulch::tiled
