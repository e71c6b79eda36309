#include "tests/fuzz/tiled_map.hpp"

#include <cstddef>
#include <cstdint>

// Seeds: the maps in samples/, exported as TMJ.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0 || data[0] != '{') return -1;
    gulch::fuzz::exercise_map({reinterpret_cast<const char*>(data), size});
    return 0;
}
