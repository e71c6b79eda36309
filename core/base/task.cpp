#include "core/base/task.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <vector>

namespace gulch {

std::size_t worker_count() {
    static const std::size_t count = std::max(1U, std::thread::hardware_concurrency());
    return count;
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto take_work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                work(index);
        } catch (...) {
            next = count;
            if (!failed.test_and_set()) failure = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t index = 1; index < std::min(count, worker_count()); ++index)
            others.emplace_back(take_work);
        take_work();
    }
    if (failure) std::rethrow_exception(failure);
}

} // namespace gulch
