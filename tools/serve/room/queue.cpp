#include "tools/serve/room/queue.hpp"

#include <algorithm>

#include "tools/serve/room/refusal.hpp"

namespace tracecmp::serve {

void FairQueue::run_in_turn(const Lane& lane, const std::function<void()>& job) {
    Ticket ticket{lane};
    {
        std::unique_lock lock{mutex_};
        enter(ticket);
        start_what_can_run();
        changed_.wait(lock, [&] { return ticket.state != Ticket::State::waiting; });
    }
    if (ticket.state == Ticket::State::replaced)
        throw Refusal{Why::conflict, "a newer run of yours has replaced this one"};
    try {
        job();
    } catch (...) {
        finish(lane);
        throw;
    }
    finish(lane);
}

void FairQueue::enter(Ticket& ticket) {
    const bool is_shared = ticket.lane == shared_lane;
    if (const auto older = std::ranges::find(waiting_, ticket.lane, &Ticket::lane);
        !is_shared && older != waiting_.end()) {
        std::exchange(*older, &ticket)->state = Ticket::State::replaced;
        return;
    }
    // They are counted apart, so that a flood with the class's key shuts out no attendee.
    const auto is_alike = [&](const Ticket* it) { return (it->lane == shared_lane) == is_shared; };
    if (std::cmp_greater_equal(std::ranges::count_if(waiting_, is_alike), most_waiting_)) {
        throw Refusal{Why::busy, "the queue is full, with {} jobs waiting: try again in a moment",
                      waiting_.size()};
    }
    // An attendee waits for one job of the shared lane at most.
    auto place = waiting_.end();
    if (const auto first = std::ranges::find(waiting_, shared_lane, &Ticket::lane);
        !is_shared && first != waiting_.end())
        place = std::ranges::find(std::next(first), waiting_.end(), shared_lane, &Ticket::lane);
    waiting_.insert(place, &ticket);
}

void FairQueue::start_what_can_run() {
    const auto can_run = [&](const Ticket* it) {
        return it->lane == shared_lane || !running_.contains(it->lane);
    };
    while (running_.size() < cores_) {
        const auto next = std::ranges::find_if(waiting_, can_run);
        if (next == waiting_.end()) break;
        Ticket& ticket = **next;
        waiting_.erase(next);
        ticket.state = Ticket::State::started;
        running_.insert(ticket.lane);
    }
    changed_.notify_all();
}

void FairQueue::finish(const Lane& lane) {
    const std::scoped_lock lock{mutex_};
    running_.erase(running_.find(lane));
    start_what_can_run();
}

void FairQueue::withdraw(const Lane& lane) {
    const std::scoped_lock lock{mutex_};
    const auto ticket = std::ranges::find(waiting_, lane, &Ticket::lane);
    if (lane == shared_lane || ticket == waiting_.end()) return;
    (*ticket)->state = Ticket::State::replaced;
    waiting_.erase(ticket);
    changed_.notify_all();
}

std::optional<std::size_t> FairQueue::place_of(const Lane& lane) const {
    const std::scoped_lock lock{mutex_};
    const auto ticket = std::ranges::find(waiting_, lane, &Ticket::lane);
    if (ticket != waiting_.end()) return std::distance(waiting_.begin(), ticket) + 1;
    if (running_.contains(lane)) return 0;
    return std::nullopt;
}

FairQueue::Load FairQueue::load() const {
    const std::scoped_lock lock{mutex_};
    return {running_.size(), waiting_.size()};
}

} // namespace tracecmp::serve
