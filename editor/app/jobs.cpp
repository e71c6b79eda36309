#include "editor/app/jobs.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

namespace gulch::app {

struct JobState {
    std::string label;
    std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
    std::stop_source stop;
    std::atomic<float> progress = 0;
    bool cancelled = false;
    bool delivered = false;

    std::mutex mutex;
    std::condition_variable ended;
    Jobs::Delivery delivery; // Set when the work ends.

    bool wait_for(std::chrono::microseconds limit) {
        std::unique_lock lock(mutex);
        return delivered || ended.wait_for(lock, limit, [this] { return static_cast<bool>(delivery); });
    }
    bool has_ended() {
        const std::scoped_lock lock(mutex);
        return static_cast<bool>(delivery);
    }
};

struct Jobs::Running {
    std::shared_ptr<JobState> state;
    std::jthread thread;
};

Job& Job::operator=(Job&& other) noexcept {
    const Job dropped(std::exchange(state_, std::move(other.state_)));
    return *this;
}

Job::~Job() {
    if (!state_) return;
    state_->cancelled = true;
    state_->stop.request_stop();
}

bool Job::running() const {
    return state_ && !state_->delivered;
}

float Job::progress() const {
    return state_ ? state_->progress.load() : 0;
}

bool Job::wait_for(std::chrono::microseconds limit) const {
    return !state_ || state_->wait_for(limit);
}

Jobs::Jobs(std::function<void()> wake, std::function<void(const std::string&)> failed)
    : wake_(std::move(wake)), failed_(std::move(failed)) {}

Jobs::~Jobs() {
    for (const auto& job : running_)
        job->state->stop.request_stop();
}

std::optional<Error> Jobs::error_from(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory"};
    } catch (const std::exception& error) {
        return Error{error.what()};
    } catch (...) {
        return Error{"an unknown fault stopped the work"};
    }
}

Job Jobs::launch(std::string label, std::move_only_function<Delivery(const Task&)> work) {
    auto state = std::make_shared<JobState>();
    state->label = std::move(label);
    std::jthread thread([this, job = state.get(), work = std::move(work)] mutable {
        Delivery delivery = work(Task{.stop = job->stop.get_token(), .progress = &job->progress});
        {
            const std::scoped_lock lock(job->mutex);
            job->delivery = std::move(delivery);
        }
        job->ended.notify_all();
        wake_();
    });
    running_.push_back(std::make_unique<Running>(state, std::move(thread)));
    return Job(std::move(state));
}

bool Jobs::deliver() {
    bool any = false;
    // One at a time, since a delivery may start or cancel other jobs.
    while (true) {
        const auto ended = std::ranges::find_if(running_, [](const auto& job) { return job->state->has_ended(); });
        if (ended == running_.end()) return any;
        const std::shared_ptr<JobState> state = (*ended)->state;
        running_.erase(ended);
        state->delivered = true;
        Delivery delivery = std::move(state->delivery);
        if (!state->cancelled) delivery();
        any = true;
    }
}

bool Jobs::has_detached() const {
    return std::ranges::any_of(running_,
                               [](const auto& job) { return job->state.use_count() == 1 && !job->state->cancelled; });
}

std::vector<Jobs::Status> Jobs::labelled() const {
    std::vector<Status> shown;
    for (const auto& job : running_)
        if (const JobState& state = *job->state; !state.label.empty() && !state.cancelled)
            shown.push_back({state.label, state.progress, state.started, state.stop});
    return shown;
}

} // namespace gulch::app
