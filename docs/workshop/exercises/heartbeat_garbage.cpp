// This heartbeat looks right, and gives the garbage collector work on every beat. It mirrors:
//
//     IEnumerator Run(float period)
//     {
//         while (true)
//         {
//             bool resting = transform.localScale == Vector3.one;
//             transform.localScale = Vector3.one * (resting ? 1.5f : 1f);
//             yield return new WaitForSeconds(period);
//         }
//     }
//
// Keep the beat, at any period, and allocate nothing after frame 1. make<T>() is C#'s `new`.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Heartbeat final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float period;

public:
    Heartbeat(MonoBehaviour* self, float period) : self{self}, period{period} {}

    bool MoveNext() override {
        switch (state) {
        case 0: state = -1; break;
        case 1: state = -1; break;
        default: return false;
        }
        const bool resting = self->transform.scale == Vector3::one;
        self->transform.scale = Vector3::one * (resting ? 1.5f : 1.0f);
        current = make<WaitForSeconds>(period);
        state = 1;
        return true;
    }

    void Dispose() override {}
    void Reset() override { throw NotSupportedException{}; }
    Object* Current() const override { return current.get(); }

    Fields fields() const override {
        return {{"<>1__state", state},
                {"<>2__current", current},
                {"<>4__this", self},
                {"period", period}};
    }
};

Ref<IEnumerator> heartbeat(MonoBehaviour& self, float period) {
    return make<Heartbeat>(&self, period);
}

TRACECMP_EFFECT(heartbeat, period = 1)
