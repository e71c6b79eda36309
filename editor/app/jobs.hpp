#pragma once

#include "core/base/error.hpp"
#include "core/base/task.hpp"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace gulch::app {

struct JobState;

// Work on another thread. Dropping the handle cancels it: the work is asked to stop and its result is thrown away.
class Job {
public:
    Job() = default;
    explicit Job(std::shared_ptr<JobState> state) : state_(std::move(state)) {}
    Job(Job&&) noexcept = default;
    Job& operator=(Job&& other) noexcept;
    ~Job();

    // Until its result has been delivered.
    bool running() const;
    float progress() const;
    // Lets it finish and deliver without this handle.
    void detach() { state_.reset(); }
    // True if the work ended within `limit`.
    bool wait_for(std::chrono::microseconds limit) const;

private:
    std::shared_ptr<JobState> state_;
};

class Jobs {
public:
    // `wake` is called from a worker when it has a result, and `failed` on the owner's thread as start() says.
    Jobs(std::function<void()> wake, std::function<void(const std::string&)> failed);
    ~Jobs();

    // Runs `work(const Task&)` on a worker, then `done(result)` in deliver(). A job with a label shows in the status
    // bar, where it can be stopped. `done` runs even if the work throws: with the error if its result can hold one, and
    // else with an empty result, after `failed`.
    template <class Work, class Done>
    [[nodiscard]] Job start(std::string label, Work work, Done done) {
        using Value = std::invoke_result_t<Work&, const Task&>;
        return launch(std::move(label),
                      [this, work = std::move(work), done = std::move(done)](const Task& task) mutable {
                          std::optional<Value> result;
                          std::optional<Error> thrown = error_from([&] { result.emplace(work(task)); });
                          if constexpr (std::is_constructible_v<Value, std::unexpected<Error>>)
                              if (thrown) result.emplace(std::unexpected(*std::exchange(thrown, std::nullopt)));
                          return Delivery([this, result = std::move(result), thrown, done = std::move(done)] mutable {
                              if (thrown) failed_(thrown->cause);
                              done(result ? *std::move(result) : Value{});
                          });
                      });
    }

    // Hands over the finished results. True if there were any.
    bool deliver();
    bool idle() const { return running_.empty(); }
    bool has_detached() const;

    struct Status {
        std::string label;
        float progress = 0;
        std::chrono::steady_clock::time_point started;
        std::stop_source stop;
    };
    std::vector<Status> labelled() const;

    using Delivery = std::move_only_function<void()>;

private:
    // What `work` threw, if anything.
    static std::optional<Error> error_from(const std::function<void()>& work);
    Job launch(std::string label, std::move_only_function<Delivery(const Task&)> work);

    struct Running;
    std::function<void()> wake_;
    std::function<void(const std::string&)> failed_;
    std::vector<std::unique_ptr<Running>> running_;
};

} // namespace gulch::app
