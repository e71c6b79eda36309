#include "playtest/replay_file.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// Whatever is read must be written and read back the same.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gulch::play;
    const auto recording = read_replay({reinterpret_cast<const char*>(data), size});
    if (recording && read_replay(write_replay(*recording)) != recording) std::abort();
    return 0;
}
