#pragma once

#include "core/base/random.hpp"
#include "core/base/text.hpp"

#include <gtest/gtest.h>

namespace gulch::test {

// Runs `property(Random&)` on seeds 1 to `cases`, and stops at the first that fails, naming it.
template <class Property>
void for_seeds(int cases, Property&& property) {
    for (int seed = 1; seed <= cases && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(formatted("seed {}", seed));
        Random random(static_cast<std::uint64_t>(seed));
        property(random);
    }
}

} // namespace gulch::test
