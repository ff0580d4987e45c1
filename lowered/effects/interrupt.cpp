// Interrupt.cs as Roslyn lowers it. A stop does nothing to a machine: Unity only ceases to call
// MoveNext. So one that stops itself runs on to its next return.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class EndlessSpin final : public StateMachine<"<Spin>d__1"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;

public:
    explicit EndlessSpin(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0: state = -1; break;
        case 1: state = -1; break;
        default: return false;
        }
        self->transform.rotate(0.0f, 30.0f, 0.0f);
        current = nullptr;
        state = 1;
        return true;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state}, {"<>2__current", current}, {"<>4__this", self}};
    }
};

class Interrupt final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    Ref<Coroutine> spinning;

public:
    explicit Interrupt(MonoBehaviour* self) : self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            spinning = self->StartCoroutine(make<EndlessSpin>(self));
            current = nullptr;
            state = 1;
            return true;
        case 1:
            state = -1;
            self->StopCoroutine(spinning);
            current = nullptr;
            state = 2;
            return true;
        case 2:
            state = -1;
            self->StopAllCoroutines();
            Debug::Log("stopped, yet still running");
            current = nullptr;
            state = 3;
            return true;
        case 3:
            state = -1;
            Debug::Log("never logged");
            return false;
        default: return false;
        }
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"<spinning>5__2", spinning}};
    }
};

} // namespace

Ref<IEnumerator> interrupt_spin(MonoBehaviour& self) { return make<EndlessSpin>(&self); }
Ref<IEnumerator> interrupt(MonoBehaviour& self) { return make<Interrupt>(&self); }

} // namespace tracecmp::lowered
