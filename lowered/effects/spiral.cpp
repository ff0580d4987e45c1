// Spiral.cs as Roslyn lowers it. Points is both the sequence and its own enumerator, for as long as
// it is in state -2. The first walk takes it out of that state, and nothing puts it back: so the
// second walk allocates a copy.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Points final : public EnumerableMachine<"<Points>d__2", Vector3> {
    int state;
    Vector3 current;
    int initial_thread_id = current_thread_id;
    int count = 0;
    int count_as_passed;
    int i = 0;

public:
    Points(int state, int count) : state{state}, count_as_passed{count} {}

    // The body may change its parameter, so each walk starts from the value that was passed.
    Ref<IEnumeratorOf<Vector3>> GetEnumerator() override {
        const bool unused = state == -2 && initial_thread_id == current_thread_id;
        const Ref<Points> walk = unused ? Ref{this} : make<Points>(0, 0);
        walk->state = 0;
        walk->count = count_as_passed;
        return walk;
    }

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            i = 1;
            break;
        case 1:
            state = -1;
            ++i;
            break;
        default: return false;
        }
        if (i <= count) {
            const auto angle = static_cast<float>(i);
            current = Vector3{mathf::cos(angle), mathf::sin(angle), 0.0f} * (0.5f * angle);
            state = 1;
            return true;
        }
        return false;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Vector3 Current() const override { return current; }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>l__initialThreadId", initial_thread_id},
                {"count", count},
                {"<>3__count", count_as_passed},
                {"<i>5__2", i}};
    }
};

class Spiral final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    int count;
    MonoBehaviour* self;
    Ref<IEnumerable<Vector3>> path;
    Ref<IEnumeratorOf<Vector3>> enumerator;

public:
    Spiral(MonoBehaviour* self, int count) : count{count}, self{self} {}

    bool MoveNext() override {
        try {
            switch (state) {
            case 0:
                state = -1;
                path = make<Points>(-2, count);
                enumerator = path->GetEnumerator();
                state = -3;
                goto first_walk;
            case 1: state = -3; goto first_walk;
            case 2: state = -4; goto second_walk;
            default: return false;
            }
        first_walk:
            if (enumerator->MoveNext()) {
                self->transform.position = enumerator->Current();
                current = nullptr;
                state = 1;
                return true;
            }
            Finally1();
            enumerator = path->GetEnumerator();
            state = -4;
        second_walk:
            if (enumerator->MoveNext()) {
                self->transform.position = Vector3::up - enumerator->Current();
                current = nullptr;
                state = 2;
                return true;
            }
            Finally2();
            enumerator = nullptr;
            return false;
        } catch (...) {
            Dispose();
            throw;
        }
    }

    void Finally1() {
        state = -1;
        if (enumerator) enumerator->Dispose();
    }

    void Finally2() {
        state = -1;
        if (enumerator) enumerator->Dispose();
    }

    void Dispose() override {
        if (state == -3 || state == 1) Finally1();
        if (state == -4 || state == 2) Finally2();
    }

    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"count", count},
                {"<>4__this", self},   {"<path>5__2", path},      {"<>7__wrap2", enumerator}};
    }
};

} // namespace

Ref<IEnumerator> spiral(MonoBehaviour& self, int count) { return make<Spiral>(&self, count); }

} // namespace tracecmp::lowered
