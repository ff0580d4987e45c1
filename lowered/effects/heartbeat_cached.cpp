// HeartbeatCached.cs as Roslyn lowers it. The one WaitForSeconds is made in state 0 and hoisted, so
// the beats allocate nothing.
#include "lowered/runtime/effect.hpp"

namespace tracecmp::lowered {
namespace {

class HeartbeatCached final : public StateMachine<"<Run>d__2"> {
    int state = 0;
    Ref<Object> current;
    float period;
    MonoBehaviour* self;
    Ref<WaitForSeconds> beat;

public:
    HeartbeatCached(MonoBehaviour* self, float period) : period{period}, self{self} {}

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
                {"period", period},
                {"<>4__this", self},
                {"<beat>5__2", beat}};
    }
};

} // namespace

Ref<IEnumerator> heartbeat_cached(MonoBehaviour& self, float period) {
    return make<HeartbeatCached>(&self, period);
}

} // namespace tracecmp::lowered
