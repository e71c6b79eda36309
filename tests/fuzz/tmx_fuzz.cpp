#include "tests/fuzz/tiled_map.hpp"

#include <cstddef>
#include <cstdint>

// Seeds: the TMX maps in samples/.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    gulch::fuzz::exercise_map({reinterpret_cast<const char*>(data), size});
    return 0;
}
