#pragma once

#include "core/base/error.hpp"

#include <atomic>
#include <set>
#include <string>
#include <string_view>
#include <thread>

namespace gulch::cli {

enum class Tone { good, bad, caution, quiet };

// `text`, coloured only if standard output is a terminal.
std::string coloured(std::string_view text, Tone tone);

// One line to standard output.
void print_line(std::string_view text);
// These go to standard error as "file:line: error: cause".
void print_error(const Error& error);
void print_warnings(const Warnings& warnings);

// Prints each message only once, though many maps share the file that it is about.
class Messages {
public:
    void error(const Error& error);
    void warnings(const Warnings& warnings);

private:
    std::set<std::string> printed_;
};

// While it lives, shows how far slow work is on standard error, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string label);
    std::atomic<float>* share() { return &share_; }

private:
    std::atomic<float> share_ = 0;
    std::jthread printer_;
};

} // namespace gulch::cli
