// Wobble.cs as Roslyn lowers it. `state` is n while it is suspended at the nth yield return, and
// whatever lives across a yield is a member.
#include "lowered/runtime/effect.hpp"
#include "tools/entry/entry.hpp"

namespace tracecmp::lowered {

class RunMachine final : public StateMachine<"<Run>d__3"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float amplitude;
    float duration;
    float t = 0.0f;

public:
    RunMachine(MonoBehaviour* self, float duration, float amplitude)
        : self{self}, amplitude{amplitude}, duration{duration} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            t = 0.0f;
            break;
        case 1:
            state = -1;
            t += Time::deltaTime();
            break;
        case 2:
            state = -1;
            self->transform.position = Vector3::zero;
            return false;
        default: return false;
        }
        if (t < duration) {
            self->transform.position = Vector3::right * (amplitude * mathf::sin(t * 30.0f));
            current = nullptr;
            state = 1;
            return true;
        }
        current = make<WaitForSeconds>(0.05f);
        state = 2;
        return true;
    }

    void Dispose() override { state = -2; }
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    // The members that tracecmp shows, under Roslyn's names.
    Fields fields() const override {
        return {{"<>1__state", state},    {"<>2__current", current}, {"<>4__this", self},
                {"amplitude", amplitude}, {"duration", duration},    {"<t>5__2", t}};
    }
};

Ref<IEnumerator> wobble(MonoBehaviour& self, float duration, float amplitude) {
    return make<RunMachine>(&self, duration, amplitude);
}

// The entry point, and the parameters that --set can change.
TRACECMP_EFFECT(wobble, duration = 0.1, amplitude = 0.5)

} // namespace tracecmp::lowered
