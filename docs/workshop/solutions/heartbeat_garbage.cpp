// A WaitForSeconds holds a duration and no deadline, so one serves every beat. In C# this is
// `var beat = new WaitForSeconds(period);` above the loop, which Roslyn hoists like any local.
#include "tools/entry/entry.hpp"

using namespace tracecmp::lowered;

class Heartbeat final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    MonoBehaviour* self;
    float period;
    Ref<WaitForSeconds> beat;

public:
    Heartbeat(MonoBehaviour* self, float period) : self{self}, period{period} {}

    bool MoveNext() override {
        switch (state) {
        case 0:
            state = -1;
            beat = make<WaitForSeconds>(period);
            break;
        case 1: state = -1; break;
        default: return false;
        }
        const bool resting = self->transform.scale == Vector3::one;
        self->transform.scale = Vector3::one * (resting ? 1.5f : 1.0f);
        current = beat;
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
                {"period", period},
                {"<beat>5__2", beat}};
    }
};

Ref<IEnumerator> heartbeat(MonoBehaviour& self, float period) {
    return make<Heartbeat>(&self, period);
}

TRACECMP_EFFECT(heartbeat, period = 1)
