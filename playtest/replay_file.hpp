#pragma once

#include "playtest/recording.hpp"

#include <string>
#include <string_view>

namespace gulch::play {

inline constexpr std::string_view replay_suffix = ".replay.json";

std::string write_replay(const Recording& recording);
// The errors carry no file name.
Result<Recording> read_replay(std::string_view text);

Result<> save_replay(const Recording& recording, const Path& file);
Result<Recording> load_replay(const Path& file);

} // namespace gulch::play
