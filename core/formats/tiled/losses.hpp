#pragma once

#include "core/base/error.hpp"

#include <mutex>
#include <set>
#include <string>

namespace gulch::tiled {

// What a syntax had no place for, each said once. Any thread may add to it.
class Losses {
public:
    void add(std::string loss) {
        const std::scoped_lock lock(mutex_);
        losses_.insert(std::move(loss));
    }

    void report(Warnings& warnings) const {
        for (const std::string& loss : losses_)
            warnings.push_back({loss});
    }

private:
    std::mutex mutex_;
    std::set<std::string> losses_;
};

} // namespace gulch::tiled
