// Gate.cs as Roslyn lowers it. opensAt is captured, so it lives in a display class that the machine
// and both lambdas share. Each wait then costs a delegate and the wait object.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class Captured final : public DisplayClass<"<>c__DisplayClass2_0"> {
public:
    float opensAt = 0.0f;

    bool Lambda0() const { return Time::time() >= opensAt; }
    bool Lambda1() const { return Time::time() < opensAt + 0.1f; }

    Fields fields() const override { return {{"opensAt", opensAt}}; }
};

class Gate final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    float delay;
    MonoBehaviour* self;
    Ref<Captured> captured;

public:
    Gate(MonoBehaviour* self, float delay) : delay{delay}, self{self} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            captured = make<Captured>();
            captured->opensAt = Time::time() + delay;
            current = make<WaitUntil>(make<Delegate<Captured>>(captured, &Captured::Lambda0));
            state = 1;
            return true;
        case 1:
            state = -1;
            self->transform.position += Vector3::up;
            current = make<WaitWhile>(make<Delegate<Captured>>(captured, &Captured::Lambda1));
            state = 2;
            return true;
        case 2:
            state = -1;
            self->transform.position -= Vector3::up;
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
                {"delay", delay},
                {"<>4__this", self},
                {"<>8__1", captured}};
    }
};

} // namespace

Ref<IEnumerator> gate(MonoBehaviour& self, float delay) { return make<Gate>(&self, delay); }

} // namespace tracecmp::lowered
