// Decides whose job runs next. It runs nothing itself: the thread of a request waits here for its
// turn, and then does the work.
//
// Each attendee has a lane, and the lanes take turns. An attendee has at most one job running and
// one waiting, so nobody can crowd the others out. Callers who have only the class's key cannot be
// told apart. They share one lane, in which nothing is replaced and several jobs may run.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "tools/serve/room/limits.hpp"

namespace tracecmp::serve {

class FairQueue {
public:
    using Lane = std::string;
    static inline const Lane shared_lane;

    explicit FairQueue(std::size_t cores, std::size_t most_waiting = limits::waiting_jobs)
        : cores_{cores}, most_waiting_{most_waiting} {}

    /// Waits for a core, and calls `job`. Throws a Refusal at once if the queue is full, or later
    /// if a newer job takes the place of this one.
    void run_in_turn(const Lane& lane, const std::function<void()>& job);

    /// Drops that attendee's waiting job, as a newer one does.
    void withdraw(const Lane& lane);

    /// Of the lane's waiting job, from 1. It is 0 if the lane only has one that runs.
    [[nodiscard]] std::optional<std::size_t> place_of(const Lane& lane) const;

    struct Load {
        std::size_t running = 0;
        std::size_t waiting = 0;
    };
    [[nodiscard]] Load load() const;

private:
    struct Ticket {
        enum class State : std::uint8_t { waiting, started, replaced };
        Lane lane;
        State state = State::waiting;
    };

    // These are called with the mutex held.
    void enter(Ticket& ticket);
    void start_what_can_run();

    void finish(const Lane& lane);

    std::size_t cores_;
    std::size_t most_waiting_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    /// In the order in which they will start. Each lies on the stack of the thread that waits.
    std::list<Ticket*> waiting_;
    std::multiset<Lane> running_;
};

} // namespace tracecmp::serve
