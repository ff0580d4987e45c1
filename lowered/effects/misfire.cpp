// Misfire.cs as Roslyn lowers it. Unity calls the child's MoveNext, not the parent, so the
// exception never passes through the parent's try. The parent stays in state 1, with Finally1
// pending.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Fire final : public StateMachine<"<Fire>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Fire(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            self->transform.position += Vector3::left;
            current = nullptr;
            state = 1;
            return true;
        case 1: state = -1; throw InvalidOperationException{"jammed"};
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

class Misfire final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit Misfire(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        try {
            switch (state) {
            case 0:
                state = -1;
                state = -3;
                current = make<Fire>(self);
                state = 1;
                return true;
            case 1:
                state = -3;
                Debug::Log("hit");
                Finally1();
                return false;
            default: return false;
            }
        } catch (...) {
            Dispose();
            throw;
        }
    }

    void Finally1() {
        state = -1;
        Debug::Log("holstered");
    }

    void Dispose() override {
        if (state == -3 || state == 1) Finally1();
    }

    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

} // namespace

Ref<IEnumerator> misfire_fire(MonoBehaviour& self) { return make<Fire>(&self); }
Ref<IEnumerator> misfire(MonoBehaviour& self) { return make<Misfire>(&self); }

} // namespace tracecmp::lowered
