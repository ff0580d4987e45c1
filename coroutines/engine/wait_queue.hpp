#pragma once

namespace tracecmp::engine {

/// Coroutines that wait for the same thing, in the order in which they began to wait.
///
/// A coroutine is in at most one queue, so it carries its own links: the queue is an intrusive,
/// doubly linked list. Joining allocates nothing, and a coroutine that is stopped simply leaves.
///
/// A cursor divides the list. Before it are those who wait for the next round, and from it on
/// those who are due in this one:
///
///     A  B  C  D  E        A and B have had their turn, or have only just joined.
///           ^ cursor       C is next. If it asks to wait here again, the cursor just moves on.
class WaitQueue {
public:
    struct Node {
        Node* next = nullptr;
        Node* previous = nullptr;
        /// Null while it is in no queue.
        WaitQueue* queue = nullptr;

        void leave_queue() {
            if (queue == nullptr) return;
            if (queue->cursor_ == this) queue->cursor_ = next;
            if (queue->scout_ == this) queue->scout_ = next;
            previous->next = next;
            next->previous = previous;
            queue = nullptr;
        }
    };

    WaitQueue() = default;
    WaitQueue(const WaitQueue&) = delete;
    WaitQueue& operator=(const WaitQueue&) = delete;

    /// Makes everyone in the queue due.
    void begin_round() { cursor_ = ends_.next; }

    [[nodiscard]] bool any_due() const { return cursor_ != &ends_; }
    /// It stays the first until it leaves the queue, or is made to wait again.
    Node& first_due() { return *cursor_; }

    /// Makes `node` the last of those who wait for the next round, wherever it was before.
    void add(Node& node) {
        if (&node == cursor_) [[likely]] {
            cursor_ = node.next;
        } else {
            insert_before(*cursor_, node);
        }
    }

    /// Makes `node` the last of those who are due in this round.
    void add_as_due(Node& node) {
        insert_before(ends_, node);
        if (cursor_ == &ends_) cursor_ = &node;
    }

private:
    friend class Prefetcher;

    void insert_before(Node& place, Node& node) {
        node.leave_queue();
        node = {.next = &place, .previous = place.previous, .queue = this};
        place.previous->next = &node;
        place.previous = &node;
    }

    /// The list is a ring through this node, so no link within it is ever null.
    Node ends_{&ends_, &ends_};
    Node* cursor_ = &ends_;
    /// The Prefetcher's place, some way ahead of the cursor.
    const Node* scout_ = &ends_;
};

} // namespace tracecmp::engine
