#pragma once

#include <atomic>
#include <compare>
#include <cstdint>

namespace gulch {

// Names a layer or an object across edits, for as long as the program runs. Tiled's own ids can be missing or
// repeated. A default key names nothing.
template <class Named>
struct Key {
    std::uint64_t value = 0;

    static Key make() {
        static std::atomic<std::uint64_t> last = 0;
        return {++last};
    }
    explicit operator bool() const { return value != 0; }
    friend auto operator<=>(Key, Key) = default;
};

using LayerKey = Key<struct Layer>;
using ObjectKey = Key<struct Object>;

} // namespace gulch
