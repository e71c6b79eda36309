#pragma once

#include "core/base/task.hpp"

#include <chrono>
#include <functional>
#include <memory>
#include <string>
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
    // `wake` is called from a worker when it has a result, and `failed` on the owner's thread if one threw.
    Jobs(std::function<void()> wake, std::function<void(const std::string&)> failed);
    ~Jobs();

    // Runs `work(const Task&)` on a worker, then `done(result)` in deliver(). A job with a label shows in the status
    // bar, where it can be stopped.
    template <class Work, class Done>
    [[nodiscard]] Job start(std::string label, Work work, Done done) {
        return launch(std::move(label), [work = std::move(work), done = std::move(done)](const Task& task) mutable {
            return Delivery([result = work(task), done = std::move(done)] mutable { done(std::move(result)); });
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
    Job launch(std::string label, std::move_only_function<Delivery(const Task&)> work);

    struct Running;
    std::function<void()> wake_;
    std::function<void(const std::string&)> failed_;
    std::vector<std::unique_ptr<Running>> running_;
};

} // namespace gulch::app
