#pragma once

namespace tracecmp::engine {

/// Coroutines that wait for the same thing, first in, first out.
///
/// A coroutine is in at most one queue, so it carries its own links: the queue is an intrusive,
/// doubly linked list. Joining allocates nothing, and a coroutine that is stopped simply leaves.
class WaitQueue {
public:
    struct Node {
        Node* next = nullptr; ///< Null while it is in no queue.
        Node* previous = nullptr;

        /// Leaves the queue that it is in, if any.
        void unlink() {
            if (next == nullptr) return;
            previous->next = next;
            next->previous = previous;
            next = nullptr;
        }
    };

    WaitQueue() = default;
    WaitQueue(const WaitQueue&) = delete;
    WaitQueue& operator=(const WaitQueue&) = delete;

    void push_back(Node& node) {
        Node* last = ends_.previous;
        node.next = &ends_;
        node.previous = last;
        last->next = &node;
        ends_.previous = &node;
    }

    /// Null if the queue is empty.
    Node* pop_front() {
        Node* first = ends_.next;
        if (first == &ends_) return nullptr;
        ends_.next = first->next;
        first->next->previous = &ends_;
        first->next = nullptr;
        return first;
    }

    /// Moves all of `other` to the back of this queue.
    void take_all(WaitQueue& other) {
        if (other.ends_.next == &other.ends_) return;
        ends_.previous->next = other.ends_.next;
        other.ends_.next->previous = ends_.previous;
        ends_.previous = other.ends_.previous;
        ends_.previous->next = &ends_;
        other.ends_ = {&other.ends_, &other.ends_};
    }

    const Node* front() const { return ends_.next; }
    const Node* end() const { return &ends_; }

private:
    /// The list is a ring through this node, so no link within it is ever null.
    Node ends_{&ends_, &ends_};
};

} // namespace tracecmp::engine
