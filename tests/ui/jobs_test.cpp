#include "editor/app/jobs.hpp"
#include "tests/support/support.hpp"

#include <new>

namespace gulch::test {
namespace {

TEST(Jobs, WorkThatThrowsStillDelivers) {
    std::vector<std::string> heard;
    app::Jobs jobs([] {}, [&](const std::string& what) { heard.push_back("failed: " + what); });
    const auto finish = [&](const app::Job& job) {
        ASSERT_TRUE(job.wait_for(std::chrono::minutes(1)));
        jobs.deliver();
        EXPECT_FALSE(job.running());
    };
    const auto hear = [&](const Result<int>& result) { heard.push_back(error_of(result)); };
    finish(jobs.start("", [](const Task&) -> Result<int> { throw std::length_error("too long"); }, hear));
    finish(jobs.start("", [](const Task&) -> Result<int> { throw std::bad_alloc(); }, hear));
    finish(jobs.start("", [](const Task&) -> Result<int> { throw 1; }, hear));
    finish(jobs.start(
        "", [](const Task&) -> int { throw std::runtime_error("odd"); },
        [&](int number) { heard.push_back(std::to_string(number)); }));
    EXPECT_THAT(heard, testing::ElementsAre("too long", "there is not enough memory",
                                            "an unknown fault stopped the work", "failed: odd", "0"));
}

} // namespace
} // namespace gulch::test
